// The versions that Gradle's scripts and catalogs write beside artifacts, as far as they can be read without being run.
import type { FileTree } from "../../../bind/file-tree.js";
import { readTomlFile, tableOf, textOf } from "../../manifests.js";
import { withoutComments } from "../gradle-script.js";
import type { Coordinates } from "./stores.js";

export interface Written extends Coordinates {
  /** The script or catalog. */
  readonly path: string;
}

const VARIABLE =
  /(?:\b(\w+)|\[["']([\w.]+)["']\])\s*[=:]\s*["']([\w.+-]+)["']|\bset\(\s*["']([\w.]+)["']\s*,\s*["']([\w.+-]+)["']/g;
const PROPERTY = /^[ \t]*([\w.-]+)[ \t]*[=:][ \t]*(\S+)[ \t\r]*$/gm;
const IN_ONE_STRING = /["']([\w.-]+):([\w.-]+):((?:\$\{[^}\n]*\}|[^"'\s:@])+)/g;
const IN_PARTS =
  /\bgroup\s*[:=]\s*["']([\w.-]+)["']\s*,\s*name\s*[:=]\s*["']([\w.-]+)["']\s*,\s*version\s*[:=]\s*(?:["']([^"'\n]+)["']|([\w.]+))/g;
const PLUGIN = /\bid[\s(]*["']([\w.-]+)["'][\s)]*\.?version[\s(]*["']([^"'\n]+)["']/g;
/** The BOMs that plugins bring, at their own version. */
const PLUGIN_BOMS: ReadonlyMap<string, string> = new Map([
  ["org.springframework.boot", "org.springframework.boot:spring-boot-dependencies"],
]);

/** `paths` are the files of one build. */
export function versionsIn(files: FileTree, paths: readonly string[]): Written[] {
  const scripts = new Map<string, string>();
  /** "" for one that has several values. */
  const variables = new Map<string, string>();
  const define = (name: string, value: string): unknown =>
    variables.set(name, (variables.get(name) ?? value) === value ? value : "");
  const written: Written[] = [];
  const add = (path: string, module: string | undefined, version: string): void => {
    const [group, artifact] = module?.split(":") ?? [];
    if (artifact) written.push({ path, group, artifact, version });
  };
  for (const path of paths) {
    if (path.endsWith(".toml")) readCatalog(files, path, add);
    else if (path.endsWith(".properties"))
      for (const [, name, value] of (files.read(path) ?? "").matchAll(PROPERTY)) define(name, value);
    else scripts.set(path, withoutComments(files.read(path) ?? ""));
  }
  for (const code of scripts.values())
    for (const [, name, key, value, setName, setValue] of code.matchAll(VARIABLE))
      define(name ?? key ?? setName, value ?? setValue);
  // `${versions.guava}` and `${property("guava")}` both end in the variable's name.
  const expand = (text: string): string =>
    text.replace(
      /\$\{[^}]*?(\w+)\W*?\}|\$(?:\w+\.)*(\w+)/g,
      (whole, inBraces?: string, bare?: string) => variables.get(inBraces ?? bare!) || whole,
    );
  for (const [path, code] of scripts) {
    for (const pattern of [IN_ONE_STRING, IN_PARTS])
      for (const [, group, artifact, version, variable] of code.matchAll(pattern))
        add(path, `${group}:${artifact}`, expand(version ?? `$${variable}`));
    for (const [, id, version] of code.matchAll(PLUGIN)) add(path, PLUGIN_BOMS.get(id), expand(version));
  }
  return written;
}

function readCatalog(
  files: FileTree,
  path: string,
  add: (path: string, module: string | undefined, version: string) => void,
): void {
  const { versions, libraries, plugins } = readTomlFile(files, path) ?? {};
  const plain = (version: unknown): string => {
    const { strictly, require, prefer } = tableOf(version);
    return textOf(version) ?? textOf(prefer ?? strictly ?? require) ?? "";
  };
  const versionOf = (entry: unknown): string => {
    const { version } = tableOf(entry);
    const reference = textOf(tableOf(version).ref);
    return plain(reference ? tableOf(versions)[reference] : version);
  };
  for (const entry of Object.values(tableOf(libraries))) {
    const { module, group, name } = tableOf(entry);
    const coordinates = textOf(entry) ?? textOf(module) ?? `${textOf(group)}:${textOf(name)}`;
    add(path, coordinates, coordinates.split(":")[2] ?? versionOf(entry));
  }
  for (const entry of Object.values(tableOf(plugins))) {
    const [id, version = versionOf(entry)] = (textOf(entry) ?? textOf(tableOf(entry).id) ?? "").split(":");
    add(path, PLUGIN_BOMS.get(id), version);
  }
}
