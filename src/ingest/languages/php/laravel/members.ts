// The members that Laravel makes as it runs: those of a facade, a model's scopes, relations and accessors, and the methods that a
// model, a relation or a query passes on. https://laravel.com/docs/eloquent-relationships
import type { Binder } from "../../../bind/binder.js";
import { resultTypeOf } from "../../../bind/calls.js";
import { builtinType } from "../../../bind/declarations.js";
import { lookUpMember, memberOfType } from "../../../bind/members.js";
import type { Query } from "../../../bind/names.js";
import { bind } from "../../../bind/substitute.js";
import {
  type Candidate,
  candidate,
  type Found,
  FOUND_UNKNOWN,
  type Instance,
  isSettled,
  type Type,
  UNKNOWN,
} from "../../../bind/types.js";
import { Meaning, Op } from "../../../facts/facts.js";
import { Shared } from "../../../facts/protocol-sites.js";
import { detailsOf } from "../details.js";
import { asStub, callGiving, heldBy } from "../library-types.js";
import { behindFacade } from "./container.js";
import {
  ATTRIBUTE,
  BUILDER,
  FACTORY,
  factoryOf,
  heldIn,
  loadedBy,
  MODEL,
  ownMember,
  queryOf,
  relationOf,
  rowOf,
  scopeOf,
} from "./models.js";
import { castNote } from "./notes.js";
import { isRaw } from "./refined-types.js";
import { lowerFirst, studly } from "./spellings.js";
import { accessAt } from "./writes.js";

const FACADE = "Illuminate.Support.Facades.Facade";
const MAKES_RELATION = /^(?:has(?:One|Many)(?:Through)?|belongsTo(?:Many)?|morph(?:To|One|Many|ToMany|edByMany))$/;
const STARTS_QUERY = /^(?:query|on|new(?:Model)?Query\w*)$/;
/** The methods that narrow or shape a query, and give the query itself. */
const CLAUSE =
  /^(?:or(?=[A-Z])|where|has$|doesntHave|with|having|(?:left|right|cross)?[jJ]oin|order|reorder|inRandomOrder|latest|oldest|groupBy|select|addSelect|distinct|from|union|limit|take$|skip$|offset$|forPage|lock|sharedLock|onlyTrashed|scopes$|applyScopes|using$|as$|ofMany|chaperone|clone$|use[A-Z])/;

/**
 * `self` is the receiver and `type` its class. `found` is what the class declares or inherits under that name, and `promised` the
 * type that a tag gives it.
 */
export function suppliedMember(
  binder: Binder,
  self: Type,
  type: Instance,
  query: Query,
  found: Found,
  promised: Type | undefined,
): Found | undefined {
  const [member] = found.candidates;
  const isMethod = (query.meaning & Meaning.method) !== 0;
  if (asStub(binder, type, MODEL, query)) {
    if (isMethod)
      return methodOfModel(binder, self, query, member) ?? (type.decl.unit.isLibrary && !member ? FOUND_UNKNOWN : undefined);
    return member
      ? undefined
      : (attributeOf(binder, self, query, promised) ?? (type.decl.unit.isLibrary ? FOUND_UNKNOWN : undefined));
  }
  if (!isMethod) return undefined;
  if (asStub(binder, type, BUILDER, query))
    return member ? onRow(binder, self, query, member) : methodOfQuery(binder, self, query);
  if (member) return asStub(binder, type, FACTORY, query) && onRow(binder, self, query, member);
  if (asStub(binder, type, FACADE, query)) {
    const behind = lookUpMember(binder, behindFacade(binder, type.decl, query), query);
    return isSettled(behind) ? behind : undefined;
  }
  // A trait does not say that its class is a model.
  if (!MAKES_RELATION.test(query.name) || !detailsOf(type.decl).isTrait) return undefined;
  return memberOfType(binder, builtinType(binder, MODEL, [], query), query);
}

function methodOfModel(binder: Binder, model: Type, query: Query, member: Candidate | undefined): Found | undefined {
  const { name } = query;
  const giving = (type: Type): Found => heldBy(binder, callGiving(binder, type, query), query);
  if (member?.decl.isTarget)
    return detailsOf(member.decl).isScope ? scopeCall(binder, member, queryOf(binder, model, query), query) : undefined;
  if (name === "factory") return giving(factoryOf(binder, model, query));
  if (STARTS_QUERY.test(name)) return giving(queryOf(binder, model, query));
  if (member?.decl.unit.isStandard) return undefined;
  const builder = queryOf(binder, model, query);
  const declared = memberOfType(binder, builder, query)?.candidates[0];
  if (declared) return onRow(binder, builder, query, declared) ?? { candidates: [declared] };
  const scope = scopeOf(binder, model, name, query);
  return scope ? scopeCall(binder, scope, builder, query) : CLAUSE.test(name) && !member ? giving(builder) : undefined;
}

function methodOfQuery(binder: Binder, builder: Type, query: Query): Found {
  const row = rowOf(binder, builder, query);
  const scope = scopeOf(binder, row, query.name, query);
  if (scope) return scopeCall(binder, scope, builder, query);
  const own = row.kind === "unknown" ? undefined : ownMember(binder, queryOf(binder, row, query), query.name, query);
  if (own) return { candidates: [own] };
  // What is no clause may be a scope of a model that is not known here.
  return CLAUSE.test(query.name) ? heldBy(binder, callGiving(binder, builder, query), query) : FOUND_UNKNOWN;
}

function scopeCall(binder: Binder, scope: Candidate, builder: Type, query: Query): Found {
  return { candidates: [scope], type: callGiving(binder, builder, query) };
}

/** A stub's method, with the model that a class of the workspace carries. */
function onRow(binder: Binder, type: Type, query: Query, { decl, self }: Candidate): Found | undefined {
  if (!decl.unit.isStandard) return undefined;
  return { candidates: [candidate(decl, bind(decl.owner.typeParameters, [rowOf(binder, type, query)]), self, true)] };
}

function attributeOf(binder: Binder, model: Type, query: Query, promised: Type = UNKNOWN): Found | undefined {
  const { name, unit, node } = query;
  const told = (type: Type): Type =>
    promised.kind === "unknown" || (isRaw(promised) && type.kind !== "unknown") ? type : promised;
  const mutator = ownMember(binder, model, `set${studly(name)}Attribute`, query);
  const access = unit.op(node) === Op.member && unit.name(node) === name ? () => accessAt(unit, node) : () => undefined;
  if (mutator && access()) return { candidates: [mutator], type: promised };
  const accessor = ownMember(binder, model, `get${studly(name)}Attribute`, query);
  if (accessor && access() !== Shared.set) return { candidates: [accessor], type: told(resultTypeOf(binder, accessor)) };
  const both = ownMember(binder, model, lowerFirst(studly(name)), query);
  const attribute = both && asStub(binder, resultTypeOf(binder, both), ATTRIBUTE, query);
  if (attribute) return { candidates: [both], type: told(attribute.args[0] ?? UNKNOWN) };
  const relation = relationOf(binder, model, name, query);
  if (relation) return { candidates: [relation.method], type: told(loadedBy(binder, relation.type, query)) };
  const cast = heldIn(binder, model, castNote(name), query);
  const caster = cast.kind === "instance" && cast.decl.kind === "class" ? ownMember(binder, cast, "get", query) : undefined;
  const type = caster ? resultTypeOf(binder, caster) : cast;
  return type.kind === "instance" ? heldBy(binder, told(type), query) : undefined;
}
