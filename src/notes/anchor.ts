// An anchor describes a symbol well enough to find it again under another name or in another file. When in doubt it finds
// nothing: an orphaned note says that it is lost, while a note on the wrong symbol is believed.
import { NO_SYMBOL, type GraphFile, type SymbolRef } from "../graph/graph.js";
import { nameOf } from "../base/paths.js";
import { likeness, type CodePrint } from "./code-print.js";
import { addressOf, familyOf, type Address, type Sightings } from "./sightings.js";

export interface Anchor extends CodePrint {
  /** The symbol's id when the anchor was made. */
  readonly target: string;
  readonly kind: string;
  readonly shape: number;
  readonly place: string;
  /** The ids of other symbols that had the same code then. None of them is a successor. */
  readonly twins: readonly string[];
  /** The same for those that only resembled it. */
  readonly lookalikes: readonly string[];
  /** There were more of either than are listed, so a resemblance proves little. */
  readonly common: boolean;
}

/** How many symbols are read and compared for one anchor. */
const MAX_COMPARED = 400;
const MAX_COMPARED_FILES = 80;
const MAX_LISTED = 12;
/** Below this many tokens, equal code is no coincidence worth following: `count = 0`, `pass`. */
const TELLING_SIZE = 12;
/** Code of this size is not written twice by chance. */
const UNMISTAKABLE_SIZE = 60;
const TELLING_SKETCH = 6;
const LIKENESS_WITH_SAME_NAME = 0.5;
const LIKENESS_WITH_NEW_NAME = 0.75;
/** Lookalikes are listed from a little below what would count later, because they get edited too. */
const LIKENESS_SLACK = 0.15;
/** The best candidate must lead the second by this much. */
const LEAD = 0.1;

/** With `known`, only the symbol's own file is searched for lookalikes, which is quick enough to do after every edit. */
export function anchorOf(sightings: Sightings, symbol: SymbolRef, known?: Anchor): Anchor {
  const { graph } = sightings.scope;
  const address = sightings.address(symbol);
  const print = sightings.print(symbol);
  const [kind, shape] = [graph.kind(symbol), sightings.shape(symbol)];
  const around = sightings.around(address, familyOf(kind), shape, known && [graph.fileOf(symbol)]);
  const twins = new Set(known?.hash === print.hash ? known.twins : []);
  const lookalikes = new Set(known && [...known.twins, ...known.lookalikes]);
  const limit = comparisonLimit(kind);
  for (const other of around.slice(0, limit)) {
    const [otherAddress, otherPrint] = [sightings.address(other), sightings.print(other, address.id)];
    const isAlike = likeness(print.sketch, otherPrint.sketch) >= likenessNeeded(address, otherAddress) - LIKENESS_SLACK;
    if (otherPrint.hash === print.hash) twins.add(otherAddress.id);
    else if (isAlike || otherAddress.qualifiedName === address.qualifiedName) lookalikes.add(otherAddress.id);
  }
  twins.delete(address.id);
  const others = [...lookalikes].filter((id) => id !== address.id && !twins.has(id));
  return {
    ...print,
    target: address.id,
    kind,
    shape,
    place: sightings.place(symbol),
    twins: [...twins].slice(0, MAX_LISTED),
    lookalikes: others.slice(0, MAX_LISTED),
    common: known?.common || around.length > limit || twins.size > MAX_LISTED || others.length > MAX_LISTED,
  };
}

export interface Successor {
  /** NO_SYMBOL unless one candidate stands out. */
  readonly symbol: SymbolRef;
  readonly candidates: number;
}

/** What became of a symbol whose id is gone. `later` is a newer anchor of the same symbol, which knows of newer lookalikes. */
export function successorOf(sightings: Sightings, anchor: Anchor, later?: Anchor, among?: readonly GraphFile[]): Successor {
  const { graph } = sightings.scope;
  const isFile = anchor.kind === "file";
  const address = addressOf(anchor.target, isFile);
  const strangers = new Set([...anchor.twins, ...anchor.lookalikes, ...(later?.lookalikes ?? [])]);
  const gone = [...strangers].filter((id) => graph.symbolWithId(id) === NO_SYMBOL).map((id) => addressOf(id, isFile));
  const scored = sightings
    .around(address, familyOf(anchor.kind), anchor.shape, among)
    .slice(0, comparisonLimit(anchor.kind))
    .flatMap((symbol) => {
      const candidate = sightings.address(symbol);
      const evidence = evidenceFor(sightings, anchor, address, symbol);
      const isExact = sightings.print(symbol, anchor.target).hash === anchor.hash;
      // Equal code outweighs the list of lookalikes, as when one of them was replaced by this symbol.
      const isRival = (id: string): boolean => (isExact ? anchor.twins.includes(id) : strangers.has(id));
      if (!evidence || isRival(candidate.id)) return [];
      const closeness = kinship(address, candidate);
      if (gone.some((other) => isRival(other.id) && kinship(other, candidate) >= closeness)) return [];
      return [{ symbol, score: evidence + closeness * LEAD * 1.5 }];
    })
    .sort((a, b) => b.score - a.score);
  const standsOut = scored.length === 1 || (scored.length > 1 && scored[0].score - scored[1].score >= LEAD);
  return { symbol: standsOut ? scored[0].symbol : NO_SYMBOL, candidates: scored.length };
}

/**
 * An id can pass to other code: a new function takes the old name, or `helper~2` shifts. Then the code itself, if it is
 * still in the file, has the better claim.
 */
export function rightfulHolder(sightings: Sightings, anchor: Anchor, holder: SymbolRef): SymbolRef {
  const print = sightings.print(holder, anchor.target);
  if (print.hash === anchor.hash || anchor.kind === "file") return holder;
  const { symbol } = successorOf(sightings, anchor, undefined, [sightings.scope.graph.fileOf(holder)]);
  if (symbol === NO_SYMBOL || sightings.print(symbol, anchor.target).hash !== anchor.hash) return holder;
  const hasSameName = sightings.address(symbol).qualifiedName === sightings.address(holder).qualifiedName;
  return hasSameName || likeness(anchor.sketch, print.sketch) < LIKENESS_WITH_SAME_NAME ? symbol : holder;
}

/** 0 when the symbol cannot be taken for the anchor's. */
function evidenceFor(sightings: Sightings, anchor: Anchor, address: Address, symbol: SymbolRef): number {
  const candidate = sightings.address(symbol);
  const print = sightings.print(symbol, anchor.target);
  const isHome = candidate.home === address.home;
  const hasSameName = candidate.qualifiedName === address.qualifiedName;
  const alike = likeness(anchor.sketch, print.sketch);
  if (print.hash === anchor.hash) {
    const isInPlace = isHome && candidate.container === address.container && sightings.place(symbol) === anchor.place;
    const isTelling = anchor.size >= (anchor.common ? UNMISTAKABLE_SIZE : TELLING_SIZE);
    const isSameMember = isHome && candidate.name === address.name && !hasContainer(sightings, address);
    const isMoved = hasSameName && (!anchor.common || address.container !== "" || nameOfFile(candidate) === nameOfFile(address));
    return isTelling || isInPlace || isSameMember || isMoved ? 2 : 0;
  }
  // Only its tag has changed, with its parameters or its overloads.
  if (isHome && hasSameName) return 1 + alike / 2;
  const isTelling = Math.min(anchor.sketch.length, print.sketch.length) >= TELLING_SKETCH;
  const isPlausible =
    !anchor.common || (hasSameName && address.container !== "") || (isHome && sightings.place(symbol) === anchor.place);
  return isTelling && isPlausible && alike >= likenessNeeded(address, candidate) ? alike : 0;
}

function hasContainer(sightings: Sightings, { file, container }: Address): boolean {
  return sightings.scope.graph.symbolWithId(container ? `${file}#${container}` : file) !== NO_SYMBOL;
}

function likenessNeeded(first: Address, second: Address): number {
  return first.qualifiedName === second.qualifiedName ? LIKENESS_WITH_SAME_NAME : LIKENESS_WITH_NEW_NAME;
}

/** How much of one address the other keeps. */
function kinship(first: Address, second: Address): number {
  const sameName = first.name === second.name;
  const sameContainer = first.container === second.container;
  return (
    2 * Number(sameName) +
    Number(sameContainer) +
    Number(first.home === second.home) +
    Number(nameOfFile(first) === nameOfFile(second))
  );
}

function nameOfFile({ file }: Address): string {
  return nameOf(file);
}

function comparisonLimit(kind: string): number {
  return kind === "file" ? MAX_COMPARED_FILES : MAX_COMPARED;
}
