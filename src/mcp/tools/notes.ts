import { z } from "zod";
import { workspacePath } from "../../retrieve/naming/paths.js";
import { nameOf } from "../../base/paths.js";
import { UsageError } from "../../base/errors.js";
import { NO_SYMBOL, type SymbolRef } from "../../graph/graph.js";
import { type Note, remarksOn } from "../../retrieve/note.js";
import { findSymbols, requireSymbol } from "../../retrieve/naming/resolve.js";
import { budgetIn, type Paging, spend, takePage } from "../../retrieve/page.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import { nonEmptyText, paging, stringList } from "../arguments.js";
import { clip, count, joinLines, pageNote, someOf } from "../../retrieve/text.js";
import { CEILING_TOKENS } from "../ceiling.js";
import { defineTool } from "../tool.js";

const MAX_TEXT_CHARACTERS = 32_000;
/** In a list. Asking for one id gives the whole text. */
const LISTED_CHARACTERS = 1200;
/** A first guess, for the part of one note that fits an answer. */
const CHARACTERS_PER_TOKEN = 4;
const WORKSPACE_TARGET = ".";
const DONE = { add: "added", update: "updated", delete: "deleted" } as const;

const input = z.object({
  action: z.enum(["add", "update", "delete", "list", "search"]),
  text: nonEmptyText.optional(),
  target: nonEmptyText.optional().describe("Symbol or file; omit for the workspace"),
  tags: stringList.optional(),
  id: nonEmptyText.optional(),
  query: nonEmptyText.optional(),
  ...paging,
});
type Request = z.output<typeof input>;

interface Answer {
  readonly notes: readonly Note[];
  readonly total: number;
  /** The length of the whole text, when a note that was asked for by its id shows a part of it. */
  readonly text_total?: number;
  /** Note files that cannot be read, or that need care. */
  readonly problems?: readonly string[];
}

export const notesTool = defineTool({
  name: "notes",
  // Notes outlive the code that they are about.
  needsNoCode: true,
  description:
    "Keep what the code does not say (reasons, pitfalls) for later sessions. Notes follow renames and appear in other answers; update confirms a stale one.",
  input,
  writes: true,
  run(view, request, call): Answer {
    const { action } = request;
    if (action !== "list" && action !== "search") {
      const note = write(view, request, call.id);
      const problems = view.notes.problems.filter((problem) => problem.includes(`${nameOf(note.id)}.md`));
      return { notes: [note], total: 1, ...(problems.length > 0 && { problems }) };
    }
    const found = select(view, request);
    if (request.id && found.length) return partOf(found[0], request);
    const notes = takePage(
      found,
      request,
      (note) => note,
      (note) => noteText(note, request),
    );
    const { problems } = view.notes;
    return { notes, total: found.length, ...(problems.length > 0 && { problems }) };
  },
  render({ notes, total, text_total: characters, problems = [] }, request) {
    const { action, offset } = request;
    if (action !== "list" && action !== "search") return joinLines(`${DONE[action]} note ${heading(notes[0])}`, problems);
    const isFiltered = request.query ?? request.target ?? request.tags;
    const summary = total ? count(total, "note") : isFiltered ? "No note matches." : "No notes yet. The action add writes one.";
    const rows = notes.map((note) => noteText(note, request));
    const rest = characters
      ? `characters: ${pageNote(notes[0].text.length, characters, offset)}`
      : pageNote(notes.length, total, offset);
    return joinLines(summary, rows, rest, someOf(problems, 5));
  },
});

/** One note can be longer than an answer, so here `offset` counts the characters of its text. */
function partOf(note: Note, { offset = 0, room }: Paging): Answer {
  const characters = budgetIn(room, CEILING_TOKENS) * CHARACTERS_PER_TOKEN;
  const text = note.text.slice(offset, offset + characters).replace(/[\ud800-\udbff]$/, "");
  spend(room, text.length / CHARACTERS_PER_TOKEN);
  return { notes: [{ ...note, text }], total: 1, ...(text !== note.text && { text_total: note.text.length }) };
}

function write(view: WorkspaceView, request: Request, callId: string): Note {
  const { action, text, tags } = request;
  if (action === "delete") return view.notes.delete(required(request, "id"), callId);
  if (text && text.length > MAX_TEXT_CHARACTERS) {
    throw new UsageError(`text has ${text.length} characters, and a note holds ${MAX_TEXT_CHARACTERS}. Split it into several.`);
  }
  if (action === "update") return view.notes.update(required(request, "id"), { text, tags, target: targetOf(view, request) });
  if (request.id) throw new UsageError("add chooses the id itself. Leave id out, or use the action update.");
  return view.notes.add(
    { text: required(request, "text"), tags, target: targetOf(view, request), member: memberNamed(view, request) },
    callId,
  );
}

/** Each argument that is given narrows the list. */
function select(view: WorkspaceView, request: Request): readonly Note[] {
  const { notes } = view;
  const query = request.action === "search" ? required(request, "query") : request.query;
  let found = query ? notes.search(query) : notes.all();
  const keep = (wanted: readonly Note[]): void => void (found = found.filter((note) => wanted.includes(note)));
  if (request.id) keep([notes.get(request.id)]);
  if (request.target) keep(notesUnder(view, request));
  const tags = request.tags?.map((tag) => tag.toLowerCase()) ?? [];
  return found.filter((note) => tags.every((tag) => note.tags.some((other) => other.toLowerCase() === tag)));
}

/** The notes on a target and on what it contains. An orphan is found by the target that it had. */
function notesUnder(view: WorkspaceView, request: Request): Note[] {
  const { graph, notes } = view;
  const orphans = notes.all().filter((note) => note.state === "orphaned" && note.target === request.target);
  if (orphans.length) return orphans;
  const symbol = targetOf(view, request)!;
  const member = memberNamed(view, request);
  if (symbol === NO_SYMBOL) return notes.all().filter((note) => (member ? note.repository === member : note.target === null));
  return graph.kind(symbol) === "file"
    ? notes.inFiles([graph.fileOf(symbol).path])
    : notes.on([symbol, ...graph.members(symbol)]);
}

function targetOf(view: WorkspaceView, { target }: Request): SymbolRef | undefined {
  if (target === undefined) return undefined;
  const isWhole = target === WORKSPACE_TARGET || target === view.root || memberNamed(view, { target }) !== undefined;
  return isWhole ? NO_SYMBOL : requireSymbol(view, target);
}

/** One of several repositories, by its path. A symbol of that name comes first, unless the path ends in a slash. */
function memberNamed(view: WorkspaceView, { target }: Pick<Request, "target">): string | undefined {
  const member = target && view.settings.members.find(({ path }) => path === workspacePath(view.root, target));
  return member && (target !== member.path || !findSymbols(view, target).length) ? member.path : undefined;
}

function required(request: Request, name: "id" | "text" | "query"): string {
  const value = request[name];
  if (value === undefined) throw new UsageError(`The action ${request.action} needs ${name}.`);
  return value;
}

function heading(note: Note): string {
  return `${note.id} on ${note.target ?? note.repository ?? "the workspace"}${remarksOn(note)}`;
}

function noteText(note: Note, request: Request): string {
  const tags = note.tags.length ? ` [${note.tags.join(", ")}]` : "";
  const isCut = !request.id && note.text.length > LISTED_CHARACTERS;
  const text = isCut ? `${clip(note.text, LISTED_CHARACTERS)} (list with this id gives all)` : note.text;
  return `${heading(note)}${tags} ${note.updated.slice(0, 10)}: ${text.replaceAll("\n", "\n  ")}`;
}
