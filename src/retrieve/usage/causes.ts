// The ways in which a symbol may run though nothing writes its name. Each doubt says its cause and its place.
import { cached } from "../../base/cached.js";
import { groupBy } from "../../base/group-by.js";
import { NO_SYMBOL, type Graph, type GraphFile, type Reference, type SymbolRef } from "../../graph/graph.js";
import { bareName, type ComputedName, type Mark } from "../../graph/loose-names.js";
import { computedNamesIn, hintsOf } from "../../graph/loose-words.js";
import { CALLABLE_KINDS, Modifier, TYPE_KINDS } from "../../graph/vocabulary.js";
import type { Conventions } from "../../ingest/bind/conventions.js";
import { typesSharingInstances } from "../dispatch.js";
import { ancestors, enclosingType, isHierarchyEdge } from "../hierarchy.js";
import type { SkippedSource } from "../view.js";
import { DATA_KINDS, type Source } from "./mentions.js";

export type Cause = "entry" | "protocol" | "decorator" | "skipped" | "mention" | "computed" | "interface" | "holder" | "library";

export interface Doubt {
  readonly cause: Cause;
  /** What follows the symbol's name in a sentence, up to the place: "is handed to the decorator hook". */
  readonly text: string;
  readonly file: string;
  readonly line: number;
  /** It would hold for any member of the type, and so tells nothing of one that the workspace is seen to use. */
  readonly isFaint?: boolean;
  /** It holds wherever the application runs. */
  readonly isEverywhere?: boolean;
}

interface Lookup extends ComputedName {
  readonly file: GraphFile;
  /** The type whose code it is in, once that has been asked. */
  user?: SymbolRef;
}

/** Valid for one version of the graph. */
export class Causes {
  private readonly graph: Graph;
  private readonly marksByFile = new Map<GraphFile, Map<SymbolRef, Mark[]>>();
  private readonly kinByType = new Map<SymbolRef, ReadonlySet<SymbolRef>>();
  private readonly libraryBases = new Map<SymbolRef, Reference | undefined>();
  private readonly allLibraryBases = new Map<SymbolRef, Reference[]>();
  private readonly contracts = new Map<string, SymbolRef[]>();
  private readonly libraries = new Map<string, ReadonlySet<string>>();
  private readonly settingsFiles = new Map<GraphFile, boolean>();
  private skippedSources: readonly SkippedSource[] | undefined = undefined;
  private readonly lookupsByInitial = new Map<string, Lookup[]>();
  private lookups: Lookup[] | undefined;

  constructor(
    private readonly source: Source,
    private readonly isReferenced: (symbol: SymbolRef) => boolean,
  ) {
    this.graph = source.graph;
  }

  /** The causes that hold whether or not the symbol also has references. */
  *of(symbol: SymbolRef): Generator<Doubt> {
    const conventions = this.conventionsOf(symbol);
    for (const find of [this.protocol, this.decorator, this.skipped, this.computed, this.contract, this.override, this.setting]) {
      const doubt = find.call(this, symbol, conventions);
      if (doubt) yield doubt;
    }
  }

  conventionsOf(symbol: SymbolRef): Conventions {
    return this.source.languageOf(this.graph.fileOf(symbol)).conventions;
  }

  at(symbol: SymbolRef, cause: Cause, text: string): Doubt {
    return { cause, text, file: this.graph.fileOf(symbol).path, line: this.graph.line(symbol) };
  }

  decorator(symbol: SymbolRef): Doubt | undefined {
    for (const declaration of this.graph.declarations(symbol)) {
      const mark = this.marksOf(declaration).find(
        ({ kind, line }) => kind === "decorator" && !this.hasRouteAt(declaration, line),
      );
      const file = this.graph.fileOf(declaration).path;
      if (mark) return { cause: "decorator", text: `is handed to the decorator ${mark.text}`, file, line: mark.line };
    }
    return undefined;
  }

  /** A decorator that makes a route is known. */
  private hasRouteAt(handler: SymbolRef, line: number): boolean {
    const file = this.graph.fileOf(handler).path;
    return this.graph
      .referencesTo(handler)
      .some((reference) => reference.link && reference.file === file && reference.line === line);
  }

  /** A base from outside the workspace that an instance of the type may have, through its own bases or a subtype's. */
  libraryBase(type: SymbolRef): Reference | undefined {
    return cached(this.libraryBases, type, () => {
      for (const relative of this.kinOf(type)) {
        for (const declaration of this.graph.declarations(relative)) {
          const base = this.writtenLibraryBase(declaration);
          if (base) return base;
        }
      }
      return undefined;
    });
  }

  private writtenLibraryBase(declaration: SymbolRef): Reference | undefined {
    const { inertBases } = this.conventionsOf(declaration);
    return this.graph
      .referencesFrom(declaration, isHierarchyEdge)
      .find(({ to, name }) => to === NO_SYMBOL && !inertBases?.test(name));
  }

  /** Whether a framework loads the file for its settings. One that is only named so has none of the usual ones. */
  holdsSettings(file: GraphFile): boolean {
    const { graph } = this;
    const { settings } = this.source.languageOf(file).conventions;
    if (!settings?.files.test(file.path)) return false;
    const isUsual = (symbol: SymbolRef): boolean => graph.kind(symbol) === "constant" && settings.names.test(graph.name(symbol));
    return cached(this.settingsFiles, file, () => graph.members(file.symbols[0]).some(isUsual));
  }

  /** Any library may have settings, so one that the workspace does not read is taken for a library's. */
  private setting(symbol: SymbolRef, { settings }: Conventions): Doubt | undefined {
    const { graph } = this;
    if (graph.kind(symbol) !== "constant" || !this.holdsSettings(graph.fileOf(symbol))) return undefined;
    const isFaint = !settings!.names.test(graph.name(symbol));
    return { ...this.at(symbol, "library", "may be read by a library as a setting"), isFaint, isEverywhere: true };
  }

  private protocol(symbol: SymbolRef, { protocol }: Conventions): Doubt | undefined {
    const { graph } = this;
    const [name, kind] = [graph.name(symbol), graph.kind(symbol)];
    // A constructor's callers are those of its type.
    if (kind === "constructor" || (kind !== "method" && !this.isMember(symbol))) return undefined;
    const isOperator = CALLABLE_KINDS.has(kind) && !bareName(name);
    return isOperator || protocol?.test(name)
      ? this.at(symbol, "protocol", "may be called by the language's protocol")
      : undefined;
  }

  private skipped(symbol: SymbolRef): Doubt | undefined {
    const sources = (this.skippedSources ??= this.source.skippedSources());
    if (!sources.length || this.graph.modifiers(symbol) & (Modifier.local | Modifier.private)) return undefined;
    const word = bareName(this.graph.name(symbol)).replace(/[?!]$/, "");
    const found = sources.find(({ words }) => words.has(word));
    return (
      found && { cause: "skipped", text: "is written in a file that was skipped", file: found.file, line: found.words.get(word)! }
    );
  }

  private computed(symbol: SymbolRef): Doubt | undefined {
    const { graph, source } = this;
    const lookups = (this.lookups ??= graph.files().flatMap((file) => computedNamesIn(file).map((name) => ({ ...name, file }))));
    if (!lookups.length) return undefined;
    const name = graph.name(symbol).replace(/^[$@]/, "");
    // `camel("filter_" + key)` makes `filterByDate`.
    const snakeCased = name.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const { family } = source.languageOf(graph.fileOf(symbol));
    const fits = (lookup: Lookup): boolean => {
      const { prefix, suffix, isOnSelf, file, line } = lookup;
      if (!hasEnds(name, prefix, suffix) && (snakeCased === name || !hasEnds(snakeCased, prefix, suffix))) return false;
      if (source.languageOf(file).family !== family || (!prefix && !suffix && graph.kind(symbol) !== "method")) return false;
      if (!isOnSelf) return true;
      const user = (lookup.user ??= enclosingType(graph, graph.symbolAt(file, line)));
      if (user === NO_SYMBOL) return file === graph.fileOf(symbol) || prefix !== "" || suffix !== "";
      return this.isMember(symbol) && this.kinOf(graph.container(symbol)).has(user);
    };
    const likely = cached(this.lookupsByInitial, name[0], () => lookups.filter(({ prefix }) => !prefix || prefix[0] === name[0]));
    const lookup = likely.find(fits);
    if (!lookup) return undefined;
    const pattern =
      lookup.prefix || lookup.suffix ? `the computed name ${lookup.prefix}*${lookup.suffix}` : "a call by a computed name";
    return {
      cause: "computed",
      text: `fits ${pattern}`,
      file: lookup.file.path,
      line: lookup.line,
      isFaint: !lookup.prefix && !lookup.suffix,
    };
  }

  /** A call that is bound to an interface, or to another base of a common subtype, may run this member with no `overrides` between. */
  private contract(symbol: SymbolRef, { isStructural }: Conventions): Doubt | undefined {
    const { graph } = this;
    if (!isStructural || graph.kind(symbol) === "constructor" || (graph.kind(symbol) !== "method" && !this.isMember(symbol)))
      return undefined;
    const [name, owner] = [graph.name(symbol), graph.container(symbol)];
    const used = cached(this.contracts, name, () =>
      graph.symbolsNamed(name).filter((other) => this.isMember(other) && this.isReferenced(other)),
    );
    if (!used.length || graph.kind(owner) === "interface") return undefined;
    const { family } = this.source.languageOf(graph.fileOf(symbol));
    const overrides = (member: SymbolRef): boolean => ancestors(graph, symbol).some((base) => base.symbol === member);
    const kin = this.isMember(symbol) ? this.kinOf(owner) : undefined;
    const other = used.find((member) => {
      const type = graph.container(member);
      const isInterface = graph.kind(type) === "interface";
      if (type === owner || !(isInterface ? CALLABLE_KINDS.has(graph.kind(symbol)) : kin?.has(type))) return false;
      if (this.source.languageOf(graph.fileOf(member)).family !== family) return false;
      return (isInterface || !this.isLineal(owner, type)) && !overrides(member);
    });
    return other === undefined ? undefined : this.at(other, "interface", `may stand in for ${graph.symbol(other).qualifiedName}`);
  }

  private override(symbol: SymbolRef, conventions: Conventions): Doubt | undefined {
    const { graph } = this;
    const block = graph.parent(symbol);
    if (block === NO_SYMBOL || graph.kind(symbol) === "constructor" || graph.kind(symbol) === "enum_member") return undefined;
    if (graph.referencesFrom(symbol, (kind) => kind === "overrides").some(({ to }) => to === NO_SYMBOL))
      return this.at(symbol, "library", "overrides a library's member");
    if (graph.kind(symbol) === "method" && conventions.descriptions?.test(graph.fileOf(symbol).path))
      return { ...this.at(symbol, "library", "describes code that lies elsewhere"), isFaint: true };
    const isMarked = this.marksOf(symbol).some(({ kind }) => kind === "override");
    if (!isMarked && conventions.marksEveryOverride) return undefined;
    if (graph.modifiers(symbol) & Modifier.private && !conventions.overridesPrivately && graph.kind(block) !== "extension")
      return undefined;
    const base =
      graph.kind(block) === "extension"
        ? this.writtenLibraryBase(block)
        : this.isMember(symbol)
          ? this.libraryBase(graph.container(symbol))
          : undefined;
    if (base && !this.isLeftAlone(symbol, conventions)) {
      const name = graph.name(symbol);
      // A call of the same name on an unknown receiver, as on a child node, does not go to a base that is known to be a library's.
      const mayBeOnBase = ({ to, confidence }: Reference): boolean =>
        to === NO_SYMBOL && (confidence !== "name_only" || base.confidence !== "external");
      const callsBase = graph
        .referencesFrom(symbol)
        .some((call) => mayBeOnBase(call) && (call.name === name || call.name === "super"));
      const isFaint = !isMarked && !callsBase && graph.kind(block) !== "extension";
      return {
        cause: "library",
        text: `may override a member of the library's ${base.name}`,
        file: base.file,
        line: base.line,
        isFaint,
      };
    }
    const reopened = conventions.openTypes && this.isMember(symbol) && this.reopenedType(symbol, conventions.openTypes);
    if (reopened) return { ...this.at(symbol, "library", `may replace a member in the library's ${reopened}`), isFaint: true };
    return isMarked && !ancestors(graph, symbol).length ? this.at(symbol, "library", "overrides a library's member") : undefined;
  }

  /** Whether every library's base that an instance may have is known never to call a method of this name. */
  private isLeftAlone(member: SymbolRef, { knownBases, inertBases }: Conventions): boolean {
    const { graph } = this;
    if (!knownBases || !this.isMember(member) || (!CALLABLE_KINDS.has(graph.kind(member)) && graph.kind(member) !== "property"))
      return false;
    const ignores = (base: Reference): boolean => {
      const known = knownBases.find(({ name }) => name === base.name);
      if (!known || known.calls.test(graph.name(member))) return false;
      const [file] = graph.file(base.file)!.symbols;
      return graph.referencesFrom(file, (kind) => kind === "import").some(({ name }) => known.module.test(name));
    };
    const owner = graph.container(member);
    const bases = cached(this.allLibraryBases, owner, () =>
      [...this.kinOf(owner)].flatMap((type) => graph.referencesFrom(type, isHierarchyEdge)).filter(({ to }) => to === NO_SYMBOL),
    );
    return bases.every((base) => inertBases?.test(base.name) || ignores(base));
  }

  /** The outermost type around a member, if it has the name of one of the language's own or of a library that is imported. */
  private reopenedType(member: SymbolRef, openTypes: RegExp): string | undefined {
    const { graph } = this;
    let outermost = member;
    while (graph.kind(graph.parent(outermost)) !== "file") outermost = graph.parent(outermost);
    const name = graph.symbol(outermost).qualifiedName.replace(/[.:].*/, "");
    const { language } = graph.fileOf(member);
    const libraries = cached(this.libraries, language, () => {
      const references = graph
        .files()
        .flatMap((file) => (file.language === language ? graph.referencesFrom(file.symbols[0]) : []));
      const imports = references.filter(({ kind, confidence }) => kind === "import" && confidence === "external");
      return new Set(imports.map((reference) => reference.name.replace(/\/.*|_/g, "")));
    });
    return openTypes.test(name) || libraries.has(name.toLowerCase()) ? name : undefined;
  }

  isMember(symbol: SymbolRef): boolean {
    const { graph } = this;
    const owner = graph.container(symbol);
    const kind = graph.kind(symbol);
    return owner !== NO_SYMBOL && TYPE_KINDS.has(graph.kind(owner)) && (CALLABLE_KINDS.has(kind) || DATA_KINDS.has(kind));
  }

  private isLineal(a: SymbolRef, b: SymbolRef): boolean {
    const descends = (type: SymbolRef, base: SymbolRef): boolean =>
      ancestors(this.graph, type).some(({ symbol }) => symbol === base);
    return descends(a, b) || descends(b, a);
  }

  private kinOf(type: SymbolRef): ReadonlySet<SymbolRef> {
    return cached(this.kinByType, type, () => typesSharingInstances(this.graph, type));
  }

  private marksOf(symbol: SymbolRef): readonly Mark[] {
    const file = this.graph.fileOf(symbol);
    const marks = cached(this.marksByFile, file, () => groupBy(hintsOf(file).marks ?? [], (mark) => file.symbols[mark.symbol]));
    return marks.get(symbol) ?? [];
  }
}

function hasEnds(name: string, prefix: string, suffix: string): boolean {
  return name.length > prefix.length + suffix.length && name.startsWith(prefix) && name.endsWith(suffix);
}
