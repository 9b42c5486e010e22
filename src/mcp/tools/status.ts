import { join } from "node:path";
import { z } from "zod";
import { folderAroundAll } from "../../base/paths.js";
import { CONFIDENCES } from "../../graph/vocabulary.js";
import {
  bindingByLanguage,
  filesByLanguage,
  parseProblems,
  type LanguageBinding,
  type ProblemRow,
} from "../../retrieve/health.js";
import { takePage } from "../../retrieve/page.js";
import type { Progress } from "../../retrieve/view.js";
import { flag, paging } from "../arguments.js";
import { noSourceFiles } from "../empty-workspace.js";
import { describeProgress } from "../../workspace/progress.js";
import { count, joinLines, pageNote, someOf } from "../../retrieve/text.js";
import { defineTool } from "../tool.js";

interface Skipped {
  readonly file: string;
  readonly reason: string;
}

interface Status {
  readonly ready: boolean;
  readonly root: string;
  /** Of a workspace that has several: by the path that its files start with, where each lies. */
  readonly repositories?: Readonly<Record<string, string>>;
  readonly progress?: Progress;
  readonly files: number;
  /** Whether any of them is code, and not prose or data. */
  readonly has_source: boolean;
  readonly symbols: number;
  readonly references: number;
  readonly languages: Readonly<Record<string, number>>;
  readonly skipped: readonly Skipped[];
  readonly skipped_total: number;
  /** Folders that a rule keeps out. */
  readonly left_out: readonly Skipped[];
  readonly left_out_total: number;
  readonly problems: readonly ProblemRow[];
  readonly problems_total: number;
  /** The files that are not valid Unicode, with what they were read as. */
  readonly encodings: readonly { readonly file: string; readonly encoding: string }[];
  readonly encodings_total: number;
  readonly notices: readonly string[];
  readonly freshness: string;
  readonly index_folder: string;
  readonly notes_folder: string;
  readonly owner_pid: number;
  readonly diagnostics?: readonly LanguageBinding[];
}

const TOKENS_PER_LIST = 700;
const TOKENS_FOR_ENCODINGS = 200;
const LEFT_OUT_KEPT = 12;
const REPOSITORIES_SHOWN = 30;
/** Nobody looks for source in these. */
const OWN_FOLDERS = /(?:^|\/)(?:\.git|\.graphrag|__pycache__)\/$/;

export const statusTool = defineTool({
  name: "status",
  needsNoCode: true,
  description: "Whether the index is ready, and which files were skipped or failed to parse. Call when something seems missing.",
  input: z.object({ diagnostics: flag.optional(), ...paging }),
  async run(view, request, { signal }): Promise<Status> {
    const status = view.status();
    const { members } = view.settings;
    const graph = status.ready ? view.graph : undefined;
    const problems = graph ? parseProblems(graph) : [];
    const leftOut = status.leftOut.filter(({ file }) => !OWN_FOLDERS.test(file)).sort((a, b) => a.file.length - b.file.length);
    const encodings = graph?.files().flatMap(({ path, encoding }) => (encoding ? { file: path, encoding } : [])) ?? [];
    const advice = graph && (await import("../../retrieve/advice.js")).adviceOn(view.revisionBase());
    const isEmpty = graph !== undefined && graph.files().every((file) => file.hasNoCode);
    return {
      ready: status.ready,
      root: folderAroundAll(view.root),
      repositories: members.length ? Object.fromEntries(members.map(({ path, root }) => [path, root])) : undefined,
      progress: status.progress,
      files: graph?.files().length ?? 0,
      has_source: graph !== undefined && !isEmpty,
      symbols: graph?.symbolCount ?? 0,
      references: graph?.referenceCount ?? 0,
      languages: graph ? filesByLanguage(graph) : {},
      skipped: takePage(status.skipped, request, (row) => row, skippedLine, TOKENS_PER_LIST),
      skipped_total: status.skipped.length,
      left_out: leftOut.slice(0, LEFT_OUT_KEPT),
      left_out_total: leftOut.length,
      problems: takePage(problems, request, (row) => row, problemLine, TOKENS_PER_LIST),
      problems_total: problems.length,
      encodings: takePage(encodings, request, (row) => row, encodingLine, TOKENS_FOR_ENCODINGS),
      encodings_total: encodings.length,
      notices: isEmpty ? [noSourceFiles(view.settings, 0).message, ...status.notices] : [...status.notices, ...(advice ?? [])],
      freshness: status.freshness,
      index_folder: status.indexFolder,
      notes_folder: status.notesFolder,
      owner_pid: status.ownerPid,
      diagnostics: graph && request.diagnostics ? await bindingByLanguage(graph, signal) : undefined,
    };
  },
  render(status, { offset }) {
    if (!status.ready) {
      const progress = status.progress ? `: ${describeProgress(status.progress)}` : "";
      return joinLines(`${status.root}  indexing${progress}. The other tools wait for it.`, status.notices);
    }
    const list = (heading: string, lines: string[], total: number): string | false =>
      total > 0 && joinLines(heading, lines, pageNote(lines.length, total, offset));
    const leftOut = status.left_out.map(({ file, reason }) => `${file} (${reason})`);
    const places = Object.entries(status.repositories ?? {}).map(([name, folder]) =>
      folder === join(status.root, name) ? name : `${name} (${folder})`,
    );
    const languages = Object.entries(status.languages).map(([language, files]) => `${language} ${files}`);
    return joinLines(
      `${status.root}  ready, ${status.freshness}`,
      places.length > 0 && `repositories: ${someOf(places, REPOSITORIES_SHOWN)}`,
      `${count(status.files, "file")}${languages.length ? ` (${languages.join(", ")})` : ""}, ${count(status.symbols, "symbol")}, ${count(status.references, "reference")}`,
      status.notices,
      leftOut.length > 0 && `left out: ${someOf(leftOut, leftOut.length, status.left_out_total)}`,
      list(`skipped ${status.skipped_total}:`, status.skipped.map(skippedLine), status.skipped_total),
      list(`${count(status.problems_total, "file")} read only in part:`, status.problems.map(problemLine), status.problems_total),
      list(
        `${count(status.encodings_total, "file")} not in valid UTF-8, read by a guess:`,
        status.encodings.map(encodingLine),
        status.encodings_total,
      ),
      status.diagnostics && [
        ...status.diagnostics.flatMap(bindingLines),
        `index ${status.index_folder}, held by process ${status.owner_pid}`,
        `notes ${status.notes_folder}`,
      ],
    );
  },
});

function skippedLine({ file, reason }: Skipped): string {
  return `  ${file}: ${reason}`;
}

function encodingLine({ file, encoding }: Status["encodings"][number]): string {
  return `  ${file}: as ${encoding}`;
}

function problemLine({ file, line, column, message, more }: ProblemRow): string {
  return `  ${file}:${line}:${column} ${message}${more ? ` (and ${more} more)` : ""}`;
}

function bindingLines(binding: LanguageBinding): string[] {
  const shares = (of: LanguageBinding["shares"]): string =>
    CONFIDENCES.map((name) => `${name} ${(100 * of[name]).toFixed(1)}%`).join(", ");
  return [
    `${binding.language}: ${count(binding.references, "reference")}: ${shares(binding.shares)}`,
    binding.calls ? `  ${count(binding.calls, "call")}: ${shares(binding.call_shares)}` : "",
  ];
}
