// The entry points of the workspace's own packages, and the way from a built file back to its source.
import { folderOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import type { Site } from "../../../bind/unit.js";
import { toolsFor } from "./aliases.js";
import { denoConfigsOf } from "./deno.js";
import { type Conditions, exportsOf, targetsOf, versionedTypings } from "./entry-maps.js";
import { asStrings, fileAt, firstOf, indexIn, type Json, manifestIn } from "./files.js";
import type { Asker } from "./importer.js";
import { buildsIn } from "./tsconfig.js";

const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs|es|types|typings|dts|umd|commonjs)$/;
const EMITTED = /(?:\.(?:esm|cjs|umd|min))?(?:\.d)?\.[cm]?[jt]sx?$/;
const DECLARATION_FILE = /\.d\.[cm]?ts$/;
/** Conditions that by custom name the source of what the others name. */
const SOURCE_CONDITION = /(?:^|[/:_-])(?:source|src)$/;
/** Conditions that choose between builds of one source, and not between sources. */
const BUILD_CONDITION = /^(?:types|import|require|module|development|production)$/;

/** The conditions that are on for an import, but for `types`. */
export function conditionsOf(asker: Asker): Conditions {
  const { project, format } = asker;
  const asked = new Set([
    format,
    ...(project.customConditions ?? []),
    ...toolsFor(asker).flatMap((tool) => (tool.isInCharge ? tool.conditions : [])),
  ]);
  if (denoConfigsOf(asker).length) asked.add("deno");
  const isBundled = asker.isBundled || asked.has("browser");
  for (const name of isBundled ? [] : ["node", "node-addons", "module-sync"]) asked.add(name);
  return (name) => asked.has(name);
}

/** The source of `.` or `./subpath` in the package at `folder`. Null if the package keeps it to itself. */
export function entryOf(asker: Asker, folder: string, subpath: string): string | null | undefined {
  const manifest = manifestIn(asker.binder, asker.site, folder) ?? {};
  const map = exportsOf(manifest);
  const exported = map && mappedSource(asker, folder, map, subpath);
  if (exported || (exported === null && !asker.project.ignoresExports)) return exported;
  if (subpath === ".") return mainOf(asker, folder);
  return bestSource(asker, folder, [...versionedTypings(manifest, subpath), subpath, joinPath("src", subpath)]);
}

/** What a path to a package's folder gives, where `exports` do not count. They may still tell where an unbuilt package starts. */
export function mainOf(asker: Asker, folder: string): string | undefined {
  const manifest = manifestIn(asker.binder, asker.site, folder) ?? {};
  const fields = ["source", "types", "typings", ...(asker.format === "require" ? ["main", "module"] : ["module", "main"])];
  const mains = fields.flatMap((key) => asStrings(manifest[key]));
  return (
    bestSource(asker, folder, mains) ??
    bestSource(asker, folder, ["index"]) ??
    mappedSource(asker, folder, exportsOf(manifest) ?? {}, ".") ??
    bestSource(asker, folder, ["src/index"])
  );
}

/** The source of an entry of `exports` or `imports`. Null if there is no such entry for this importer. */
export function mappedSource(asker: Asker, folder: string, map: Json, name: string): string | null | undefined {
  const isOn = conditionsOf(asker);
  const under = (more?: RegExp): string[] =>
    targetsOf(map, name, (condition) => isOn(condition) || more?.test(condition) === true).filter((target) => target[0] === ".");
  const asked = [...new Set([...under(/^types$/), ...under()])];
  const sources = under(SOURCE_CONDITION).filter((target) => !asked.includes(target));
  // A setting that is not read here may ask for the source, and it is the source of a missing build in any case.
  const isBuilt = asked.some((target) => fileAt(asker.binder, joinPath(folder, target)));
  const found = bestSource(asker, folder, isBuilt ? asked : [...sources, ...asked]);
  if (found || (!asked.length && !asker.project.ignoresExports)) return found ?? null;
  return bestSource(asker, folder, under(BUILD_CONDITION));
}

/** The first target that has a source. Typings count only if no target leads to code. */
function bestSource({ binder, site, project }: Asker, folder: string, targets: readonly string[]): string | undefined {
  const files = targets.flatMap((target) => {
    const path = joinPath(folder, target);
    const written = fileAt(binder, path, project.moduleSuffixes) ?? indexIn(binder, path, project.moduleSuffixes);
    const isSource = written !== undefined && /\.[cm]?tsx?$/.test(written) && !DECLARATION_FILE.test(written);
    return (isSource ? written : (sourceOfOutput(binder, site, path) ?? written)) ?? [];
  });
  return files.find((file) => !DECLARATION_FILE.test(file)) ?? files[0];
}

/** The source that a built file comes from: by `outDir` and `rootDir`, or else by the usual names of such folders. */
export function sourceOfOutput(binder: Binder, site: Site, path: string): string | undefined {
  const stem = path.replace(EMITTED, "");
  // `.mjs` and `.cjs` may each have a source of their own.
  const format = /\.([cm])[jt]s$/.exec(path)?.[1];
  const sourceAt = (place: string): string | undefined =>
    (format && fileAt(binder, `${place}.${format}js`)) ?? fileAt(binder, place) ?? indexIn(binder, place);
  const root = foldersUpFrom(folderOf(path)).find((folder) => manifestIn(binder, site, folder)?.name) ?? "";
  const configured = firstOf(buildsIn(binder, site, root), ({ outDir, declarationDir, rootDir }) =>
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
