// Works out the custom nodes of C#, and what the code around them wants of their operands.
import { needsContext } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { resultTypeOf } from "../../../bind/calls.js";
import { builtinType, typeOfDecl } from "../../../bind/declarations.js";
import { resolve, typeOf, typesOf } from "../../../bind/evaluate.js";
import { expectedSignature, expectedTypeAt, standardExpectedType } from "../../../bind/expected.js";
import { apparentType, directBases, hierarchyOf } from "../../../bind/hierarchy.js";
import { candidate, EXTERNAL, type Found, instance, staticOf, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Flag, isFunctionLike, type NodeId, Op } from "../../../facts/facts.js";
import { ARRAY, ENUMERABLE } from "../vocabulary.js";
import { usedNamespace } from "./lookup.js";
import { operatorResult } from "./operators.js";
import { awaitedType, commonType, elementOf, partOf, viewAsStandard } from "./sequences.js";
import { firstArgument, nullable, present } from "./standard-types.js";

const QUERYABLE = "System.Linq.IQueryable";

export function evaluate(binder: Binder, operator: string, operands: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  const text = unit.string(unit.c(site.node));
  const type = (index: number = 0): Type => typeOf(binder, unit, operands[index]);
  // `new()` takes its type from the others, so it has none to give.
  const common = (): Type =>
    commonType(
      binder,
      typesOf(
        binder,
        unit,
        operands.filter((node) => unit.op(node) !== Op.new || !needsContext(unit, node)),
      ),
      site,
    );
  switch (operator) {
    case "namespace":
      return usedNamespace(binder, text, site);
    case "declaration":
      return resolve(binder, unit, operands[0]);
    case "expected":
      return expectedTypeAt(binder, unit, operands[0]);
    case "nullable":
      return nullable(binder, type(), site);
    case "present":
      return present(type());
    case "type or constant": {
      const written = type();
      return written.kind === "static" ? written.of : written.kind === "external" ? written : type(1);
    }
    case "operator":
      return operatorResult(binder, text, typesOf(binder, unit, operands), site);
    case "common":
      return common();
    case "collection": {
      const array = builtinType(binder, ARRAY, [common()], site);
      return array.kind === "instance" ? instance(array.decl, array.args, undefined, text) : array;
    }
    case "element":
      return elementOf(binder, type(), site);
    case "async element":
      return elementOf(binder, type(), site, "GetAsyncEnumerator");
    case "range variable": {
      // A source that is no sequence has query methods of its own, over what it holds.
      const element = elementOf(binder, type(), site);
      return element.kind === "unknown" ? firstArgument(type()) : element;
    }
    case "query":
      return queryResult(binder, type(), type(1), site);
    case "await":
      return awaitedType(binder, type(), site);
    case "part": {
      const [index, count] = text.split("/").map(Number);
      return partOf(binder, present(type()), index, count, site);
    }
    case "class":
      return constructedClass(binder, type(), site);
    case "attribute":
      return attributeClass(binder, typesOf(binder, unit, operands));
    default:
      return UNKNOWN;
  }
}

function queryResult(binder: Binder, source: Type, selected: Type, site: Site): Type {
  if (viewAsStandard(binder, source, QUERYABLE, site)) return builtinType(binder, QUERYABLE, [selected], site);
  const hasOwnMethods =
    source.kind === "instance" && source.args.length === 1 && elementOf(binder, source, site).kind === "unknown";
  return hasOwnMethods ? instance(source.decl, [selected]) : builtinType(binder, ENUMERABLE, [selected], site);
}

/** The class whose constructor `this(…)` or `base(…)` runs. */
function constructedClass(binder: Binder, receiver: Type, site: Site): Type | Found {
  const own = apparentType(binder, receiver, site);
  if (own.kind !== "instance") return UNKNOWN;
  const isClass = (base: Type): boolean => base.kind === "instance" && base.decl.kind === "class";
  return asCallee(receiver.kind === "super" ? directBases(binder, own.decl).find(isClass) : own);
}

/** `[Route]` means RouteAttribute, or a class Route only if that is an attribute. */
function attributeClass(binder: Binder, spellings: readonly Type[]): Type | Found {
  return asCallee(
    spellings.find((type, i) => {
      if (type.kind !== "instance") return false;
      const { ancestors, externalBases } = hierarchyOf(binder, type.decl);
      return !i || [...ancestors.map(({ decl }) => decl), ...externalBases].some(({ name }) => name.endsWith("Attribute"));
    }),
  );
}

function asCallee(type: Type | undefined): Type | Found {
  return type?.kind === "instance" ? { candidates: [candidate(type.decl)], type: staticOf(type) } : EXTERNAL;
}

export function expectedType(binder: Binder, site: Site): Type {
  const { unit, node } = site;
  if (unit.op(node) === Op.call) return UNKNOWN;
  const expected = ownExpectedType(binder, site) ?? standardExpectedType(binder, unit, node);
  // Where a `T?` is wanted, `new()` makes a T.
  return unit.op(node) === Op.new ? present(expected) : expected;
}

function ownExpectedType(binder: Binder, site: Site): Type | undefined {
  const { unit } = site;
  const user = unit.userOf(site.node);
  if (typeof user !== "number") {
    if (!user.is(Flag.async) || !isFunctionLike(user)) return undefined;
    const signature = user.type ? undefined : expectedSignature(binder, user);
    return firstArgument(signature ? resultTypeOf(binder, signature) : user.type ? typeOfDecl(binder, user) : UNKNOWN);
  }
  if (unit.op(user) !== Op.custom) return undefined;
  if (unit.name(user) === "collection") return elementOf(binder, expectedTypeAt(binder, unit, user), site);
  if (unit.name(user) !== "common") return UNKNOWN;
  const expected = expectedTypeAt(binder, unit, user);
  return expected.kind === "unknown" ? typeOf(binder, unit, user) : expected;
}
