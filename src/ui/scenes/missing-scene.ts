// An address that names nothing: says so, and links to what may have been meant. It never opens one of them unasked.
import { RequestError } from "../../base/errors.js";
import { nearest } from "../../base/nearest.js";
import { nameOf } from "../../base/paths.js";
import { Git } from "../../git/git.js";
import { NO_SYMBOL, type SymbolRef } from "../../graph/graph.js";
import { symbolRow } from "../../graph/rows.js";
import { readDiff } from "../../retrieve/impact/diff.js";
import { filesNamed, filesUnder } from "../../retrieve/naming/paths.js";
import { findSymbols, NoSuchSymbol, noSuchSymbol } from "../../retrieve/naming/resolve.js";
import { parseName } from "../../retrieve/naming/written-name.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { ToolCall } from "../../workspace/workspace.js";
import type { Row, Scene, Section } from "../scene.js";
import { fileRow, rowOf, section, titleOfId } from "./parts.js";

/** Each is a diff to parse and bind. */
const COMMITS_READ = 3;
const NEAREST_FILES = 5;

export function missingScene(title: string, alert: string, sections: readonly Section[]): Scene {
  return { title, kind: "not found", alert, crumbs: [], facts: [], sections, nodes: [], edges: [], caption: "" };
}

export async function goneScene(view: WorkspaceView, id: string, { signal }: ToolCall): Promise<Scene> {
  const { graph } = view;
  const path = id.slice(0, id.indexOf("#"));
  const successor = graph.symbolWithId(await laterId(view, id, path, signal));
  const name = parseName(titleOfId(id)).segments.at(-1) ?? "";
  const namesakes = new Set([...findSymbols(view, id), ...graph.symbolsNamed(name).map((own) => graph.mainDeclaration(own))]);
  namesakes.delete(successor);
  const toRow = (symbol: SymbolRef): Row => {
    const row = symbolRow(graph, symbol);
    return { ...rowOf(row, row.kind), detail: row.file };
  };
  const sections = [
    section("Successor", successor === NO_SYMBOL ? [] : [toRow(successor)]),
    section("Namesakes", [...namesakes].map(toRow)),
    section("Its file", graph.file(path) ? [fileRow(path)] : []),
    searchFor(name),
  ];
  const notes = view.notes.all().filter(({ target }) => target === id);
  return { ...missingScene("This is gone", `No symbol has the id ${id}.`, sections), notes };
}

export function noSymbolScene(view: WorkspaceView, written: string): Scene {
  const error = noSuchSymbol(view, written);
  const rows = (error instanceof NoSuchSymbol ? error.nearest : []).map((id): Row => ({
    text: titleOfId(id),
    place: { view: "symbol", id },
  }));
  return missingScene("Nothing to show", `No symbol is named "${written}".`, [section("Nearest", rows), searchFor(written)]);
}

export async function noFileScene(view: WorkspaceView, path: string, { signal }: ToolCall): Promise<Scene> {
  const { graph } = view;
  const fitting = [...filesNamed(view, path), ...filesUnder(view, path)].map((file) => fileRow(file.path));
  if (fitting.length) return missingScene("Which file?", `"${path}" is not the path of one file.`, [section("Files", fitting)]);
  const paths = graph.files().map((file) => file.path);
  const names = nearest(nameOf(path), new Set(paths.map(nameOf)), NEAREST_FILES);
  const skipped = view.status().skipped.find(({ file }) => file === path)?.reason;
  const successor = skipped ? path : await laterId(view, path, path, signal);
  return missingScene("Nothing to show", `No indexed file has the path "${path}"${skipped ? ` (${skipped})` : ""}.`, [
    section("Successor", graph.file(successor) ? [fileRow(successor)] : []),
    section("Nearest", names.flatMap((name) => paths.filter((other) => nameOf(other) === name)).map(fileRow)),
  ]);
}

function searchFor(words: string): Section {
  return section("Search", words ? [{ text: `Search for ${words}`, place: { view: "search", id: words } }] : []);
}

/** The id that a symbol or a file has after the renames and moves in uncommitted work and in the last commits to its file. */
async function laterId(view: WorkspaceView, id: string, path: string, signal: AbortSignal): Promise<string> {
  const newer: ReadonlyMap<string, string>[] = [];
  try {
    for (const revision of ["HEAD", ...(await lastCommits(view, path, signal))]) {
      const { symbols, movedFiles, before } = await readDiff(view, revision, signal);
      const pairs = symbols.flatMap((change) =>
        change.before && change.after ? [[change.before.id, change.after.id] as const] : [],
      );
      newer.unshift(new Map([...movedFiles, ...pairs]));
      if (before.has(id)) break;
    }
  } catch (error) {
    // Without a repository, or past its first commit, no more can be known.
    if (!(error instanceof RequestError)) throw error;
  }
  return newer.reduce((known, renames) => renames.get(known) ?? known, id);
}

/** As ranges, the newest first. */
async function lastCommits({ root }: WorkspaceView, path: string, signal: AbortSignal): Promise<string[]> {
  if (typeof root !== "string") return [];
  const git = await Git.open(root, signal);
  const listed = await git.run(["rev-list", `--max-count=${COMMITS_READ}`, "HEAD", "--", path]);
  return (listed.toString().match(/\w+/g) ?? []).map((commit) => `${commit}^..${commit}`);
}
