// Reads what a class file declares, as chapter 4 of the Java Virtual Machine Specification lays it out.

export const Access = {
  public: 0x1,
  private: 0x2,
  protected: 0x4,
  static: 0x8,
  final: 0x10,
  varargs: 0x80,
  interface: 0x200,
  abstract: 0x400,
  synthetic: 0x1000,
  annotation: 0x2000,
  enum: 0x4000,
} as const;

export interface Member {
  readonly access: number;
  readonly name: string;
  /** The generic signature, or else the descriptor. */
  readonly signature: string;
  readonly isGeneric: boolean;
  readonly isDeprecated: boolean;
  /** Those of the descriptor's parameters, if the compiler kept them. */
  readonly parameterNames: readonly string[];
}

/** Names are binary: `java/util/Map$Entry`. */
export interface ClassFile extends Member {
  readonly fields: readonly Member[];
  readonly methods: readonly Member[];
  /** Every member class that the file mentions. */
  readonly nested: ReadonlyMap<string, { readonly outer: string; readonly name: string; readonly access: number }>;
  /** Whether it was compiled from Kotlin or Scala, whose declarations say much that Java's cannot. */
  readonly isForeign: boolean;
}

const MAGIC = 0xcafebabe;
const UTF8 = 1;
/** By tag. Those of eight bytes take two places in the pool. */
const CONSTANT_BYTES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const FOREIGN_ATTRIBUTES = ["Scala", "ScalaSig", "TASTY"];

/** Undefined if the bytes are damaged. */
export function readClassFile(bytes: Buffer): ClassFile | undefined {
  try {
    return bytes.readUInt32BE(0) === MAGIC ? new Reader(bytes).readClass() : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

class Reader {
  private at = 8;
  /** Where each constant starts, after its tag. */
  private readonly pool: number[] = [];

  constructor(private readonly bytes: Buffer) {
    for (let index = 1, count = this.short(); index < count; index++) {
      const tag = bytes.readUInt8(this.at++);
      this.pool[index] = this.at;
      this.at += tag === UTF8 ? 2 + bytes.readUInt16BE(this.at) : (CONSTANT_BYTES[tag] ?? 0);
      if (CONSTANT_BYTES[tag] === 8) index++;
    }
  }

  readClass(): ClassFile {
    const access = this.short();
    const name = this.className();
    const bases = [this.className() || "java/lang/Object", ...this.list(() => this.className())];
    const fields = this.list(() => this.member());
    const methods = this.list(() => this.member());
    const attributes = this.attributes();
    const nested = this.inside(attributes.get("InnerClasses"), () =>
      this.list(() => [this.className(), { outer: this.className(), name: this.text(), access: this.short() }] as const),
    );
    return {
      ...this.described(access, name, bases.map((base) => `L${base};`).join(""), attributes),
      fields,
      methods,
      nested: new Map(nested?.filter(([, { outer }]) => outer)),
      isForeign: FOREIGN_ATTRIBUTES.some((known) => attributes.has(known)) || this.bytes.includes("Lkotlin/Metadata;"),
    };
  }

  private member(): Member {
    return this.described(this.short(), this.text(), this.text(), this.attributes());
  }

  private described(access: number, name: string, descriptor: string, attributes: ReadonlyMap<string, number>): Member {
    const signature = this.inside(attributes.get("Signature"), () => this.text());
    return {
      access,
      name,
      signature: signature ?? descriptor,
      isGeneric: signature !== undefined,
      isDeprecated: attributes.has("Deprecated"),
      parameterNames:
        this.inside(attributes.get("MethodParameters"), () =>
          Array.from({ length: this.bytes.readUInt8(this.at++) }, () => [this.text(), this.short()] as const).map(([own]) => own),
        ) ??
        this.inside(attributes.get("Code"), () => this.firstVariables().slice(access & Access.static ? 0 : 1)) ??
        [],
    };
  }

  /** The variables that are live from the start of a body: `this` and the parameters. */
  private firstVariables(): string[] {
    this.at += 8 + this.bytes.readUInt32BE(this.at + 4);
    this.at += 2 + 8 * this.bytes.readUInt16BE(this.at);
    const variables = this.inside(this.attributes().get("LocalVariableTable"), () =>
      this.list(() => ({ start: this.short(), length: this.short(), name: this.text(), type: this.short(), slot: this.short() })),
    );
    return (variables ?? [])
      .filter(({ start }) => !start)
      .sort((a, b) => a.slot - b.slot)
      .map(({ name }) => name);
  }

  /** Where the contents of each start. */
  private attributes(): Map<string, number> {
    return new Map(
      this.list(() => {
        const name = this.text();
        const start = this.at + 4;
        this.at = start + this.bytes.readUInt32BE(this.at);
        return [name, start] as const;
      }),
    );
  }

  private inside<T>(start: number | undefined, read: () => T): T | undefined {
    if (start === undefined) return undefined;
    const { at } = this;
    this.at = start;
    const result = read();
    this.at = at;
    return result;
  }

  private list<T>(read: () => T): T[] {
    return Array.from({ length: this.short() }, read);
  }

  private className(): string {
    const start = this.pool[this.short()];
    return start ? this.text(this.bytes.readUInt16BE(start)) : "";
  }

  private text(index: number = this.short()): string {
    const start = this.pool[index];
    return start ? this.bytes.toString("utf8", start + 2, start + 2 + this.bytes.readUInt16BE(start)) : "";
  }

  private short(): number {
    return this.bytes.readUInt16BE((this.at += 2) - 2);
  }
}
