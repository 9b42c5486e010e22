// Every number that choosing context depends on, besides those of search.
import { DEFAULT_WEIGHTS } from "../search/weights.js";

export const CONTEXT_WEIGHTS = {
  ...DEFAULT_WEIGHTS,
  // A task is about few files, and needs several functions of each.
  sameFile: 0,
  fileName: 0.4,
  fileText: 0.5,
  centrality: 0.04,
  value: 0.45,
  type: 0.4,
  file: 0.5,

  /** Scores are raised to this power, so that they fall off as the chance of being needed does. */
  sharpness: 3,
  /** What the walk adds to the text's own relevance. */
  walk: 1.6,
  /** The walk starts mostly from the best seeds: their relevance is raised to this power. */
  seedFocus: 2,
  /** What a symbol gains from the walk is divided by the number of its users, raised to this power. */
  popularity: 0.3,
  /** The share of its mass that a step passes on. */
  damping: 0.6,
  /** How readily the walk enters a symbol that has none of the task's words. */
  blindStep: 0.25,
  hubDiscount: 0.3,
  // Steps, where one to a callee is worth 1.
  toCaller: 0.7,
  toOverride: 0.8,
  toValue: 0.2,
  /** To the functions written just before and after. */
  toAdjacent: 0.35,

  /** Relevance is divided by the cost raised to this power. */
  thrift: 0.5,
  /** A symbol of less relevance keeps fewer of its comments. */
  leastForComments: 0.6,
  /** One of less relevance is shown whole or not at all. */
  leastForExcerpt: 0.55,
  /** Below this share of the best relevance, a symbol would be padding. */
  leastRelevance: 0.03,
};

export type ContextWeights = Readonly<typeof CONTEXT_WEIGHTS>;
