// What is measured: graphrag, the baseline, and graphrag without one signal at a time.
import { renderContext } from "../retrieve/context/answer.js";
import { buildContext, type ContextSource } from "../retrieve/context/build-context.js";
import { CONTEXT_WEIGHTS, type ContextWeights } from "../retrieve/context/weights.js";
import { rankQuery } from "../retrieve/search/rank-query.js";
import { DEFAULT_WEIGHTS } from "../retrieve/search/weights.js";
import { plainBm25 } from "./plain-bm25.js";
import type { System } from "./system.js";

export const PRODUCT = "graphrag";

/** The weights that turn each signal off. */
const SIGNALS: Readonly<Record<string, Partial<ContextWeights>>> = {
  "field weights": { name: 0, container: 0, signature: 0 },
  "doc comments": { doc: 0 },
  abbreviations: { abbreviation: 0, acronym: 0 },
  synonyms: { synonym: 0 },
  "prefixes and typos": { prefix: 0, kin: 0, typo: 0 },
  compounds: { compound: 0, identifier: 0 },
  phrases: { phrase: 0 },
  "weak words": { weakWord: 1, verb: 1 },
  "file text": { fileText: 0 },
  "path words": { fileName: 0, folderName: 0 },
  "name coverage": { nameCoverage: 0, headCoverage: 0, mention: 0, byMention: 0 },
  "question coverage": { questionCoverage: 0 },
  neighbours: { neighbours: 0, neighbourWords: 0 },
  "wrappers and namesakes": { delegation: 0, namesakes: 0 },
  siblings: { siblings: 0, byFile: 0 },
  centrality: { centrality: 0 },
  history: { history: 0 },
  "tests and asides": { test: 0, aside: 0, prose: 0, otherPlatform: 0 },
  kinds: { value: 0, type: 0, file: 0, local: 0, accessor: 0, internal: 0, noCode: 0 },
  sizes: { trivial: 0, size: 0, longDoc: 0, longFile: 0 },
  "file variety": { sameFile: 0 },
  "graph walk": { byCall: 0, byBridge: 0, byFurtherCallee: 0, byFurtherCaller: 0, byValue: 0 },
};

export function graphrag(workspace: ContextSource, name: string = PRODUCT, changes: Partial<ContextWeights> = {}): System {
  const { graph } = workspace;
  const weights = { ...DEFAULT_WEIGHTS, ...changes };
  const contextWeights = { ...CONTEXT_WEIGHTS, ...changes };
  return {
    name,
    search: (query, limit) =>
      rankQuery(workspace, query, { weights })
        .best(limit)
        .map((hit) => graph.symbol(hit.symbol)),
    context: (task, budgetTokens) => renderContext(buildContext(workspace, { task, budgetTokens }, contextWeights)),
  };
}

export function systemsFor(workspace: ContextSource, withEachSignalOff: boolean): System[] {
  const signals = withEachSignalOff ? Object.entries(SIGNALS) : [];
  return [
    graphrag(workspace),
    plainBm25(workspace),
    ...signals.map(([name, off]) => graphrag(workspace, `without ${name}`, off)),
  ];
}
