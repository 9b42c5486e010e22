// All the ways in which a test may come to run a symbol. Where an edge is known, the way is that edge. Where there is doubt it
// widens there and nowhere else: by name for an unknown receiver, to the makers of a class for a method that is called from
// outside, and to a file's importers for what is handed away when the file is loaded.
import { cached } from "../../../base/cached.js";
import { type Graph, NO_SYMBOL, type SymbolRef } from "../../../graph/graph.js";
import { isInjection } from "../../../graph/links.js";
import { Modifier, TYPE_KINDS } from "../../../graph/vocabulary.js";
import { type DependantVisitor, forEachDependant } from "../../dependants.js";
import { constructorsOf, isHierarchyEdge } from "../../hierarchy.js";
import { doubtfulRequests, unknownRequests } from "../../links.js";
import type { Doubt } from "../../usage/causes.js";
import type { Mention } from "../../usage/mentions.js";
import { mentionDoubt, STRUCTURAL, type Verdicts, verdictsOf } from "../../usage/verdict.js";
import type { WorkspaceView } from "../../view.js";
import { mentionsMeaning } from "./meant-mentions.js";
import { placesNaming, testsNaming, writersOfKey } from "./named-files.js";
import { Written } from "./written.js";

/** Something that may happen while a test file runs: a symbol runs, an instance of a type is made, or a file is loaded. */
export type Event = number;
const [RUNS, MADE, LOADED] = [0, 1, 2];
const SORTS = 3;
/** Happens in every test. */
export const ALWAYS: Event = -1;
/** A test clicks, submits a form or follows a redirect. */
const FOLLOWS_LINKS: Event = -3;

export const runs = (symbol: SymbolRef): Event => symbol * SORTS + RUNS;
const made = (type: SymbolRef): Event => type * SORTS + MADE;
const loaded = (file: SymbolRef): Event => file * SORTS + LOADED;
export const symbolOf = (event: Event): SymbolRef => Math.floor(event / SORTS);

/** An event may happen in the tests in which `after` does, and `needs` too. */
export interface Way {
  readonly after: Event;
  readonly needs?: Event;
  /** Missing where the step is known to be there. */
  readonly doubt?: Pick<Doubt, "text" | "file" | "line">;
  /** Set where a framework is told to make a type, and may then call any of its methods. */
  readonly isSetting?: boolean;
}

const latest = new WeakMap<Graph, Ways>();

export function waysIn(view: WorkspaceView): Ways {
  let ways = latest.get(view.graph);
  if (ways?.version !== view.graph.version) latest.set(view.graph, (ways = new Ways(view)));
  return ways;
}

/** Valid for one version of the graph. */
export class Ways {
  readonly version: number;
  private readonly graph: Graph;
  private readonly verdicts: Verdicts;
  private readonly known = new Map<Event, readonly Way[]>();
  private readonly written: Written;
  /** By event, the mentions that were weighed for it. They are what a walk spends its time on. */
  private readonly weighed = new Map<Event, number>();

  /** With `isPlain` there are only the ways along known edges, whatever they need. */
  constructor(
    private readonly view: WorkspaceView,
    private readonly isPlain = false,
  ) {
    this.graph = view.graph;
    this.version = view.graph.version;
    this.verdicts = verdictsOf(view);
    this.written = new Written(view);
  }

  to(event: Event): readonly Way[] {
    return cached(this.known, event, () => {
      if (event === FOLLOWS_LINKS) return this.written.followersOfLinks().map((symbol) => ({ after: this.codeOf(symbol) }));
      const symbol = symbolOf(event);
      const sort = event % SORTS;
      const ways = sort === RUNS ? this.toRun(symbol) : sort === MADE ? this.toMake(symbol) : this.toLoad(symbol);
      return this.isPlain ? ways.flatMap(({ after, doubt }) => (doubt ? [] : { after })) : ways;
    });
  }

  /** The work of finding an event's ways. It is the same when they are known already, so no answer depends on an earlier one. */
  costOf(event: Event): number {
    return 1 + this.to(event).length + (this.weighed.get(event) ?? 0);
  }

  private mentionsFor(event: Event): Mention[] {
    const all = this.isPlain ? [] : [...this.verdicts.mentions.each(symbolOf(event))];
    this.weighed.set(event, all.length);
    return all.length ? mentionsMeaning(this.view, this.written, symbolOf(event), all) : [];
  }

  /** Naming a type runs nothing, so those who do count only when the type itself has changed. */
  toNotice(changed: SymbolRef): Way[] {
    const ways: Way[] = [];
    const pending = new Set([changed]);
    for (const symbol of pending) {
      this.graph.forEachIncoming(symbol, (from, kind) => {
        if (kind !== "type") return;
        ways.push({ after: this.codeOf(from) });
        if (this.graph.kind(from) === "type" || this.graph.kind(from) === "interface") pending.add(from);
      });
    }
    return ways;
  }

  private toRun(symbol: SymbolRef): Way[] {
    const { graph } = this;
    const kind = graph.kind(symbol);
    if (kind === "file") return [{ after: loaded(symbol) }];
    if (kind === "section") return [{ after: loaded(graph.fileOf(symbol).symbols[0]) }];
    const type = this.instanceTypeOf(symbol);
    const needs = type === NO_SYMBOL ? undefined : made(type);
    const ways = this.byEdges(symbol, needs);
    if (kind === "constructor" && needs !== undefined) return [...ways, { after: needs }];
    // A test class's methods are also those of the test classes that derive from it.
    if (needs !== undefined && graph.isTest(symbol) && !ways.length) ways.push({ after: needs });
    return this.isPlain ? ways : [...ways, ...this.byDoubts(symbol, needs, ways.length > 0)];
  }

  /** `needs` is the making of the object that a member runs on. */
  private byEdges(symbol: SymbolRef, needs: Event | undefined): Way[] {
    const { graph } = this;
    const ways: Way[] = [];
    const receivers: Way[] = [];
    const file = (from: SymbolRef): string => graph.fileOf(from).path;
    const visit: DependantVisitor = (from, step, confidence, line, through) => {
      if (step === "import" || step === "type" || step === "overrides" || this.written.isInProgramOnly(from, line)) return;
      if (step !== "call" && this.written.isExportAt(from, line, graph.name(symbol))) return;
      // A hook runs for every object of its class, also for one that a container makes.
      if (step === "runs" && TYPE_KINDS.has(graph.kind(from))) ways.push({ after: made(from) });
      if (step === "reaches") return void receivers.push({ after: this.codeOf(from), needs });
      const byKey = step === "callback" ? this.toLookUp(symbol, from, line) : [];
      if (byKey.length) return void ways.push(...byKey);
      if (step === "requests") return void ways.push(this.toRequest(from, line));
      const doubt =
        through === undefined
          ? undefined
          : { text: `may run for ${graph.symbol(through).qualifiedName}`, file: file(from), line };
      // An edge that rests on what some caller passes holds only for tests that can make such an object, or load its file.
      const isGiven = graph.isTest(symbol) && !graph.isTest(from);
      const condition = doubt || confidence === "inferred" ? needs : undefined;
      ways.push({ after: this.codeOf(from), needs: isGiven ? loaded(graph.fileOf(symbol).symbols[0]) : condition, doubt });
    };
    // A test may give a class any implementation, whatever its container would.
    forEachDependant(this.view, symbol, visit, true);
    for (const { from, link, file, line } of graph.referencesTo(symbol))
      if (isInjection(link)) ways.push({ after: this.codeOf(from), needs, doubt: { text: "may be injected", file, line } });
    if (graph.kind(symbol) === "route") {
      for (const { from, file, line } of [...doubtfulRequests(graph, symbol), ...unknownRequests(graph, symbol)])
        ways.push({
          ...this.toRequest(from, line),
          doubt: { text: "may be requested by a URL that is not wholly known", file, line },
        });
    }
    // Code that calls whatever it was given runs this only for those who gave it, such as the callers of what a wrapper wraps.
    return ways.length ? ways : receivers;
  }

  private byDoubts(symbol: SymbolRef, needs: Event | undefined, hasEdges: boolean): Way[] {
    const { graph } = this;
    const ways: Way[] = [];
    const mentions = this.mentionsFor(runs(symbol));
    for (const mention of mentions) ways.push({ after: this.codeAt(mention), needs, doubt: mentionDoubt(mention) });
    const setting =
      needs !== undefined && !graph.name(symbol).startsWith("_") && this.to(needs).find(({ isSetting }) => isSetting);
    if (setting) ways.push(setting);
    // What code or a template calls by name, bound or not, was written for that and not for a library to find.
    const isInTemplate = mentions.some(({ setting }) => setting === "template");
    const isCalledByName = isInTemplate || this.verdicts.isUsed(symbol) || mentions.some(({ reference }) => reference);
    for (const doubt of this.verdicts.doubts(symbol)) {
      const isExplained = doubt.cause === "decorator" ? isInTemplate : doubt.cause === "holder" && (hasEdges || ways.length > 0);
      const isMoot = doubt.cause === "computed" ? this.verdicts.isUsed(symbol) : isCalledByName;
      if (!(doubt.isFaint ? isMoot : isExplained)) ways.push(...this.fromOutside(symbol, doubt, needs));
    }
    return ways;
  }

  /** A function in a table runs for those who reach the table and write its key. Empty unless tests are among them. */
  private toLookUp(entry: SymbolRef, table: SymbolRef, line: number): Way[] {
    const { graph } = this;
    const key = this.written.keyAt(table, line);
    const writers = key === undefined ? [] : writersOfKey(this.view, key).filter((one) => one !== table && one !== entry);
    if (!writers.some((writer) => graph.isTest(writer))) return [];
    const doubt = { text: `may be looked up by the key "${key}"`, file: graph.fileOf(table).path, line };
    return writers.map((writer) => ({ after: this.codeOf(writer), needs: this.codeOf(table), doubt }));
  }

  /** A link, a form or a redirect is requested only by a test that follows such things. */
  private toRequest(from: SymbolRef, line: number): Way {
    const after = this.codeOf(from);
    if (!this.written.onlyOffersUrl(from, line)) return { after };
    const doubt = { text: "may be reached by following a link or a redirect", file: this.graph.fileOf(from).path, line };
    return { after, needs: FOLLOWS_LINKS, doubt };
  }

  private fromOutside(symbol: SymbolRef, doubt: Doubt, instance: Event | undefined): Way[] {
    const { graph } = this;
    if (doubt.isEverywhere) return [{ after: ALWAYS, doubt }];
    if (doubt.cause === "entry" || doubt.cause === "skipped") return [];
    // A decorator around a function that is called by name is a wrapper. One around any other has put it somewhere.
    // A container runs a factory when it starts, whoever asks for its result.
    const isInjected = (): boolean => graph.referencesTo(symbol).some(({ link }) => isInjection(link));
    if (doubt.cause === "decorator" && this.verdicts.isUsed(symbol) && !isInjected()) return [];
    if (doubt.cause === "protocol" && this.verdicts.causes.conventionsOf(symbol).shellHooks?.test(graph.name(symbol))) return [];
    if (instance !== undefined) return [{ after: instance, doubt }];
    if (doubt.cause === "computed") return [{ after: this.codeOf(graph.symbolAt(graph.file(doubt.file)!, doubt.line)), doubt }];
    return [{ after: this.codeOf(graph.container(symbol)), doubt }];
  }

  private toMake(type: SymbolRef): Way[] {
    const { graph } = this;
    const ways: Way[] = [];
    const namers: Way[] = [];
    for (const target of [type, ...constructorsOf(graph, type)]) {
      for (const reference of graph.referencesTo(target)) {
        const { from, kind, line } = reference;
        if (isHierarchyEdge(kind)) ways.push({ after: made(graph.mainDeclaration(from)) });
        else if (kind === "type") namers.push({ after: this.codeOf(from) });
        else if (
          !STRUCTURAL.has(kind) &&
          kind !== "reaches" &&
          !this.written.isInProgramOnly(from, line) &&
          !this.written.isTypeTest(reference) &&
          (kind === "call" || !this.written.isExportAt(from, line, graph.name(type)))
        )
          ways.push({ after: this.codeOf(from) });
      }
    }
    for (const mention of this.mentionsFor(made(type))) {
      const after = this.codeAt(mention);
      ways.push({ after, doubt: mentionDoubt(mention), isSetting: after === ALWAYS });
    }
    // A structure is made by writing its type.
    if (graph.kind(type) !== "class") ways.push(...namers);
    const decorator = this.verdicts.causes.decorator(type);
    if (this.isPlain || graph.isTest(type) || (ways.length > 0 && !decorator)) return ways;
    const { file, line } = graph.symbol(type);
    const doubt = decorator ?? { text: "is made by no code that is known", file, line };
    const home = graph.fileOf(type);
    // Where files are loaded by imports, a framework can make only what has been, unless it finds the file by itself.
    const { programGuard, commands } = this.view.languageOf(home).conventions;
    if (!programGuard) return [...ways, { after: ALWAYS, doubt }];
    const loading = loaded(home.symbols[0]);
    const mayBeFound =
      !!(decorator ?? this.verdicts.causes.libraryBase(type)) && !this.to(loading).length && !commands?.test(home.path);
    if (this.to(loading).some(({ after }) => !graph.isTest(symbolOf(after)))) return [...ways, { after: loading, doubt }];
    // A file that is found by its name is mostly asked for by that name too.
    const askers = testsNaming(this.view, home.path).map(({ symbol }) => this.codeOf(symbol));
    return [...ways, ...[mayBeFound && !askers.length ? ALWAYS : loading, ...askers].map((after) => ({ after, doubt }))];
  }

  private toLoad(own: SymbolRef): Way[] {
    const { graph } = this;
    const file = graph.fileOf(own);
    if (this.verdicts.causes.holdsSettings(file))
      return [{ after: ALWAYS, doubt: { text: "is loaded for its settings", file: file.path, line: 1 } }];
    const ways: Way[] = [];
    for (const symbol of file.symbols) {
      graph.forEachIncoming(symbol, (from, kind, confidence, line) => {
        // In a language that imports no files, using what a file declares loads it.
        if (
          graph.fileOf(from) !== file &&
          graph.kind(symbol) !== "style" &&
          kind !== "declares" &&
          kind !== "reaches" &&
          (confidence === "exact" || !(this.verdicts.causes.isMember(symbol) || (file.isTest && !graph.isTest(from)))) &&
          !this.written.isInProgramOnly(from, line)
        )
          ways.push({ after: this.codeOf(from) });
      });
    }
    if (!this.isPlain && (file.hasNoCode || !ways.length || file.symbols.length === 1)) ways.push(...this.toRead(file.path));
    return ways;
  }

  /** A template, a data file or a script is reached by its path. */
  toRead(path: string): Way[] {
    return placesNaming(this.view, path).map(({ symbol, file, line }) => ({
      after: this.codeOf(symbol),
      doubt: { text: "is named by its path", file, line },
    }));
  }

  /** The type that must have an instance for a member to run. */
  private instanceTypeOf(member: SymbolRef): SymbolRef {
    const { graph } = this;
    const owner = graph.container(member);
    const isOfInstance = this.verdicts.causes.isMember(member) && !(graph.modifiers(member) & Modifier.static);
    return isOfInstance && TYPE_KINDS.has(graph.kind(owner)) && graph.kind(owner) !== "enum" ? owner : NO_SYMBOL;
  }

  private codeOf(symbol: SymbolRef): Event {
    return runs(this.graph.mainDeclaration(symbol));
  }

  private codeAt(mention: Mention): Event {
    const { reference, file, line } = mention;
    if (this.written.isSetting(mention)) return ALWAYS;
    return this.codeOf(reference?.from ?? this.graph.symbolAt(file, line));
  }
}
