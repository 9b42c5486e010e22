// The source of System.Runtime.dll, which stands for an SDK's reference pack:
//   csc -target:library -refonly -deterministic -nostdlib -runtimemetadataversion:v4.0.30319 System.Runtime.cs
namespace System;

public class Object { }
public class ValueType { }
public class Attribute { }
public class Array { }
public struct Void { }
public struct Boolean { }
public struct Char { }
public struct Int32 { }
public sealed class String { public String[] Split(Char separator) => null; }
public class Reservoir<T> { public T Draw() => default; }

// The compiler asks for these.
public class Enum { }
public enum AttributeTargets { }
public class AttributeUsageAttribute
{
    public AttributeUsageAttribute(AttributeTargets targets) { }
    public bool AllowMultiple { get; set; }
    public bool Inherited { get; set; }
}
