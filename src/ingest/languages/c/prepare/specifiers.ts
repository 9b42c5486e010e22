// A declaration has room for one type and one name. Where more words stand in a row, the extra ones are macros that were
// defined out of sight, as in `static int __init probe(void)`, and the likeliest of them are set aside.
import { type Cursor, macroLikeness } from "./cursor.js";
import { Sort, UNKNOWN_TYPE } from "./tokens.js";

/** `decorator` is a macro with arguments, which may also stand for the type. */
type PartKind = "name" | "type" | "qualifier" | "star" | "decorator";

interface Part {
  readonly kind: PartKind;
  readonly from: number;
  readonly to: number;
  isDropped: boolean;
}

export interface RunOptions {
  /** Outside functions, where macros with arguments can be told from calls. */
  readonly isDeclaration?: boolean;
  /** The class whose constructors need no type. */
  readonly className?: string;
  /** The type has been written already, as before the names that follow a struct's body. */
  readonly hasType?: boolean;
}

const STARS = new Set(["*", "&", "&&"]);
const NO_OPTIONS: RunOptions = {};

/** Copies the run of specifiers and the declarator's name that start at `from`. Returns the index after them. */
export function copySpecifiers(cursor: Cursor, from: number, options: RunOptions = NO_OPTIONS): number {
  const parts = readParts(cursor, from, options);
  if (!parts.length) return from;
  const end = parts[parts.length - 1].to;
  const standIn = dropExtraWords(cursor, parts, end, options);
  for (const part of parts) {
    if (part.isDropped) cursor.setAside(part.from, part.to);
    else cursor.copy(part.from, part.to);
    if (part === standIn) cursor.make(UNKNOWN_TYPE, part.from, Sort.name);
  }
  return end;
}

function readParts(cursor: Cursor, from: number, { isDeclaration, className }: RunOptions): Part[] {
  const parts: Part[] = [];
  const words: Part[] = [];
  for (let at = from; ;) {
    const { sort, text } = cursor.at(at);
    let kind: PartKind;
    let to = at + 1;
    if (sort === Sort.qualifier) {
      kind = "qualifier";
      if (cursor.sort(to) === Sort.string || (text === "explicit" && cursor.text(to) === "(")) to = cursor.after(to);
    } else if (sort === Sort.primitive) kind = "type";
    else if (text === "decltype") [kind, to] = ["type", cursor.afterName(cursor.after(to) - 1)];
    else if (sort === Sort.tag) {
      kind = "type";
      if (cursor.sort(to) === Sort.tag) to++;
      if (cursor.sort(to) === Sort.name || cursor.text(to) === "::") to = cursor.afterName(to);
      else if (text === "typename" && cursor.text(to) === "[") to = cursor.after(to);
    } else if (STARS.has(text)) kind = "star";
    else if (sort === Sort.name || (text === "::" && cursor.isCpp)) {
      kind = "name";
      to = isDeclaration || cursor.text(to) === "::" || text === "::" || parts.length ? cursor.afterName(at) : to;
      if (isDeclaration && to === at + 1 && text !== className && isDecorator(cursor, at, words))
        [kind, to] = ["decorator", cursor.after(to)];
    } else return parts;
    // A macro's `extern "C"` may land among the other specifiers.
    parts.push({ kind, from: at, to, isDropped: kind === "decorator" || (text === "extern" && to > at + 1) });
    if (isDeclaration && (kind === "name" || kind === "type")) words.push(parts[parts.length - 1]);
    at = to;
  }
}

/** `words` are the names and types before it. */
function isDecorator(cursor: Cursor, at: number, words: readonly Part[]): boolean {
  if (cursor.text(at + 1) !== "(" || !macroLikeness(cursor.text(at)) || cursor.text(at + 2) === "*") return false;
  const next = cursor.after(at + 1);
  const isFollowed = cursor.text(next) === "*" || (cursor.sort(next) <= Sort.qualifier && cursor.text(next) !== "const");
  if (isFollowed && !words.length) return true;
  if (looksLikeParameters(cursor, at + 1)) return false;
  const last = words.at(-1);
  return isFollowed || (words.length > 1 && last!.kind === "name" && macroLikeness(cursor.text(last!.from)) === 0);
}

/** Whether the parentheses at `open` could only hold parameters, and not the arguments of a macro or a constructor. */
export function looksLikeParameters(cursor: Cursor, open: number): boolean {
  const { sort, text } = cursor.at(open + 1);
  if (sort !== Sort.name) return sort <= Sort.qualifier || text === ")" || text === "...";
  const next = cursor.afterName(open + 1);
  return cursor.sort(next) <= Sort.qualifier || STARS.has(cursor.text(next));
}

/** Marks the parts to set aside. Returns the one that has to stand for the type, if any. */
function dropExtraWords(cursor: Cursor, parts: readonly Part[], end: number, options: RunOptions): Part | undefined {
  const likeness = ({ from, to }: Part): number => (to > from + 1 ? 0 : macroLikeness(cursor.text(from)));
  const keep = (names: readonly Part[], count: number): void => {
    if (names.length <= count) return;
    const ranked = names.map((name) => ({ name, rank: likeness(name) })).sort((a, b) => b.rank - a.rank);
    for (const { name } of ranked.slice(0, names.length - count)) name.isDropped = true;
  };
  const firstStar = parts.findIndex(({ kind }) => kind === "star");
  const lastStar = parts.findLastIndex(({ kind }) => kind === "star");
  const namesIn = (from: number, to: number): Part[] => parts.slice(from, to).filter(({ kind }) => kind === "name");
  const lastType = parts.findLastIndex(({ kind }) => kind === "type");
  const hasType = options.hasType || lastType >= 0;
  keep(namesIn(0, Math.max(0, lastType)), 0);
  const names = namesIn(lastType + 1, firstStar < 0 ? parts.length : firstStar);
  const last = names.at(-1);
  const follower = cursor.text(end);
  // In `Parser parser(*input);` the parentheses hold an argument.
  const pointsOn =
    follower === "(" && cursor.text(end + 1) === "*" && (!cursor.isCpp || /^[([]$/.test(cursor.text(cursor.after(end))));
  let room = 2;
  if (firstStar >= 0) {
    // Only a declaration has a word between two stars that goes unmultiplied.
    if (hasType || options.isDeclaration) keep(namesIn(firstStar, lastStar), 0);
    const after = namesIn(lastStar, parts.length);
    keep(after, pointsOn ? 0 : 1);
    room = 1;
  } else if (follower === "operator" || follower === "~") {
    room = Number(follower === "operator" && cursor.sort(end + 1) > Sort.qualifier);
    if (last && cursor.text(end - 1) === "::") room++;
  } else if (follower === "(") {
    if (pointsOn || (last && isConstructorName(cursor, last, options.className))) room = 1;
  } else if (follower === ")" && cursor.text(parts[0].from - 1) === "(" && names.some((name) => likeness(name) === 3)) {
    const isCast = cursor.sort(parts[0].from - 2) !== Sort.name && cursor.text(parts[0].from - 2) !== ")";
    if (isCast) room = 1;
  }
  if (
    options.hasType &&
    firstStar < 0 &&
    names.length === 1 &&
    likeness(last!) === 4 &&
    /packed|align/i.test(cursor.text(last!.from))
  )
    room = 1;
  const lacksType = !hasType && names.length < room;
  keep(names, Math.max(0, room - Number(hasType)));
  return lacksType ? parts.find(({ kind }) => kind === "decorator") : undefined;
}

function isConstructorName(cursor: Cursor, { from, to }: Part, className: string | undefined): boolean {
  const name = cursor.text(to - 1);
  if (to === from + 1) return name === className;
  for (let at = from; at < to - 1; at++) if (cursor.text(at) === name || cursor.text(at) === "~") return true;
  return false;
}
