// The settings that pytest would run a folder's tests with. https://docs.pytest.org/en/stable/reference/customize.html
import { folderOf } from "../../../base/paths.js";
import type { Binder } from "../../bind/binder.js";
import { type FileTree, joinPath } from "../../bind/file-tree.js";
import type { Unit } from "../../bind/unit.js";
import { readTomlFile, type Table, tableOf, textsIn } from "../manifests.js";
import { readSections } from "./ini.js";

export interface PytestSettings {
  /** The folders that go before all others on the path. */
  readonly pythonPath: readonly string[];
  /** `prepend`, `append` or `importlib`: what becomes of a test's own folder. */
  readonly importMode: string;
}

/** In one folder, the first that has settings for pytest counts. */
export const PYTEST_FILES = [
  "pytest.toml",
  ".pytest.toml",
  "pytest.ini",
  ".pytest.ini",
  "pyproject.toml",
  "tox.ini",
  "setup.cfg",
];
const DEFAULTS: PytestSettings = { pythonPath: [], importMode: "prepend" };

/** The nearest file with settings makes the root, and those above it are not merged in. */
export function pytestSettings(binder: Binder, unit: Unit, folder: string): PytestSettings {
  return binder.memo({ unit }, `python pytest settings ${folder}`, DEFAULTS, () => {
    for (const name of PYTEST_FILES) {
      const options = binder.files.has(joinPath(folder, name)) ? optionsIn(binder.files, folder, name) : undefined;
      if (!options) continue;
      const added = textsIn(options.addopts).join(" ");
      const paths = /(?:-o|--override-ini)[= ]["']?pythonpath=([^\s"']+)/.exec(added)?.[1] ?? options.pythonpath;
      const listed = typeof paths === "string" ? (paths.match(/"[^"]*"|'[^']*'|\S+/g) ?? []) : textsIn(paths);
      return {
        pythonPath: listed.map((path) => joinPath(folder, path.replace(/["']/g, ""))),
        importMode: /--import-mode[=\s]+["']?(\w+)/.exec(added)?.[1] ?? DEFAULTS.importMode,
      };
    }
    return folder ? pytestSettings(binder, unit, folderOf(folder)) : DEFAULTS;
  });
}

function optionsIn(files: FileTree, folder: string, name: string): Table | undefined {
  const path = joinPath(folder, name);
  // A file that is pytest's own counts even when it is empty.
  const otherwise = name.includes("pytest") ? {} : undefined;
  if (!name.endsWith(".toml")) {
    const section = readSections(files.read(path) ?? "").get(name === "setup.cfg" ? "tool:pytest" : "pytest");
    return section ? Object.fromEntries(section) : otherwise;
  }
  const all = readTomlFile(files, path);
  const table = otherwise ? all?.pytest : tableOf(all?.tool).pytest;
  return table ? tableOf(tableOf(table).ini_options ?? table) : otherwise;
}
