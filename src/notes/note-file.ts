// The text of a note's file: YAML front matter, then Markdown. docs/notes.md is the format's reference.
import { isDeepStrictEqual } from "node:util";
import { messageOf, RequestError } from "../base/errors.js";
import type { Anchor } from "./anchor.js";
import { decodeSketch, digest, encodeSketch } from "./code-print.js";
import { changeFields, type Fields, readFields } from "./front-matter.js";

const FORMAT_VERSION = 1;
const FRONT_MATTER = /^\s*---[ \t]*\n([^]*?)^(?:---|\.\.\.)[ \t]*$\n?/my;

export interface NoteContent {
  readonly text: string;
  readonly target: string | null;
  readonly tags: readonly string[];
  readonly created: string;
  readonly updated: string;
  /** A note that was written by hand has none. */
  readonly anchor?: Anchor;
  /** As it stands in the file. What people or other tools wrote there is kept when the note is written again. */
  readonly frontMatter?: string;
  /** The path of the member that keeps it, in a workspace of several repositories. It is not in the file. */
  readonly member?: string;
}

/** Throws RequestError, like `parseNote`, rather than give a file that would not read back. */
export function formatNote({ text, target, tags, created, updated, anchor, frontMatter = "" }: NoteContent): string {
  const before = readFields(frontMatter);
  const changes: Fields = {
    ...(!("version" in before) && { version: FORMAT_VERSION }),
    ...(target !== targetOf(before) && { target: target ?? undefined }),
    ...(!isDeepStrictEqual(tags, tagsOf(before.tags)) && { tags: tags.length ? tags : undefined }),
    ...(created !== dateOf(before, "created") && { created }),
    updated,
    anchor: anchor && anchorFields(anchor),
  };
  const others = (fields: Fields): unknown => Object.entries(fields).filter(([key]) => !Object.hasOwn(changes, key));
  let changed: string;
  try {
    changed = changeFields(frontMatter, changes);
  } catch (error) {
    return fail(`its front matter cannot be written again (${messageOf(error)}); change the file by hand`);
  }
  // An alias of a changed value would change with it.
  if (!isDeepStrictEqual(others(readFields(changed)), others(before)))
    fail("other keys of its front matter would change too; change the file by hand");
  const source = `---\n${changed}---\n${text}\n`;
  if (hasConflict(source)) fail("it would read as an unresolved merge conflict; put such text in a fenced code block");
  parseNote(source, updated);
  return source;
}

/** Throws RequestError with what is wrong, as the rest of a sentence about the file. `modified` stands in for missing dates. */
export function parseNote(source: string, modified: string): NoteContent {
  FRONT_MATTER.lastIndex = 0;
  const match = FRONT_MATTER.exec(source);
  if (hasConflict(source)) fail("it has an unresolved merge conflict");
  if (!match) return fail("it does not start with front matter between two lines of ---");
  const fields = readFields(match[1]);
  const version = Number(scalar(fields, "version") ?? FORMAT_VERSION);
  if (version !== FORMAT_VERSION)
    fail(version > FORMAT_VERSION ? "its version is newer than this graphrag reads" : "its version must be 1");
  const text = source
    .slice(match[0].length)
    .replace(/^\s*\n/, "")
    .trimEnd();
  if (!text) fail("it has no text below the front matter");
  const target = targetOf(fields);
  const created = dateOf(fields, "created") ?? dateOf(fields, "updated") ?? modified;
  return {
    text,
    target,
    tags: tagsOf(fields.tags),
    created,
    updated: dateOf(fields, "updated") ?? created,
    anchor: target === null ? undefined : anchorFrom(fields.anchor, target),
    frontMatter: match[1],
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
  const text = (part: unknown): string => (typeof part === "object" ? "" : String(part ?? ""));
  const ids = (list: unknown): string[] => (Array.isArray(list) ? list.map(text) : []);
  return {
    target,
    kind,
    hash: code,
    size: Number(text(size)) || 0,
    shape: Number(text(shape)) || 0,
    place: text(place),
    sketch: decodeSketch(text(sketch)),
    twins: ids(twins),
    lookalikes: ids(lookalikes),
    common: common === true,
  };
}

function hasConflict(source: string): boolean {
  return /^<{7} /m.test(source) && /^>{7} /m.test(source.replace(/^```[^]*?^```/gm, ""));
}

function targetOf(fields: Fields): string | null {
  return scalar(fields, "target")?.normalize("NFC") ?? null;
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
