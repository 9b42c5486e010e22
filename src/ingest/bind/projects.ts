// The workspace's projects, read when first asked for and kept until one of their manifests changes.
import { messageOf } from "../../base/errors.js";
import { projectsKey } from "../facts/keys.js";
import type { BuildSettings, Language, WorkspaceFiles } from "./language.js";
import type { BuildTool, Project } from "./project.js";

/** The projects of one family. A file that none claims is `undefined`, which sees everything and is seen by everything. */
export class FamilyProjects {
  /** One key stands for all the manifests, or every file would have to record each of them. */
  readonly key: number;
  private read: ((path: string) => Project | undefined) | undefined = undefined;
  private readonly byPath = new Map<string, Project | null>();

  constructor(
    family: string,
    readonly tool: BuildTool,
    private readonly files: WorkspaceFiles,
    private readonly build: BuildSettings,
  ) {
    this.key = projectsKey(family);
  }

  of(path: string): Project | undefined {
    let project = this.byPath.get(path);
    if (project === undefined) this.byPath.set(path, (project = (this.read ??= this.readManifests())(path) ?? null));
    return project ?? undefined;
  }

  sees(from: Project | undefined, to: Project | undefined): boolean {
    return !from || !to || from.sees(to) || this.encloses(from, to);
  }

  meet(a: Project | undefined, b: Project | undefined): boolean {
    return !a || !b || a.meets(b) || this.encloses(a, b) || this.encloses(b, a);
  }

  forget(): void {
    this.read = undefined;
    this.byPath.clear();
  }

  private encloses(outer: Project, inner: Project): boolean {
    return this.tool.seesNested === true && outer.holds(inner.root);
  }

  private readManifests(): (path: string) => Project | undefined {
    const { files, tool } = this;
    const paths = [...files.paths()].filter(tool.reads).sort();
    let latest = paths[0];
    const read = (path: string): string | undefined => files.read((latest = path));
    try {
      return tool.projects({ paths: () => paths, read, report: (path, reason) => files.report?.(path, reason) }, this.build);
    } catch (error) {
      // Such as nesting that is too deep for a parser. It must not cost every file its references.
      files.report?.(latest, `cannot be understood (${messageOf(error)}), so the projects of its kind are not told apart`);
      return () => undefined;
    }
  }
}

export class Projects {
  private readonly byFamily = new Map<string, FamilyProjects>();

  constructor(languages: readonly Language[], files: WorkspaceFiles, build: BuildSettings) {
    for (const { family, buildTool } of languages)
      if (buildTool) this.byFamily.set(family, new FamilyProjects(family, buildTool, files, build));
  }

  /** Undefined for a family whose manifests are not read. */
  in(family: string): FamilyProjects | undefined {
    return this.byFamily.get(family);
  }

  /** Forgets the projects that a file may bear on, and returns their keys. */
  noteChange(path: string): number[] {
    const keys: number[] = [];
    for (const projects of this.byFamily.values()) {
      if (!projects.tool.reads(path)) continue;
      projects.forget();
      keys.push(projects.key);
    }
    return keys;
  }
}
