// The base class library, as far as it carries types through chains of calls and decides between a workspace's overloads.
// Members are public unless they say otherwise, and a class has the members of its interfaces.
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Reflection;

namespace System;


struct Void { }

class Object { string ToString(); bool Equals(object other); int GetHashCode(); Type GetType(); protected object MemberwiseClone(); static bool Equals(object a, object b); static bool ReferenceEquals(object a, object b); }
class ValueType { }
class Enum : ValueType, IComparable, IConvertible, IFormattable {
  bool HasFlag(Enum flag); static object Parse(Type type, string text, bool ignoreCase = false); static T Parse<T>(string text, bool ignoreCase = false);
  static bool TryParse<T>(string text, out T value); static bool TryParse<T>(string text, bool ignoreCase, out T value); static object ToObject(Type type, object value);
  static Array GetValues(Type type); static T[] GetValues<T>(); static string GetName(Type type, object value); static string[] GetNames(Type type); static Type GetUnderlyingType(Type type);
}
class Array : IList, ICloneable {
  int Length { get; } long LongLength { get; } int Rank { get; } int GetLength(int dimension); object GetValue(params int[] indices); static T[] Empty<T>(); static Array CreateInstance(Type type, params int[] lengths);
  static int IndexOf<T>(T[] items, T item); static T Find<T>(T[] items, Predicate<T> test); static T[] FindAll<T>(T[] items, Predicate<T> test); static bool Exists<T>(T[] items, Predicate<T> test);
  static void ForEach<T>(T[] items, Action<T> action); static R[] ConvertAll<T, R>(T[] items, Converter<T, R> convert); static void Sort<T>(T[] items, Comparison<T> compare);
}
class Delegate { MethodInfo Method { get; } object Target { get; } object DynamicInvoke(params object[] args); Delegate[] GetInvocationList(); }
class MulticastDelegate : Delegate { }
class Attribute { }
class EventArgs { static EventArgs Empty; }
struct Nullable<T> { bool HasValue { get; } T Value { get; } T GetValueOrDefault(T fallback = default); }
static class Nullable { static Type GetUnderlyingType(Type type); }

interface IDisposable { void Dispose(); }
interface IAsyncDisposable { Threading.Tasks.ValueTask DisposeAsync(); }
interface ICloneable { object Clone(); }
interface IComparable { int CompareTo(object other); }
interface IComparable<in T> { int CompareTo(T other); }
interface IEquatable<T> { bool Equals(T other); }
interface IFormatProvider { }
interface IFormattable { string ToString(string format, IFormatProvider provider); }
interface IConvertible { TypeCode GetTypeCode(); }
interface IServiceProvider { object GetService(Type type); }
interface IProgress<in T> { void Report(T value); }
interface IObserver<in T> { void OnNext(T value); }
interface IObservable<out T> { IDisposable Subscribe(IObserver<T> observer); }
interface __Scalar<T> : IComparable, IComparable<T>, IEquatable<T>, IConvertible, IFormattable {
  static T MinValue; static T MaxValue; static T Parse(string text, params object[] options); string ToString(params object[] options);
  static bool TryParse(string text, out T value); static bool TryParse(string text, object provider, out T value); static bool TryParse(string text, object style, object provider, out T value);
}

struct Boolean : __Scalar<bool> { }
struct Char : __Scalar<char> { static char ToUpper(char c, params object[] options); static char ToLower(char c, params object[] options); static char ToUpperInvariant(char c); static char ToLowerInvariant(char c); }
struct SByte : __Scalar<sbyte> { }
struct Byte : __Scalar<byte> { }
struct Int16 : __Scalar<short> { }
struct UInt16 : __Scalar<ushort> { }
struct Int32 : __Scalar<int> { }
struct UInt32 : __Scalar<uint> { }
struct Int64 : __Scalar<long> { }
struct UInt64 : __Scalar<ulong> { }
struct IntPtr : __Scalar<IntPtr> { static IntPtr Zero; }
struct UIntPtr : __Scalar<UIntPtr> { static UIntPtr Zero; }
struct Single : __Scalar<float> { static float NaN, PositiveInfinity, NegativeInfinity, Epsilon; }
struct Double : __Scalar<double> { static double NaN, PositiveInfinity, NegativeInfinity, Epsilon; }
struct Decimal : __Scalar<decimal> { static decimal Zero, One; }
struct Guid : __Scalar<Guid> { static Guid Empty; static Guid NewGuid(); byte[] ToByteArray(); }
struct Index { static implicit operator Index(int value); }
struct Range { }
enum TypeCode { }
enum StringComparison { Ordinal, OrdinalIgnoreCase, CurrentCulture, CurrentCultureIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase }
enum DateTimeKind { Unspecified, Utc, Local }

sealed class String : IEnumerable<char>, IComparable, IComparable<string>, IEquatable<string>, IConvertible, ICloneable {
  static string Empty; int Length { get; } char this[int index] { get; } string this[Range range] { get; } static implicit operator ReadOnlySpan<char>(string text);
  static string Format(params object[] parts); static string Concat(params object[] parts); static string Join(object separator, params object[] parts);
  static bool IsNullOrEmpty(string text); static bool IsNullOrWhiteSpace(string text); static int Compare(params object[] parts); static int CompareOrdinal(params object[] parts);
  static bool Equals(string a, string b, StringComparison comparison); bool Equals(string other, StringComparison comparison);
  string Substring(int start, int length = 0); string Trim(params char[] chars); string TrimStart(params char[] chars); string TrimEnd(params char[] chars);
  string ToUpper(CultureInfo culture = null); string ToLower(CultureInfo culture = null); string ToUpperInvariant(); string ToLowerInvariant(); string ToString(IFormatProvider provider);
  string Replace(char old, char replacement); string Replace(string old, string replacement, StringComparison comparison = default);
  string Insert(int at, string text); string Remove(int start, int count = 0); string PadLeft(int width, char fill = ' '); string PadRight(int width, char fill = ' ');
  string[] Split(params object[] separators); char[] ToCharArray(int start = 0, int length = 0);
  bool Contains(char part); bool Contains(string part, StringComparison comparison = default); bool StartsWith(char part); bool StartsWith(string part, StringComparison comparison = default);
  bool EndsWith(char part); bool EndsWith(string part, StringComparison comparison = default);
  int IndexOf(char part, params object[] options); int IndexOf(string part, params object[] options); int LastIndexOf(object part, params object[] options); int IndexOfAny(char[] chars, int start = 0);
}
class StringComparer : IComparer<string>, IEqualityComparer<string>, IComparer, IEqualityComparer { static StringComparer Ordinal, OrdinalIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase, CurrentCulture; }

struct TimeSpan : __Scalar<TimeSpan> {
  static TimeSpan Zero; long Ticks; int Days, Hours, Minutes, Seconds, Milliseconds; double TotalDays, TotalHours, TotalMinutes, TotalSeconds, TotalMilliseconds;
  static TimeSpan FromDays(double n); static TimeSpan FromHours(double n); static TimeSpan FromMinutes(double n); static TimeSpan FromSeconds(double n); static TimeSpan FromMilliseconds(double n); static TimeSpan FromTicks(long n);
  TimeSpan Add(TimeSpan other); TimeSpan Negate(); static TimeSpan operator -(TimeSpan a, TimeSpan b);
}
interface __Moment<T> : __Scalar<T> {
  static T Now, UtcNow; DateTime Date; TimeSpan TimeOfDay; long Ticks; int Year, Month, Day, Hour, Minute, Second, Millisecond; static T ParseExact(params object[] parts);
  T Add(TimeSpan span); T AddTicks(long n); T AddMilliseconds(double n); T AddSeconds(double n); T AddMinutes(double n); T AddHours(double n); T AddDays(double n); T AddMonths(int n); T AddYears(int n);
  T ToUniversalTime(); T ToLocalTime(); static TimeSpan operator -(T a, T b); static T operator -(T a, TimeSpan b); static T operator +(T a, TimeSpan b);
}
struct DateTime : __Moment<DateTime> { static DateTime Today; DateTimeKind Kind; static DateTime SpecifyKind(DateTime value, DateTimeKind kind); }
struct DateTimeOffset : __Moment<DateTimeOffset> { DateTime DateTime, UtcDateTime, LocalDateTime; TimeSpan Offset; long UtcTicks; static implicit operator DateTimeOffset(DateTime value); }
class Uri { string OriginalString, AbsoluteUri, AbsolutePath, Host, Scheme, Query; int Port; }
sealed class Version { int Major, Minor; }
class Random { static Random Shared; int Next(int a = 0, int b = 0); double NextDouble(); }
class Lazy<T> { Lazy(); Lazy(Func<T> create, object mode = null); T Value { get; } }
class WeakReference<T> { bool TryGetTarget(out T target); }

class Exception { string Message, StackTrace; Exception InnerException; IDictionary Data; Exception GetBaseException(); }
class SystemException : Exception { }
class AggregateException : Exception { Collections.ObjectModel.ReadOnlyCollection<Exception> InnerExceptions; AggregateException Flatten(); }
class ArgumentException : SystemException { }
class ArgumentNullException : ArgumentException { }
class ArgumentOutOfRangeException : ArgumentException { }
class FormatException : SystemException { }
class InvalidCastException : SystemException { }
class InvalidOperationException : SystemException { }
class NotImplementedException : SystemException { }
class NotSupportedException : SystemException { }
class OperationCanceledException : SystemException { }
class TimeoutException : SystemException { }

interface __Span<T, TSelf> { int Length { get; } bool IsEmpty { get; } static TSelf Empty; T this[int index] { get; } TSelf this[Range range] { get; } TSelf Slice(int start, int length = 0); T[] ToArray(); IEnumerator<T> GetEnumerator(); }
struct Span<T> : __Span<T, Span<T>> { static implicit operator Span<T>(T[] items); static implicit operator ReadOnlySpan<T>(Span<T> items); }
struct ReadOnlySpan<T> : __Span<T, ReadOnlySpan<T>> { static implicit operator ReadOnlySpan<T>(T[] items); }
struct Memory<T> : __Span<T, Memory<T>> { Span<T> Span { get; } static implicit operator Memory<T>(T[] items); static implicit operator ReadOnlyMemory<T>(Memory<T> items); }
struct ReadOnlyMemory<T> : __Span<T, ReadOnlyMemory<T>> { ReadOnlySpan<T> Span { get; } static implicit operator ReadOnlyMemory<T>(T[] items); }
struct ArraySegment<T> : IList<T>, IReadOnlyList<T> { T[] Array { get; } int Offset { get; } static implicit operator ReadOnlySpan<T>(ArraySegment<T> items); }
static class MemoryExtensions {
  static Span<T> AsSpan<T>(this T[] items, int start = 0, int length = 0); static ReadOnlySpan<char> AsSpan(this string text, int start = 0, int length = 0);
  static Memory<T> AsMemory<T>(this T[] items, int start = 0, int length = 0); static ReadOnlyMemory<char> AsMemory(this string text, int start = 0, int length = 0);
}

static class Math {
  static int Min(int a, int b); static long Min(long a, long b); static double Min(double a, double b); static T Min<T>(T a, T b); static int Max(int a, int b); static long Max(long a, long b); static double Max(double a, double b); static T Max<T>(T a, T b);
  static T Abs<T>(T n); static T Clamp<T>(T n, T least, T most); static double Round(double n, params object[] options); static decimal Round(decimal n, params object[] options);
  static double Floor(double n); static decimal Floor(decimal n); static double Ceiling(double n); static decimal Ceiling(decimal n); static double Sqrt(double n); static double Pow(double a, double b); static double PI;
}
static class Convert {
  static bool ToBoolean(params object[] value); static char ToChar(params object[] value); static sbyte ToSByte(params object[] value); static byte ToByte(params object[] value);
  static short ToInt16(params object[] value); static ushort ToUInt16(params object[] value); static int ToInt32(params object[] value); static uint ToUInt32(params object[] value);
  static long ToInt64(params object[] value); static ulong ToUInt64(params object[] value); static float ToSingle(params object[] value); static double ToDouble(params object[] value);
  static decimal ToDecimal(params object[] value); static DateTime ToDateTime(params object[] value); static string ToString(params object[] value); static object ChangeType(params object[] value);
  static string ToBase64String(params object[] bytes); static byte[] FromBase64String(string text);
}
static class BitConverter {
  static byte[] GetBytes(object value); static long DoubleToInt64Bits(double value); static double Int64BitsToDouble(long value);
  static int ToInt32(params object[] bytes); static long ToInt64(params object[] bytes); static float ToSingle(params object[] bytes); static double ToDouble(params object[] bytes);
}
static class Activator { static object CreateInstance(Type type, params object[] args); static T CreateInstance<T>(); }
static class Environment { static string NewLine; static string GetEnvironmentVariable(string name); }
static class Console { static IO.TextWriter Out, Error; static IO.TextReader In; static string ReadLine(); static void Write(params object[] parts); static void WriteLine(params object[] parts); }

class Type : MemberInfo {
  string FullName, Namespace, AssemblyQualifiedName; Type BaseType; Assembly Assembly; Type[] GenericTypeArguments; static Type[] EmptyTypes; static Type GetType(string name, params object[] options);
  Type GetElementType(); Type GetGenericTypeDefinition(); Type[] GetGenericArguments(); Type[] GetInterfaces(); Type MakeGenericType(params Type[] args); Type MakeArrayType(); bool IsAssignableFrom(Type other); bool IsSubclassOf(Type other);
  MethodInfo GetMethod(string name, params object[] options); MethodInfo[] GetMethods(BindingFlags flags = default); PropertyInfo GetProperty(string name, params object[] options); PropertyInfo[] GetProperties(BindingFlags flags = default);
  FieldInfo GetField(string name, BindingFlags flags = default); FieldInfo[] GetFields(BindingFlags flags = default); MemberInfo[] GetMember(string name, params object[] options); MemberInfo[] GetMembers(BindingFlags flags = default);
  ConstructorInfo GetConstructor(params object[] options); ConstructorInfo[] GetConstructors(BindingFlags flags = default);
}

delegate void Action();
delegate R Func<out R>();
delegate bool Predicate<in T>(T value);
delegate int Comparison<in T>(T a, T b);
delegate R Converter<in T, out R>(T value);
delegate void EventHandler(object sender, EventArgs e);
delegate void EventHandler<T>(object sender, T e);
static class Tuple { static Tuple<A, B> Create<A, B>(A a, B b); static Tuple<A, B, C> Create<A, B, C>(A a, B b, C c); }
delegate void Action<in A>(A a);
delegate R Func<in A, out R>(A a);
delegate void Action<in A, in B>(A a, B b);
delegate R Func<in A, in B, out R>(A a, B b);
delegate void Action<in A, in B, in C>(A a, B b, C c);
delegate R Func<in A, in B, in C, out R>(A a, B b, C c);
delegate void Action<in A, in B, in C, in D>(A a, B b, C c, D d);
delegate R Func<in A, in B, in C, in D, out R>(A a, B b, C c, D d);
delegate void Action<in A, in B, in C, in D, in E>(A a, B b, C c, D d, E e);
delegate R Func<in A, in B, in C, in D, in E, out R>(A a, B b, C c, D d, E e);
delegate void Action<in A, in B, in C, in D, in E, in F>(A a, B b, C c, D d, E e, F f);
delegate R Func<in A, in B, in C, in D, in E, in F, out R>(A a, B b, C c, D d, E e, F f);
delegate void Action<in A, in B, in C, in D, in E, in F, in G>(A a, B b, C c, D d, E e, F f, G g);
delegate R Func<in A, in B, in C, in D, in E, in F, in G, out R>(A a, B b, C c, D d, E e, F f, G g);
delegate void Action<in A, in B, in C, in D, in E, in F, in G, in H>(A a, B b, C c, D d, E e, F f, G g, H h);
delegate R Func<in A, in B, in C, in D, in E, in F, in G, in H, out R>(A a, B b, C c, D d, E e, F f, G g, H h);
struct ValueTuple<A, B> { A Item1; B Item2; }
class Tuple<A, B> { A Item1; B Item2; }
struct ValueTuple<A, B, C> { A Item1; B Item2; C Item3; }
class Tuple<A, B, C> { A Item1; B Item2; C Item3; }
struct ValueTuple<A, B, C, D> { A Item1; B Item2; C Item3; D Item4; }
class Tuple<A, B, C, D> { A Item1; B Item2; C Item3; D Item4; }
struct ValueTuple<A, B, C, D, E> { A Item1; B Item2; C Item3; D Item4; E Item5; }
class Tuple<A, B, C, D, E> { A Item1; B Item2; C Item3; D Item4; E Item5; }
struct ValueTuple<A, B, C, D, E, F> { A Item1; B Item2; C Item3; D Item4; E Item5; F Item6; }
struct ValueTuple<A, B, C, D, E, F, G> { A Item1; B Item2; C Item3; D Item4; E Item5; F Item6; G Item7; }
struct ValueTuple<A, B, C, D, E, F, G, H> { A Item1; B Item2; C Item3; D Item4; E Item5; F Item6; G Item7; H Item8; }
