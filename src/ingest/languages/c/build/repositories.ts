// In a workspace of several repositories, a compilation database says how its own repository is built, and no other.
import { cached } from "../../../../base/cached.js";
import { nameOf } from "../../../../base/paths.js";
import { memberAt } from "../../../../config/members.js";
import type { BuildSettings, WorkspaceFiles } from "../../../bind/language.js";
import { DATABASE, findDatabase } from "./compile-commands.js";
import { environments } from "./environments.js";
import type { Configuration } from "./surroundings.js";

export function environmentsByRepository(files: WorkspaceFiles, build: BuildSettings): (path: string) => Configuration {
  const { members = [] } = build;
  if (!members.length || build.projectFile) return environments(files, build);
  const paths = [...files.paths()];
  const databases = paths.filter((path) => nameOf(path) === DATABASE);
  const withoutDatabases: WorkspaceFiles = {
    paths: () => paths.filter((path) => nameOf(path) !== DATABASE),
    read: (path) => files.read(path),
    links: files.links?.bind(files),
    report: files.report?.bind(files),
  };
  const databaseIn = (top: string): string => {
    const inside = databases.flatMap((path) => (path.startsWith(top) ? path.slice(top.length) : []));
    const found = findDatabase({ paths: () => inside, read: (path) => files.read(top + path) }, inside);
    return found ? top + found : "";
  };
  const byMember = new Map<string, string>();
  const byDatabase = new Map<string, (path: string) => Configuration>();
  return (path) => {
    const top = memberAt(members, path)?.path;
    const database = top === undefined ? "" : cached(byMember, top, () => databaseIn(`${top}/`));
    return cached(byDatabase, database, () => environments(withoutDatabases, { ...build, projectFile: database || undefined }))(
      path,
    );
  };
}
