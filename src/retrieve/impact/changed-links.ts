// What a diff does to routes outside the changed files, and to the code that reached a route, a schema's member or a template.
import { cached } from "../../base/cached.js";
import type { Link, LinkedFile, LinkedRoute } from "../../graph/links.js";
import { httpLabel } from "../../graph/links.js";
import type { SymbolKind } from "../../graph/vocabulary.js";
import type { Revision } from "../../ingest/pipeline/revision.js";
import type { SymbolChange } from "./compare.js";
import type { SymbolVersion } from "./versions.js";

const LINES_OF_CONTEXT = 3;

interface UnknownRoute {
  readonly line: number;
  readonly column: number;
  readonly name: string;
}

export interface LinkedSide {
  readonly files: ReadonlyMap<string, LinkedFile>;
  /** Undefined for a file that is not there. */
  lines(path: string): readonly string[] | undefined;
  /** A file's requests by a name that no route has. */
  unknownRoutesIn(path: string): readonly UnknownRoute[];
}

export const NO_LINKS: LinkedSide = { files: new Map(), lines: () => undefined, unknownRoutesIn: () => [] };

export function linkedSide(revision: Revision, lines: LinkedSide["lines"]): LinkedSide {
  const unknown = new Map<string, UnknownRoute[]>();
  const files = revision.linked((path, line, column, name) => cached(unknown, path, () => []).push({ line, column, name }));
  return { files, lines, unknownRoutesIn: (path) => unknown.get(path) ?? [] };
}

/** A request, a query or a rendering that is written as before, and whose target is not there any more under that path or name. */
export interface LostRequest {
  readonly file: string;
  readonly line: number;
  readonly lines: readonly string[];
  readonly was: Link;
  /** What it reaches now, if anything. */
  readonly now: Link | undefined;
  /** Set where its route is still there, and has lost this name. */
  readonly lostName?: string;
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
    to !== undefined &&
    (kind === "requests" && oldLabels.has(label)
      ? !newLabels.has(label)
      : (kind === "requests" || kind === "renders") && isRemoved(to));
  return [...before.files].flatMap(([file, { links }]) => {
    const isGone = (link: Link): boolean => isLost(link) || isLostQuery(link, file);
    const neverKnown = new Set(before.unknownRoutesIn(file).map(({ name }) => name));
    const unknown = after.unknownRoutesIn(file).filter(({ name }) => !neverKnown.has(name));
    const suspects = links.filter((link) => isGone(link) || (unknown.length && link.kind === "requests" && link.to));
    const [oldLines, lines] = suspects.length ? [before.lines(file), after.lines(file)] : [];
    if (!oldLines || !lines) return [];
    return suspects.flatMap((was): LostRequest[] => {
      const line = lineAfter(oldLines, lines, was.line);
      if (line === undefined) return [];
      const isHere = (other: Pick<Link, "line" | "column">): boolean => other.line === line && other.column === was.column;
      const now = after.files.get(file)?.links.find((link) => link.kind === was.kind && isHere(link));
      // A query that goes through a model follows it to another name, and another template may take one's place.
      if (isGone(was)) return now && was.kind !== "requests" ? [] : [{ file, line, lines, was, now }];
      const lostName = unknown.find(isHere)?.name;
      // A call of several lines may have been given the name of a library's route.
      const isWrittenAnew = lostName && writes(lines, lostName) && !writes(oldLines, lostName);
      return lostName && !now && !isWrittenAnew ? [{ file, line, lines, was, now, lostName }] : [];
    });
  });
}

export const writes = (lines: readonly string[], name: string): boolean => lines.some((text) => text.includes(name));

/** Where a line with the same text stands now. Among equal lines it goes by their order, or by those above if their number has changed. */
function lineAfter(oldLines: readonly string[], lines: readonly string[], line: number): number | undefined {
  let [olds, news] = [oldLines, lines].map((side) =>
    side.flatMap((text, index) => (text === oldLines[line - 1] ? index + 1 : [])),
  );
  for (let above = 1; olds.length !== news.length && above <= LINES_OF_CONTEXT; above++) {
    const follows =
      (side: readonly string[]) =>
      (other: number): boolean =>
        side[other - 1 - above] === oldLines[line - 1 - above];
    [olds, news] = [olds.filter(follows(oldLines)), news.filter(follows(lines))];
  }
  return olds.length === news.length ? news[olds.indexOf(line)] : undefined;
}
