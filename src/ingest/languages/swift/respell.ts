// Rewrites what the grammar cannot read, keeping every offset.

/** Stands for `()`, which the grammar takes for a tuple with a missing value. */
export const VOID = "__";

const EMPTY_TUPLE = /(?<=[(,:=] ?|\b(?:return|in) )\(\)(?!\s*(?:->|async\b|throws\b|in\b))/g;
const IGNORED = new RegExp(
  [
    // The grammar takes conditions between statements only, and they also stand among members, cases and chained calls.
    /^[ \t]*#(?:if|elseif|else|endif|error|warning)\b.*/,
    /(?<=\bnonisolated)\(\w+\)/,
    /(?<=@[A-Z]\w*)\(\)(?! *(?:->|async\b|throws\b))/,
    /(?<== )#(?=_\w)/,
    /(?<=\bthrows)\([\w. ]+\)/,
    /(?<=: |-> )(?:sending|isolated) (?=[@([A-Z]|any |some )/,
    /(?<=[=(] ?|return )(?:consume|copy) (?=\w+\)?$)/,
    // `Box<Int>.make()` would be two comparisons.
    /(?<=\b[A-Z]\w*)<[\w ,.:?<>[\]]+>(?=\.[a-z])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

export function respell(text: string): string {
  return text.replace(IGNORED, (match) => " ".repeat(match.length)).replace(EMPTY_TUPLE, VOID);
}
