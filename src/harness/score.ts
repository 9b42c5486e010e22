// Asks every system a suite's questions, and keeps each measure of each answer.
import type { Graph, GraphSymbol } from "../graph/graph.js";
import type { ContextSource } from "../retrieve/context/build-context.js";
import { countTokens } from "../retrieve/tokens.js";
import { measureIssue } from "./issues.js";
import { hitWithin, isDelivered, mean, ndcg, reciprocalRank } from "./metrics.js";
import type { CallSite, Label, Suite } from "./suite.js";
import type { System } from "./system.js";
import { PRODUCT } from "./systems.js";

const DEPTH = 10;
/** A label's line may be that of a decorator or a return type above the name. */
const LINE_SLACK = 5;
const MISS_BELOW = 0.5;
const TASK_BUDGETS = [1000, 4000];
const ISSUE_BUDGETS = [8000];

export class Scores {
  /** The product's poor answers. */
  readonly misses: string[] = [];
  /** Labels that name nothing in the index. They count as missed. */
  readonly unknownLabels = new Set<string>();
  private readonly values = new Map<string, Map<string, number[]>>();

  add(system: string, measure: string, value: number): void {
    const measures = this.values.get(system) ?? this.values.set(system, new Map()).get(system)!;
    (measures.get(measure) ?? measures.set(measure, []).get(measure)!).push(value);
  }

  /** By system and measure. */
  means(): Record<string, Record<string, number>> {
    const meansOf = (measures: Map<string, number[]>): Record<string, number> =>
      Object.fromEntries([...measures].map(([measure, values]) => [measure, mean(values)]));
    return Object.fromEntries([...this.values].map(([system, measures]) => [system, meansOf(measures)]));
  }
}

export function scoreSuite(
  workspace: ContextSource,
  suite: Suite,
  systems: readonly System[],
  budgets: readonly number[] | undefined,
  scores: Scores,
): void {
  const { graph } = workspace;
  const symbolsOf = (label: Label): GraphSymbol[] => {
    const symbols = labelled(graph, label);
    if (symbols.length === 0) scores.unknownLabels.add(typeof label === "string" ? label : `${label.file}#${label.name}`);
    return symbols;
  };
  for (const system of systems) {
    const add = (measure: string, value: number, question?: string): void => {
      scores.add(system.name, measure, value);
      if (question && system.name === PRODUCT && value < MISS_BELOW)
        scores.misses.push(`${measure} ${value.toFixed(2)}  ${question}`);
    };
    for (const { query, answers } of suite.find) {
      const hits = system.search(query, DEPTH);
      const ranks = answers.map(symbolsOf).map((right) => hits.findIndex((hit) => right.some((symbol) => isSame(hit, symbol))));
      const first = ranks.some((rank) => rank >= 0) ? Math.min(...ranks.filter((rank) => rank >= 0)) : -1;
      add("MRR", reciprocalRank(first), query);
      for (const count of [1, 5, DEPTH]) add(`hit@${count}`, hitWithin(first, count));
    }
    for (const { query, relevant, secondary } of suite.questions) {
      const files = system.search(query, DEPTH).map((hit) => hit.file);
      const wanted = [...new Set([...relevant, ...secondary])];
      for (const file of wanted) if (!graph.file(file)) scores.unknownLabels.add(file);
      add(
        "file NDCG",
        ndcg(
          wanted.map((file) => files.indexOf(file)),
          DEPTH,
        ),
        query,
      );
    }
    const taskBudgets = budgets ?? TASK_BUDGETS;
    for (const budget of taskBudgets) {
      for (const { task, needs } of suite.context) {
        const answer = system.context(task, budget);
        const isThere = (symbol: GraphSymbol): boolean =>
          isDelivered(workspace.lines(symbol.file).slice(symbol.startLine - 1, symbol.endLine), answer);
        // An answer over its budget delivers nothing.
        const delivered = countTokens(answer) > budget ? 0 : needs.filter((need) => symbolsOf(need).some(isThere)).length;
        add(`recall@${budget}`, delivered / needs.length, budget === taskBudgets.at(-1) ? task : undefined);
      }
    }
    for (const issue of suite.issues) {
      const title = `${issue.id ?? ""} ${issue.text.trim().split(/[\r\n]/, 1)[0]}`.trim();
      for (const [measure, value] of measureIssue(workspace, system, issue, budgets ?? ISSUE_BUDGETS))
        add(measure, value, /^(?:function@10|file@5)$/.test(measure) ? title : undefined);
      for (const file of [...issue.files, ...issue.functions.map((own) => own.file)])
        if (!graph.file(file)) scores.unknownLabels.add(file);
    }
  }
  scoreCalls(graph, suite.calls, scores);
}

/** Any symbol of a file answers a label that is the file. */
function isSame(hit: GraphSymbol, answer: GraphSymbol): boolean {
  return hit.ref === answer.ref || (answer.kind === "file" && hit.file === answer.file);
}

function labelled(graph: Graph, label: Label): GraphSymbol[] {
  if (typeof label === "string") {
    const symbol = graph.symbolWithId(label);
    return symbol < 0 ? [] : [graph.symbol(graph.mainDeclaration(symbol))];
  }
  return graph
    .symbolsNamed(label.name)
    .map((symbol) => graph.symbol(symbol))
    .filter(({ file, line }) => file === label.file && Math.abs(line - (label.line ?? line)) <= LINE_SLACK);
}

/** Recall is over the sites that have a target in the workspace, and precision over the edges at any listed site. */
function scoreCalls(graph: Graph, sites: readonly CallSite[], scores: Scores): void {
  const byFile = new Map<string, CallSite[]>();
  for (const site of sites) (byFile.get(site.file) ?? byFile.set(site.file, []).get(site.file)!).push(site);
  for (const [path, own] of byFile) {
    const file = graph.file(path);
    if (!file) scores.unknownLabels.add(path);
    const found = new Set<CallSite>();
    for (const { kind, line, name, to } of file ? graph.referencesIn(file) : []) {
      if (kind !== "call" || to < 0) continue;
      const here = own.filter((site) => site.line === line);
      const target = graph.symbol(to);
      const agreeing = here.filter((site) => site.targets.includes(`${target.file}:${target.line}`));
      for (const site of agreeing) found.add(site);
      if (agreeing.length > 0 || here.some((site) => site.name === name))
        scores.add(PRODUCT, "call precision", Number(agreeing.length > 0));
    }
    for (const site of own) if (site.targets.length > 0) scores.add(PRODUCT, "call recall", Number(found.has(site)));
  }
}
