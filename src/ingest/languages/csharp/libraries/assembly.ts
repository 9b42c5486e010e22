// What other code can see of an assembly: its types, their members, and the attributes that change what those mean.
import { Flag } from "../../../facts/facts.js";
import { Metadata } from "./metadata.js";
import { rowOf, Table, tableOf, type Token, tokenOf } from "./schema.js";
import { memberTypes, stringsOfAttribute, typeAt } from "./signatures.js";

export const TypeBit = { interface: 0x20, abstract: 0x80, sealed: 0x100 } as const;
export const MemberBit = { static: 0x10, literal: 0x40, abstract: 0x400, specialName: 0x800 } as const;
export const EXTENSION = "ExtensionAttribute";
export const TUPLE_NAMES = "TupleElementNamesAttribute";

const ACCESS_MASK = 7;
/** By the low bits of their flags: how other assemblies may reach them, if at all. */
const TYPE_ACCESS: Readonly<Record<number, number>> = {
  1: Flag.exported,
  2: Flag.exported,
  4: Flag.protected,
  7: Flag.protected,
};
const MEMBER_ACCESS: Readonly<Record<number, number>> = { 4: Flag.protected, 5: Flag.protected, 6: Flag.exported };
// In a damaged file, types may be nested in each other.
const MAX_NESTING = 16;

export interface TypeName {
  readonly namespace: string;
  /** From the outermost type in, each with the number of type parameters that it adds. */
  readonly parts: readonly { readonly name: string; readonly arity: number }[];
}

export class Assembly extends Metadata {
  private readonly outerTypes: ReadonlyMap<Token, Token>;
  /** By constructor. */
  private readonly attributeNames = new Map<Token, string>();

  /** Throws if it is damaged, so that nothing that is read later can. */
  constructor(bytes: Buffer) {
    super(bytes);
    this.outerTypes = new Map(this.rows(Table.NestedClass).map((row) => [this.cell(row, "type"), this.cell(row, "owner")]));
    // Most members share their signature with another.
    const signatures = new Map<number, Token>();
    for (const member of [Table.Field, Table.MethodDef].flatMap((table) => this.rows(table)))
      if (this.accessOf(member)) signatures.set(this.cell(member, "signature"), member);
    for (const member of signatures.values()) memberTypes(this, member);
    for (const row of this.rows(Table.TypeSpec)) typeAt(this, row);
    for (const row of this.rows(Table.CustomAttribute))
      if (this.attributeName(row) === TUPLE_NAMES) stringsOfAttribute(this, row);
  }

  /** Flag.exported or Flag.protected, or 0 for a type or member that other assemblies do not see. */
  accessOf(token: Token): number {
    return (tableOf(token) === Table.TypeDef ? TYPE_ACCESS : MEMBER_ACCESS)[this.cell(token, "flags") & ACCESS_MASK] ?? 0;
  }

  /** Whether its flags have all these bits. */
  is(token: Token, bits: number): boolean {
    return (this.cell(token, "flags") & bits) === bits;
  }

  outermostTypes(): Token[] {
    return this.rows(Table.TypeDef).filter((type) => this.accessOf(type) && !this.outerTypes.has(type));
  }

  nestedTypes(type: Token): Token[] {
    const nested = this.ownedBy(type, Table.NestedClass).map((row) => this.cell(row, "type"));
    return nested.filter((inner) => inner && this.outerTypes.get(inner) === type && this.accessOf(inner));
  }

  members(type: Token, sort: "fields" | "methods"): Token[] {
    return this.run(type, sort).filter((member) => this.accessOf(member));
  }

  /** Of a row of TypeDef or TypeRef. */
  nameOf(token: Token): TypeName {
    const parts: TypeName["parts"][number][] = [];
    for (let type = token; ;) {
      const [name, arity] = this.string(type).split("`");
      parts.unshift({ name, arity: Number(arity) || 0 });
      const outer = tableOf(type) === Table.TypeDef ? this.outerTypes.get(type) : this.cell(type, "scope");
      if (!outer || tableOf(outer) !== tableOf(type) || parts.length === MAX_NESTING)
        return { namespace: this.string(type, "namespace"), parts };
      type = outer;
    }
  }

  /** Such as `System.Enum`, and "" for a type with arguments or for none. */
  fullNameOf(token: Token): string {
    if (!isNamedType(token)) return "";
    const { namespace, parts } = this.nameOf(token);
    return [namespace, ...parts.map(({ name }) => name)].filter(Boolean).join(".");
  }

  attribute(owner: Token, name: string): Token | undefined {
    return owner ? this.ownedBy(owner, Table.CustomAttribute).find((row) => this.attributeName(row) === name) : undefined;
  }

  private attributeName(attribute: Token): string {
    const method = this.cell(attribute, "method");
    if (!this.attributeNames.has(method)) {
      const type = tableOf(method) === Table.MemberRef ? this.cell(method, "owner") : method && this.typeWithMethod(method);
      this.attributeNames.set(method, isNamedType(type) ? this.string(type) : "");
    }
    return this.attributeNames.get(method)!;
  }

  private typeWithMethod(method: Token): Token {
    let type = tokenOf(Table.TypeDef, 1);
    while (this.has(type + 1) && rowOf(this.cell(type + 1, "methods")) <= rowOf(method)) type++;
    return this.has(type) ? type : 0;
  }
}

function isNamedType(token: Token): boolean {
  return tableOf(token) === Table.TypeDef || tableOf(token) === Table.TypeRef;
}
