// The places where a file's absolute imports are looked for. Python's path depends on how a program is started, so this puts
// together what the packaging, pytest's settings and the folders say. https://docs.python.org/3/library/sys_path_init.html
import { folderOf, nameOf } from "../../../base/paths.js";
import type { Binder } from "../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { sharedFolders } from "../../bind/names.js";
import { projectOf, repositoryOf, seesPath } from "../../bind/sight.js";
import type { Unit } from "../../bind/unit.js";
import { isTestPath } from "../../files/conventions.js";
import { detailsOf } from "./details.js";
import { type Packaging, type Placement, readPackaging } from "./packaging.js";
import { MANIFESTS, normalized } from "./projects.js";
import { pytestSettings } from "./pytest-settings.js";

/** Each list is in order. */
export interface SearchPath {
  /** What comes before the standard library: the folder of the program, and pytest's `pythonpath`. */
  readonly first: readonly Placement[];
  /** Those, what its project installs, and the folders around it that a program may be started in. */
  readonly likely: readonly Placement[];
  /** Folders that are on the path only if some program puts them there, and so yield to any library of that name. */
  readonly last: readonly Placement[];
  /** The same for two paths with the same `first` and `likely`. */
  readonly spelling: string;
}

type Role = "test" | "script" | "module";

const SOURCE_FOLDERS = ["src", "lib"];
const SCRIPT_FOLDERS = /^(?:scripts?|bin|examples?|samples?|tools|notebooks)$/;
const PROGRAMS = ["__main__.py", "manage.py", "main.py"];
/** What stands beside a project's packages and is not installed, as setuptools' discovery has it. */
const UNINSTALLED = /^(?:ci|bin|docs?|tests?|examples?|scripts|tools|utils?|build|dist|tasks|bench(?:marks?)?|news|[._].*)$/;
const NO_PATH: SearchPath = { first: [], likely: [], last: [], spelling: "python path" };

const roles = new WeakMap<Unit, Role>();

const atTop = (folder: string): Placement => ({ name: "", folder });
const isPackage = ({ files }: Binder, folder: string): boolean => files.has(joinPath(folder, "__init__.py"));
const hasAny = ({ files }: Binder, folder: string, names: readonly string[]): boolean =>
  names.some((name) => files.has(joinPath(folder, name)));

/** Files of one folder and one role have the same path. */
export function roleOf(unit: Unit): Role {
  let role = roles.get(unit);
  if (!role) roles.set(unit, (role = isTestPath(unit.path) ? "test" : detailsOf(unit.decl(0)).isScript ? "script" : "module"));
  return role;
}

export function searchPathOf(binder: Binder, unit: Unit, role: Role): SearchPath {
  const folder = folderOf(unit.path);
  const isNotebook = unit.path.endsWith(".ipynb");
  return binder.memo({ unit }, `python path ${role} ${isNotebook} ${folder}`, NO_PATH, () => {
    const above = foldersUpFrom(folder);
    const projects = above.filter((root) => hasAny(binder, root, MANIFESTS)).map((root) => packagingAt(binder, unit, root));
    const own = projects.slice(0, 1).flatMap((project) => placementsOf(binder, project));
    const { pythonPath, importMode } = pytestSettings(binder, unit, folder);
    const plain = above.filter((path) => !isPackage(binder, path));
    const projectRoot = projects[0]?.root ?? repositoryOf(binder, unit);
    const isWithin = (path: string, outer: string): boolean => outer !== projectRoot && path.startsWith(`${outer}/`);
    // Such a folder is part of a dotted name, though it has no `__init__.py`.
    const isNamespace = (path: string): boolean =>
      path.length > projectRoot.length &&
      (own.some((placed) => isWithin(path, placed.folder) || (placed.name && placed.folder === path)) ||
        above.some((outer) => outer.length > projectRoot.length && isWithin(path, outer) && isPackage(binder, outer)));
    const [base] = plain;
    const isApart = role === "test" && importMode === "importlib";
    const isStart =
      // By the time that it loads a test, pytest has imported most of the standard library.
      role === "test"
        ? base === projectRoot
        : !isNamespace(base ?? "") &&
          ((role === "script" && base === folder) ||
            base === projectRoot ||
            (base === folder && SCRIPT_FOLDERS.test(nameOf(base))) ||
            hasAny(binder, base ?? "", PROGRAMS) ||
            (!projects.length && SOURCE_FOLDERS.includes(nameOf(base ?? ""))));
    const isDoubtful = (path: string): boolean => (isApart ? path.length > projectRoot.length : isNamespace(path));
    const around = plain.filter((path) => !isDoubtful(path));
    const sources = around.flatMap((root) => SOURCE_FOLDERS.map((name) => joinPath(root, name)));
    const first = [...(isNotebook ? [folder] : []), ...(isStart && base !== undefined ? [base] : []), ...pythonPath];
    const inner = around.filter((path) => path.length > projectRoot.length);
    const early =
      role !== "test"
        ? [...first, ...inner]
        : importMode === "prepend"
          ? [...plain.slice(0, 1).filter((path) => path !== projectRoot), ...inner, ...pythonPath]
          : pythonPath;
    const likely = [
      ...early.map(atTop),
      ...own,
      ...[...around, ...sources.filter((path) => binder.files.hasFolder(path) && !isPackage(binder, path))].map(atTop),
    ];
    return {
      first: first.map(atTop),
      likely,
      spelling: `python path ${JSON.stringify([first, likely])}`,
      last: [...plain.filter(isDoubtful), ...(role === "script" ? [folder] : [])].map(atTop),
    };
  });
}

function packagingAt(binder: Binder, unit: Unit, root: string): Packaging {
  const empty: Packaging = { root, name: "", placements: [], listed: new Set() };
  return binder.memo({ unit }, `python packaging ${root}`, empty, () => readPackaging(binder.files, root));
}

function placementsOf(binder: Binder, { root, placements }: Packaging): readonly Placement[] {
  if (placements.some(({ name }) => !name)) return placements;
  const sources = SOURCE_FOLDERS.map((name) => joinPath(root, name));
  return [...placements, ...sources.filter((path) => binder.files.hasFolder(path) && !isPackage(binder, path)).map(atTop)];
}

/** Where the workspace's projects that the file's own may use install a top-level name: those that it names, and then the nearest. */
export function projectsWith(binder: Binder, unit: Unit, top: string): Placement[] {
  const found = binder.memo<[Packaging, Placement][]>({ unit }, `python projects with ${top}`, [], () =>
    allPlacements(binder, unit).filter(([project, placed]) => installs(binder, project, placed, top)),
  );
  const required = found.length > 1 ? projectOf(binder, unit)?.packages : undefined;
  const here = `${folderOf(unit.path)}/`;
  const rankOf = ({ name, root }: Packaging): number =>
    (required?.has(normalized(name)) ? here.length : 0) + sharedFolders(`${root}/`, here);
  const seen = found.filter(([{ root }]) => seesPath(binder, unit, joinPath(root, MANIFESTS[0])));
  // The workspace may itself be a package.
  const whole = top === binder.build.name && isPackage(binder, "") ? [{ name: top, folder: "" }] : [];
  return [...seen.sort(([a], [b]) => rankOf(b) - rankOf(a)).map(([, placed]) => placed), ...whole];
}

function allPlacements(binder: Binder, unit: Unit): readonly [Packaging, Placement][] {
  return binder.memo<[Packaging, Placement][]>({ unit }, "python placements", [], () => {
    const roots = new Set(MANIFESTS.flatMap((manifest) => binder.files.named(manifest).map(folderOf)));
    return [...roots].flatMap((root) => {
      const project = packagingAt(binder, unit, root);
      const isFlat = !project.placements.some(({ name }) => !name) && !isPackage(binder, root);
      return [...placementsOf(binder, project), ...(isFlat ? [atTop(root)] : [])].map((placed): [Packaging, Placement] => [
        project,
        placed,
      ]);
    });
  });
}

/** Beside a manifest lies much that is not installed. */
function installs(binder: Binder, { root, listed }: Packaging, { name, folder }: Placement, top: string): boolean {
  if (name) return name.split(".")[0] === top;
  const path = joinPath(folder, top);
  if (folder === root && !listed.has(top))
    return isPackage(binder, path) || (!UNINSTALLED.test(top) && binder.files.hasFolder(path));
  return binder.files.hasFolder(path) || hasAny(binder, folder, [`${top}.py`, `${top}.pyi`]);
}

/** The path that a dotted name has under a placement. A name that only leads to the placement has none. */
export function pathUnder({ name, folder }: Placement, dottedName: string): string | undefined {
  const isUnder = !name || dottedName === name || dottedName.startsWith(`${name}.`);
  return isUnder ? joinPath(folder, ...dottedName.slice(name.length).split(".")) : undefined;
}

/** The names by which the file's own path imports a file or a folder, the shortest first. */
export function dottedNamesOf(binder: Binder, unit: Unit, path: string): string[] {
  const { likely } = searchPathOf(binder, unit, roleOf(unit));
  const module = path.replace(/(?:\/__init__)?\.pyi?$/, "");
  const names = likely.flatMap(({ name, folder }) =>
    !folder || `${module}/`.startsWith(`${folder}/`)
      ? [name, ...module.slice(folder.length).split("/")].filter(Boolean).join(".") || []
      : [],
  );
  return [...new Set(names)].sort((a, b) => a.length - b.length);
}
