// Specialisations, the members of a template that depend on its arguments, and constants among those arguments.
import type { Binder } from "../../../bind/binder.js";
import { constructorsOf } from "../../../bind/calls.js";
import { standardTypeOfDecl, typeOfDecl, typeOfFound } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { directBases, hierarchyOf, viewAs } from "../../../bind/hierarchy.js";
import { asMembers, memberNamed, ownMembers, standardMember } from "../../../bind/members.js";
import { type Query } from "../../../bind/names.js";
import { bindingsOf, substitute } from "../../../bind/substitute.js";
import {
  type Candidate,
  deferredType,
  type Found,
  FOUND_EXTERNAL,
  FOUND_NOTHING,
  FOUND_UNKNOWN,
  type Instance,
  instance,
  isSettled,
  staticOf,
  tuple,
  type Type,
  UNKNOWN,
  withType,
} from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { isTypeLike, Meaning } from "../../../facts/facts.js";
import { isPointer } from "../bind/pointers.js";
import { detailsOf } from "../details.js";
import { ARRAY, POINTER } from "../marks.js";
import { calculate } from "../prepare/conditions.js";
import { conversionRank, Rank } from "./conversions.js";
import { Deduction, isMoreSpecialized, Verdict } from "./deduction.js";
import { isSpecialization, namesakesOf } from "./specializations.js";
import {
  arithmeticRank,
  constant,
  FAILED,
  INTEGERS,
  isDependent,
  isEnum,
  isOpaque,
  isVoid,
  plain,
  valueOf,
  VOID,
} from "./types.js";

/** On the 64-bit platforms of today, but for `long` on Windows. */
const SIZES: ReadonlyMap<string, number> = new Map(
  Object.entries({ bool: 1, char: 1, short: 2, int: 4, long: 8, "long long": 8, float: 4, double: 8, "*": 8 }),
);
const plainName = (type: Type): string => (type.kind === "external" ? type.name.replace(/^(?:un)?signed /, "") : "");
const MAX_BASE_DEPTH = 12;
/** Templates can recurse without end, and choosing a specialisation evaluates more templates. */
const MAX_NESTING = 6;
let nesting = 0;

/** For a specialisation, the arguments that it is for. For a constant with a known value, the pair of its type and value. */
export function typeOfTemplatePart(binder: Binder, decl: Decl): Type | undefined {
  if (detailsOf(decl).isSpecialization && isTypeLike(decl)) return typeOf(binder, decl.unit, decl.value);
  if (decl.kind !== "constant" || !decl.type || !decl.value) return undefined;
  return tuple([standardTypeOfDecl(binder, decl), typeOf(binder, decl.unit, decl.value)]);
}

/** Among template arguments a constant stands for its value, and elsewhere for a value of its type. */
export function withConstants(binder: Binder, found: Found, meaning: number): Found {
  const first = found.candidates[0];
  if (!first || found.type) return found;
  const { decl, bindings } = first;
  if (detailsOf(decl).isValueParameter && meaning !== Meaning.type) return withType(found, typeOfDecl(binder, decl));
  if (decl.kind !== "constant" && decl.kind !== "enum_member") return found;
  const type = typeOfDecl(binder, decl);
  if (type.kind === "tuple") return withType(found, substitute(type.members[Number(meaning === Meaning.type)], bindings));
  return meaning === Meaning.type ? withType(found, UNKNOWN) : found;
}

function specializationsOf(binder: Binder, primary: Decl): readonly Decl[] {
  if (!primary.typeParameters.length || detailsOf(primary).isSpecialization) return [];
  return binder.memo(primary.site, `c specializations ${primary.unit.path} ${primary.index}`, [], () =>
    namesakesOf(binder, primary).filter((peer) => isSpecialization(peer) && isTypeLike(peer) && !detailsOf(peer).isForQualifiers),
  );
}

/** The specialisation that the arguments select, or the primary template. Undefined if that cannot be told. */
export function specialize(binder: Binder, type: Instance, site: Site): Instance | undefined {
  const all = specializationsOf(binder, type.decl);
  if (!all.length) return type;
  if (nesting >= MAX_NESTING) return undefined;
  nesting++;
  try {
    const trials = all.map((decl) => trySpecialization(binder, decl, type, site)).filter(({ verdict }) => verdict !== Verdict.no);
    const sure = trials.filter(({ verdict }) => verdict === Verdict.yes);
    if (!sure.length) return trials.length ? undefined : type;
    return sure.reduce((best, trial) => (isMoreSpecialized(binder, trial, best, site) ? trial : best)).result;
  } finally {
    nesting--;
  }
}

/** The constructors of a class, which are its specialisation's if the arguments select one. */
export function specializedConstructors(binder: Binder, type: Instance, site: Site): readonly Candidate[] {
  return constructorsOf(binder, (type.args.length && specialize(binder, type, site)) || type, site);
}

/** Bases are known by their primary templates. This finds a member that a specialisation of one has in place of `found`. */
export function inSpecializedBase(binder: Binder, holder: Instance, found: Found | undefined, query: Query): Found | undefined {
  const owner = found?.candidates[0]?.decl.owner;
  if (owner && (!owner.typeParameters.length || owner.unit.isLibrary)) return undefined;
  for (const ancestor of hierarchyOf(binder, holder.decl).ancestors) {
    const base = ancestor.decl !== holder.decl && ancestor.args.length ? substitute(ancestor, bindingsOf(holder)) : UNKNOWN;
    const special = base.kind === "instance" && !isDependent(base) ? specialize(binder, base, query) : undefined;
    const member = special && special.decl !== ancestor.decl ? standardMember(binder, special, query) : undefined;
    if (member?.candidates.length) return member;
    if (ancestor.decl === owner) break;
  }
  return undefined;
}

interface Trial {
  readonly variables: readonly Decl[];
  readonly types: readonly Type[];
  readonly verdict: number;
  readonly result: Instance;
}

function trySpecialization(binder: Binder, decl: Decl, type: Instance, site: Site): Trial {
  const pattern = typeOfDecl(binder, decl);
  const types = pattern.kind === "tuple" ? pattern.members : [UNKNOWN];
  const variables = decl.typeParameters;
  const deduction = new Deduction(binder, variables, site);
  let verdict: number = Verdict.yes;
  for (const isLate of [false, true]) {
    types.forEach((wanted, i) => {
      if (verdict === Verdict.no || (wanted.kind === "deferred") !== isLate) return;
      const settled = isLate ? substitute(wanted, deduction.bindings()) : wanted;
      verdict = Math.min(verdict, settled === FAILED ? Verdict.no : deduction.matchAll([settled], type.args.slice(i, i + 1)));
    });
  }
  const result = instance(
    decl,
    variables.map((variable) => deduction.types.get(variable) ?? UNKNOWN),
    type.outer,
  );
  return { variables, types, verdict, result };
}

/** `Type::name` as a type or a constant. Each base on the way may be specialised, and a dependent one has to wait. */
export function nestedType(binder: Binder, type: Type, query: Query): Found {
  const holder = type.kind === "self" ? type.bound : type;
  const found = holder.kind === "instance" ? inSpecialized(binder, holder, query, 0) : undefined;

  if (!isDependent(holder))
    return found ? withConstants(binder, found, Meaning.type) : holder.kind === "instance" ? FOUND_NOTHING : FOUND_UNKNOWN;
  const apparent = found ?? FOUND_UNKNOWN;
  const reduce = ([receiver]: readonly Type[]): Type => {
    if (receiver === FAILED || arithmeticRank(receiver) >= 0 || isPointer(receiver)) return FAILED;
    const member = memberNamed(binder, staticOf(receiver), query.name, query, Meaning.type);
    return member === FOUND_NOTHING ? FAILED : isSettled(member) ? typeOfFound(binder, member, Meaning.type) : UNKNOWN;
  };
  const known = isSettled(apparent) ? typeOfFound(binder, withConstants(binder, apparent, Meaning.type), Meaning.type) : UNKNOWN;
  return {
    candidates: apparent.candidates,
    type: deferredType(query.name, [holder], reduce, known),
  };
}

function inSpecialized(binder: Binder, type: Instance, query: Query, depth: number): Found | undefined {
  const holder = specialize(binder, type, query) ?? (isDependent(type) ? type : undefined);
  if (!holder || depth > MAX_BASE_DEPTH) return FOUND_UNKNOWN;
  const own = asMembers(binder, ownMembers(binder, holder.decl, query.name), holder, query, { self: holder, isStatic: true });
  if (own) return own;
  let open = holder.decl.unit.isAbridged ? FOUND_EXTERNAL : undefined;
  for (const written of directBases(binder, holder.decl)) {
    const base = substitute(written, bindingsOf(holder));
    const found = base.kind === "instance" ? inSpecialized(binder, base, query, depth + 1) : FOUND_UNKNOWN;
    if (isSettled(found)) return found;
    open ??= found;
  }
  return open;
}

/** Works out `compute` once no operand depends on a template's parameters. */
function whenKnown(
  name: string,
  operands: readonly Type[],
  apparent: (operands: readonly Type[]) => Type,
  compute: (operands: readonly Type[]) => Type,
): Type {
  const reduce = (next: readonly Type[]): Type => whenKnown(name, next, apparent, compute);
  if (operands.some(isDependent)) return deferredType(name, operands, reduce, apparent(operands));
  return operands.includes(FAILED) ? FAILED : compute(operands);
}

export function evaluateConstant(operator: string, operands: readonly Type[]): Type {
  return whenKnown(
    operator,
    operands,
    () => UNKNOWN,
    (known) => {
      const [a, b] = known.map(valueOf);
      if (known.length === 1) return a === undefined ? UNKNOWN : constant(operator === "!" ? !a : operator === "-" ? -a : a);
      if ((operator === "&&" && (a === 0 || b === 0)) || (operator === "||" && (a || b))) return constant(operator === "||");
      return a === undefined || b === undefined ? UNKNOWN : constant(calculate(operator, a, b));
    },
  );
}

/** The name of a type that is only there if a condition holds, where that could not be worked out. */
export const UNSURE = "unsure";

function unsure(type: Type): Type {
  return deferredType(UNSURE, [], () => type, type);
}

/** `void_t<…>` is void only if its arguments are valid, which no definition of it can say in these types. */
export function applyVoid(args: readonly Type[]): Type {
  const isKnown = (type: Type): boolean => type.kind !== "unknown" && type.kind !== "deferred";
  return whenKnown(
    "void_t",
    args,
    () => VOID,
    (known) => (known.every(isKnown) ? VOID : UNKNOWN),
  );
}

/** The stubs define the standard traits by these, as a library does by the compiler's built-ins. */
export function applyIntrinsic(binder: Binder, name: string, args: readonly Type[], site: Site): Type {
  if (name === "enable_if") {
    return whenKnown(
      name,
      args,
      ([, type]) => type,
      ([condition, type]) => {
        const value = valueOf(condition);
        if (value !== undefined) return value ? type : FAILED;
        return unsure(type);
      },
    );
  }
  return whenKnown(
    name,
    args,
    () => UNKNOWN,
    (known) => {
      if (name === "sizeof") return SIZES.has(plainName(known[0])) ? constant(SIZES.get(plainName(known[0]))!) : UNKNOWN;
      if (name === "conditional") return valueOf(known[0]) === undefined ? UNKNOWN : known[valueOf(known[0]) ? 1 : 2];
      const holds = hasTrait(
        binder,
        name,
        known.map((type) => plain(binder, type, site)),
        site,
      );
      return holds === undefined ? UNKNOWN : constant(holds);
    },
  );
}

function hasTrait(binder: Binder, name: string, [type, other]: readonly Type[], site: Site): boolean | undefined {
  if (name === "is_same") {
    const verdict = new Deduction(binder, [], site).match(type, other);
    return verdict === Verdict.maybe ? undefined : verdict === Verdict.yes;
  }
  if (isOpaque(type) || (other && isOpaque(other))) return undefined;
  const rank = arithmeticRank(type);
  const isUnsigned = type.kind === "external" && /^(?:unsigned|bool|char\d)/.test(type.name);
  switch (name) {
    case "is_integral":
      return rank >= 0 && rank < INTEGERS.length;
    case "is_floating_point":
      return rank >= INTEGERS.length;
    case "is_signed":
      return rank >= 0 && !isUnsigned;
    case "is_unsigned":
      return isUnsigned;
    case "is_enum":
      return isEnum(type);
    case "is_class":
      return type.kind === "instance" && !isEnum(type);
    case "is_void":
      return isVoid(type);
    case "is_pointer":
    case "is_array":
      return isPointer(type) && type.name === (name === "is_array" ? ARRAY : POINTER);
    case "is_base_of":
      return type.kind === "instance" && viewAs(binder, other, type.decl, site) !== undefined;
    default: {
      const converts = conversionRank(binder, type, other, site);
      return converts === Rank.unknown ? undefined : converts < Rank.none;
    }
  }
}
