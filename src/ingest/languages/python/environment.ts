// Finds the virtual environment that a file would run in, and the packages in it.
import { createHash } from "node:crypto";
import os from "node:os";
import { folderOf, nameOf } from "../../../base/paths.js";
import type { Binder } from "../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { type Dependencies, type InstalledPackage, isInstalled } from "../../bind/installed.js";
import type { Site } from "../../bind/unit.js";
import { MANIFESTS, normalized, requiredNames } from "./projects.js";

const STORE = "site-packages";
const USUAL_NAMES = [".venv", "venv", "env", ".env", ".virtualenv", "virtualenv"];
const PROJECT_FILES = [...MANIFESTS, "requirements.txt", "Pipfile"];
const METADATA_FOLDER = /^([^-]+)-([^-]+).*\.(?:dist|egg)-info$/;

export const dependencies: Dependencies = {
  installer: "pip install, into a .venv",
  isInstalled(binder, name, site) {
    const store = sitePackages(binder, site);
    return store !== undefined && distributionsIn(binder, store).some((other) => normalized(other.name) === name);
  },
  declared({ files }, { unit }) {
    const lists = foldersUpFrom(folderOf(unit.path)).map((folder) => joinPath(folder, "requirements.txt"));
    const manifest = lists.find((path) => files.has(path));
    return manifest ? { manifest, packages: requiredNames((files.read(manifest) ?? "").split("\n")) } : undefined;
  },
  packageOf(binder, unit) {
    const store = sitePackages(binder, unit.decl(0).site)!;
    const path = unit.path.slice(store.length + 1);
    const all = distributionsIn(binder, store);
    const top = normalized(path.replace(/[/.].*/, ""));
    // A distribution need not be named after its packages, and lists its files.
    const { name, version } = all.find((one) => normalized(one.name) === top) ??
      all.find(({ folder }) => `\n${binder.files.read(`${folder}/RECORD`)}`.includes(`\n${path},`)) ?? { name: top };
    return { name, version };
  },
};

/** The installed path of the folder that holds the packages. */
export function sitePackages(binder: Binder, site: Site): string | undefined {
  const { path } = site.unit;
  if (isInstalled(site.unit)) return path.slice(0, path.lastIndexOf(`/${STORE}/`) + STORE.length + 1);
  const folder = folderOf(path);
  return binder.memo(site, `python environment ${folder}`, undefined, () => {
    const roots = foldersUpFrom(folder).filter(
      (root) => !root || PROJECT_FILES.some((name) => binder.files.has(joinPath(root, name))),
    );
    for (const environment of environmentsFor(binder, roots)) {
      const store = storeOf(binder, environment);
      if (store) return store;
    }
    return undefined;
  });
}

/** The project's own first. The one that is active in the shell may well be another project's. */
function* environmentsFor(binder: Binder, roots: readonly string[]): Generator<string> {
  const { installed, files } = binder;
  const placeOf = (path: string): string => [installed.workspaceFolder(), path].filter(Boolean).join("/");
  for (const root of roots) for (const name of USUAL_NAMES) yield joinPath(root, name);
  for (const root of roots.filter((folder) => files.has(joinPath(folder, "poetry.lock")))) {
    const cache = process.platform === "darwin" ? "Library/Caches" : ".cache";
    const home = `${installed.variable("XDG_CACHE_HOME") ?? `${os.homedir()}/${cache}`}/pypoetry/virtualenvs`;
    for (const name of installed.namesIn(home).toReversed())
      if (name.includes(`-${digestOf(placeOf(root))}-py`)) yield `${home}/${name}`;
  }
  for (const root of roots.filter((folder) => files.has(joinPath(folder, "Pipfile")))) {
    const home = installed.variable("WORKON_HOME") ?? `${os.homedir()}/.local/share/virtualenvs`;
    if (installed.namesIn(home).length) yield `${home}/${nameOf(placeOf(root))}-${digestOf(placeOf(joinPath(root, "Pipfile")))}`;
  }
  for (const variable of ["VIRTUAL_ENV", "CONDA_PREFIX"]) {
    const active = installed.variable(variable);
    if (active) yield active;
  }
}

/** Poetry and Pipenv name an environment by this digest of its project's place. */
function digestOf(place: string): string {
  return createHash("sha256").update(place).digest("base64url").slice(0, 8);
}

function storeOf({ installed }: Binder, environment: string): string | undefined {
  const libraries = installed.namesIn(environment).filter((name) => name.toLowerCase() === "lib");
  for (const library of libraries.map((name) => `${environment}/${name}`)) {
    // Windows has no folder for the interpreter's version.
    for (const name of installed.namesIn(library).toReversed()) {
      const place = name === STORE ? `${library}/${STORE}` : /^py/.test(name) ? `${library}/${name}/${STORE}` : undefined;
      const store = place && installed.locate({ place, within: STORE });
      if (store) return store;
    }
  }
  return undefined;
}

function distributionsIn(binder: Binder, store: string): (InstalledPackage & { readonly folder: string })[] {
  return [...binder.installed.entries(store).keys()].flatMap((entry) => {
    const [, name, version] = METADATA_FOLDER.exec(entry) ?? [];
    return name ? { name, version, folder: `${store}/${entry}` } : [];
  });
}
