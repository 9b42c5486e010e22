// The places where a symbol's name is written and is not bound: in code, strings, templates and configuration.
import type { GraphFile, LooseWord, Reference, SymbolRef } from "../../graph/graph.js";
import { bareName, isDistinctive, type Setting } from "../../graph/loose-names.js";
import { compareText } from "../../graph/rows.js";
import { CALLABLE_KINDS, isStoredKind, Modifier, TYPE_KINDS } from "../../graph/vocabulary.js";
import { cached } from "../../base/cached.js";
import { dataNamesIn, modelsOf, storedAs, tableAround } from "../data.js";
import { type Reach, reachingByProject } from "../references.js";
import { linesLinkedTo } from "../settings.js";
import type { WorkspaceView } from "../view.js";

export type Source = Pick<WorkspaceView, "graph" | "lines" | "languageOf" | "skippedSources">;

export interface Mention {
  readonly file: GraphFile;
  readonly line: number;
  /** As it is written there. */
  readonly name: string;
  readonly setting: Exclude<Setting, "label"> | "unread";
  /** Set when the binder met the name, and found no target. */
  readonly reference?: Reference;
}

const LINES_OF_IMPORT = 40;
/** Of all references, and at least so many, are kept as objects for the next symbol of their name. */
const KEPT_SHARE = 1 / 64;
const MIN_KEPT_REFERENCES = 5000;
const LIKELIEST_FIRST: readonly Mention["setting"][] = ["code", "unread", "template", "string", "configuration"];
/** Nothing calls these by their names. */
const UNNAMED_KINDS: ReadonlySet<string> = new Set(["file", "section", "test", "route", "listener"]);
export const DATA_KINDS: ReadonlySet<string> = new Set(["field", "property", "variable", "constant", "enum_member"]);

/** Valid for one version of the graph. */
export class Mentions {
  private readonly unbound = new Map<string, Reference[]>();
  private unboundCount = 0;
  private readonly dataNames = new Map<GraphFile, ReadonlySet<string>>();
  private readonly reachOf: (symbol: SymbolRef) => Reach;

  constructor(private readonly source: Source) {
    this.reachOf = reachingByProject(source.graph);
  }

  /** One for each line: the likeliest uses first, then by position. */
  of(symbol: SymbolRef): Mention[] {
    const byLine = new Map<string, Mention>();
    for (const mention of this.each(symbol)) cached(byLine, `${mention.line} ${mention.file.path}`, () => mention);
    return [...byLine.values()].sort((a, b) => rankOf(a) - rankOf(b) || compareText(a.file.path, b.file.path) || a.line - b.line);
  }

  /** In no order, and a line may repeat. */
  *each(symbol: SymbolRef): Generator<Mention> {
    const { graph } = this.source;
    if (graph.kind(symbol) !== "setting") return yield* this.everywhere(symbol);
    const settled = linesLinkedTo(graph, symbol);
    for (const mention of this.everywhere(symbol)) if (!settled.has(`${mention.line} ${mention.file.path}`)) yield mention;
  }

  private *everywhere(written: SymbolRef): Generator<Mention> {
    const { graph, languageOf } = this.source;
    const symbol = graph.kind(written) === "constructor" ? graph.container(written) : written;
    const kind = graph.kind(symbol);
    if (UNNAMED_KINDS.has(kind)) return;
    const name = graph.name(symbol);
    const home = graph.fileOf(symbol);
    const { family, conventions } = languageOf(home);
    const isMember = kind === "method" || TYPE_KINDS.has(graph.kind(graph.container(symbol)));
    const isLocal = (graph.modifiers(symbol) & Modifier.local) !== 0 && !isMember && !DATA_KINDS.has(kind);
    const isData = DATA_KINDS.has(kind) || name.endsWith("=");
    const crossesLanguages = isDistinctive(name);
    const mayMean = (file: GraphFile, isCode: boolean): boolean => {
      if (isLocal) return file === home;
      // An unrelated project can only send the name as text, as to a queue.
      if (!isCode && crossesLanguages) return true;
      // A plain word in the code of another language is that language's own.
      if (languageOf(file).family !== family) return !isCode || crossesLanguages;
      return this.reachOf(symbol)({ file: file.path });
    };

    const mayBeOwn = (reference: Reference): boolean =>
      reference.kind === "import"
        ? !isMember && this.mayImport(reference, home)
        : reference.isOpen === true && (isMember || crossesLanguages || (isData && reference.kind === "use"));
    const ownsLine = (line: number): boolean => {
      const { startLine, endLine } = graph.symbol(symbol);
      // On one line, a function may have neighbours.
      return (isData || endLine > startLine) && line >= startLine && line <= endLine;
    };

    for (const reference of this.unboundNamed(name)) {
      if (reference.confidence === "external" && !mayBeOwn(reference)) continue;
      const file = graph.file(reference.file)!;
      const isAliased = reference.confidence === "external" && reference.kind === "import" && !isLocal;
      if (isAliased || mayMean(file, true)) yield { file, line: reference.line, name, setting: "code", reference };
    }
    // A row whose type is not known may be written or tested through an accessor with a sign after the column's name.
    const aliases = kind === "column" ? [`${name}=`, `${name}?`] : kind === "method" ? conventions.aliases?.(name) : undefined;
    for (const alias of aliases ?? []) {
      for (const reference of this.unboundNamed(alias)) {
        const file = graph.file(reference.file)!;
        if (reference.confidence !== "external" && mayMean(file, kind === "method"))
          yield { file, line: reference.line, name: alias, setting: "code" };
      }
    }
    const bare = bareName(name);
    for (const spelling of bare ? [bare, ...(conventions.spellings?.(bare) ?? [])] : []) {
      if (spelling !== bare && !isLocal) yield* this.inTemplates(spelling);
      for (const word of graph.looseWords(spelling)) {
        const { file, setting } = word;
        const isCode = setting === "code" || setting === "label";
        if (!mayMean(file, isCode) || (setting === "label" && !(isData && isMember))) continue;
        // Accessors go by the short name in templates and configuration, while in strings it is mostly a column's or a key's.
        if (spelling !== bare && CALLABLE_KINDS.has(kind) && setting !== "template" && setting !== "configuration") continue;
        if (kind === "style" && isCode) continue;
        if (!isCode && (isData || isStoredKind(kind)) && this.isSettledData(symbol, word)) continue;
        if (file === home && ownsLine(word.line)) continue;
        yield mentionOf(word, spelling);
      }
    }
  }

  /**
   * Whether a word outside code is known to be a table or a column, and so is linked if it is this one. A table's or a column's own
   * name is in doubt only in the texts of a file that makes queries, and in templates that may be given its model.
   */
  private isSettledData(symbol: SymbolRef, { file, line, setting }: LooseWord): boolean {
    const { graph } = this.source;
    const isStored = isStoredKind(graph.kind(symbol));
    if (!isStored && !storedAs(graph, symbol).length) return false;
    const linked = cached(this.dataNames, file, () => dataNamesIn(graph, file));
    if (linked.has(`${line} ${graph.name(symbol).toLowerCase()}`)) return true;
    if (!isStored) return false;
    return setting === "template"
      ? !modelsOf(graph, tableAround(graph, symbol) ?? symbol).length
      : setting !== "string" || !linked.size;
  }

  private unboundNamed(name: string): readonly Reference[] {
    const { graph } = this.source;
    return cached(this.unbound, name, () => {
      if (this.unboundCount > Math.max(MIN_KEPT_REFERENCES, graph.referenceCount * KEPT_SHARE)) {
        this.unbound.clear();
        this.unboundCount = 0;
      }
      const references = graph.unboundReferences(name);
      this.unboundCount += references.length + 1;
      return references;
    });
  }

  /** Where a template's code is lowered, a name in it is a reference and no loose word. */
  private *inTemplates(name: string): Generator<Mention> {
    const { graph, languageOf } = this.source;
    for (const { file: path, line, confidence } of this.unboundNamed(name)) {
      const file = graph.file(path)!;
      if (confidence !== "external" && languageOf(file).conventions.isTemplate?.(path))
        yield { file, line, name, setting: "template" };
    }
  }

  /** An import map or a bundler's alias may lead what looks like a package to a file of the workspace. */
  private mayImport({ file, line }: Reference, home: GraphFile): boolean {
    const statement = this.source.lines(file).slice(line - 1, line + LINES_OF_IMPORT);
    const lastStep = /\bfrom\s*["'](?:[^"']*\/)?([^"'/]+)["']/.exec(statement.join(" "))?.[1];
    return lastStep !== undefined && home.path.split("/").some((step) => step === lastStep || step.startsWith(`${lastStep}.`));
  }

  /** For a name whose symbol is gone, so that nothing more is known of it. */
  *ofName(name: string): Generator<Mention> {
    const { graph } = this.source;
    for (const reference of graph.unboundReferences(name)) {
      if (reference.confidence === "name_only" || reference.isOpen)
        yield { file: graph.file(reference.file)!, line: reference.line, name, setting: "code", reference };
    }
    for (const word of graph.looseWords(bareName(name))) if (word.setting !== "label") yield mentionOf(word, name);
  }
}

function rankOf({ file, setting }: Mention): number {
  return LIKELIEST_FIRST.indexOf(setting) + (file.isTest ? LIKELIEST_FIRST.length : 0);
}

function mentionOf({ file, line, setting }: LooseWord, name: string): Mention {
  const isCode = setting === "code" || setting === "label";
  return { file, line, name, setting: !isCode ? setting : file.problems.length ? "unread" : "code" };
}
