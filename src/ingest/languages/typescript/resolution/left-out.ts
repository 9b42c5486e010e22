// The scripts that the compiler never reads, and whose globals it therefore does not have.
// https://www.typescriptlang.org/tsconfig/#include and /docs/handbook/triple-slash-directives.html
import { nameOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import type { Unit } from "../../../bind/unit.js";
import { FAMILY, PULLED_NAMESPACE, stemOf } from "../conventions.js";
import { projectAt, projectsOfFile } from "./tsconfig.js";

const CONFIG = /^[jt]sconfig\b.*\.json$/;

export function isCompiled(binder: Binder, unit: Unit): boolean {
  return unit.isLibrary || projectsOfFile(binder, unit.site(0), unit.path).own.holds(unit.path);
}

/** Whether a script lies under a project, though none takes it and no file pulls it in. Any module may be imported. */
export function isLeftOut(binder: Binder, unit: Unit): boolean {
  const { path } = unit;
  if (unit.isLibrary || unit.scopes[0].namespace === undefined || !/\.tsx?$/.test(path)) return false;
  const site = unit.site(0);
  return binder.memoByName(site, "left out", path, false, () => {
    const { own } = projectsOfFile(binder, site, path);
    if (!own.path || own.holds(path) || binder.globals(FAMILY, PULLED_NAMESPACE, stemOf(path)).length) return false;
    const configs = binder.memo(site, `${FAMILY} configs`, [], () =>
      binder.files.withSuffix(".json").filter((file) => CONFIG.test(nameOf(file))),
    );
    return !configs.some((config) => {
      const { holds, typings = [] } = projectAt(binder, site, config);
      return (
        holds(path) || typings.some((start) => path === start || path.startsWith(`${start}/`) || path.startsWith(`${start}.`))
      );
    });
  });
}
