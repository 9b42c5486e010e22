// Types that are computed from others: `T[K]`, `keyof T`, `T extends U ? X : Y`. Each waits while its operand is generic.
import type { Binder } from "../../../bind/binder.js";
import { Cost, conversionCost } from "../../../bind/conversions.js";
import { builtinType, typeOfDecl, typeOfFound } from "../../../bind/declarations.js";
import { mayHoldWorkspaceValues } from "../../../bind/evaluate.js";
import { apparentType, hierarchyOf } from "../../../bind/hierarchy.js";
import { Inference } from "../../../bind/inference.js";
import { memberNamed } from "../../../bind/members.js";
import { bind, substitute } from "../../../bind/substitute.js";
import {
  type Bindings,
  deferredType,
  EXTERNAL,
  type Instance,
  membersOfUnion,
  type Type,
  union,
  UNKNOWN,
} from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Meaning } from "../../../facts/facts.js";
import { Hidden, Operator } from "../conventions.js";
import { hiddenMember, hiddenType, literalText, mappedType, stringType } from "./members.js";

// A type with more keys is a table, and one of its keys is as good as a string.
const MAX_KEYS = 24;
// Recursive conditional types compute on tuples and strings, which carry no members of the workspace's.
const MAX_CONDITIONAL_DEPTH = 6;
let conditionalDepth = 0;

function isGeneric(type: Type): boolean {
  return type.kind === "parameter" || type.kind === "self" || type.kind === "deferred";
}

export function indexedType(binder: Binder, object: Type, key: Type, site: Site): Type {
  if (object.kind === "unknown") return object;
  const known = (type: Type): Type => (isGeneric(type) ? apparentType(binder, type, site) : type);
  const values = membersOfUnion(known(object)).flatMap((member) =>
    membersOfUnion(known(key)).map((one) => valueAt(binder, isGeneric(object) ? object : member, member, one, site)),
  );
  if (!isGeneric(object) && !isGeneric(key)) return union(values);
  const reduce = ([newObject, newKey]: readonly Type[]): Type => indexedType(binder, newObject, newKey, site);
  return deferredType(Operator.index, [object, key], reduce, union(values));
}

function valueAt(binder: Binder, receiver: Type, object: Type, key: Type, site: Site): Type {
  const name = literalText(binder, key);
  if (object.kind === "tuple" && name !== "length") return object.members[Number(name)] ?? union(object.members);
  if (object.kind === "external") return mayHoldWorkspaceValues(object) ? UNKNOWN : EXTERNAL;
  const found = name === undefined ? undefined : memberNamed(binder, receiver.kind === "self" ? receiver : object, name, site);
  if (found?.candidates.length || (found && found.type!.kind !== "external" && found.type!.kind !== "unknown"))
    return typeOfFound(binder, found, Meaning.value);
  const indexed = hiddenType(binder, object, Hidden.numberIndex, site) ?? hiddenType(binder, object, Hidden.stringIndex, site);
  const template = indexed ? undefined : hiddenMember(binder, object, Hidden.mapped, site);
  return indexed ?? (template ? mappedType(binder, template, key) : UNKNOWN);
}

export function keyOf(binder: Binder, type: Type, site: Site): Type {
  const string = builtinType(binder, "String", [], site);
  if (isGeneric(type)) {
    const reduce = ([operand]: readonly Type[]): Type => keyOf(binder, operand, site);
    return deferredType(Operator.keyOf, [type], reduce, string);
  }
  if (type.kind !== "instance" || type.decl.unit.isAbridged) return UNKNOWN;
  const { ancestors, open } = hierarchyOf(binder, type.decl);
  const members = ancestors.flatMap(({ decl }) => (decl.unit.isLibrary ? [] : binder.contents(decl)));
  const names = members.filter(({ meaning }) => meaning & Meaning.value).map(({ name }) => name);
  if (open || !names.length || names.length > MAX_KEYS || names.some((name) => name[0] === "<")) return UNKNOWN;
  return union(names.map((name) => stringType(binder, name, site)));
}

/** `parts` is the object that holds the four parts. A filter is a type that gives the checked type in one branch. */
export function conditionalType(binder: Binder, parts: Type, isFilter: boolean, site: Site): Type {
  if (parts.kind !== "instance" || conditionalDepth >= MAX_CONDITIONAL_DEPTH) return UNKNOWN;
  conditionalDepth++;
  try {
    const written = partOf(binder, parts, Hidden.checked);
    const checked = substitute(written, parts.outer);
    if (membersOfUnion(checked).some(isGeneric)) {
      const reduce = ([operand]: readonly Type[]): Type => conditionalType(binder, operand, isFilter, site);
      return deferredType(Operator.conditional, [parts], reduce, isFilter ? checked : UNKNOWN);
    }
    if (written.kind !== "parameter") return chooseBranch(binder, parts, checked, parts.outer, isFilter, site);
    // A bare type parameter is tested member by member.
    const branchFor = (member: Type): Type =>
      chooseBranch(binder, parts, member, bind([written.decl], [member], parts.outer), isFilter, site);
    return union(membersOfUnion(checked).map(branchFor));
  } finally {
    conditionalDepth--;
  }
}

function partOf(binder: Binder, { decl }: Instance, name: string): Type {
  return typeOfDecl(binder, binder.declared(decl.unit, decl.ownScope, name)[0]);
}

function chooseBranch(binder: Binder, parts: Instance, checked: Type, outer: Bindings, isFilter: boolean, site: Site): Type {
  if (checked.kind === "unknown") return checked;
  const pattern = substitute(partOf(binder, parts, Hidden.pattern), outer);
  const inference = new Inference(binder, parts.decl.typeParameters, site);
  inference.match(pattern, checked);
  const bindings = inference.bindings(outer);
  const isAnything = pattern.kind === "unknown" && !binder.declared(parts.decl.unit, parts.decl.ownScope, Hidden.pattern)[0].type;
  const isEmpty = checked.kind === "null" || pattern.kind === "null";
  const cost = isAnything
    ? Cost.exact
    : isEmpty
      ? checked.kind === pattern.kind
        ? Cost.exact
        : Infinity
      : conversionCost(binder, checked, pattern, site);
  if (cost >= Cost.possible && cost !== Infinity) return isFilter ? checked : UNKNOWN;
  return cost === Infinity
    ? substitute(partOf(binder, parts, Hidden.whenFalse), outer)
    : substitute(partOf(binder, parts, Hidden.whenTrue), bindings);
}
