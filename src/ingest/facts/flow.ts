// What is known of variables at the point that an extractor has reached: their last assignments and narrowings.
import type { NodeId } from "./facts.js";
import type { NodeBuilder } from "./nodes.js";

/** By name or dotted path. A path that is absent has its declared type. Undefined where the code cannot be reached. */
export type FlowState = ReadonlyMap<string, NodeId> | undefined;

// Joining costs as much as the state is large, and a function that tracks more than this is a table of data.
const MAX_TRACKED = 200;

export class Flow {
  private values: Map<string, NodeId> | undefined = new Map();
  /** Whether a saved state is the same object as `values`, which must then be copied before it changes. */
  private isShared: boolean = false;

  constructor(private readonly nodes: NodeBuilder) {}

  get isEmpty(): boolean {
    return !this.values?.size;
  }

  get(path: string): NodeId {
    return this.values?.get(path) ?? 0;
  }

  /** Records a narrowing. */
  set(path: string, value: NodeId): void {
    if (!this.values || (!value && !this.values.has(path))) return;
    const values = this.writable();
    if (value && (values.size < MAX_TRACKED || values.has(path))) values.set(path, value);
    else values.delete(path);
  }

  /** Records an assignment, which also ends what was known of the members under `path`. */
  assign(path: string, value: NodeId): void {
    for (const known of this.values?.keys() ?? []) {
      if (known.length > path.length && known[path.length] === "." && known.startsWith(path)) this.writable().delete(known);
    }
    this.set(path, value);
  }

  /** After a return, throw, break or continue. */
  stop(): void {
    this.values = undefined;
  }

  save(): FlowState {
    this.isShared = true;
    return this.values;
  }

  restore(state: FlowState): void {
    this.values = state as Map<string, NodeId> | undefined;
    this.isShared = true;
  }

  /** Runs `body` from `state`, and returns the state at its end. */
  branch(state: FlowState, body: () => void): FlowState {
    this.restore(state);
    body();
    return this.save();
  }

  /**
   * Goes on from wherever one of the branches ended. A path that only some branches know goes back to its declared
   * type, unless `declared` gives the node to stand for it in the other branches.
   */
  join(branches: readonly FlowState[], declared?: (path: string) => NodeId | undefined): void {
    const live = [...new Set(branches)].filter((state) => state !== undefined);
    if (live.length < 2) return this.restore(live[0]);
    const joined = new Map<string, NodeId>();
    for (const state of live) {
      for (const [path, value] of state) {
        if (joined.has(path)) continue;
        const values = live.map((other) => other.get(path) ?? 0);
        if (values.every((other) => other === value)) joined.set(path, value);
        else if (values.every(Boolean)) joined.set(path, this.nodes.union(this.withoutEndedNarrowings(values)));
        else {
          const otherwise = declared?.(path);
          if (otherwise) joined.set(path, this.nodes.union([...this.withoutEndedNarrowings(values), otherwise]));
        }
      }
    }
    this.values = joined;
    this.isShared = false;
  }

  /** That a value was a Dog in one branch says nothing once a branch joins in which it may be anything. */
  private withoutEndedNarrowings(values: readonly NodeId[]): readonly NodeId[] {
    const narrowings = values.map((value) => this.nodes.narrowingOf(value));
    const isOpen = (value: NodeId, i: number): boolean =>
      !value || narrowings[i]?.isPositive === false || narrowings.some((narrowing) => narrowing?.origin === value);
    const hasEnded = values.some(isOpen) && narrowings.some((narrowing) => narrowing?.isPositive);
    return hasEnded ? values.map((value, i) => narrowings[i]?.origin ?? value) : values;
  }

  private writable(): Map<string, NodeId> {
    if (this.isShared) this.values = new Map(this.values);
    this.isShared = false;
    return this.values!;
  }
}
