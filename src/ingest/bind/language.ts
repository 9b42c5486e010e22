// What a language supplies. Each is a folder in languages/ and a line in languages/registry.ts.
import type { Mount } from "../../base/paths.js";
import type { Conventions } from "./conventions.js";
import type { Platform } from "../../config/platform.js";
import type { WrittenRule } from "../../config/rules.js";
import type { Dependencies, InstalledFiles } from "./installed.js";
import type { Policy } from "./policy.js";
import type { BuildTool } from "./project.js";
import type { SiteRules } from "./site-rules.js";
import type { FactsBuilder } from "../facts/builder.js";
import type { ProtocolRules } from "./protocol-rules.js";

export interface Language {
  /** As users write it in filters and in graphrag.json. */
  readonly name: string;
  /** Languages of one family see each other's namespaces and stubs. */
  readonly family: string;
  /** Set for prose and data, which have sections and no references. */
  readonly hasNoCode?: boolean;
  /** Set where no code imports its files: tools and tests find them by their paths, as they do data. */
  readonly isReadByPath?: boolean;
  /** Lower case, with the dot. */
  readonly extensions: readonly string[];
  /** Whole file names, such as `Rakefile`. */
  readonly fileNames?: readonly string[];
  /** Programs in a `#!` line, without a version. */
  readonly interpreters?: readonly string[];
  /** Decides by content where several languages list an extension. Those that have this are asked first. */
  readonly claims?: (text: string) => boolean;
  /** The folder under languages/ whose stubs/ this language reads at build time. They get paths `stub:FOLDER/FILE`. */
  readonly stubs?: string;
  /** A pure function of `facts.path`, `facts.text` and the environment. It runs in a worker thread. */
  readonly extract: (facts: FactsBuilder, environment: Environment) => Promise<void> | void;
  /** Works out, from build files and flags, what extraction must know besides a file's text. */
  readonly environments?: (files: WorkspaceFiles, build: BuildSettings) => (path: string) => Environment;
  /** A sentence for the user, if a build file that would make its answers better is missing. */
  readonly adviceOnBuild?: (files: WorkspaceFiles) => string | undefined;
  /** Where the projects of its whole family come from. */
  readonly buildTool?: BuildTool;
  /** Whether what stands in the place of a class's superclass may be an interface, which the class then implements. */
  readonly mixesBases?: boolean;
  readonly dependencies?: Dependencies;
  readonly policy: Policy;
  /** What the language runs without its being named. */
  readonly protocols?: ProtocolRules;
  readonly conventions: Conventions;
  /** When a use is certainly wrong. A language without them only ever has names that are gone. */
  readonly siteRules?: SiteRules;
}

/** Plain data that survives JSON, such as a file's macros. A file is extracted again when its environment changes. */
export type Environment = Readonly<Record<string, unknown>> | undefined;

/** The flags and settings that say how the workspace is built. Paths are relative to the workspace. */
export interface BuildSettings {
  /** The absolute path of the workspace, to make sense of the absolute paths in build files. */
  readonly root: string;
  /** What the workspace is called. Never take it from `root`, which a worktree does not share. */
  readonly name: string;
  /** The solution, project or compilation database that was named as the workspace. */
  readonly projectFile?: string;
  readonly includePaths: readonly string[];
  /** `NAME` or `NAME=VALUE`. */
  readonly defines: readonly string[];
  readonly configuration?: string;
  /** Set if the user named one. It then wins over what build files say. */
  readonly platform?: Platform;
  /** The user's descriptions of wiring. Those of one member hold for all, since a sender and its listener may lie apart. */
  readonly rules?: readonly WrittenRule[];
  /** Set where several folders were named. Only they may be read, and not `root`. */
  readonly mounts?: readonly Mount[];
  /** In a workspace of several repositories, the settings of each. Their paths too are the workspace's. */
  readonly members?: readonly (BuildSettings & { readonly path: string })[];
}

/** The files of the workspace, of every sort. Whoever provides this keeps track of what was read, as an input. */
export interface WorkspaceFiles {
  paths(): Iterable<string>;
  /** The links to other places in the workspace, each with the path without links that it leads to, or null if there is none. */
  links?(): ReadonlyMap<string, string | null>;
  /** The text of any file inside the workspace, also an ignored one, or undefined. */
  read(path: string): string | undefined;
  /** The packages on this machine. Ask again after each change. */
  installed?(): InstalledFiles;
  /** Reports a build file that could not be understood, for `status`. */
  report?(path: string, reason: string): void;
}
