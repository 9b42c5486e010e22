// A personalised PageRank, cut short: mass flows from the seeds for two steps, and only the fullest symbols pass it on.
// The ways in which it arrives are kept apart, since a function between two seeds says more than one beside them.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { isRunning, CALLABLE_KINDS, type ReferenceKind, TYPE_KINDS, isKeyedKind } from "../../graph/vocabulary.js";
import { bestOf } from "../search/best-of.js";

type Masses = Map<SymbolRef, number>;

export interface Walk {
  /** What reaches a symbol from the seeds that call it or pass it on, and from those that it calls. */
  readonly down: Masses;
  readonly up: Masses;
  /** The same, a step further. */
  readonly furtherDown: Masses;
  readonly furtherUp: Masses;
  /** Through a field or a constant that both use. */
  readonly across: Masses;
}

const SEEDS = 40;
const SYMBOLS_PER_STEP = 20;
/** The users of a function or a value that has more say nothing about a task. */
const MAX_CALLERS = 40;
const MAX_VALUE_USERS = 20;
const MAX_OVERRIDES = 6;
/** What a callee gets is divided by the number of its users, raised to this power: a hub is reached from every seed. */
const HUB_DISCOUNT = 0.7;
/** How readily the walk crosses a value that has none of the task's words. */
const BLIND_CROSSING = 0.2;
const MAX_COUNTED_REFERENCES = 300;
/** Thrown to leave a visit of a hub, which may have a hundred thousand references. */
const IS_HUB = new Error("hub");

export function hasCode(graph: Graph, symbol: SymbolRef): boolean {
  const kind = graph.kind(symbol);
  return CALLABLE_KINDS.has(kind) || kind === "property" || isKeyedKind(kind) || kind === "test";
}

/** `textOf` says how well a symbol's own words match, from 0 to 1. */
export function walkFrom(graph: Graph, seeds: Masses, textOf: (symbol: SymbolRef) => number): Walk {
  const links = new Links(graph);
  const walk: Walk = { down: new Map(), up: new Map(), furtherDown: new Map(), furtherUp: new Map(), across: new Map() };
  const stepUp = (from: SymbolRef, mass: number, into: Masses): void => {
    const { count, users } = links.usersOf(from);
    if (count < MAX_CALLERS) for (const user of users) add(into, user, mass / count);
  };
  // A function with many callees passes little on through each.
  const onward: Masses = new Map();
  for (const { symbol, score: mass } of bestOf(graph, seeds, SEEDS)) {
    const { callees, values } = links.usedBy(symbol);
    for (const callee of callees) {
      const { count } = links.usersOf(callee);
      add(walk.down, callee, mass / count ** HUB_DISCOUNT);
      add(onward, callee, mass / Math.sqrt(callees.size * count));
    }
    stepUp(symbol, mass, walk.up);
    const cross = (value: SymbolRef, share: number): void => {
      const { count, users } = links.usersOf(value);
      if (count < MAX_VALUE_USERS) for (const user of users) if (user !== symbol) add(walk.across, user, (mass * share) / count);
    };
    for (const value of values) {
      cross(value, (BLIND_CROSSING + textOf(value)) / Math.sqrt(values.size));
      // A function's limits and tables are a part of what it does.
      if (graph.kind(value) === "constant") add(walk.down, value, mass / links.usersOf(value).count ** HUB_DISCOUNT);
    }
    if (!hasCode(graph, symbol)) cross(symbol, 2);
  }
  for (const { symbol, score: mass } of bestOf(graph, onward, SYMBOLS_PER_STEP)) {
    const { callees } = links.usedBy(symbol);
    for (const callee of callees) add(walk.furtherDown, callee, mass / Math.sqrt(callees.size * links.usersOf(callee).count));
  }
  for (const { symbol, score: mass } of bestOf(graph, walk.up, SYMBOLS_PER_STEP)) stepUp(symbol, mass, walk.furtherUp);
  return walk;
}

function add(masses: Masses, symbol: SymbolRef, mass: number): void {
  masses.set(symbol, (masses.get(symbol) ?? 0) + mass);
}

/** A function that is used without a call is a callback. */
function isUse(kind: ReferenceKind): boolean {
  return isRunning(kind) || kind === "use" || kind === "stores";
}

interface Users {
  /** At least 1. */
  readonly count: number;
  /** Empty for a hub. */
  readonly users: ReadonlySet<SymbolRef>;
}

/** The graph as the walk sees it: tests use nothing, and a call of a method is one of its overrides too. */
class Links {
  private readonly users = new Map<SymbolRef, Users>();
  private readonly overrides = new Map<SymbolRef, SymbolRef[]>();

  constructor(private readonly graph: Graph) {}

  usedBy(symbol: SymbolRef): { callees: Set<SymbolRef>; values: Set<SymbolRef> } {
    const { graph } = this;
    const callees = new Set<SymbolRef>();
    const values = new Set<SymbolRef>();
    graph.forEachOutgoing(symbol, (other, kind) => {
      if (!isUse(kind)) return;
      const own = graph.kind(other);
      if (hasCode(graph, other)) callees.add(other);
      else if (!TYPE_KINDS.has(own) && own !== "file" && own !== "namespace") values.add(other);
    });
    for (const callee of [...callees]) for (const override of this.overridesOf(callee)) callees.add(override);
    callees.delete(symbol);
    return { callees, values };
  }

  usersOf(symbol: SymbolRef): Users {
    return this.users.get(symbol) ?? this.users.set(symbol, this.findUsers(symbol)).get(symbol)!;
  }

  private findUsers(symbol: SymbolRef): Users {
    const { graph } = this;
    const users = new Set<SymbolRef>();
    let references = 0;
    const visit = (other: SymbolRef, kind: ReferenceKind): void => {
      if (!isUse(kind) || other === symbol || graph.fileOf(other).isTest) return;
      if (++references > MAX_COUNTED_REFERENCES) throw IS_HUB;
      users.add(other);
    };
    try {
      graph.forEachIncoming(symbol, visit);
      for (const declaration of graph.kind(symbol) === "method" ? graph.declarations(symbol) : [])
        graph.forEachOutgoing(declaration, (base, kind) => kind === "overrides" && graph.forEachIncoming(base, visit));
    } catch (error) {
      if (error !== IS_HUB) throw error;
      return { count: 2 * MAX_COUNTED_REFERENCES, users: new Set() };
    }
    return { count: users.size || 1, users };
  }

  private overridesOf(symbol: SymbolRef): readonly SymbolRef[] {
    const { graph } = this;
    if (graph.kind(symbol) !== "method") return [];
    let found = this.overrides.get(symbol);
    if (!found) {
      const all: SymbolRef[] = [];
      graph.forEachIncoming(symbol, (other, kind) => kind === "overrides" && !graph.isTest(other) && all.push(other));
      this.overrides.set(symbol, (found = all.length > MAX_OVERRIDES ? [] : all.map((other) => graph.mainDeclaration(other))));
    }
    return found;
  }
}
