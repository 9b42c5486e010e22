// Decides which folder is the workspace's root.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { messageOf, RequestError, UsageError } from "../base/errors.js";
import { decodeText } from "../base/decode.js";
import { isInside } from "../base/paths.js";
import { CONFIG_FILE, PROJECT_FILE, PROJECT_FILE_KINDS } from "./config-file.js";

const REPOSITORY_MARKERS = [".git", ".hg", ".jj", ".svn"];
/** Enough entries of a compilation database to see where its sources lie, without delaying the handshake. */
const DATABASE_SAMPLE_BYTES = 4 * 2 ** 20;

export interface Location {
  readonly root: string;
  readonly projectFile: string | null;
}

/** Null when nothing was named and `start` is no place to index. */
export function locateWorkspace(start: string, wasNamed: boolean, home: string): Location | null {
  const real = realPathOfWorkspace(start);
  const isTooWide = tooWideFor(home);
  if (!wasNamed) {
    const root = folderAround(real, REPOSITORY_MARKERS, isTooWide) ?? folderAround(real, [CONFIG_FILE], isTooWide) ?? real;
    return isTooWide(root) ? null : { root, projectFile: null };
  }
  if (fs.statSync(real).isDirectory()) return { root: real, projectFile: null };
  if (!PROJECT_FILE.test(start)) {
    throw new UsageError(
      `The workspace ${start} is a file. Name a folder, such as ${path.dirname(start)}, or ${PROJECT_FILE_KINDS}.`,
    );
  }
  // A database is often linked into the source folder, which then says more than the link's target.
  const projectFile = path.join(fs.realpathSync.native(path.dirname(start)), path.basename(start));
  const isNoRoot = (folder: string): boolean => isTooWide(folder) || folder === os.tmpdir();
  const rootOf = /\.json$/i.test(projectFile) ? rootOfDatabase : rootOfProject;
  return { root: fs.realpathSync.native(rootOf(projectFile, isNoRoot)), projectFile };
}

/** One that spans a whole home folder does not count. */
export function isInRepository(folder: string, home: string): boolean {
  return fs.existsSync(path.join(folder, ".git")) || folderAround(folder, [".git"], tooWideFor(home)) !== undefined;
}

function tooWideFor(home: string): (folder: string) => boolean {
  const realHome = fs.existsSync(home) ? fs.realpathSync.native(home) : home;
  return (folder) => folder === path.dirname(folder) || isInside(folder, realHome);
}

function realPathOfWorkspace(start: string): string {
  try {
    const real = fs.realpathSync.native(start);
    fs.accessSync(real, fs.constants.R_OK);
    return real;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" || code === "ENOTDIR" ? "does not exist" : `cannot be read (${messageOf(error)})`;
    throw new RequestError(`The workspace ${start} ${cause}. Check --workspace or GRAPHRAG_WORKSPACE.`);
  }
}

function folderAround(start: string, markers: string[], isTooWide: (folder: string) => boolean): string | undefined {
  for (let folder = start; !isTooWide(folder); folder = path.dirname(folder)) {
    if (markers.some((marker) => fs.existsSync(path.join(folder, marker)))) return folder;
  }
  return undefined;
}

/** A database usually lies in a build folder, so the root is where its sources are. */
function rootOfDatabase(database: string, isTooWide: (folder: string) => boolean): string {
  const folder = path.dirname(database);
  const cmakeSource = /^CMAKE_HOME_DIRECTORY:\w+=(.+)$/m.exec(headOf(path.join(folder, "CMakeCache.txt")))?.[1];
  if (cmakeSource && fs.existsSync(cmakeSource)) return cmakeSource;
  const [first, ...others] = sourceFoldersOf(database).filter((source) => !isInside(folder, source));
  if (!first) return folder;
  const sources = widen(first, others, isTooWide);
  const repository = folderAround(sources, REPOSITORY_MARKERS, isTooWide);
  return widen(sources, [folder], (wider) => isTooWide(wider) || (!!repository && !isInside(repository, wider)));
}

function sourceFoldersOf(database: string): string[] {
  const folders = new Set<string>();
  let entry: Record<string, string> = {};
  for (const [, key, value] of headOf(database).matchAll(/"(directory|file)"\s*:\s*"((?:[^"\\\n]|\\.)*)"/g)) {
    entry[key] = value.replace(/\\(.)/g, "$1");
    if (entry.directory === undefined || entry.file === undefined) continue;
    folders.add(path.dirname(path.resolve(path.dirname(database), entry.directory, entry.file)));
    entry = {};
  }
  return [...folders].filter((folder) => fs.existsSync(folder)).map((folder) => fs.realpathSync.native(folder));
}

/** The smallest folder that holds a solution or project, the projects that it references and the sources that they link. */
function rootOfProject(projectFile: string, isTooWide: (folder: string) => boolean): string {
  const projects = new Set([projectFile]);
  const folders = new Set<string>();
  for (const project of projects) {
    const mentions = /"([^"$<>\n;]+\.(?:csproj|vcxproj|projitems))"|Compile\s+Include="(\.\.[^"$*;]+)/gi;
    for (const [, referenced, source] of headOf(project).matchAll(mentions)) {
      const target = path.resolve(path.dirname(project), (referenced ?? source).replaceAll("\\", "/"));
      if (!fs.existsSync(target)) continue;
      if (referenced) projects.add(target);
      folders.add(fs.statSync(target).isDirectory() ? target : path.dirname(target));
    }
  }
  return widen(path.dirname(projectFile), folders, isTooWide);
}

/** Climbs from `start` until it holds each folder, passing over those that would take it too far. */
function widen(start: string, folders: Iterable<string>, isTooWide: (folder: string) => boolean): string {
  let root = start;
  for (const folder of folders) {
    let wider = root;
    while (!isInside(wider, folder) && !isTooWide(wider)) wider = path.dirname(wider);
    if (!isTooWide(wider)) root = wider;
  }
  return root;
}

/** Empty for a file that cannot be read: whoever needs all of it reports that. */
function headOf(file: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, "r");
    const bytes = Buffer.allocUnsafe(Math.min(fs.fstatSync(descriptor).size, DATABASE_SAMPLE_BYTES));
    return decodeText(bytes.subarray(0, fs.readSync(descriptor, bytes)));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
