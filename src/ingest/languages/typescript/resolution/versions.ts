// What stands for a version in a list of dependencies: a range, a folder, or another package's name.
import { createRequire } from "node:module";

export interface Wanted {
  /** The package's own name. */
  readonly name: string;
  readonly range?: string;
  /** As written. */
  readonly folder?: string;
  /** `workspace` never leads to a registry, and `elsewhere` (a repository, an archive) never to the workspace. */
  readonly source: "registry" | "alias" | "workspace" | "elsewhere";
}

export function wantedBy(name: string, version: string): Wanted {
  const folder = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.\.?(?:\/|$))|workspace:(?=[^@]+\/))(.*)/.exec(version)?.[1];
  if (folder !== undefined) return { name, folder, source: version.startsWith("workspace:") ? "workspace" : "elsewhere" };
  const [, protocol, rest] = /^(npm|workspace):(.*)/.exec(version) ?? [];
  if (!protocol)
    return { name, range: version, source: /[:/]/.test(version) && !version.startsWith("catalog:") ? "elsewhere" : "registry" };
  // Yarn also writes a plain range after `npm:`.
  const [, other, range] = /^(@[^@]+|[^@]+(?=@)|(?![vx]\b|v\d|latest$)[a-z][^@]*)(?:@(.*))?$/i.exec(rest) ?? [];
  if (protocol === "workspace") return { name: other ?? name, source: "workspace" };
  return other ? { name: other, range, source: "alias" } : { name, range: rest, source: "registry" };
}

/** False only if a package manager would certainly pass over that version. */
export function mayFit(version: unknown, range: string | undefined): boolean {
  if (typeof version !== "string" || !range || range === "*" || range.replace(/^[~^]/, "") === version) return true;
  const semver = createRequire(import.meta.url)("semver") as typeof import("semver");
  return !semver.valid(version) || !semver.validRange(range) || semver.satisfies(version, range, { includePrerelease: true });
}
