// The workspace's own packages: their names, entry points, `exports` and `imports`.
import { globMatcher } from "../../../../base/glob.js";
import { yaml } from "../../../../base/yaml.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { folderOf } from "../../../../base/paths.js";
import { sharedFolders } from "../../../bind/names.js";
import { addTo, type Site } from "../../../bind/unit.js";
import { FAMILY } from "../conventions.js";
import { asObject, asStrings, fileAt, firstOf, indexIn, type Json, matchPattern, readJson } from "./files.js";
import { DEPENDENCY_LISTS } from "./npm.js";
import { projectsOf } from "./tsconfig.js";

const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs|es|types|typings|dts|umd|commonjs)$/;
const EMITTED = /(?:\.(?:esm|cjs|umd|min))?(?:\.d)?\.[cm]?[jt]sx?$/;
const DECLARATION_FILE = /\.d\.[cm]?ts$/;
/** Conditions that the code of a workspace is seldom run under. They are tried last. */
const RARE_CONDITIONS: ReadonlySet<string> = new Set([
  "browser",
  "react-native",
  "deno",
  "bun",
  "worker",
  "workerd",
  "edge-light",
]);

/** `@scope/name/a/b` as its package and `./a/b`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split("/");
  const name = parts.splice(0, specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: [".", ...parts].join("/") };
}

function manifestIn(binder: Binder, site: Site, folder: string): Json | undefined {
  return readJson(binder, site, joinPath(folder, "package.json"));
}

/** The folder of the workspace's package that a name means from `from`. */
export function packageFolder(binder: Binder, site: Site, from: string, name: string): string | undefined {
  let isFromRegistry = false;
  for (const folder of foldersUpFrom(from)) {
    const manifest = manifestIn(binder, site, folder) ?? {};
    if (manifest.name === name) return folder;
    const [version] = DEPENDENCY_LISTS.flatMap((list) => asStrings(asObject(manifest[list])[name]));
    const linked = /^(?:file|link|portal):(.*)/.exec(version ?? "");
    if (linked && manifestIn(binder, site, joinPath(folder, linked[1]))) return joinPath(folder, linked[1]);
    isFromRegistry ||= version !== undefined && !version.startsWith("workspace:");
  }
  // A fixture or an example may be named like a library that the code around it really depends on.
  const folders = (packagesByName(binder, site).get(name) ?? []).filter((folder) => {
    const top = workspacesRoot(binder, site, folder);
    if (isFromRegistry) return top !== undefined;
    // The packages of one workspace are linked at its top, where each finds the others without depending on them.
    const projects = binder.projects(site.unit);
    return (
      (top !== undefined && foldersUpFrom(from).includes(top)) ||
      !projects ||
      projects.sees(projects.of(from), projects.of(folder))
    );
  });
  return folders.toSorted(
    (a, b) => sharedFolders(`${b}/`, `${from}/`) - sharedFolders(`${a}/`, `${from}/`) || a.length - b.length,
  )[0];
}

function packagesByName(binder: Binder, site: Site): ReadonlyMap<string, string[]> {
  return binder.memo(site, `${FAMILY} packages`, new Map<string, string[]>(), () => {
    const folders = new Map<string, string[]>();
    for (const path of binder.files.named("package.json"))
      for (const name of asStrings(readJson(binder, site, path)?.name)) addTo(folders, name, folderOf(path));
    return folders;
  });
}

/** The folder above that lists the package as one of its workspaces. */
function workspacesRoot(binder: Binder, site: Site, folder: string): string | undefined {
  return foldersUpFrom(folderOf(folder)).findLast((root) => {
    const { workspaces } = manifestIn(binder, site, root) ?? {};
    const lerna = readJson(binder, site, joinPath(root, "lerna.json"))?.packages;
    const globs = [
      ...asStrings(workspaces),
      ...asStrings(asObject(workspaces).packages),
      ...asStrings(lerna),
      ...pnpmGlobs(binder, site, joinPath(root, "pnpm-workspace.yaml")),
    ];
    return globs.some((glob) => globMatcher(joinPath(glob))(folder.slice(root ? root.length + 1 : 0)));
  });
}

function pnpmGlobs(binder: Binder, site: Site, path: string): readonly string[] {
  return binder.memo<readonly string[]>(site, `${FAMILY} ${path}`, [], () => {
    const text = binder.files.read(path);
    if (!text) return [];
    // A document with errors still has what could be read. Checking that keys are unique takes quadratic time.
    const packages = yaml().parseDocument(text, { schema: "failsafe", uniqueKeys: false }).get("packages");
    return yaml().isSeq(packages) ? asStrings(packages.items.filter(yaml().isScalar).map(({ value }) => value)) : [];
  });
}

/** The source of `.` or `./subpath` in the package at `folder`. */
export function entryOf(binder: Binder, site: Site, folder: string, subpath: string): string | undefined {
  const manifest = manifestIn(binder, site, folder) ?? {};
  const isMap = Object.keys(asObject(manifest.exports)).some((key) => key.startsWith("."));
  const exported = targetsOf(isMap ? asObject(manifest.exports) : { ".": manifest.exports }, subpath);
  const mains =
    subpath === "." ? ["source", "types", "typings", "module", "main"].flatMap((key) => asStrings(manifest[key])) : [];
  const fallbacks = subpath === "." ? ["index", "src/index"] : [subpath, joinPath("src", subpath)];
  return bestSource(binder, site, folder, [...exported, ...mains]) ?? bestSource(binder, site, folder, fallbacks);
}

/** The source of `#name`, by the nearest package.json. */
export function privateImport(binder: Binder, site: Site, from: string, specifier: string): string | undefined {
  const folder = foldersUpFrom(from).find((above) => manifestIn(binder, site, above)?.imports);
  if (folder === undefined) return undefined;
  return bestSource(binder, site, folder, targetsOf(asObject(manifestIn(binder, site, folder)!.imports), specifier));
}

/** The targets of an entry under every condition. */
export function targetsOf(map: Json, name: string): string[] {
  const match = matchPattern(map, name);
  const flatten = (value: unknown): string[] => {
    if (typeof value === "string") return [value.replaceAll("*", match!.star)];
    if (Array.isArray(value)) return value.flatMap(flatten);
    const entries = Object.entries(asObject(value)).sort(
      ([a], [b]) => Number(RARE_CONDITIONS.has(a)) - Number(RARE_CONDITIONS.has(b)),
    );
    return entries.flatMap(([, inner]) => flatten(inner));
  };
  return flatten(match?.value);
}

/** The first target that has a source. Typings count only if no target leads to code. */
function bestSource(binder: Binder, site: Site, folder: string, targets: readonly string[]): string | undefined {
  const files = targets.flatMap((target) => {
    const path = joinPath(folder, target);
    const written = fileAt(binder, path) ?? indexIn(binder, path);
    const isSource = written !== undefined && /\.[cm]?tsx?$/.test(written) && !DECLARATION_FILE.test(written);
    return (isSource ? written : (sourceOfOutput(binder, site, path) ?? written)) ?? [];
  });
  return files.find((file) => !DECLARATION_FILE.test(file)) ?? files[0];
}

/** The source that a built file comes from: by `outDir` and `rootDir`, or else by the usual names of such folders. */
export function sourceOfOutput(binder: Binder, site: Site, path: string): string | undefined {
  const stem = path.replace(EMITTED, "");
  const sourceAt = (place: string): string | undefined => fileAt(binder, place) ?? indexIn(binder, place);
  const root = foldersUpFrom(folderOf(path)).find((folder) => manifestIn(binder, site, folder)?.name) ?? "";
  const configured = firstOf(projectsOf(binder, site, root), ({ outDir, declarationDir, rootDir }) =>
    firstOf([outDir, declarationDir], (output) => {
      if (!output || !`${stem}/`.startsWith(`${output}/`)) return undefined;
      const sources = rootDir === undefined ? [joinPath(root, "src"), root] : [rootDir];
      return firstOf(sources, (source) => sourceAt(joinPath(source, stem.slice(output.length))));
    }),
  );
  if (configured) return configured;
  const parts = stem.slice(root ? root.length + 1 : 0).split("/");
  for (let count = 1; count <= parts.length && BUILD_FOLDER.test(parts[count - 1]); count++) {
    const rest = parts.slice(count).join("/");
    const source = sourceAt(joinPath(root, rest.startsWith("src/") ? "" : "src", rest));
    if (source) return source;
  }
  return undefined;
}
