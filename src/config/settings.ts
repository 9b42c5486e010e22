// Merges flags, the environment and graphrag.json. This loads before the MCP handshake, so it imports nothing heavy.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { RequestError, UsageError } from "../base/errors.js";
import { hashText } from "../base/hash.js";
import { CONFIG_FILE, DEFINE, readConfigFile } from "./config-file.js";
import { locateWorkspace } from "./locate.js";
import { parsePlatform, type Platform, PLATFORM_FORMS } from "./platform.js";

export { CONFIG_FILE };

export const DEFAULT_DATA_FOLDER = ".graphrag";
const DEFAULT_MAX_FILE_MEGABYTES = 32;

/** What was given on the command line. For `watch` and `gitignore` only `false` counts, as the flags only turn them off. */
export interface SettingsFlags {
  readonly workspace?: string;
  readonly dataDir?: string;
  readonly watch?: boolean;
  readonly gitignore?: boolean;
  readonly includePaths?: readonly string[];
  readonly defines?: readonly string[];
  readonly configuration?: string;
  readonly platform?: string;
}

/** Plain data, fit to cross threads and sockets. Every path is absolute. */
export interface Settings {
  /** With links resolved. */
  readonly root: string;
  /** The compile_commands.json, solution or project that was named. */
  readonly projectFile: string | null;
  readonly dataDir: string;
  /** True when `--data-dir` was given. Then nothing may be written into the workspace. */
  readonly dataDirGiven: boolean;
  readonly watch: boolean;
  readonly gitignore: boolean;
  /** Patterns in .gitignore syntax. `exclude` wins over `include`, which wins over every other rule. */
  readonly exclude: readonly string[];
  readonly include: readonly string[];
  /** A lower-case extension with its dot, to a language's name. */
  readonly extensions: Readonly<Record<string, string>>;
  readonly includePaths: readonly string[];
  /** `NAME` or `NAME=value`. A later one wins. */
  readonly defines: readonly string[];
  /** The MSBuild configuration, such as Debug or Release. */
  readonly configuration: string;
  /** What conditional code is read for. Null leaves it to the build files, and else to the host. */
  readonly platform: Platform | null;
  readonly maxFileBytes: number;
  /** The flags with absolute paths, from which `reloadSettings` starts. */
  readonly flags: SettingsFlags;
  /** Hex. Covers the root and the flags that shape the index, so it names the index's folder. Editing graphrag.json keeps it. */
  readonly flagsHash: string;
  /** Hex. Covers every setting that shapes the index, those from graphrag.json too. */
  readonly contentHash: string;
}

export interface Surroundings {
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string | undefined>>;
  readonly home?: string;
}

/** No workspace was named, and the current folder is a home or root folder. */
export class NoWorkspaceError extends RequestError {
  override readonly name: string = "NoWorkspaceError";
}

/** Throws NoWorkspaceError when no workspace is in sight, and RequestError for a missing one or a bad graphrag.json. */
export function resolveSettings(flags: SettingsFlags = {}, surroundings: Surroundings = {}): Settings {
  const { env = process.env, home = os.homedir() } = surroundings;
  const absolute = (given: string): string => {
    const expanded = given.replace(/^~(?=$|[\\/])/, () => home);
    return path.isAbsolute(expanded) ? path.resolve(expanded) : path.resolve(surroundings.cwd ?? process.cwd(), expanded);
  };
  checkFlags(flags);
  const named = flags.workspace ?? (env.GRAPHRAG_WORKSPACE || undefined);
  const start = absolute(named ?? ".");
  const found = locateWorkspace(start, named !== undefined, home);
  if (!found) {
    throw new NoWorkspaceError(
      `No workspace in sight: ${start} is a home or root folder. Run graphrag inside a project, or name one with --workspace.`,
    );
  }
  const { root } = found;
  const file = readConfigFile(root);
  const givenDataDir = flags.dataDir && realPathOfPlanned(absolute(flags.dataDir));
  const inRoot = (paths: readonly string[] = []): string[] => paths.map((given) => path.resolve(root, given));
  const shaping = {
    projectFile: found.projectFile ?? (file.project ? path.resolve(root, file.project) : null),
    gitignore: flags.gitignore !== false && file.gitignore !== false,
    exclude: file.exclude ?? [],
    include: file.include ?? [],
    extensions: file.extensions ?? {},
    includePaths: [...new Set([...inRoot(flags.includePaths), ...inRoot(file.includePaths)])],
    defines: [...(file.defines ?? []), ...(flags.defines ?? [])],
    configuration: flags.configuration ?? file.configuration ?? "Debug",
    platform: parsePlatform(flags.platform ?? "") ?? file.platform ?? null,
    maxFileBytes: Math.round((file.maxFileMegabytes ?? DEFAULT_MAX_FILE_MEGABYTES) * 2 ** 20),
  };
  return {
    root,
    dataDir: givenDataDir ?? path.resolve(root, file.dataDir ?? DEFAULT_DATA_FOLDER),
    dataDirGiven: givenDataDir !== undefined,
    watch: flags.watch !== false && file.watch !== false,
    ...shaping,
    flags: {
      workspace: found.projectFile ?? root,
      ...(givenDataDir && { dataDir: givenDataDir }),
      watch: flags.watch !== false,
      gitignore: flags.gitignore !== false,
      includePaths: inRoot(flags.includePaths),
      defines: flags.defines ?? [],
      ...(flags.configuration && { configuration: flags.configuration }),
      ...(flags.platform && { platform: flags.platform }),
    },
    flagsHash: hashOf([
      root,
      found.projectFile,
      flags.gitignore !== false,
      inRoot(flags.includePaths),
      flags.defines ?? [],
      flags.configuration ?? null,
      ...(flags.platform ? [shaping.platform] : []),
    ]),
    contentHash: hashOf(shaping),
  };
}

/** Reads graphrag.json again. Throws RequestError while the file is wrong; keep the old settings then. */
export function reloadSettings(settings: Settings): Settings {
  return resolveSettings(settings.flags);
}

function checkFlags(flags: SettingsFlags): void {
  const values = { "--workspace": flags.workspace, "--data-dir": flags.dataDir, "--configuration": flags.configuration };
  for (const [flag, value] of Object.entries(values)) {
    if (value?.trim() === "") throw new UsageError(`${flag} is empty. Give it a value, or leave it out.`);
  }
  if (flags.platform !== undefined && !parsePlatform(flags.platform))
    throw new UsageError(`--platform "${flags.platform}" is not a platform. Write ${PLATFORM_FORMS}.`);
  const wrong = flags.defines?.find((define) => !DEFINE.test(define));
  if (wrong !== undefined) throw new UsageError(`--define "${wrong}" is not a macro. Write NAME or NAME=value.`);
}

/** Resolves the links in as much of a path as exists, so that two spellings of one folder compare equal. */
function realPathOfPlanned(planned: string): string {
  try {
    return fs.realpathSync.native(planned);
  } catch {
    const parent = path.dirname(planned);
    return parent === planned ? planned : path.join(realPathOfPlanned(parent), path.basename(planned));
  }
}

function hashOf(value: unknown): string {
  const text = JSON.stringify(value);
  return [hashText(text), hashText(text, 1)].map((hash) => (hash >>> 0).toString(16).padStart(8, "0")).join("");
}
