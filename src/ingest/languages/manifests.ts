// What the readers of manifests share: parsing, and finding a project by a name or by a path.
import { parse as parseJson, type ParseError, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { isTestPath } from "../files/conventions.js";
import { memberAt } from "../../config/members.js";
import { messageOf } from "../../base/errors.js";
import { folderOf, nameOf } from "../../base/paths.js";
import { foldersUpFrom } from "../bind/file-tree.js";
import type { BuildSettings, WorkspaceFiles } from "../bind/language.js";
import { sharedFolders } from "../bind/names.js";
import { Project } from "../bind/project.js";
import { addTo } from "../bind/unit.js";

export type Table = Readonly<Record<string, unknown>>;
type Files = Pick<WorkspaceFiles, "read" | "report">;

export const tableOf = (value: unknown): Table => (typeof value === "object" && value ? (value as Table) : {});
export const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** Every string in a value, at any depth. */
export function textsIn(value: unknown): string[] {
  return typeof value === "string" ? [value] : Object.values(tableOf(value)).flatMap(textsIn);
}

/** Undefined if the file is missing. One that is malformed is reported, and gives what could be read. */
export function readJsonFile(files: Files, path: string): { readonly value: Table; readonly isWhole: boolean } | undefined {
  const text = files.read(path);
  if (text === undefined) return undefined;
  const errors: ParseError[] = [];
  const value: unknown = parseJson(text.replace(/^\uFEFF/, ""), errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length) {
    const line = text.slice(0, errors[0].offset).split("\n").length;
    files.report?.(
      path,
      `is not valid JSON (${printParseErrorCode(errors[0].error)} on line ${line}), so some imports may not resolve`,
    );
  }
  return { value: Array.isArray(value) ? {} : tableOf(value), isWhole: !errors.length };
}

/** Undefined if the file is malformed, which is reported. */
export function readTomlFile(files: Files, path: string): Table | undefined {
  try {
    return parseToml(files.read(path) ?? "");
  } catch (error) {
    files.report?.(path, `not valid TOML (${messageOf(error).split("\n")[0]}), so it is not applied`);
    return undefined;
  }
}

export function filesNamed(files: WorkspaceFiles, name: string): string[] {
  return [...files.paths()].filter((path) => nameOf(path) === name);
}

/** Of the folders of packages with one name, the one that another repository publishes, if exactly one does. Fixtures are not. */
export function publisherAmong({ members = [] }: BuildSettings, from: string, folders: readonly string[]): string | undefined {
  const own = memberAt(members, from);
  const published = folders.filter((folder) => {
    const member = memberAt(members, folder);
    return member !== undefined && member !== own && !isTestPath(`${folder}/manifest`.slice(member.path.length + 1));
  });
  return published.length === 1 ? published[0] : undefined;
}

/** The projects of one build tool while they are being read. A folder is the root of at most one. */
export class ProjectIndex {
  private readonly byRoot = new Map<string, Project>();
  private readonly byName = new Map<string, Project[]>();

  get all(): Iterable<Project> {
    return this.byRoot.values();
  }

  /** Makes the project if its root has none yet. */
  add(manifest: string, root: string = folderOf(manifest)): Project {
    if (!this.byRoot.has(root)) this.byRoot.set(root, new Project(manifest, root));
    return this.byRoot.get(root)!;
  }

  /** A project whose manifest cannot be read may depend on any other and go by any name, most likely its folder's. */
  addUnreadable(manifest: string): Project {
    const project = this.add(manifest);
    project.seesAll = project.isSeenByAll = true;
    this.name(project, nameOf(project.root), "");
    return project;
  }

  /** `published` is the whole name, or "" where that is not known. */
  name(project: Project, name: string, published: string = name): void {
    if (published) project.names.add(published);
    if (!this.byName.get(name)?.includes(project)) addTo(this.byName, name, project);
  }

  named(name: string): readonly Project[] {
    return this.byName.get(name) ?? [];
  }

  /** Of the projects that have a name, those nearest to the one that asks, as two trees may each have a `core`. */
  nearest(name: string, from: Project, fits: (project: Project) => boolean = () => true): Project[] {
    const all = this.named(name).filter(fits);
    const nearness = all.map(({ root }) => sharedFolders(`${root}/`, `${from.root}/`));
    const best = nearness.reduce((a, b) => Math.max(a, b), 0);
    return all.filter((_, index) => nearness[index] === best);
  }

  at(root: string): Project | undefined {
    return this.byRoot.get(root);
  }

  /** The innermost project whose root is the path or lies above it. */
  holding(path: string): Project | undefined {
    if (path === ".." || path.startsWith("../")) return undefined;
    const root = foldersUpFrom(path).find((folder) => this.byRoot.has(folder));
    return root === undefined ? undefined : this.byRoot.get(root);
  }

  /** The projects that hold any of the paths. */
  holdingAny(paths: readonly string[]): Project[] {
    return paths.flatMap((path) => this.holding(path) ?? []);
  }

  around({ root }: Project): Project | undefined {
    return root ? this.holding(folderOf(root)) : undefined;
  }

  /** Has projects that are installed together see each other. */
  join(projects: readonly Project[]): void {
    const whole = Project.group();
    whole.dependOn(projects);
    for (const project of projects) project.dependOn([whole]);
  }
}
