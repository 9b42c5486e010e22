// What RSpec runs for a spec: the files that `.rspec` requires, those that a helper loads by a pattern, and shared groups.
// https://rspec.info/features/3-13/rspec-core/example-groups/shared-examples/
import { folderOf } from "../../../base/paths.js";
import { argumentsOf } from "../../bind/arguments.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { isTestPath } from "../../files/conventions.js";
import { callsOf } from "../core/calls.js";
import type { Framework } from "../core/framework.js";
import { loadFirst, runFor } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";

const REQUIRED = /(?:^|\s)(?:--require[\s=]+|-r\s*)["']?([\w./-]+)/g;
const LOAD_PATH = /(?:^|\s)(?:--default-path[\s=]+|-I\s*)["']?([\w./-]+)/g;
const DEFINES = /^shared_(?:examples|examples_for|context)$/;
const INCLUDES = /^(?:it_behaves_like|it_should_behave_like|include_examples|include_context)$/;

export const rspec: Framework = {
  name: "rspec",
  families: ["ruby"],
  file(unit, out) {
    if (!unit.path.endsWith("_spec.rb")) return;
    const { binder } = out.values;
    for (const folder of foldersUpFrom(folderOf(unit.path))) {
      const required = binder.memo<Decl[]>({ unit }, `ruby rspec ${folder}`, [], () => {
        const options = binder.files.read(joinPath(folder, ".rspec"))?.replace(/^\s*#.*/gm, "") ?? "";
        const [names, more] = [REQUIRED, LOAD_PATH].map((pattern) => [...options.matchAll(pattern)].map((match) => match[1]));
        return names.flatMap((name) => {
          const paths = [...more, "spec", "lib", ""].map((root) => joinPath(folder, root, name.replace(/(?:\.rb)?$/, ".rb")));
          return paths.flatMap((path) => binder.unit(path)?.decl(0) ?? []).slice(0, 1);
        });
      });
      loadFirst(out, required);
    }
  },
  rules: [
    { on: DEFINES, wire: defineGroup },
    { on: INCLUDES, wire: includeGroup },
    { on: /^(?:require|require_relative|load)$/, wire: loadByPattern },
  ],
};

const keyOf = (name: string): string => `shared ${name}`;

function defineGroup(call: Call, out: Wirer): void {
  const group = groupOf(call);
  if (!group) return;
  // One that stands in another group is that group's alone.
  if (group.owner.kind !== "test") for (const name of constantsOf(call.argument(0))) out.implement(keyOf(name), group);
  const isInside = (decl: Decl): boolean => decl.index > 0 && (decl.owner === group || isInside(decl.owner));
  runFor(
    out,
    group,
    keyOf(group.name),
    call.unit.decls.filter((decl) => decl.kind === "test" && isInside(decl)),
  );
}

function includeGroup(call: Call, out: Wirer): void {
  const { unit, values } = call;
  const groups = values.binder.memo<Decl[]>({ unit }, `ruby shared groups ${unit.path}`, [], () =>
    callsOf(unit).all.flatMap((node) => groupOf(values.callAt(unit, node)) ?? []),
  );
  for (const name of constantsOf(call.argument(0))) {
    const own = groups.filter((group) => group.name === name);
    out.consume(keyOf(name), { targets: own.length ? own : undefined, as: "runs" });
  }
}

/** The shared group that a call defines. */
function groupOf({ unit, node, name }: Call): Decl | undefined {
  const block = DEFINES.test(name) ? argumentsOf(unit, node).at(-1)?.node : undefined;
  const decl = block && unit.op(block) === Op.declared ? unit.decl(unit.a(block)) : undefined;
  return decl?.kind === "test" ? decl : undefined;
}

/** `Dir[pattern].each { |file| require file }`, however the pattern is put together. */
function loadByPattern(call: Call, out: Wirer): void {
  const { unit, nameNode } = call;
  if (!isTestPath(unit.path)) return;
  const { binder } = out.values;
  const line = unit.line(nameNode);
  const lines =
    binder.files
      .read(unit.path)
      ?.split("\n")
      .slice(Math.max(0, line - 3), line) ?? [];
  const written = lines.findLast((text) => /^[^#]*(?:\bDir\b|\.glob\b).*\*/.test(text)) ?? "";
  const parts = [...written.replace(/#\{[^}]*\}/g, "").matchAll(/["']([^"']*)["']/g)].map((match) => match[1]);
  const pattern = parts.join("/");
  const folder = pattern.includes("*") ? folderNamed(pattern.slice(0, pattern.indexOf("*")), unit, out) : undefined;
  if (folder === undefined) return;
  const isMeant = (path: string): boolean =>
    path.startsWith(`${folder}/`) && (pattern.includes("**") || folderOf(path) === folder) && !/_(?:spec|test)\.rb$/.test(path);
  const targets = binder.files.withSuffix(".rb").flatMap((path) => (isMeant(path) ? (binder.unit(path)?.decl(0) ?? []) : []));
  out.consume(`setup ${folder}`, { targets, as: "runs" });
}

/** It starts at the file's folder or at one above. `File.expand_path` starts at the file itself. */
function folderNamed(written: string, unit: Unit, { values }: Wirer): string | undefined {
  return foldersUpFrom(unit.path)
    .map((start) => joinPath(start, written.replace(/^\/+/, "")))
    .find((folder) => values.binder.files.hasFolder(folder));
}
