// Lowers CSS and SCSS. It reads only blocks and statements, which keeps it going through any error and any dialect.
import type { Draft, FactsBuilder } from "../../facts/builder.js";
import { withoutMarkers } from "../../facts/comments.js";
import { Flag, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import { blank, declareShared, STYLES, useCustomProperties, useSelector, withoutAttributes } from "../styles/names.js";
import { STYLESHEET_MODE } from "./urls.js";

const COMMENT_OR_STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|url\([^)"']*\)|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|\/\/.*/g;
const DELIMITER = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|url\([^)"']*\)|[#@]\{[^}\n]*\}|[{};]/g;
const SELECTOR_NAME = /(?:[.#%]-?[A-Za-z_]|&[\w-])(?:[\w-]|\\.)*(?![\w-]|[#@]\{)/g;
const IMPORTED = /["']([^"'\n]+)["']|url\(\s*([^)"'\s]+)/g;
const VARIABLE_OR_CALL = /\$[A-Za-z_][\w-]*(?![\w-]|\s*:)|(?<![\w$#@:-])[A-Za-z_][\w-]*(?=\()/g;

interface Block {
  /** What the block's rule declares, which ends with it. */
  readonly drafts: readonly Draft[];
  /** The names that `&` stands for. */
  readonly subjects: readonly string[];
  readonly owner: Draft;
}

/** Lowers the stylesheet between two offsets of the file. */
export function lowerStylesheet(facts: FactsBuilder, start: number, end: number, isScss: boolean): void {
  new Stylesheet(facts, start, facts.text.slice(start, end), isScss).lower();
}

class Stylesheet {
  private readonly code: string;
  private readonly open: Block[] = [];
  /** The variables and parameters of the top-level block that is open. */
  private readonly locals = new Set<string>();
  /** By name, the rule that is its main declaration, and whether the name is all of that rule's selector. */
  private readonly mains = new Map<string, { draft: Draft; isAlone: boolean }>();

  constructor(
    private readonly facts: FactsBuilder,
    private readonly offset: number,
    private readonly text: string,
    private readonly isScss: boolean,
  ) {
    this.code = text.replace(COMMENT_OR_STRING, (found) =>
      found.startsWith("/*") || (isScss && found.startsWith("//")) ? blank(found) : found,
    );
  }

  lower(): void {
    const { facts, code } = this;
    let from = 0;
    for (const { 0: delimiter, index } of code.matchAll(DELIMITER)) {
      if (delimiter.length > 1) continue;
      const part = code.slice(from, index).trimStart();
      const at = index - part.length;
      const owner = this.open.at(-1)?.owner ?? facts.owner;
      if (delimiter === "{") this.openBlock(part.trimEnd(), at, this.commentIn(from, at), owner);
      else if (part) this.lowerStatement(part.trimEnd(), at, this.commentIn(from, at), owner);
      if (delimiter === "}") this.closeBlock(index);
      from = index + 1;
    }
    if (this.open.length) facts.problem(this.offset + code.length, "a block is not closed");
    while (this.open.length) this.closeBlock(code.length - 1);
    if (/\.module\.\w+$/.test(facts.path)) this.exportClasses();
  }

  private commentIn(from: number, to: number): string {
    return withoutMarkers(
      /(?:^|\n)[ \t]*(\/\*(?:(?!\*\/)[\s\S])*\*\/|\/\/.*)\n[ \t]*$/.exec(this.text.slice(Math.max(from, to - 1000), to))?.[1] ??
        "",
    );
  }

  private openBlock(prelude: string, at: number, doc: string, outer: Draft): void {
    const outerSubjects = this.open.at(-1)?.subjects ?? [];
    if (!prelude.startsWith("@")) {
      const { drafts, subjects } = this.declareSelectors(prelude, at, doc, outerSubjects);
      return void this.open.push({ drafts, subjects, owner: drafts.at(-1) ?? outer });
    }
    const callable = /^(@(?:mixin|function)\s+)([\w-]+)/.exec(prelude);
    if (!callable) {
      for (const [name] of /^@(?:each|for)\b.*?\s(?:in|from)\s/.exec(prelude)?.[0].matchAll(/\$[\w-]+/g) ?? [])
        this.locals.add(name);
      this.lowerStatement(prelude, at, doc, outer);
      return void this.open.push({ drafts: [], subjects: outerSubjects, owner: outer });
    }
    for (const [name] of prelude.matchAll(/\$[\w-]+/g)) this.locals.add(name);
    const start = this.offset + at;
    const draft = declareShared(this.facts, STYLES, "function", callable[2], start + callable[1].length, {
      start,
      signature: prelude,
      doc,
    });
    this.open.push({ drafts: [draft], subjects: [], owner: draft });
  }

  private closeBlock(at: number): void {
    for (const draft of this.open.pop()?.drafts ?? []) draft.end = this.offset + at + 1;
    if (!this.open.length) this.locals.clear();
  }

  private declareSelectors(
    prelude: string,
    at: number,
    doc: string,
    outerSubjects: readonly string[],
  ): Pick<Block, "drafts" | "subjects"> {
    const drafts: Draft[] = [];
    const subjects: string[] = [];
    const start = this.offset + at;
    const selectors = withoutAttributes(prelude);
    for (const { 0: written, index } of /:$|:\s/.test(prelude) ? [] : selectors.matchAll(SELECTOR_NAME)) {
      const names =
        written[0] === "&" ? outerSubjects.map((subject) => subject + written.slice(1)) : [written.replaceAll("\\", "")];
      const endsSelector = /^\s*(?:,|$)/.test(selectors.slice(index + written.length));
      const isAlone = endsSelector && /(?:^|,)\s*$/.test(selectors.slice(0, index));
      if (endsSelector) subjects.push(...names);
      for (const name of names) drafts.push(this.declareStyle(name, start + index, isAlone, { start, signature: prelude, doc }));
    }
    return { drafts, subjects: subjects.slice(0, 16) };
  }

  /** All rules for one name in a file are one symbol. */
  private declareStyle(
    name: string,
    offset: number,
    isAlone: boolean,
    options: Pick<Draft, "start" | "signature" | "doc">,
  ): Draft {
    const draft = declareShared(this.facts, STYLES, "style", name, offset, options);
    const main = this.mains.get(name);
    if (main && (main.isAlone || !isAlone)) draft.flags |= Flag.prototype;
    else {
      if (main) main.draft.flags |= Flag.prototype;
      this.mains.set(name, { draft, isAlone });
    }
    return draft;
  }

  private lowerStatement(statement: string, at: number, doc: string, outer: Draft): void {
    const { facts } = this;
    const start = this.offset + at;
    const options = { start, end: start + statement.length, signature: statement.split("\n", 1)[0], doc };
    const declared = /^(?:--|\$)[\w-]+(?=\s*:)/.exec(statement)?.[0];
    let owner = outer;
    if (declared?.startsWith("--")) owner = this.declareStyle(declared, start, true, options);
    else if (declared && this.open.length) this.locals.add(declared);
    else if (declared) owner = declareShared(facts, STYLES, "variable", declared, start, options);
    facts.owning(owner, () => this.lowerUses(statement, start));
  }

  private lowerUses(statement: string, start: number): void {
    const { facts } = this;
    if (/^@(?:import|use|forward)\b/.test(statement)) {
      for (const { 0: whole, 1: quoted, 2: bare, index } of statement.split(/\swith\s/)[0].matchAll(IMPORTED)) {
        facts.module(quoted ?? bare, start + index + whole.indexOf(quoted ?? bare), STYLESHEET_MODE);
      }
      return;
    }
    if (statement.startsWith("@extend")) {
      for (const { 0: name, index } of statement.matchAll(/%[\w-]+/g)) facts.scattered(STYLES, name, start + index);
      return useSelector(facts, statement, start);
    }
    useCustomProperties(facts, statement, start);
    if (!this.isScss) return;
    const mixin = /^(@include\s+(?:[\w-]+\.)?)([\w-]+)(?![\w.(-])/.exec(statement);
    if (mixin) facts.withRole(facts.scattered(STYLES, mixin[2], start + mixin[1].length), Role.call);
    for (const { 0: name, index } of statement.matchAll(VARIABLE_OR_CALL)) {
      if (!this.locals.has(name))
        facts.withRole(facts.scattered(STYLES, name, start + index), name[0] === "$" ? Role.use : Role.call);
    }
  }

  /** A script imports a CSS module as an object with a member for each class. */
  private exportClasses(): void {
    const { facts } = this;
    const flags = Flag.exported | Flag.exportOnly;
    facts.alias("default", facts.module(`./${facts.path.split("/").at(-1)}`, UNWRITTEN, STYLESHEET_MODE), flags);
    for (const [name, { draft }] of this.mains) {
      if (name[0] === ".")
        facts.alias(
          name.slice(1).replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()),
          facts.declared(draft),
          flags,
        );
    }
  }
}
