// Lowers one type of an assembly, with those nested in it, to the facts that its source would give.
import { type Draft, FactsBuilder } from "../../../facts/builder.js";
import { type DeclarationKind, type Facts, Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import { type CSharpDetails, setDetails } from "../details.js";
import { INDEXER, INVOKE, OBJECT, OPERATOR_METHODS, STRING, TUPLE, TYPE_MEANING, VALUE_MEANING } from "../vocabulary.js";
import { type Assembly, EXTENSION, MemberBit, TUPLE_NAMES, TypeBit } from "./assembly.js";
import { Table, tableOf, type Token } from "./schema.js";
import { memberTypes, type SignatureType, stringsOfAttribute, typeAt } from "./signatures.js";

const ParameterBit = { in: 1, out: 2, optional: 0x10 } as const;
const GenericBit = { covariant: 1, contravariant: 2, referenceType: 4, valueType: 8 } as const;
const REST_ATTRIBUTES = ["ParamArrayAttribute", "ParamCollectionAttribute"];
const CONVERSIONS: Readonly<Record<string, CSharpDetails["conversion"]>> = { op_Implicit: "implicit", op_Explicit: "explicit" };
const KINDS_BY_BASE: ReadonlyMap<string, DeclarationKind> = new Map([
  ["System.Enum", "enum"],
  ["System.ValueType", "struct"],
  ["System.MulticastDelegate", "type"],
]);

export function lowerLibraryType(path: string, assembly: Assembly, type: Token): Facts {
  const facts = new FactsBuilder(path, "");
  facts.joinNamespace(assembly.nameOf(type).namespace);
  new TypeLowering(facts, assembly, type, []).lower();
  return facts.finish().facts;
}

class TypeLowering {
  private readonly typeVariables: NodeId[];
  private methodVariables: NodeId[] = [];
  /** The properties that have been declared, since each has up to two methods. */
  private readonly properties = new Set<string>();

  /** A nested type repeats the type parameters of those around it, which are `outerVariables`. */
  constructor(
    private readonly facts: FactsBuilder,
    private readonly assembly: Assembly,
    private readonly token: Token,
    outerVariables: readonly NodeId[],
  ) {
    this.typeVariables = [...outerVariables];
  }

  lower(): void {
    const { facts, assembly, token } = this;
    const kind = this.kind();
    const isSealed = assembly.is(token, TypeBit.sealed);
    const flags =
      assembly.accessOf(token) |
      (assembly.is(token, TypeBit.sealed | TypeBit.abstract) ? Flag.static : 0) |
      (kind === "type" ? Flag.distinct : 0);
    const { name } = assembly.nameOf(token).parts.at(-1)!;
    const draft = facts.declare(kind, name, 0, { flags, meaning: TYPE_MEANING });
    setDetails(draft, { isSealed, isComplete: true });
    facts.inside(draft, () => {
      this.declareTypeParameters(token, this.typeVariables);
      const interfaces = assembly.ownedBy(token, Table.InterfaceImpl).map((row) => assembly.cell(row, "type"));
      for (const base of this.typesAt([assembly.cell(token, "base"), ...interfaces], OBJECT)) facts.addBase(draft, base);
      for (const field of assembly.members(token, "fields")) this.declareField(field, kind);
      for (const method of assembly.members(token, "methods")) {
        if (kind !== "type" || assembly.string(method) === INVOKE) this.declareMethod(method);
      }
      if (kind === "type") this.declareTaking("constructor", "", facts.selfType(), 0);
      for (const nested of assembly.nestedTypes(token)) new TypeLowering(facts, assembly, nested, this.typeVariables).lower();
    });
  }

  private kind(): DeclarationKind {
    const { assembly, token } = this;
    if (assembly.is(token, TypeBit.interface)) return "interface";
    const kind = KINDS_BY_BASE.get(assembly.fullNameOf(assembly.cell(token, "base")));
    return kind && assembly.is(token, TypeBit.sealed) ? kind : "class";
  }

  private declareTypeParameters(owner: Token, variables: NodeId[]): void {
    const { facts, assembly } = this;
    const rows = assembly.ownedBy(owner, Table.GenericParam).slice(variables.length);
    const drafts = rows.map((row) => {
      const is = (bit: number): boolean => assembly.is(row, bit);
      return setDetails(facts.declare("type_parameter", assembly.string(row), 0, { meaning: TYPE_MEANING }), {
        variance: is(GenericBit.contravariant) ? "in" : is(GenericBit.covariant) ? "out" : undefined,
        isReferenceTypeOnly: is(GenericBit.referenceType),
        isValueTypeOnly: is(GenericBit.valueType),
      });
    });
    for (const draft of drafts) variables.push(facts.declared(draft, Meaning.type));
    rows.forEach((row, i) => {
      const bounds = assembly.ownedBy(row, Table.GenericParamConstraint).map((bound) => assembly.cell(bound, "type"));
      drafts[i].type = facts.intersection(this.typesAt(bounds, "System.ValueType"));
    });
  }

  private declareField(field: Token, ownerKind: DeclarationKind): void {
    const { facts, assembly } = this;
    const isCase = ownerKind === "enum";
    if (isCase && !assembly.is(field, MemberBit.literal)) return;
    facts.declare(isCase ? "enum_member" : "field", assembly.string(field), 0, {
      type: this.typeOn(field, memberTypes(assembly, field)[0]),
      flags: this.flagsOf(field),
      meaning: VALUE_MEANING,
    });
  }

  private declareMethod(method: Token): void {
    const { facts, assembly } = this;
    const name = assembly.string(method);
    const [result, ...parameters] = memberTypes(assembly, method);
    const rows = new Map(assembly.run(method, "parameters").map((row) => [assembly.cell(row, "position"), row]));
    const isSpecial = assembly.is(method, MemberBit.specialName);
    const [, accessor, property] = (isSpecial && /^(get|set|add|remove)_(.+)$/.exec(name)) || [];
    // The value of a setter, and the handler of an event, is its last parameter.
    const typeRow = accessor && accessor !== "get" ? parameters.length : 0;
    const type = typeRow ? parameters.pop()! : result;
    if (accessor) {
      const key = property + JSON.stringify(parameters);
      if (this.properties.has(key)) return;
      this.properties.add(key);
    }

    const draft = facts.declare("method", name, 0, { flags: this.flagsOf(method), meaning: VALUE_MEANING });
    if (accessor) Object.assign(draft, { kind: "property", name: parameters.length ? INDEXER : property });
    else if (isSpecial) renameSpecialMethod(draft);
    if (accessor && parameters.length) draft.flags |= Flag.callable;
    if (draft.flags & Flag.static && assembly.attribute(method, EXTENSION)) draft.flags |= Flag.extensionMethod;
    facts.inside(draft, () => {
      this.declareTypeParameters(method, (this.methodVariables = []));
      if (draft.kind !== "constructor") draft.type = this.typeOn(rows.get(typeRow) ?? 0, type);
      const isExtension = (draft.flags & Flag.extensionMethod) !== 0;
      parameters.forEach((parameter, i) => this.declareParameter(rows.get(i + 1) ?? 0, parameter, isExtension && !i));
    });

    // C# turns `items[1..]` into a call of this method.
    const slicer = assembly.fullNameOf(this.token) === STRING ? "Substring" : "Slice";
    if (name === slicer && parameters.length === 2)
      this.declareTaking("method", INDEXER, facts.builtin("System.Range"), draft.type);
  }

  private declareParameter(row: Token, written: SignatureType, isReceiver: boolean): void {
    const { facts, assembly } = this;
    const is = (bit: number): boolean => row !== 0 && assembly.is(row, bit);
    const type = this.typeOn(row, written);
    const isRest = REST_ATTRIBUTES.some((name) => assembly.attribute(row, name));
    const mode = is(ParameterBit.in) === is(ParameterBit.out) ? "ref" : is(ParameterBit.in) ? "in" : "out";
    const parameter = facts.declare("parameter", row ? assembly.string(row) : "", 0, {
      ...(isRest ? { type: facts.custom("element", [type]), value: type } : { type }),
      flags: (isRest ? Flag.rest : 0) | (is(ParameterBit.optional) ? Flag.optional : 0) | (isReceiver ? Flag.receiver : 0),
      meaning: VALUE_MEANING,
    });
    if (written.kind === "reference") setDetails(parameter, { mode });
  }

  /** A member with one parameter, which C# has and the metadata does not. */
  private declareTaking(kind: DeclarationKind, name: string, parameter: NodeId, result: NodeId): void {
    const { facts } = this;
    const draft = facts.declare(kind, name, 0, { type: result, meaning: name ? VALUE_MEANING : 0 });
    facts.inside(draft, () => facts.declare("parameter", "value", 0, { type: parameter }));
  }

  private flagsOf(member: Token): number {
    const { assembly } = this;
    const isAbstract = tableOf(member) === Table.MethodDef && assembly.is(member, MemberBit.abstract);
    return (
      assembly.accessOf(member) | (assembly.is(member, MemberBit.static) ? Flag.static : 0) | (isAbstract ? Flag.abstract : 0)
    );
  }

  /** Without `implied`, and without those that are internal to the assembly. */
  private typesAt(tokens: readonly Token[], implied: string): NodeId[] {
    const { assembly } = this;
    const isSeen = (token: Token): boolean =>
      assembly.fullNameOf(token) !== implied && (tableOf(token) !== Table.TypeDef || assembly.accessOf(token) !== 0);
    const types = tokens.filter(Boolean).map((token) => typeAt(assembly, token));
    return types.filter((type) => type.kind !== "named" || isSeen(type.token)).map((type) => this.typeOn(0, type));
  }

  /** `row` is the field or parameter whose attributes may name the elements of the type's tuples. */
  private typeOn(row: Token, type: SignatureType): NodeId {
    const attribute = this.assembly.attribute(row, TUPLE_NAMES);
    return this.lowerType(type, attribute ? stringsOfAttribute(this.assembly, attribute) : []);
  }

  /** Each tuple takes its names from the front of `tupleNames`, before those inside it do. */
  private lowerType(type: SignatureType, tupleNames: string[]): NodeId {
    const { facts, assembly } = this;
    if (type.kind === "function pointer") return 0;
    if (type.kind === "reference") return this.lowerType(type.to, tupleNames);
    if (type.kind === "variable") return (type.isOfMethod ? this.methodVariables : this.typeVariables)[type.index] ?? 0;
    const isTuple = type.kind === "named" && tupleNames.length > 0 && assembly.fullNameOf(type.token) === TUPLE;
    const names = isTuple ? tupleNames.splice(0, type.args.length) : [];
    const args = type.args.map((argument) => this.lowerType(argument, tupleNames));
    if (type.kind === "builtin") return facts.builtin(type.name, args);
    if (!names.some(Boolean)) return this.named(type.token, args);
    const tuple = facts.declare("object", "", 0);
    tuple.bases = [facts.builtin(TUPLE, args)];
    facts.inside(tuple, () =>
      names.forEach((name, i) => name && facts.declare("field", name, 0, { type: args[i], meaning: VALUE_MEANING })),
    );
    return facts.declared(tuple);
  }

  /** The arguments of `Outer<A>.Inner<B>` come as one list. */
  private named(token: Token, args: NodeId[]): NodeId {
    const { facts } = this;
    const { namespace, parts } = this.assembly.nameOf(token);
    return parts.reduce((outer, { name, arity }, i) => {
      const own = args.splice(0, i === parts.length - 1 ? args.length : arity);
      if (outer) return facts.apply(facts.member(outer, name, UNWRITTEN, Meaning.type), own);
      return facts.builtin(namespace ? `${namespace}.${name}` : name, own);
    }, 0);
  }
}

/** Gives constructors and operators the names that they have in source. */
function renameSpecialMethod(draft: Draft): void {
  const { name } = draft;
  if (name === ".ctor") Object.assign(draft, { kind: "constructor", name: "", meaning: 0 });
  else if (Object.hasOwn(CONVERSIONS, name)) setDetails(draft, { conversion: CONVERSIONS[name] }).name = `operator ${name}`;
  else draft.name = OPERATOR_METHODS.get(name) ?? name;
}
