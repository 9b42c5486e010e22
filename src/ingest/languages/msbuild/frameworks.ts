// Target frameworks such as `net8.0-windows`, `netstandard2.0` and `net472`, and the symbols that the SDK defines for each.

export interface Framework {
  readonly identifier: ".NETFramework" | ".NETStandard" | ".NETCoreApp";
  readonly version: readonly number[];
  /** Such as `windows`, or "". */
  readonly platform: string;
}

const OLDEST_FIRST = [".NETFramework", ".NETStandard", ".NETCoreApp"];
const RELEASES = {
  ".NETFramework": "2.0 3.0 3.5 4.0 4.5 4.5.1 4.5.2 4.6 4.6.1 4.6.2 4.7 4.7.1 4.7.2 4.8 4.8.1",
  ".NETStandard": "1.0 1.1 1.2 1.3 1.4 1.5 1.6 2.0 2.1",
  ".NETCoreApp": "1.0 1.1 2.0 2.1 2.2 3.0 3.1",
};
/** From this version on, .NET Core is called .NET, and has one release for each whole number. */
const FIRST_UNIFIED = 5;
const MAX_MAJOR = 99;

export function parseFramework(moniker: string): Framework | undefined {
  const [, family, number, platform = ""] =
    /^net(standard|coreapp|)(\d[\d.]*)(?:-([a-z]+).*)?$/.exec(moniker.trim().toLowerCase()) ?? [];
  if (!number) return undefined;
  const [major, minor = 0, ...rest] = number.split(number.includes(".") ? "." : "").map(Number);
  const identifier = family === "standard" ? ".NETStandard" : family || major >= FIRST_UNIFIED ? ".NETCoreApp" : ".NETFramework";
  return major > MAX_MAJOR ? undefined : { identifier, version: [major, minor, ...rest], platform };
}

export function compareVersions(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length || i < b.length; i++) if ((a[i] ?? 0) !== (b[i] ?? 0)) return (a[i] ?? 0) - (b[i] ?? 0);
  return 0;
}

export function newestFramework(monikers: readonly string[]): string | undefined {
  const rank = (moniker: string): number[] => {
    const framework = parseFramework(moniker);
    return framework ? [OLDEST_FIRST.indexOf(framework.identifier), ...framework.version] : [-1];
  };
  return [...monikers].sort((a, b) => compareVersions(rank(b), rank(a)))[0];
}

/** Whether a project for `target` can use a library for `wanted`. */
export function isCompatible(target: string, wanted: string): boolean {
  const [own, other] = [parseFramework(target), parseFramework(wanted)];
  if (!own || !other || (other.platform && other.platform !== own.platform)) return false;
  if (own.identifier === other.identifier) return compareVersions(own.version, other.version) >= 0;
  const hasLastStandard = own.identifier === ".NETCoreApp" && own.version[0] >= 3;
  return other.identifier === ".NETStandard" && (hasLastStandard || compareVersions(other.version, [2, 0]) <= 0);
}

export function frameworkSymbols({ identifier, version, platform }: Framework): string[] {
  const isUnified = ([major]: readonly number[]): boolean => identifier === ".NETCoreApp" && major >= FIRST_UNIFIED;
  const family = identifier.slice(1).toUpperCase();
  const symbolOf = (release: readonly number[]): string =>
    identifier === ".NETFramework" ? `NET${release.join("")}` : `${isUnified(release) ? "NET" : family}${release.join("_")}`;
  const releases = RELEASES[identifier].split(" ").map((release) => release.split(".").map(Number));
  for (let major = FIRST_UNIFIED; isUnified(version) && major <= version[0]; major++) releases.push([major, 0]);
  return [
    family,
    symbolOf(version),
    ...(isUnified(version) ? ["NET", ...(platform ? [platform.toUpperCase()] : [])] : []),
    ...releases.filter((release) => compareVersions(release, version) <= 0).map((release) => `${symbolOf(release)}_OR_GREATER`),
  ];
}
