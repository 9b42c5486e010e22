// How C# code is used without a reference.
import { anyOf, type Conventions } from "../../bind/conventions.js";

export const conventions: Conventions = {
  reflection: /\.Get(?:Method|Property|Field|Member|Type)s?\((?!\))/g,
  // `[Audited]` names AuditedAttribute, and XAML's `{Money}` names MoneyExtension.
  spellings: (name) => /^(\w+)(?:Attribute|Extension)$/.exec(name)?.slice(1) ?? [],
  protocol:
    anyOf(`~.* operator\\b.* op_\\w+ this ToString Equals GetHashCode Dispose(?:Async)? Get(?:Async)?Enumerator MoveNext(?:Async)?
    Current Deconstruct GetAwaiter GetResult IsCompleted OnCompleted GetPinnableReference Add Slice Length Count Main
    ShouldSerialize\\w+ Invoke(?:Async)? Configure(?:Services)?`),
  entryPoints: anyOf("Main"),
  decorator: /(?:^|\])\s*\[(?:\w+: *)?([A-Za-z_][\w.]*)/gm,
  inertDecorators:
    anyOf(`Obsolete Flags MethodImpl Conditional Debugger\\w+ SuppressMessage Pure (?:Not|Maybe|Allow|MemberNot)Null\\w*
    DoesNotReturn EditorBrowsable AttributeUsage ExcludeFromCodeCoverage CLSCompliant`),
  overrideMark: /\boverride\s/,
  inertBases: anyOf("object Object Exception Attribute EventArgs I(?:Async)?Disposable IEquatable"),
};
