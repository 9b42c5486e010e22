import { z } from "zod";
import type { Graph, GraphFile } from "../../graph/graph.js";
import type { Problem } from "../../graph/extracted-file.js";
import { noteLine, type Note } from "../../retrieve/note.js";
import { fileLinks, type FileEdge } from "../../retrieve/file-links.js";
import { groupBy } from "../../base/group-by.js";
import { requireIndexedFile } from "../../retrieve/naming/paths.js";
import { outlineOf, outlineRow, type OutlineRow } from "../../retrieve/outline.js";
import { takePage, type Paging } from "../../retrieve/page.js";
import { nonEmptyText, paging } from "../arguments.js";
import { outlineLine } from "../outline-text.js";
import { count, joinLines, marks, pageNote, someOf } from "../../retrieve/text.js";
import { defineTool } from "../tool.js";

export interface FileAnswer {
  readonly path: string;
  readonly language: string;
  readonly lines: number;
  readonly is_test: boolean;
  readonly is_generated: boolean;
  /** What a file that is not valid Unicode was read as. */
  readonly encoding?: string;
  readonly problems: readonly Problem[];
  /** Set for a template: the ids of what renders it, views first. */
  readonly rendered_by?: readonly string[];
  readonly outline: readonly OutlineRow[];
  readonly outline_total: number;
  /** Set when the outline leaves out what lies deeper than this, to fit. */
  readonly outline_depth?: number;
  readonly defines: readonly string[];
  readonly uses: readonly string[];
  readonly imports: readonly string[];
  readonly external_imports: readonly string[];
  readonly unresolved_imports: readonly string[];
  readonly edges: readonly FileEdge[];
  /** How many files lie at the other end in each direction. `limit` and `offset` page those files. */
  readonly files_out: number;
  readonly files_in: number;
  readonly notes: readonly Note[];
  readonly notes_total: number;
}

const NAMES_PER_FILE = 6;
const RENDERERS_SHOWN = 6;
const NOTES_SHOWN = 5;
const OUTLINE_TOKENS = 1900;

export const getFileTool = defineTool({
  name: "get_file",
  description: "A file's outline with line ranges, the files it uses (out) and those that use it (in). Cheaper than reading it.",
  input: z.object({ path: nonEmptyText, direction: z.enum(["in", "out", "both"]).default("both"), ...paging }),
  run(view, request): FileAnswer {
    const { graph } = view;
    const file = requireIndexedFile(view, request.path);
    const links = fileLinks(graph, file);
    const outgoing = request.direction === "in" ? [] : byFile(links.outgoing, "to");
    const incoming = request.direction === "out" ? [] : byFile(links.incoming, "from");
    const budget = request.direction === "both" ? 400 : 1900;
    const page = (groups: FileEdge[][], end: "from" | "to"): FileEdge[] =>
      takePage(
        groups,
        request,
        (group) => group,
        (group) => linkLine(group, end),
        budget,
      ).flat();
    const notes = view.notes.inFiles([file.path]);
    return {
      path: file.path,
      language: file.language,
      lines: file.lineCount,
      is_test: file.isTest,
      is_generated: file.isGenerated,
      encoding: file.encoding,
      problems: file.problems,
      rendered_by: links.renderedBy.length ? links.renderedBy : undefined,
      ...outline(graph, file, request),
      defines: links.defines,
      uses: links.uses,
      imports: links.imports,
      external_imports: links.externalImports,
      unresolved_imports: links.unresolvedImports,
      edges: [...page(outgoing, "to"), ...page(incoming, "from")],
      files_out: outgoing.length,
      files_in: incoming.length,
      notes: notes.slice(0, NOTES_SHOWN),
      notes_total: notes.length,
    };
  },
  render(answer, { direction, offset }) {
    const section = (title: string, end: "from" | "to", total: number): string => {
      const groups = byFile(
        answer.edges.filter((edge) => edge[end] !== answer.path),
        end,
      );
      if (!total) return `${title} no other file`;
      const alone = direction === "both" && groups.length < total && !offset;
      const rest = alone
        ? `shows ${groups.length} of ${total}; for more pass direction "${end === "to" ? "out" : "in"}"`
        : pageNote(groups.length, total, offset);
      return joinLines(
        `${title} ${count(total, "file")}:`,
        groups.map((group) => linkLine(group, end)),
        rest,
      );
    };
    const problems = answer.problems.map(({ line, column, message }) => `${line}:${column} ${message}`);
    return joinLines(
      `${answer.path}  ${answer.language}, ${count(answer.lines, "line")}${marks(answer.is_test && "test", answer.is_generated && "generated")}`,
      answer.encoding !== undefined && `not valid UTF-8; read as ${answer.encoding}, which is a guess`,
      problems.length > 0 && `read only in part: ${someOf(problems, 3)}`,
      direction !== "out" && answer.rendered_by !== undefined && `rendered by ${someOf(answer.rendered_by, RENDERERS_SHOWN)}`,
      // Whoever asks for one direction wants the links, and would pay for the outline again.
      direction === "both" && [...answer.outline.map(outlineLine), outlineNote(answer, offset)],
      direction !== "in" && [
        section("uses", "to", answer.files_out),
        answer.external_imports.length ? `imports from outside: ${someOf(answer.external_imports, 20)}` : "",
        answer.unresolved_imports.length ? `imports not found: ${someOf(answer.unresolved_imports, 20)}` : "",
      ],
      direction !== "out" && section("used by", "from", answer.files_in),
      answer.notes.map((note) => noteLine(note)),
      answer.notes.length < answer.notes_total &&
        `shows ${answer.notes.length} of ${answer.notes_total} notes; the notes tool lists all`,
    );
  },
});

/** When the whole outline does not fit, its upper levels say more than its first rows. */
function outline(
  graph: Graph,
  file: GraphFile,
  request: Paging,
): Pick<FileAnswer, "outline" | "outline_total" | "outline_depth"> {
  const all = outlineOf(graph, file);
  const page = (entries: typeof all): OutlineRow[] =>
    takePage(entries, request, ([symbol, depth]) => outlineRow(graph, symbol, depth), outlineLine, OUTLINE_TOKENS);
  const rows = page(all);
  if (rows.length < all.length && request.limit === undefined && request.offset === undefined) {
    for (let most = Math.min(3, all.reduce((deepest, [, depth]) => Math.max(deepest, depth), 0) - 1); most >= 0; most--) {
      const upper = all.filter(([, depth]) => depth <= most);
      const upperRows = page(upper);
      if (upperRows.length === upper.length && upper.length >= 5)
        return { outline: upperRows, outline_total: all.length, outline_depth: most };
    }
  }
  return { outline: rows, outline_total: all.length };
}

function outlineNote(
  { outline: rows, outline_total: total, outline_depth: depth }: FileAnswer,
  offset: number | undefined,
): string {
  if (depth === undefined) return pageNote(rows.length, total, offset);
  return `shows the outer ${rows.length} of ${total} symbols; get_symbol lists members, or pass a limit for all`;
}

function byFile(edges: readonly FileEdge[], end: "from" | "to"): FileEdge[][] {
  return [...groupBy(edges, (edge) => edge[end]).values()];
}

function linkLine(edges: readonly FileEdge[], end: "from" | "to"): string {
  const names = [...new Set(edges.filter((edge) => edge.symbol !== edge.to).map((edge) => edge.symbol))];
  return `  ${edges[0][end]}${names.length ? `: ${someOf(names, NAMES_PER_FILE)}` : ""}`;
}
