// Reads the blobs that give the types of fields and methods (ECMA-335, II.23.2).
import { ARRAY, OBJECT, POINTER } from "../vocabulary.js";
import type { Metadata } from "./metadata.js";
import { Table, tableOf, type Token, tokenOf } from "./schema.js";

export type SignatureType =
  | { readonly kind: "builtin"; readonly name: string; readonly args: readonly SignatureType[] }
  | { readonly kind: "named"; readonly token: Token; readonly args: readonly SignatureType[] }
  | { readonly kind: "variable"; readonly isOfMethod: boolean; readonly index: number }
  | { readonly kind: "reference"; readonly to: SignatureType }
  | { readonly kind: "function pointer" };

const Element = {
  pointer: 0x0f, reference: 0x10, valueType: 0x11, class: 0x12, typeVariable: 0x13, array: 0x14, generic: 0x15,
  functionPointer: 0x1b, object: 0x1c, vector: 0x1d, methodVariable: 0x1e, required: 0x1f, optional: 0x20,
} as const; // prettier-ignore

const PRIMITIVES: ReadonlyMap<number, string> = new Map([
  ..."Void Boolean Char SByte Byte Int16 UInt16 Int32 UInt32 Int64 UInt64 Single Double String"
    .split(" ")
    .map((name, i) => [i + 1, `System.${name}`] as const),
  [0x16, "System.TypedReference"],
  [0x18, "System.IntPtr"],
  [0x19, "System.UIntPtr"],
  [Element.object, OBJECT],
]);

const FIELD = 6;
const GENERIC_BIT = 0x10;
const NULL_STRING = 0xff;
const MAX_DEPTH = 64;

/** Of a field, its type. Of a method, its result and then its parameters. Throws if the signature is damaged. */
export function memberTypes(metadata: Metadata, member: Token): SignatureType[] {
  return new BlobReader(metadata, metadata.blob(member, "signature")).member(0);
}

/** The type that a row of TypeDef, TypeRef or TypeSpec stands for. Throws if its signature is damaged. */
export function typeAt(metadata: Metadata, token: Token): SignatureType {
  if (tableOf(token) !== Table.TypeSpec) return { kind: "named", token, args: [] };
  return new BlobReader(metadata, metadata.blob(token, "signature")).type(0);
}

/** The argument of an attribute that takes an array of strings. Throws if it is damaged. */
export function stringsOfAttribute(metadata: Metadata, attribute: Token): string[] {
  return new BlobReader(metadata, metadata.blob(attribute, "value")).strings();
}

class BlobReader {
  private at: number = 0;
  private end: number;

  constructor(
    private readonly metadata: Metadata,
    private readonly bytes: Buffer,
  ) {
    this.end = bytes.length;
    this.end = Math.min(this.number() + this.at, bytes.length);
  }

  member(depth: number): SignatureType[] {
    const convention = this.byte();
    if (convention === FIELD) return [this.type(depth)];
    if (convention & GENERIC_BIT) this.number();
    return this.several(this.number() + 1, () => this.type(depth));
  }

  type(depth: number): SignatureType {
    if (depth > MAX_DEPTH) throw new Error("a signature nests too deeply");
    const inner = (): SignatureType => this.type(depth + 1);
    const element = this.byte();
    switch (element) {
      case Element.class:
      case Element.valueType:
        return { kind: "named", token: this.typeToken(), args: [] };
      case Element.generic:
        this.byte();
        return { kind: "named", token: this.typeToken(), args: this.several(this.number(), inner) };
      case Element.typeVariable:
      case Element.methodVariable:
        return { kind: "variable", isOfMethod: element === Element.methodVariable, index: this.number() };
      case Element.reference:
        return { kind: "reference", to: inner() };
      case Element.pointer:
      case Element.vector:
        return { kind: "builtin", name: element === Element.pointer ? POINTER : ARRAY, args: [inner()] };
      case Element.array: {
        const args = [inner()];
        // Its rank, its sizes and its lower bounds.
        this.number();
        for (let list = 0; list < 2; list++) this.several(this.number(), () => this.number());
        return { kind: "builtin", name: ARRAY, args };
      }
      case Element.functionPointer:
        this.member(depth + 1);
        return { kind: "function pointer" };
      case Element.required:
      case Element.optional:
        this.number();
        return inner();
      default:
        if (!PRIMITIVES.has(element)) throw new Error(`a signature has the unknown element ${element}`);
        return { kind: "builtin", name: PRIMITIVES.get(element)!, args: [] };
    }
  }

  strings(): string[] {
    const count = this.take(6).readInt32LE(2);
    return this.several(count, () => {
      if (this.bytes[this.at] !== NULL_STRING) return this.take(this.number()).toString();
      this.byte();
      return "";
    });
  }

  private typeToken(): Token {
    const coded = this.number();
    const token = tokenOf(coded & 1 ? Table.TypeRef : Table.TypeDef, coded >> 2);
    if (coded & 2 || !this.metadata.has(token)) throw new Error("a signature names no type");
    return token;
  }

  private several<T>(count: number, read: () => T): T[] {
    const items: T[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  /** One, two or four bytes, as the high bits of the first say. */
  private number(): number {
    const first = this.byte();
    if (first < 0x80) return first;
    return first < 0xc0 ? (first & 0x3f) * 2 ** 8 + this.byte() : (first & 0x1f) * 2 ** 24 + this.take(3).readUIntBE(0, 3);
  }

  private byte(): number {
    return this.bytes[this.skip(1)];
  }

  private take(length: number): Buffer {
    return this.bytes.subarray(this.skip(length), this.at);
  }

  /** Returns where it was. */
  private skip(length: number): number {
    if (this.at + length > this.end) throw new Error("a signature ends early");
    return (this.at += length) - length;
  }
}
