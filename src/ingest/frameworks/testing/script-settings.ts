// Finds the files that the settings of Jest, Vitest, Mocha and their like load before the tests of a folder. Settings may be
// programs, which are not run: the paths are the strings that are written under each key.
// https://jestjs.io/docs/configuration, https://vitest.dev/config/ and https://mochajs.org/#configuring-mocha-nodejs
import { groupBy } from "../../../base/group-by.js";
import { folderOf, nameOf } from "../../../base/paths.js";
import { yaml } from "../../../base/yaml.js";
import type { Binder } from "../../bind/binder.js";
import { joinPath } from "../../bind/file-tree.js";
import type { Unit } from "../../bind/unit.js";
import { readJsonFile, tableOf, textsIn } from "../../languages/manifests.js";

export interface Settings {
  /** The settings that are programs themselves. */
  readonly programs: Unit[];
  readonly setupFiles: Unit[];
  /** Whether hooks outside any suite run for the tests of all files, as in Mocha. */
  sharesHooks: boolean;
}

const EXTENSIONS = ["js", "ts", "mjs", "cjs", "mts", "cts"];
const ENDINGS = ["", ...[...EXTENSIONS, "jsx", "tsx"].map((extension) => `.${extension}`), "/index.js", "/index.ts"];
const NAMES = [
  ...["jest.config", "vitest.config", "vitest.workspace", "vite.config", "playwright.config"].flatMap((name) =>
    EXTENSIONS.map((extension) => `${name}.${extension}`),
  ),
  ...["js", "cjs", "mjs", "json", "jsonc", "yml", "yaml"].map((extension) => `.mocharc.${extension}`),
  ...["jest.config.json", "mocha.opts", "package.json"],
];
const KEYS = "setupFiles|setupFilesAfterEnv|globalSetup|globalTeardown|testEnvironment|snapshotSerializers";
const MOCHA_KEYS = "require|file|import";
const RUNS_TESTS = /\b(?:_?mocha|jest|vitest|ava|tape?|jasmine|playwright)\b|\s--test\b/;
const LOAD_OPTION = new RegExp(`(?:^|\\s)(?:--(?:${KEYS}|${MOCHA_KEYS})|-r)[\\s=]+["']?([^\\s"']+)`, "g");
const SETTINGS_OPTION = /\s(?:--config|--opts|-c)[\s=]+["']?([^\s"']+)/g;
const BASE = /(?:\bfrom|\brequire\(|\b(?:preset|extends)["']?\s*:)\s*["'](\.[^"']+)/g;
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)|\/\/.*|\/\*[^]*?\*\//g;
const TOKEN = /["'`]([^"'`\n]*)["'`]|[\w$]+|[[\](){},;]/g;
/** How many settings may build on each other. */
const MAX_DEPTH = 3;
/** Each one is looked for in the whole text. */
const MAX_VARIABLES = 32;

export function settingsIn(binder: Binder, unit: Unit, folder: string): Settings | undefined {
  const paths = binder.memo({ unit }, "typescript test settings", new Map<string, string[]>(), () =>
    groupBy(
      NAMES.flatMap((name) => binder.files.named(name)),
      folderOf,
    ),
  );
  if (!paths.has(folder)) return undefined;
  return binder.memo<Settings | undefined>({ unit }, `typescript test settings ${folder}`, undefined, () => {
    const reader = new Reader(binder, folder);
    for (const path of paths.get(folder)!) reader.read(path, MAX_DEPTH);
    return reader.settings;
  });
}

export function moduleAt(binder: Binder, path: string): Unit | undefined {
  const found = ENDINGS.map((ending) => path + ending).find((one) => binder.files.has(one));
  return found === undefined ? undefined : binder.unit(found);
}

class Reader {
  readonly settings: Settings = { programs: [], setupFiles: [], sharesHooks: false };

  constructor(
    private readonly binder: Binder,
    private readonly folder: string,
  ) {}

  read(path: string, depth: number): void {
    const name = nameOf(path);
    if (name === "package.json") return this.readPackage(path, depth);
    const written = this.binder.files.read(path) ?? "";
    const isMocha = name.includes("mocha");
    this.settings.sharesHooks ||= isMocha;
    if (name.endsWith(".opts")) return this.load(matchesOf(written, LOAD_OPTION), [folderOf(folderOf(path))]);
    if (/\.ya?ml$/.test(name)) return this.load(yamlPaths(written), [this.folder]);
    const text = written.replace(STRING_OR_COMMENT, "$1");
    if (depth === MAX_DEPTH && name.startsWith("vite.") && !/\btest\b/.test(text)) return;
    const program = name.includes(".json") ? undefined : this.binder.unit(path);
    if (program) this.settings.programs.push(program);
    this.readKeys(text, isMocha ? MOCHA_KEYS : KEYS, folderOf(path));
    for (const base of depth ? matchesOf(text, BASE) : []) {
      const found = moduleAt(this.binder, joinPath(folderOf(path), base));
      if (found && /config|preset|base|shared|jest|vite|mocha/.test(nameOf(found.path))) this.read(found.path, depth - 1);
    }
  }

  private readPackage(path: string, depth: number): void {
    const { files } = this.binder;
    const { jest, mocha, ava, scripts } = readJsonFile({ read: (one) => files.read(one) }, path)?.value ?? {};
    this.readKeys(JSON.stringify(jest ?? {}), KEYS, this.folder);
    this.readKeys(JSON.stringify([mocha, ava]), MOCHA_KEYS, this.folder);
    const commands = textsIn(tableOf(scripts)).flatMap((script) => script.split(/&&|;/));
    if (commands.some((command) => /\b(?:react-scripts|craco) test/.test(command))) this.load(["src/setupTests"], [this.folder]);
    for (const command of commands.filter((one) => RUNS_TESTS.test(one))) {
      this.settings.sharesHooks ||= /mocha\b/.test(command);
      this.load(matchesOf(command, LOAD_OPTION), [this.folder]);
      for (const other of depth ? matchesOf(command, SETTINGS_OPTION) : []) this.read(joinPath(this.folder, other), depth - 1);
    }
  }

  private readKeys(text: string, keys: string, own: string): void {
    const roots = pathsUnder(text, "rootDir|root").map((root) => joinPath(own, root));
    this.load(pathsUnder(text, keys), [...roots, this.folder, own]);
  }

  private load(paths: readonly string[], roots: readonly string[]): void {
    for (const path of paths) {
      const inner = path.replace(/^(?:<rootDir>|\$\{[^}]*\})?\/?/, "");
      const [found] = roots.flatMap((root) => moduleAt(this.binder, joinPath(root, inner)) ?? []);
      if (found) this.settings.setupFiles.push(found);
    }
  }
}

const matchesOf = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1]);

/** The strings in the values of these keys or variables. Those that are passed to one call are parts of one path. */
function pathsUnder(text: string, names: string, followed: Set<string> = new Set()): string[] {
  const paths: string[] = [];
  for (const start of text.matchAll(new RegExp(`(?<![\\w$])(?:${names})["']?\\s*[:=](?![=>])`, "g"))) {
    const open: string[] = [];
    let parts: string[] = [];
    for (const [token, content] of text.slice(start.index + start[0].length).matchAll(TOKEN)) {
      if (content !== undefined) parts.push(content);
      else if ("[({".includes(token)) open.push(token);
      else if (/^[\w$]/.test(token)) {
        const isNew = !open.includes("(") && followed.size < MAX_VARIABLES && followed.size < followed.add(token).size;
        if (isNew) paths.push(...pathsUnder(text, token.replaceAll("$", "\\$"), followed));
      } else if (token !== "," || open.at(-1) !== "(") {
        if (parts.length) paths.push(parts.join("/"));
        parts = [];
        if (token !== ",") open.pop();
        if (!open.length) break;
      }
    }
    if (parts.length) paths.push(parts.join("/"));
  }
  return paths;
}

function yamlPaths(text: string): string[] {
  const { parseDocument, isSeq, isScalar } = yaml();
  const document = parseDocument(text);
  return MOCHA_KEYS.split("|")
    .map((key) => document.get(key, true))
    .flatMap((node) => (isSeq(node) ? node.items : [node]))
    .flatMap((node) => (isScalar(node) ? String(node.value) : []));
}
