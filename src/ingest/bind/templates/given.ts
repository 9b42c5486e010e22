// The types of the values that a template is given, by the views that render it and by the templates that include it.
import { hashText } from "../../../base/hash.js";
import type { Binder } from "../binder.js";
import type { Table } from "../cycle-cache.js";
import { type Type, union } from "../types.js";
import type { Decl, Unit } from "../unit.js";

/** The name of the one value whose members a template reaches without naming it: a component, a controller, Go's dot. */
export const SELF = "<self>";
/** In place of a template's key. */
export const EVERY_TEMPLATE = hashText("every template", 19);

/** By name. Types are worked out when they are asked for, since a template may include itself. */
export type Context = ReadonlyMap<string, () => Type>;

/** What one place gives to some templates. It belongs to its file's surface, under each of the keys. */
export interface Rendering {
  readonly keys: readonly number[];
  readonly context: Context;
  /** The key of the template that it stands in, if that passes on the rest of what it was given. */
  readonly passesOn?: number;
  /** For EVERY_TEMPLATE: what their paths start with. */
  readonly under?: string;
}

/** A template is a file, or a part of one with a name of its own. */
export const templateKey = ({ unit, name }: Decl): number => hashText(`${unit.path}#${name}`, 19);

const NO_RENDERINGS: readonly Rendering[] = [];
const tables = new WeakMap<Unit, Table<readonly Rendering[]>>();

/** Undefined if nothing is seen to give the template that name. */
export function givenType(binder: Binder, template: Decl, name: string): Type | undefined {
  const own = templateKey(template);
  return binder.memoByName(template, `given to ${own}`, name, undefined, () => {
    const types: Type[] = [];
    const keys = new Set([own]);
    for (const key of keys) {
      for (const { context, passesOn } of renderingsFor(binder, key)) {
        if (context.has(name)) types.push(context.get(name)!());
        else if (passesOn !== undefined) keys.add(passesOn);
      }
    }
    for (const { context, under = "" } of types.length ? NO_RENDERINGS : renderingsFor(binder, EVERY_TEMPLATE))
      if (context.has(name) && template.unit.path.startsWith(under)) types.push(context.get(name)!());
    return types.length ? union(types) : undefined;
  });
}

function renderingsFor(binder: Binder, key: number): Rendering[] {
  return binder.giversOf(key).flatMap((path) => {
    const unit = binder.unit(path);
    if (!unit) return [];
    if (!tables.has(unit)) tables.set(unit, [undefined]);
    return binder.cached(unit, tables.get(unit)!, 0, NO_RENDERINGS, readRenderings, 0).filter(({ keys }) => keys.includes(key));
  });
}

function readRenderings(binder: Binder, unit: Unit): readonly Rendering[] {
  return binder.wire?.(binder, unit)?.renderings ?? NO_RENDERINGS;
}
