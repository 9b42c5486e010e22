// What a grammar's lexer reads its characters through: tree-sitter's TSLexer, over one whole text in WebAssembly memory. Its
// functions are called for every character, so they are WebAssembly too, and short enough to be written out here.

/** The parts of tree-sitter's runtime that the grammars are linked with. */
export interface Machine {
  readonly memory: { readonly buffer: ArrayBuffer };
  /** What C calls function pointers are indexes of this. */
  readonly functions: {
    get(index: number): (...args: number[]) => number;
    set(index: number, value: unknown): void;
    grow(count: number): number;
  };
  readonly malloc: (size: number) => number;
  readonly free: (address: number) => void;
  readonly instantiate: (code: Uint8Array, imports: object) => { readonly exports: Record<string, unknown> };
}

/** The words of the structure. Up to `isAtEnd` they are TSLexer's, and from `position` on they are addresses in the text. */
export enum Field {
  character,
  /** In the low half. */
  symbol,
  advance,
  markEnd,
  column,
  isAtStart,
  isAtEnd,
  position = 8,
  tokenStart,
  tokenEnd,
  textStart,
  textEnd,
}
const FIELD_COUNT = 13;
const MIN_TEXT_BYTES = 1 << 18;

export class TextReader {
  readonly address: number;
  private textAddress: number = 0;
  private textBytes: number = 0;

  constructor(private readonly machine: Machine) {
    this.address = allocate(machine, 4 * FIELD_COUNT);
    const { exports } = machine.instantiate(assemble(), { env: { memory: machine.memory } });
    const first = machine.functions.grow(FUNCTIONS.length);
    const fields = this.fields().fill(0);
    FUNCTIONS.forEach(({ field }, index) => machine.functions.set((fields[field] = first + index), exports[index]));
  }

  /** A view, which is emptied when the memory grows. */
  fields(): Int32Array {
    return new Int32Array(this.machine.memory.buffer, this.address, FIELD_COUNT);
  }

  /** Returns the address of the text, which is UTF-16 and ends in a zero. */
  load(text: string): number {
    const { machine } = this;
    const size = 2 * text.length;
    if (size + 2 > this.textBytes) {
      machine.free(this.textAddress);
      this.textAddress = allocate(machine, (this.textBytes = Math.max(MIN_TEXT_BYTES, size + 2)));
    }
    const bytes = Buffer.from(machine.memory.buffer, this.textAddress, size + 2);
    bytes.write(text, "utf16le");
    bytes[size] = bytes[size + 1] = 0;
    const fields = this.fields();
    fields[Field.textStart] = this.textAddress;
    fields[Field.textEnd] = this.textAddress + size;
    return this.textAddress;
  }
}

export function allocate(machine: Machine, size: number): number {
  const address = machine.malloc(size);
  if (address <= 0) throw new RangeError("out of memory");
  return address;
}

// WebAssembly's instructions. Local 0 is the structure, and each function has one spare local after its parameters.
const [BLOCK, LOOP, IF, END, BRANCH, BRANCH_IF, NO_RESULT, I32] = [0x02, 0x03, 0x04, 0x0b, 0x0c, 0x0d, 0x40, 0x7f];
const [EQUAL, BELOW, NOT_ABOVE, NOT_BELOW, ADD, SUBTRACT, AND, SHIFT_RIGHT] = [0x46, 0x49, 0x4d, 0x4f, 0x6a, 0x6b, 0x71, 0x76];
type Code = readonly (number | Code)[];
const constant = (small: number): Code => [0x41, small];
const local = (index: number): Code => [0x20, index];
const setLocal = (index: number, value: Code): Code => [value, 0x21, index];
const get = (field: Field): Code => [local(0), 0x28, 2, 4 * field];
const set = (field: Field, value: Code): Code => [local(0), value, 0x36, 2, 4 * field];
const characterAt = (address: Code): Code => [address, 0x2f, 1, 0];
const when = (condition: Code, ...body: Code[]): Code => [condition, IF, NO_RESULT, body, END];

const FUNCTIONS: readonly { field: Field; parameters: number; results: number; code: Code }[] = [
  {
    field: Field.advance,
    // The second says that the character is skipped, as white space is.
    parameters: 2,
    results: 0,
    code: when(
      [get(Field.position), get(Field.textEnd), BELOW],
      setLocal(2, [get(Field.position), constant(2), ADD]),
      set(Field.position, local(2)),
      set(Field.character, characterAt(local(2))),
      when(local(1), set(Field.tokenStart, local(2))),
    ),
  },
  { field: Field.markEnd, parameters: 1, results: 0, code: set(Field.tokenEnd, get(Field.position)) },
  {
    field: Field.column,
    parameters: 1,
    results: 1,
    code: [
      setLocal(1, get(Field.position)),
      [BLOCK, NO_RESULT, LOOP, NO_RESULT],
      [local(1), get(Field.textStart), NOT_ABOVE, BRANCH_IF, 1],
      [characterAt([local(1), constant(2), SUBTRACT]), constant(10), EQUAL, BRANCH_IF, 1],
      setLocal(1, [local(1), constant(2), SUBTRACT]),
      [BRANCH, 0, END, END],
      [get(Field.position), local(1), SUBTRACT, constant(1), SHIFT_RIGHT],
    ],
  },
  {
    field: Field.isAtStart,
    parameters: 1,
    results: 1,
    code: [get(Field.position), get(Field.textStart), EQUAL, get(Field.position), get(Field.textEnd), BELOW, AND],
  },
  { field: Field.isAtEnd, parameters: 1, results: 1, code: [get(Field.position), get(Field.textEnd), NOT_BELOW] },
];

/** A module that imports the memory, and exports each function under its index. */
function assemble(): Uint8Array {
  const flat = (code: Code): number[] => code.flatMap((part) => (typeof part === "number" ? part : flat(part)));
  const list = (items: Code): Code => [items.length, items];
  const name = (text: string): Code => list([...Buffer.from(text)]);
  const sized = (code: Code): Code => [(flat(code).length & 0x7f) | 0x80, flat(code).length >> 7, code];
  const integers = (count: number): Code => list(Array<number>(count).fill(I32));
  const sections: Record<number, Code> = {
    1: FUNCTIONS.map(({ parameters, results }) => [0x60, integers(parameters), integers(results)]),
    2: [[name("env"), name("memory"), 2, 0, 0]],
    3: FUNCTIONS.map((_, index) => index),
    7: FUNCTIONS.map((_, index) => [name(String(index)), 0, index]),
    10: FUNCTIONS.map(({ code }) => sized([list([[1, I32]]), code, END])),
  };
  const body = Object.entries(sections).map(([id, items]): Code => [Number(id), sized(list(items))]);
  return Uint8Array.from(flat([[...Buffer.from("\0asm")], 1, 0, 0, 0, body]));
}
