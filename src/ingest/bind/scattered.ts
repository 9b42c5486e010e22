// Names that many files may each declare, where every declaration counts: CSS classes, for one.
import type { Binder } from "./binder.js";
import { nearestFirst, type Query } from "./names.js";
import { importedUnits, meet } from "./sight.js";
import { type Found, foundDecls, foundType, NULL } from "./types.js";

const NO_REFERENCE = foundType(NULL);

export function lookUpScattered(binder: Binder, namespace: string, query: Query): Found {
  const { unit } = query;
  const all = binder.globals(unit.language.family, namespace, query.name).filter((decl) => meet(binder, unit, decl.unit));
  if (!all.length) return NO_REFERENCE;
  const imported = importedUnits(binder, unit);
  const inSight = all.filter((decl) => decl.unit === unit || imported.has(decl.unit));
  const [first, ...others] = nearestFirst(inSight.length ? inSight : all, query).map((decl) => foundDecls([decl]));
  return { ...first, others, isInferred: !inSight.length };
}
