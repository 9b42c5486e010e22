// An operator, a loop or a keyword is a reference only while it has a target. So one whose target a change takes away has no
// site afterwards to be set beside the one before.
import type { Site } from "../../ingest/bind/sites.js";
import type { ChangedUse, Side } from "./changed-uses.js";

/** `lineOf` gives a site's line after the change as far as the symbol around it tells. */
export function lostUses(
  file: string,
  before: Side,
  after: Side,
  isTouched: (id: string) => boolean,
  lineOf: (site: Site) => number | undefined,
): ChangedUse[] {
  const touched = before.sites.filter(({ kind, targets }) => (kind === "implicit" || kind === "use") && targets.some(isTouched));
  const kept = new Set(touched.length ? after.sites.map(({ line, column, name }) => `${line}:${column}:${name}`) : []);
  return touched.flatMap((was) => {
    const line = lineOf(was);
    if (line === undefined || kept.has(`${line}:${was.column}:${was.name}`)) return [];
    if (after.lines[line - 1]?.trimEnd() !== before.lines[was.line - 1]?.trimEnd()) return [];
    const site: Site = { ...was, line, targets: [], confidence: "unresolved", lack: undefined, misfit: undefined };
    return [{ file, lines: after.lines, site, was, isEdited: false }];
  });
}
