// Calls whose arguments do not fit their signature after a diff, because either was changed.
import { NO_SYMBOL } from "../../../graph/graph.js";
import { Modifier } from "../../../graph/vocabulary.js";
import { siteRulesOf } from "../../../ingest/languages/registry.js";
import { shortId } from "../../text.js";
import type { WorkspaceView } from "../../view.js";
import type { ChangedUse } from "../changed-uses.js";
import type { Diff } from "../diff.js";
import { type Finding, findingAt, isGuarded, saysOverride } from "./finding.js";

const OTHER_OVERLOAD = "a library's base has an overload that fits";

export function* misfitCalls(view: WorkspaceView, diff: Diff): Generator<Finding> {
  for (const use of diff.uses) {
    const { site, was } = use;
    const rules = siteRulesOf(site.language).arguments;
    if (rules?.labelsAreInName && site.lack && site.kind === "call") yield* relabelled(diff, use);
    // What did not fit before is not the diff's doing, and more likely a fault in our reading.
    if (!site.misfit || was?.misfit) continue;
    const { callee, fault, argumentCount } = site.misfit;
    if (!argumentCount && hasWrittenArguments(use)) continue;
    if (rules?.onlyNames?.test(use.lines[site.line - 1].slice(0, site.column - 1))) continue;
    const isCalleeChanged = [diff.after.get(callee), ...(was?.targets ?? []).map((id) => diff.before.get(id))].some(
      (symbol) => symbol && diff.changeOf.has(symbol),
    );
    // A call that is new has no past to vouch for its target, so the target must follow from declarations alone.
    if (isCalleeChanged || (use.isEdited && site.confidence === "exact" && !rules?.hasMacros))
      yield findingAt(use, `${shortId(callee)} ${fault}`, doubtOf(view, diff, use));
  }
}

/** In the body of a macro, a call is recognised and its arguments are not read. */
function hasWrittenArguments({ site, lines }: ChangedUse): boolean {
  return /^\s*(?:(?:::)?<.*?>)?\((?!\s*\))/.test(lines[site.line - 1].slice(site.column - 1 + site.name.length));
}

function* relabelled(diff: Diff, use: ChangedUse): Generator<Finding> {
  const old = diff.before.get(use.was?.targets[0] ?? "");
  const change = old && diff.changeOf.get(old);
  if (change?.change !== "signature" || change.after!.id === old!.id) return;
  const reason = `${shortId(old!.id)} is now ${shortId(change.after!.id)}`;
  yield findingAt(use, reason, saysOverride(old!.name, old!.whole) ? OTHER_OVERLOAD : undefined);
}

function doubtOf(view: WorkspaceView, diff: Diff, use: ChangedUse): string | undefined {
  const { graph } = view;
  const { site, was } = use;
  const { callee, isOpen } = site.misfit!;
  const old = diff.before.get(was?.targets[0] ?? "");
  const change = old && diff.changeOf.get(old);
  if (isOpen && (change?.change !== "signature" || saysOverride(old!.name, old!.whole))) return OTHER_OVERLOAD;
  if ([use.file, diff.after.get(callee)?.file].some((file) => file && diff.unreadable.has(file)))
    return "a part that could not be parsed explains it";
  const isInactive = (id: string): boolean => {
    const symbol = graph.symbolWithId(id);
    return symbol !== NO_SYMBOL && (graph.modifiers(symbol) & Modifier.inactive) !== 0;
  };
  if (isInactive(site.from) || isInactive(callee)) return "another build has another signature";
  const plain = siteRulesOf(site.language).arguments?.plainDecorators;
  if (plain && decoratorsOf(view, diff, callee).some((name) => !plain.test(name))) return "a decorator changes the signature";
  return isGuarded(use) ? "the code around them allows for it" : undefined;
}

/** The last part of each one's name. */
function decoratorsOf({ graph, lines }: WorkspaceView, diff: Diff, id: string): string[] {
  const symbol = graph.symbolWithId(id);
  const indexed = symbol === NO_SYMBOL ? undefined : graph.symbol(symbol);
  const text =
    diff.after.get(id)?.whole ??
    (indexed
      ? lines(indexed.file)
          .slice(indexed.startLine - 1, indexed.line)
          .join("\n")
      : "");
  if (!text.trimStart().startsWith("@")) return [];
  // Those of nested functions are indented further.
  const indent = /^[ \t]*/.exec(text)![0];
  return text.split("\n").flatMap((line) => (line.startsWith(`${indent}@`) ? [/(\w*)\s*(?:\(|#|$)/.exec(line)![1]] : []));
}
