// Whether a symbol is used, may be, or is not. Every tool and the Cypher property take their word from here.
import { cached } from "../../base/cached.js";
import { NO_SYMBOL, type Graph, type SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, isStoredKind, Modifier, type ReferenceKind, TYPE_KINDS, isDirectCall } from "../../graph/vocabulary.js";
import { isMainName, isRunnerName } from "../../ingest/files/conventions.js";
import { indirectUses } from "../dispatch.js";
import { startsOf } from "../entry-points.js";
import { ancestors, constructorsOf, descendants, enclosingType } from "../hierarchy.js";
import { Causes, type Doubt } from "./causes.js";
import { constructionForLibrary, isFunctionExpression, isResultOfCall, wholeUse } from "./handed-on.js";
import { DATA_KINDS, type Mention, Mentions, type Source } from "./mentions.js";

export type Usage = "used" | "possible" | "unused";

/** These say where a symbol stands. Any other reference is a use. */
export const STRUCTURAL: ReadonlySet<string> = new Set<ReferenceKind>(["declares", "member_of", "overrides", "import"]);
/** How the reason for a mention starts. */
export const NAMED = "is named";
const SETTINGS: Record<Mention["setting"], string> = {
  code: "unbound in code",
  string: "in a string",
  template: "in a template",
  configuration: "in configuration",
  unread: "in a file that was only partly read",
};

const latest = new WeakMap<Graph, Verdicts>();

/** What is worked out is kept until the graph changes. */
export function verdictsOf(source: Source): Verdicts {
  let verdicts = latest.get(source.graph);
  if (verdicts?.version !== source.graph.version) latest.set(source.graph, (verdicts = new Verdicts(source)));
  return verdicts;
}

export function mentionDoubt({ file, line, setting }: Mention): Doubt {
  return { cause: "mention", text: `${NAMED} ${SETTINGS[setting]}`, file: file.path, line };
}

export class Verdicts {
  readonly version: number;
  readonly mentions: Mentions;
  readonly causes: Causes;
  private readonly graph: Graph;
  private readonly handovers = new Map<SymbolRef, Doubt | undefined>();
  private readonly calledByOwner = new Map<SymbolRef, boolean>();
  private readonly used = new Map<SymbolRef, boolean>();

  constructor(private readonly source: Source) {
    this.graph = source.graph;
    this.version = source.graph.version;
    this.mentions = new Mentions(source);
    this.causes = new Causes(source, (symbol) => this.isReferenced(symbol));
  }

  usage(symbol: SymbolRef): Usage {
    return this.isUsed(symbol) ? "used" : this.firstDoubt(symbol) ? "possible" : "unused";
  }

  /** The most telling doubt of a symbol that is not used. It does no more work than that takes. */
  firstDoubt(symbol: SymbolRef): Doubt | undefined {
    const entry = this.entry(symbol);
    if (entry) return entry;
    let library: Doubt | undefined;
    for (const doubt of this.causes.of(symbol)) {
      if (doubt.cause !== "library") return doubt;
      library = doubt;
    }
    const [mention] = this.mentions.each(symbol);
    return mention ? mentionDoubt(mention) : (this.holder(symbol) ?? this.unbound(symbol) ?? library);
  }

  /** Every doubt but the mentions. */
  doubts(symbol: SymbolRef): Doubt[] {
    const isUsed = this.isUsed(symbol);
    const doubts = [
      !isUsed && this.entry(symbol),
      ...this.causes.of(symbol),
      !isUsed && (this.holder(symbol) ?? this.unbound(symbol)),
    ];
    return doubts.filter((doubt) => !!doubt).filter(({ isFaint }) => !isFaint || !this.isUsedInProduction(symbol));
  }

  isUsed(symbol: SymbolRef): boolean {
    const { graph } = this;
    return cached(this.used, symbol, () => {
      if (this.isReferenced(symbol)) return true;
      const kind = graph.kind(symbol);
      if (kind === "file" || kind === "namespace" || TYPE_KINDS.has(kind)) return this.isEntered(symbol);
      if (kind === "extension") return graph.members(symbol).some((member) => this.isUsed(member));
      if (this.isCalledByBase(symbol)) return true;
      return indirectUses(this.source, symbol).some(({ reference }) => !this.isWithin(reference.from, symbol));
    });
  }

  /** The commonest indirect use, which takes no reading of source: a base type calls the member that this one overrides. */
  private isCalledByBase(member: SymbolRef): boolean {
    const { graph } = this;
    if (graph.kind(member) !== "method") return false;
    return ancestors(graph, member).some(({ symbol: base }) =>
      cached(this.calledByOwner, base, () => {
        const owner = graph.container(base);
        let found = false;
        graph.forEachIncoming(base, (from, kind) => (found ||= isDirectCall(kind) && graph.container(from) === owner));
        return found;
      }),
    );
  }

  /** Recursion is no use, and nor is a type's mention of itself. */
  private isReferenced(symbol: SymbolRef, user: SymbolRef = symbol): boolean {
    const isModule = this.graph.kind(symbol) === "file" || this.graph.kind(symbol) === "namespace";
    let found = false;
    this.graph.forEachIncoming(symbol, (from, kind) => {
      found ||= (!STRUCTURAL.has(kind) || (isModule && kind === "import")) && !this.isWithin(from, user);
    });
    return found;
  }

  /** Whether code outside a container uses something that it holds. */
  private isEntered(container: SymbolRef): boolean {
    const inside = this.graph.members(container);
    for (const member of inside) {
      if (this.isReferenced(member, container)) return true;
      if (!CALLABLE_KINDS.has(this.graph.kind(member))) for (const inner of this.graph.members(member)) inside.push(inner);
    }
    return false;
  }

  private isWithin(inner: SymbolRef, outer: SymbolRef): boolean {
    const { graph } = this;
    let at = graph.mainDeclaration(inner);
    while (at !== NO_SYMBOL && at !== outer) at = graph.container(at);
    // A route or a test starts from outside, wherever it is written.
    return at === outer && graph.kind(inner) !== "route" && graph.kind(inner) !== "test";
  }

  /** What starts from outside the code: a program, a test, a request. */
  entry(symbol: SymbolRef): Doubt | undefined {
    const { graph, causes } = this;
    const [name, kind] = [graph.name(symbol), graph.kind(symbol)];
    const because = (text: string): Doubt => causes.at(symbol, "entry", text);
    if (kind === "file" || kind === "section") return because("may be run or read by its path");
    if (isStoredKind(kind)) return because("may be used by a query that is not followed");
    if (kind === "route") return because("may be requested from outside");
    if (kind === "setting") return because("may be read by a library, or as part of another setting");
    const [outer] = startsOf(graph, symbol);
    if (outer) return because(`is run ${outer.kind === "schedule" ? "on" : "for"} the ${outer.reference.link}`);
    const incoming = CALLABLE_KINDS.has(kind) ? graph.referencesTo(symbol, (other) => other === "runs") : [];
    // A link from code to itself says what starts it from outside.
    const start = incoming.find((reference) => reference.from === symbol && reference.link);
    if (start) return because(`is run for the ${start.link}`);
    const isTest = kind === "test" || (graph.isTest(symbol) && !DATA_KINDS.has(kind) && isRunnerName(name));
    if (isTest) return because("may be run by a test runner");
    const isEntryPoint = !causes.isMember(symbol) && causes.conventionsOf(symbol).entryPoints?.test(name);
    return isEntryPoint ? because("is a name that the runtime looks for") : undefined;
  }

  /** An implementation that its container gives to none of the callers of its base. */
  private unbound(symbol: SymbolRef): Doubt | undefined {
    const [use] = indirectUses(this.source, symbol, true).filter(({ reference }) => !this.isWithin(reference.from, symbol));
    if (!use) return undefined;
    const text = `overrides ${this.graph.symbol(use.through).qualifiedName}, whose callers are given another implementation`;
    return { cause: "interface", text, file: use.reference.file, line: use.reference.line };
  }

  /** The doubts that a symbol takes from what holds it, or from what it holds. */
  private holder(symbol: SymbolRef): Doubt | undefined {
    const { graph, causes } = this;
    const kind = graph.kind(symbol);
    const owner = graph.container(symbol);
    if (owner === NO_SYMBOL) return undefined;
    const because = (text: string): Doubt => causes.at(owner, "holder", text);
    const ownerName = graph.name(owner);
    if (TYPE_KINDS.has(kind) || kind === "namespace" || kind === "extension") return this.typeDoubt(symbol);
    if (kind === "constructor") {
      const isRivalled = constructorsOf(graph, owner).some((other) => this.isReferenced(other));
      return isRivalled || this.usage(owner) === "unused" ? undefined : because(`runs wherever ${ownerName} is made`);
    }
    if (kind === "enum_member" || (graph.kind(owner) === "enum" && DATA_KINDS.has(kind)))
      return this.usage(owner) === "unused" ? undefined : because(`may be reached through the values of ${ownerName}`);
    if (causes.isMember(symbol)) {
      const isOpen = !(graph.modifiers(symbol) & (Modifier.private | Modifier.protected));
      if (kind === "method") return isOpen && !causes.libraryBase(owner) ? this.handover(owner) : undefined;
      const doubt = DATA_KINDS.has(kind) ? (causes.decorator(owner) ?? this.enclosingLibraryType(owner)) : undefined;
      return doubt && { ...doubt, cause: "holder", text: `belongs to ${ownerName}, which ${doubt.text}` };
    }
    if (kind === "method" || kind === "property" || kind === "field") {
      const isKept = (graph.kind(owner) === "variable" || graph.kind(owner) === "constant") && !this.isHandedOn(owner);
      return isKept ? undefined : causes.at(symbol, "holder", "belongs to an object that may be handed on");
    }
    return kind === "function" && isFunctionExpression(this.source, symbol)
      ? causes.at(symbol, "holder", "is handed on where it is written")
      : undefined;
  }

  /** A library may find its subtypes, and a type lives as long as a member that is started from outside. */
  private typeDoubt(type: SymbolRef): Doubt | undefined {
    const { graph, causes } = this;
    for (const member of graph.members(type)) {
      const isMain = isMainName(graph.name(member));
      const doubt = isMain ? causes.at(member, "entry", "starts a program") : (this.entry(member) ?? causes.decorator(member));
      if (doubt) return { ...doubt, cause: "holder", text: `holds ${graph.name(member)}, which ${doubt.text}` };
    }
    const base = causes.libraryBase(type);
    if (!base) return this.enclosingLibraryType(type);
    return { cause: "library", text: `may be found by a library as a subtype of ${base.name}`, file: base.file, line: base.line };
  }

  /** As Django reads the `Meta` in a model. */
  private enclosingLibraryType(type: SymbolRef): Doubt | undefined {
    const outer = this.graph.container(type);
    const base = TYPE_KINDS.has(this.graph.kind(outer)) ? this.causes.libraryBase(outer) : undefined;
    return base && { cause: "library", text: `may be read by the library's ${base.name}`, file: base.file, line: base.line };
  }

  /** Whether a variable's value goes anywhere as a whole. */
  private isHandedOn(variable: SymbolRef): boolean {
    const { source } = this;
    const isInDoubt = !this.isUsed(variable) && this.firstDoubt(variable) !== undefined;
    return isInDoubt || wholeUse(source, variable) !== undefined || isResultOfCall(source, variable);
  }

  /** A type that is handed on and whose methods no production code calls is there for whoever gets it to call them. */
  private handover(type: SymbolRef): Doubt | undefined {
    const { graph, source } = this;
    return cached(this.handovers, type, () => {
      const types = [type, ...descendants(graph, type).map(({ symbol }) => symbol)];
      const isCalled = (member: SymbolRef): boolean =>
        graph.kind(member) === "method" &&
        graph
          .referencesTo(member)
          .some(({ kind, from }) => !STRUCTURAL.has(kind) && !graph.isTest(from) && !types.includes(enclosingType(graph, from)));
      if (graph.members(type).some(isCalled)) return undefined;
      for (const one of types) {
        const text = `belongs to ${graph.name(one)}, which is`;
        const use = wholeUse(source, one) ?? constructionForLibrary(source, one);
        if (use) return { cause: "holder", text: `${text} handed on`, file: use.file, line: use.line };
        const named = this.mentions.of(one).find(({ setting }) => setting === "string" || setting === "configuration");
        if (named) return { ...mentionDoubt(named), cause: "holder", text: `${text} named ${SETTINGS[named.setting]}` };
      }
      return undefined;
    });
  }

  private isUsedInProduction(symbol: SymbolRef): boolean {
    const { graph } = this;
    let found = false;
    graph.forEachIncoming(symbol, (from, kind) => (found ||= !STRUCTURAL.has(kind) && from !== symbol && !graph.isTest(from)));
    return found;
  }
}
