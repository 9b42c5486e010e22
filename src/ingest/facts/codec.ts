// Facts as bytes, about a quarter of their size as arrays. They cross threads, are stored, and wait in memory like this.
// Decoding makes no object for a declaration or a string, since most of a file that another one opens is never looked at.
import { squeezed, unsqueezed } from "../../base/squeeze.js";
import { encodeDetails } from "./details.js";
import {
  type Declaration,
  DECLARATION_KINDS,
  type Facts,
  NODE_SIZE,
  type Op,
  OP_MASK,
  OPERANDS,
  type Scope,
  SCOPE_KINDS,
  Slot,
} from "./facts.js";
import type { StringTable } from "./string-table.js";

/** A decoded declaration is DECLARATION_SIZE integers, at these offsets. Texts are strings' numbers, and `bases` and `annotations` are lists. */
export enum Cell {
  kind,
  name,
  flags,
  meaning,
  scope,
  /** One more than the scope's number. */
  ownScope,
  type,
  value,
  bases,
  annotations,
  overload,
  details,
  visibleFrom,
  /** One more than the symbol's index. */
  symbol,
  identity,
  line,
  column,
  endLine,
}
export const DECLARATION_SIZE = 18;

/** It shares no memory with the bytes that it was decoded from. */
export interface DecodedFacts {
  /** All the strings in a row. */
  readonly text: string;
  /** Two integers for each string: where it starts in `text`, and its hash. A last pair holds the end. */
  readonly strings: Int32Array;
  readonly nodes: Int32Array;
  readonly lists: Int32Array;
  readonly forms: Int32Array;
  readonly declarations: Int32Array;
  readonly scopes: readonly Scope[];
  /** Zeros for the caller's own indexes, which so need no allocation of their own. */
  readonly spare: Int32Array;
}

export interface Counts {
  readonly nodes: number;
  readonly scopes: number;
  readonly declarations: number;
}

const KIND_NUMBERS = new Map(DECLARATION_KINDS.map((kind, index) => [kind, index]));
/** By operation: from the lowest bit up, whether each operand is a node, and then a closing 1. */
const SHAPES = Uint8Array.from({ length: OP_MASK + 1 }, (_, op) =>
  (OPERANDS[op as Op] ?? []).reduceRight((shape, kind) => shape * 2 + Number(kind === "node"), 1),
);
/** The counts of nodes, list items, form numbers, scopes, declarations and strings, as four bytes each. */
const HEADER_BYTES = 24;
const MAX_NUMBER_BYTES = 5;
const MAX_KEPT_BYTES = 4 << 20;

let scratch = Buffer.allocUnsafeSlow(1 << 16);

/** Adds to the facts' strings and lists. */
export function encodeFacts({ strings, nodes, lists, forms, scopes, declarations }: Facts): Uint8Array {
  let listed = forms.length;
  for (let index = 0; index < declarations.length; index++)
    listed += 2 + declarations[index].bases.length + declarations[index].annotations.length;
  const numbers = nodes.length + lists.length + listed + 4 * scopes.length + DECLARATION_SIZE * declarations.length;
  let at = HEADER_BYTES;
  reserve(0, at + numbers * MAX_NUMBER_BYTES);
  at = writeNodes(scratch, at, nodes);
  for (let index = 0; index < declarations.length; index++)
    at = writeDeclaration(scratch, at, declarations[index], strings, lists);
  at = writeNumbers(scratch, at, lists);
  at = writeNumbers(scratch, at, forms);
  at = writeScopes(scratch, at, scopes, strings);
  const text = strings.texts.join("");
  reserve(at, strings.texts.length * (MAX_NUMBER_BYTES + 4) + 3 * text.length);
  at = writeStrings(scratch, at, strings);
  at += scratch.write(text, at);
  const counts = [nodes.length / NODE_SIZE, lists.length, forms.length, scopes.length, declarations.length, strings.texts.length];
  counts.forEach((count, index) => writeWhole(scratch, 4 * index, count));
  const bytes = new Uint8Array(squeezed(scratch.subarray(0, at)));
  if (scratch.length > MAX_KEPT_BYTES) scratch = Buffer.allocUnsafeSlow(MAX_KEPT_BYTES);
  return bytes;
}

function reserve(used: number, more: number): void {
  if (used + more <= scratch.length) return;
  const larger = Buffer.allocUnsafeSlow(2 * used + more);
  scratch.copy(larger, 0, 0, used);
  scratch = larger;
}

/** Like the other writers, it returns where it ended. Seven bits go at a time, low bits first. */
function write(out: Buffer, at: number, value: number): number {
  for (; value & ~127; value >>>= 7) out[at++] = value | 128;
  out[at] = value;
  return at + 1;
}

function writeWhole(out: Buffer, at: number, value: number): number {
  for (let shift = 0; shift < 32; shift += 8) out[at++] = value >> shift;
  return at;
}

const unsigned = (value: number): number => (value << 1) ^ (value >> 31);
const signed = (value: number): number => (value >>> 1) ^ -(value & 1);

function writeNumbers(out: Buffer, at: number, numbers: readonly number[]): number {
  for (let index = 0; index < numbers.length; index++) at = write(out, at, numbers[index]);
  return at;
}

function writeNodes(out: Buffer, at: number, nodes: Int32Array): number {
  let line = 0;
  for (let node = 1, row = NODE_SIZE; row < nodes.length; node++, row += NODE_SIZE) {
    at = write(out, at, nodes[row]);
    for (let i = 0, shape = SHAPES[nodes[row] & OP_MASK]; shape > 1; i++, shape >>= 1) {
      const operand = nodes[row + Slot.a + i];
      at = write(out, at, shape & 1 ? unsigned(operand && node - operand) : operand);
    }
    at = write(out, at, unsigned(nodes[row + Slot.scope] - nodes[row - NODE_SIZE + Slot.scope]));
    at = write(out, at, nodes[row + Slot.column]);
    at = write(out, at, unsigned(nodes[row + Slot.owner] - nodes[row - NODE_SIZE + Slot.owner]));
    if (!nodes[row + Slot.column]) continue;
    at = write(out, at, unsigned(nodes[row + Slot.line] - line));
    line = nodes[row + Slot.line];
  }
  return at;
}

/** In the order of `Cell`. */
function writeDeclaration(out: Buffer, at: number, declaration: Declaration, strings: StringTable, lists: number[]): number {
  const { bases, annotations, overload } = declaration;
  const details = encodeDetails(declaration.details);
  at = write(out, at, KIND_NUMBERS.get(declaration.kind)!);
  at = write(out, at, strings.add(declaration.name, declaration.nameHash));
  at = write(out, at, declaration.flags);
  at = write(out, at, declaration.meaning);
  at = write(out, at, declaration.scope);
  at = write(out, at, declaration.ownScope + 1);
  at = write(out, at, declaration.type);
  at = write(out, at, declaration.value);
  at = write(out, at, addList(lists, bases));
  at = write(out, at, addList(lists, annotations));
  at = write(out, at, overload.length && strings.add(overload));
  at = write(out, at, details.length && strings.add(details));
  at = write(out, at, declaration.visibleFrom);
  at = write(out, at, declaration.symbol + 1);
  at = write(out, at, declaration.identity);
  at = write(out, at, declaration.line);
  at = write(out, at, declaration.column);
  return write(out, at, declaration.endLine);
}

function addList(lists: number[], nodes: readonly number[]): number {
  return nodes.length && lists.push(nodes.length, ...nodes) - nodes.length - 1;
}

function writeScopes(out: Buffer, at: number, scopes: readonly Scope[], strings: StringTable): number {
  for (let index = 0; index < scopes.length; index++) {
    const { kind, parent, owner, namespace } = scopes[index];
    at = write(out, at, SCOPE_KINDS.indexOf(kind));
    at = write(out, at, parent + 1);
    at = write(out, at, owner);
    at = write(out, at, namespace === undefined ? 0 : strings.add(namespace) + 1);
  }
  return at;
}

function writeStrings(out: Buffer, at: number, { texts, hashes }: StringTable): number {
  for (let id = 0; id < texts.length; id++) at = writeWhole(out, write(out, at, texts[id].length), hashes[id]);
  return at;
}

/** `spareFor` says how many spare integers are wanted. */
export function decodeFacts(encoded: Uint8Array, spareFor: (counts: Counts) => number): DecodedFacts {
  const bytes = unsqueezed(encoded);
  const input = new ByteReader(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  const [nodeCount, listItems, formNumbers, scopeCount, declarationCount, stringCount] = [0, 0, 0, 0, 0, 0].map(() =>
    input.readWhole(),
  );
  const spareCount = spareFor({ nodes: nodeCount, scopes: scopeCount, declarations: declarationCount });
  const lengths = [
    nodeCount * NODE_SIZE,
    declarationCount * DECLARATION_SIZE,
    listItems,
    formNumbers,
    4 * scopeCount,
    2 * stringCount + 2,
    spareCount,
  ];
  const buffer = new ArrayBuffer(4 * lengths.reduce((sum, length) => sum + length));
  let end = 0;
  const [nodes, declarations, lists, forms, scopeRows, strings, spare] = lengths.map(
    (length) => new Int32Array(buffer, 4 * ((end += length) - length), length),
  );
  readNodes(input, nodes);
  input.fill(declarations);
  input.fill(lists);
  input.fill(forms);
  input.fill(scopeRows);
  readStrings(input, strings);
  const text = input.readRest();
  return { text, strings, nodes, lists, forms, declarations, scopes: scopesOf(scopeRows, text, strings), spare };
}

function readNodes(input: ByteReader, nodes: Int32Array): void {
  let line = 0;
  for (let node = 1, row = NODE_SIZE; row < nodes.length; node++, row += NODE_SIZE) {
    for (let i = 0, shape = SHAPES[(nodes[row] = input.read()) & OP_MASK]; shape > 1; i++, shape >>= 1) {
      const operand = input.read();
      nodes[row + Slot.a + i] = shape & 1 ? operand && node - signed(operand) : operand;
    }
    nodes[row + Slot.scope] = nodes[row - NODE_SIZE + Slot.scope] + signed(input.read());
    nodes[row + Slot.column] = input.read();
    nodes[row + Slot.owner] = nodes[row - NODE_SIZE + Slot.owner] + signed(input.read());
    if (nodes[row + Slot.column]) nodes[row + Slot.line] = line += signed(input.read());
  }
}

function readStrings(input: ByteReader, strings: Int32Array): void {
  for (let row = 0; row < strings.length - 2; row += 2) {
    strings[row + 2] = strings[row] + input.read();
    strings[row + 1] = input.readWhole();
  }
}

function scopesOf(rows: Int32Array, text: string, strings: Int32Array): Scope[] {
  const scopes: Scope[] = [];
  for (let row = 0; row < rows.length; row += 4) {
    const end = 2 * rows[row + 3];
    const namespace = end ? text.slice(strings[end - 2], strings[end]) : undefined;
    scopes.push({ kind: SCOPE_KINDS[rows[row]], parent: rows[row + 1] - 1, owner: rows[row + 2], namespace });
  }
  return scopes;
}

class ByteReader {
  private at: number = 0;

  constructor(private readonly bytes: Buffer) {}

  read(): number {
    let byte = this.bytes[this.at++];
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) value |= ((byte = this.bytes[this.at++]) & 127) << shift;
    return value;
  }

  readWhole(): number {
    const { bytes, at } = this;
    this.at += 4;
    return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  }

  fill(numbers: Int32Array): void {
    for (let index = 0; index < numbers.length; index++) numbers[index] = this.read();
  }

  readRest(): string {
    return this.bytes.toString("utf8", this.at);
  }
}
