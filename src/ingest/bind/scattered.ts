// Names that many files may each declare, where every declaration counts: CSS classes, for one.
import { Op } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { resolve } from "./evaluate.js";
import { nearestFirst, type Query } from "./names.js";
import { type Found, foundDecls, foundType, NULL } from "./types.js";
import type { Unit } from "./unit.js";

const NO_REFERENCE = foundType(NULL);

export function lookUpScattered(binder: Binder, namespace: string, query: Query): Found {
  const { unit } = query;
  const all = binder.globals(unit.language.family, namespace, query.name);
  if (!all.length) return NO_REFERENCE;
  const imported = importedUnits(binder, unit);
  const inSight = all.filter((decl) => decl.unit === unit || imported.has(decl.unit));
  const [first, ...others] = nearestFirst(inSight.length ? inSight : all, query).map((decl) => foundDecls([decl]));
  return { ...first, others, isInferred: !inSight.length };
}

/** The files that a file imports by itself. */
export function importedUnits(binder: Binder, unit: Unit): ReadonlySet<Unit> {
  return binder.memo({ unit }, `imports of ${unit.path}`, new Set<Unit>(), () => {
    const units = new Set<Unit>();
    for (let node = 1; node < unit.nodeCount; node++) {
      const type = unit.op(node) === Op.module ? resolve(binder, unit, node).type : undefined;
      if (type?.kind === "module") units.add(type.unit);
    }
    return units;
  });
}
