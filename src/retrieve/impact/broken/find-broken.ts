// The sites that a diff leaves wrong. A check fails on any of them, so only what is certain counts; the rest becomes a caveat.
import { groupBy } from "../../../base/group-by.js";
import { compareText } from "../../../graph/rows.js";
import { count, someOf } from "../../text.js";
import type { WorkspaceView } from "../../view.js";
import type { Diff } from "../diff.js";
import type { BrokenSite, BrokenSource, Finding } from "./finding.js";
import { goneNames } from "./gone-names.js";
import { lostRoutes } from "./lost-routes.js";
import { lostTemplates } from "./lost-templates.js";
import { misfitCalls } from "./misfit-calls.js";
import { orphanedOverrides } from "./orphaned-overrides.js";

const SOURCES: readonly BrokenSource[] = [goneNames, misfitCalls, orphanedOverrides, lostRoutes, lostTemplates];
const PLACES_SHOWN = 4;

export interface Breakage {
  /** One for each line and reason, by place. */
  readonly broken: readonly BrokenSite[];
  readonly caveats: readonly string[];
}

export function findBroken(view: WorkspaceView, diff: Diff): Breakage {
  const found = SOURCES.flatMap((source) => [...source(view, diff)]);
  const alarmed = new Set(found.flatMap(({ file, line, doubt, isSpare }) => (doubt || isSpare ? [] : `${file}:${line}`)));
  const all = found.flatMap(({ isSpare, ...finding }): Finding[] =>
    isSpare && alarmed.has(`${finding.file}:${finding.line}`) ? [] : [finding],
  );
  const keyOf = ({ file, line, reason, doubt }: Finding): string => `${file}\0${line}\0${doubt ?? reason}`;
  const findings = [...new Map(all.map((finding) => [keyOf(finding), finding])).values()].sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line || compareText(a.reason, b.reason),
  );
  const doubted = groupBy(
    findings.filter(({ doubt }) => doubt),
    ({ doubt }) => doubt,
  );
  const caveats = [...doubted].map(([doubt, sites]) => {
    const places = sites.map(({ file, line, reason }) => `${file}:${line} (${reason})`);
    return `${count(sites.length, "site")} may be broken, unless ${doubt}: ${someOf(places, PLACES_SHOWN)}`;
  });
  return { broken: findings.filter(({ doubt }) => !doubt), caveats };
}
