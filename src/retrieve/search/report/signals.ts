// What is measured of each candidate. The weights are fitted, so a signal need only grow with what it measures.
import type { SymbolRef } from "../../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../../graph/vocabulary.js";
import { bodySizeOf, docSizeOf, splitPath } from "../../../text/terms.js";
import { isFiller, splitWords, stem, termOf } from "../../../text/words.js";
import type { Columns } from "../columns.js";
import { isAside } from "../priors.js";
import type { Evidence } from "./evidence.js";
import { Masses } from "./masses.js";
import { CHANNELS } from "./report-terms.js";
import { FIELDS, type WholeScore } from "./text-scores.js";

/** Scores are shares of the best and this much more, so that the best of poor matches is still a poor one. */
const WEAK_SCORE = 3;
/** Masses count by their logarithm from here up. */
const MASS_UNIT = 0.02;
const UNUSED_RANK = 1;
const NO_SCORE: WholeScore = { title: 0, body: 0 };

const byLogarithm = (mass: number): number => Math.log1p(mass / MASS_UNIT) / 4;

export function measure(evidence: Evidence, candidates: readonly SymbolRef[]): Columns {
  const sheet = new Sheet(evidence, candidates);
  evidence.text.narrowTo([...candidates, ...sheet.files, ...[...sheet.types.values()].flat()]);
  for (const fill of [addText, addWholes, addNames, addPlaces, addReach, addStanding]) fill(sheet, evidence);
  return sheet.columns;
}

class Sheet {
  readonly columns: Columns = new Map();
  /** By candidate: the symbol of its file, and its type or else -1. */
  readonly files: readonly SymbolRef[];
  readonly owners: readonly SymbolRef[];
  readonly names: readonly string[];
  /** Each of those types, with itself and its members. */
  readonly types = new Map<SymbolRef, readonly SymbolRef[]>();

  constructor(
    { graph, product }: Evidence,
    readonly symbols: readonly SymbolRef[],
  ) {
    this.files = symbols.map((symbol) => graph.fileOf(symbol).symbols[0]);
    this.names = symbols.map((symbol) => graph.name(symbol));
    this.owners = symbols.map((symbol) => {
      const container = graph.container(symbol);
      return container >= 0 && TYPE_KINDS.has(graph.kind(container)) ? container : -1;
    });
    for (const type of new Set(this.owners)) if (type >= 0) this.types.set(type, [type, ...product.membersOf(type)]);
  }

  add(signal: string, valueOf: (symbol: SymbolRef, row: number) => number | boolean): Float32Array {
    const { symbols } = this;
    const column = new Float32Array(symbols.length);
    for (let row = 0; row < symbols.length; row++) column[row] = Number(valueOf(symbols[row], row));
    this.columns.set(signal, column);
    return column;
  }

  addShare(signal: string, scoreOf: (symbol: SymbolRef, row: number) => number): Float32Array {
    const column = this.add(signal, scoreOf);
    const best = column.reduce((most, score) => Math.max(most, score), 0) + WEAK_SCORE;
    for (let row = 0; row < column.length; row++) column[row] /= best;
    return column;
  }
}

function addText(sheet: Sheet, { text, asked, terms, graph }: Evidence): void {
  const details = text.inDetail(sheet.symbols);
  const size = CHANNELS.length * FIELDS.length;
  CHANNELS.forEach((channel, number) => {
    const at = (row: number, field: number): number => details[row * size + number * FIELDS.length + field];
    let best = 0;
    for (let row = 0; row < sheet.symbols.length; row++)
      best = Math.max(best, (at(row, 0) + at(row, 1)) / 2 + at(row, 2) + at(row, 3));
    FIELDS.forEach((field, i) => {
      // A container's name has no phrases.
      if (field !== "Owner" || !/phrase/i.test(channel))
        sheet.add(`text.${channel}In${field}`, (_, row) => at(row, i) / (best + WEAK_SCORE));
    });
  });
  const reached = text.coverageOf(sheet.symbols, sheet.files);
  sheet.add("text.titleCoverage", (_, row) => reached[row].title);
  sheet.add("text.titleCoverageSquared", (_, row) => reached[row].title ** 2);
  sheet.addShare("text.coverage", (_, row) => reached[row].body);
  sheet.add("text.titleRarest", (_, row) => reached[row].rarestOfTitle);
  sheet.add("text.rarest", (_, row) => reached[row].rarest);
  sheet.add("file.rarestName", (_, row) => reached[row].rarestInPath);
  sheet.add("text.titleAsked", (symbol) => asked.of(symbol));
  sheet.add("text.titleAskedSharply", (symbol) => asked.of(symbol) ** 4);
  const rough = sheet.addShare("text.all", (symbol) => text.rough[symbol] ?? 0);
  sheet.add("text.allByLogarithm", (_, row) => Math.log(0.05 + rough[row]) / 3);
  const bestInFile = new Masses();
  sheet.symbols.forEach(
    (symbol, row) => CALLABLE_KINDS.has(graph.kind(symbol)) && bestInFile.raise(sheet.files[row], rough[row]),
  );
  sheet.add("text.withinFile", (_, row) => Math.min(1, rough[row] / (bestInFile.of(sheet.files[row]) || 1)) ** 2);

  const covered = new Map<string, WholeScore>();
  /** The shares of a name's words that the title has, and the whole report. */
  const coverageOf = (name: string): WholeScore => {
    let shares = covered.get(name);
    if (shares) return shares;
    covered.set(name, (shares = { title: 0, body: 0 }));
    const words = splitWords(name).filter((word) => !isFiller(word));
    for (const word of words) {
      const weights = terms.get(termOf(stem(word)));
      if (!weights) continue;
      shares.title += Math.min(1, weights[0]) / (words.length + 0.5);
      shares.body += Math.min(1, Math.max(...weights)) / (words.length + 0.5);
    }
    return shares;
  };
  const paths = sheet.files.map((file) => splitPath(graph.fileOf(file).path));
  const namesByPart = {
    "name.covered": sheet.names,
    "type.covered": sheet.owners.map((owner) => (owner < 0 ? "" : graph.name(owner))),
    "file.covered": paths.map(([, name]) => name),
    "file.folderCovered": paths.map(([folder]) => folder.slice(folder.lastIndexOf("/") + 1)),
  };
  for (const [signal, names] of Object.entries(namesByPart)) {
    const shares = names.map(coverageOf);
    sheet.add(`${signal}ByTitle`, (_, row) => shares[row].title);
    sheet.add(signal, (_, row) => shares[row].body ** 2);
  }
}

/** The file and the type around a candidate, each as one text. */
function addWholes(sheet: Sheet, { text, graph, asked }: Evidence): void {
  const { files, owners } = sheet;
  const scores = text.ofGroups([...sheet.types.values()]);
  const ofType = new Map([...sheet.types.keys()].map((type, i) => [type, scores[i]]));
  for (const part of ["title", "body"] as const) {
    const ofFile = sheet.addShare(`file.${part}`, (_, row) => (text.files.get(files[row]) ?? NO_SCORE)[part]);
    sheet.add(`file.${part}Sharply`, (_, row) => ofFile[row] ** 4);
    sheet.addShare(`type.${part}`, (_, row) => (ofType.get(owners[row]) ?? NO_SCORE)[part]);
  }
  sheet.addShare("type.own", (_, row) => text.rough[owners[row]] ?? 0);
  const askedInFile = new Masses();
  for (const [symbol, score] of asked) askedInFile.raise(graph.fileOf(symbol).symbols[0], score);
  sheet.add("file.asked", (_, row) => askedInFile.of(files[row]) ** 2);
  const distinct = [...new Set(files)];
  const details = text.inDetail(distinct);
  const size = CHANNELS.length * FIELDS.length;
  const places = files.map((file) => distinct.indexOf(file));
  const inPath = (row: number, channels: readonly number[], field: number): number =>
    channels.reduce((sum, channel) => sum + details[places[row] * size + channel * FIELDS.length + field], 0);
  for (const [field, name] of ["name", "folder"].entries()) {
    sheet.addShare(`file.${name}InTitle`, (_, row) => inPath(row, [0, 4], field));
    sheet.addShare(`file.${name}InBody`, (_, row) => inPath(row, [1, 2, 5, 6], field));
  }
}

function addNames(sheet: Sheet, { names, named, inherited }: Evidence): void {
  const { owners, files } = sheet;
  const { title, prose, code } = names.written;
  const sources = { InTitle: title, InProse: prose, InCode: code, PlainlyInTitle: names.plain.title, Plainly: names.plain.prose };
  for (const [source, masses] of Object.entries(sources)) {
    sheet.add(`named.itself${source}`, (symbol) => masses.of(symbol));
    sheet.add(`type.named${source}`, (_, row) => masses.of(owners[row]));
  }
  sheet.add("named.bound", (symbol) => names.bound.of(symbol));
  sheet.add("named.boundInTitle", (symbol) => Math.min(names.bound.of(symbol), names.written.title.of(symbol)));
  sheet.add("named.often", (symbol) => Math.log1p(names.counts.of(symbol)));
  sheet.add("type.namedOften", (_, row) => Math.log1p(names.counts.of(owners[row])));
  sheet.add("type.inherited", (_, row) => inherited.of(owners[row]));
  sheet.add("type.derived", (_, row) =>
    owners[row] < 0
      ? 0
      : Math.max(
          0,
          ...names
            .lineageOf(owners[row])
            .slice(1, 3)
            .map((base) => named.of(base)),
        ),
  );
  const ofOwner = (row: number): number => Math.min(1, named.of(owners[row]) + inherited.of(owners[row]));
  sheet.add("named.withType", (_, row) => (names.isSpelled(sheet.names[row]) ? ofOwner(row) : 0));
  sheet.add("file.module", (_, row) => names.modules.of(files[row]));
}

function addPlaces(sheet: Sheet, { frames, places, messages, quotations, calledByFrames, graph, reach }: Evidence): void {
  const { files } = sheet;
  const inFileOf = (masses: Masses): Masses => {
    const inFile = new Masses();
    for (const [symbol, mass] of masses) inFile.raise(graph.fileOf(symbol).symbols[0], mass);
    return inFile;
  };
  const [framed, written] = [inFileOf(frames), inFileOf(messages)];
  sheet.add("frame.depth", (symbol) => Math.sqrt(frames.of(symbol)));
  sheet.add("frame.file", (_, row) => framed.of(files[row]));
  sheet.add("frame.callee", (symbol) => byLogarithm(calledByFrames.of(symbol)));
  sheet.add("frame.line", (symbol, row) => symbol !== files[row] && places.has(symbol));
  sheet.add("file.given", (_, row) => places.of(files[row]));
  sheet.add("message.own", (symbol) => Math.sqrt(messages.of(symbol)));
  sheet.add("message.used", (symbol) =>
    messages.size ? Math.sqrt(Math.max(0, ...reach.usedBy(symbol).map((used) => messages.of(used)))) : 0,
  );
  sheet.add("message.file", (_, row) => Math.sqrt(written.of(files[row])));
  sheet.add("message.quoted", (symbol) => Math.sqrt(quotations.of(symbol)));
}

function addReach(sheet: Sheet, { called, calledFurther, calledTypes, bridges, named, reach }: Evidence): void {
  const { owners, files } = sheet;
  sheet.add("calls.fromNamed", (symbol) => byLogarithm(called.of(symbol)));
  sheet.add("calls.furtherFromNamed", (symbol) => byLogarithm(calledFurther.of(symbol)));
  sheet.add("calls.typeFromNamed", (_, row) => byLogarithm(calledTypes.of(owners[row])));
  sheet.add("calls.toNamed", (symbol) => Math.log1p(reach.usedBy(symbol).reduce((sum, used) => sum + named.of(used), 0)));
  // A bridge tells most where the code itself lacks the words.
  const text = sheet.columns.get("text.all")!;
  sheet.add("tests.own", (symbol) => byLogarithm(bridges.tested.of(symbol)));
  sheet.add("tests.wordless", (symbol, row) => byLogarithm(bridges.tested.of(symbol)) * (1 - text[row]) ** 2);
  sheet.add("tests.type", (_, row) => byLogarithm(bridges.tested.of(owners[row])));
  sheet.add("docs.wordless", (symbol, row) => byLogarithm(bridges.documented.of(symbol)) * (1 - text[row]) ** 2);
  sheet.add("tests.further", (symbol) => byLogarithm(bridges.testedFurther.of(symbol)));
  sheet.add("tests.twin", (_, row) => bridges.twins.of(files[row]));
}

/** What a symbol is, whatever the report says. */
function addStanding(sheet: Sheet, { graph, product, reach, workspace: { search, ranks } }: Evidence): void {
  const kinds = sheet.symbols.map((symbol) => graph.kind(symbol));
  const isFunction = (row: number): boolean => CALLABLE_KINDS.has(kinds[row]) || kinds[row] === "property";
  const sizeOf = (symbol: SymbolRef): number => Math.log1p(bodySizeOf(search.sizes[symbol])) / 4;
  sheet.add("prior.function", (_, row) => isFunction(row));
  sheet.add("prior.constructor", (_, row) => kinds[row] === "constructor");
  sheet.add("prior.holder", (_, row) => TYPE_KINDS.has(kinds[row]) || ["file", "namespace", "extension"].includes(kinds[row]));
  sheet.add("prior.member", (_, row) => sheet.owners[row] >= 0);
  sheet.add("prior.bridge", (symbol) => !product.has(symbol) || graph.fileOf(symbol).hasNoCode);
  sheet.add("prior.aside", (symbol) => isAside(graph.fileOf(symbol)));
  sheet.add("prior.size", (symbol, row) => (isFunction(row) ? sizeOf(symbol) : 0));
  sheet.add("prior.unused", (symbol, row) => ranks.of(sheet.files[row]) < UNUSED_RANK && !isFunction(row));
  sheet.add("prior.docSize", (symbol) => Math.log1p(docSizeOf(search.sizes[symbol])) / 4);
  sheet.add("prior.fileSize", (symbol) => Math.log(graph.fileOf(symbol).symbols.length) / 4);
  sheet.add("prior.callees", (symbol) => Math.log1p(reach.usedBy(symbol).length) / 2);
  sheet.add("centrality.own", (symbol) => Math.min(3, Math.log1p(ranks.of(symbol))) / 2);
  sheet.add("centrality.type", (_, row) =>
    sheet.owners[row] < 0 ? 0 : Math.min(5, Math.log1p(ranks.of(sheet.owners[row]))) / 3,
  );
  sheet.add("centrality.file", (_, row) => Math.min(7, Math.log1p(ranks.of(sheet.files[row]))) / 3);
}
