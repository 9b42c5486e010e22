// Links each test file of JavaScript to the set-up files that run before it, and to the hooks that those export.
import { folderOf, nameOf } from "../../../base/paths.js";
import { foldersUpFrom } from "../../bind/file-tree.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { flatten } from "../../bind/values/value.js";
import { isTestPath } from "../../files/conventions.js";
import { callsIn, receiverNodeOf } from "../core/bodies.js";
import type { Framework } from "../core/framework.js";
import { declarationsOf } from "../core/replaced.js";
import { loadFirst, runFor } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { families, functionsIn } from "../javascript/scripts.js";
import { settingsIn } from "./script-settings.js";

const EXPORTED_HOOKS = ["default", "setup", "teardown", "mochaHooks", "mochaGlobalSetup", "mochaGlobalTeardown"];
const ROOT_HOOK = /^(?:(?:before|after)(?:Each)?|suiteSetup|suiteTeardown)$/;

export const scriptSetup: Framework = {
  name: "test set-up",
  families,
  file(unit, out) {
    if (!isTestPath(unit.path)) return;
    const { values } = out;
    const file = unit.decl(0);
    const holdsTests = /\.(?:test|spec)\./.test(nameOf(unit.path)) || unit.decls.some(({ kind }) => kind === "test");
    for (const folder of foldersUpFrom(folderOf(unit.path))) {
      const settings = settingsIn(values.binder, unit, folder);
      const rootHooks = `setup root hooks in ${folder || "."}`;
      if (settings?.sharesHooks && hasRootHooks(out)) out.implement(rootHooks, file);
      if (!settings || !holdsTests) continue;
      if (settings.sharesHooks) runFor(out, file, rootHooks);
      loadFirst(
        out,
        [...settings.programs, ...settings.setupFiles].map((one) => one.decl(0)),
      );
      for (const setup of new Set(settings.setupFiles)) runFor(out, file, `hook ${nameOf(setup.path)}`, hooksOf(setup, out));
    }
  },
};

function hasRootHooks({ unit, values }: Wirer): boolean {
  return callsIn(unit.decl(0), values).some((call) => ROOT_HOOK.test(call.name) && !receiverNodeOf(call));
}

function hooksOf(setup: Unit, { values }: Wirer): Decl[] {
  const module = { kind: "declared", decl: setup.decl(0) } as const;
  return EXPORTED_HOOKS.flatMap((name) => {
    const found = declarationsOf(module, name, values);
    const tables = flatten(found.length ? values.member(module, name) : undefined).filter((value) => value.kind === "fields");
    return [...found, ...tables.flatMap((table) => table.keys().flatMap((key) => functionsIn(table.get(key))))];
  });
}
