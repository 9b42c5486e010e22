// Links the scripts and entry points of manifests, as `languages/text/scripts.ts` lowers them, to the code that they run.
// https://docs.npmjs.com/cli/configuring-npm/package-json, https://packaging.python.org/en/latest/specifications/entry-points/
import { folderOf } from "../../../base/paths.js";
import { scriptLabel } from "../../../graph/links.js";
import { joinPath } from "../../bind/file-tree.js";
import type { Decl } from "../../bind/unit.js";
import { constantsOf } from "../../bind/values/value.js";
import { isTypeLike } from "../../facts/facts.js";
import { readPackaging } from "../../languages/python/packaging.js";
import { pathUnder } from "../../languages/python/search-path.js";
import { Script } from "../../languages/text/scripts.js";
import { fileAt, indexIn } from "../../languages/typescript/resolution/files.js";
import { sourceOfOutput } from "../../languages/typescript/resolution/packages.js";
import type { Framework, Rule } from "../core/framework.js";
import { entriesOf } from "../core/options.js";
import { declarationsOf } from "../core/replaced.js";
import type { Wirer } from "../core/wirer.js";
import { declared } from "../python/code.js";
import { runsOf } from "./command-lines.js";

/** A built file stands for its source. */
function programAt(written: string, { unit, values: { binder } }: Wirer): Decl[] {
  const path = joinPath(folderOf(unit.path), written);
  const found = fileAt(binder, path) ?? indexIn(binder, path) ?? sourceOfOutput(binder, unit.site(0), path);
  const program = found === undefined || written.startsWith("/") ? undefined : binder.unit(found);
  return program && !program.language.hasNoCode ? [program.decl(0)] : [];
}

/** `ownFile` is what stands for a package. Its module is run too, as it is imported. */
function objectNamed(written: string, ownFile: string, { unit, values }: Wirer): Decl[] {
  const { binder } = values;
  const [module, name] = written.split(":");
  const root = folderOf(unit.path);
  const usual = [root, joinPath(root, "src")].map((folder) => ({ name: "", folder }));
  const path = [...readPackaging(binder.files, root).placements, ...usual]
    .flatMap((placement) => pathUnder(placement, module) ?? [])
    .flatMap((stem) => [`${stem}/${name ? "__init__" : ownFile}.py`, `${stem}.py`])
    .find((one) => binder.files.has(one));
  const file = path === undefined ? undefined : binder.unit(path)?.decl(0);
  if (!file || !name) return file ? [file] : [];
  const found = name
    .split(".")
    .reduce((holders, step) => holders.flatMap((one) => declarationsOf(declared(one), step, values)), [file]);
  return [...found, ...found.filter(isTypeLike).flatMap((type) => declarationsOf(declared(type), "__init__", values))];
}

function run(name: string, targets: readonly Decl[], out: Wirer): void {
  out.consume(scriptLabel(name), { targets, as: "runs" });
}

const script = (on: string, find: (written: string, out: Wirer) => Decl[]): Rule => ({
  on,
  wire(call, out) {
    const [name, written] = call.positional.flatMap(constantsOf);
    if (written) run(name, find(written, out), out);
  },
});

const manifests: Framework = {
  name: "scripts",
  families: ["text"],
  signs: Object.values(Script),
  rules: [
    script(Script.program, programAt),
    script(Script.object, (written, out) => objectNamed(written, "__init__", out)),
    script(Script.command, (line, out) =>
      runsOf(line).flatMap(({ kind, name }) => (kind === "file" ? programAt(name, out) : objectNamed(name, "__main__", out))),
    ),
  ],
};

const setuptools: Framework = {
  name: "setuptools",
  families: ["python"],
  signs: ["setuptools"],
  onlyWhere: /entry_points/,
  rules: [
    {
      on: "setuptools.setup",
      wire(call, out) {
        const given = call.argument(undefined, "entry_points");
        const lists = [given, ...entriesOf(given).map(([, list]) => list)];
        for (const [, name, object] of lists
          .flatMap(constantsOf)
          .join("\n")
          .matchAll(/([\w.-]+) *= *([\w.:]+)/g))
          run(name, objectNamed(object, "__init__", out), out);
      },
    },
  ],
};

export const frameworks: readonly Framework[] = [manifests, setuptools];
