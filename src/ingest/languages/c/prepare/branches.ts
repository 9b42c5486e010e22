// Takes the preprocessor lines out of a file's tokens, and joins the branches of each conditional into one text that
// parses. No branch is lost: one that cannot stand beside the others is completed, or set aside as loose tokens.
import { type Answer, evaluateCondition, type Knowledge } from "./conditions.js";
import { type Include, includeAt, Macro } from "./definitions.js";
import { append, CLOSERS, endOfWord, madeToken, nesting, operandOf, Sort, type Token, tokenize } from "./tokens.js";

/** How the configured build treats a stretch of code. A stretch inside another is at least as far down this list. */
export const Activity = {
  active: 0,
  /** Probably left out, for want of a macro that a system header or the build may yet define. */
  unlikely: 1,
  /** Like `unlikely`, and another branch with code in it is taken instead. */
  passedOver: 2,
  inactive: 3,
} as const;

export interface Stretch {
  readonly start: number;
  readonly end: number;
  activity: number;
  /** It is taken only for want of a switch that nothing defines, and that configuring the project may well define. */
  isFallback: boolean;
}

/** What is known of macros before a file is read. */
export interface Surroundings {
  readonly isCpp: boolean;
  /** `isOwn` says that the file defines the name further down, so that no other header's definition is meant. */
  know(name: string, isOwn: boolean): Knowledge;
  /** Whether a macro that is not known to be defined probably is not. */
  readonly knowsAllHeaders: boolean;
  /** Whether a build has said which of the project's own switches are on. */
  readonly knowsSwitches: boolean;
  readonly onInclude?: (include: Include) => void;
  readonly onDefine?: (macro: Macro, isConditional: boolean) => void;
}

interface Branch {
  readonly tokens: Token[];
  readonly stretch: Stretch;
  readonly isTaken: boolean;
  readonly isComment: boolean;
  readonly hasContent: boolean;
}

const OPENS = new Set(["if", "ifdef", "ifndef"]);
const GOES_ON = new Set(["elif", "elifdef", "elifndef", "else"]);
const INCLUDES = new Set(["include", "include_next", "import"]);
const BOUNDARIES = new Set([";", "{", "}"]);
const LIST_BOUNDARIES = new Set([...BOUNDARIES, ",", ":"]);

export class Branches {
  readonly code: Token[];
  /** Runs of tokens that are not part of `code`. */
  readonly loose: (readonly Token[])[] = [];
  readonly macros: { readonly macro: Macro; readonly directive: Token }[] = [];
  readonly includes: Include[] = [];
  /** The names that conditions test. */
  readonly tested: Token[] = [];
  /** In the order of their starts. */
  readonly stretches: Stretch[] = [];
  private readonly defined = new Map<string, Knowledge>();
  private ownNames: Set<string> | undefined = undefined;
  private guard: Token | undefined = undefined;
  private at: number = 0;
  private depth: number = 0;

  constructor(
    private readonly text: string,
    private readonly tokens: readonly Token[],
    private readonly surroundings: Surroundings,
  ) {
    this.code = this.read(Activity.active, true, true, undefined);
    // A stray `#endif` or `#else` does not end the file.
    while (this.at++ < tokens.length) append(this.code, this.read(Activity.active, true, true, this.code.at(-1)));
  }

  /** Whether a macro is the one that keeps its header from being read twice. */
  isGuard(directive: Token): boolean {
    return directive === this.guard;
  }

  /** Reads up to the end of the present branch. `isLive` says that it is taken, and `isSure` that this is no guess. */
  private read(activity: number, isLive: boolean, isSure: boolean, before: Token | undefined): Token[] {
    const { tokens, text, surroundings } = this;
    const code: Token[] = [];
    while (this.at < tokens.length) {
      const token = tokens[this.at];
      if (token.sort !== Sort.directive) code.push(token);
      else if (token.text === "define") {
        const macro = new Macro(text, surroundings.isCpp, operandOf(text, token), token.end);
        if (macro.name) this.macros.push({ macro, directive: token });
        if (isLive) surroundings.onDefine?.(macro, this.depth > Number(this.guard !== undefined));
        if (isLive) this.defined.set(macro.name, { macro, isSure });
        else if (activity < Activity.inactive)
          this.defined.set(macro.name, { macro: this.know(macro.name).macro, isSure: false });
      } else if (OPENS.has(token.text)) {
        const last = code.at(-1) ?? before;
        this.join(this.readConditional(activity, isLive, isSure, last), last, code);
      } else if (token.text === "endif" || GOES_ON.has(token.text)) break;
      else if (token.text === "undef" && isLive) this.defined.set(this.nameAfter(token), { macro: undefined, isSure });
      else if (INCLUDES.has(token.text)) {
        const include = includeAt(text, token);
        if (include) this.includes.push(include);
        if (include && isLive) surroundings.onInclude?.(include);
      }
      this.at++;
    }
    return code;
  }

  private readConditional(outer: number, isLive: boolean, isSure: boolean, before: Token | undefined): Branch[] {
    const branches: Branch[] = [];
    let earlier: Answer = { value: 0, isSure: true };
    let lacksSwitch = false;
    this.depth++;
    do {
      const alreadyTested = this.tested.length;
      const directive = this.tokens[this.at++];
      const answer = this.evaluate(directive);
      const isTaken = Boolean(answer.value) && !earlier.value;
      const isExcluded = (!answer.value && answer.isSure) || (Boolean(earlier.value) && earlier.isSure);
      const own = isExcluded
        ? Activity.inactive
        : isTaken || !this.surroundings.knowsAllHeaders
          ? Activity.active
          : Activity.unlikely;
      lacksSwitch ||= !answer.isSure && this.tested.slice(alreadyTested).some(({ text }) => this.isOpenSwitch(text));
      const isFallback = isTaken && lacksSwitch;
      const stretch = { start: directive.start, end: this.text.length, activity: Math.max(outer, own), isFallback };
      this.stretches.push(stretch);
      const first = this.at;
      const tokens = this.read(stretch.activity, isLive && isTaken, isSure && answer.isSure && earlier.isSure, before);
      stretch.end = this.tokens[this.at]?.start ?? stretch.end;
      branches.push({ tokens, stretch, isTaken, isComment: this.nameAfter(directive) === "0", hasContent: this.at > first });
      if (answer.value) earlier = { value: 1, isSure: answer.isSure || (Boolean(earlier.value) && earlier.isSure) };
      else if (!earlier.value && !answer.isSure) earlier = answer;
    } while (GOES_ON.has(this.tokens[this.at]?.text));
    this.depth--;
    if (branches.some(({ isTaken, hasContent }) => isTaken && hasContent)) {
      for (const { stretch, isTaken } of branches)
        if (!isTaken && stretch.activity === Activity.unlikely) stretch.activity = Activity.passedOver;
    }
    return branches;
  }

  private evaluate(directive: Token): Answer {
    if (directive.text === "else") return { value: 1, isSure: true };
    const tokens = tokenize(this.text, this.surroundings.isCpp, operandOf(this.text, directive), directive.end);
    const next = this.tokens[this.at];
    const names = tokens.filter(({ sort, text }) => sort === Sort.name && text !== "defined");
    if (this.depth === 1 && !this.macros.length && next?.sort === Sort.directive && next.text === "define") {
      const isNegated = directive.text === "ifndef" || tokens[0]?.text === "!";
      const isToTheEnd = this.tokens.at(-1)!.text === "endif" && /^\s*1?\s*(?:\/[*/]|$)/.test(this.afterName(next));
      if (isNegated && isToTheEnd && names.length === 1 && names[0].text === this.nameAfter(next) && this.enclosesTheRest()) {
        this.guard = next;
        return { value: 1, isSure: true };
      }
    }
    if (!names.some(({ text }) => text.startsWith("__has_"))) append(this.tested, names);
    if (directive.text.endsWith("if")) return evaluateCondition(tokens, (name) => this.know(name));
    const { macro, isSure } = this.know(tokens[0]?.text ?? "");
    return { value: Number((macro !== undefined) !== directive.text.endsWith("ndef")), isSure };
  }

  private isOpenSwitch(name: string): boolean {
    if (this.surroundings.knowsSwitches || name.startsWith("_")) return false;
    const { macro, isSure } = this.know(name);
    return !macro && !isSure;
  }

  private enclosesTheRest(): boolean {
    const { tokens } = this;
    for (let at = this.at, depth = 1; at < tokens.length; at++) {
      if (tokens[at].sort !== Sort.directive) continue;
      depth += OPENS.has(tokens[at].text) ? 1 : tokens[at].text === "endif" ? -1 : 0;
      if (depth === 0) return at > (this.at + tokens.length) / 2 || at === tokens.length - 1;
    }
    return false;
  }

  private know(name: string): Knowledge {
    const own = this.defined.get(name);
    if (own) return own;
    this.ownNames ??= new Set(
      this.tokens.filter(({ sort, text }) => sort === Sort.directive && text === "define").map((token) => this.nameAfter(token)),
    );
    return this.surroundings.know(name, this.ownNames.has(name));
  }

  private nameAfter(directive: Token): string {
    const start = operandOf(this.text, directive);
    return this.text.slice(start, endOfWord(this.text, start));
  }

  private afterName(directive: Token): string {
    return this.text.slice(endOfWord(this.text, operandOf(this.text, directive)), directive.end);
  }

  private join(all: readonly Branch[], before: Token | undefined, code: Token[]): void {
    const branches = all.filter(({ tokens }) => tokens.length);
    const after = this.tokens[this.at + 1];
    const isInList = !before || LIST_BOUNDARIES.has(before.text) || (before.text !== "do" && after?.text !== "else");
    if (isInList && branches.every(({ tokens }) => isWhole(tokens))) {
      for (const { tokens } of branches) append(code, tokens);
      return;
    }
    // Brackets that one conditional opens and another closes only add up if the same build is followed throughout.
    const main =
      branches.find(({ isTaken }) => isTaken) ??
      branches.find(({ tokens, isComment }) => !isComment && balanceOf(tokens) === 0 && !all.some(({ isTaken }) => isTaken));
    for (const branch of branches) {
      if (branch === main) continue;
      const completed = !before || BOUNDARIES.has(before.text) ? complete(branch, after) : undefined;
      if (completed) append(code, completed);
      else if (!branch.isComment) this.loose.push(branch.tokens);
    }
    if (main) append(code, main.tokens);
  }
}

function balanceOf(tokens: readonly Token[]): number {
  let balance = 0;
  for (const token of tokens) balance += nesting(token);
  return balance;
}

/** Whether a branch is a run of statements, declarations or list items, which another such run can follow. */
function isWhole(tokens: readonly Token[]): boolean {
  const last = tokens[tokens.length - 1];
  return last.text !== "{" && LIST_BOUNDARIES.has(last.text) && tokens[0].text !== "else" && balanceOf(tokens) === 0;
}

/** The branch with its brackets made to add up, if it then stands on its own. */
function complete({ tokens, isComment }: Branch, after: Token | undefined): Token[] | undefined {
  const last = tokens[tokens.length - 1];
  const lacksBody = last.text === ")" && after?.text === "{";
  if (tokens[0].sort > Sort.keyword || tokens[0].text === "else" || !(lacksBody || BOUNDARIES.has(last.text))) return undefined;
  const open: string[] = [];
  const kept = tokens.filter((token) => {
    if (nesting(token) > 0) open.push(CLOSERS[token.text]);
    return nesting(token) >= 0 || open.pop() !== undefined;
  });
  if (isComment && (open.length || kept.length < tokens.length)) return undefined;
  const isType = last.text === "{" && tokens.at(-2)?.text !== ")" && tokens.some(({ sort }) => sort === Sort.tag);
  for (const text of [...(lacksBody ? "{}" : ""), ...open.reverse(), ...(isType ? ";" : "")]) kept.push(madeToken(text, last));
  return kept;
}

/** The activity at an offset. */
export function activityAt(stretches: readonly Stretch[], offset: number): number {
  let activity: number = Activity.active;
  for (const stretch of stretches) {
    if (stretch.start > offset) break;
    if (offset < stretch.end) activity = Math.max(activity, stretch.activity);
  }
  return activity;
}
