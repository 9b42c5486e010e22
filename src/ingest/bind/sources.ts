// All that a binder reads. It outlives the passes, and nothing in it changes while one is under way.
import { AlteredProgram } from "./altered-program.js";
import { Listing } from "./file-tree.js";
import { type InstalledFiles, NOTHING_INSTALLED } from "./installed.js";
import type { BuildSettings, Language, WorkspaceFiles } from "./language.js";
import { Program } from "./program.js";
import { Projects } from "./projects.js";
import { Stubs } from "./stubs.js";
import { Givers } from "./templates/givers.js";

export class Sources {
  readonly projects: Projects;
  private knownListing: Listing | undefined = undefined;

  constructor(
    readonly languages: readonly Language[],
    readonly files: WorkspaceFiles,
    readonly build: BuildSettings,
    readonly program: Program = new Program(),
    readonly stubs: Stubs = new Stubs(languages),
    private readonly installation: Pick<WorkspaceFiles, "installed"> = files,
    readonly givers: Givers = new Givers(),
  ) {
    this.projects = new Projects(languages, files, build);
  }

  /** A copy that can be altered while this one stays as it is. */
  branch(files: WorkspaceFiles): Sources {
    return new Sources(
      this.languages,
      files,
      this.build,
      new AlteredProgram(this.program),
      this.stubs,
      this.installation,
      this.givers.copy(),
    );
  }

  get installed(): InstalledFiles {
    return this.installation.installed?.() ?? NOTHING_INSTALLED;
  }

  get listing(): Listing {
    return (this.knownListing ??= new Listing(this.files.paths()));
  }

  /** For when a file has come or gone. */
  forgetListing(): void {
    this.knownListing = undefined;
  }
}
