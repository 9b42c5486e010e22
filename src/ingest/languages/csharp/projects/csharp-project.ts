// What a .csproj says about its files, with the defaults that the .NET SDK would add.
import { posix } from "node:path";
import { globMatcher } from "../../../../base/glob.js";
import { folderOf } from "../../../../base/paths.js";
import { HOST } from "../../../../config/platform.js";
import type { BuildSettings, WorkspaceFiles } from "../../../bind/language.js";
import { frameworkSymbols, newestFramework, parseFramework } from "../../msbuild/frameworks.js";
import { type Item, listOf, Project, systemProperties } from "../../msbuild/project.js";

const BASE_USINGS =
  "System System.Collections.Generic System.IO System.Linq System.Net.Http System.Threading System.Threading.Tasks";
const HOST_USINGS = ["Configuration", "DependencyInjection", "Hosting", "Logging"].map((name) => `Microsoft.Extensions.${name}`);
const SDK_USINGS: Readonly<Record<string, readonly string[]>> = {
  "microsoft.net.sdk.web": [
    ...HOST_USINGS,
    ...["Builder", "Hosting", "Http", "Routing"].map((name) => `Microsoft.AspNetCore.${name}`),
    "System.Net.Http.Json",
  ],
  "microsoft.net.sdk.worker": HOST_USINGS,
};

/** Adds files to the project or takes them out. The last rule that matches a file decides. */
interface Rule {
  readonly adds: boolean;
  readonly matches: (path: string) => boolean;
}

export class CSharpProject {
  readonly name: string;
  readonly folder: string;
  readonly evaluated: Project;
  /** The files that it names one by one, in lower case, as they are compared on the systems where most are written. */
  private readonly listed = new Map<string, number>();
  private readonly rules: Rule[] = [];

  constructor(
    files: Pick<WorkspaceFiles, "read" | "report">,
    private readonly build: BuildSettings,
    readonly path: string,
  ) {
    this.name = posix.parse(path).name;
    this.folder = folderOf(path);
    this.evaluated = evaluate(files, build, path);
    const { isReadable, sdks, items } = this.evaluated;
    const hasDefaults = sdks.length > 0 && !this.isOff("EnableDefaultItems") && !this.isOff("EnableDefaultCompileItems");
    if (hasDefaults || !isReadable) this.addRule(true, "**/*", `bin/**;obj/**;${this.evaluated.property("DefaultItemExcludes")}`);
    for (const { type, include, attributes } of items) {
      if (type !== "Compile") continue;
      if (!include) for (const removed of listOf(attributes.Remove)) this.addRule(false, removed, "");
      else if (/[*?]/.test(include)) this.addRule(true, include, attributes.Exclude);
      else this.listed.set(this.evaluated.resolve(unescaped(include)).toLowerCase(), this.rules.length);
    }
  }

  compiles(path: string): boolean {
    const listedAt = this.listed.get(path.toLowerCase());
    for (let i = this.rules.length - 1; i >= (listedAt ?? 0); i--) if (this.rules[i].matches(path)) return this.rules[i].adds;
    return listedAt !== undefined;
  }

  /** The names under which other projects may refer to its assembly or package, in lower case. */
  get assemblyNames(): string[] {
    const names = [this.evaluated.property("AssemblyName") || this.name, this.evaluated.property("PackageId")];
    return names.filter(Boolean).map((name) => name.toLowerCase());
  }

  itemsOf(type: string): Item[] {
    return this.evaluated.items.filter((item) => item.type === type && item.include);
  }

  /** Such as `net8.0`, or "" if it does not say. */
  get framework(): string {
    const old = this.evaluated.property("TargetFrameworkVersion").replace(/\D/g, "");
    return this.evaluated.property("TargetFramework").trim() || (old && `net${old}`);
  }

  /** The shared frameworks that it uses besides the base class library. */
  get packs(): string[] {
    const named = this.itemsOf("FrameworkReference").map(({ include }) => include.replace(/(?<=\.App)\..*/, ""));
    const isWeb = this.evaluated.sdks.some((sdk) => /^microsoft\.net\.sdk\.web\b/i.test(sdk));
    const isDesktop = this.isOn("UseWPF") || this.isOn("UseWindowsForms");
    return [...named, ...(isWeb ? ["Microsoft.AspNetCore.App"] : []), ...(isDesktop ? ["Microsoft.WindowsDesktop.App"] : [])];
  }

  get defines(): string[] {
    const own = this.evaluated.property("DefineConstants").split(/[;,\s]+/);
    if (!this.evaluated.sdks.length && this.evaluated.isReadable) return own.filter(Boolean);
    const framework = parseFramework(this.evaluated.property("TargetFramework"));
    const ofFramework = framework && !this.isOn("DisableImplicitFrameworkDefines") ? frameworkSymbols(framework) : [];
    return [...own.filter(Boolean), ...configurationSymbols(this.build), ...ofFramework];
  }

  get usings(): string[] {
    const usings = new Set<string>();
    if (this.isOn("ImplicitUsings")) {
      const ofSdks = this.evaluated.sdks
        .map((sdk) => sdk.toLowerCase().split("/")[0])
        .filter((sdk) => Object.hasOwn(SDK_USINGS, sdk));
      const ofForms = this.isOn("UseWindowsForms") ? ["System.Drawing", "System.Windows.Forms"] : [];
      for (const name of [...BASE_USINGS.split(" "), ...ofSdks.flatMap((sdk) => SDK_USINGS[sdk]), ...ofForms]) usings.add(name);
    }
    for (const item of this.evaluated.items.filter(({ type }) => type === "Using")) {
      for (const removed of listOf(item.attributes.Remove)) usings.delete(removed);
      const alias = settingOf(item, "Alias");
      if (item.include)
        usings.add(`${/^true$/i.test(settingOf(item, "Static")) ? "static " : ""}${alias && `${alias}=`}${item.include}`);
    }
    return [...usings];
  }

  private isOn(property: string): boolean {
    return /^(?:true|enable)$/i.test(this.evaluated.property(property).trim());
  }

  private isOff(property: string): boolean {
    return /^false$/i.test(this.evaluated.property(property).trim());
  }

  private addRule(adds: boolean, pattern: string, excluded: string | undefined): void {
    const [included, ...exceptions] = [pattern, ...listOf(excluded)].map((glob) =>
      itemMatcher(this.evaluated.resolve(unescaped(glob))),
    );
    this.rules.push({ adds, matches: (path) => included(path) && !exceptions.some((exception) => exception(path)) });
  }
}

/** An item's metadata may be written as an attribute or as an element. */
export function settingOf({ attributes, metadata }: Item, name: string): string {
  return attributes[name] ?? metadata.get(name.toLowerCase()) ?? "";
}

export function configurationSymbols(build: BuildSettings): string[] {
  return ["TRACE", configurationOf(build).toUpperCase().replace(/\W/g, "_")];
}

function configurationOf({ configuration = "Debug" }: BuildSettings): string {
  return configuration.split("|")[0];
}

/** Of several target frameworks, for the newest. */
function evaluate(files: Pick<WorkspaceFiles, "read" | "report">, build: BuildSettings, path: string): Project {
  const SolutionDir = `${posix.join(build.root.replaceAll("\\", "/"), folderOf(build.projectFile ?? ""))}/`;
  const globals = { Configuration: configurationOf(build), SolutionDir, ...systemProperties(build.platform ?? HOST) };
  const outer = new Project(files, build.root, path, globals);
  const Platform = outer.property("Platform") || "AnyCPU";
  const TargetFramework = outer.property("TargetFramework").trim() || newestFramework(listOf(outer.property("TargetFrameworks")));
  if (!TargetFramework)
    return outer.property("Platform") ? outer : new Project(files, build.root, path, { ...globals, Platform });
  const TargetFrameworkIdentifier = parseFramework(TargetFramework)?.identifier ?? "";
  return new Project(files, build.root, path, { ...globals, Platform, TargetFramework, TargetFrameworkIdentifier });
}

function unescaped(path: string): string {
  return path.replace(/%([0-9a-f]{2})/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** `**.cs` is read as every such file below. */
function itemMatcher(glob: string): (path: string) => boolean {
  return globMatcher(glob.replace(/\*\*(?=[^*/])/g, "**/*"), { ignoresCase: true, hasWildcardsOnly: true });
}
