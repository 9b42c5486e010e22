// A fingerprint of code that formatters do not change, and a sketch that tells how alike two pieces of code are.
// Note files store both, so every rule here is part of their format. That is why this reads text and not a grammar's tree.
import { createHash } from "node:crypto";
import { hashText } from "../base/hash.js";

export interface CodePrint {
  readonly hash: string;
  /** In tokens. */
  readonly size: number;
  /** The lowest hashes of the pairs of neighbouring tokens, in order. */
  readonly sketch: readonly number[];
}

const SKETCH_SIZE = 48;
const SKETCH_BYTES = 3;
/** Stands for the symbol's own name, so that a rename changes nothing. */
const OWN_NAME = "\0";
const BLOCK_END = "\x01";
const LINE_END = "\n";
const COMMENT = String.raw`\/\*[^]*?\*\/|(?<=^[ \t]*|[;,{}(][ \t]*)\/\/.*|(?<=^|[ \t])#(?:[ \t].*|$)`;
const STRING = String.raw`"(?:[^"\\\n]|\\.)+"(?!")|(?<![&<])'(?:[^'\\\n]|\\.)+'(?!')`;
const TOKEN = new RegExp(String.raw`(${COMMENT})|(${STRING})|\n[ \t]*|\d[\w.]*|[\p{L}\p{M}\p{N}_$]+|=>|"""|'''|\S`, "gmu");
const OPENERS = new Set("([{");
const CLOSERS = new Set(")]}");
/** Formatters put parentheses around a long expression that follows one of these. */
const BEFORE_WRAPPING = new Set(["return", "=", "=>", "if", "elif", "while", "assert", "yield", "throw"]);
const AFTER_WRAPPING = new Set([LINE_END, ";", ":", ",", "}", ")", undefined]);
const EXPORT_WORDS = new Set(["export", "default", "pub"]);

/** `names` are masked: the symbol's own, and any that it had before. */
export function codePrint(code: string, names: readonly string[], signature: string): CodePrint {
  const tokens = tokensOf(code, names);
  // Unrelated functions often share a signature, so only the rest counts as likeness.
  const heading = new Set(pairsOf(tokensOf(signature, names)));
  const pairs = [...new Set(pairsOf(tokens))].filter((pair) => !heading.has(pair));
  return { hash: digest(tokens.join(" "), 16), size: tokens.length, sketch: pairs.sort((a, b) => a - b).slice(0, SKETCH_SIZE) };
}

/** The words of a signature but its name: cheap to compare across a whole workspace. */
export function shapeOf(signature: string, name: string): number {
  const words = signature.match(/[\p{L}\p{N}_$]+/gu) ?? [];
  return hashText(words.filter((word) => word !== name && !EXPORT_WORDS.has(word)).join(" ")) >>> 0;
}

export function digest(text: string, length: number): string {
  return createHash("sha256").update(text).digest("hex").slice(0, length);
}

/** An estimate of the share of token pairs that two pieces of code have in common, from 0 to 1. */
export function likeness(first: readonly number[], second: readonly number[]): number {
  let [i, j, shared, seen] = [0, 0, 0, 0];
  for (; seen < SKETCH_SIZE && (i < first.length || j < second.length); seen++) {
    const [a, b] = [first[i] ?? Infinity, second[j] ?? Infinity];
    if (a === b) shared++;
    if (a <= b) i++;
    if (b <= a) j++;
  }
  return seen ? (2 * shared) / (seen + shared) : 0;
}

export function encodeSketch(sketch: readonly number[]): string {
  const bytes = Buffer.alloc(sketch.length * SKETCH_BYTES);
  sketch.forEach((value, index) => bytes.writeUIntBE(value, index * SKETCH_BYTES, SKETCH_BYTES));
  return bytes.toString("base64url");
}

export function decodeSketch(text: string): number[] {
  const bytes = Buffer.from(text, "base64url");
  return Array.from({ length: bytes.length / SKETCH_BYTES }, (_, index) => bytes.readUIntBE(index * SKETCH_BYTES, SKETCH_BYTES));
}

function pairsOf(tokens: readonly string[]): number[] {
  return tokens.slice(1).map((token, index) => hashText(token, hashText(tokens[index])) >>> (32 - 8 * SKETCH_BYTES));
}

function tokensOf(code: string, names: readonly string[]): string[] {
  const tokens = withoutWrapping(scan(code, names)).filter((token) => token !== LINE_END && token !== ";");
  const isTrailingComma = (index: number): boolean =>
    tokens[index] === "," && (index + 1 === tokens.length || CLOSERS.has(tokens[index + 1]));
  const kept = tokens.filter((_, index) => !isTrailingComma(index));
  while (kept.at(-1) === BLOCK_END) kept.pop();
  // Code that moves to another file is usually exported there.
  while (kept.length > 1 && EXPORT_WORDS.has(kept[0])) kept.shift();
  return kept;
}

/** Where a colon at the end of a line opens a block, indentation is code, and the block's end becomes a token. */
function scan(code: string, names: readonly string[]): string[] {
  const tokens: string[] = [];
  const blocks: number[] = [];
  let [depth, indent, nextIndent] = [0, 0, 0];
  for (const [text, comment, string] of `\n${code}`.matchAll(TOKEN)) {
    if (comment !== undefined || text === "\\") continue;
    if (text[0] === LINE_END) {
      if (!depth && tokens.at(-1) === ":") blocks.push(indent);
      if (tokens.at(-1) !== LINE_END) tokens.push(LINE_END);
      nextIndent = text.length;
      continue;
    }
    if (!depth && tokens.at(-1) === LINE_END) {
      for (indent = nextIndent; blocks.length && indent <= blocks.at(-1)!; blocks.pop()) tokens.push(BLOCK_END);
    }
    if (OPENERS.has(text)) depth++;
    else if (CLOSERS.has(text) && depth) depth--;
    if (string) tokens.push(`"${string.slice(1, -1).replace(/\\(["'])/g, "$1")}`);
    else tokens.push(names.includes(text) ? OWN_NAME : text.replaceAll("'", '"'));
  }
  return tokens;
}

/** Drops the parentheses that formatters add and remove: around a whole expression, and around an arrow's one parameter. */
function withoutWrapping(tokens: readonly string[]): string[] {
  const dropped = new Set<number>();
  const open: number[] = [];
  tokens.forEach((token, end) => {
    if (token === "(") open.push(end);
    const start = token === ")" ? open.pop() : undefined;
    if (start === undefined) return;
    const isParameter = end === start + 2 && tokens[end + 1] === "=>";
    const before = tokens[start - 1];
    // A condition in the C family always has parentheses, wherever its line ends.
    const isCondition = before === "if" || before === "while";
    const endsExpression = isCondition ? tokens[end + 1] === ":" : AFTER_WRAPPING.has(tokens[end + 1]);
    if (isParameter || (BEFORE_WRAPPING.has(before) && endsExpression)) dropped.add(start).add(end);
  });
  return tokens.filter((_, index) => !dropped.has(index));
}
