// Decides which symbol a note is on now, and whether that code has changed since the note was written.
import { RequestError } from "../base/errors.js";
import { NO_SYMBOL, type GraphFile, type SymbolRef } from "../graph/graph.js";
import { findSymbols, isUnknownId } from "../retrieve/naming/resolve.js";
import { anchorOf, rightfulHolder, successorOf, type Anchor } from "./anchor.js";
import { likeness } from "./code-print.js";
import type { NoteContent } from "./note-file.js";
import type { NoteState } from "../retrieve/note.js";
import type { Sightings } from "./sightings.js";
import { Trails } from "./trails.js";

export interface Placement {
  readonly symbol: SymbolRef;
  readonly target: string | null;
  readonly state: NoteState;
  /** What was written by hand as an id, and is not that of the symbol. */
  readonly unknownId?: string;
  /** For an orphan: nothing in the workspace resembled its code, so only files that change need another look. */
  readonly hadNoCandidate?: boolean;
}

export class Follower {
  constructor(
    private readonly sightings: Sightings,
    private readonly trails: Trails,
  ) {}

  /** `since` holds the note's last placement, and the files that have changed from then on. */
  place(id: string, content: NoteContent, since?: { placement: Placement; changed: ReadonlyMap<string, GraphFile> }): Placement {
    const { graph } = this.sightings.scope;
    const { target, anchor, member } = content;
    if (target === null) return { symbol: NO_SYMBOL, target, state: "current" };
    const key = Trails.keyOf(id, content);
    const trail = this.trails.get(key);
    if (since && this.isUndisturbed(target, since.placement, since.changed)) return since.placement;
    let symbol = this.byId(content, trail);
    let hadNoCandidate = true;
    const among = since?.placement.hadNoCandidate ? [...since.changed.values()] : undefined;
    for (const sought of [anchor, trail]) {
      if (!sought || symbol !== NO_SYMBOL || (among && !successorOf(this.sightings, sought, trail, among).candidates)) continue;
      const successor = successorOf(this.sightings, sought, trail);
      symbol = this.isIn(member, successor.symbol) ? successor.symbol : NO_SYMBOL;
      hadNoCandidate &&= successor.candidates === 0;
    }
    if (symbol === NO_SYMBOL) return { symbol, target: trail?.target ?? target, state: "orphaned", hadNoCandidate };
    const { id: present } = graph.symbol(symbol);
    const isStale = anchor !== undefined && this.sightings.print(symbol, anchor.target).hash !== anchor.hash;
    // While a note's file describes its symbol exactly, a trail adds something only after an edit nearby.
    if (since || trail || isStale || !anchor || present !== target)
      this.trails.set(key, anchorOf(this.sightings, symbol, trail ?? anchor));
    return { symbol, target: present, state: isStale ? "stale" : "current", unknownId: this.unknownIdOf(content) };
  }

  private isUndisturbed(written: string, { symbol, target }: Placement, changed: ReadonlyMap<string, GraphFile>): boolean {
    const { graph } = this.sightings.scope;
    if (symbol === NO_SYMBOL || graph.symbolWithId(target!) !== symbol || changed.has(graph.fileOf(symbol).path)) return false;
    return target === written || graph.symbolWithId(written) === NO_SYMBOL;
  }

  private unknownIdOf({ target, anchor, member }: NoteContent): string | undefined {
    const { graph } = this.sightings.scope;
    const isKnown = anchor || (member && graph.symbolWithId(`${member}/${target}`) !== NO_SYMBOL) || !isUnknownId(graph, target!);
    return isKnown ? undefined : target!;
  }

  private byId(content: NoteContent, trail: Anchor | undefined): SymbolRef {
    const { target, anchor, member } = content;
    const { graph } = this.sightings.scope;
    const withId = (id: string | undefined): SymbolRef => (id === undefined ? NO_SYMBOL : graph.symbolWithId(id));
    // An id that has had a symbol goes with that one, and not to a namesake that a looser reading finds.
    const isById = anchor || (trail && this.unknownIdOf(content));
    const [written, trailed] = [isById ? withId(target!) : this.named(target!, member), withId(trail?.target)];
    if (written === NO_SYMBOL) return trailed === NO_SYMBOL ? NO_SYMBOL : rightfulHolder(this.sightings, trail!, trailed);
    if (!anchor || this.sightings.print(written, anchor.target).hash === anchor.hash) return written;
    // The symbol had moved on, and its old id is back: as the same code on another branch, or as new code.
    const likenessOf = (symbol: SymbolRef): number => likeness(anchor.sketch, this.sightings.print(symbol, anchor.target).sketch);
    if (trailed !== NO_SYMBOL && trailed !== written && likenessOf(trailed) >= likenessOf(written)) return trailed;
    return rightfulHolder(this.sightings, anchor, written);
  }

  /** A member's note stays in that member, as it would if that were opened alone. */
  private isIn(member: string | undefined, symbol: SymbolRef): boolean {
    return !member || (symbol !== NO_SYMBOL && this.sightings.scope.graph.fileOf(symbol).path.startsWith(`${member}/`));
  }

  /** A person may name a target in any way that the tools take. */
  private named(written: string, member: string | undefined): SymbolRef {
    const { scope } = this.sightings;
    const exact = member ? scope.graph.symbolWithId(`${member}/${written}`) : NO_SYMBOL;
    if (exact !== NO_SYMBOL) return exact;
    try {
      const found = findSymbols(scope, written).filter((symbol) => this.isIn(member, symbol));
      return found.length === 1 ? found[0] : NO_SYMBOL;
    } catch (error) {
      if (error instanceof RequestError) return NO_SYMBOL;
      throw error;
    }
  }
}
