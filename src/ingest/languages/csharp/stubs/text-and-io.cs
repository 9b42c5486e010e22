using System.Collections.Generic;
using System.Text;
using System.Threading.Tasks;

namespace System.Text {
  sealed class StringBuilder {
    int Length; char this[int index] { get; } string ToString(int start, int length); StringBuilder Append(params object[] parts); StringBuilder AppendLine(params object[] parts); StringBuilder AppendFormat(params object[] parts);
    StringBuilder Insert(int at, object text); StringBuilder Remove(int start, int length); StringBuilder Replace(object old, object replacement); StringBuilder Clear();
  }
  class Encoding { static Encoding UTF8, ASCII, Unicode, Default; byte[] GetBytes(object text); int GetBytes(object text, object a, params object[] rest); int GetByteCount(params object[] text); string GetString(params object[] bytes); }
  class UTF8Encoding : Encoding { }
}

namespace System.Text.RegularExpressions {
  class Regex { Match Match(params object[] input); IReadOnlyList<Match> Matches(params object[] input); bool IsMatch(params object[] input); string Replace(params object[] input); string[] Split(params object[] input); }
  class Group { string Value; bool Success; int Index, Length; }
  class Match : Group { GroupCollection Groups; }
  class GroupCollection : IReadOnlyList<Group> { Group this[string name] { get; } }
}

namespace System.Text.Json {
  static class JsonSerializer { static string Serialize(params object[] value); static T Deserialize<T>(params object[] input); static ValueTask<T> DeserializeAsync<T>(params object[] input); }
}

namespace System.Net.Http.Json {
  static class __Json { static Task<T> GetFromJsonAsync<T>(this object client, params object[] options); static Task<T> ReadFromJsonAsync<T>(this object content, params object[] options); }
}

namespace System.Globalization {
  class CultureInfo : IFormatProvider { static CultureInfo GetCultureInfo(object name); static CultureInfo InvariantCulture, CurrentCulture, CurrentUICulture; string Name; }
}

namespace System.IO {
  class Stream : IDisposable, IAsyncDisposable { long Length, Position; int ReadByte(); int Read(byte[] buffer, int offset, int count); Task<int> ReadAsync(byte[] buffer, int offset, int count, Threading.CancellationToken token = default); }
  class MemoryStream : Stream { byte[] ToArray(); byte[] GetBuffer(); }
  class FileStream : Stream { }
  class BufferedStream : Stream { }
  class TextReader : IDisposable { int Peek(); int Read(); string ReadLine(); string ReadToEnd(); Task<string> ReadLineAsync(); Task<string> ReadToEndAsync(); }
  class StreamReader : TextReader { }
  class StringReader : TextReader { }
  class TextWriter : IDisposable { }
  class StreamWriter : TextWriter { }
  class StringWriter : TextWriter { StringBuilder GetStringBuilder(); }
  class BinaryReader : IDisposable { Stream BaseStream; byte ReadByte(); byte[] ReadBytes(int count); int ReadInt32(); long ReadInt64(); double ReadDouble(); string ReadString(); }
  class BinaryWriter : IDisposable { Stream BaseStream; }
  class IOException : SystemException { }
  static class File {
    static string ReadAllText(params object[] path); static string[] ReadAllLines(params object[] path); static byte[] ReadAllBytes(string path); static IEnumerable<string> ReadLines(params object[] path);
    static Task<string> ReadAllTextAsync(params object[] path); static FileStream OpenRead(string path); static FileStream Create(params object[] path); static FileStream Open(params object[] path);
  }
  static class Directory { static string[] GetFiles(params object[] path); static IEnumerable<string> EnumerateFiles(params object[] path); static string GetCurrentDirectory(); }
  static class Path {
    static string Combine(params string[] parts); static string GetFullPath(string path); static string GetFileName(string path); static string GetFileNameWithoutExtension(string path);
    static string GetExtension(string path); static string GetDirectoryName(string path); static string GetTempPath();
  }
}

namespace System.Reflection {
  enum BindingFlags { Default, IgnoreCase, DeclaredOnly, Instance, Static, Public, NonPublic, FlattenHierarchy }
  interface ICustomAttributeProvider { object[] GetCustomAttributes(params object[] options); }
  class Assembly : ICustomAttributeProvider { string FullName; Type GetType(string name, params object[] options); Type[] GetTypes(); }
  class MemberInfo : ICustomAttributeProvider { string Name; Type DeclaringType, ReflectedType; }
  class TypeInfo : Type { Type AsType(); }
  class FieldInfo : MemberInfo { Type FieldType; object GetValue(object target); }
  class PropertyInfo : MemberInfo { Type PropertyType; object GetValue(object target, object[] index = null); MethodInfo GetGetMethod(bool any = false); MethodInfo GetSetMethod(bool any = false); ParameterInfo[] GetIndexParameters(); }
  class MethodBase : MemberInfo { ParameterInfo[] GetParameters(); object Invoke(params object[] args); }
  class MethodInfo : MethodBase { Type ReturnType; MethodInfo MakeGenericMethod(params Type[] args); MethodInfo GetBaseDefinition(); }
  class ConstructorInfo : MethodBase { }
  class ParameterInfo : ICustomAttributeProvider { string Name; Type ParameterType; }
  static class IntrospectionExtensions { static TypeInfo GetTypeInfo(this Type type); }
  static class CustomAttributeExtensions { static T GetCustomAttribute<T>(this ICustomAttributeProvider member, bool inherits = true); static IEnumerable<T> GetCustomAttributes<T>(this ICustomAttributeProvider member, bool inherits = true); }
}


