// Lowers what the parser never sees: includes, macros, and the tokens that were set aside. They are taken in step with
// the parsed code, so that each reference belongs to the symbol that it stands in.
import type { Draft, FactsBuilder } from "../../../facts/builder.js";
import { withoutMarkers } from "../../../facts/comments.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { SPREAD, UNWRITTEN } from "../../../facts/nodes.js";
import { isHeader, isSource } from "../build/file-names.js";
import { Fit, fitOf } from "../build/platform.js";
import type { Configuration } from "../build/surroundings.js";
import { setDetails } from "../details.js";
import { Custom, INCLUDED, LOOSE_MEANING, POINTER } from "../marks.js";
import { Activity, type Branches, type Stretch } from "../prepare/branches.js";
import type { Macro } from "../prepare/definitions.js";
import { Sort, type Token, UNKNOWN_TYPE } from "../prepare/tokens.js";
import { literalType, textOfTokens } from "./literals.js";
import { docAround } from "./source.js";

const FLAGS_BY_ACTIVITY = [0, Flag.conditional, Flag.conditional | Flag.inactive, Flag.inactive];
const MAX_SIGNATURE_LENGTH = 200;
const NO_NAMES: readonly string[] = [];
/** The compiler's own, which are no references to anything. */
const PREDEFINED: ReadonlySet<string> = new Set([
  ..."NULL true false typeof asm defined".split(" "),
  ..."FILE LINE func FUNCTION PRETTY_FUNCTION VA_ARGS VA_OPT attribute extension typeof asm volatile"
    .split(" ")
    .map((name) => `__${name}__`),
  UNKNOWN_TYPE,
]);

export function isPredefined(name: string): boolean {
  return PREDEFINED.has(name);
}

export class Outside {
  private readonly loose: (readonly Token[])[];
  /** The stretches that are not active, without those inside a stretch that is at least as inactive. */
  private readonly stretches: Stretch[] = [];
  private readonly fallbacks: readonly Stretch[];
  private readonly fileFlags: number;
  private readonly macroFlags: number;
  private nextLoose: number = 0;
  private nextMacro: number = 0;

  constructor(
    readonly facts: FactsBuilder,
    private readonly branches: Branches,
    private readonly comments: readonly number[],
    configuration: Configuration,
    private readonly isCpp: boolean,
  ) {
    const { lines, file, path } = facts;
    for (const stretch of branches.stretches) {
      const last = this.stretches.at(-1);
      if (stretch.activity > (last && last.end >= stretch.end ? last.activity : Activity.active)) this.stretches.push(stretch);
    }
    this.fallbacks = branches.stretches.filter(({ isFallback }) => isFallback);
    const ranges = this.stretches.map(({ start, end, activity }) => `${lines.lineAt(start)}-${lines.lineAt(end)}-${activity}`);
    facts.custom(Custom.conditions, [], ranges.join(" "));
    const fit = path.startsWith("stub:") ? Fit.neutral : fitOf(path, configuration.platform);
    this.fileFlags = fit === Fit.foreign ? Flag.inactive : configuration.isLeftOut ? Flag.conditional : 0;
    this.macroFlags = isSource(path) ? Flag.fileLocal : isHeader(path) ? Flag.exported : 0;
    file.flags |= this.fileFlags;
    setDetails(file, { fit });
    facts.joinNamespace("");
    const searched = configuration.includePaths.map((folder) => `\n${folder}`).join("");
    for (const { specifier, offset, isQuoted } of branches.includes) {
      const included = facts.module(specifier, offset, (isQuoted ? '"' : "<") + searched);
      facts.alias(INCLUDED, included, this.flagsAt(offset) & ~this.fileFlags);
    }
    const tested = branches.tested.filter(({ text }) => !text.startsWith("_"));
    for (const { text, start } of tested) facts.name(text, start, Meaning.macro);
    this.loose = branches.loose.filter((tokens) => tokens.length).sort((a, b) => a[0].start - b[0].start);
  }

  /** What the conditions at an offset, and the file's path, say of a declaration there. */
  flagsAt(offset: number): number {
    let activity: number = Activity.active;
    for (const stretch of this.stretches) {
      if (stretch.start > offset) break;
      if (offset < stretch.end) activity = Math.max(activity, stretch.activity);
    }
    if (this.fileFlags === Flag.inactive || activity === Activity.inactive) return Flag.inactive;
    return this.fileFlags | FLAGS_BY_ACTIVITY[activity];
  }

  /** Marks a macro or a function as a stand-in, if it is only there for want of a switch. */
  noteStandIn(draft: Draft): void {
    const { lines } = this.facts;
    const branch = this.fallbacks.findLast(({ start, end }) => start < draft.start && draft.start < end);
    if (branch) setDetails(draft, { standsInFor: lines.lineAt(branch.end) - lines.lineAt(draft.offset) });
  }

  /** Lowers all that starts before an offset and is still waiting. */
  catchUp(offset: number): void {
    const { loose, facts } = this;
    const { macros } = this.branches;
    while (this.nextLoose < loose.length && loose[this.nextLoose][0].start < offset) this.lowerTokens(loose[this.nextLoose++]);
    if (this.nextMacro === macros.length || macros[this.nextMacro].macro.offset >= offset) return;
    facts.at(0, facts.file, () => {
      while (this.nextMacro < macros.length && macros[this.nextMacro].macro.offset < offset) {
        const { macro, directive } = macros[this.nextMacro++];
        if (!this.branches.isGuard(directive)) this.declareMacro(macro, directive);
      }
    });
  }

  private declareMacro(macro: Macro, { start, end }: Token): void {
    const { facts } = this;
    const { name, offset, parameters } = macro;
    const isLong = !macro.isPlain && end - start > MAX_SIGNATURE_LENGTH;
    // Generated headers align their values with long runs of spaces, which are slow to tidy afterwards.
    let signature =
      macro.isPlain && !parameters
        ? `#define ${name} ${facts.text.slice(macro.bodyStart, end)}`
        : `#define ${facts.text.slice(offset, isLong ? offset + MAX_SIGNATURE_LENGTH : end)}`;
    let doc = this.comments.length ? docAround(facts.text, this.comments, start, end) : "";
    const comment = signature.includes("/") ? /(?<!"[^"]*)(?:\/\*[^]*?(?:\*\/|$)|\/\/.*)/.exec(signature) : null;
    if (comment) {
      signature = signature.replace(comment[0], "");
      doc ||= withoutMarkers(comment[0]);
    }
    if (signature.includes("\\")) signature = signature.replaceAll("\\\n", " ");
    const flags = this.macroFlags | this.flagsAt(offset) | (parameters ? Flag.callable : 0);
    const draft = facts.declare("macro", name, offset, {
      flags,
      meaning: Meaning.any,
      start,
      end,
      signature: isLong ? `${signature}…` : signature,
      doc,
    });
    if (parameters || (!macro.isPlain && macro.body.length === 1 && macro.body[0].sort === Sort.name)) this.noteStandIn(draft);
    if (!macro.isPlain) draft.value = facts.owning(draft, () => this.lowerBody(macro));
  }

  /** Returns what the macro comes to, if that is a literal, a cast or a chain of names and calls. */
  private lowerBody({ name, body, parameters = NO_NAMES }: Macro): NodeId {
    const { facts } = this;
    const chain = this.lowerTokens(body, [name, ...parameters]);
    let at = 0;
    while (body[at]?.text === "(") at++;
    const first = body[at];
    if (!first) return 0;
    const isLiteral = first.sort >= Sort.number && first.sort <= Sort.character;
    const typed = isLiteral && this.isCpp && body.length === 2 * at + 1 ? literalType(facts, first) : 0;
    const isText = parameters === NO_NAMES && (first.sort === Sort.string || body[at + 1]?.sort === Sort.string);
    if (isText) return textOfTokens(facts, typed, body.slice(at, body.length - at));
    if (isLiteral) return typed;
    while (body[at]?.sort === Sort.tag || body[at]?.text === "const") at++;
    const isCast =
      body[0].text === "(" && body[at]?.sort === Sort.name && body[at + 1]?.text === "*" && body[at + 2]?.text === ")";
    if (!isCast) return chain;
    const isWhole =
      !parameters.includes(body[at].text) &&
      !body.some(
        ({ text }, i) => text === "->" && body[i - 2]?.text !== "(" && body[i - 1].text === ")" && body[i - 3]?.text !== "(",
      );
    return isWhole && body.at(-1)!.text === ")" && body.at(-2)!.sort !== Sort.name
      ? facts.builtin(POINTER, [facts.name(body[at].text, UNWRITTEN, Meaning.type)])
      : 0;
  }

  /**
   * Finds the names, members and calls among tokens that were not parsed. `hidden` are names that mean nothing outside.
   * Returns their value if they are one chain, such as `(a.b(c)->d)`.
   */
  lowerTokens(tokens: readonly Token[], hidden: readonly string[] = NO_NAMES): NodeId {
    const { facts } = this;
    const declared = [...hidden];
    /** For each open parenthesis, the value before it. */
    const callees: NodeId[] = [];
    let value: NodeId = 0;
    let isChain = true;
    for (let at = 0; at < tokens.length; at++) {
      const { sort, text, start, isWritten } = tokens[at];
      const before = at > 0 ? tokens[at - 1] : undefined;
      const after = at + 1 < tokens.length ? tokens[at + 1].text : "";
      if (text === "(") {
        callees.push(before && (before.sort === Sort.name || before.text === ")") ? value || -1 : 0);
        if (value && before?.sort === Sort.name)
          callees[callees.length - 1] = facts.call(value, [facts.argument(this.isCpp ? 0 : facts.null(), "", SPREAD)]);
        value = 0;
      } else if (text === ")") value = Math.max(0, callees.pop() || value);
      else if (sort !== Sort.name) {
        if (text === "." || text === "->" || text === "::") continue;
        value = 0;
        isChain &&= callees.some(Boolean);
      } else if (!isWritten || after === "##" || before?.text === "##" || before?.text === "#" || before?.text === "goto")
        value = 0;
      else if (declared.includes(text) || isPredefined(text)) value = 0;
      else if (before?.text === "." || before?.text === "->") value = facts.member(value, text, start);
      else {
        const isType = before?.sort === Sort.tag || after === "::";
        const meaning = isType ? Meaning.type : after === "(" ? Meaning.value : LOOSE_MEANING;
        const type = before?.text === "*" ? tokens[at - 2] : before;
        const isDeclared =
          !isType &&
          (type?.sort === Sort.primitive ||
            (type?.sort === Sort.name && (after === "=" || after === ";") && (type === before || after === "=")));
        if (isDeclared) declared.push(text);
        if (before?.text === "::" && tokens[at - 2]?.sort === Sort.name)
          value = value && facts.member(value, text, start, meaning);
        else value = isDeclared ? 0 : facts.name(text, start, meaning);
      }
    }
    return isChain ? value : 0;
  }
}
