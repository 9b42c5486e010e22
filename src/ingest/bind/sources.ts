// All that a binder reads. It outlives the passes, and nothing in it changes while one is under way.
import { Listing } from "./file-tree.js";
import type { BuildSettings, Language, WorkspaceFiles } from "./language.js";
import { Program } from "./program.js";
import { Stubs } from "./stubs.js";

export class Sources {
  readonly program = new Program();
  readonly stubs: Stubs;
  private knownListing: Listing | undefined = undefined;

  constructor(
    languages: readonly Language[],
    readonly files: WorkspaceFiles,
    readonly build: BuildSettings,
  ) {
    this.stubs = new Stubs(languages);
  }

  get listing(): Listing {
    return (this.knownListing ??= new Listing(this.files.paths()));
  }

  /** For when a file has come or gone. */
  forgetListing(): void {
    this.knownListing = undefined;
  }
}
