// What the text around a name says of whether anything runs there, where the graph has only that it is written.
import { cached } from "../../../base/cached.js";
import { folderOf } from "../../../base/paths.js";
import type { GraphFile, Reference, SymbolRef } from "../../../graph/graph.js";
import type { Mention } from "../../usage/mentions.js";
import type { WorkspaceView } from "../../view.js";

const END_OF_BLOCK = /^(?:\}|end)\s*$/;
const FOLLOWING = /\bfollow(?:=True|(?:ing)?_?[rR]edirect)|\b(?:[cC]lick|press|submit_?[fF]orm)\w*[( ]/;
const DOTTED_PATH = /["'](\w+(?:\.\w+)+)[.:](\w+)["']/g;
const VARIABLE_KINDS: ReadonlySet<string> = new Set(["variable", "constant"]);
/** The start of a string that is passed as a message, such as one that a warning must match. */
const MESSAGE = /\b(?:message|msg|match|reason)\s*=\s*r?["'][\w.]*$/;
const LOOKED_AT = 200;

export class Written {
  private readonly guardedLines = new Map<GraphFile, readonly boolean[]>();
  private offers: ReadonlySet<string> | undefined = undefined;

  constructor(private readonly view: Pick<WorkspaceView, "graph" | "lines" | "languageOf" | "revisionBase">) {}

  /** Whether top-level code runs only when its file is started as a program. */
  isInProgramOnly(from: SymbolRef, line: number): boolean {
    const { graph, lines, languageOf } = this.view;
    const file = graph.fileOf(from);
    const { programGuard } = languageOf(file).conventions;
    if (!programGuard || file.isTest || from !== file.symbols[0]) return false;
    const guarded = cached(this.guardedLines, file, () => {
      let isGuarded = false;
      return lines(file.path).map((text) => (isGuarded = isGuarded ? !END_OF_BLOCK.test(text) : programGuard.test(text)));
    });
    return guarded[line - 1] ?? false;
  }

  isTypeTest({ kind, from, file, line, column }: Reference): boolean {
    const { typeTest } = this.view.languageOf(this.view.graph.fileOf(from)).conventions;
    return kind === "use" && !!typeTest?.test(this.lineOf(file, line).slice(Math.max(0, column - LOOKED_AT), column - 1));
  }

  /** Whether a top-level line only exports a name, adds to it or assigns it, after which its users still name it. */
  isExportAt(from: SymbolRef, line: number, name: string): boolean {
    const { graph } = this.view;
    if (graph.kind(from) !== "file") return false;
    const text = this.lineOf(graph.name(from), line).slice(0, LOOKED_AT);
    const target = /^(?:export\b.*|[\w$.]+(?= = ))/.exec(text)?.[0].split(/\W+/) ?? [];
    return target.includes(name) || (target.includes("exports") && !text.includes("("));
  }

  /** Whether a string holds the name as a look-up or as code would, and not in a sentence, a message or a file's name. */
  isNameIn({ file, line, name }: Mention): boolean {
    const parts = this.lineOf(file.path, line).split(name);
    const endsSentence = (after: string, before: string): boolean => /^["'`]/.test(after) && /\w $/.test(before);
    const isOtherText = (after: string, before: string): boolean =>
      MESSAGE.test(before.slice(-LOOKED_AT)) || (before.endsWith("/") && /^\.\w+["'`]/.test(after));
    return parts
      .slice(1)
      .some(
        (after, index) =>
          /(?:[:@#]|\{[{%] *)$/.test(parts[index]) ||
          (/^(?:["'`([,)\]]|\.\w|$)/.test(after) && !endsSentence(after, parts[index]) && !isOtherText(after, parts[index])),
      );
  }

  /** The key of the entry that a line of a table holds: `"upper": to_upper,`. */
  keyAt(table: SymbolRef, line: number): string | undefined {
    const { graph } = this.view;
    if (!VARIABLE_KINDS.has(graph.kind(table))) return undefined;
    return /^\s*["']([a-z]\w*)["']\s*(?::|=>)\s*[\w.]+,?\s*$/i.exec(this.lineOf(graph.fileOf(table).path, line))?.[1];
  }

  /** Whether the name stands after what it belongs to. */
  isQualified({ file, line, name }: Mention): boolean {
    return this.lineOf(file.path, line)
      .split(name)
      .slice(0, -1)
      .some((before) => /(?:[.:@#]|->)$/.test(before));
  }

  /** A template names a member bare only if it belongs to the member's component, which then lies beside it. */
  mayBeMemberIn(mention: Mention, member: SymbolRef): boolean {
    return this.isQualified(mention) || folderOf(mention.file.path) === folderOf(this.view.graph.fileOf(member).path);
  }

  /** Whether a file's top level gives the name with its module's path, for a framework to load: `"shop.auth.Backend"`. */
  isSetting({ setting, file, line, name }: Mention): boolean {
    const { graph } = this.view;
    if ((setting !== "string" && setting !== "configuration") || file.isTest) return false;
    const holder = graph.symbolAt(file, line);
    if (holder !== file.symbols[0] && (graph.parent(holder) !== file.symbols[0] || !VARIABLE_KINDS.has(graph.kind(holder))))
      return false;
    if (setting === "string" && !/^[A-Z_\d]+$/.test(graph.name(holder)) && !/sett|conf/i.test(file.path)) return false;
    // The workspace's own table is loaded from by whoever reads it.
    if (
      holder !== file.symbols[0] &&
      graph.referencesTo(holder).some(({ from }) => graph.kind(from) !== "file" && !VARIABLE_KINDS.has(graph.kind(from)))
    )
      return false;
    const paths = Array.from(this.lineOf(file.path, line).matchAll(DOTTED_PATH), ([, module, last]) =>
      last === name ? module : "",
    );
    const isModule = (module: string): boolean =>
      graph.symbolsNamed(name).some((symbol) => `.${graph.fileOf(symbol).path.replaceAll("/", ".")}`.includes(`.${module}.`));
    return paths.some((module) => module && isModule(module));
  }

  /** Whether code that is no test only puts a URL into a page or an answer at that line. */
  onlyOffersUrl(from: SymbolRef, line: number): boolean {
    const { graph } = this.view;
    this.offers ??= new Set(
      this.view
        .revisionBase()
        .wiredFiles()
        .flatMap(({ path, facts }) => {
          const requests = facts.filter((fact) => fact.kind === "request");
          const made = new Set(requests.flatMap((fact) => (fact.isMention || fact.isOffer ? [] : fact.line)));
          return requests.flatMap((fact) => (made.has(fact.line) ? [] : `${fact.line} ${path}`));
        }),
    );
    return !graph.isTest(from) && this.offers.has(`${line} ${graph.fileOf(from).path}`);
  }

  /** The test code that clicks, submits forms or follows redirects. */
  followersOfLinks(): SymbolRef[] {
    const { graph, lines } = this.view;
    const tests = graph.files().filter(({ isTest, hasNoCode }) => isTest && !hasNoCode);
    return tests.flatMap((file) =>
      lines(file.path).flatMap((text, index) => (FOLLOWING.test(text) ? graph.symbolAt(file, index + 1) : [])),
    );
  }

  private lineOf(file: string, line: number): string {
    return this.view.lines(file)[line - 1] ?? "";
  }
}
