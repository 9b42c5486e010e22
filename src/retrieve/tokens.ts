// Counts tokens as o200k_base does. Its table is loaded at the first count.
import { BytePairCounter } from "./byte-pairs.js";

// Merging byte pairs is quadratic in the length of a word. A longer run of one class of characters is charged a token per
// byte, which no encoding exceeds, so that a budget still holds.
const LONGEST_COUNTED_RUN = 500;
const LONG_RUN = new RegExp(
  [String.raw`[\p{L}\p{M}]`, String.raw`[^\s\p{L}\p{N}]`, String.raw`\s`]
    .map((set) => `(?<!${set})${set}{${LONGEST_COUNTED_RUN},}`)
    .join("|"),
  "gu",
);

let counter: BytePairCounter | undefined;

/** Exact, except that text with a word of hundreds of letters is overcounted. */
export function countTokens(text: string): number {
  counter ??= new BytePairCounter();
  let charged = 0;
  const rest = hasLongStretch(text)
    ? text.replace(LONG_RUN, (run) => {
        charged += Buffer.byteLength(run) + 2;
        return "0";
      })
    : text;
  return charged + counter.count(rest);
}

/** A quick test that spares ordinary text the search for long runs. */
function hasLongStretch(text: string): boolean {
  let start = 0;
  let wasSpace = false;
  for (let i = 0; i < text.length; i++) {
    const isSpace = text.charCodeAt(i) <= 32;
    if (isSpace !== wasSpace) start = i;
    else if (i - start + 1 >= LONGEST_COUNTED_RUN) return true;
    wasSpace = isSpace;
  }
  return false;
}

/** Usually within a tenth of the true count for source code and prose, at a small part of the cost. Loads nothing. */
export function estimateTokens(text: string): number {
  let tokens = 0;
  let previous = 10;
  let run = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code >= 97 && code <= 122) {
      if (!isLetter(previous)) {
        // A lone sign usually merges with the word after it.
        tokens += previous > 32 && !isDigit(previous) && run === 1 ? 0.35 : 1;
        run = 0;
      } else if (run > 7) tokens += 0.12;
    } else if (code >= 65 && code <= 90) {
      if (previous >= 65 && previous <= 90) tokens += 0.15;
      else {
        tokens += previous > 32 && !isLetter(previous) && !isDigit(previous) && run === 1 ? 0.5 : 1;
        run = 0;
      }
    } else if (isDigit(code)) {
      if (!isDigit(previous)) run = 0;
      if (run % 3 === 0) tokens += previous === 32 ? 2 : 1;
    } else if (code > 127) tokens += code < 0x800 ? 0.5 : 1;
    else if (code === 10) {
      if (isLetter(previous) || isDigit(previous)) tokens++;
    } else if (code <= 32) {
      if (previous > 32 || previous === 10) run = 0;
      if (run === 1 || (run === 0 && code === 9)) tokens += code === 9 ? 0.6 : 1;
    } else if (previous <= 32 || isLetter(previous) || isDigit(previous)) {
      tokens++;
      run = previous === 32 ? 1 : 0;
    } else tokens += 0.15;
    run++;
    previous = code;
  }
  return Math.ceil(tokens);
}

function isLetter(code: number): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}
