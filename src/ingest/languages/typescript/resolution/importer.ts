// All that the meaning of a specifier depends on, besides its text: where it is written, under which project, and in what form.
import { folderOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom } from "../../../bind/file-tree.js";
import type { Site } from "../../../bind/unit.js";
import { isTestPath } from "../../../files/conventions.js";
import { DYNAMIC_IMPORT, REQUIRE, REQUIRED_FILE } from "../conventions.js";
import { toolOf } from "../tool-settings.js";
import { usesDeno } from "./deno.js";
import { manifestIn } from "./files.js";
import { type Project, projectsOfFile } from "./tsconfig.js";

export interface Importer {
  /** Importers with one key resolve alike. */
  readonly key: string;
  readonly path: string;
  readonly folder: string;
  readonly project: Project;
  readonly otherProjects: readonly Project[];
  readonly format: "import" | "require";
  /** Whether its project says that a bundler runs it, and not Node. */
  readonly isBundled: boolean;
  /** A tool's configuration is run by Node, under none of the aliases that it sets up. */
  readonly role: "source" | "test" | "configuration";
}

/** An importer while it is being asked about. */
export interface Asker extends Importer {
  readonly binder: Binder;
  readonly site: Site;
}

/** `mode` is that of the module's node. */
export function importerAt(binder: Binder, site: Site, mode: string): Importer {
  const { path } = site.unit;
  return binder.memoByName<Importer | undefined>(site, `importer ${mode}`, path, undefined, () => {
    const folder = folderOf(path);
    const { own, others } = projectsOfFile(binder, site, path);
    const isRequired =
      mode === REQUIRE || mode === REQUIRED_FILE || (mode !== DYNAMIC_IMPORT && isEmittedAsRequire(binder, site, own));
    const format = isRequired ? "require" : "import";
    const role = toolOf(path) ? "configuration" : isTestPath(path) ? "test" : "source";
    const isCompiled = own.checksJavaScript === true || !/\.[cm]?jsx?$/.test(path);
    const isBundled = isCompiled && (own.moduleResolution === "bundler" || own.module === "preserve");
    // A scope of an import map may be a single file.
    const key = [usesDeno(binder) ? path : folder, own.path, others.length, format, isBundled, role].join("\n");
    return { key, path, folder, project: own, otherProjects: others, format, isBundled, role };
  })!;
}

/** The folder of the nearest package.json. */
export function packageScope(binder: Binder, site: Site, folder: string): string | undefined {
  return foldersUpFrom(folder).find((above) => manifestIn(binder, site, above));
}

function isEmittedAsRequire(binder: Binder, site: Site, { module, moduleResolution }: Project): boolean {
  const { path } = site.unit;
  if (!/\.tsx?$/.test(path)) return /\.c[jt]s$/.test(path);
  if (!/^node(?:next|1[68]|2\d)$/.test(module ?? moduleResolution ?? "")) return module === "commonjs";
  return manifestIn(binder, site, packageScope(binder, site, folderOf(path)) ?? "")?.type !== "module";
}
