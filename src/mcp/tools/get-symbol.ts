import { z } from "zod";
import { CALLABLE_KINDS } from "../../graph/vocabulary.js";
import { TYPE_KINDS } from "../../graph/vocabulary.js";
import { noteLine, type Note } from "../../retrieve/note.js";
import { describeSymbol, membersOf, type Description } from "../../retrieve/describe.js";
import type { InstalledDescription } from "../../retrieve/installed.js";
import { requireSymbol } from "../../retrieve/naming/resolve.js";
import { outlineRow, type OutlineRow } from "../../retrieve/outline.js";
import { type Paging, takePage } from "../../retrieve/page.js";
import { labelOf, type SymbolRow } from "../../graph/rows.js";
import { flag, nonEmptyText, paging } from "../arguments.js";
import { outlineLine } from "../outline-text.js";
import { clip, count, joinLines, marks, numberedLines, pageNote, shortId, someOf } from "../../retrieve/text.js";
import { assess, usageLine, type UsageReport } from "../../retrieve/usage/report.js";
import { defineTool } from "../tool.js";

type Member = OutlineRow & { readonly inherited_from?: string };

export interface SymbolAnswer extends Description, UsageReport {
  readonly members: readonly Member[];
  readonly members_total: number;
  readonly inherited_total: number;
  readonly notes: readonly Note[];
  readonly notes_total: number;
  /** Set for a symbol of an installed package. Its `file` is absolute, and its relations and uses are not counted. */
  readonly library?: InstalledDescription["library"];
  readonly source?: string;
  /** The number of the first line of `source`. */
  readonly source_line?: number;
}

const MEMBER_TOKENS = 1500;
const SOURCE_TOKENS = 8000;
const NOTE_TOKENS = 600;
const SUPERTYPES_SHOWN = 6;
const DOC_CHARACTERS = 700;
const LONGEST_SOURCE_LINE = 4000;

export const getSymbolTool = defineTool({
  name: "get_symbol",
  description:
    "Go to a definition: signature, docs, members, hierarchy and notes of one symbol, also of an installed library. Set source to read its code.",
  input: z.object({ symbol: nonEmptyText, source: flag.optional(), inherited: flag.optional(), ...paging }),
  async run(view, request): Promise<SymbolAnswer> {
    const { describeInstalled } = await import("../../retrieve/installed.js");
    const installed = await describeInstalled(view, request.symbol);
    if (installed) return installedAnswer(installed, request);
    const { graph } = view;
    const symbol = requireSymbol(view, request.symbol);
    const description = describeSymbol(view, symbol);
    const { own, inherited } = membersOf(graph, symbol);
    const members = request.inherited ? [...own, ...inherited] : own;
    const toMember = (member: number): Member => {
      const owner = graph.container(member);
      return { ...outlineRow(graph, member), ...(owner !== symbol && { inherited_from: graph.symbol(owner).id }) };
    };
    const notes = view.notes.on(graph.declarations(symbol));
    const lines = request.source && view.lines(description.file).slice(description.start_line - 1, description.end_line);
    return {
      ...description,
      ...assess(view, symbol).report,
      // `limit` and `offset` page the source when it is asked for, and otherwise the members.
      members: takePage(members, lines ? {} : request, toMember, outlineLine, MEMBER_TOKENS),
      members_total: members.length,
      inherited_total: inherited.length,
      notes: takePage(
        notes,
        {},
        (note) => note,
        (note) => noteLine(note),
        NOTE_TOKENS,
      ),
      notes_total: notes.length,
      ...(lines && sourcePage(lines, description, request)),
    };
  },
  render(answer, request) {
    const { id, kind, file, line, end_line: endLine, source } = answer;
    const modifiers = answer.modifiers.filter(
      (name) => name !== "test" && name !== "exported" && !answer.signature.includes(name),
    );
    const doc = answer.doc.trim().replace(/\s*\n\s*/g, "\n");
    const isDocInSource = source !== undefined && source.includes(doc.split("\n")[0]);
    const isType = TYPE_KINDS.has(kind);
    return joinLines(
      `${id}  ${kind}, ${endLine > line ? `lines ${line}-${endLine}` : `line ${line}`}${marks(answer.is_test && "test", ...modifiers)}`,
      libraryLines(answer),
      source === undefined && answer.signature !== answer.name && answer.signature,
      !isDocInSource && clip(doc, DOC_CHARACTERS * (source === undefined ? 1 : 3)),
      otherDeclarations(answer),
      related(
        isType ? "supertypes" : "overrides",
        answer.supertypes.slice(0, SUPERTYPES_SHOWN),
        answer.supertypes.length,
        file,
        answer.external_supertypes,
      ),
      related(
        isType ? "subtypes" : answer.modifiers.includes("abstract") || kind === "field" ? "implemented by" : "overridden by",
        answer.subtypes,
        answer.subtypes_total,
        file,
      ),
      !answer.library && counts(answer),
      usageLine(answer),
      answer.notes.map((note) => noteLine(note)),
      answer.notes.length < answer.notes_total &&
        `shows ${answer.notes.length} of ${answer.notes_total} notes; the notes tool lists all`,
      memberLines(answer, request.inherited === true, request.offset),
      source !== undefined && sourceLines(answer, source, request.offset ?? 0),
    );
  },
  // Reading a type counts for all its members, so only the whole of one does. Part of a function counts for the function.
  sighting({ id, kind, source, start_line: first, end_line: last, library }) {
    if (library) return undefined;
    const isRead = !!source && (CALLABLE_KINDS.has(kind) || source.split("\n").length > last - first);
    return isRead ? { read: [id] } : { described: [id] };
  },
});

function sourcePage(lines: readonly string[], { start_line: first }: Description, paging: Paging): Partial<SymbolAnswer> {
  const page = takePage(
    lines,
    paging,
    (line) => clip(line, LONGEST_SOURCE_LINE),
    (line) => `100\t${line}`,
    SOURCE_TOKENS,
  );
  return { source: page.join("\n"), source_line: first + (paging.offset ?? 0) };
}

function installedAnswer(
  { description, members, lines, library }: InstalledDescription,
  request: Paging & { readonly source?: boolean },
): SymbolAnswer {
  return {
    ...description,
    library,
    usage: "possible",
    reasons: [],
    exported: true,
    members: takePage(members, request.source ? {} : request, (row) => row, outlineLine, MEMBER_TOKENS),
    members_total: members.length,
    inherited_total: 0,
    notes: [],
    notes_total: 0,
    ...(request.source && sourcePage(lines, description, request)),
  };
}

function libraryLines({ library, file }: SymbolAnswer): string[] {
  if (!library) return [];
  const { name, version, namesakes } = library;
  return [
    `not in the workspace: from the installed ${[name, version].join(" ").trim()}, ${file}`,
    namesakes.length ? `other packages' symbols of that name: ${namesakes.join(", ")}` : "",
  ];
}

function otherDeclarations({ declarations, declarations_total: total, file }: SymbolAnswer): string | false {
  const places = declarations
    .slice(1)
    .map((at) => `${at.file === file ? "" : at.file}:${at.line}${marks(at.prototype && "prototype", at.inactive && "inactive")}`);
  const isDefinedElsewhere = declarations[0]?.prototype && declarations.some(({ prototype }) => !prototype);
  return (
    places.length > 0 && `${isDefinedElsewhere ? "defined" : "also declared"} at ${someOf(places, places.length, total - 1)}`
  );
}

function related(
  title: string,
  rows: readonly SymbolRow[],
  total: number,
  file: string,
  external: readonly string[] = [],
): string | false {
  const names = rows.map((row) => `${labelOf(row)} ${row.file === file ? "" : row.file}:${row.line}`);
  const all = [...names, ...external.map((name) => `${name} (outside the workspace)`)];
  return (
    all.length > 0 &&
    `${title}: ${someOf(all, all.length, total + external.length)}${rows.length < total ? " (find_references lists all)" : ""}`
  );
}

function counts({
  callers,
  reads = 0,
  writes = 0,
  callees,
  other_references: others,
  name_only: nameOnly,
}: SymbolAnswer): string {
  const calls = callers - reads - writes;
  const incoming = [
    writes > 0 && count(writes, "write"),
    reads > 0 && count(reads, "read"),
    calls > 0 && count(calls, "call"),
    others > 0 && count(others, callers ? "other reference" : "reference"),
  ].filter(Boolean);
  const doubt = nameOnly ? `, ${nameOnly} by name only` : "";
  return `used by: ${incoming.join(", ") || "nothing found"}${doubt}${callees ? `; calls ${count(callees, "symbol")}` : ""}`;
}

function memberLines(answer: SymbolAnswer, withInherited: boolean, offset: number | undefined): string[] {
  const hasSource = answer.source !== undefined;
  // Source shows the members that are written inside it.
  const isInSource = (row: Member): boolean =>
    hasSource && row.file === answer.file && row.line >= answer.start_line && row.line <= answer.end_line;
  const rows = answer.members.filter((row) => !isInSource(row));
  const groupOf = (row: Member): string =>
    row.inherited_from
      ? `inherited from ${shortId(row.inherited_from)} in ${row.file}:`
      : row.file === answer.file
        ? "members:"
        : `members in ${row.file}:`;
  const isCut = answer.members.length < answer.members_total;
  return [
    ...rows.flatMap((row, index) => [index && groupOf(rows[index - 1]) === groupOf(row) ? "" : groupOf(row), outlineLine(row)]),
    hasSource
      ? isCut && rows.length
        ? `of ${answer.members_total} members; ask without source to page them`
        : ""
      : pageNote(rows.length, answer.members_total, offset),
    !withInherited && answer.inherited_total
      ? `${count(answer.inherited_total, "inherited member")}; set inherited to list them`
      : "",
  ];
}

function sourceLines(answer: SymbolAnswer, source: string, offset: number): string[] {
  const total = answer.end_line - answer.start_line + 1;
  const lines = offset < total ? source.split("\n") : [];
  const rest = pageNote(lines.length, total, offset);
  return [...numberedLines(lines, answer.source_line!), rest && `source lines: ${rest}`];
}
