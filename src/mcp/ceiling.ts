// The most that an answer may hold, so that every client shows it whole: Claude Code moves more than 50,000 characters to
// a file, and Codex cuts the middle out of more than 10,000 tokens.
import { printable } from "../base/printable.js";
import { countTokens } from "../retrieve/tokens.js";
import { clip } from "../retrieve/text.js";

export const CEILING_TOKENS = 10_000;
export const CEILING_CHARACTERS = 50_000;
/** Of the ceiling, which leaves room for the words that say what was cut. */
const SHARE_KEPT = 0.97;

/** The share of the ceiling that the text takes, exact where that is near 1 or more. */
export function fullness(text: string): number {
  const share = text.length / CEILING_CHARACTERS;
  // A text that is far too long is not worth counting.
  if (share > 4) return share;
  // No token is shorter than a byte, so most answers never load the tokenizer.
  const bytes = Buffer.byteLength(text);
  return Math.max(share, (bytes <= CEILING_TOKENS * SHARE_KEPT ? bytes : countTokens(text)) / CEILING_TOKENS);
}

/** The last resort, for what is too long however short its pages are. */
export function textWithinCeiling(text: string): string {
  let share = fullness(text);
  if (share <= 1) return text;
  let kept = text;
  for (; share > SHARE_KEPT; share = fullness(kept)) kept = startOf(kept, Math.floor((kept.length * SHARE_KEPT * 0.98) / share));
  const lines = `${kept.split("\n").length} of ${text.split("\n").length} lines`;
  return `${kept}\ncut to fit: shows ${lines}; for the rest narrow the request, or page with limit and offset`;
}

/** Shortens the largest list or text until the object fits, sets `truncated`, and records each cut under `cut`. */
export function jsonWithinCeiling(answer: object): string {
  let text = printable(JSON.stringify(answer));
  let share = fullness(text);
  if (share <= 1) return text;
  const fields = JSON.parse(text) as Record<string, unknown>;
  const cut: Record<string, { shown: number; of: number }> = {};
  for (; share > 1; share = fullness(text)) {
    const excess = text.length * (1 - SHARE_KEPT / share);
    const { holder, key, path, size } = largestPart(fields);
    const value = holder[key];
    const whole = typeof value === "string" || Array.isArray(value) ? value : Object.entries(value ?? {});
    const length = Math.max(whole.length > 1 ? 1 : 0, Math.floor(whole.length * Math.max(0.3, 0.98 - excess / size)));
    const kept = typeof whole === "string" ? startOf(whole, length) : whole.slice(0, length);
    holder[key] = whole === value ? kept : Object.fromEntries(kept as [string, unknown][]);
    cut[path] = { shown: kept.length, of: cut[path]?.of ?? whole.length };
    text = printable(JSON.stringify({ ...fields, truncated: true, cut }));
  }
  return text;
}

/** Whole lines, unless that would leave too little. */
function startOf(text: string, characters: number): string {
  const lineEnd = text.lastIndexOf("\n", characters);
  return lineEnd > characters / 2 ? text.slice(0, lineEnd) : clip(text, characters);
}

interface Part {
  readonly holder: Record<string, unknown>;
  readonly key: string;
  /** As in `rows.0.2`. */
  readonly path: string;
  readonly size: number;
}

/** A list keeps its first row, so that paging goes on, and a row keeps its fields. What is too large in those is cut instead. */
function largestPart(holder: Record<string, unknown>, prefix = ""): Part {
  const sizes = Object.entries(holder).map(([key, value]) => ({ key, size: JSON.stringify(value).length }));
  const { key, size } = sizes.reduce((a, b) => (b.size > a.size ? b : a));
  const value = holder[key];
  const parts = typeof value === "object" && value !== null ? Object.values(value) : [];
  const isRows = prefix === "" && Array.isArray(value) && value.length > 1;
  const hasLargePart = !isRows && parts.some((part) => JSON.stringify(part).length > size / 4);
  return hasLargePart
    ? largestPart(value as Record<string, unknown>, `${prefix}${key}.`)
    : { holder, key, path: prefix + key, size };
}
