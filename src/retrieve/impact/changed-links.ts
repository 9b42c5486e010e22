// What a diff does to routes outside the changed files, and to the requests that reached a route or a schema's member.
import type { Link, LinkedFile, LinkedRoute } from "../../graph/links.js";
import { httpLabel } from "../../graph/links.js";
import type { SymbolKind } from "../../graph/vocabulary.js";
import type { SymbolChange } from "./compare.js";
import type { SymbolVersion } from "./versions.js";

export interface LinkedSide {
  readonly files: ReadonlyMap<string, LinkedFile>;
  /** Undefined for a file that is not there. */
  lines(path: string): readonly string[] | undefined;
}

/** A request or a query that is written as before, and whose target is not there any more under that path or name. */
export interface LostRequest {
  readonly file: string;
  readonly line: number;
  readonly lines: readonly string[];
  readonly was: Link;
  /** What it reaches now, if anything. */
  readonly now: Link | undefined;
}

/** The routes of unchanged files that a prefix or a mount elsewhere has changed. */
export function routesMovedFromAfar(before: LinkedSide, after: LinkedSide, isChanged: (path: string) => boolean): SymbolChange[] {
  const paths = [...new Set([...before.files.keys(), ...after.files.keys()])].filter((path) => !isChanged(path)).sort();
  return paths.flatMap((path) => {
    const [olds, news] = [before, after].map(
      ({ files }) =>
        new Map(
          files
            .get(path)
            ?.routes.filter(({ kind }) => !kind)
            .map((route) => [route.localId, linkedVersion(path, route, "route")]),
        ),
    );
    return [...new Set([...olds.keys(), ...news.keys()])].flatMap((id): SymbolChange[] => {
      const [old, now] = [olds.get(id), news.get(id)];
      if (old?.name === now?.name) return [];
      return [{ change: !old ? "added" : !now ? "removed" : "signature", before: old, after: now, isCarried: false }];
    });
  });
}

export function linkedVersion(
  file: string,
  { localId, name, line }: Pick<LinkedRoute, "localId" | "name" | "line">,
  kind: SymbolKind,
): SymbolVersion {
  const common = { file, signature: name, modifiers: 0, own: [], whole: "" };
  const parent: SymbolVersion = { ...common, id: file, name: file, kind: "file", line: 1, parent: undefined };
  return { ...common, id: `${file}#${localId}`, name, kind, line, parent };
}

export function lostRequests(
  before: LinkedSide,
  after: LinkedSide,
  isRemoved: (id: string) => boolean,
  isLostQuery: (link: Link, path: string) => boolean,
): LostRequest[] {
  const labelsOf = ({ files }: LinkedSide): Set<string> =>
    new Set([...files.values()].flatMap(({ routes }) => routes.map(({ name }) => httpLabel(name))));
  const [oldLabels, newLabels] = [labelsOf(before), labelsOf(after)];
  const isLost = ({ kind, label, to }: Link): boolean =>
    kind === "requests" && to !== undefined && (oldLabels.has(label) ? !newLabels.has(label) : isRemoved(to));
  return [...before.files].flatMap(([file, { links }]) => {
    const lost = links.filter((link) => isLost(link) || isLostQuery(link, file));
    const [oldLines, lines] = lost.length ? [before.lines(file), after.lines(file)] : [];
    if (!oldLines || !lines) return [];
    return lost.flatMap((was) => {
      const line = lineAfter(oldLines, lines, was.line);
      const now = after.files
        .get(file)
        ?.links.find((link) => link.kind === was.kind && link.line === line && link.column === was.column);
      // A query that goes through a model follows it to another name.
      return line === undefined || (now && was.kind !== "requests") ? [] : [{ file, line, lines, was, now }];
    });
  });
}

/** Where a line with the same text stands now. Among equal lines it goes by their order, unless their number has changed. */
function lineAfter(oldLines: readonly string[], lines: readonly string[], line: number): number | undefined {
  const [olds, news] = [oldLines, lines].map((side) =>
    side.flatMap((text, index) => (text === oldLines[line - 1] ? index + 1 : [])),
  );
  return olds.length === news.length ? news[olds.indexOf(line)] : undefined;
}
