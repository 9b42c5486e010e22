// The members that a mapper adds as it runs: managers, the other ends of relations, and what managers and views inherit.
import type { Binder } from "../../../bind/binder.js";
import { resultOfMethod } from "../../../bind/calls.js";
import { typeOfDecl, typeOfFound } from "../../../bind/declarations.js";
import { hierarchyOf } from "../../../bind/hierarchy.js";
import { isInstalled } from "../../../bind/installed.js";
import { memberNamed, memberOfType, standardMember } from "../../../bind/members.js";
import { type Query, queryAt } from "../../../bind/names.js";
import { EXTERNAL, type Found, foundType, instance, isSettled, staticOf, type Type } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Meaning } from "../../../facts/facts.js";
import { ormDetailsOf, relatedEntry, USER_MODEL } from "./details.js";
import {
  classOf,
  hasModels,
  holderOf,
  isLibraryUser,
  libraryNameOf,
  mapperOf,
  mapperOfType,
  modelNamed,
  modelOfClass,
  registered,
  standingOf,
  stubType,
  targetOf,
} from "./models.js";
import { forModel, modelOfQuerySet, querySetOf } from "./query-sets.js";

const MANAGERS: ReadonlySet<string> = new Set(["objects", "_default_manager", "_base_manager"]);
const OF_MODEL_USERS = /^(?:object(?:_list)?|instance|get_object|save|(?:get|filter)_queryset)$/;
/** The attributes that Django makes from a field's name. */
const DERIVED = /^(?:(\w+)_id|get_(\w+)_display|get_(?:next|previous)_by_(\w+))$/;

/** `found` is what the declarations give. */
export function ormMember(binder: Binder, receiver: Type, query: Query, found: Found): Found {
  const first = found.candidates[0]?.decl;
  if (first && !isInstalled(first.unit)) {
    if (first.kind !== "field" || receiver.kind !== "static" || !ormDetailsOf(first).holdsManager) return found;
    const isModel = mapperOfType(binder, receiver.of) === "django";
    return isModel ? { candidates: found.candidates, type: forModel(binder, typeOfDecl(binder, first), receiver.of) } : found;
  }
  const isNameless = receiver.kind === "unknown" || (receiver.kind === "external" && !receiver.name);
  if (isNameless || receiver.kind === "module" || receiver.kind === "union" || query.unit.isLibrary || !hasModels(binder))
    return found;
  return added(binder, receiver, query) ?? found;
}

function added(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const { name } = query;
  const object = receiver.kind === "static" ? receiver.of : receiver;
  const mapper = mapperOfType(binder, object);
  if (mapper === "django" && MANAGERS.has(name)) return foundType(defaultManager(binder, object));
  if (mapper === "sqlalchemy" && name === "query") return foundType(stubType(binder, "Query", object, object));
  if (mapper) return otherEnd(binder, object, query) ?? (mapper === "django" ? derived(binder, object, query) : undefined);
  if (name === "user" && /^(?:Http|WSGI|ASGI)Request$/.test(libraryNameOf(object)))
    return foundType(modelNamed(binder, USER_MODEL, query));
  if (receiver.kind === "static") return undefined;
  const rows = modelOfQuerySet(binder, receiver);
  if (rows) return ofQuerySet(binder, receiver, rows, query);
  const user = OF_MODEL_USERS.test(name) ? classOf(receiver) : undefined;
  const model = user && modelUsedBy(binder, user, query);
  return model && settled(memberOfType(binder, stubType(binder, "ModelUser", model), query));
}

const settled = (found: Found | undefined): Found | undefined => (isSettled(found) ? found : undefined);

/** The first manager that a model declares, which its related managers derive from too. */
function defaultManager(binder: Binder, model: Type): Type {
  const decl = classOf(model);
  const own = decl ? hierarchyOf(binder, decl).ancestors.filter((ancestor) => !ancestor.decl.unit.isLibrary) : [];
  for (const field of own.flatMap((ancestor) => binder.contents(ancestor.decl))) {
    if (field.kind !== "field") continue;
    binder.touch(field);
    if (ormDetailsOf(field).holdsManager) return forModel(binder, typeOfDecl(binder, field), model);
  }
  return querySetOf(binder, model);
}

/** `project.check_set` leads to the field `Check.project`, which makes it. */
function otherEnd(binder: Binder, model: Type, query: Query): Found | undefined {
  const decl = classOf(model);
  const field = registered(binder, relatedEntry(query.name), query).find((one) => {
    const target = targetOf(binder, one);
    return decl ? hierarchyOf(binder, decl).ancestors.some((base) => base.decl === classOf(target)) : isLibraryUser(target);
  });
  if (!field || !mapperOf(binder, field.owner)) return undefined;
  const { relation } = ormDetailsOf(field);
  const rows = instance(field.owner);
  const isMany = relation === "one" || relation === "many";
  const type = isMany ? defaultManager(binder, rows) : holderOf(binder, relation === "unique" ? relation : "either", rows, query);
  return { candidates: field.found.candidates, type };
}

function derived(binder: Binder, model: Type, query: Query): Found | undefined {
  const [, key, shown, ordering] = DERIVED.exec(query.name) ?? [];
  const name = key ?? shown ?? ordering;
  const field = name ? standardMember(binder, model, queryAt(query, name)).candidates[0]?.decl : undefined;
  const isMade = field && ormDetailsOf(field).isColumn && (!key || ormDetailsOf(field).relation);
  return isMade ? { candidates: field.found.candidates, type: EXTERNAL } : undefined;
}

/** A manager passes its calls on to the query set that it makes, and a query set's methods give another of its class. */
function ofQuerySet(binder: Binder, receiver: Type, model: Type, query: Query): Found | undefined {
  const plain = querySetOf(binder, model);
  const isQuerySet = (type: Type): boolean => {
    const decl = classOf(type);
    const base = decl && standingOf(binder, decl).rowsBase;
    return base !== undefined && libraryNameOf(base).endsWith("QuerySet");
  };
  const own = receiver.kind === "super" ? receiver.self : receiver;
  let self = (own.kind === "intersection" ? own.members : [own]).find(isQuerySet);
  if (!self && classOf(own) && query.name !== "get_queryset") {
    const made = resultOfMethod(binder, own, "get_queryset", query);
    if (isQuerySet(made)) self = forModel(binder, made, model);
  }
  return settled(memberOfType(binder, plain, query, { self: self ?? plain, isStatic: false }));
}

/** The model that a view, a form, a serializer or an inline names in `model`, `Meta.model` or `queryset`. */
export function modelUsedBy(binder: Binder, type: Decl, site: Site): Type | undefined {
  const attribute = (holder: Type, name: string): Type =>
    typeOfFound(binder, memberNamed(binder, holder, name, site), Meaning.value);
  const own = staticOf(instance(type));
  const model =
    modelOfClass(binder, attribute(own, "model")) ??
    modelOfClass(binder, attribute(attribute(own, "Meta"), "model")) ??
    modelOfQuerySet(binder, attribute(own, "queryset"));
  return model && mapperOfType(binder, model) === "django" ? model : undefined;
}
