// PHP cannot declare what a query, a collection or an array holds. Where no doc comment says it, the code does: what a function
// returns, or where a closure is passed.
import { argumentsOf } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { builtinType, enclosingType, selfTypeIn } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { expectedParameterType } from "../../../bind/expected.js";
import { viewAs } from "../../../bind/hierarchy.js";
import { instance, type Instance, membersOfUnion, type Type, union, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { isFunctionLike, Op } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { asStub } from "../library-types.js";
import { nameAt, textAt } from "./container.js";
import { BUILDER, MODEL, queryOf, relationOf, ROWS, rowOf } from "./models.js";

/** The methods whose first argument names a relation, which the closure after it queries. */
export const ON_RELATION = /^(?:(?:or)?(?:[wW]here|withWhere)?(?:[hH]as|[dD]oesntHave)|with|(?:or)?[wW]hereRelation)$/;

/** A generic stub with no known argument. */
export function isRaw(type: Type): boolean {
  if (type.kind !== "instance" || !type.decl.unit.isStandard) return false;
  return type.decl.typeParameters.length > 0 && (type.args[0] ?? UNKNOWN).kind === "unknown";
}

export function refinedType(binder: Binder, decl: Decl): Type | undefined {
  const { unit } = decl;
  const isParameter = decl.kind === "parameter";
  if (unit.isLibrary || (!isParameter && !(decl.type && decl.value && isFunctionLike(decl)))) return undefined;
  const declared = decl.type ? (typeOf(binder, unit, decl.type) as Instance) : undefined;
  if (declared && !isRaw(declared)) return undefined;
  const given = isParameter
    ? (queryGivenTo(binder, decl) ?? (declared && decl.owner.kind === "lambda" ? expectedParameterType(binder, decl) : UNKNOWN))
    : typeOf(binder, unit, decl.value);
  const fitting = membersOfUnion(given).flatMap((type) => {
    const view = declared ? viewAs(binder, type, declared.decl, decl.site) : type;
    if (!view || view.kind === "unknown" || isRaw(type)) return [];
    // A subclass of the workspace has more members than the stub.
    return type.kind === "instance" && type.decl.isTarget
      ? type
      : declared
        ? instance(declared.decl, (view as Instance).args)
        : type;
  });
  return fitting.length ? union(fitting) : undefined;
}

/** The model of a query, of its rows, or the model itself. */
export function modelBehind(binder: Binder, type: Type, site: Site): Type {
  const models = membersOfUnion(type).map((member) => {
    const self = member.kind === "static" ? member.of : member.kind === "super" ? member.self : member;
    return asStub(binder, self, MODEL, site) ? self : (asStub(binder, self, ROWS, site)?.args[0] ?? rowOf(binder, self, site));
  });
  return union(models);
}

/** The first parameter of a scope, or of a closure that queries a relation. */
function queryGivenTo(binder: Binder, parameter: Decl): Type | undefined {
  const { owner, unit, site } = parameter;
  if (owner.parameters[0] !== parameter) return undefined;
  if (owner.kind === "method") {
    const type = /^scope[A-Z]/.test(owner.name) || detailsOf(owner).isScope ? enclosingType(site) : undefined;
    const model = type && selfTypeIn(binder, type);
    return model && (detailsOf(type).isTrait || asStub(binder, model, MODEL, site)) ? queryOf(binder, model, site) : undefined;
  }
  const call = owner.kind === "lambda" ? unit.userOf(unit.nodeOf(owner)) : 0;
  if (typeof call !== "number" || unit.op(call) !== Op.call || unit.op(unit.a(call)) !== Op.member) return undefined;
  if (!ON_RELATION.test(nameAt(unit, call))) return undefined;
  let model = modelBehind(binder, typeOf(binder, unit, unit.b(unit.a(call))), site);
  for (const name of (textAt(unit, argumentsOf(unit, call)[0].node) ?? "").split("."))
    model = rowOf(binder, relationOf(binder, model, name, site)?.type ?? UNKNOWN, site);
  return model.kind === "unknown" ? undefined : builtinType(binder, BUILDER, [model], site);
}
