// Which classes are models, which model a string names, and where a relation leads.
// https://docs.djangoproject.com/en/stable/ref/models/fields/#module-django.db.models.fields.related
import { argumentsOf } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { builtinType, typeOfDecl } from "../../../bind/declarations.js";
import { resolve, typeOf } from "../../../bind/evaluate.js";
import { type Hierarchy, hierarchyOf } from "../../../bind/hierarchy.js";
import { isInstalled } from "../../../bind/installed.js";
import { nearestFirst } from "../../../bind/names.js";
import { meet } from "../../../bind/sight.js";
import { external, instance, instanceOf, type Type, union, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { type NodeId, Op } from "../../../facts/facts.js";
import { namespaceKey } from "../../../facts/keys.js";
import { type Mapper, modelEntry, ormDetailsOf, REGISTRY, type Relation, USER_MODEL } from "./details.js";

const REGISTRY_KEY = namespaceKey("python", REGISTRY);
const STUBS = "stub:python/orm-rows.pyi";
/** Django's own user, which the workspace's models add related names to. */
export const LIBRARY_USER: Type = external("User");

/** A workspace without models pays this one question. */
export const hasModels = (binder: Binder): boolean => binder.isPublished(REGISTRY_KEY);

/** The classes or fields that were published under a name, the nearest first. */
export function registered(binder: Binder, entry: string, site: Site): readonly Decl[] {
  const decls = binder.globals("python", REGISTRY, entry).flatMap((alias) => {
    binder.touch(alias);
    const { decl } = resolve(binder, alias.unit, alias.value).candidates[0];
    binder.touch(decl);
    return meet(binder, site.unit, alias.unit) ? decl : [];
  });
  return nearestFirst(decls, site);
}

/** What a class of the workspace is to a mapper. */
interface Standing {
  readonly mapper?: Mapper;
  /** The library's base by which it is a query set, or else a manager. */
  readonly rowsBase?: Type;
}

/** Every member that is not found asks this, and asking for the hierarchy records all that it rests on. */
const standings = new WeakMap<Hierarchy, Standing>();
const PLAIN: Standing = {};

export function standingOf(binder: Binder, decl: Decl): Standing {
  if (decl.kind !== "class" || decl.unit.isLibrary || !decl.bases.length) return PLAIN;
  const hierarchy = hierarchyOf(binder, decl);
  let standing = standings.get(hierarchy);
  if (standing) return standing;
  const { ancestors, externalBases, open } = hierarchy;
  const bases: readonly Type[] = [...externalBases, ...ancestors];
  const endingIn = (word: string): Type | undefined => bases.find((base) => libraryNameOf(base).endsWith(word));
  // In the mapper's own source no base is a library's, and nothing is made up.
  const hasLibraryBase = open !== undefined || ancestors.some(({ decl: { unit } }) => isInstalled(unit));
  const mapper = hasLibraryBase ? ancestors.map((ancestor) => ormDetailsOf(ancestor.decl).mapper).find(Boolean) : undefined;
  standings.set(hierarchy, (standing = { mapper, rowsBase: endingIn("QuerySet") ?? endingIn("Manager") }));
  return standing;
}

/** Undefined for a class that is no model. */
export const mapperOf = (binder: Binder, decl: Decl): Mapper | undefined => standingOf(binder, decl).mapper;

/** The workspace's class of an object, of `self`, or of what `super()` is called on. */
export function classOf(type: Type): Decl | undefined {
  if (type.kind === "super") return classOf(type.self);
  const decl = type.kind === "self" ? type.bound.decl : type.kind === "instance" ? type.decl : undefined;
  return decl && !decl.unit.isLibrary ? decl : undefined;
}

/** The name of a library's class, whether or not its package is installed. */
export function libraryNameOf(type: Type): string {
  return type.kind === "external" ? type.name : type.kind === "instance" && isInstalled(type.decl.unit) ? type.decl.name : "";
}

export const isLibraryUser = (type: Type): boolean => libraryNameOf(type) === "User";

export function mapperOfType(binder: Binder, type: Type): Mapper | undefined {
  const decl = classOf(type);
  return decl ? mapperOf(binder, decl) : isLibraryUser(type) ? "django" : undefined;
}

/** An instance of the model that a class value is. */
export function modelOfClass(binder: Binder, type: Type): Type | undefined {
  const model = instanceOf(type);
  return mapperOfType(binder, model) && model;
}

/** By a name such as `Order`, `shop.Order` or `shop.models.Order`. */
export function modelNamed(binder: Binder, dotted: string, site: Site): Type {
  if (dotted === "auth.User") return LIBRARY_USER;
  const parts = dotted.split(".");
  const all = registered(binder, dotted === USER_MODEL ? dotted : modelEntry(parts.at(-1)!), site);
  const models = all.filter((decl) => mapperOf(binder, decl));
  if (dotted === USER_MODEL) return models.length ? instance(mostDerived(binder, models[0], site)) : LIBRARY_USER;
  const isIn = ({ unit }: Decl): boolean => parts.slice(0, -1).every((part) => unit.path.split(/[/.]/).includes(part));
  const found = models.find(isIn) ?? models.find((decl) => labelsNear(binder, decl).includes(parts[0]));
  return found ? instance(found) : UNKNOWN;
}

/** A base of the workspace's may stand between the user model and Django's. */
function mostDerived(binder: Binder, user: Decl, site: Site): Decl {
  const derives = (decl: Decl): boolean => hierarchyOf(binder, decl).ancestors.some((base) => base.decl === user);
  return registered(binder, modelEntry("User"), site).find(derives) ?? user;
}

/** The folder of the Django application that holds a file of models. */
export const applicationFolder = ({ path }: Unit): string => path.replace(/(?:(?:^|\/)models\/.*|(?:^|\/)[^/]*)$/, "");

/** The labels that the application's configuration gives it in place of its folder's name. */
export function labelsNear(binder: Binder, { unit }: Decl): string[] {
  const path = `${applicationFolder(unit)}/apps.py`.replace(/^\//, "");
  const text = binder.files.has(path) ? (binder.files.read(path) ?? "") : "";
  return Array.from(text.matchAll(/^\s+label\s*=\s*["'](\w+)["']/gm), ([, label]) => label);
}

/** One of the classes in orm-rows.pyi. */
export function stubType(binder: Binder, name: string, ...args: Type[]): Type {
  return instance(binder.libraryUnit("python", STUBS)!.named(0, name)[0], args);
}

export function stubNameOf(type: Type): string {
  return type.kind === "instance" && type.decl.unit.path === STUBS ? type.decl.name : "";
}

/** The call in a field's own statement. A method that assigns to the field adds other values after it. */
export function callOfField({ unit, value }: Decl): NodeId {
  const node = unit.op(value) === Op.union ? unit.list(unit.a(value))[0] : value;
  return unit.op(node) === Op.call ? node : 0;
}

/** What an attribute holds that leads to these rows. */
export function holderOf(binder: Binder, relation: Relation, model: Type, site: Site): Type {
  if (relation === "many") return stubType(binder, "QuerySet", model, model);
  if (relation === "query") return stubType(binder, "Query", model, model);
  return relation === "either" ? union([model, builtinType(binder, "list", [model], site)]) : model;
}

/** For the field's own file. Others ask `targetOf`. */
export function typeOfRelation(binder: Binder, field: Decl): Type | undefined {
  const { relation, target } = ormDetailsOf(field);
  const { unit, site, owner } = field;
  const mapper = relation && mapperOf(binder, owner);
  if (!mapper || (mapper === "sqlalchemy" && field.type)) return undefined;
  const args = argumentsOf(unit, callOfField(field));
  const given = (args.find(({ name }) => name === "to") ?? args[0])?.node ?? 0;
  const model =
    target === "self" ? instance(owner) : target ? modelNamed(binder, target, site) : instanceOf(typeOf(binder, unit, given));
  return holderOf(binder, relation, isLibraryUser(model) ? LIBRARY_USER : model, site);
}

/** The model at the other end of a relation. */
export function targetOf(binder: Binder, field: Decl): Type {
  const held = typeOfDecl(binder, field);
  const one = held.kind === "union" ? held.members[0] : held;
  return (one.kind === "instance" && one.decl.unit.isStandard ? one.args[0] : one) ?? UNKNOWN;
}
