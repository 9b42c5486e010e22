// Puts our entry into a client's file by editing its text, so that comments, order and other servers stay as they were.
import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify, parse as parseJson, printParseErrorCode, type ParseError } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { messageOf, RequestError } from "../../base/errors.js";

export type ServerEntry = Readonly<Record<string, string | readonly string[]>>;

const SERVER_NAME = "graphrag";

/** Keys of an existing entry that we do not set, such as `env`, are kept. Throws RequestError for a file that is not safe to edit. */
export function mergeEntry(file: string, text: string, section: string, entry: ServerEntry): string {
  const refuse = (cause: string): never => {
    throw new RequestError(`${file} was left as it is: ${cause}. Correct it, or run without --write and add the entry yourself.`);
  };
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  return mark + (file.endsWith(".toml") ? mergeToml : mergeJson)(text.slice(mark.length), section, entry, eol, refuse);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function mergeJson(text: string, section: string, entry: ServerEntry, eol: string, refuse: (cause: string) => never): string {
  if (!text.trim()) return `${JSON.stringify({ [section]: { [SERVER_NAME]: entry } }, null, 2)}\n`;
  const errors: ParseError[] = [];
  const existing = parseJson(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  if (errors.length)
    refuse(
      `line ${text.slice(0, errors[0].offset).split("\n").length} is not valid JSON (${printParseErrorCode(errors[0].error)})`,
    );
  if (!isObject(existing) || !isObject(existing[section] === undefined ? {} : existing[section]))
    refuse(`"${section}" must be an object, inside an object`);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length, eol };
  // Inserting first leaves the last entry's line, and any comment at its end, untouched.
  const set = (source: string, path: string[], value: unknown): string =>
    applyEdits(source, modify(source, [section, SERVER_NAME, ...path], value, { formattingOptions, getInsertionIndex: () => 0 }));
  const old = (existing[section] as Record<string, unknown> | undefined)?.[SERVER_NAME];
  if (!isObject(old)) return set(text, [], entry);
  return Object.entries(entry).reduce(
    (source, [key, value]) => (isDeepStrictEqual(old[key], value) ? source : set(source, [key], value)),
    text,
  );
}

function mergeToml(text: string, section: string, entry: ServerEntry, eol: string, refuse: (cause: string) => never): string {
  const read = (source: string): Record<string, Record<string, object> | undefined> =>
    structuredClone(parseToml(source, { integersAsBigInt: "asNeeded" })) as never;
  let expected: ReturnType<typeof read>;
  try {
    expected = read(text);
  } catch (error) {
    return refuse(`it is not valid TOML (${messageOf(error).split("\n")[0]})`);
  }
  expected[section] = { ...expected[section], [SERVER_NAME]: { ...expected[section]?.[SERVER_NAME], ...entry } };
  // JSON's strings and lists of strings are TOML's too.
  const assignments = Object.entries(entry).map(
    ([key, value]) =>
      `${key} = ${typeof value === "string" ? JSON.stringify(value) : `[${value.map((item) => JSON.stringify(item)).join(", ")}]`}`,
  );
  const lines = text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
  const header = lines.findIndex((line) => line.replace(/#.*|["'\s]/g, "") === `[${section}.${SERVER_NAME}]`);
  if (header < 0) lines.push(...(lines.length ? [""] : []), `[${section}.${SERVER_NAME}]`, ...assignments);
  else Object.keys(entry).forEach((key, index) => replaceAssignment(lines, header, key, assignments[index]));
  const merged = lines.join(eol) + eol;
  try {
    if (isDeepStrictEqual(read(merged), expected)) return merged;
  } catch {
    // Reported below, like any other edit that would change more than our entry.
  }
  return refuse(`its ${section} are not written as [${section}.NAME] tables`);
}

function replaceAssignment(lines: string[], header: number, key: string, assignment: string): void {
  const next = lines.findIndex((line, index) => index > header && /^\s*\[/.test(line));
  const end = next < 0 ? lines.length : next;
  const start = lines.findIndex(
    (line, index) => index > header && index < end && line.replace(/["'\s]/g, "").startsWith(`${key}=`),
  );
  if (start < 0) return void lines.splice(header + 1, 0, assignment);
  // A value may span lines, and it ends on the first with which it parses.
  for (let last = start; last < end; last++) {
    try {
      const old = parseToml(lines.slice(start, last + 1).join("\n"));
      if (!isDeepStrictEqual(old, parseToml(assignment))) lines.splice(start, last - start + 1, assignment);
      return;
    } catch {
      continue;
    }
  }
}
