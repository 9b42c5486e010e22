// Takes a written name apart: `geo::Disc::grow(int) const`, `Cart#add`, `(*Server).Run`, `M:Shop.Cart.Add(System.Int32)`.

export interface WrittenName {
  /** The containers and then the name, without type arguments. For a constructor, the last is its type. */
  readonly segments: readonly string[];
  /** Absent when no parentheses were written. */
  readonly parameters?: readonly string[];
  /** What follows the parentheses, such as `const`. */
  readonly suffix: string;
  readonly isConstructor: boolean;
}

/** How a documentation-comment id starts. A path on a drive has a slash there. */
export const DOCUMENTATION_ID = /^[NTMPFE]:(?=[\p{L}_])/u;

export function parseName(written: string): WrittenName {
  const text = written
    .trim()
    .replace(/^`(.+)`$/, "$1")
    .replace(DOCUMENTATION_ID, "");
  const { head, parameters, suffix } = splitParameters(text.replace(/\(\*?([\p{L}\w]+)(?:\[.*?\])?\)\./u, "$1."));
  const operator = /(?<=^|[.:])operator\b.*$/.exec(head);
  const constructor = /\.(#c?ctor|<init>)$/.exec(head);
  const path = withoutTypeArguments(head.slice(0, (operator ?? constructor)?.index)).replace(/`+\d+/g, "");
  // A `#` after a dot is part of a private name; anywhere else it separates, as in Java's and Ruby's documentation.
  const segments = path
    .split(/::|->|[.\\:]|(?<=[\p{L}\w])#/u)
    .map((segment) => segment.trim())
    .filter(Boolean);
  if (segments.length > 1 && ["crate", "global"].includes(segments[0])) segments.shift();
  const kept = segments.filter((segment, index) => segment !== "prototype" || index === 0 || index === segments.length - 1);
  if (operator) kept.push(operator[0].replace(/^operator\s+(?=\W)/, "operator"));
  return {
    segments: kept,
    parameters,
    suffix,
    isConstructor: constructor !== null,
  };
}

/** Splits at the last parenthesised list, so that `operator()(int)` keeps its name. */
export function splitParameters(text: string): { head: string; parameters?: string[]; suffix: string } {
  const close = text.lastIndexOf(")");
  const suffix = text.slice(close + 1);
  if (close >= 0 && !/^[.:]/.test(suffix) && !text.endsWith("operator()")) {
    for (let at = close, depth = 0; at > 0; at--) {
      if (text[at] === ")") depth++;
      else if (text[at] === "(" && --depth === 0) {
        return {
          head: text.slice(0, at).trim(),
          parameters: splitList(text.slice(at + 1, close)),
          suffix: suffix.replace(/~.*/, "").trim(),
        };
      }
    }
  }
  return { head: text, suffix: "" };
}

/** Splits at the commas that no bracket encloses. */
export function splitList(list: string): string[] {
  const items = [""];
  let depth = 0;
  for (const character of list.replace(/[-=]>/g, " ")) {
    if ("<([{".includes(character)) depth++;
    else if (">)]}".includes(character)) depth--;
    if (character === "," && depth === 0) items.push("");
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim()).filter((item) => item && item !== "void");
}

export function withoutTypeArguments(text: string): string {
  for (let before = ""; before !== text;) [before, text] = [text, text.replace(/<[^<>]*>|\{[^{}]*\}/g, "")];
  return text;
}
