// The types around an Eloquent model: its queries, its factory, and the rows that those give.
// https://laravel.com/docs/eloquent, https://laravel.com/docs/eloquent-factories
import type { Binder } from "../../../bind/binder.js";
import { resultTypeOf } from "../../../bind/calls.js";
import { builtinType, typeOfFound } from "../../../bind/declarations.js";
import { apparentType } from "../../../bind/hierarchy.js";
import { memberOfType } from "../../../bind/members.js";
import { queryAt } from "../../../bind/names.js";
import { type Candidate, type Found, instance, instanceOf, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Meaning } from "../../../facts/facts.js";
import { detailsOf } from "../details.js";
import { asStub } from "../library-types.js";
import { classNamed, keyOf } from "./container.js";
import { attributeNote } from "./notes.js";
import { scopeName } from "./spellings.js";

const ELOQUENT = "Illuminate.Database.Eloquent";
export const MODEL = `${ELOQUENT}.Model`;
export const BUILDER = `${ELOQUENT}.Builder`;
export const RELATION = `${ELOQUENT}.Relations.Relation`;
export const ROWS = `${ELOQUENT}.Collection`;
export const FACTORY = `${ELOQUENT}.Factories.Factory`;
export const ATTRIBUTE = `${ELOQUENT}.Casts.Attribute`;

const TO_ONE = /^(?:BelongsTo|MorphTo|HasOne|MorphOne|HasOneThrough)$/;

/** A member that the workspace really declares. */
export function ownMember(
  binder: Binder,
  type: Type,
  name: string,
  site: Site,
  meaning: number = Meaning.method,
): Candidate | undefined {
  const [member] = memberOfType(binder, type, queryAt(site, name, meaning))?.candidates ?? [];
  return member && !member.decl.unit.isLibrary && !detailsOf(member.decl).isPromised ? member : undefined;
}

/** The type of a property, or of a note on the class. */
export function heldIn(binder: Binder, type: Type, name: string, site: Site): Type {
  const member = ownMember(binder, type, name, site, Meaning.value);
  return member ? typeOfFound(binder, { candidates: [member] } satisfies Found, Meaning.value) : UNKNOWN;
}

export function scopeOf(binder: Binder, model: Type, name: string, site: Site): Candidate | undefined {
  const marked = name ? ownMember(binder, model, name, site) : undefined;
  return marked && detailsOf(marked.decl).isScope ? marked : ownMember(binder, model, scopeName(name), site);
}

/** The method of a relation, and the relation that it gives. */
export function relationOf(binder: Binder, model: Type, name: string, site: Site): { method: Candidate; type: Type } | undefined {
  const method = ownMember(binder, model, name, site);
  const type = method && resultTypeOf(binder, method);
  return type && asStub(binder, type, RELATION, site) && { method, type };
}

/** What a relation holds once it is loaded. */
export function loadedBy(binder: Binder, relation: Type, site: Site): Type {
  const row = rowOf(binder, relation, site);
  return relation.kind === "instance" && TO_ONE.test(relation.decl.name) ? row : builtinType(binder, ROWS, [row], site);
}

/** The model of a query, a relation or a factory. */
export function rowOf(binder: Binder, type: Type, site: Site): Type {
  const own = apparentType(binder, type, site);
  if (own.kind !== "instance") return UNKNOWN;
  const factory = asStub(binder, own, FACTORY, site);
  const view = factory ?? asStub(binder, own, BUILDER, site);
  if (!view) return UNKNOWN;
  const named = factory && instanceOf(heldIn(binder, own, "model", site));
  return [view.args[0], own.args[0], named].find((row) => row && row.kind !== "unknown") ?? UNKNOWN;
}

/** A class of the workspace that is not generic still carries its model, as an argument that no parameter takes. */
export function withRow(binder: Binder, type: Type, model: Type, site: Site): Type {
  return type.kind === "instance" && rowOf(binder, type, site).kind === "unknown" ? instance(type.decl, [model]) : type;
}

/** A query for the model, of its own class of builders if it has one. */
export function queryOf(binder: Binder, model: Type, site: Site): Type {
  const own = chosenFor(binder, model, "newEloquentBuilder", "UseEloquentBuilder", site);
  return own ? withRow(binder, own, model, site) : builtinType(binder, BUILDER, [model], site);
}

export function factoryOf(binder: Binder, model: Type, site: Site): Type {
  const own = chosenFor(binder, model, "newFactory", "UseFactory", site) ?? factoryByName(binder, model, site);
  return own ? withRow(binder, own, model, site) : builtinType(binder, FACTORY, [model], site);
}

function chosenFor(binder: Binder, model: Type, method: string, attribute: string, site: Site): Type | undefined {
  const maker = ownMember(binder, model, method, site);
  const type = maker ? resultTypeOf(binder, maker) : instanceOf(heldIn(binder, model, attributeNote(attribute), site));
  return type.kind === "instance" && type.decl.isTarget ? type : undefined;
}

/** The factory's name is the model's without the application's namespace, and without `Models` if that comes next. */
function factoryByName(binder: Binder, model: Type, site: Site): Type | undefined {
  const own = apparentType(binder, model, site);
  const name = own.kind === "instance" ? keyOf(own.decl).replace(/^\w+\\(?:Models\\)?/, "") : "";
  const factory = classNamed(binder, `Database\\Factories\\${name}Factory`, site);
  return factory && instance(factory);
}
