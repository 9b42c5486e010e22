// Members that say that they override something, which a diff has renamed, removed or given other parameters.
import { NO_SYMBOL } from "../../../graph/graph.js";
import { siteRulesOf } from "../../../ingest/languages/registry.js";
import { ancestors, outsideBases } from "../../hierarchy.js";
import { shortId } from "../../text.js";
import type { WorkspaceView } from "../../view.js";
import type { Diff } from "../diff.js";
import { type Finding, findingAt } from "./finding.js";

export function* orphanedOverrides({ graph }: WorkspaceView, diff: Diff): Generator<Finding> {
  for (const use of diff.uses) {
    const { site, was, lines } = use;
    const base = site.kind === "overrides" && !site.targets.length ? diff.before.get(was?.targets[0] ?? "") : undefined;
    const change = base && diff.changeOf.get(base)?.change;
    const member = graph.symbolWithId(site.from);
    if (!change || change === "body" || member === NO_SYMBOL) continue;
    const { line, startLine } = graph.symbol(member);
    const head = [
      ...lines.slice(site.line - 1 - (line - startLine), site.line - 1),
      lines[site.line - 1].slice(0, site.column - 1),
    ];
    const rules = siteRulesOf(site.language);
    if (rules.isDynamic || !/\boverride\b/i.test(head.join("\n")) || rules.supplied?.test(site.name)) continue;
    const type = graph.container(member);
    const isOpen = [type, ...ancestors(graph, type).map(({ symbol }) => symbol)].some((one) => outsideBases(graph, one).length);
    const doubt = isOpen
      ? "a library's base has that member"
      : diff.unreadable.has(base.file)
        ? "a part that could not be parsed explains it"
        : undefined;
    const fate = change === "signature" ? "has another signature now" : `was ${change}`;
    yield findingAt(use, `it overrides ${shortId(base.id)}, which ${fate}`, doubt);
  }
}
