// The projects of Gradle builds. Scripts are programs, so this reads what they mention. What shared build logic mentions
// counts for every project of its build, and a project whose dependencies are computed sees the whole build.
import { folderOf, nameOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { WorkspaceFiles } from "../../bind/language.js";
import { Project } from "../../bind/project.js";
import { addTo } from "../../bind/unit.js";
import { readTomlFile, tableOf, textOf, textsIn } from "../manifests.js";
import type { Artifacts } from "./artifacts.js";
import { type Mention, mentionsIn, stringsIn, withoutComments } from "./gradle-script.js";

const SCRIPT = /\.gradle(?:\.kts)?$/;
const SETTINGS = /(?:^|\/)settings\.gradle(?:\.kts)?$/;
const LOGIC_FOLDER = /(?:^|\/)(?:buildSrc|build[-_]?(?:logic|src|plugins?|conventions?|support)|gradle\/plugins|conventions?)\//i;
const LOGIC_SOURCE = /\/src\/main\/.*\.(?:kt|java|groovy)$/;
const CATALOG = /\.versions\.toml$/;

const isLogic = (path: string): boolean =>
  LOGIC_SOURCE.test(path) && LOGIC_FOLDER.test(path.slice(0, path.indexOf("/src/main/") + 1));
/** Accessors are in camel case, whatever separates the words of a name. */
const plain = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");

export function bearsOnGradle(path: string): boolean {
  return SCRIPT.test(path) || CATALOG.test(path) || nameOf(path) === "gradle.properties" || isLogic(path);
}

function isBuildScript(path: string): boolean {
  const name = nameOf(path).replace(SCRIPT, "");
  return (
    SCRIPT.test(path) && (name === "build" || (name === nameOf(folderOf(path)) && !/(?:^|\/)(?:src\/main|gradle)\//.test(path)))
  );
}

class Build {
  readonly members = new Set<Project>();
  /** Stands for what the shared logic gives every member. */
  readonly common = Project.group();
  /** Stands for all the members, and those of the builds that it includes. */
  readonly whole = Project.group();
  /** The members, by their paths and by the last part of each, as `plain` spells them. */
  readonly byPath = new Map<string, Project[]>();
  readonly byName = new Map<string, Project[]>();
  /** From an alias to its `group:name`s. */
  readonly catalog = new Map<string, string[]>();
  readonly included: string[] = [];
  group: string = "";

  constructor(readonly top: Project) {}

  add(project: Project, path: string): void {
    this.members.add(project);
    addTo(this.byPath, plain(path), project);
    addTo(this.byName, plain(path.split(/[:/]/).at(-1)!), project);
  }

  /** By a path from the top or, as settings may rename and move projects, by its last part. */
  find(path: string): readonly Project[] | undefined {
    const last = plain(path.split(":").at(-1)!);
    return (path[0] === ":" ? this.byPath.get(plain(path)) : undefined) ?? this.byName.get(last);
  }
}

/** Adds the projects, and returns the step that adds their dependencies once every project has its name. */
export function readGradleBuilds(files: WorkspaceFiles, artifacts: Artifacts): () => void {
  const reader = new GradleReader(files, artifacts);
  return () => reader.link();
}

class GradleReader {
  private readonly builds = new Map<string, Build>();
  private readonly paths: readonly string[];
  private readonly codes = new Map<string, string>();

  constructor(
    private readonly files: WorkspaceFiles,
    private readonly artifacts: Artifacts,
  ) {
    this.paths = [...files.paths()].filter(bearsOnGradle);
    for (const path of this.paths) if (SETTINGS.test(path)) this.readSettings(path);
    // Outer scripts first, since one with no settings above it is the top of a build.
    for (const path of this.paths.filter(isBuildScript).sort((a, b) => folderOf(a).length - folderOf(b).length)) {
      const project = artifacts.add(path);
      const build = this.buildsAround(path)[0] ?? this.addBuild(project);
      if (!build.members.has(project)) build.add(project, project.root.slice(build.top.root.length));
      const published = /\b(?:artifactId|archivesName|archivesBaseName)\b(?:\.set)?[\s=(]*["']([\w.-]+)["']/.exec(
        this.code(path),
      )?.[1];
      for (const name of [nameOf(project.root), published]) if (name) artifacts.publish(project, "", name);
    }
    for (const path of this.paths) {
      const [build] = this.buildsAround(path);
      if (!build || isLogic(path)) continue;
      if (CATALOG.test(path)) this.readCatalog(path, build);
      else
        build.group ||=
          /^[ \t]*(?:project\.)?group\s*=?\s*["']?([\w-]+(?:\.[\w-]+)+)["']?\s*$/im.exec(this.code(path))?.[1] ?? "";
    }
  }

  link(): void {
    for (const build of this.builds.values()) {
      build.whole.dependOn(build.members);
      for (const folder of build.included) {
        const other = this.builds.get(folder);
        if (other) build.whole.dependOn([other.whole]);
      }
      for (const member of build.members) member.dependOn([build.common]);
    }
    for (const path of this.paths) {
      if (SETTINGS.test(path) || !(SCRIPT.test(path) || isLogic(path))) continue;
      const builds = this.buildsAround(path);
      if (!builds.length) continue;
      const mentions = mentionsIn(this.code(path));
      if (isBuildScript(path)) this.addScript(path, builds[0], mentions);
      // Plugins are a build of their own, inside or beside those that apply them.
      else for (const build of new Set([...builds, ...this.including(builds[0])])) this.addShared(build, mentions);
    }
    for (const { common, members } of this.builds.values())
      for (const member of members) for (const name of common.packages) member.packages.add(name);
  }

  private addScript(path: string, build: Build, mentions: readonly Mention[]): void {
    const project = this.artifacts.add(path);
    for (const mention of mentions) {
      const configured = /^project\s*\(\s*["']([^"'$]*)["']\s*\)$/.exec(mention.block)?.[1];
      // The top script's variables are every project's.
      const isShared =
        project === build.top
          ? mention.block !== "dependencies"
          : /^(?:subprojects|allprojects|configure\s*\()/.test(mention.block);
      const owners = configured !== undefined ? build.find(configured) : isShared ? undefined : [project];
      if (mention.block === "buildscript") continue;
      if (owners) for (const owner of owners) this.add(owner, build, mention);
      else this.addShared(build, [mention]);
    }
    // The sources of these plugins are not read, so they may add anything.
    if (/\bgradlePlugin\b/.test(this.code(path)) && !LOGIC_FOLDER.test(path))
      for (const user of this.including(build)) user.common.dependOn([user.whole]);
  }

  private addShared(build: Build, mentions: readonly Mention[]): void {
    for (const mention of mentions) {
      if (mention.kind === "sources") for (const member of build.members) this.add(member, build, mention);
      else this.add(build.common, build, { ...mention, isPassedOn: true });
    }
  }

  private add(project: Project, build: Build, { kind, text, isPassedOn }: Mention): void {
    if (kind === "sources") return this.artifacts.addSources(project, text);
    if (kind === "artifact") return this.addArtifact(project, build, text, isPassedOn);
    if (kind === "catalog") {
      const artifacts = longestMatch(text.split(".").slice(1), build.catalog) ?? [];
      return artifacts.forEach((artifact) => this.addArtifact(project, build, artifact, isPassedOn));
    }
    const parts = text.split(".");
    const named =
      kind === "project"
        ? build.find(text)
        : kind === "accessor"
          ? (longestMatch(parts, build.byPath) ?? longestMatch(parts, build.byName))
          : undefined;
    project.dependOn(named ?? [build.whole], isPassedOn);
  }

  private addArtifact(project: Project, build: Build, coordinates: string, isPassedOn: boolean): void {
    const [group, name] = coordinates.split(":");
    if (this.artifacts.require(project, group, name, isPassedOn)) return;
    // A project may be published under any name, and an included build may stand in for any artifact.
    for (const other of this.builds.values()) {
      const mayStandIn = !other.group && build.included.includes(other.top.root) && !LOGIC_FOLDER.test(`${other.top.root}/`);
      if (other.group === group || mayStandIn) project.dependOn([other.whole], isPassedOn);
    }
  }

  private readSettings(file: string): void {
    const code = this.code(file);
    const root = folderOf(file);
    const build = this.addBuild(this.artifacts.add(file));
    const name = /\brootProject\.name\s*=\s*["']([^"']+)/.exec(code)?.[1];
    if (name) this.artifacts.publish(build.top, "", name);
    const folders = new Map<string, string>();
    const absolute = (written: string): string => written.replace(/^:?/, ":");
    for (const [, verb, list] of code.matchAll(/\b(include(?:Flat|Build)?)\b((?:[\s(,]*["'][^"'\n]*["'])+)/g)) {
      for (const written of stringsIn(list).filter((text) => !text.includes("$"))) {
        if (verb === "includeBuild") build.included.push(joinPath(root, written));
        else folders.set(absolute(written), joinPath(root, verb === "includeFlat" ? ".." : "", ...written.split(":")));
      }
    }
    for (const [, written, value] of code.matchAll(/\bproject\(\s*["']([^"'$]+)["']\s*\)\.projectDir\s*=(.*)/g)) {
      const folder = stringsIn(value)
        .at(-1)
        ?.replace(/^\$\{?(?:root|settings)Dir\}?\//, "");
      if (folder && !folder.includes("$")) folders.set(absolute(written), joinPath(root, folder));
    }
    const renamed = code.matchAll(/\bproject\(\s*["']([^"'$]+)["']\s*\)\.name\s*=\s*["']([^"'$]+)["']/g);
    const names = new Map(Array.from(renamed, ([, written, name]) => [absolute(written), name]));
    for (const [written, folder] of folders) {
      const path = written.replace(/[^:]*$/, (last) => names.get(written) ?? last);
      const project = this.artifacts.add(joinPath(folder, "build.gradle"), folder);
      for (const known of new Set([written, path])) build.add(project, known);
      this.artifacts.publish(project, "", path.split(":").at(-1)!);
    }
  }

  private readCatalog(path: string, build: Build): void {
    const catalog = readTomlFile(this.files, path);
    if (!catalog) build.common.seesAll = true;
    for (const [alias, entry] of Object.entries(tableOf(catalog?.libraries))) {
      const { module, group, name } = tableOf(entry);
      const [, coordinates] =
        /^([^:]+:[^:]+)/.exec(textOf(entry) ?? textOf(module) ?? `${textOf(group) ?? ""}:${textOf(name) ?? ""}`) ?? [];
      if (coordinates) addTo(build.catalog, plain(alias), coordinates);
    }
    for (const [bundle, aliases] of Object.entries(tableOf(catalog?.bundles)))
      build.catalog.set(
        `bundles${plain(bundle)}`,
        textsIn(aliases).flatMap((alias) => build.catalog.get(plain(alias)) ?? []),
      );
  }

  private addBuild(top: Project): Build {
    const build = new Build(top);
    build.add(top, ":");
    this.builds.set(top.root, build);
    return build;
  }

  /** The builds that a file is part of, innermost first. Settings may name a folder that is not under theirs. */
  private buildsAround(path: string): Build[] {
    const around = foldersUpFrom(folderOf(path)).flatMap((folder) => this.builds.get(folder) ?? []);
    const project = this.artifacts.at(folderOf(path));
    if (!project || around[0]?.members.has(project)) return around;
    return [...[...this.builds.values()].filter(({ members }) => members.has(project)), ...around];
  }

  private including({ top }: Build): Build[] {
    return [...this.builds.values()].filter(({ included }) => included.includes(top.root));
  }

  private code(path: string): string {
    if (!this.codes.has(path)) this.codes.set(path, withoutComments(this.files.read(path) ?? ""));
    return this.codes.get(path)!;
  }
}

/** An accessor may be followed by members of its own, as in `libs.guava.get`. */
function longestMatch<T>(parts: readonly string[], table: ReadonlyMap<string, T>): T | undefined {
  return parts.map((_, dropped) => table.get(plain(parts.slice(0, parts.length - dropped).join("")))).find(Boolean);
}
