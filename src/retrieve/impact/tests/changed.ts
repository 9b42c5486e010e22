// Where a choice of tests starts: the changed symbols, the files that changed as a whole, and those that are read by path.
import type { Graph, SymbolRef } from "../../../graph/graph.js";
import { languagesByPath } from "../../../ingest/languages/registry.js";
import type { Change } from "../changes.js";
import type { Diff, FileChange } from "../diff.js";
import type { Changed } from "./choose-tests.js";

export const ownSymbols = (graph: Graph, files: readonly FileChange[] = []): SymbolRef[] =>
  files.flatMap(({ path }) => graph.file(path)?.symbols[0] ?? []);

/** `named` are those of the changes that the request named, and that are not the diff's. */
export function changedBy(graph: Graph, changes: readonly Change[], named: readonly Change[], diff: Diff | undefined): Changed {
  const topLevels = ownSymbols(
    graph,
    diff?.files.filter((file) => file.top_level === "code"),
  );
  const namedFiles = named.flatMap(({ row }) => (row.kind === "file" ? row.file : []));
  const paths = [...namedFiles, ...(diff?.files ?? []).map(({ path }) => path)];
  return {
    changes,
    files: [...topLevels, ...ownSymbols(graph, diff?.files).filter((file) => graph.isTest(file))],
    otherPaths: [
      ...(diff?.otherPaths ?? []),
      ...namedFiles.filter((path) => graph.file(path)!.hasNoCode),
      ...paths.filter((path) => languagesByPath(path)[0].isReadByPath),
    ],
  };
}
