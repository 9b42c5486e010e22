// Decides which declarations are symbols, merges the declarations of one symbol, and gives each its id.
import { MODIFIER_MASK, SYMBOL_KINDS, type SymbolKind } from "../../graph/vocabulary.js";
import { hashText, mixHash } from "../../hash.js";
import type { SymbolOutline } from "../extracted-file.js";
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
  readonly path: string;
  readonly index: number;
}

export interface Outline {
  readonly symbols: SymbolOutline[];
  /** By declaration: the symbol that owns the references made in it. */
  readonly owningSymbols: Int32Array;
}

/** Also fills in each draft's `symbol`, `identity`, `line` and `column`. */
export function buildOutline(filePath: string, drafts: readonly Draft[], scopes: readonly Scope[], lines: LineIndex): Outline {
  const groups: Group[] = [];
  const lastWithId = new Map<string, Group>();
  const paths: string[] = [];
  const owningSymbols = new Int32Array(drafts.length);
  for (const draft of drafts) {
    const { container } = draft;
    const outerPath = container ? paths[container.index] : "";
    const scopeKind = scopes[draft.scope].kind;
    const isLocal = (scopeKind === "function" || scopeKind === "block") && drafts[scopes[draft.scope].owner].kind !== "type";
    if (isLocal || (container && container.flags & Flag.local)) draft.flags |= Flag.local;
    const isListed =
      !container ||
      (LISTED_KINDS.has(draft.kind) &&
        draft.name !== "" &&
        !(draft.flags & Flag.unlisted) &&
        !(isLocal && DATA_KINDS.has(draft.kind)));
    const isNamedInIds = isListed || (draft.name !== "" && (draft.kind === "namespace" || draft.kind === "extension"));
    const path = (paths[draft.index] = !isNamedInIds ? outerPath : outerPath ? `${outerPath}.${draft.name}` : draft.name);
    // The members of `Box<int>` are not those of `Box`.
    if (draft.overload.startsWith("<") && (isTypeLike(draft) || draft.kind === "extension")) paths[draft.index] += draft.overload;
    if (isListed) {
      const id = path + draft.overload;
      let group = lastWithId.get(id);
      if (group && isSameSymbol(group.main, draft)) {
        group.all.push(draft);
        if (group.main.flags & Flag.prototype && !(draft.flags & Flag.prototype)) group.main = draft;
      } else {
        group = { main: draft, all: [draft], path, index: groups.length };
        groups.push(group);
        lastWithId.set(id, group);
      }
      draft.symbol = group.index;
      draft.line = lines.lineAt(draft.offset);
      draft.column = lines.columnAt(draft.offset);
    }
    owningSymbols[draft.index] = isListed ? draft.symbol : owningSymbols[container!.index];
  }
  const ids = distinctIds(groups);
  assignIdentities(drafts, ids);
  const symbols = groups.map(({ main, all, index }): SymbolOutline => {
    const { container } = all[0];
    return {
      localId: ids[index],
      name: container ? main.name : filePath,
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
      doc: (main.doc || (all.find((draft) => draft.doc)?.doc ?? "")).slice(0, MAX_DOC_LENGTH),
      otherLines: all.length > 1 ? [...new Set(all.map((draft) => draft.line))].filter((line) => line !== main.line) : NO_LINES,
    };
  });
  return { symbols, owningSymbols };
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

function distinctIds(groups: readonly Group[]): string[] {
  const counts = new Map<string, number>();
  return groups.map(({ path, main }) => {
    const id = path + main.overload;
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    return count === 1 ? id : `${id}~${count}`;
  });
}

function assignIdentities(drafts: readonly Draft[], ids: readonly string[]): void {
  const counts = new Map<number, number>();
  for (const draft of drafts) {
    // Nothing outside a function can refer to its parameters and variables.
    if (draft.kind === "parameter" || (draft.symbol < 0 && draft.kind === "variable" && draft.flags & Flag.local)) {
      draft.identity = 0;
      continue;
    }
    let outer = draft.container;
    while (outer?.container && !outer.identity) outer = outer.container;
    const base = draft.symbol >= 0 ? hashText(ids[draft.symbol]) : hashText(draft.name, outer!.identity);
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
