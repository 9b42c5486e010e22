// Applies `#if` and the other directives by blanking text, so that offsets stay and the grammar sees plain C#.
import { conditionHolds } from "../../boolean-conditions.js";

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** One way to read a file. */
export interface Reading {
  readonly text: string;
  /** The branches that no earlier reading took. Undefined for the first reading, which is the configured build's. */
  readonly fresh: readonly Span[] | undefined;
}

interface Branch extends Span {
  end: number;
  readonly isActive: boolean;
  readonly inner: Branch[][];
  isRead: boolean;
}

// Each reading costs a parse. Branches that are still unread after this many are reported.
const MAX_READINGS = 8;
/** Comments and strings are matched so that a `#` inside one is passed over. */
const CODE_TOKEN =
  /^[^\S\n]*#[^\n]*|\/\/[^\n]*|\/\*[^]*?\*\/|("{3,})[^]*?\1|@\$?"[^"]*(?:""[^"]*)*"|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'(?:[^'\\\n]|\\.)*'/gm;
/** Skipped code need not be C# at all. */
const SKIPPED_TOKEN = /^[^\S\n]*#[^\n]*/gm;
const DIRECTIVE = /^\s*#\s*(\w*)(.*?)(?:\/\/.*)?$/s;

/** The configured build first, and then further readings until every inactive branch has been in one. */
export function* readingsOf(text: string, defines: readonly string[], onUnread: (offset: number) => void): Generator<Reading> {
  if (text.search(SKIPPED_TOKEN) < 0) return yield { text, fresh: undefined };
  const { directives, chains } = scan(text, new Set(defines));
  for (let count = 0; count < MAX_READINGS && (!count || chains.flat().some(firstUnread)); count++) {
    const blanks = [...directives];
    const fresh: Span[] = [];
    const choose = (chain: readonly Branch[]): void => {
      const taken = (count ? chain.find(firstUnread) : undefined) ?? chain.find((branch) => branch.isActive);
      blanks.push(...chain.filter((branch) => branch !== taken));
      if (!taken) return;
      if (!taken.isRead) fresh.push(taken);
      taken.isRead = true;
      taken.inner.forEach(choose);
    };
    chains.forEach(choose);
    yield { text: blank(text, blanks), fresh: count ? fresh : undefined };
  }
  const unread = chains.flat().map(firstUnread).find(Boolean);
  if (unread) onUnread(unread.start);
}

function firstUnread(branch: Branch): Branch | undefined {
  return branch.isRead ? branch.inner.flat().map(firstUnread).find(Boolean) : branch;
}

function scan(text: string, defined: Set<string>): { directives: Span[]; chains: Branch[][] } {
  const directives: Span[] = [];
  const chains: Branch[][] = [];
  const open: Branch[][] = [];
  for (let at = 0; ;) {
    const isLive = open.every((chain) => chain.at(-1)!.isActive);
    const pattern = isLive ? CODE_TOKEN : SKIPPED_TOKEN;
    pattern.lastIndex = at;
    const token = pattern.exec(text);
    if (!token) return { directives, chains };
    at = pattern.lastIndex;
    const [, word, rest] = DIRECTIVE.exec(token[0]) ?? [];
    if (word === undefined) continue;
    directives.push({ start: token.index, end: at });
    if (word === "define" && isLive) defined.add(rest.trim());
    else if (word === "undef" && isLive) defined.delete(rest.trim());
    else if (word === "if") {
      const siblings = open.at(-1)?.at(-1)?.inner ?? chains;
      open.push([]);
      siblings.push(open.at(-1)!);
    }
    const chain = open.at(-1);
    if (!chain || !["if", "elif", "else", "endif"].includes(word)) continue;
    if (chain.length) chain.at(-1)!.end = token.index;
    if (word === "endif") open.pop();
    else {
      const isActive = !chain.some((branch) => branch.isActive) && (word === "else" || holds(rest, defined));
      chain.push({ start: at, end: text.length, isActive, inner: [], isRead: false });
    }
  }
}

function holds(condition: string, defined: ReadonlySet<string>): boolean {
  const written = condition.match(/[\p{L}\w]+|&&|\|\||[=!]=|[!()]/gu) ?? [];
  return conditionHolds(written, { or: "||", and: "&&", hasEquality: true }, (tokens) => {
    const name = tokens.next();
    return name === "true" || defined.has(name);
  });
}

function blank(text: string, spans: Span[]): string {
  let result = "";
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const from = Math.max(start, result.length);
    if (end > from)
      result += text.slice(result.length, from) + text.slice(from, end).replace(/[^\n]+/g, (line) => " ".repeat(line.length));
  }
  return result + text.slice(result.length);
}
