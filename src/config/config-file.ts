// Reads and checks graphrag.json. Every complaint has a position, since a setting that is silently dropped changes answers.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type { ParseError } from "jsonc-parser";
import { messageOf, RequestError } from "../base/errors.js";
import { decodeText } from "../base/decode.js";
import { isInside } from "../base/paths.js";
import { parsePlatform, type Platform, PLATFORM_FORMS } from "./platform.js";
import { type Fail, flag, listOf, type Reader, suggestKey, text } from "./readers.js";
import { rules } from "./rules.js";

export const CONFIG_FILE = "graphrag.json";
const CONFIG_VERSION = 1;
export const PROJECT_FILE = /(?:compile_commands\.json|\.slnx?|\.csproj|\.vcxproj)$/i;
export const PROJECT_FILE_KINDS = "a compile_commands.json, .sln, .slnx, .csproj or .vcxproj";
export const DEFINE = /^[\p{L}_$][\p{L}\p{N}_$]*(?:\([^)]*\))?(?:=.*)?$/su;
/** Strings end at about 512 MB, and the parser's memory at 2 GB. */
const HIGHEST_MAX_FILE_MEGABYTES = 256;

/** People on Windows write backslashes, and the file is shared with those who are not. */
const filePath: Reader<string> = (node, fail, root) => text(node, fail, root).replaceAll("\\", "/");

/** A backslash before a character that is special in .gitignore stays an escape, but for `\*`, which is nearly always a folder's end. */
const pattern: Reader<string> = (node, fail, root) =>
  text(node, fail, root)
    .replace(/\\(?![[\]#!? ])/g, "/")
    .replace(/^(!?)\.\//, "$1/");

const READERS = {
  $schema: text,
  version: (node, fail) =>
    node.value === CONFIG_VERSION
      ? CONFIG_VERSION
      : fail(node, node.value > CONFIG_VERSION ? "is newer than this graphrag reads; upgrade graphrag" : "must be the number 1"),
  project: (node, fail, root) => {
    const file = filePath(node, fail, root);
    return PROJECT_FILE.test(file) ? file : fail(node, `must name ${PROJECT_FILE_KINDS}`);
  },
  // A repository that was merely cloned does not get to choose where else we write.
  dataDir: (node, fail, root) => {
    const folder = path.resolve(root, filePath(node, fail, root));
    const isBelowRoot = folder !== root && isInside(root, folder) && !node.value.startsWith("~");
    return isBelowRoot ? folder : fail(node, "must be a folder inside the workspace; for any other, pass --data-dir");
  },
  watch: flag,
  gitignore: flag,
  exclude: listOf(pattern),
  include: listOf(pattern),
  extensions: (node, fail, root): Record<string, string> => {
    if (node.type !== "object") fail(node, 'must be an object such as { ".inc": "php" }');
    const entries = node.children!.map((property) => {
      const [key, value] = property.children!;
      const extension = /^\*?\.?([^\s*/\\.][^\s*/\\]*)$/.exec(key.value)?.[1] ?? fail(key, 'takes keys such as ".inc"');
      return [`.${extension.toLowerCase()}`, text(value, fail, root).toLowerCase()];
    });
    return Object.fromEntries(entries);
  },
  includePaths: listOf(filePath),
  defines: listOf((node, fail, root) =>
    DEFINE.test(text(node, fail, root)) ? node.value : fail(node, "takes NAME or NAME=value"),
  ),
  configuration: text,
  platform: (node, fail, root): Platform => parsePlatform(text(node, fail, root)) ?? fail(node, `takes ${PLATFORM_FORMS}`),
  maxFileMegabytes: (node, fail): number =>
    node.type === "number" && node.value > 0 && node.value <= HIGHEST_MAX_FILE_MEGABYTES
      ? node.value
      : fail(node, `must be a number above 0 and at most ${HIGHEST_MAX_FILE_MEGABYTES}`),
  rules,
} satisfies Record<string, Reader<unknown>>;
const KEYS = Object.keys(READERS).filter((key) => key !== "$schema");

export type ConfigFile = { [Key in keyof typeof READERS]?: ReturnType<(typeof READERS)[Key]> };

/** Empty when the workspace has no graphrag.json. */
export function readConfigFile(root: string): ConfigFile {
  const file = path.join(root, CONFIG_FILE);
  const source = readSource(file);
  if (!source.trim()) return {};
  const failAt = (offset: number, message: string): never => {
    const lines = source.slice(0, offset).split("\n");
    throw new RequestError(`${file}:${lines.length}:${lines.at(-1)!.length + 1}: ${message}`);
  };
  const jsonc = createRequire(import.meta.url)("jsonc-parser") as typeof import("jsonc-parser");
  const errors: ParseError[] = [];
  const tree = jsonc.parseTree(source, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length) {
    const cause = jsonc.printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&");
    failAt(errors[0].offset, `not valid JSON (${cause.toLowerCase()}). Correct it; keys and text take straight double quotes.`);
  }
  if (!tree) return {};
  if (tree.type !== "object") failAt(tree.offset, 'expected an object, such as { "exclude": ["generated/"] }.');
  const config: Record<string, unknown> = {};
  // The version goes first, because it explains the keys that a newer format has.
  const properties = tree.children!.map((property) => property.children!);
  properties.sort(([a], [b]) => Number(b.value === "version") - Number(a.value === "version"));
  for (const [key, value] of properties) {
    const name: string = key.value;
    if (!Object.hasOwn(READERS, name)) failAt(key.offset, `unknown key "${name}". ${suggestKey(name, KEYS)}`);
    if (name in config) failAt(key.offset, `"${name}" is given twice. Keep one.`);
    const fail: Fail = (at, complaint) => failAt(at.offset, `"${name}" ${complaint.replace(/(?<![.?])$/, ".")}`);
    config[name] = value.type === "null" ? undefined : READERS[name as keyof ConfigFile](value, fail, root);
  }
  return config;
}

function readSource(file: string): string {
  try {
    return decodeText(fs.readFileSync(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return "";
    throw new RequestError(`${file} cannot be read (${messageOf(error)}). Make it a readable file, or remove it.`);
  }
}
