// What a file is to its project, where it is not the product's own code. A folder's name alone seldom decides: `lang`,
// `migrations` and `assets` are packages of well-known libraries too.
import { groupBy } from "../base/group-by.js";
import { folderOf, nameOf } from "../base/paths.js";
import type { Graph, GraphFile } from "../graph/graph.js";
import { isStoredKind } from "../graph/vocabulary.js";
import { withAncestors } from "./folders.js";

export type Role = "templates" | "examples" | "benchmarks" | "assets" | "migrations" | "translations" | "copied";

/** Nearly every file uses these, or is used by them, and that says nothing of how the parts depend on each other. */
export const isInert = (role: Role | undefined): boolean => role === "assets" || role === "migrations" || role === "translations";

const STYLESHEET = /\.(?:p?css|s[ac]ss|less|styl)$/i;
const MARKUP = /\.(?:x?html?|jinja2?|j2|twig|hbs|ejs|erb|blade\.php|cshtml|gohtml|tmpl)$/i;
const SERVED_FOLDER = /^(?:.*\/)?(?:static|public|assets|wwwroot)(?=\/)/;
const SERVED_SCRIPT = /\.m?js$/;
const COPIED_FILE = /[.-](?:min|bundle)\.(?:m?js|css)$|(?:^|\/)(?:mvnw|gradlew)$/;
const LICENCE = /(?:^|[_-])(?:licen[cs]e|copying)(?:\.txt|\.md)?$/i;
const MANIFEST =
  /\.(?:json|toml|xml|ya?ml|cfg|mod|gemspec|gradle|kts|sbt|\w+proj)$|^(?:setup\.py|Package\.swift|CMakeLists\.txt)$/;
const LOCALES_FOLDER = /^(?:lang|langs|languages|locales?|i18n|l10n|translations|messages)$/i;
const LOCALE = /^[a-z]{2,3}(?:[_@-]\w{2,8}){0,2}(?:\.|$)/;
const LEAST_LOCALES = 3;
const LOCALES_SHARE = 0.75;
const MIGRATIONS_FOLDER = /migrat(?:e|ions?)$|^(?:versions|changelogs?)$/i;
/** `0001_initial`, `V2__orders`, `Version20240101`, `1a31ce608336_add` */
const NUMBERED = /^(?:(?:v|m|version)?\d+[_.-]|[\da-f]{12}_)/i;

/** For each of `files`, which are the workspace's code without its tests. */
export function rolesOf(graph: Graph, files: readonly GraphFile[]): (Role | undefined)[] {
  const folders = folderRoles(graph, files);
  const byFolder = groupBy(files, ({ path }) => folderOf(path));
  const roles = new Map<GraphFile, Role>();
  for (const [folder, own] of byFolder) {
    const role = withAncestors(folder)
      .map((outer) => folders.get(outer))
      .findLast(Boolean);
    const schemas = role ? [] : schemaFiles(graph, own);
    for (const file of own) {
      const found = role ?? (COPIED_FILE.test(file.path) ? "copied" : schemas.includes(file) ? "migrations" : undefined);
      if (found) roles.set(file, found);
    }
  }
  for (const file of servedScripts(graph, files)) if (!roles.has(file)) roles.set(file, "assets");

  // A component's stylesheet and a plug-in's templates are parts of the code that they lie with.
  const rest = files.filter((file) => !roles.has(file));
  const pages = new Set(rest.filter((file) => isPage(graph, file)));
  const withCode = new Set(rest.flatMap((file) => (pages.has(file) || STYLESHEET.test(file.path) ? [] : folderOf(file.path))));
  for (const file of rest) {
    const folder = folderOf(file.path);
    if (STYLESHEET.test(file.path) && !withCode.has(folder)) roles.set(file, "assets");
    else if (pages.has(file) && !withAncestors(folder).some((outer) => outer && withCode.has(outer)))
      roles.set(file, "templates");
  }
  return files.map((file) => roles.get(file));
}

/** One step of a schema's history, by its path alone. */
export function isMigration({ path }: GraphFile): boolean {
  return NUMBERED.test(nameOf(path)) && MIGRATIONS_FOLDER.test(nameOf(folderOf(path)));
}

/** The folders whose whole tree has a role. */
function folderRoles(graph: Graph, files: readonly GraphFile[]): Map<string, Role> {
  const entries = new Map<string, Set<string>>();
  for (const { path } of files) {
    for (let inner = path, isNew = true; inner && isNew; inner = folderOf(inner)) {
      const folder = folderOf(inner);
      isNew = !entries.has(folder);
      entries.set(folder, (entries.get(folder) ?? new Set<string>()).add(nameOf(inner)));
    }
  }
  const roles = new Map<string, Role>();
  for (const [folder, names] of entries) {
    const countOf = (pattern: RegExp): number => [...names].filter((name) => pattern.test(name)).length;
    if (MIGRATIONS_FOLDER.test(nameOf(folder)) && 2 * countOf(NUMBERED) >= names.size) roles.set(folder, "migrations");
    if (LOCALES_FOLDER.test(nameOf(folder)) && countOf(LOCALE) >= Math.max(LEAST_LOCALES, names.size * LOCALES_SHARE))
      roles.set(folder, "translations");
  }
  // A licence deep in the tree came with the code beside it, unless a manifest makes that a package of the workspace's own.
  const licensed = new Set(graph.files().flatMap(({ path }) => (LICENCE.test(nameOf(path)) ? folderOf(path) : [])));
  for (const { path } of graph.files()) if (MANIFEST.test(nameOf(path))) licensed.delete(folderOf(path));
  for (const folder of licensed) {
    const isPackage = graph.projectOf(`${folder}/*`) !== graph.projectOf(`${folderOf(folder)}/*`);
    const isMost = 2 * files.filter(({ path }) => path.startsWith(`${folder}/`)).length > files.length;
    if (folder.includes("/") && !isPackage && !isMost) roles.set(folder, "copied");
  }
  return roles;
}

/** Of one folder's files, those that hold nothing but the schema, and the seeds in the same language beside them. */
function schemaFiles(graph: Graph, files: readonly GraphFile[]): GraphFile[] {
  const bare = files.filter(({ symbols }) => {
    for (let index = 1; index < symbols.length; index++)
      if (!isStoredKind(graph.kind(symbols[index])) && graph.kind(symbols[index]) !== "section") return false;
    return true;
  });
  const declaring = bare.filter(({ symbols }) => [...symbols].some((symbol) => graph.kind(symbol) === "table"));
  return bare.filter((file) => declaring.some(({ language }) => language === file.language));
}

/** Scripts in a folder that is served as it is. One that other code imports, or that has routes, is a package of that name. */
function servedScripts(graph: Graph, files: readonly GraphFile[]): GraphFile[] {
  const scripts = files.filter(({ path }) => SERVED_SCRIPT.test(path) && SERVED_FOLDER.test(path));
  return [...groupBy(scripts, ({ path }) => SERVED_FOLDER.exec(path)![0])].flatMap(([folder, own]) => {
    let isPackage = false;
    for (const symbol of own.flatMap(({ symbols }) => [...symbols])) {
      isPackage ||= graph.kind(symbol) === "route";
      graph.forEachIncoming(symbol, (other, kind) => {
        const { path, isTest } = graph.fileOf(other);
        isPackage ||= kind === "import" && !isTest && !path.startsWith(`${folder}/`) && !MARKUP.test(path);
      });
    }
    return isPackage ? [] : own;
  });
}

/** Markup, or any other text that code renders. */
export function isPage(graph: Graph, { path, symbols }: GraphFile): boolean {
  let is = MARKUP.test(path);
  if (!is) graph.forEachIncoming(symbols[0], (_other, kind) => (is ||= kind === "renders"));
  return is;
}
