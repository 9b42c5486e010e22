// Sets each written name after a change beside the same name before it, and keeps those whose meaning the change touched.
import { groupBy } from "../../base/group-by.js";
import type { Site } from "../../ingest/bind/sites.js";

export interface ChangedUse {
  readonly file: string;
  /** The file's text after the change. */
  readonly lines: readonly string[];
  readonly site: Site;
  /** The same use before the change. On a line that was edited or added, one that was written alike. */
  readonly was: Site | undefined;
  readonly isEdited: boolean;
}

export interface Side {
  readonly sites: readonly Site[];
  readonly lines: readonly string[];
}

/** The word and the marks before a name: its receiver, if it has one. */
const RECEIVER = /(?:[\p{L}\w$@]+|[)\]])[?!&]*(?:\.|->|::?)$/u;
const LONGEST_RECEIVER = 80;

/** `isTouched` says whether the change did anything to the symbol or file with that id. */
export function changedUses(file: string, before: Side, after: Side, isTouched: (id: string) => boolean): ChangedUse[] {
  const counterpartOf = before.lines === after.lines ? samePlace(before) : sameWording(before, after);
  const kept = new Set<Site>();
  const uses = after.sites.map((site) => ({ file, lines: after.lines, site, ...counterpartOf(site) }));
  for (const { site, was } of uses) {
    const isLost = site.lack && (was ? was.targets.length > 0 : site.lack.place !== "elsewhere");
    if (isLost || site.misfit || was?.targets.some(isTouched)) kept.add(site);
  }
  const follows = (site: Site): boolean =>
    kept.has(site) || (site.lack?.place === "elsewhere" && causesOf(site).some((cause) => kept.has(cause)));
  return uses.filter(({ site }) => follows(site));
}

/** The names that a name is as wrong as, nearest first. */
export function causesOf(site: Site): Site[] {
  const causes = new Set<Site>();
  for (let { lack } = site; lack?.place === "elsewhere" && !causes.has(lack.cause); lack = lack.cause.lack)
    causes.add(lack.cause);
  return [...causes];
}

type Counterpart = Pick<ChangedUse, "was" | "isEdited">;

function samePlace(before: Side): (site: Site) => Counterpart {
  const keyOf = (site: Site): string => `${site.line}:${site.column}:${nameOf(site)}`;
  const byPlace = new Map(before.sites.map((site) => [keyOf(site), site]));
  return (site) => ({ was: byPlace.get(keyOf(site)), isEdited: false });
}

/** Lines move, so a use is known again by its line's text or else by its receiver: first in its own symbol, then anywhere. */
function sameWording(before: Side, after: Side): (site: Site) => Counterpart {
  const numbers = new Map<string, number>();
  const [oldLines, newLines] = [before, after].map(({ lines }) =>
    lines.map((text) => {
      const trimmed = text.trim();
      if (!numbers.has(trimmed)) numbers.set(trimmed, numbers.size);
      return { text, number: numbers.get(trimmed)!, indent: text.length - text.trimStart().length };
    }),
  );
  type Line = (typeof oldLines)[number];
  const byLine = (site: Site, { number, indent }: Line): string => `${number}:${site.column - indent}`;
  const byReceiver = (site: Site, { text }: Line): string =>
    RECEIVER.exec(text.slice(Math.max(0, site.column - 1 - LONGEST_RECEIVER), site.column - 1))?.[0] ?? "";
  const ways = [byLine, byReceiver].flatMap((wording) =>
    [true, false].map((isInSymbol) => {
      const keyOf = (site: Site, lines: readonly Line[]): string =>
        `${isInSymbol ? site.from : ""}\0${nameOf(site)}\0${wording(site, lines[site.line - 1] ?? lines[0])}`;
      const groups = groupBy(before.sites, (site) => keyOf(site, oldLines));
      // Uses that are written alike and meant different things cannot be told apart.
      for (const [key, [first, ...others]] of groups)
        if (others.some(({ targets }) => targets[0] !== first.targets[0])) groups.set(key, []);
      return { keyOf, groups, isEdited: wording === byReceiver };
    }),
  );
  return (site) => {
    for (const { keyOf, groups, isEdited } of ways) {
      const group = groups.get(keyOf(site, newLines));
      if (group) return { was: group.find(({ misfit }) => misfit) ?? group[0], isEdited: isEdited || !group.length };
    }
    return { was: undefined, isEdited: true };
  };
}

/** An override stands at its member's name, where another reference may stand too. */
function nameOf({ kind, name }: Site): string {
  return kind === "overrides" ? `${name}\0` : name;
}

/** The members that overrode something and no longer do. `lineOf` gives a member's line after the change, if it is still there. */
export function lostOverrides(
  file: string,
  before: Side,
  after: Side,
  lineOf: (member: Site) => number | undefined,
): ChangedUse[] {
  const overriding = new Set(after.sites.flatMap(({ kind, from }) => (kind === "overrides" ? [from] : [])));
  return before.sites.flatMap((was) => {
    const line = was.kind === "overrides" && !overriding.has(was.from) ? lineOf(was) : undefined;
    if (line === undefined) return [];
    return [
      { file, lines: after.lines, site: { ...was, line, targets: [], confidence: "unresolved" as const }, was, isEdited: false },
    ];
  });
}
