// Decides which declarations are symbols, merges the declarations of one symbol, and gives each its id.
import { MODIFIER_MASK, SYMBOL_KINDS, type SymbolKind } from "../../graph/vocabulary.js";
import { hashText, mixHash } from "../../base/hash.js";
import type { SymbolOutline } from "../../graph/extracted-file.js";
import type { Draft } from "./builder.js";
import { Flag, isFunctionLike, isTypeLike, type Scope } from "./facts.js";
import type { LineIndex } from "./line-index.js";

const LISTED_KINDS: ReadonlySet<string> = new Set(SYMBOL_KINDS);
const DATA_KINDS: ReadonlySet<string> = new Set<SymbolKind>(["field", "variable", "constant"]);
const MAX_SIGNATURE_LENGTH = 300;
const MAX_DOC_LENGTH = 4000;
const NO_LINES: readonly number[] = [];

/** The declarations of one symbol. */
interface Group {
  main: Draft;
  readonly all: Draft[];
  readonly index: number;
  /** What its id is unless an earlier symbol has the same, and how many have had it, this one included. */
  readonly plainId: string;
  readonly count: number;
  readonly localId: string;
  readonly idHash: number;
  /** The group before it whose plain id has the same hash. */
  readonly earlier: Group | undefined;
}

export interface Outline {
  readonly symbols: SymbolOutline[];
  /** By declaration: the symbol that owns the references made in it. */
  readonly owningSymbols: readonly number[];
}

/** Also fills in each draft's `symbol`, `identity`, `line` and `column`. */
export function buildOutline(filePath: string, drafts: readonly Draft[], scopes: readonly Scope[], lines: LineIndex): Outline {
  const groups = new Groups();
  const paths: string[] = [];
  const owningSymbols: number[] = [];
  for (let index = 0; index < drafts.length; index++) {
    const draft = drafts[index];
    const { container, kind, name } = draft;
    const outerPath = container ? paths[container.index] : "";
    const scope = scopes[draft.scope];
    const isLocal = (scope.kind === "function" || scope.kind === "block") && drafts[scope.owner].kind !== "type";
    if (isLocal || (container && container.flags & Flag.local)) draft.flags |= Flag.local;
    const isListed =
      !container ||
      (name !== "" && !(draft.flags & Flag.unlisted) && !(isLocal && DATA_KINDS.has(kind)) && LISTED_KINDS.has(kind));
    const isNamedInIds = isListed || (name !== "" && (kind === "namespace" || kind === "extension"));
    const path = !isNamedInIds ? outerPath : outerPath ? `${outerPath}.${name}` : name;
    // The members of `Box<int>` are not those of `Box`.
    const isSpecialised = draft.overload !== "" && draft.overload.startsWith("<") && (isTypeLike(draft) || kind === "extension");
    paths.push(isSpecialised ? path + draft.overload : path);
    if (isListed) draft.symbol = groups.add(draft, path + draft.overload);
    // A link may stand at a literal's key.
    if (isListed || (name !== "" && container?.kind === "object")) {
      draft.line = lines.lineAt(draft.offset);
      draft.column = draft.offset - lines.startOf(draft.line) + 1;
    }
    owningSymbols.push(isListed ? draft.symbol : owningSymbols[container!.index]);
  }
  assignIdentities(drafts, groups.all);
  return { symbols: groups.all.map((group) => symbolOf(group, filePath, owningSymbols, lines)), owningSymbols };
}

class Groups {
  readonly all: Group[] = [];
  private readonly lastByHash = new Map<number, Group>();

  /** Returns the index of the draft's symbol. */
  add(draft: Draft, plainId: string): number {
    const hash = plainId.length === draft.name.length ? draft.nameHash : hashText(plainId);
    const earlier = this.lastByHash.get(hash);
    let namesake = earlier;
    while (namesake && namesake.plainId !== plainId) namesake = namesake.earlier;
    if (namesake && isSameSymbol(namesake.main, draft)) {
      namesake.all.push(draft);
      if (namesake.main.flags & Flag.prototype && !(draft.flags & Flag.prototype)) namesake.main = draft;
      return namesake.index;
    }
    const count = namesake ? namesake.count + 1 : 1;
    const localId = namesake ? `${plainId}~${count}` : plainId;
    const idHash = namesake ? hashText(localId) : hash;
    const group = { main: draft, all: [draft], index: this.all.length, plainId, count, localId, idHash, earlier };
    this.lastByHash.set(hash, group);
    return this.all.push(group) - 1;
  }
}

function symbolOf(group: Group, filePath: string, owningSymbols: readonly number[], lines: LineIndex): SymbolOutline {
  const { main, all } = group;
  const { container } = all[0];
  const isAlone = all.length === 1;
  const doc = main.doc || isAlone ? main.doc : (all.find((draft) => draft.doc)?.doc ?? "");
  return {
    localId: group.localId,
    idHash: group.idHash,
    name: container ? main.name : filePath,
    nameHash: container ? main.nameHash : hashText(filePath),
    kind: main.kind as SymbolKind,
    modifiers: modifiersOf(main, all),
    parent: container ? owningSymbols[container.index] : -1,
    line: main.line,
    column: main.column,
    startLine: lines.lineAt(main.start),
    endLine: lines.lineAt(Math.max(main.start, main.end - 1)),
    start: main.start,
    end: main.end,
    signature: oneLine(main.signature),
    doc: doc.length > MAX_DOC_LENGTH ? doc.slice(0, MAX_DOC_LENGTH) : doc,
    otherLines: isAlone ? NO_LINES : [...new Set(all.map((draft) => draft.line))].filter((line) => line !== main.line),
  };
}

/** One deprecated overload does not make the function so. */
function modifiersOf(main: Draft, all: readonly Draft[]): number {
  if (all.length === 1) return main.flags & MODIFIER_MASK;
  const exported = all.some(({ flags }) => flags & Flag.exported) ? Flag.exported : 0;
  const deprecated = all.every((draft) => draft === main || draft.flags & Flag.deprecated) ? Flag.deprecated : 0;
  return (main.flags | exported | deprecated) & MODIFIER_MASK;
}

/** Two definitions stay two symbols, such as one for each platform. */
function isSameSymbol(first: Draft, second: Draft): boolean {
  if (isFunctionLike(first) !== isFunctionLike(second) || isTypeLike(first) !== isTypeLike(second)) return false;
  if (DATA_KINDS.has(first.kind) && DATA_KINDS.has(second.kind)) return first.scope === second.scope;
  if (first.kind === "namespace" && second.kind === "namespace") return true;
  const isSameSort = first.kind === second.kind || (first.meaning & second.meaning) !== 0;
  return isSameSort && ((first.flags | second.flags) & Flag.prototype) !== 0;
}

function assignIdentities(drafts: readonly Draft[], groups: readonly Group[]): void {
  const counts = new Map<number, number>();
  for (let index = 0; index < drafts.length; index++) {
    const draft = drafts[index];
    // Nothing outside a function can refer to its parameters and variables.
    if (draft.kind === "parameter" || (draft.symbol < 0 && draft.kind === "variable" && draft.flags & Flag.local)) {
      draft.identity = 0;
      continue;
    }
    let outer = draft.container;
    while (outer?.container && !outer.identity) outer = outer.container;
    const base = draft.symbol >= 0 ? groups[draft.symbol].idHash : mixHash(outer!.identity, draft.nameHash);
    const count = counts.get(base) ?? 0;
    counts.set(base, count + 1);
    draft.identity = mixHash(base, count);
  }
}

function oneLine(signature: string): string {
  const head = signature.length > 4 * MAX_SIGNATURE_LENGTH ? signature.slice(0, 4 * MAX_SIGNATURE_LENGTH) : signature;
  const line = /[\n\t]| {2}/.test(head)
    ? head
        .replace(/\s{2,}|[^\S \n]/g, (space) => (space.includes("\n") ? "\n" : " "))
        .replace(/(?<=[([])\n|,?\n(?=[)\]])/g, "")
        .replaceAll("\n", " ")
        .trim()
    : head.trim();
  return line.length > MAX_SIGNATURE_LENGTH || head !== signature ? `${line.slice(0, MAX_SIGNATURE_LENGTH - 1)}…` : line;
}
