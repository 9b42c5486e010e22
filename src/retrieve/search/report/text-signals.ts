// What the words of a report say of each candidate, of its type and of its file.
import { nameOf } from "../../../base/paths.js";
import { CALLABLE_KINDS } from "../../../graph/vocabulary.js";
import { Field } from "../../../text/term-collector.js";
import { splitPath } from "../../../text/terms.js";
import { splitWords, stem, termOf } from "../../../text/words.js";
import { rarityOf } from "../file-matches.js";
import { worthInProse } from "./common-words.js";
import type { Evidence } from "./evidence.js";
import { termsOfName, type TermUse } from "./report-terms.js";
import type { Sheet } from "./sheet.js";
import { bodyCountOf, docCountOf, IN_PATH, matchOf, saturated } from "./text-scores.js";

/** Up to 1: how much one field of a symbol has of a term. */
const FIELDS = {
  Name: (where: number): number => (where & Field.name ? 1 : 0),
  Owner: (where: number): number => (where & Field.container ? 1 : 0),
  Doc: (where: number, sizes: number): number => saturated(docCountOf(where, sizes)),
  Body: (where: number, sizes: number): number => saturated(bodyCountOf(where, sizes)),
};
/** The fields in which each kind of term tells more, or less, than the sum of all says. */
const CHANNELS = {
  title: ["Name", "Doc"],
  prose: ["Owner", "Body"],
  sample: ["Body"],
  identifier: ["Name", "Body"],
  phrase: ["Body"],
} as const;
/** Scores are shares of the best and this much more, so that the best of poor matches is still a poor one. */
const WEAK_SCORE = 1.5;
/** Each term has one vote, which those that have it share with this much of an absent rival. */
const RIVAL = 0.2;
/** Votes count by their logarithm from here up. */
const VOTE_UNIT = 0.002;
/** What a word counts for that stands only in a sample's own names. */
const OWN_WORD = 0.4;
const LEAST_INNER_LENGTH = 4;

const channelOf = ({ kind, title, prose }: TermUse): keyof typeof CHANNELS =>
  kind !== "word" ? kind : title ? "title" : prose ? "prose" : "sample";
const zeros = (count: number, length: number): Float32Array[] => Array.from({ length: count }, () => new Float32Array(length));
const byVotes = (share: number): number => Math.log1p(share / VOTE_UNIT) / 4;
const highestOf = (scores: Float32Array): number => scores.reduce((most, score) => Math.max(most, score), 0);

function sharesOf(scores: Float32Array): Float32Array {
  const best = highestOf(scores) + WEAK_SCORE;
  return scores.map((score) => score / best);
}

/** The weights of all terms that were read, and of the title's words among them. Never zero. */
function totalsOf({ grid }: Sheet): { all: number; title: number } {
  const totals = { all: Number.MIN_VALUE, title: Number.MIN_VALUE };
  for (const { term } of grid) {
    totals.all += term.weight;
    if (isTitleWord(term.estimate.use)) totals.title += term.weight;
  }
  return totals;
}

const isTitleWord = ({ title, kind }: TermUse): boolean => title > 0 && kind !== "phrase";

export function addText(sheet: Sheet, evidence: Evidence): void {
  for (const fill of [addScores, addCoverage, addVotes, addFiles, addNameWords]) fill(sheet, evidence);
}

function addScores(sheet: Sheet, { text, asked }: Evidence): void {
  const { symbols, files, kinds, types, grid } = sheet;
  const { sizes } = text.index;
  const shares = sheet.add("text.all", (symbol) => text.rough[symbol]);
  const best = highestOf(shares);
  const unit = best + WEAK_SCORE;
  const bestInFile = new Float32Array(files.members.length);
  files.rows.forEach((file, row) => {
    shares[row] /= unit;
    if (CALLABLE_KINDS.has(kinds[row])) bestInFile[file] = Math.max(bestInFile[file], shares[row]);
  });
  sheet.add("text.withinFile", (_, row) => Math.min(1, shares[row] / (bestInFile[files.rows[row]] || 1)) ** 2);
  sheet.addFor("type.own", types, (type) => Math.min(1, text.rough[type] / unit));
  sheet.add("text.titleAsked", (symbol) => asked.of(symbol) ** 4);
  sheet.addPooled("file.asked", asked, "raise", (score) => score ** 2);
  // These two are the same for every candidate. They tell the second look how far to trust the others.
  sheet.add("text.strength", () => Math.log1p(best) / 2);
  sheet.add("text.length", () => Math.log1p(grid.length) / 4);
  for (const [channel, fields] of Object.entries(CHANNELS)) {
    const lines = grid.filter(({ term }) => channelOf(term.estimate.use) === channel);
    for (const field of fields) {
      const [column, countOf] = [new Float32Array(symbols.length), FIELDS[field]];
      for (const { term, own } of lines)
        for (let row = 0; row < own.length; row++)
          if (own[row] !== 0) column[row] += (term.weight / unit) * countOf(own[row], sizes[symbols[row]]);
      sheet.columns.set(`text.${channel}In${field}`, column);
    }
  }
}

/** How much of the report a candidate has at all, with the words of its path. */
function addCoverage(sheet: Sheet, { text }: Evidence): void {
  const { symbols, grid, files } = sheet;
  const [title, all, rarestOfTitle, rarest, common] = zeros(5, symbols.length);
  const mostRarity = rarityOf(1, text.index.documentCount);
  const totals = totalsOf(sheet);
  for (const { term, own, inPath } of grid) {
    const { use, rarity } = term.estimate;
    const ofTitle = isTitleWord(use) ? term.weight / totals.title : 0;
    const rareness = use.kind !== "phrase" && use.title + use.prose > 0 ? use.worth * (rarity / mostRarity) ** 2 : 0;
    const rarests = ofTitle ? rarestOfTitle : rarest;
    for (let row = 0; row < own.length; row++) {
      if (own[row] === 0 && !(inPath[files.rows[row]] & IN_PATH)) continue;
      title[row] += ofTitle;
      all[row] += term.weight;
      if (rareness > rarests[row]) rarests[row] = rareness;
      if (own[row] !== 0) common[row] += 1 - use.worth;
    }
  }
  const columns = { titleCoverage: title, coverage: sharesOf(all), titleRarest: rarestOfTitle, rarest, common: sharesOf(common) };
  for (const [signal, column] of Object.entries(columns)) sheet.columns.set(`text.${signal}`, column);
}

/** How much of the report a candidate has that the others lack: all of them, and those of its file. */
function addVotes(sheet: Sheet, { text }: Evidence): void {
  const { symbols, grid, files } = sheet;
  const { sizes } = text.index;
  const [votes, nameVotes, inFile, matches] = zeros(4, symbols.length);
  const ofFiles = new Float32Array(files.members.length);
  for (const { term, own } of grid) {
    let sum = RIVAL;
    let names = 0.5;
    ofFiles.fill(RIVAL);
    for (let row = 0; row < own.length; row++) {
      if (own[row] === 0) continue;
      const match = matchOf(own[row], sizes[symbols[row]]);
      sum += matches[row] = match * match;
      ofFiles[files.rows[row]] += matches[row];
      if (own[row] & Field.name) names++;
    }
    for (let row = 0; row < own.length; row++) {
      if (own[row] === 0) continue;
      votes[row] += (term.weight * matches[row]) / sum;
      inFile[row] += (term.weight * matches[row]) / ofFiles[files.rows[row]];
      if (own[row] & Field.name) nameVotes[row] += term.weight / names;
    }
  }
  const total = totalsOf(sheet).all;
  sheet.columns.set("text.aloneInFile", sharesOf(inFile));
  sheet.add("text.votes", (_, row) => byVotes(votes[row] / total));
  sheet.add("name.votes", (_, row) => byVotes(nameVotes[row] / total));
}

/** The file around a candidate, as one text. */
function addFiles(sheet: Sheet): void {
  const { grid, files } = sheet;
  const [all, body, titleCoverage, votes, folderInTitle, pathVotes] = zeros(6, files.members.length);
  for (const { term, inFile, inPath } of grid) {
    const { weight, spread } = term;
    const { use } = term.estimate;
    let sum = RIVAL;
    for (let row = 0; row < inFile.length; row++) sum += inFile[row] * inFile[row] * inFile[row];
    for (let row = 0; row < inFile.length; row++) {
      const share = inFile[row];
      if (share === 0 && inPath[row] === 0) continue;
      all[row] += weight * share;
      votes[row] += (weight * share * share * share) / sum;
      if (use.title === 0) body[row] += weight * share;
      else if (inPath[row] & Field.container) folderInTitle[row] += weight;
      if (isTitleWord(use)) titleCoverage[row] += weight;
      if (inPath[row] & IN_PATH) pathVotes[row] += weight / Math.sqrt(1 + spread.inPaths);
    }
  }
  for (const [signal, scores] of Object.entries({ all, body, folderInTitle })) {
    const shares = sharesOf(scores);
    sheet.addFor(`file.${signal}`, files, (_, row) => shares[row]);
  }
  const totals = totalsOf(sheet);
  sheet.addFor("file.titleCoverage", files, (_, row) => (titleCoverage[row] / totals.title) ** 2);
  sheet.addFor("file.votes", files, (_, row) => byVotes(votes[row] / totals.all));
  sheet.addFor("file.pathVotes", files, (_, row) => byVotes(pathVotes[row] / totals.all));
}

/** The share of a name's words that the report has, which is the other way round from the scores. */
function addNameWords(sheet: Sheet, { terms, report }: Evidence): void {
  const { names, files } = sheet;
  const shareOf = (name: string, isOfTitle: boolean): number => {
    const words = termsOfName(name);
    let sum = 0;
    for (const word of words) {
      const use = terms.get(word);
      if (use && (use.title > 0 || !isOfTitle)) sum += use.worth * (use.isOwn ? OWN_WORD : 1);
    }
    return sum / (words.length + 0.5);
  };
  const paths = files.members.map(({ path }) => splitPath(path));
  sheet.add("name.covered", (_, row) => shareOf(names[row], false) ** 2);
  sheet.add("name.coveredByTitle", (_, row) => shareOf(names[row], true));
  sheet.addFor("file.covered", files, (_, place) => shareOf(paths[place][1], false) ** 2);
  sheet.addFor("file.folderCovered", files, (_, place) => shareOf(nameOf(paths[place][0]), false) ** 2);
  // Files run their words together: `dateformat` is one word to the index, and has a title's `format`.
  const stems = splitWords(report.title)
    .map(stem)
    .filter((word) => word.length >= LEAST_INNER_LENGTH);
  sheet.addFor("file.inner", files, (_, place) => {
    const name = paths[place][1];
    const lowered = name.toLowerCase();
    const inner = stems.filter((word) => lowered.includes(word) && !termsOfName(name).includes(termOf(word)));
    return Math.max(0, ...inner.map(worthInProse));
  });
}
