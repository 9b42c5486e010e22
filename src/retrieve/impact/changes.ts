// What a request says has changed, as rows for the answer and as starting points for the walk.
import { groupBy } from "../../base/group-by.js";
import { isTestPath } from "../../ingest/files/conventions.js";
import { NO_SYMBOL, type Graph, type GraphFile, type SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS } from "../../graph/vocabulary.js";
import type { WorkspaceView } from "../view.js";
import { withContents } from "../hierarchy.js";
import { filesNamed, filesUnder, requireIndexedFile } from "../naming/paths.js";
import { requireSymbol } from "../naming/resolve.js";
import { belongsInOutline } from "../outline.js";
import { symbolRow, type SymbolRow } from "../../graph/rows.js";
import type { ChangeKind, SymbolChange } from "./compare.js";
import type { Diff } from "./diff.js";
import { leftoverUsers, type LeftoverUsers } from "./leftover-users.js";
import type { SymbolVersion } from "./versions.js";

export interface ChangedRow extends SymbolRow {
  /** Only for a diff. */
  readonly change?: ChangeKind;
  /** The id before a rename or a move. */
  readonly was?: string;
  /** Set when it was added or removed with its container, or is listed because its file is. */
  readonly carried?: boolean;
}

export interface Change {
  readonly row: ChangedRow;
  /** The symbols in the present graph whose users are affected. */
  readonly seeds: readonly SymbolRef[];
  /** Whether overrides of the seeds must change with them. */
  readonly bindsOverrides: boolean;
  readonly leftovers?: LeftoverUsers;
}

export function changesOfSymbols(view: WorkspaceView, names: readonly string[]): Change[] {
  const { graph } = view;
  return [...new Set(names.map((name) => requireSymbol(view, name)))].flatMap((symbol) => {
    if (graph.kind(symbol) === "file") return changesOfFile(graph, graph.fileOf(symbol));
    const seeds = CALLABLE_KINDS.has(graph.kind(symbol)) ? [symbol] : withContents(graph, symbol);
    return [{ row: symbolRow(graph, symbol), seeds, bindsOverrides: true }];
  });
}

/** A folder stands for the files in it. */
export function changesOfFiles(view: WorkspaceView, paths: readonly string[]): Change[] {
  const files = paths.flatMap((path) => {
    const inside = filesNamed(view, path).length ? [] : filesUnder(view, path);
    return inside.length ? inside : [requireIndexedFile(view, path)];
  });
  return [...new Set(files)].flatMap((file) => changesOfFile(view.graph, file));
}

function changesOfFile(graph: Graph, file: GraphFile): Change[] {
  const [own, ...inner] = file.symbols;
  const changeOf = (symbol: SymbolRef, seeds: SymbolRef[]): Change => ({
    row: { ...symbolRow(graph, symbol), ...(symbol !== own && { carried: true }) },
    seeds: seeds.map((seed) => graph.mainDeclaration(seed)),
    bindsOverrides: true,
  });
  const listed = inner.filter((symbol) => belongsInOutline(graph, symbol));
  return [
    changeOf(own, [own, ...inner.filter((symbol) => !belongsInOutline(graph, symbol))]),
    ...listed.map((symbol) => changeOf(symbol, [symbol])),
  ];
}

const GRAVEST_FIRST: readonly ChangeKind[] = ["removed", "renamed", "moved", "signature", "body", "added"];

export function changesOfDiff(view: WorkspaceView, diff: Diff): Change[] {
  const gravity = ({ change, before, after }: SymbolChange): number =>
    GRAVEST_FIRST.indexOf(change) + (isTestPath((after ?? before)!.file) ? GRAVEST_FIRST.length : 0);
  const leftovers = leftoverUsers(view.graph, diff);
  const clients = groupBy(diff.lostRequests, ({ was }) => was.to);
  for (const change of diff.symbols) {
    const sites = (clients.get(change.before?.id) ?? []).flatMap(({ file, line, was: { kind, confidence } }) => {
      const indexed = view.graph.file(file);
      return indexed ? [{ from: view.graph.symbolAt(indexed, line), kind, line, confidence }] : [];
    });
    if (sites.length) leftovers.set(change, { sites, doubtful: 0 });
  }
  return [...diff.symbols]
    .sort((a, b) => gravity(a) - gravity(b))
    .map((change) => ({ ...changeInGraph(view, change), leftovers: leftovers.get(change) }));
}

function changeInGraph(view: WorkspaceView, { change, before, after, isCarried }: SymbolChange): Change {
  const { id, name, kind, file, line } = (after ?? before)!;
  const present = after ? findInGraph(view.graph, after) : NO_SYMBOL;
  const isDisplaced = change === "renamed" || change === "moved";
  // When a range ends in the past, the working tree may have brought a removed symbol back.
  const revived = change === "removed" ? view.graph.symbolWithId(id) : NO_SYMBOL;
  return {
    row: { id, name, kind, file, line, change, ...(isDisplaced && { was: before!.id }), ...(isCarried && { carried: true }) },
    seeds: [present, revived]
      .filter((symbol) => symbol !== NO_SYMBOL)
      .flatMap((symbol) => withLocals(view.graph, view.graph.mainDeclaration(symbol))),
    bindsOverrides: change !== "body",
  };
}

function withLocals(graph: Graph, symbol: SymbolRef): SymbolRef[] {
  return [
    symbol,
    ...graph.members(symbol).flatMap((member) => (belongsInOutline(graph, member) ? [] : withLocals(graph, member))),
  ];
}

/** The index may have read the file with macros that the diff did not know, and so have given the symbol another id. */
function findInGraph(graph: Graph, { id, name, file, line }: SymbolVersion): SymbolRef {
  const byId = graph.symbolWithId(id);
  if (byId !== NO_SYMBOL) return byId;
  const namesakes = graph.symbolsNamed(name).filter((symbol) => graph.fileOf(symbol).path === file);
  return namesakes.find((symbol) => graph.symbol(symbol).line === line) ?? NO_SYMBOL;
}
