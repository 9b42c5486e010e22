// Which names `from module import *` takes. https://docs.python.org/3/reference/simple_stmts.html#import
import type { Binder } from "../../bind/binder.js";
import { typeOfFound } from "../../bind/declarations.js";
import { resolve, typeOf } from "../../bind/evaluate.js";
import { memberNamed } from "../../bind/members.js";
import type { Query } from "../../bind/names.js";
import type { Found } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { Meaning, WILDCARD } from "../../facts/facts.js";
import { detailsOf } from "./details.js";
import { submodule } from "./modules.js";
import { BORROWED, REMOVED, UNTOLD } from "./public-names.js";

const ALL_UNTOLD: ReadonlySet<string> = new Set([UNTOLD]);

export function wildcardTakes(binder: Binder, { unit, value }: Decl, name: string): boolean {
  const source = typeOf(binder, unit, value);
  const names = source.kind === "module" ? publicNamesOf(binder, source.unit) : ALL_UNTOLD;
  return names.has(name) || (names.has(UNTOLD) && !name.startsWith("_"));
}

/** A package's `__all__` may list modules that it does not import itself. */
export function listedSubmodule(binder: Binder, query: Query): Found | undefined {
  const { unit, name } = query;
  for (const { value } of unit.hasWildcards ? unit.named(0, WILDCARD).toReversed() : []) {
    const source = typeOf(binder, unit, value);
    const found =
      source.kind === "module" && publicNamesOf(binder, source.unit).has(name) && submodule(binder, source, name, query);
    if (found) return found;
  }
  return undefined;
}

function publicNamesOf(binder: Binder, unit: Unit): ReadonlySet<string> {
  const file = unit.decl(0);
  binder.touch(file);
  const items = detailsOf(file).publicNames;
  if (!items) return ALL_UNTOLD;
  return binder.memo(file, `python public names ${unit.path}`, ALL_UNTOLD, () => {
    const names = new Set<string>();
    for (const item of items) {
      if (item[0] === REMOVED) names.delete(item.slice(1));
      else for (const name of item[0] === BORROWED ? borrowed(binder, unit, item.slice(1)) : [item]) names.add(name);
    }
    return names;
  });
}

/** The list at a path such as `shapes.__all__`, which starts at one of the module's imports. */
function borrowed(binder: Binder, unit: Unit, path: string): ReadonlySet<string> {
  const [first, ...rest] = path.split(".");
  const { site } = unit.decl(0);
  const alias = binder.declared(unit, 0, first).find(({ kind }) => kind === "alias");
  // Importing from a submodule also binds its name in the package.
  let found = alias
    ? resolve(binder, unit, alias.value)
    : submodule(binder, typeOfFound(binder, unit.decl(0).found, Meaning.value), first, site);
  for (const name of rest) {
    const holder = found && typeOfFound(binder, found, Meaning.value);
    if (name === "__all__" && holder?.kind === "module") return publicNamesOf(binder, holder.unit);
    found = holder && memberNamed(binder, holder, name, site, Meaning.any);
  }
  const list = found?.candidates[0]?.decl;
  return list?.name === "__all__" && list.unit !== unit ? publicNamesOf(binder, list.unit) : ALL_UNTOLD;
}
