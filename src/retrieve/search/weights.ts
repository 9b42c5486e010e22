// Every number that ranking a question depends on. The harness turns them off one signal at a time to show what each is worth.

export const DEFAULT_WEIGHTS = {
  // What one occurrence in a field is worth, in occurrences in a body of the usual length.
  name: 3.5,
  container: 1.4,
  signature: 0.5,
  doc: 1.2,
  /** BM25's k1 and b. Lengths are measured against a fixed one, since the average is swayed by every generated table. */
  saturation: 1.2,
  lengthPenalty: 0.5,
  docLengthPenalty: 0.6,
  fileLengthPenalty: 0.6,
  usualBodyWords: 50,
  usualDocWords: 25,

  /**
   * In a workspace of four times as many symbols, the rare words find up to this many, and the common ones only add to the scores
   * of those. A symbol with nothing but common words is seldom among the best.
   */
  mostMatches: 8000,

  // What another spelling is worth, where the word itself is worth 1.
  abbreviation: 0.85,
  synonym: 0.5,
  prefix: 0.4,
  kin: 0.4,
  compound: 0.9,
  acronym: 0.6,
  typo: 0.8,
  /** Two words of the question that stand together in the source. */
  phrase: 0.45,
  /** An identifier of the question, whole. */
  identifier: 1.5,

  /** Words such as "before" and "all", and verbs that every question uses. */
  weakWord: 0.4,
  /** Code has more ways to word an action than a thing. */
  verb: 0.95,

  // Added to the text score, which is 1 for the best match.
  fileText: 0.35,
  fileName: 0.72,
  folderName: 0.3,
  /** The share of a symbol's name that the question has. */
  nameCoverage: 0.17,
  /** The share of the question that is in the name or its container's. */
  headCoverage: 0.25,
  /** The share of the question that the symbol has, squared. */
  questionCoverage: 0.12,
  /** The question spells the symbol's name as code would. */
  mention: 0.3,
  /** The scores of callers and callees. */
  neighbours: 0.14,
  /** The question's words that only the symbol's callers or its type have. */
  neighbourWords: 0.2,
  /** Taken away for a callee's text score: the caller may only have its words from the call. */
  delegation: 0.28,
  /** Other symbols of the same file match too. */
  siblings: 0.1,
  centrality: 0.08,
  /** The share that counts of what history says, by weights that were fitted for reports. */
  history: 1,

  // The share of the score that is taken away.
  test: 0.55,
  /** Examples, compatibility, vendored, generated and deprecated code. */
  aside: 0.35,
  prose: 0.5,
  /** Variables, fields and the like, which answer a question less often than functions do. */
  value: 0.3,
  type: 0.18,
  file: 0.2,
  local: 0.15,
  /** A function of a line or two, such as a getter. */
  trivial: 0.33,
  /** Constructors and properties, which list many words and do little with them. */
  accessor: 0.14,
  /** Not exported. */
  internal: 0.05,
  /** Code for another operating system than this one. */
  otherPlatform: 0.12,
  /** For each better hit from the same file. */
  sameFile: 0.2,

  /** Added to the prior for the logarithm of a function's size. */
  size: 0.012,
  // The score is divided by these powers of the length of a doc, and of how many matches share a name.
  longDoc: 0.05,
  namesakes: 0.09,
};

export type Weights = Readonly<typeof DEFAULT_WEIGHTS>;

/** For a question about one thing that code does, these weights are multiplied: it wants a function, whatever its file is called. */
export const SPECIFIC_FACTORS: Partial<Weights> = {
  fileName: 0.45,
  folderName: 0.45,
  fileText: 1.8,
  value: 1.3,
  type: 1.8,
  file: 1.8,
  sameFile: 0.5,
};

export function scaled(weights: Weights, factors: Partial<Weights>): Weights {
  const result = { ...weights };
  for (const [name, factor] of Object.entries(factors)) result[name as keyof Weights] *= factor;
  return result;
}
