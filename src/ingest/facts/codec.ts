// Facts as bytes, about a quarter of their size as arrays. They cross threads, are stored, and wait in memory like this.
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

const KIND_NUMBERS = new Map(DECLARATION_KINDS.map((kind, index) => [kind, index]));
/** By operation: from the lowest bit up, whether each operand is a node, and then a closing 1. */
const SHAPES = Uint8Array.from({ length: OP_MASK + 1 }, (_, op) =>
  (OPERANDS[op as Op] ?? []).reduceRight((shape, kind) => shape * 2 + Number(kind === "node"), 1),
);
const SEPARATOR = "\0";
const NO_BASES: readonly number[] = [];

export function encodeFacts({ strings, nodes, lists, scopes, declarations }: Facts): Uint8Array {
  const table = [...strings];
  const ids = new Map<string, number>();
  for (let id = 0; id < table.length; id++) ids.set(table[id], id);
  const out = new ByteWriter(nodes.length * 2 + declarations.length * 24);
  const writeString = (text: string): void => {
    let id = text === table[0] ? 0 : ids.get(text);
    if (id === undefined) ids.set(text, (id = table.push(text) - 1));
    out.write(id);
  };

  out.write(nodes.length / NODE_SIZE);
  let line = 0;
  for (let node = 1, at = NODE_SIZE; at < nodes.length; node++, at += NODE_SIZE) {
    out.write(nodes[at]);
    for (let i = 0, shape = SHAPES[nodes[at] & OP_MASK]; shape > 1; i++, shape >>= 1) {
      const operand = nodes[at + Slot.a + i];
      if (shape & 1) out.writeSigned(operand && node - operand);
      else out.write(operand);
    }
    out.writeSigned(nodes[at + Slot.scope] - nodes[at - NODE_SIZE + Slot.scope]);
    out.write(nodes[at + Slot.column]);
    out.writeSigned(nodes[at + Slot.owner] - nodes[at - NODE_SIZE + Slot.owner]);
    if (!nodes[at + Slot.column]) continue;
    out.writeSigned(nodes[at + Slot.line] - line);
    line = nodes[at + Slot.line];
  }
  out.write(lists.length);
  for (let i = 0; i < lists.length; i++) out.write(lists[i]);
  out.write(scopes.length);
  for (const scope of scopes) {
    out.write(SCOPE_KINDS.indexOf(scope.kind) * 2 + Number(scope.namespace !== undefined));
    out.write(scope.parent + 1);
    out.write(scope.owner);
    if (scope.namespace !== undefined) writeString(scope.namespace);
  }
  out.write(declarations.length);
  for (const declaration of declarations) {
    out.write(KIND_NUMBERS.get(declaration.kind)!);
    writeString(declaration.name);
    out.write(declaration.flags);
    out.write(declaration.meaning);
    out.write(declaration.scope);
    out.write(declaration.ownScope + 1);
    out.write(declaration.type);
    out.write(declaration.value);
    out.write(declaration.bases.length);
    for (const base of declaration.bases) out.write(base);
    writeString(declaration.overload);
    writeString(declaration.tag);
    out.write(declaration.visibleFrom);
    out.write(declaration.symbol + 1);
    out.write(declaration.identity);
    out.write(declaration.line);
    out.write(declaration.column);
  }
  const text = Buffer.from(
    table.map((entry) => (entry.includes(SEPARATOR) ? entry.replaceAll(SEPARATOR, " ") : entry)).join(SEPARATOR),
  );
  const bytes = new Uint8Array(4 + text.length + out.length);
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  bytes.set(text, 4);
  bytes.set(out.bytes.subarray(0, out.length), 4 + text.length);
  return bytes;
}

export function decodeFacts(bytes: Uint8Array): Facts {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const textEnd = 4 + buffer.readUint32LE(0);
  const strings = buffer.toString("utf8", 4, textEnd).split(SEPARATOR);
  const input = new ByteReader(bytes, textEnd);

  const nodes = new Int32Array(input.read() * NODE_SIZE);
  let line = 0;
  for (let node = 1, at = NODE_SIZE; at < nodes.length; node++, at += NODE_SIZE) {
    for (let i = 0, shape = SHAPES[(nodes[at] = input.read()) & OP_MASK]; shape > 1; i++, shape >>= 1) {
      const operand = shape & 1 ? input.readSigned() : input.read();
      nodes[at + Slot.a + i] = shape & 1 ? operand && node - operand : operand;
    }
    nodes[at + Slot.scope] = nodes[at - NODE_SIZE + Slot.scope] + input.readSigned();
    nodes[at + Slot.column] = input.read();
    nodes[at + Slot.owner] = nodes[at - NODE_SIZE + Slot.owner] + input.readSigned();
    if (nodes[at + Slot.column]) nodes[at + Slot.line] = line += input.readSigned();
  }
  const lists = new Int32Array(input.read());
  for (let i = 0; i < lists.length; i++) lists[i] = input.read();
  const scopes = input.readList((): Scope => {
    const head = input.read();
    return {
      kind: SCOPE_KINDS[head >> 1],
      parent: input.read() - 1,
      owner: input.read(),
      namespace: head & 1 ? strings[input.read()] : undefined,
    };
  });
  const readNumber = (): number => input.read();
  const declarations = input.readList((): Declaration => ({
    kind: DECLARATION_KINDS[input.read()],
    name: strings[input.read()],
    flags: input.read(),
    meaning: input.read(),
    scope: input.read(),
    ownScope: input.read() - 1,
    type: input.read(),
    value: input.read(),
    bases: input.skipZero() ? NO_BASES : input.readList(readNumber),
    overload: strings[input.read()],
    tag: strings[input.read()],
    visibleFrom: input.read(),
    symbol: input.read() - 1,
    identity: input.read(),
    line: input.read(),
    column: input.read(),
  }));
  return { strings, nodes, lists, scopes, declarations };
}

/** Writes 32-bit integers seven bits at a time, low bits first. */
class ByteWriter {
  bytes: Uint8Array;
  length: number = 0;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity + 64);
  }

  write(value: number): void {
    if (this.length + 5 > this.bytes.length) {
      const grown = new Uint8Array(this.length * 2);
      grown.set(this.bytes);
      this.bytes = grown;
    }
    let rest = value >>> 0;
    for (; rest > 127; rest >>>= 7) this.bytes[this.length++] = (rest & 127) | 128;
    this.bytes[this.length++] = rest;
  }

  writeSigned(value: number): void {
    this.write((value << 1) ^ (value >> 31));
  }
}

class ByteReader {
  constructor(
    private readonly bytes: Uint8Array,
    private at: number,
  ) {}

  read(): number {
    let byte = this.bytes[this.at++];
    let value = byte & 127;
    for (let shift = 7; byte > 127; shift += 7) value |= ((byte = this.bytes[this.at++]) & 127) << shift;
    return value;
  }

  readSigned(): number {
    const value = this.read();
    return (value >>> 1) ^ -(value & 1);
  }

  skipZero(): boolean {
    if (this.bytes[this.at] !== 0) return false;
    this.at++;
    return true;
  }

  readList<T>(readItem: () => T): T[] {
    const items: T[] = [];
    for (let count = this.read(); count > 0; count--) items.push(readItem());
    return items;
  }
}
