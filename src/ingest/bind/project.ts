// A project is what one manifest builds: a root, and the projects that it depends on. Each build tool's reader makes
// them, and errs towards seeing too much, since a dependency that is overlooked costs true edges.
import type { BuildSettings, WorkspaceFiles } from "./language.js";

/** Reads one kind of manifest. The languages of a family share one. */
export interface BuildTool {
  /** Whether a file may bear on the projects. They are read again when such a file changes, and for no other. */
  readonly reads: (path: string) => boolean;
  /** Lists only the files that `reads` takes. Gives each path its project, or undefined if no manifest claims it. */
  readonly projects: (files: WorkspaceFiles, build: BuildSettings) => (path: string) => Project | undefined;
  /** Whether code may import any file by its path, whatever the manifests say. */
  readonly importsByPath?: boolean;
  /** Whether a project sees those in the folders below it without naming them. */
  readonly seesNested?: boolean;
}

export class Project {
  /** The names that it is published under, as others write them among their `packages`. */
  readonly names = new Set<string>();
  /** The packages that it declares as dependencies, the workspace's or not, as its build tool names them. */
  readonly packages = new Set<string>();
  /** Set when its dependencies could not all be understood. */
  seesAll: boolean = false;
  /** Set when it cannot be told who depends on it. */
  isSeenByAll: boolean = false;
  private readonly dependencies = new Set<Project>();
  private readonly passedOn = new Set<Project>();
  private readonly users = new Set<Project>();
  // These are worked out when first asked for, by when every manifest has been read.
  private knownSight: { readonly projects: ReadonlySet<Project>; readonly isOpen: boolean } | undefined = undefined;
  private knownUsers: ReadonlySet<Project> | undefined = undefined;
  private readonly knownMeetings = new Map<Project, boolean>();

  constructor(
    readonly manifest: string,
    readonly root: string,
  ) {}

  /** Stands for several projects that others depend on together, which keeps the work linear. It has no files. */
  static group(): Project {
    return new Project("", "");
  }

  /** `isPassedOn` says whether those that depend on this project see the other too. */
  dependOn(others: Iterable<Project>, isPassedOn: boolean = true): void {
    for (const other of others) {
      this.dependencies.add(other);
      if (isPassedOn) this.passedOn.add(other);
      other.users.add(this);
    }
  }

  /** Whether its code can name what the other declares. */
  sees(other: Project): boolean {
    if (other === this || other.isSeenByAll) return true;
    if (!this.knownSight) {
      const projects = closureOf([this, ...this.dependencies], ({ passedOn }) => passedOn);
      this.knownSight = { projects, isOpen: [...projects].some(({ seesAll }) => seesAll) };
    }
    return this.knownSight.isOpen || this.knownSight.projects.has(other);
  }

  /** Whether a value can pass between the two: one sees the other, or some project runs both. */
  meets(other: Project): boolean {
    if (other === this) return true;
    let meets = this.knownMeetings.get(other);
    if (meets === undefined) {
      meets =
        this.sees(other) || other.sees(this) || [...this.allUsers].some((user) => user.manifest && other.allUsers.has(user));
      this.knownMeetings.set(other, meets);
    }
    return meets;
  }

  /** Whether a file or folder lies under its root. */
  holds(path: string): boolean {
    return !this.root || path === this.root || (path.startsWith(this.root) && path[this.root.length] === "/");
  }

  private get allUsers(): ReadonlySet<Project> {
    return (this.knownUsers ??= closureOf([this], ({ users }) => users));
  }
}

function closureOf(starts: readonly Project[], next: (project: Project) => Iterable<Project>): Set<Project> {
  const reached = new Set(starts);
  for (const project of reached) for (const other of next(project)) reached.add(other);
  return reached;
}
