// A symbol's usage as the tools give it: the verdict, the reasons, and the lines that mention it.
import type { SymbolRef } from "../../graph/graph.js";
import { Modifier, isDirectCall, CALLABLE_KINDS } from "../../graph/vocabulary.js";
import { groupBy } from "../../base/group-by.js";
import { excerpt } from "../relations.js";
import { count } from "../text.js";
import type { Doubt } from "./causes.js";
import type { Mention, Source } from "./mentions.js";
import { mentionDoubt, type Usage, verdictsOf } from "./verdict.js";
import type { WorkspaceView } from "../view.js";

export interface UsageReport {
  readonly usage: Usage;
  /** What may use it besides its references. Each names a cause and a place. */
  readonly reasons: readonly string[];
  /** Whether code outside the workspace can reach it, which `usage` leaves aside. */
  readonly exported: boolean;
}

export interface MentionRow {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  readonly in: Mention["setting"];
}

const LAG = "may have other callers through passed values, which are being followed again after an edit; ask again in a moment";

export interface Assessment {
  readonly report: UsageReport;
  readonly mentions: readonly Mention[];
}

export function assess(source: Source & Pick<WorkspaceView, "isFlowBehind">, symbol: SymbolRef): Assessment {
  const verdicts = verdictsOf(source);
  // A line that is listed as a reference need not be listed again.
  const bound = new Set(
    source.graph.referencesTo(symbol, (kind) => isDirectCall(kind) || kind === "use").map(({ file, line }) => `${line} ${file}`),
  );
  // Nor is a key that a query is known to mean a field by, this one or a namesake.
  const { graph } = source;
  for (const field of graph.kind(symbol) === "field" ? graph.symbolsNamed(graph.name(symbol)) : [symbol])
    for (const { file, line } of graph.referencesTo(field, (kind) => kind === "reads" || kind === "writes"))
      bound.add(`${line} ${file}`);
  const usage = verdicts.usage(symbol);
  const mentions = verdicts.mentions
    .of(symbol)
    .filter(({ file, line, reference }) => usage !== "used" || reference || !bound.has(`${line} ${file.path}`));
  const named = [...groupBy(mentions, ({ setting }) => setting).values()].map(
    (group) => reasonOf(mentionDoubt(group[0])) + (group.length > 1 ? ` and on ${count(group.length - 1, "more line")}` : ""),
  );
  const lag = source.isFlowBehind?.() && CALLABLE_KINDS.has(source.graph.kind(symbol)) ? [LAG] : [];
  const report = {
    usage: lag.length && usage === "unused" ? "possible" : usage,
    reasons: [...named, ...verdicts.doubts(symbol).map(reasonOf), ...lag],
    exported: (source.graph.modifiers(symbol) & Modifier.exported) !== 0,
  };
  return { report, mentions };
}

export function reasonOf({ text, file, line }: Doubt): string {
  return `${text} (${file}:${line})`;
}

export function mentionRow(source: Source, { file: { path: file }, line, name, setting, reference }: Mention): MentionRow {
  const column = reference?.column ?? (source.lines(file)[line - 1] ?? "").indexOf(name) + 1;
  return { file, line, text: excerpt(source, { file, line, column }), in: setting };
}

/** Says nothing of a symbol that is plainly used. */
export function usageLine({ usage, reasons, exported }: UsageReport): string | false {
  if (usage === "unused")
    return `unused: nothing else in the workspace names it or may call it${exported ? "; it is exported, so code outside may" : ""}`;
  return reasons.length > 0 && `${usage === "used" ? "may have more users" : "possibly used"}: it ${reasons.join("; ")}`;
}
