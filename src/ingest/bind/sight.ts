// What a file can reach in other projects. A name needs a project that its own sees. A value, and so a match by name or
// by shape, needs only one that it meets. Every question here is recorded.
import { folderOf } from "../../base/paths.js";
import { memberAt } from "../../config/members.js";
import { Op } from "../facts/facts.js";
import { memberKey } from "../facts/keys.js";
import type { Binder } from "./binder.js";
import { resolve } from "./evaluate.js";
import { foldersUpFrom, joinPath } from "./file-tree.js";
import { isInstalled } from "./installed.js";
import type { Project } from "./project.js";
import type { Decl, Unit } from "./unit.js";

const NO_PROJECTS: readonly Project[] = [];

/** Undefined if no manifest claims the file. */
export function projectOf(binder: Binder, unit: Unit): Project | undefined {
  return unit.isLibrary ? undefined : binder.projects(unit)?.of(unit.path);
}

/** The top of the one of several repositories that a file is in, or else the workspace's. It changes only with the settings. */
export function repositoryOf({ build }: Binder, unit: Unit): string {
  return memberAt(build.members ?? [], unit.path)?.path ?? "";
}

/** The root of a file's project, or else the top of its repository. */
export function projectRootOf(binder: Binder, unit: Unit): string {
  return projectOf(binder, unit)?.root ?? repositoryOf(binder, unit);
}

/** The nearest folder around a file that has one of these files, or else the top of its repository. */
export function rootMarkedBy(binder: Binder, unit: Unit, ...marks: string[]): string {
  const isRoot = (folder: string): boolean => marks.some((mark) => binder.files.has(joinPath(folder, mark)));
  return foldersUpFrom(folderOf(unit.path)).find(isRoot) ?? repositoryOf(binder, unit);
}

/** Whether the manifests let a file name what lies at a path: a file, or a manifest for its whole project. */
export function seesPath(binder: Binder, from: Unit, path: string): boolean {
  const projects = from.isLibrary ? undefined : binder.projects(from);
  return !projects || projects.sees(projects.of(from.path), projects.of(path));
}

/** Whether a file can name what another declares. */
export function sees(binder: Binder, from: Unit, to: Unit): boolean {
  if (from === to) return true;
  if (to.library) {
    const project = to.library.serves && projectOf(binder, from);
    return !project || to.library.serves!(project);
  }
  // Nothing records what a package's own code looks up.
  if (isInstalled(from)) return false;
  if (seesPath(binder, from, to.path)) return true;
  const target = projectOf(binder, to)!;
  return undeclaredProjects(binder, from).some((project) => project.sees(target));
}

/** Those of the declarations that a file can name. */
export function seenFrom(binder: Binder, from: Unit, decls: readonly Decl[]): readonly Decl[] {
  // Where no manifest tells, a repository's own name hides another's.
  if (
    decls.length > 1 &&
    binder.build.members?.length &&
    decls.some(({ unit }) => !unit.isLibrary && !areApart(binder, from, unit))
  )
    decls = decls.filter(({ unit }) => !areApart(binder, from, unit));
  for (let index = 0; index < decls.length; index++)
    if (!sees(binder, from, decls[index].unit)) return decls.filter(({ unit }) => sees(binder, from, unit));
  return decls;
}

/** Whether a value can pass between two files. */
export function meet(binder: Binder, from: Unit, to: Unit): boolean {
  if (areApart(binder, from, to)) return importedUnits(binder, from).has(to);
  const own = from === to ? undefined : projectOf(binder, from);
  if (!own) return true;
  const projects = binder.projects(from)!;
  const meets = (project: Project): boolean => projects.meet(project, projectOf(binder, to));
  return meets(own) || undeclaredProjects(binder, from).some(meets);
}

/** Whether a value in a file may have a member of that name from the workspace. */
export function mayMeetMember(binder: Binder, unit: Unit, name: string): boolean {
  const key = memberKey(unit.language.family, name);
  if (!binder.isPublished(key)) return false;
  const own = projectOf(binder, unit);
  if (!own) return true;
  const projects = binder.projects(unit)!;
  const meetsOne = (project: Project): boolean =>
    binder.memoByName({ unit }, project.manifest, name, true, () =>
      binder.somePublisher(key, (path) => projects.meet(project, projects.of(path))),
    );
  return meetsOne(own) || undeclaredProjects(binder, unit).some(meetsOne);
}

/** The files that a file imports by itself. */
export function importedUnits(binder: Binder, unit: Unit): ReadonlySet<Unit> {
  return binder.memo({ unit }, `imports of ${unit.path}`, new Set<Unit>(), () => {
    const units = new Set<Unit>();
    for (let node = 1; node < unit.nodeCount; node++) {
      if (unit.op(node) !== Op.module) continue;
      const { type, candidates } = resolve(binder, unit, node);
      const imported = type?.kind === "module" ? type.unit : candidates[0]?.decl.unit;
      if (imported) units.add(imported);
    }
    return units;
  });
}

/** Whether two files lie in two repositories, and no manifests say what those have to do with each other. */
export function areApart(binder: Binder, a: Unit, b: Unit): boolean {
  if (!binder.build.members?.length || a.isLibrary || b.isLibrary) return false;
  return repositoryOf(binder, a) !== repositoryOf(binder, b) && !(projectOf(binder, a) && projectOf(binder, b));
}

/** The projects that a file imports from, though no manifest connects them with its own. */
function undeclaredProjects(binder: Binder, unit: Unit): readonly Project[] {
  const projects = binder.projects(unit)!;
  if (!projects.tool.importsByPath) return NO_PROJECTS;
  const own = projects.of(unit.path);
  const imported = new Set(Array.from(importedUnits(binder, unit), (other) => projectOf(binder, other)));
  return [...imported].filter((project): project is Project => !projects.sees(own, project));
}
