// Merges flags, the environment and graphrag.json. This loads before the MCP handshake, so it imports nothing heavy.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { foldersOf, type Root } from "../base/paths.js";
import { RequestError, UsageError } from "../base/errors.js";
import { hashText } from "../base/hash.js";
import { CONFIG_FILE, type ConfigFile, DEFINE, readConfigFile } from "./config-file.js";
import { userFolderOf } from "./folders.js";
import { isInRepository, locateWorkspace } from "./locate.js";
import { mountsOf, repositoriesBelow } from "./members.js";
import { parsePlatform, type Platform, PLATFORM_FORMS } from "./platform.js";
import type { WrittenRule } from "./rules.js";

export { CONFIG_FILE };

export const DEFAULT_DATA_FOLDER = ".graphrag";
const DEFAULT_MAX_FILE_MEGABYTES = 32;

/** What was given on the command line. For `watch` and `gitignore` only `false` counts, as the flags only turn them off. */
export interface SettingsFlags {
  /** Several are one workspace, each under its folder's name. */
  readonly workspace?: string | readonly string[];
  readonly dataDir?: string;
  readonly watch?: boolean;
  readonly gitignore?: boolean;
  readonly includePaths?: readonly string[];
  readonly defines?: readonly string[];
  readonly configuration?: string;
  readonly platform?: string;
}

/** What shapes the index, in the whole workspace or in one member. */
interface Shaping {
  /** The compile_commands.json, solution or project that was named. */
  readonly projectFile: string | null;
  readonly gitignore: boolean;
  /** Patterns in .gitignore syntax. `exclude` wins over `include`, which wins over every other rule. */
  readonly exclude: readonly string[];
  readonly include: readonly string[];
  /** A lower-case extension with its dot, to a language's name. For the whole workspace, a member's own are there as `api/*.inc`. */
  readonly extensions: Readonly<Record<string, string>>;
  readonly includePaths: readonly string[];
  /** `NAME` or `NAME=value`. A later one wins. */
  readonly defines: readonly string[];
  /** The MSBuild configuration, such as Debug or Release. */
  readonly configuration: string;
  /** What conditional code is read for. Null leaves it to the build files, and else to the host. */
  readonly platform: Platform | null;
  /** For the whole workspace, the highest. */
  readonly maxFileBytes: number;
  readonly rules: readonly WrittenRule[];
}

/** One of several repositories. What its graphrag.json does not set is as in the folder around it, whose patterns hold too. */
export interface Member extends Shaping {
  /** Its workspace path. */
  readonly path: string;
  readonly root: string;
  /** Where its own notes lie. */
  readonly dataDir: string;
}

/** Plain data, fit to cross threads and sockets. Every path is absolute. */
export interface Settings extends Shaping {
  /** With links resolved. */
  readonly root: Root;
  /** Empty for a single repository, or a folder that holds none. */
  readonly members: readonly Member[];
  readonly dataDir: string;
  /** True when `--data-dir` was given. Then nothing may be written into the workspace. */
  readonly dataDirGiven: boolean;
  readonly watch: boolean;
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
  const named = [flags.workspace ?? (env.GRAPHRAG_WORKSPACE || [])].flat();
  const located = (named.length ? named : ["."]).map(absolute).map((start) => {
    const location = locateWorkspace(start, named.length > 0, home);
    if (location) return location;
    throw new NoWorkspaceError(
      `No workspace in sight: ${start} is a home or root folder. Run graphrag inside a project, or name one with --workspace.`,
    );
  });
  const projectFiles = new Map(located.map(({ root, projectFile }) => [root, projectFile]));
  const root: Root = projectFiles.size > 1 ? mountsOf([...projectFiles.keys()]) : located[0].root;
  const isOne = typeof root === "string";
  const file = isOne ? readConfigFile(root) : {};
  const givenDataDir = flags.dataDir && realPathOfPlanned(absolute(flags.dataDir));
  const includePaths = (flags.includePaths ?? []).map((given) => (isOne ? path.resolve(root, given) : absolute(given)));
  const projectFile = isOne ? projectFiles.get(root)! : null;
  const given = { ...flags, includePaths };
  const own = shapingOf(given, [{ root: isOne ? root : "", file }], projectFile);

  const members: Member[] = [];
  let watch = flags.watch !== false && file.watch !== false;
  const addMembers = (at: string, folder: string, outer: readonly Configured[]): void => {
    const last = at ? { root: folder, file: readConfigFile(folder) } : { root: folder, file };
    const dataDir = last.file.dataDir ?? path.join(folder, DEFAULT_DATA_FOLDER);
    const shaping = shapingOf(given, [...outer, last], projectFiles.get(folder) ?? null);
    if (at) members.push({ ...shaping, path: at, root: folder, dataDir });
    watch &&= last.file.watch !== false;
    for (const inner of isInRepository(folder, home) ? [] : repositoriesBelow(folder))
      addMembers(path.posix.join(at, inner.normalize("NFC")), path.join(folder, inner), [last]);
  };
  if (isOne) addMembers("", root, []);
  else for (const { name, folder } of root) addMembers(name, folder, []);

  const shaping = {
    ...own,
    extensions: Object.fromEntries([...members.toReversed().flatMap(extensionsOf), ...Object.entries(own.extensions)]),
    maxFileBytes: Math.max(own.maxFileBytes, ...members.map((member) => member.maxFileBytes)),
  };
  const workspace = foldersOf(root).map((folder) => projectFiles.get(folder) ?? folder);
  return {
    root,
    members,
    dataDir: givenDataDir ?? (isOne ? (file.dataDir ?? path.join(root, DEFAULT_DATA_FOLDER)) : userFolderOf(root, "data")),
    dataDirGiven: givenDataDir !== undefined,
    watch,
    ...shaping,
    flags: {
      workspace: isOne ? workspace[0] : workspace,
      ...(givenDataDir && { dataDir: givenDataDir }),
      watch: flags.watch !== false,
      gitignore: flags.gitignore !== false,
      includePaths,
      defines: flags.defines ?? [],
      ...(flags.configuration && { configuration: flags.configuration }),
      ...(flags.platform && { platform: flags.platform }),
    },
    flagsHash: hashOf([
      root,
      isOne ? projectFile : workspace,
      flags.gitignore !== false,
      includePaths,
      flags.defines ?? [],
      flags.configuration ?? null,
      ...(flags.platform ? [shaping.platform] : []),
    ]),
    contentHash: hashOf([shaping, members]),
  };
}

/** A folder, and what its graphrag.json says. */
interface Configured {
  readonly root: string;
  readonly file: ConfigFile;
}

/** For the last of some folders, of which each lies in the one before. */
function shapingOf(flags: SettingsFlags, folders: readonly Configured[], projectFile: string | null): Shaping {
  const { root, file } = folders.at(-1)!;
  const inherited = <Key extends keyof ConfigFile>(key: Key): ConfigFile[Key] | undefined =>
    folders.findLast((one) => one.file[key] !== undefined)?.file[key];
  const includePaths = folders.flatMap((one) => one.file.includePaths?.map((given) => path.resolve(one.root, given)) ?? []);
  return {
    projectFile: projectFile ?? (file.project ? path.resolve(root, file.project) : null),
    gitignore: flags.gitignore !== false && inherited("gitignore") !== false,
    exclude: file.exclude ?? [],
    include: file.include ?? [],
    extensions: file.extensions ?? {},
    includePaths: [...new Set([...(flags.includePaths ?? []), ...includePaths])],
    defines: [...folders.flatMap((one) => one.file.defines ?? []), ...(flags.defines ?? [])],
    configuration: flags.configuration ?? inherited("configuration") ?? "Debug",
    platform: parsePlatform(flags.platform ?? "") ?? inherited("platform") ?? null,
    maxFileBytes: Math.round((inherited("maxFileMegabytes") ?? DEFAULT_MAX_FILE_MEGABYTES) * 2 ** 20),
    rules: file.rules ?? [],
  };
}

function extensionsOf(member: Member): [string, string][] {
  return Object.entries(member.extensions).map(([extension, language]) => [`${member.path}/*${extension}`, language]);
}

/** Reads graphrag.json again. Throws RequestError while the file is wrong; keep the old settings then. */
export function reloadSettings(settings: Settings): Settings {
  return resolveSettings(settings.flags);
}

function checkFlags(flags: SettingsFlags): void {
  const values = { "--workspace": flags.workspace, "--data-dir": flags.dataDir, "--configuration": flags.configuration };
  for (const [flag, value] of Object.entries(values)) {
    if ([value].flat().some((one) => one?.trim() === ""))
      throw new UsageError(`${flag} is empty. Give it a value, or leave it out.`);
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
