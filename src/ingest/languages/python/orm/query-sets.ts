// Which model a Django manager or query set is about. An object of the workspace's own class carries it as a type argument.
// https://docs.djangoproject.com/en/stable/topics/db/managers/
import type { Binder } from "../../../bind/binder.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { instance, intersection, type Type, UNKNOWN } from "../../../bind/types.js";
import type { Decl } from "../../../bind/unit.js";
import { managerEntry } from "./details.js";
import { classOf, libraryNameOf, mapperOf, mapperOfType, registered, standingOf, stubNameOf, stubType } from "./models.js";

export const querySetOf = (binder: Binder, model: Type): Type => stubType(binder, "QuerySet", model, model);
const partsOf = (type: Type): readonly Type[] => (type.kind === "intersection" ? type.members : [type]);

/** Undefined for a type that is no query set, and unknown for one whose model is not known. */
export function modelOfQuerySet(binder: Binder, type: Type): Type | undefined {
  if (type.kind === "union" || type.kind === "intersection")
    return type.members.map((member) => modelOfQuerySet(binder, member)).find(Boolean);
  if (type.kind === "instance" && stubNameOf(type) === "QuerySet") return type.args[0] ?? UNKNOWN;
  const decl = classOf(type);
  const base = decl ? standingOf(binder, decl).rowsBase : libraryNameOf(type) === "QuerySet" ? type : undefined;
  if (!base) return undefined;
  const given = [type, base].map((one) => (one.kind === "instance" || one.kind === "external" ? one.args[0] : undefined));
  const model = given.find((one) => one && mapperOfType(binder, one) === "django");
  if (model) return model;
  const users = decl ? modelsUsing(binder, decl) : [];
  // Many a library has a class that is called a manager.
  return users.length === 1 ? instance(users[0]) : users.length || libraryNameOf(base).endsWith("QuerySet") ? UNKNOWN : undefined;
}

function modelsUsing(binder: Binder, manager: Decl): Decl[] {
  const fields = registered(binder, managerEntry(manager.name), manager.site);
  const own = fields.filter((field) => partsOf(typeOfDecl(binder, field)).some((part) => classOf(part) === manager));
  return [...new Set(own.map(({ owner }) => owner))].filter((owner) => mapperOf(binder, owner));
}

/** A manager as it is reached through a model. */
export function forModel(binder: Binder, manager: Type, model: Type): Type {
  const own = partsOf(manager).flatMap((part) => classOf(part) ?? []);
  return own.length ? intersection(own.map((decl) => instance(decl, [model]))) : querySetOf(binder, model);
}
