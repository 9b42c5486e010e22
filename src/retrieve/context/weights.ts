// Every number that choosing context depends on, besides those of search.
import { DEFAULT_WEIGHTS } from "../search/weights.js";

export const CONTEXT_WEIGHTS = {
  ...DEFAULT_WEIGHTS,
  // A task is longer than a question, and many of its words are only its story.
  verb: 0.75,
  weakWord: 0.25,
  doc: 0.8,
  container: 1.6,
  saturation: 1.7,
  nameCoverage: 0.05,
  questionCoverage: 0.35,
  // It is about few files, and needs several functions of each, callers and private helpers too.
  sameFile: 0,
  fileName: 0.4,
  fileText: 0.4,
  fileLengthPenalty: 0.85,
  neighbours: 0.25,
  neighbourWords: 0.1,
  trivial: 0.2,
  delegation: 0,
  internal: 0,
  centrality: 0.02,
  size: 0.03,
  namesakes: 0.15,
  value: 0.45,
  type: 0.4,
  file: 0.5,

  /** How much of the walk's mass starts from the best seeds. */
  sharpness: 6,

  // The logarithm of a symbol's chance of being needed is a sum with these weights.
  /** Its search score, and its text score alone, both up to 1. */
  byMatch: 4.6,
  byText: 1,
  byMention: 2.8,
  byPrior: 4,
  /** It calls a seed or is called by one, and it does both. */
  byCall: 0.95,
  byBridge: 0.25,
  byFurtherCallee: 0.32,
  byFurtherCaller: 0.13,
  /** It uses a field or a constant that a seed uses. */
  byValue: 0.3,
  /** The other seeds of its file, against the file's length. */
  byFile: 0.27,
  longFile: 0.4,
  /** Taken away from what is no function. */
  noCode: 1.5,
  /** That is spared a type or a value whose name makes up this share of the task. */
  askedShare: 0.4,
  /** A template is spared it too, and a file of top-level code this share of it. */
  scriptAsCode: 0.7,
  /** Its file's path has a rare word of the task: its match rises by this share, and its chance by this weight. */
  rareName: 1,
  byRareName: 4.5,
  /** Taken away from a migration, which has a model's words and is never changed, unless the task speaks of migrations. */
  migration: 3,
  /** The same for a rule of a stylesheet, which has a page's words. */
  style: 1.5,
  /** The chance is multiplied by this for each likelier overload. */
  overload: 0.5,

  /** For a report, the chance is the odds that its ranking gives, raised to this power. */
  reportSharpness: 0.56,
  /** The innermost frame of its trace has at least this share of the best chance. */
  frame: 0.4,
  /** What its title alone finds counts this much: in a part that it names, and in a template or a script. */
  namedByTitle: 1.5,
  pageByTitle: 1.2,
  /** Both are multiplied by this for a report of more than a few lines, which in a library keeps its own ranking. */
  titleOfLong: 0.25,

  /** A symbol with this share of the best chance passes these shares of its own to what it is linked to. */
  leastToLink: 0.25,
  route: 0.3,
  handler: 0.7,
  template: 0.5,
  /** For a template that those include, or that uses the symbol, if it has words of the task. */
  templatePart: 0.7,
  model: 0.15,
  nearestTest: 0.25,
  /** What is not on the trail that a task asks for keeps this share of its chance. */
  offTrail: 0.015,
  /** The chance of what runs beside it. */
  besideTrail: 0.05,

  /** Source leaves this share of the budget, up to so many tokens, to the calls, and as much to what is left out. */
  reserve: 0.025,
  mostReserve: Infinity,
  /** The chance is divided by the cost raised to this power. */
  thrift: 0.7,
  /** What showing anything costs the reader, in tokens, so that one-liners do not win on price alone. */
  baseCost: 40,
  // Shares of the best chance.
  /** A symbol with this much is served before any with less, whatever it costs, and in part if it does not fit. */
  leastToLead: 0.6,
  /** A template, or what is linked to the likeliest, needs only this much to be shown in part. */
  leastForPart: 0.1,
  /** One with less loses its doc comment and most of the others. */
  leastForComments: 0.25,
  /** One with less loses them all. */
  leastForAnyComment: 0,
  /** One with less would be padding. */
  leastRelevance: 0.01,
};

export type ContextWeights = Readonly<typeof CONTEXT_WEIGHTS>;

/** A report's chances are fitted odds, so packing can go by chance against cost alone. Its fault is in code, not in a comment. */
export const PACKING_FOR_REPORTS: Partial<ContextWeights> = {
  baseCost: 20,
  leastToLead: 0.8,
  leastForAnyComment: 0.6,
  mostReserve: 60,
  thrift: 0.78,
};
