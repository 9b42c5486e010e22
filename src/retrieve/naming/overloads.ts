// Picks among overloads by the parameter types that a request wrote.
import type { Graph, GraphSymbol, SymbolRef } from "../../graph/graph.js";
import { splitParameters, withoutTypeArguments } from "../../text/brackets.js";

/** Documentation-comment ids spell out the runtime's names for what source writes as keywords. */
const KEYWORDS: Readonly<Record<string, string>> = {
  Boolean: "bool", Byte: "byte", SByte: "sbyte", Char: "char", Decimal: "decimal", Double: "double", Single: "float",
  Int16: "short", UInt16: "ushort", Int32: "int", UInt32: "uint", Int64: "long", UInt64: "ulong", IntPtr: "nint",
  UIntPtr: "nuint", Object: "object", String: "string", dynamic: "object",
}; // prettier-ignore

/** Each reading forgives more than the one before it, and the first that fits any overload decides. */
const READINGS: readonly ((type: string) => string)[] = [
  (type) => type,
  plainType,
  (type) =>
    plainType(type)
      .replace(/^(?:ref|out|in) (.*)/, "$1@")
      .replaceAll("?", ""),
  (type) => plainType(type).replace(/\b(const|volatile|final|struct|in|out|ref|params|this|scoped)\b|[&@?]/g, ""),
  (type) =>
    withoutTypeArguments(plainType(type)).replace(/\b(const|volatile|final|struct|in|out|ref|params|this|scoped)\b|[&@?]/g, ""),
];

/** A symbol with no overloads has no types in its id, and is kept when no overload fits. */
export function pickOverloads(graph: Graph, symbols: SymbolRef[], parameters: readonly string[], suffix: string): SymbolRef[] {
  const all = symbols.map((symbol) => overloadOf(graph.symbol(symbol)));
  const sameCount = all.filter((overload) => overload.types?.length === parameters.length);
  for (const reading of READINGS) {
    const fitting = sameCount.filter(({ types }) => types!.every((type, at) => sameType(reading(parameters[at]), reading(type))));
    const withSuffix = fitting.filter((overload) => overload.suffix === suffix);
    if (fitting.length) return (withSuffix.length ? withSuffix : fitting).map((overload) => overload.symbol);
  }
  const single = all.filter((overload) => !overload.types);
  const callable = single.filter(
    (overload) => graph.symbol(overload.symbol).signature.includes("(") && graph.kind(overload.symbol) !== "class",
  );
  if (single.length) return (callable.length ? callable : single).map((overload) => overload.symbol);
  // `add()` is also how people write "the function add".
  return parameters.length ? [] : symbols;
}

function overloadOf(symbol: GraphSymbol): { symbol: SymbolRef; types?: string[]; suffix: string } {
  const { parameters, suffix } = splitParameters(symbol.id.slice(symbol.file.length + 1));
  return { symbol: symbol.ref, types: parameters, suffix };
}

export function plainType(type: string): string {
  return inSourceForm(type)
    .replace(/(?:System\.)?\b(\w+)\b/g, (whole, name: string) => (Object.hasOwn(KEYWORDS, name) ? KEYWORDS[name] : whole))
    .replace(/(?:\w+(?:\.(?!\.)|::))+/g, "")
    .replaceAll("0:", "")
    .replace("...", "[]");
}

/** `int?` for `System.Nullable{int}`, and `(A,B)` for `System.ValueTuple{A,B}`. */
function inSourceForm(type: string): string {
  const inner = type.replace(/([\w.]*)\{([^{}]*)\}(\.?)/g, (_, name: string, list: string, dot: string) =>
    dot ? `${name}.` : name === "System.Nullable" ? `${list}?` : name === "System.ValueTuple" ? `(${list})` : `${name}<${list}>`,
  );
  return inner === type ? type : inSourceForm(inner);
}

/** The written type may carry a parameter's name, and a documentation-comment id numbers type parameters: ``0. */
export function sameType(written: string, declared: string): boolean {
  const wanted = declared.replace(/\s+/g, "");
  const spellings = [written, written.replace(/(?<=[\s*&])\w+$/, ""), written.replace(/^\w+\s*:(?!:)/, "")];
  return spellings.some((spelling) => {
    const parts = spelling.replace(/\s+/g, "").split(/`+\d+/);
    if (parts.length === 1) return parts[0] === wanted;
    return new RegExp(`^${parts.map((part) => part.replace(/\W/g, "\\$&")).join("[A-Z](?:[A-Z0-9]\\w*)?")}$`).test(wanted);
  });
}
