// All that a report says about the workspace's symbols, and the few hundred of them that are worth a closer look.
import { nameOf } from "../../../base/paths.js";
import type { Graph, SymbolRef } from "../../../graph/graph.js";
import { CALLABLE_KINDS, Modifier, TYPE_KINDS } from "../../../graph/vocabulary.js";
import type { SearchIndex } from "../../../text/search-index.js";
import type { RankedSymbol } from "../best-of.js";
import { placesIn } from "../places.js";
import type { Searchable } from "../searchable.js";
import { BRIDGES, type Bridges, crossBridges, type Matching } from "./bridges.js";
import { symbolsOfFrames } from "./frames.js";
import { Leaders, Masses } from "./masses.js";
import { writersOf } from "./messages.js";
import { Names } from "./names.js";
import { Product } from "./product.js";
import { Reach } from "./reach.js";
import type { Report } from "./read-report.js";
import { type ReportTerms, termsOfReport } from "./report-terms.js";
import { TextScores } from "./text-scores.js";

/** How many candidates each kind of evidence may bring. */
const QUOTAS = { text: 110, title: 50, named: 40, frames: 20, written: 10, reached: 25, types: 8, files: 8, members: 10 };
const MAX_FRAMES = 60;
/** Types and values have many of a report's words, and are seldom what changes. */
const DATA_PRIOR = 0.7;
const BRIDGE_PRIOR = 0.4;
const INHERITED_SHARE = 0.7;

const scoresByIndex = new WeakMap<SearchIndex, TextScores>();

export class Evidence {
  readonly graph: Graph;
  readonly product: Product;
  readonly reach: Reach;
  readonly terms: ReportTerms;
  /** Valid until the next report is read. */
  readonly text: TextScores;
  readonly names: Names;
  /** The scores of the title as a question, up to 1. */
  readonly asked = new Masses();
  /** Named in any part, the title's counting most. */
  readonly named = new Masses();
  /** The bases of the types that are named. */
  readonly inherited = new Masses();
  /** 1 for the innermost frame in the product, and less for each further out. */
  readonly frames = new Masses();
  /** The symbols of the files, and those at the lines, that are given outside a trace. A file in the title counts twice. */
  readonly places = new Masses();
  readonly messages: Masses;
  readonly quotations: Masses;
  /** What the named symbols run, in one step and in up to three, and what the frames run. */
  readonly called: Masses;
  readonly calledFurther: Masses;
  readonly calledByFrames: Masses;
  /** The types whose members, or which themselves, the named symbols use. */
  readonly calledTypes = new Masses();
  readonly bridges: Bridges;
  /** The rough scores of what may be an answer, of its files, and of tests and prose. */
  readonly matching: Matching & { readonly answers: Masses; readonly files: Masses; readonly sections: Masses };

  constructor(
    readonly workspace: Searchable,
    readonly report: Report,
    titleHits: readonly RankedSymbol[],
    private readonly accepts: (symbol: SymbolRef) => boolean,
  ) {
    const { graph, search } = workspace;
    this.graph = graph;
    this.product = Product.of(graph);
    this.reach = new Reach(this.product);
    this.terms = termsOfReport(report.lines);
    this.text = scoresByIndex.get(search) ?? new TextScores(search);
    scoresByIndex.set(search, this.text);
    this.text.match(this.terms, this.product);
    this.matching = this.sortMatches();
    for (const { symbol, score } of titleHits) this.asked.raise(this.hostOf(symbol), score / titleHits[0].score);

    this.names = new Names(this.product, search, report.lines);
    const { written, plain } = this.names;
    const shares = [[written.title, 1], [written.prose, 0.6], [written.code, 0.4], [plain.title, 0.4]] as const; // prettier-ignore
    for (const [masses, share] of shares) for (const [symbol, worth] of masses) this.named.add(symbol, share * worth);
    for (const [symbol, mass] of this.named) {
      if (!TYPE_KINDS.has(graph.kind(symbol))) continue;
      this.names.lineageOf(symbol).forEach((base, i) => i > 0 && this.inherited.raise(base, mass * INHERITED_SHARE ** (i - 1)));
    }
    this.findPlaces();
    this.messages = writersOf(search, report.messages);
    this.quotations = writersOf(search, [...new Set(report.lines.map((line) => line.text))]);

    this.called = this.reach.step(this.named);
    this.calledFurther = this.reach.step(this.called);
    for (const [symbol, mass] of this.reach.step(this.calledFurther)) this.calledFurther.add(symbol, mass / 2);
    for (const [symbol, mass] of [...this.called, ...this.calledFurther]) {
      const type = [symbol, graph.container(symbol)].find((own) => own >= 0 && TYPE_KINDS.has(graph.kind(own)));
      if (type !== undefined) this.calledTypes.add(type, mass);
    }
    this.calledByFrames = this.reach.step(this.frames);
    this.bridges = crossBridges(this.product, this.reach, this.matching);
  }

  /** In an order that does not depend on the history of edits. */
  candidates(): SymbolRef[] {
    const { graph, matching, bridges } = this;
    const chosen = new Set<SymbolRef>();
    const take = (masses: Masses, count: number): void => {
      const accepted = new Masses();
      for (const [symbol, mass] of masses) if (this.accepts(symbol)) accepted.set(symbol, mass);
      for (const symbol of accepted.best(graph, count)) chosen.add(this.hostOf(symbol));
    };
    const bestText = matching.answers.of(matching.answers.best(graph, 1)[0]) || 1;
    /** Of what the graph leads to, functions that have some of the words come first. */
    const withText = (masses: Iterable<readonly [SymbolRef, number]>): Masses =>
      new Masses(
        [...masses].map(([symbol, mass]) => [
          symbol,
          Math.sqrt(mass) * (0.1 + this.text.rough[symbol] / bestText) * (CALLABLE_KINDS.has(graph.kind(symbol)) ? 1 : 0.3),
        ]),
      );
    take(matching.answers, QUOTAS.text);
    take(this.asked, QUOTAS.title);
    take(this.named, QUOTAS.named);
    take(this.frames, QUOTAS.frames);
    for (const masses of [this.places, this.messages, this.quotations]) take(masses, QUOTAS.written);
    const fromBest = this.reach.step(new Masses(matching.answers.best(graph, 10).map((symbol) => [symbol, 1])));
    for (const masses of [this.called, this.calledFurther, this.calledByFrames, fromBest, bridges.tested, bridges.testedFurther])
      take(withText(masses), QUOTAS.reached);

    const types = new Masses([...this.inherited, ...this.named].filter(([symbol]) => TYPE_KINDS.has(graph.kind(symbol))));
    const holders = types.best(graph, QUOTAS.types).map((type): Iterable<SymbolRef> => this.product.membersOf(type));
    for (const type of this.calledTypes.best(graph, QUOTAS.types))
      holders.push(this.product.membersOf(type).filter((member) => this.names.isSpelled(graph.name(member))));
    const pointedAt = [this.places, this.names.modules, bridges.twins].flatMap((masses) => masses.best(graph, 2));
    const files = [...matching.files.best(graph, QUOTAS.files), ...pointedAt].map((symbol) => graph.fileOf(symbol));
    for (const symbols of [...holders, ...[...new Set(files)].map((file) => file.symbols)])
      take(withText([...symbols].map((symbol) => [symbol, 1])), QUOTAS.members);
    return [...chosen].filter(this.accepts);
  }

  /** A prototype stands for its definition, and a local for the function around it. */
  private hostOf(symbol: SymbolRef): SymbolRef {
    const { graph } = this;
    let host = graph.mainDeclaration(symbol);
    while (graph.modifiers(host) & Modifier.local && graph.kind(graph.parent(host)) !== "file") host = graph.parent(host);
    return this.accepts(host) ? host : symbol;
  }

  private sortMatches(): Evidence["matching"] {
    const { graph, product } = this;
    const { rough, files: wholes } = this.text;
    const [answers, tests, sections] = [new Leaders(QUOTAS.text), new Leaders(BRIDGES), new Leaders(BRIDGES)];
    const [files, testFiles] = [new Leaders(QUOTAS.files), new Leaders(BRIDGES)];
    let bestFile = Number.MIN_VALUE;
    for (const { role, score } of wholes) if (role === "product") bestFile = Math.max(bestFile, score);
    for (const { file: own, role, score: ofFile } of wholes) {
      const file = graph.fileOf(own);
      if (role === "product" && ofFile > 0) files.offer(own, ofFile);
      else if (role === "test" && ofFile > 0 && !file.hasNoCode) testFiles.offer(own, ofFile);
      const factor = role === "product" ? 1 + ofFile / bestFile / 2 : BRIDGE_PRIOR;
      const bridges = role === "prose" ? sections : tests;
      const { symbols } = file;
      for (let i = 0; i < symbols.length; i++) {
        const symbol = symbols[i];
        const score = rough[symbol];
        if (!(score > 0) || (score * factor < answers.least && score < bridges.least)) continue;
        const kind = graph.kind(symbol);
        const ownRole = product.roleOf(symbol);
        if (ownRole === "prose" || (ownRole === "test" && (kind === "test" || CALLABLE_KINDS.has(kind))))
          bridges.offer(symbol, score);
        const prior = (CALLABLE_KINDS.has(kind) ? 1 : DATA_PRIOR) * (ownRole === role ? factor : BRIDGE_PRIOR);
        if (this.accepts(symbol)) answers.offer(symbol, score * prior);
      }
    }
    return { answers, files, tests, testFiles, sections };
  }

  private findPlaces(): void {
    const { graph, report } = this;
    let left = MAX_FRAMES;
    for (const trace of report.traces) {
      const frames = trace.slice(0, Math.min(left, MAX_FRAMES / 2));
      left -= frames.length;
      const own = new Set(symbolsOfFrames(graph, frames).filter((symbol) => this.product.has(symbol)));
      [...own].forEach((symbol, depth) => this.frames.raise(this.hostOf(symbol), 1 / (1 + depth)));
    }
    for (const { file, line } of placesIn(graph, report.lines.map(({ text }) => text).join("\n"))) {
      this.places.raise(file.symbols[0], report.title.includes(nameOf(file.path)) ? 2 : 1);
      if (line) this.places.set(this.hostOf(graph.symbolAt(file, line)), 1);
    }
  }
}
