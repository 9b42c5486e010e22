// The last guard on an answer's size. Tools page their own lists; this cuts what is still too long, and says that it did.
import { countTokens } from "../retrieve/tokens.js";
import { clip } from "../retrieve/text.js";

export const CEILING_TOKENS = 20_000;
/** Room for the words that say what was cut. */
const TARGET_TOKENS = CEILING_TOKENS - 200;

/** Exact near the ceiling. No token is shorter than a byte, so most answers never load the tokenizer. */
function tokensAtMost(text: string): number {
  const bytes = Buffer.byteLength(text);
  return bytes <= TARGET_TOKENS ? bytes : countTokens(text);
}

export function textWithinCeiling(text: string): string {
  let tokens = tokensAtMost(text);
  if (tokens <= CEILING_TOKENS) return text;
  let kept = text;
  for (; tokens > TARGET_TOKENS; tokens = tokensAtMost(kept)) {
    const end = Math.floor((kept.length * TARGET_TOKENS * 0.98) / tokens);
    const lineEnd = kept.lastIndexOf("\n", end);
    kept = lineEnd > end / 2 ? kept.slice(0, lineEnd) : clip(kept, end);
  }
  const lines = `${kept.split("\n").length} of ${text.split("\n").length} lines`;
  return `${kept}\ncut at ${CEILING_TOKENS} tokens: shows ${lines}; for the rest narrow the request, or page with limit and offset`;
}

/** Shortens the largest list or text until the object fits, sets `truncated`, and records each cut under `cut`. */
export function jsonWithinCeiling(answer: object): string {
  let text = JSON.stringify(answer);
  let tokens = tokensAtMost(text);
  if (tokens <= CEILING_TOKENS) return text;
  const fields: Record<string, unknown> = { ...answer };
  const cut: Record<string, { shown: number; of: number }> = {};
  for (; tokens > CEILING_TOKENS; tokens = tokensAtMost(text)) {
    const sizes = Object.entries(fields).map(([name, value]) => ({ name, value, size: JSON.stringify(value)?.length ?? 0 }));
    const { name, value, size } = sizes.reduce((a, b) => (b.size > a.size ? b : a));
    const excess = text.length * (1 - TARGET_TOKENS / tokens);
    const whole = typeof value === "string" || Array.isArray(value) ? value : Object.entries(value ?? {});
    const shown = Math.floor(whole.length * Math.max(0.3, 0.98 - excess / size));
    const kept = whole.slice(0, shown);
    fields[name] = whole === value ? kept : Object.fromEntries(kept as [string, unknown][]);
    cut[name] = { shown, of: cut[name]?.of ?? whole.length };
    text = JSON.stringify({ ...fields, truncated: true, cut });
  }
  return text;
}
