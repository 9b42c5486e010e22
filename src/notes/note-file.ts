// The text of a note's file: YAML front matter, then Markdown. docs/notes.md is the format's reference.
import { createRequire } from "node:module";
import { RequestError } from "../base/errors.js";
import type { Anchor } from "./anchor.js";
import { decodeSketch, digest, encodeSketch } from "./code-print.js";

const FORMAT_VERSION = 1;
const FRONT_MATTER = /^\s*---[ \t]*\n([^]*?)^(?:---|\.\.\.)[ \t]*$\n?/my;
const KNOWN_KEYS = ["version", "target", "tags", "created", "updated", "anchor"];

export interface NoteContent {
  readonly text: string;
  readonly target: string | null;
  readonly tags: readonly string[];
  readonly created: string;
  readonly updated: string;
  /** A note that was written by hand has none. */
  readonly anchor?: Anchor;
  /** Keys that people or other tools added. They are kept when the note is written again. */
  readonly extras: Readonly<Record<string, unknown>>;
}

type Fields = Record<string, unknown>;

/** Loaded on first use, since most starts have no note to read. */
function yaml(): typeof import("yaml") {
  return createRequire(import.meta.url)("yaml");
}

export function formatNote({ text, target, tags, created, updated, anchor, extras }: NoteContent): string {
  const fields = {
    version: FORMAT_VERSION,
    target: target ?? undefined,
    tags: tags.length ? tags : undefined,
    created,
    updated,
    ...extras,
    anchor: anchor && anchorFields(anchor),
  };
  return `---\n${yaml().stringify(fields, { lineWidth: 0 })}---\n${text}\n`;
}

/** Throws RequestError with what is wrong, as the rest of a sentence about the file. `modified` stands in for missing dates. */
export function parseNote(source: string, modified: string): NoteContent {
  FRONT_MATTER.lastIndex = 0;
  const match = FRONT_MATTER.exec(source);
  if (/^<{7} /m.test(source) && /^>{7} /m.test(source.replace(/^```[^]*?^```/gm, "")))
    fail("it has an unresolved merge conflict");
  if (!match) return fail("it does not start with front matter between two lines of ---");
  const fields = parseFields(match[1]);
  const version = Number(scalar(fields, "version") ?? FORMAT_VERSION);
  if (version !== FORMAT_VERSION)
    fail(version > FORMAT_VERSION ? "its version is newer than this graphrag reads" : "its version must be 1");
  const text = source
    .slice(match[0].length)
    .replace(/^\s*\n/, "")
    .trimEnd();
  if (!text) fail("it has no text below the front matter");
  const target = scalar(fields, "target")?.normalize("NFC") ?? null;
  const created = dateOf(fields, "created") ?? dateOf(fields, "updated") ?? modified;
  return {
    text,
    target,
    tags: tagsOf(fields.tags),
    created,
    updated: dateOf(fields, "updated") ?? created,
    anchor: target === null ? undefined : anchorFrom(fields.anchor, target),
    extras: Object.fromEntries(Object.entries(fields).filter(([key]) => !KNOWN_KEYS.includes(key))),
  };
}

export function anchorFields(anchor: Anchor): Fields {
  const { kind, hash, size, place, twins, lookalikes, common } = anchor;
  return {
    of: digest(anchor.target, 8),
    kind,
    code: hash,
    size,
    shape: anchor.shape,
    place,
    sketch: encodeSketch(anchor.sketch),
    twins: twins.length ? twins : undefined,
    lookalikes: lookalikes.length ? lookalikes : undefined,
    common: common || undefined,
  };
}

/** An anchor that is incomplete, or was made for another target, is no anchor: the note then goes by its target alone. */
export function anchorFrom(value: unknown, target: string): Anchor | undefined {
  const { of, kind, code, size, shape, place, sketch, twins, lookalikes, common } = (value ?? {}) as Fields;
  if (of !== digest(target, 8) || typeof kind !== "string" || typeof code !== "string") return undefined;
  const ids = (list: unknown): string[] => (Array.isArray(list) ? list.map(String) : []);
  return {
    target,
    kind,
    hash: code,
    size: Number(size) || 0,
    shape: Number(shape) || 0,
    place: String(place),
    sketch: decodeSketch(String(sketch ?? "")),
    twins: ids(twins),
    lookalikes: ids(lookalikes),
    common: common === true,
  };
}

function parseFields(frontMatter: string): Fields {
  const document = yaml().parseDocument(frontMatter.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)));
  const [error] = document.errors;
  if (error) fail(`line ${(error.linePos?.[0].line ?? 0) + 1} is not valid YAML (${error.message.split(/ at line |\n/)[0]})`);
  const fields: unknown = document.toJS() ?? {};
  if (typeof fields !== "object" || Array.isArray(fields)) fail("its front matter is not a list of `key: value` lines");
  const known = (key: string): string => (KNOWN_KEYS.includes(key.toLowerCase()) ? key.toLowerCase() : key);
  return Object.fromEntries(Object.entries(fields as Fields).map(([key, value]) => [known(key), value]));
}

function scalar(fields: Fields, key: string): string | undefined {
  const value = fields[key] ?? "";
  if (typeof value === "object") fail(`its ${key} must be one value`);
  return String(value).trim() || undefined;
}

function dateOf(fields: Fields, key: string): string | undefined {
  const written = scalar(fields, key);
  if (written === undefined) return undefined;
  const parts = /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:?\d\d)?)?$/.exec(written);
  const time = parts
    ? Date.parse(`${parts.slice(1, 4).join("-")}T${parts[4] ?? "00:00"}${parts[5]?.replace("UTC", "Z") ?? "Z"}`)
    : NaN;
  return Number.isNaN(time)
    ? fail(`its ${key} date "${written}" is not written as 2031-01-31 or 2031-01-31T09:30:00Z`)
    : new Date(time).toISOString();
}

function tagsOf(value: unknown): string[] {
  const tags: unknown[] = Array.isArray(value) ? value : typeof value === "string" ? value.split(",") : [value];
  if (tags.some((tag) => typeof tag === "object" && tag !== null)) fail("its tags must be a list of words");
  return [...new Set(tags.map((tag) => String(tag ?? "").trim()).filter(Boolean))];
}

function fail(reason: string): never {
  throw new RequestError(reason);
}
