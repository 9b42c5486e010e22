// Evaluates an MSBuild project as far as its own files say: properties, imports, conditions, and items with their
// metadata. Nothing is run, and what an SDK or Visual Studio would import is left out.
import { posix } from "node:path";
import type { Platform } from "../../../config/platform.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import type { WorkspaceFiles } from "../../bind/language.js";
import { holds } from "./conditions.js";
import { isCompatible, parseFramework } from "./frameworks.js";
import { isOutside, resolveBuildPath } from "./paths.js";
import { type Element, readElement } from "./xml.js";

export interface Item {
  /** Such as `ClCompile` or `ProjectReference`. */
  readonly type: string;
  /** One entry of `Include`, with properties replaced. It may hold wildcards, and is "" for a `Remove` or an `Update`. */
  readonly include: string;
  readonly attributes: Readonly<Record<string, string>>;
  /** By name in lower case, with the defaults of the item's type. */
  readonly metadata: ReadonlyMap<string, string>;
}

/** A property can double at each line, so a value is cut at this length. */
const MAX_VALUE_LENGTH = 65_536;
const STRING_TEST = /\$\((\w+)\.(StartsWith|EndsWith|Contains)\(\s*['"`]([^'"`]*)['"`]\s*\)\)/gi;
const FRAMEWORK_TEST = /\$\(\[MSBuild\]::IsTargetFrameworkCompatible\(['"`\s]*([\w.-]*)['"`\s]*,['"`\s]*([\w.-]*)['"`\s]*\)\)/gi;
const FRAMEWORK_NAME = /\$\(\[MSBuild\]::GetTargetFrameworkIdentifier\(['"`\s]*([\w.-]*)['"`\s]*\)\)/gi;
const SYSTEM_TEST = /\$\(\[MSBuild\]::IsOSPlatform\(['"`\s]*(\w*)['"`\s]*\)\)/gi;
/** The property from which that test is answered. No project can spell it. */
const SYSTEM = "system name";

/** The properties that tell a project which system it is built on. */
export function systemProperties({ system }: Platform): Record<string, string> {
  const isWindows = system === "win32";
  return { OS: isWindows ? "Windows_NT" : "Unix", [SYSTEM]: isWindows ? "windows" : system === "darwin" ? "osx" : system };
}

export class Project {
  readonly items: Item[] = [];
  /** The SDKs that it is built with, such as `Microsoft.NET.Sdk.Web`. */
  readonly sdks: string[] = [];
  /** False if its own file is missing or is no XML. */
  isReadable: boolean = false;
  private readonly properties = new Map<string, string>();
  private readonly fixed: ReadonlySet<string>;
  private readonly definitions = new Map<string, Map<string, string>>();
  private readonly imported = new Set<string>();
  private readonly groups: { readonly element: Element; readonly file: string }[] = [];
  private file: string;

  /** `globals` are the properties that a command line would set, such as `Configuration`. The project cannot change them. */
  constructor(
    private readonly files: Pick<WorkspaceFiles, "read" | "report">,
    private readonly root: string,
    readonly path: string,
    globals: Readonly<Record<string, string>> = {},
  ) {
    this.file = path;
    const folder = this.absolute(folderOf(path));
    const name = posix.parse(path).name;
    const known = {
      MSBuildProjectDirectory: folder,
      ProjectDir: `${folder}/`,
      MSBuildProjectName: name,
      ProjectName: name,
      ...globals,
    };
    for (const [key, value] of Object.entries(known)) this.properties.set(key.toLowerCase(), value);
    this.fixed = new Set(Object.keys(globals).map((key) => key.toLowerCase()));
    this.importNearest("Directory.Build.props");
    this.import(path);
    this.importNearest("Directory.Build.targets");
    // Items see the last value of every property, and every definition, wherever those stand.
    for (const wanted of ["ItemDefinitionGroup", "ItemGroup"]) {
      for (const { element, file } of this.groups) {
        this.file = file;
        if (element.name === wanted && this.applies(element)) for (const item of element.children) this.addItem(item, wanted);
      }
    }
  }

  /** "" if it is not set. */
  property(name: string): string {
    return this.properties.get(name.toLowerCase()) ?? "";
  }

  /** The metadata that every item of a type starts with, by name in lower case. */
  defaultsOf(type: string): ReadonlyMap<string, string> {
    return this.definitions.get(type) ?? new Map();
  }

  /** The workspace's path for one that the project writes. */
  resolve(written: string): string {
    return resolveBuildPath(this.root, folderOf(this.path), written);
  }

  private absolute(folder: string): string {
    return posix.join(this.root.replaceAll("\\", "/") || "/", folder);
  }

  private importNearest(name: string, from: string = folderOf(this.path)): void {
    const nearest = foldersUpFrom(from)
      .map((folder) => joinPath(folder, name))
      .find((path) => !this.imported.has(path) && this.files.read(path) !== undefined);
    if (nearest) this.import(nearest);
  }

  private import(path: string): void {
    if (isOutside(path) || this.imported.has(path)) return;
    this.imported.add(path);
    const outer = this.file;
    this.file = path;
    const element = readElement(this.files, path);
    if (path === this.path) {
      this.isReadable = element?.name === "Project";
      if (element && !this.isReadable)
        this.files.report?.(
          path,
          `its root element is <${element.name}> and not <Project>, so its build settings are not applied`,
        );
    }
    this.sdks.push(...listOf(element?.attributes.Sdk));
    this.evaluate(element?.children ?? []);
    this.file = outer;
  }

  private evaluate(elements: readonly Element[]): void {
    for (const element of elements) {
      const { name, children, attributes } = element;
      if (name === "ItemGroup" || name === "ItemDefinitionGroup") this.groups.push({ element, file: this.file });
      else if (!this.applies(element)) continue;
      else if (name === "Sdk" || attributes.Sdk) this.sdks.push(attributes.Sdk ?? attributes.Name ?? "");
      else if (name === "ImportGroup") this.evaluate(children);
      else if (name === "Choose") this.evaluate(children.find((branch) => this.applies(branch))?.children ?? []);
      else if (name === "PropertyGroup") {
        for (const property of children) {
          const key = property.name.toLowerCase();
          if (!this.fixed.has(key) && this.applies(property)) this.properties.set(key, this.expand(property.text));
        }
      } else if (name === "Import" && attributes.Project) {
        const above = /Get(?:PathOf|DirectoryNameOf)FileAbove.*?([\w.]+\.(?:props|targets))/.exec(attributes.Project);
        if (above) this.importNearest(above[1], folderOf(this.file));
        else this.import(resolveBuildPath(this.root, folderOf(this.file), this.expand(attributes.Project)));
      }
    }
  }

  private addItem(element: Element, group: string): void {
    if (!this.applies(element)) return;
    const metadata = new Map(this.defaultsOf(element.name));
    for (const child of element.children.filter((child) => this.applies(child))) {
      const value = this.expand(child.text).replace(/%\((\w+)\)/g, (_, name: string) => metadata.get(name.toLowerCase()) ?? "");
      metadata.set(child.name.toLowerCase(), value.slice(0, MAX_VALUE_LENGTH));
    }
    if (group === "ItemDefinitionGroup") return void this.definitions.set(element.name, metadata);
    const attributes = Object.fromEntries(
      Object.entries(element.attributes).map(([key, value]) => [key, this.expand(value ?? "")]),
    );
    for (const include of attributes.Include ? listOf(attributes.Include) : [""])
      this.items.push({ type: element.name, include, attributes, metadata });
  }

  private applies({ attributes }: Element): boolean {
    const exists = (written: string): boolean => {
      const path = resolveBuildPath(this.root, folderOf(this.file), written);
      return !isOutside(path) && this.files.read(path) !== undefined;
    };
    return holds(attributes.Condition, (text) => this.expand(text), exists);
  }

  private expand(text: string): string {
    return text
      .replace(STRING_TEST, (_, name: string, method: string, part: string) => {
        const value = this.property(name);
        return String(
          /^s/i.test(method) ? value.startsWith(part) : /^e/i.test(method) ? value.endsWith(part) : value.includes(part),
        );
      })
      .replace(/\$\(([\w-]+)\)/g, (_, name: string) =>
        /^MSBuildThisFileDirectory$/i.test(name) ? `${this.absolute(folderOf(this.file))}/` : this.property(name),
      )
      .replace(SYSTEM_TEST, (_, name: string) => String(name.toLowerCase() === this.property(SYSTEM)))
      .replace(FRAMEWORK_TEST, (_, target: string, wanted: string) => String(isCompatible(target, wanted)))
      .replace(FRAMEWORK_NAME, (_, target: string) => parseFramework(target)?.identifier ?? "")
      .slice(0, MAX_VALUE_LENGTH);
  }
}

/** The entries of a value that lists them with semicolons. */
export function listOf(value: string | undefined): string[] {
  return (value ?? "")
    .split(";")
    .map((entry) => entry.trim())
    .filter(Boolean);
}
