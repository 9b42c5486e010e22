// What else might give a meaning to a name whose declaration is gone. The index cannot see into libraries, macros or what
// a program does as it runs, so each method looks for a sign of one, and says which it found.
import { posix } from "node:path";
import { cached } from "../../../base/cached.js";
import { NO_SYMBOL, type Graph, type Reference } from "../../../graph/graph.js";
import { TYPE_KINDS } from "../../../graph/vocabulary.js";
import type { Site } from "../../../ingest/bind/sites.js";
import { isManifest } from "../../../ingest/files/conventions.js";
import { siteRulesOf } from "../../../ingest/languages/registry.js";
import { ancestors } from "../../hierarchy.js";
import type { ChangedUse } from "../changed-uses.js";
import type { SymbolChange } from "../compare.js";
import type { Diff } from "../diff.js";
import { isImportLine, isCommentLine, type SymbolVersion } from "../versions.js";
import { saysOverride, wordsIn } from "./finding.js";

const BASE = "a library's base or wildcard has that name";
const PLATFORM = "the language or a library has that name";
const DEPENDENCY = "a dependency that the diff adds takes its place";
const GENERATED = "code that the diff adds defines it in a way that is not followed";
const RUN_TIME = "it is supplied at run time";
const UNREAD = "it is in a part of its file that could not be parsed";
const ON_ITSELF = /\b(?:self|this|super|base|parent)\W+$/;
/** An import that names nothing may bring in any name. */
const WHOLESALE_IMPORT =
  /^(?:global\s+)?using\s[^=(]*;|^#\s*include\s*<|^(?:import|from|use)\b.*(?:\*(?!\s*as\b)|\._\b|import \.)|^import\s+(?:\w+|['"][^'"]*['"]);?$|^require\b/;
const COMMON_FOLDERS: ReadonlySet<string> = new Set([
  "src",
  "lib",
  "main",
  "app",
  "test",
  "tests",
  "com",
  "org",
  "index",
  "java",
]);

export class OtherSuppliers {
  private readonly gained = new Map<string, readonly string[]>();
  private readonly libraryNames = new Map<string, boolean>();
  private readonly replacedNames = new Map<string, boolean>();
  private readonly lostPlaces: ReadonlySet<string>;
  private readonly lostWrites: ReadonlySet<string>;
  private readonly newInManifests: ReadonlySet<string>;

  constructor(
    private readonly graph: Graph,
    private readonly lines: (path: string) => readonly string[],
    private readonly diff: Diff,
  ) {
    const lost = diff.uses.filter(({ was, site }) => (was ? was.targets.length > 0 : site.lack));
    this.lostPlaces = new Set(lost.map(({ file, site }) => `${file}:${site.line}`));
    this.lostWrites = new Set(
      diff.lostRequests.flatMap(({ file, line, was }) => (was.kind === "writes" ? `${file}:${line}` : [])),
    );
    const added = [...diff.texts.keys()].filter(isManifest).flatMap((path) => this.linesGainedBy(path));
    this.newInManifests = wordsIn(added.join("\n").toLowerCase());
  }

  ofSymbol(use: ChangedUse, { change, before }: SymbolChange): string | undefined {
    const gone = before!;
    const { lack, language, name } = use.site;
    if (!lack || lack.place === "elsewhere") return undefined;
    const rules = siteRulesOf(language);
    const isMember = lack.place === "type" || TYPE_KINDS.has(gone.parent!.kind);
    if (this.diff.unreadable.has(gone.file)) return UNREAD;
    if (lack.place !== "module" && rules.supplied?.test(name)) return PLATFORM;
    if (change === "removed" && (lack.place === "files" || lack.place === "scope") && rules.descriptions?.test(gone.file))
      return PLATFORM;
    if (lack.isOpen && (isMember || lack.place === "module" || lack.owner === undefined)) {
      // To rename an override would undo it, so a name that was renamed was not the library's.
      if (change !== "renamed" || saysOverride(gone.name, gone.whole) || this.isLibraryName(use.site, lack.place === "type"))
        return BASE;
    }
    if (rules.isDynamic && isMember && (change === "moved" || this.isSetAtRunTime(name, lack.owner))) return RUN_TIME;
    if (lack.place === "scope" && (!isMember || TYPE_KINDS.has(gone.kind))) {
      if (this.isLibraryName(use.site) || (change === "removed" && this.givesWayToLibrary(use))) return PLATFORM;
    }
    if (lack.place === "scope" && this.gainedOutsideImport(use)) return PLATFORM;
    if (this.diff.texts.get(gone.file)?.newText === undefined) return this.ofFile(use, gone.file);
    if (change === "removed" && [gone.parent!.id, lack.owner].some((id) => this.gainedOwnCode(id))) return GENERATED;
    return this.isNewlyWritten(gone.file, name) ? GENERATED : undefined;
  }

  ofFile({ lines, site }: ChangedUse, file: string): string | undefined {
    const stemOf = (path: string): string => path.replace(/\.[^/]*$/, "");
    // A compiled module, a component or data may answer to the same specifier.
    if (this.diff.otherFiles.some((other) => stemOf(other) === stemOf(file))) return GENERATED;
    const written = wordsIn(`${lines[site.line - 1]} ${posix.basename(stemOf(file))}`.toLowerCase());
    const isDependency = [...wordsIn(stemOf(file).toLowerCase())].some(
      (word) => !COMMON_FOLDERS.has(word) && this.newInManifests.has(word) && (written.has(word) || site.kind !== "import"),
    );
    return isDependency && !site.name.startsWith(".") ? DEPENDENCY : undefined;
  }

  /** For a symbol that `file` no longer exports or imports. */
  ofUnreached(use: ChangedUse, file: string): string | undefined {
    const { name, language, lack } = use.site;
    if (this.diff.unreadable.has(file)) return UNREAD;
    const isInScope = lack?.place === "scope";
    if (
      isInScope &&
      (siteRulesOf(language).supplied?.test(name) || this.isLibraryName(use.site) || this.gainedOutsideImport(use))
    )
      return PLATFORM;
    if (isInScope) return this.newInManifests.size ? DEPENDENCY : undefined;
    return this.gainedOwnCode(file) ? GENERATED : undefined;
  }

  /**
   * Whether some use that the diff did not touch takes that name from a library. Of a member, only a class's use of its own
   * base counts, since a library also hands back the workspace's objects.
   */
  private isLibraryName({ name, language }: Site, isMember = false): boolean {
    const key = `${language}\0${name}\0${isMember}`;
    const textBefore = (file: string, line: number, column: number): string =>
      (this.lines(file)[line - 1] ?? "").slice(Math.max(0, column - 21), column - 1);
    const isOutside = ({ file, line, column, confidence }: Reference): boolean =>
      confidence === "external" &&
      this.graph.file(file)!.language === language &&
      !this.lostPlaces.has(`${file}:${line}`) &&
      (!isMember || ON_ITSELF.test(textBefore(file, line, column)));
    if (!this.libraryNames.has(key)) this.libraryNames.set(key, this.graph.unboundReferences(name).some(isOutside));
    return this.libraryNames.get(key)!;
  }

  private isSetAtRunTime(name: string, owner: string | undefined): boolean {
    const { graph, diff } = this;
    const type = owner === undefined ? NO_SYMBOL : graph.symbolWithId(owner);
    const isInSubtype = graph
      .symbolsNamed(name)
      .some((member) => ancestors(graph, graph.container(member)).some(({ symbol }) => symbol === type));
    const isAssigned = ({ site, lines }: ChangedUse): boolean =>
      site.name === name && /^\s*=(?![=>~])/.test(lines[site.line - 1]?.slice(site.column - 1 + name.length) ?? "");
    const assignments = diff.uses.filter(isAssigned);
    // What was written to a column that is gone was meant to be stored, and supplies nothing.
    const wasStored = assignments.some(({ file, site }) => this.lostWrites.has(`${file}:${site.line}`));
    return isInSubtype || (assignments.length > 0 && !wasStored);
  }

  private gainedOutsideImport({ file }: ChangedUse): boolean {
    return this.linesGainedBy(file).some((line) => WHOLESALE_IMPORT.test(line));
  }

  /** Whoever removes a declaration and writes its name anew may mean a library's, where that needs no import of the name. */
  private givesWayToLibrary({ site: { name, language } }: ChangedUse): boolean {
    const isInReach = (lines: readonly string[]): boolean =>
      siteRulesOf(language).importsUnasked || lines.some((line) => WHOLESALE_IMPORT.test(line.trim().slice(0, 500)));
    const key = `${language}\0${name}`;
    return cached(this.replacedNames, key, () =>
      this.diff.uses.some(
        ({ site, isEdited, lines }) =>
          isEdited && site.name === name && site.language === language && site.lack?.place === "scope" && isInReach(lines),
      ),
    );
  }

  /** An annotation, a base or a macro call may stand for the members that it replaces. */
  private gainedOwnCode(id: string | undefined): boolean {
    const [old, now] = [this.diff.before, this.diff.after].map((side): SymbolVersion | undefined => side.get(id ?? ""));
    const had = new Set(old?.own);
    return now?.own.some((line) => !had.has(line) && !(now.kind === "file" && isImportLine(line))) ?? false;
  }

  /** Whether the diff writes the name in the symbol's file in some way that is no use of it: a string, a symbol, a tag. */
  private isNewlyWritten(file: string, name: string): boolean {
    const used = new Set(this.diff.uses.flatMap((use) => (use.file === file ? [use.lines[use.site.line - 1]?.trim()] : [])));
    const quoted = new RegExp(`(?:["':]|@\\w+\\s.*?\\$?\\b)${name.replace(/\W/g, "\\$&")}(?![\\w ])`);
    return this.linesGainedBy(file).some(
      (line) => !used.has(line) && quoted.test(line) && (!isCommentLine(line) || line.includes("@")),
    );
  }

  private linesGainedBy(file: string): readonly string[] {
    if (!this.gained.has(file)) {
      const { oldText, newText } = this.diff.texts.get(file) ?? {};
      const [old, now] = [oldText, newText].map((text) => (text ?? "").split("\n").map((line) => line.trim().slice(0, 500)));
      const had = new Set(old);
      this.gained.set(
        file,
        now.filter((line) => !had.has(line)),
      );
    }
    return this.gained.get(file)!;
  }
}
