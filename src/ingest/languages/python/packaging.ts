// Where a project's settings say that its packages lie, for each build backend. setup.py is read, and never run.
// https://setuptools.pypa.io/en/latest/userguide/package_discovery.html
import { folderOf, nameOf } from "../../../base/paths.js";
import { type FileTree, joinPath } from "../../bind/file-tree.js";
import { readTomlFile, type Table, tableOf, textOf, textsIn } from "../manifests.js";
import { readSections } from "./ini.js";

/** With no `name`, the folder's modules and packages are installed at the top. Otherwise it is the package of that name. */
export interface Placement {
  readonly name: string;
  readonly folder: string;
}

export interface Packaging {
  readonly root: string;
  /** What it is installed as, or "". */
  readonly name: string;
  /** Empty where the settings leave it to the backend to look in the root and in `src`. */
  readonly placements: readonly Placement[];
  /** The modules and packages that the settings list, by the first part of their names. */
  readonly listed: ReadonlySet<string>;
}

/** With folders as they are written. */
interface Settings {
  readonly name?: string;
  readonly placements: readonly Placement[];
  readonly listed: readonly string[];
}

const atTop = (folder: string): Placement => ({ name: "", folder });
const entriesOf = (table: unknown): [string, string][] =>
  Object.entries(tableOf(table)).flatMap(([key, value]): [string, string][] => (typeof value === "string" ? [[key, value]] : []));
const dotted = (path: string): string => joinPath(path).replace(/^\//, "").replaceAll("/", ".");

export function readPackaging(files: FileTree, root: string): Packaging {
  const [toml, cfg, code] = ["pyproject.toml", "setup.cfg", "setup.py"].map((name) => joinPath(root, name));
  const all = [
    files.has(toml) ? ofPyproject(readTomlFile(files, toml) ?? {}) : [],
    files.has(cfg) ? ofSetupCfg(files.read(cfg) ?? "") : [],
    files.has(code) ? ofSetupPy(files.read(code) ?? "") : [],
  ].flat();
  const name = all.find((settings) => settings.name)?.name ?? "";
  const listed = [name.replace(/[-.]/g, "_"), ...all.flatMap((settings) => settings.listed)];
  return {
    root,
    name,
    placements: all
      .flatMap(({ placements }) => placements)
      .map(({ name: placed, folder }) => ({ name: placed, folder: joinPath(root, folder.replace(/^\//, "")) }))
      // The longest name that fits counts.
      .sort((a, b) => b.name.length - a.name.length),
    listed: new Set(listed.map((module) => module.replace(/[./*].*/, ""))),
  };
}

function ofPyproject({ project, tool }: Table): Settings {
  const { setuptools, poetry, hatch, flit, pdm, uv, maturin, "scikit-build": scikit } = tableOf(tool);
  const tools = tableOf(setuptools);
  const search = tableOf(tableOf(tools.packages).find);
  const poetryPackages = Object.values(tableOf(tableOf(poetry).packages)).map(tableOf);
  const uvBackend = tableOf(tableOf(uv)["build-backend"]);
  const hatchBuild = tableOf(tableOf(hatch).build);
  const wheel = tableOf(tableOf(scikit).wheel).packages;
  const roots = [
    search.where,
    (tableOf(tableOf(pdm).build)["package-dir"] ?? tableOf(pdm)["package-dir"]) as unknown,
    uvBackend["module-root"],
    tableOf(maturin)["python-source"],
  ];
  return {
    name: textOf(tableOf(project).name ?? tableOf(poetry).name),
    placements: [
      ...entriesOf(tools["package-dir"]).map(([name, folder]) => ({ name, folder })),
      ...textsIn(roots).map(atTop),
      ...poetryPackages.map(({ from, to }) => ({ name: dotted(textOf(to) ?? ""), folder: textOf(from) ?? "" })),
      ...ofHatch({ ...hatchBuild, ...tableOf(tableOf(hatchBuild.targets).wheel) }),
      ...(Array.isArray(wheel) ? textsIn(wheel).map(underOwnName) : entriesOf(wheel).map(([to, from]) => moved([from, to]))),
    ],
    listed: textsIn([
      tools["py-modules"],
      Array.isArray(tools.packages) ? tools.packages : search.include,
      poetryPackages.map(({ include }) => include),
      tableOf(tableOf(flit).module).name,
      tableOf(tableOf(flit).metadata).module,
      tableOf(tableOf(pdm).build).includes,
      uvBackend["module-name"],
      hatchBuild.include,
    ]),
  };
}

const withoutExtension = (path: string): string => path.replace(/\.py$/, "");
const moved = ([from, to]: [string, string]): Placement => ({
  name: dotted(withoutExtension(to)),
  folder: withoutExtension(from),
});
const underOwnName = (path: string): Placement => moved([path, nameOf(joinPath(path))]);

/** https://hatch.pypa.io/latest/config/build/ */
function ofHatch({ packages, sources, "force-include": forced, "dev-mode-dirs": editable }: Table): Placement[] {
  return [
    ...(Array.isArray(sources) ? textsIn(sources).map(atTop) : entriesOf(sources).map(moved)),
    ...textsIn(packages).flatMap((path) => [underOwnName(path), atTop(folderOf(joinPath(path)))]),
    ...entriesOf(forced).map(moved),
    ...textsIn(editable).map(atTop),
  ];
}

function ofSetupCfg(text: string): Settings {
  const sections = readSections(text);
  const itemsOf = (section: string, key: string): string[] =>
    (sections.get(section)?.get(key) ?? "").split(/[,\n]/).flatMap((item) => item.trim() || []);
  const mappings = itemsOf("options", "package_dir").map((item) => item.split("=").map((side) => side.trim()));
  return {
    name: itemsOf("metadata", "name")[0],
    placements: [
      ...mappings.flatMap(([name, folder]) => (folder === undefined ? [] : { name, folder })),
      ...itemsOf("options.packages.find", "where").map(atTop),
    ],
    listed: [...itemsOf("options", "py_modules"), ...itemsOf("options", "packages")],
  };
}

/** A literal, or the name of a variable that holds one. */
const TERM = String.raw`(?:["'][^"'\n]*["']|\w+)`;
const PAIR = new RegExp(String.raw`(${TERM})\s*[:=]\s*(${TERM})(?=\s*(?:,|$))`, "g");
const SEARCH = new RegExp(String.raw`\bfind_(?:namespace_)?packages\(\s*(?:[^()]{0,500}?\bwhere\s*=\s*)?(${TERM})\s*[,)]`, "g");
const NAME = new RegExp(String.raw`\bsetup\([^]{0,2000}?\bname\s*=\s*(${TERM})`);

function ofSetupPy(source: string): Settings {
  const text = source.replace(/(?:^|[ \t])#.*/gm, "");
  const assigned = new Map(
    Array.from(text.matchAll(/^[ \t]*(\w+)[ \t]*=[ \t]*(\{[^{}]*\}|.*)/gm), ([, name, all]) => [name, all]),
  );
  const literal = (term: string | undefined): string | undefined =>
    /^["']([^"']*)["'],?\s*$/.exec(assigned.get(term ?? "") ?? term ?? "")?.[1];
  const [, written, variable] = /\bpackage_dir["']?\s*[=:]\s*(?:(?:\{|dict\()([^{}()]*)|(\w+))/.exec(text) ?? [];
  const pairs = (written ?? assigned.get(variable)?.slice(1, -1) ?? "").matchAll(PAIR);
  const lists = text.matchAll(/\b(?:py_modules|packages|include)["']?\s*[=:]\s*[[(]([^\][()]*)/g);
  return {
    name: literal(NAME.exec(text)?.[1]),
    placements: [
      ...[...pairs].flatMap(([, key, value]) => {
        const folder = literal(value);
        return folder === undefined ? [] : { name: literal(key) ?? key, folder };
      }),
      ...[...text.matchAll(SEARCH)].flatMap(([, where]) => literal(where) ?? []).map(atTop),
    ],
    listed: [...lists].flatMap(([, items]) => items.match(/[\w.]+/g) ?? []),
  };
}
