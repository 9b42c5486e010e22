// Takes apart the bracketed lists in a written name or signature.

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
function splitList(list: string): string[] {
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

/** How many a name ends with: 2 for `Map<K, V>` or `Map{K,V}`. */
export function countTypeArguments(text: string): number {
  return splitList(/[<{]([^<>{}]*)[>}]$/.exec(text)?.[1] ?? "").length;
}
