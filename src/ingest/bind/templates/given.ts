// The types of the values that a template is given, by the views that render it and by the templates that include it.
import { hashText, mixHash } from "../../../base/hash.js";
import { isTestPath } from "../../files/conventions.js";
import type { Binder } from "../binder.js";
import type { Table } from "../cycle-cache.js";
import { sharedFolders } from "../names.js";
import { meet } from "../sight.js";
import { type Type, union } from "../types.js";
import type { Decl, Unit } from "../unit.js";
import { giverKey } from "./givers.js";

/** The name of the one value whose members a template reaches without naming it: a component, a controller, Go's dot. */
export const SELF = "<self>";

/** By name. Types are worked out when they are asked for, since a template may include itself. */
export type Context = ReadonlyMap<string, () => Type>;

/** What one place gives to some templates. It belongs to its file's surface, under each of the keys. */
export interface Rendering {
  readonly keys: readonly number[];
  readonly context: Context;
  /** The key of the template that it stands in, if that passes on the rest of what it was given. */
  readonly passesOn?: number;
}

/** A template is a file, or a part of one with a name of its own. */
export const templateKey = ({ unit, name }: Decl): number => hashText(`${unit.path}#${name}`, 19);
/** In place of a template's key, for a name that every template has. */
export const sharedKey = (name: string): number => hashText(name, 20);

const stepKey = ({ pathHash }: Unit, step: number): number => mixHash(pathHash, step);

/** For a file's trace. */
export function givingKeys(unit: Unit, renderings: readonly Rendering[], steps: readonly number[]): Int32Array {
  return new Int32Array(new Set([...renderings.flatMap(({ keys }) => keys), ...steps.map((step) => stepKey(unit, step))])).sort();
}

const NO_RENDERINGS: readonly Rendering[] = [];
const tables = new WeakMap<Unit, Table<readonly Rendering[]>>();

/** Undefined if nothing is seen to give the template that name. */
export function givenType(binder: Binder, template: Decl, name: string, orShared: boolean = true): Type | undefined {
  const own = templateKey(template);
  const given = binder.memoByName(template, `given to ${own}`, name, undefined, () => {
    const types: Type[] = [];
    // A part that nothing names is shown with its file, as one that fills a layout's hole is.
    const keys = new Set([template.symbol < 0 && !binder.giversOf(own).length ? templateKey(template.unit.decl(0)) : own]);
    for (const key of keys) {
      for (const { context, passesOn } of givingFiles(binder, key).flatMap((giver) => renderingsIn(binder, giver, key))) {
        if (context.has(name)) types.push(context.get(name)!());
        else if (passesOn !== undefined) keys.add(passesOn);
      }
    }
    return types.length ? union(types) : undefined;
  });
  return given ?? (orShared ? sharedType(binder, template.unit, name) : undefined);
}

/** What every template has under a name. Where several applications give one, the nearest counts. */
export function sharedType(binder: Binder, unit: Unit, name: string): Type | undefined {
  const key = sharedKey(name);
  const all = givingFiles(binder, key).filter(
    (giver) => giver.language.family !== unit.language.family || meet(binder, unit, giver),
  );
  const nearness = ({ path }: Unit): number => (isTestPath(path) && !isTestPath(unit.path) ? -1 : sharedFolders(path, unit.path));
  const most = Math.max(0, ...all.map(nearness));
  const renderings = all.filter((giver) => nearness(giver) === most).flatMap((giver) => renderingsIn(binder, giver, key));
  const types = renderings.flatMap(({ context }) => context.get(name)?.() ?? []);
  return types.length ? union(types) : undefined;
}

function givingFiles(binder: Binder, key: number): Unit[] {
  return binder.giversOf(key).flatMap((path) => binder.unit(path) ?? []);
}

function renderingsIn(binder: Binder, unit: Unit, key: number): Rendering[] {
  binder.note(giverKey(unit.path));
  if (!tables.has(unit)) tables.set(unit, [undefined]);
  return binder.cached(unit, tables.get(unit)!, 0, NO_RENDERINGS, readRenderings, 0).filter(({ keys }) => keys.includes(key));
}

function readRenderings(binder: Binder, unit: Unit): readonly Rendering[] {
  return binder.wire?.(binder, unit, (step) => binder.isGivenUnder(stepKey(unit, step)))?.renderings ?? NO_RENDERINGS;
}
