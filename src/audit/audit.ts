// Sets the audit log against a diff: was each change's impact asked for, and were its callers read?
import { NO_SYMBOL, type Graph, type SymbolRef } from "../graph/graph.js";
import { changesOfDiff, type ChangedRow } from "../retrieve/impact/changes.js";
import { readDiff } from "../retrieve/impact/diff.js";
import { walkDependants } from "../retrieve/impact/walk.js";
import { symbolRow, type SymbolRow } from "../graph/rows.js";
import type { WorkspaceView } from "../retrieve/view.js";
import { logPath } from "../config/folders.js";
import { readLog } from "./log.js";

export interface UnreadCaller extends SymbolRow {
  /** Set when its signature was looked at, but not its source. */
  readonly described?: boolean;
}

export interface AuditedChange extends ChangedRow {
  readonly impact_asked: boolean;
  readonly callers: number;
  readonly unread: readonly UnreadCaller[];
  readonly test_callers: number;
  readonly unread_tests: readonly UnreadCaller[];
}

export interface Audit {
  /** False when a production caller of a changed symbol was never read. */
  readonly passed: boolean;
  readonly changed: readonly AuditedChange[];
  /** Distinct symbols, over all changes. */
  readonly unread_callers: number;
  readonly unread_tests: number;
  readonly log: {
    readonly file: string;
    readonly exists: boolean;
    readonly since: string | null;
    readonly entries: number;
    readonly unreadable: number;
  };
}

/** Entries count from `since`, by default the time of the commit that the diff starts from. */
export async function auditDiff(
  view: WorkspaceView,
  revision: string,
  since: Date | undefined,
  signal: AbortSignal,
): Promise<Audit> {
  const { graph, settings } = view;
  const diff = await readDiff(view, revision, signal);
  since ??= await diff.baseTime();
  const log = readLog(settings.dataDir);
  const entries = log?.entries.filter(({ time }) => !since || new Date(time) >= since) ?? [];
  const [asked, read, described] = (["asked", "read", "described"] as const).map(
    (field) => new Set(entries.flatMap((entry) => entry[field])),
  );
  const changes = changesOfDiff(view, diff);
  const formerIds = new Map(changes.flatMap(({ row }) => (row.was ? [[row.id, row.was] as const] : [])));
  /** Looking at a class or a file is looking at what is in it. */
  const isIn = (ids: ReadonlySet<string>, symbol: SymbolRef): boolean =>
    idsAround(graph, symbol).some((id) => ids.has(id) || ids.has(formerIds.get(id) ?? id));
  // Whoever edited a caller has read it.
  const editedFiles = diff.files.flatMap(({ path, top_level: change }) =>
    change === "code" ? (graph.file(path)?.symbols[0] ?? []) : [],
  );
  const edited = new Set([...changes.flatMap(({ seeds }) => seeds), ...editedFiles]);

  const changed = changes
    .filter(({ row }) => !(row.carried && row.change === "added"))
    .map((change): AuditedChange => {
      const { row, seeds } = change;
      const callers = walkDependants(view, [change], 1).reached.filter(({ kind }) => kind !== "import");
      const unread = (isTest: boolean): UnreadCaller[] =>
        callers
          .filter((caller) => caller.isTest === isTest && !edited.has(caller.symbol) && !isIn(read, caller.symbol))
          .map(({ symbol, line }) => ({
            ...symbolRow(graph, symbol),
            line,
            ...(described.has(graph.symbol(symbol).id) && { described: true }),
          }));
      const inTests = callers.filter(({ isTest }) => isTest).length;
      return {
        ...row,
        impact_asked: [row.id, row.was, row.file].some((id) => asked.has(id ?? "")) || seeds.some((seed) => isIn(asked, seed)),
        callers: callers.length - inTests,
        unread: unread(false),
        test_callers: inTests,
        unread_tests: unread(true),
      };
    });
  const distinct = (field: "unread" | "unread_tests"): number =>
    new Set(changed.flatMap((change) => change[field].map(({ id }) => id))).size;
  return {
    passed: distinct("unread") === 0,
    changed,
    unread_callers: distinct("unread"),
    unread_tests: distinct("unread_tests"),
    log: {
      file: logPath(settings.dataDir),
      exists: log !== undefined,
      since: since?.toISOString() ?? null,
      entries: entries.length,
      unreadable: log?.unreadable ?? 0,
    },
  };
}

function idsAround(graph: Graph, symbol: SymbolRef): string[] {
  return symbol === NO_SYMBOL ? [] : [graph.symbol(symbol).id, ...idsAround(graph, graph.parent(symbol))];
}
