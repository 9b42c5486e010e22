// Finds the reference assemblies that an installed SDK or NuGet's cache has for a target framework.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { compareVersions, type Framework } from "../../msbuild/frameworks.js";

export const BASE_PACK = "Microsoft.NETCore.App";

/** The assemblies of the packs, for the framework's own version where that is installed, and otherwise for the newest. */
export function packAssemblies(framework: Framework | undefined, packs: readonly string[]): string[] {
  return patternsFor(framework, packs).flatMap((patterns) => {
    const folders = patterns.flatMap(expand).map((folder) => ({ folder, version: versionOf(folder) }));
    const fits = (version: readonly number[]): number => Number(compareVersions(version, framework?.version ?? []) === 0);
    const [best] = folders.sort(
      (a, b) =>
        fits(b.version) - fits(a.version) ||
        compareVersions(b.version, a.version) ||
        b.folder.localeCompare(a.folder, "en", { numeric: true }),
    );
    return best ? expand([best.folder, "*"]).filter((file) => /\.dll$/i.test(file)) : [];
  });
}

/** A folder and the names below it, where `*` is any. */
type Pattern = readonly string[];

/** For each pack, the places where it may lie. Another family's pack would bring members that the project cannot call. */
function patternsFor(framework: Framework | undefined, packs: readonly string[]): Pattern[][] {
  const cache = process.env.NUGET_PACKAGES || path.join(os.homedir(), ".nuget", "packages");
  const ofPack = (name: string): Pattern[] => [
    ...dotnetFolders().map((folder) => [folder, "packs", `${name}.Ref`, "*", "ref", "*"]),
    [cache, `${name}.ref`.toLowerCase(), "*", "ref", "*"],
  ];
  if (framework?.identifier === ".NETStandard")
    return [[...ofPack("NETStandard.Library"), [cache, "netstandard.library", "*", "build", "*", "ref"]]];
  if (framework?.identifier !== ".NETFramework") return packs.map(ofPack);
  const programs = process.env["ProgramFiles(x86)"];
  const inCache = `microsoft.netframework.referenceassemblies.net${framework.version.join("")}`;
  return [
    [
      [cache, inCache, "*", "build", ".NETFramework", "*"],
      ...(programs ? [[programs, "Reference Assemblies", "Microsoft", "Framework", ".NETFramework", "*"]] : []),
    ],
  ];
}

/** Where .NET may be installed. DOTNET_ROOT rules out every other place. */
function dotnetFolders(): string[] {
  const { DOTNET_ROOT, PATH = "", ProgramFiles } = process.env;
  if (DOTNET_ROOT) return [DOTNET_ROOT];
  const onPath = PATH.split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .flatMap((folder) => ["dotnet", "dotnet.exe"].map((name) => path.join(folder, name)))
    .filter((program) => fs.existsSync(program))
    .map((program) => path.dirname(fs.realpathSync(program)));
  const usual = ProgramFiles ? [ProgramFiles] : ["/usr/lib", "/usr/lib64", "/usr/share", "/usr/local/share"];
  return [...onPath, path.join(os.homedir(), ".dotnet"), ...usual.map((folder) => path.join(folder, "dotnet"))];
}

/** The version in the last name that has one: `net8.0`, `v4.7.2`. */
function versionOf(folder: string): number[] {
  return (/(\d+(?:\.\d+)+)(?:[\\/]ref)?$/.exec(folder)?.[1] ?? "0").split(".").map(Number);
}

function expand([first, ...names]: Pattern): string[] {
  const under = (folder: string, name: string): string[] =>
    (name === "*" ? entriesOf(folder) : [name]).map((entry) => path.join(folder, entry));
  const found = names.reduce((folders, name) => folders.flatMap((folder) => under(folder, name)), [first]);
  return names.at(-1) === "*" ? found : found.filter((folder) => fs.existsSync(folder));
}

function entriesOf(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch {
    return [];
  }
}
