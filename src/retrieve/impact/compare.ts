// Pairs the symbols before a change with those after it, and says what became of each.
import { CALLABLE_KINDS } from "../../graph/vocabulary.js";
import { groupBy } from "../../base/group-by.js";
import type { SymbolVersion } from "./versions.js";

export type ChangeKind = "added" | "removed" | "renamed" | "moved" | "signature" | "body";

export interface SymbolChange {
  readonly change: ChangeKind;
  readonly before?: SymbolVersion;
  readonly after?: SymbolVersion;
  /** Set when it only shares the fate of the symbol around it. */
  readonly isCarried: boolean;
}

/** Whether the symbol is no longer found under its old name and place. */
export function isGone(change: SymbolChange | undefined): boolean {
  return change?.change === "removed" || change?.change === "renamed" || change?.change === "moved";
}

/** The share of words that a renamed symbol must keep, when it was also edited. */
const RENAME_LIKENESS = 0.75;
/** Below this many distinct words, two bodies are alike by chance. */
const RENAME_LEAST_WORDS = 8;
const MOST_RENAME_COMPARISONS = 200_000;

/** Both lists hold the symbols of all changed files, parents before children, and no files. */
export function compareSymbols(before: readonly SymbolVersion[], after: readonly SymbolVersion[]): SymbolChange[] {
  const partners = new Map<SymbolVersion, SymbolVersion>();
  const pair = (old: SymbolVersion, now: SymbolVersion): void => void partners.set(old, now).set(now, old);
  const single = (symbols: readonly SymbolVersion[]): SymbolVersion[] => symbols.filter((symbol) => !partners.has(symbol));
  const pairBy = (keyOf: (symbol: SymbolVersion, isOld: boolean) => string, mustBeUnique = false): void => {
    const [olds, news] = [
      groupBy(single(before), (symbol) => keyOf(symbol, true)),
      groupBy(single(after), (symbol) => keyOf(symbol, false)),
    ];
    for (const [key, group] of olds) {
      const others = news.get(key) ?? [];
      if (mustBeUnique && (group.length > 1 || others.length > 1)) continue;
      group.forEach((old, index) => others[index] && pair(old, others[index]));
    }
  };
  /** The id that a symbol's container has after the change. */
  const place = (symbol: SymbolVersion, isOld: boolean): string => ((isOld && partners.get(symbol.parent!)) || symbol.parent!).id;
  const pairMembers = (): void => {
    // Overload tags and `~2` shift when a sibling comes or goes, so equal text counts for more than an equal id.
    pairBy((symbol, isOld) => `${place(symbol, isOld)}\0${symbol.name}\0${symbol.whole}`);
    pairBy((symbol, isOld) => `${place(symbol, isOld)}\0${symbol.name}\0${symbol.signature}`);
    pairBy((symbol) => symbol.id);
    pairBy((symbol, isOld) => `${place(symbol, isOld)}\0${symbol.name}`);
  };
  pairMembers();
  pairBy((symbol) => `${symbol.kind}\0${symbol.name}\0${symbol.whole}`, true);
  pairBy((symbol, isOld) => `${symbol.kind}\0${isSubstantial(symbol) ? "" : place(symbol, isOld)}\0${nameless(symbol)}`, true);
  pairBy((symbol) => `${symbol.kind}\0${symbol.name}\0${symbol.parent!.kind === "file" ? "" : symbol.parent!.name}`, true);
  pairMembers();
  for (const [old, now] of lookAlikes(single(before), single(after), place))
    if (!partners.has(old) && !partners.has(now)) pair(old, now);
  pairMembers();

  const isAlone = (symbol: SymbolVersion): boolean => symbol.kind !== "file" && !partners.has(symbol);
  const changes = after.flatMap((now): SymbolChange[] => {
    const old = partners.get(now);
    if (!old) return [{ change: "added", after: now, isCarried: isAlone(now.parent!) }];
    const change = changeBetween(old, now, place(old, true) !== now.parent!.id);
    return change ? [{ change, before: old, after: now, isCarried: false }] : [];
  });
  const removed = single(before).map((old): SymbolChange => ({
    change: "removed",
    before: old,
    isCarried: isAlone(old.parent!),
  }));
  return [...removed, ...changes];
}

function changeBetween(old: SymbolVersion, now: SymbolVersion, hasMoved: boolean): ChangeKind | undefined {
  if (old.name !== now.name) return "renamed";
  if (hasMoved) return "moved";
  if (old.kind !== now.kind || old.modifiers !== now.modifiers || spaceless(old.signature) !== spaceless(now.signature))
    return "signature";
  if (old.own.join("\n") === now.own.join("\n")) return undefined;
  // A long signature is cut short in an outline, so the parameters are compared in full.
  return CALLABLE_KINDS.has(now.kind) && parameterText(old) !== parameterText(now) ? "signature" : "body";
}

function spaceless(text: string): string {
  return text.replace(/\s+/g, "").replaceAll(",)", ")");
}

function parameterText({ whole, name, signature }: SymbolVersion): string {
  if (!signature.endsWith("…")) return "";
  const start = whole.indexOf("(", whole.indexOf(name));
  let end = start;
  for (let depth = 0; start >= 0 && end < whole.length; end++) {
    if (whole[end] === "(") depth++;
    else if (whole[end] === ")" && --depth === 0) break;
  }
  return spaceless(whole.slice(start, end + 1));
}

function nameless(symbol: SymbolVersion): string {
  return symbol.whole
    .split(/([\p{L}\w$]+)/u)
    .map((word) => (word === symbol.name ? "" : word))
    .join("");
}

function wordsOf(symbol: SymbolVersion): Set<string> {
  return new Set(nameless(symbol).match(/[\p{L}\w$]+/gu));
}

function isSubstantial(symbol: SymbolVersion): boolean {
  return wordsOf(symbol).size >= RENAME_LEAST_WORDS;
}

/** Pairs in one container that share most of their words, the most alike first. */
function lookAlikes(
  olds: SymbolVersion[],
  news: SymbolVersion[],
  place: (symbol: SymbolVersion, isOld: boolean) => string,
): SymbolVersion[][] {
  const candidates = groupBy(news, (symbol) => `${symbol.kind}\0${place(symbol, false)}`);
  const words = new Map([...olds, ...news].map((symbol) => [symbol, wordsOf(symbol)]));
  const scored: { pair: SymbolVersion[]; likeness: number }[] = [];
  let comparisons = 0;
  for (const old of olds) {
    const oldWords = [...words.get(old)!];
    if (oldWords.length < RENAME_LEAST_WORDS || comparisons > MOST_RENAME_COMPARISONS) continue;
    for (const now of candidates.get(`${old.kind}\0${place(old, true)}`) ?? []) {
      comparisons++;
      const shared = oldWords.filter((word) => words.get(now)!.has(word)).length;
      const likeness = shared / (oldWords.length + words.get(now)!.size - shared);
      if (likeness >= RENAME_LIKENESS) scored.push({ pair: [old, now], likeness });
    }
  }
  return scored.sort((a, b) => b.likeness - a.likeness).map(({ pair }) => pair);
}
