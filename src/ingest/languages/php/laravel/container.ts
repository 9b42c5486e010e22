// What Laravel's container gives for a key, and so what a facade stands for.
// https://laravel.com/docs/container, https://laravel.com/docs/facades
import { argumentsOf } from "../../../bind/arguments.js";
import type { Binder } from "../../../bind/binder.js";
import { resultTypeOf } from "../../../bind/calls.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { typeOf } from "../../../bind/evaluate.js";
import { hierarchyOf } from "../../../bind/hierarchy.js";
import { nearestFirst } from "../../../bind/names.js";
import { meet } from "../../../bind/sight.js";
import { instance, instanceOf, type Type, union, UNKNOWN } from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { fullNameOf } from "../../../bind/values/library-names.js";
import { isTypeLike, type NodeId, Op } from "../../../facts/facts.js";
import { Form } from "../../../facts/forms.js";
import { isTestPath } from "../../../files/conventions.js";
import { detailsOf } from "../details.js";
import { CONTAINER } from "./notes.js";

const CONTAINER_NAME = /^(?:\$?(?:app|container|laravel)|getContainer|getInstance|Application)$/i;

export const keyOf = (type: Decl): string => fullNameOf(type).replaceAll(".", "\\");

/** The declarations under a key that are there when the site's code runs. What a test declares holds for that test alone. */
export function declaredFor(binder: Binder, namespace: string, key: string, { unit }: Site): Decl[] {
  return binder
    .globals(unit.language.family, namespace, key)
    .filter((decl) => decl.unit === unit || (!isTestPath(decl.unit.path) && meet(binder, unit, decl.unit)));
}

/** `name` is like `App\Models\User`. */
export function classNamed(binder: Binder, name: string, site: Site): Decl | undefined {
  const parts = name.split("\\").filter(Boolean);
  const last = parts.pop() ?? "";
  return nearestFirst(binder.globals(site.unit.language.family, parts.join("."), last).filter(isTypeLike), site)[0];
}

/** A class's key gives that class, since a test may bind another. Any other key gives all that is bound to it. */
function madeFor(binder: Binder, key: string, site: Site): Type {
  const named = classNamed(binder, key, site);
  const bindings = named && key.includes("\\") ? [] : declaredFor(binder, CONTAINER, key, site);
  return named && !bindings.length ? instance(named) : union(bindings.map((binding) => boundBy(binder, binding)));
}

/** The object that a binding gives, by its class, its closure or itself. */
export function boundBy(binder: Binder, binding: Decl): Type {
  const concrete = typeOfDecl(binder, binding);
  return concrete.kind === "callable"
    ? resultTypeOf(binder, concrete.signatures[0])
    : concrete.kind === "static"
      ? concrete.of
      : concrete;
}

/** The object that a facade's calls go to. */
export function behindFacade(binder: Binder, facade: Decl, site: Site): Type {
  for (const { decl } of hierarchyOf(binder, facade).ancestors) {
    binder.touch(decl);
    const { facadeKey } = detailsOf(decl);
    if (facadeKey) return madeFor(binder, facadeKey, site);
  }
  return UNKNOWN;
}

/** What a call such as `app(Cart::class)` gives. */
export function resolvedBy(binder: Binder, site: Site): Type | undefined {
  const { unit } = site;
  const node = argumentsOf(unit, site.node)[0]?.node ?? 0;
  const key = textAt(unit, node);
  const made = key ? madeFor(binder, key.replace(/^\\/, ""), site) : instanceOf(typeOf(binder, unit, node));
  return made.kind === "unknown" || made.kind === "external" ? undefined : made;
}

/** Goes by the name of the variable, property or function, or of its type, since the container is a library's. */
export function isContainer(binder: Binder, unit: Unit, node: NodeId): boolean {
  const type = typeOf(binder, unit, node);
  const typeName = type.kind === "external" ? type.name : type.kind === "instance" ? type.decl.name : "";
  return CONTAINER_NAME.test(nameAt(unit, node)) || /^(?:Application|Container(?:Interface)?)$/.test(typeName);
}

/** The last name in a variable, a member, or a call of either. */
export function nameAt(unit: Unit, node: NodeId): string {
  const named = unit.op(node) === Op.call ? unit.a(node) : node;
  return unit.op(named) === Op.name || unit.op(named) === Op.member ? unit.name(named) : "";
}

export function textAt(unit: Unit, node: NodeId): string | undefined {
  const { form, operand } = unit.form(node);
  return form === Form.text ? unit.string(operand) : undefined;
}
