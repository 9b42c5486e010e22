// Finds the file that a module specifier names, with no build and no installed dependencies.
import { isBuiltin } from "node:module";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import type { Site } from "../../../bind/unit.js";
import { asStrings, fileAt, firstOf, indexIn, matchPattern } from "./files.js";
import { entryOf, packageFolder, privateImport, sourceOfOutput, splitSpecifier } from "./packages.js";
import { mappedPath, projectsOf } from "./tsconfig.js";

/** Aliases that frameworks set up in configuration that is code or is generated, and where they point in a package. */
const USUAL_ALIASES = { "@/*": ["src/*", "*"], "~/*": ["src/*", "app/*", "*"], $lib: ["src/lib"], "$lib/*": ["src/lib/*"] };

/** The path of the file; null if it should be in the workspace and is not; undefined if it is a library. */
export function resolveSpecifier(binder: Binder, site: Site, folder: string, written: string): string | null | undefined {
  // Bundlers take options after the path.
  const specifier = written.replace(/\?.*/, "");
  if (/^\.\.?(?:\/|$)/.test(specifier)) return relative(binder, site, folder, specifier) ?? null;
  if (specifier.startsWith("node:")) return undefined;
  const mapped = byProject(binder, site, folder, specifier);
  if (mapped || isBuiltin(specifier)) return mapped;
  if (specifier.startsWith("#")) return privateImport(binder, site, folder, specifier);
  const usual = specifier.startsWith("/") ? { value: "*", star: specifier } : matchPattern(USUAL_ALIASES, specifier);
  if (usual) {
    const root = foldersUpFrom(folder).find((above) => binder.files.has(joinPath(above, "package.json"))) ?? "";
    return (
      firstOf(asStrings(usual.value), (target) =>
        moduleAt(
          binder,
          site,
          joinPath(
            root,
            target.replace("*", () => usual.star),
          ),
        ),
      ) ?? null
    );
  }
  const { name, subpath } = splitSpecifier(specifier);
  const home = packageFolder(binder, site, folder, name);
  return home === undefined ? undefined : entryOf(binder, site, home, subpath);
}

function moduleAt(binder: Binder, site: Site, path: string): string | undefined {
  return fileAt(binder, path) ?? folderModule(binder, site, path) ?? sourceOfOutput(binder, site, path);
}

function folderModule(binder: Binder, site: Site, folder: string): string | undefined {
  return binder.files.has(joinPath(folder, "package.json")) ? entryOf(binder, site, folder, ".") : indexIn(binder, folder);
}

function relative(binder: Binder, site: Site, folder: string, specifier: string): string | undefined {
  const path = joinPath(folder, specifier);
  if (path.startsWith("..")) return undefined;
  const direct = /(?:^|\/)\.{0,2}$/.test(specifier) ? folderModule(binder, site, path) : moduleAt(binder, site, path);
  if (direct) return direct;
  // `rootDirs` lays several folders over each other.
  return firstOf(projectsOf(binder, site, folder), ({ rootDirs = [] }) => {
    const own = rootDirs.findLast((root) => !root || path.startsWith(`${root}/`));
    return own === undefined ? own : firstOf(rootDirs, (root) => moduleAt(binder, site, joinPath(root, path.slice(own.length))));
  });
}

function byProject(binder: Binder, site: Site, folder: string, specifier: string): string | undefined {
  return firstOf(projectsOf(binder, site, folder), (project) => {
    const match = matchPattern(project.paths ?? {}, specifier);
    const targets = asStrings(match?.value).map((target) =>
      mappedPath(
        project,
        target.replace("*", () => match!.star),
      ),
    );
    if (project.baseUrl !== undefined && !isBuiltin(specifier)) targets.push(joinPath(project.baseUrl, specifier));
    return firstOf(targets, (path) => moduleAt(binder, site, path));
  });
}
