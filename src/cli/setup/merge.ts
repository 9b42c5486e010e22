// Puts our entry into a client's file by editing its text, so that comments, order and other servers stay as they were.
import { isDeepStrictEqual } from "node:util";
import { parse as parseToml } from "smol-toml";
import { messageOf } from "../../base/errors.js";
import type { ServerEntry } from "./clients.js";
import { isObject, JsonFile, refusal } from "./json-file.js";

const SERVER_NAME = "graphrag";

/** Keys of an existing entry that we do not set, such as `env`, are kept. Throws RequestError for a file that is not safe to edit. */
export function mergeEntry(file: string, text: string, section: string, entry: ServerEntry): string {
  if (file.endsWith(".toml")) return editToml(file, text, section, entry);
  const json = new JsonFile(file, text);
  const old = json.get(section, SERVER_NAME);
  if (!isObject(old)) json.set([section, SERVER_NAME], entry);
  else
    for (const [key, value] of Object.entries(entry))
      if (!isDeepStrictEqual(old[key], value)) json.set([section, SERVER_NAME, key], value);
  return json.text;
}

export function removeEntry(file: string, text: string, section: string): string {
  if (file.endsWith(".toml")) return editToml(file, text, section, undefined);
  const json = new JsonFile(file, text);
  if (json.get(section, SERVER_NAME) === undefined) return text;
  json.remove([section, SERVER_NAME]);
  return json.text;
}

/** With no entry, it takes ours out. */
function editToml(file: string, whole: string, section: string, entry: ServerEntry | undefined): string {
  const mark = whole.startsWith("\ufeff") ? "\ufeff" : "";
  const text = whole.slice(mark.length);
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const read = (source: string): Record<string, Record<string, object> | undefined> =>
    structuredClone(parseToml(source, { integersAsBigInt: "asNeeded" })) as never;
  let expected: ReturnType<typeof read>;
  try {
    expected = read(text);
  } catch (error) {
    throw refusal(file, `it is not valid TOML (${messageOf(error).split("\n")[0]})`);
  }
  const { [SERVER_NAME]: old, ...others } = expected[section] ?? {};
  if (!entry && !old) return whole;
  const lines = text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : [];
  const table = `${section}.${SERVER_NAME}`;
  const kept = entry ? withTable(lines, table, entry) : withoutTable(lines, table);
  const edited = kept.length ? kept.join(eol) + eol : "";
  const servers = entry ? { ...others, [SERVER_NAME]: { ...old, ...entry } } : others;
  try {
    if (isDeepStrictEqual({ [section]: {}, ...read(edited) }, { ...expected, [section]: servers }))
      return edited && mark + edited;
  } catch {
    // Reported below, like any other edit that would change more than our entry.
  }
  throw refusal(file, `its ${section} are not written as [${section}.NAME] tables`);
}

const tableOf = (line: string): string | undefined => /^\[+(.*?)\]+$/.exec(line.replace(/#.*|["'\s]/g, ""))?.[1];

function withTable(lines: string[], table: string, entry: ServerEntry): string[] {
  // JSON's strings and lists of strings are TOML's too.
  const assignments = Object.entries(entry).map(
    ([key, value]) =>
      `${key} = ${typeof value === "string" ? JSON.stringify(value) : `[${value.map((item) => JSON.stringify(item)).join(", ")}]`}`,
  );
  const header = lines.findIndex((line) => tableOf(line) === table);
  if (header < 0) return [...lines, ...(lines.length ? [""] : []), `[${table}]`, ...assignments];
  Object.keys(entry).forEach((key, index) => replaceAssignment(lines, header, key, assignments[index]));
  return lines;
}

/** Comments stay, since they may be about what follows. */
function withoutTable(lines: readonly string[], table: string): string[] {
  const kept: string[] = [];
  let isOurs = false;
  for (const line of lines) {
    const starts = tableOf(line);
    if (starts !== undefined) isOurs = `${starts}.`.startsWith(`${table}.`);
    if (starts !== undefined && isOurs && kept.at(-1) === "") kept.pop();
    if (!isOurs || /^\s*(?:#|$)/.test(line)) kept.push(line);
  }
  return kept;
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
