// The last guard on an answer's size. Tools page their own lists; this cuts what is still too long, and says that it did.
import { clip } from "./text.js";

export const CEILING_TOKENS = 20_000;
/** Room for the words that say what was cut. */
const TARGET_TOKENS = CEILING_TOKENS - 200;

/** Exact near the ceiling. No token is shorter than a byte, so most answers never load the tokenizer. */
async function tokensAtMost(text: string): Promise<number> {
  const bytes = Buffer.byteLength(text);
  if (bytes <= TARGET_TOKENS) return bytes;
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  // The tokenizer is slow on very long words, and counting in pieces can only raise the count.
  const pieces = text.match(/[^]{1,2000}/gu) ?? [];
  return pieces.reduce((sum, piece) => sum + countTokens(piece, { disallowedSpecial: new Set() }), 0);
}

export async function textWithinCeiling(text: string): Promise<string> {
  let tokens = await tokensAtMost(text);
  if (tokens <= CEILING_TOKENS) return text;
  let kept = text;
  for (; tokens > TARGET_TOKENS; tokens = await tokensAtMost(kept)) {
    const end = Math.floor((kept.length * TARGET_TOKENS * 0.98) / tokens);
    const lineEnd = kept.lastIndexOf("\n", end);
    kept = lineEnd > end / 2 ? kept.slice(0, lineEnd) : clip(kept, end);
  }
  const lines = `${kept.split("\n").length} of ${text.split("\n").length} lines`;
  return `${kept}\ncut at ${CEILING_TOKENS} tokens: shows ${lines}; for the rest narrow the request, or page with limit and offset`;
}

/** Shortens the largest list or text until the object fits, sets `truncated`, and records each cut under `cut`. */
export async function jsonWithinCeiling(answer: object): Promise<string> {
  let text = JSON.stringify(answer);
  let tokens = await tokensAtMost(text);
  if (tokens <= CEILING_TOKENS) return text;
  const fields: Record<string, unknown> = { ...answer };
  const cut: Record<string, { shown: number; of: number }> = {};
  for (; tokens > CEILING_TOKENS; tokens = await tokensAtMost(text)) {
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
