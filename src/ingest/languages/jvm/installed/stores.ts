// Finds an artifact's files in Maven's local repository and in Gradle's cache.
import os from "node:os";
import { nameOf } from "../../../../base/paths.js";
import type { InstalledFiles } from "../../../bind/installed.js";

export interface Coordinates {
  readonly group: string;
  readonly artifact: string;
  /** "" if it is not told. */
  readonly version: string;
}

/** Ranges, wildcards, properties that nothing defines and steps out of the store are not. */
const PLAIN = /^\w+(?:[.+-]+\w+)*$/;

export const keyOf = ({ group, artifact }: Pick<Coordinates, "group" | "artifact">): string => `${group}:${artifact}`;
export const isExact = (version: string): boolean => PLAIN.test(version) && !/^(?:latest\.|LATEST$|RELEASE$)/.test(version);

/** `ending` follows the version in the file's name: `.pom`, `-sources.jar`. */
export function fileOf(installed: InstalledFiles, { group, artifact, version }: Coordinates, ending: string): string | undefined {
  if (!isExact(version)) return undefined;
  const name = `${artifact}-${version}${ending}`;
  for (const { place, within } of placesOf(installed, group, artifact)) {
    const folder = installed.locate({ place: `${place}/${version}`, within });
    if (!folder) continue;
    // Gradle keeps each file in a folder that is named after its hash.
    const inner = [...installed.entries(folder)].flatMap(([hash, isFolder]) => (isFolder ? `${folder}/${hash}` : []));
    const holder = [folder, ...inner].find((one) => installed.entries(one).get(name) === false);
    if (holder) return `${holder}/${name}`;
  }
  return undefined;
}

/** The version that was downloaded, if there is just one. */
export function onlyVersion(installed: InstalledFiles, { group, artifact }: Coordinates): string {
  const all = new Set(placesOf(installed, group, artifact).flatMap(({ place }) => installed.namesIn(place)));
  const versions = [...all].filter((version) => fileOf(installed, { group, artifact, version }, ".jar"));
  return versions.length === 1 ? versions[0] : "";
}

/** Of a file in either store, or of an entry of one. */
export function coordinatesOf(installed: InstalledFiles, path: string): Coordinates | undefined {
  const inGradle = /\/files-2\.1\/([^/]+)\/([^/]+)\/([^/]+)\//.exec(path);
  const repository = `/${nameOf(mavenRepository(installed))}/`;
  const file = path.split("!/")[0];
  const inMaven = /^(.+)\/([^/]+)\/([^/]+)\/[^/]+$/.exec(file.slice(file.indexOf(repository) + repository.length));
  const [, group, artifact, version] = inGradle ?? inMaven ?? [];
  return group ? { group: group.replaceAll("/", "."), artifact, version } : undefined;
}

export function hasStore(installed: InstalledFiles): boolean {
  return [mavenRepository(installed), gradleCache(installed)].some((store) => installed.namesIn(store).length > 0);
}

function gradleCache(installed: InstalledFiles): string {
  return `${installed.variable("GRADLE_USER_HOME") ?? `${os.homedir()}/.gradle`}/caches/modules-2/files-2.1`;
}

function mavenRepository(installed: InstalledFiles): string {
  const [, quoted, bare] = /-Dmaven\.repo\.local=(?:"([^"]+)"|(\S+))/.exec(installed.variable("MAVEN_OPTS") ?? "") ?? [];
  return (quoted ?? bare ?? `${os.homedir()}/.m2/repository`).replaceAll("\\", "/").replace(/\/$/, "");
}

function placesOf(installed: InstalledFiles, group: string, artifact: string): { place: string; within: string }[] {
  if (!PLAIN.test(group) || !PLAIN.test(artifact)) return [];
  const stores = [
    { store: mavenRepository(installed), inner: `${group.replaceAll(".", "/")}/${artifact}` },
    { store: gradleCache(installed), inner: `${group}/${artifact}` },
  ];
  // Each place that is asked for is checked at every request, so none is asked for in a store that lacks its first step.
  return stores
    .filter(({ store, inner }) => installed.namesIn(store).includes(inner.split("/")[0]))
    .map(({ store, inner }) => ({ place: `${store}/${inner}`, within: nameOf(store) }));
}
