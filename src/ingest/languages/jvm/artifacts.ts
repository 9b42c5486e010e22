// The projects of Maven and Gradle in one index, since each can depend on what the other publishes.
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { Project } from "../../bind/project.js";
import { ProjectIndex } from "../manifests.js";

/** A part of a name that the build fills in: `${scala.version}`, `$name`, or a filtered `@project.groupId@`. */
const UNKNOWN_PART = /\$\{[^}]*\}|\$[\w.]+|@[\w.]+@/;

export class Artifacts extends ProjectIndex {
  private readonly published: { readonly project: Project; readonly artifact: string }[] = [];
  private readonly groups = new Map<Project, string>();
  /** Folders that a project compiles though they are another's. */
  private readonly sharedFolders = new Set<string>();
  private knownParents: ReadonlySet<Project | undefined> | undefined = undefined;

  /** `group` is "" if it is not known. */
  publish(project: Project, group: string, artifact: string): void {
    if (group && !UNKNOWN_PART.test(group)) this.groups.set(project, group);
    if (UNKNOWN_PART.test(artifact)) project.isSeenByAll = true;
    this.name(project, artifact, group && !UNKNOWN_PART.test(group + artifact) ? `${group}:${artifact}` : "");
    this.published.push({ project, artifact });
  }

  /** Returns whether any project of the workspace may be meant. */
  require(project: Project, group: string, artifact: string, isPassedOn: boolean): boolean {
    project.packages.add(`${group}:${artifact}`);
    const fits = (other: Project): boolean => UNKNOWN_PART.test(group) || (this.groups.get(other) ?? group) === group;
    const [start, ...rest] = artifact.split(UNKNOWN_PART);
    const meant = !rest.length
      ? this.nearest(artifact, project, (other) => other !== project && fits(other))
      : this.published
          .filter((other) => other.artifact.startsWith(start) && other.artifact.endsWith(rest.at(-1)!) && fits(other.project))
          .map((other) => other.project);
    project.dependOn(meant, isPassedOn);
    return meant.length > 0;
  }

  /** A folder of sources, as a build file writes it. One that starts with a variable may start at any folder above. */
  addSources(project: Project, written: string): void {
    const [start, ...rest] = written.replaceAll("\\", "/").split(UNKNOWN_PART);
    const tail = rest.at(-1)?.replace(/^\//, "");
    const folders =
      tail && !start ? foldersUpFrom(project.root).map((top) => joinPath(top, tail)) : [joinPath(project.root, start)];
    for (const folder of folders) {
      if (this.holding(folder) === project) continue;
      this.sharedFolders.add(folder);
      project.dependOn(this.holdingAny(rest.length ? [] : [folder]));
    }
  }

  /**
   * Build scripts and shared sources are nobody's. Nor are the files that lie between the modules of a project that has
   * some, as its own sources are in `src`.
   */
  claiming(path: string): Project | undefined {
    const project = this.holding(path);
    if (!project || /\.(?:kts|sbt|sc)$/.test(path)) return undefined;
    if (this.sharedFolders.size && foldersUpFrom(path).some((folder) => this.sharedFolders.has(folder))) return undefined;
    this.knownParents ??= new Set(Array.from(this.all, (inner) => this.around(inner)));
    return !this.knownParents.has(project) || path.startsWith(`${joinPath(project.root, "src")}/`) ? project : undefined;
  }
}
