// Calls that reach a function without naming it: through a member that it overrides, or a field in which it is stored.
import { NO_SYMBOL, type Graph, type Reference, type SymbolRef } from "../graph/graph.js";
import { isInjection } from "../graph/links.js";
import { isRunning, CALLABLE_KINDS, Modifier, TYPE_KINDS, type Confidence } from "../graph/vocabulary.js";
import type { WorkspaceView } from "./view.js";
import { ancestors, descendants, enclosingType, weaker } from "./hierarchy.js";

export type Code = Pick<WorkspaceView, "graph" | "lines">;

/** A member or field whose calls may run another symbol, or the symbol that they may run. */
export interface Dispatch {
  readonly symbol: SymbolRef;
  readonly confidence: Confidence;
}

export interface IndirectUse {
  readonly reference: Reference;
  /** The member or field that the reference names. */
  readonly through: SymbolRef;
  readonly confidence: Confidence;
}

/** `super.f()`, `super().f()`, `base.F()`, `parent::f()`: these run exactly the member that they name. */
const BASE_RECEIVER = /\b(?:super(?:\([^()]*\))?|base|parent)\s*(?:\.|::)\s*$/;
const OWN_RECEIVER = /(?:^|[^\w.>:\s]|(?<![.>:])\s|(?<![.>\w])(?:this|self|cls|Self)\s*(?:\.|->|::))$/;

/** The uses of base members and fields that may run `symbol`. With `isWide`, also where a container is known to give another. */
export function indirectUses(code: Code, symbol: SymbolRef, isWide: boolean = false): IndirectUse[] {
  const { graph } = code;
  const uses: IndirectUse[] = [];
  const add = (through: Dispatch, references: Reference[]): void => {
    for (const reference of references) {
      uses.push({ reference, through: through.symbol, confidence: weaker(through.confidence, reference.confidence) });
    }
  };
  if (canOverride(graph, symbol)) {
    const mayRun = dispatchTest(code, symbol, isWide);
    for (const base of ancestors(graph, symbol)) {
      add(base, graph.referencesTo(base.symbol, (kind) => isRunning(kind) || kind === "use").filter(mayRun));
    }
  }
  for (const field of fieldsHolding(graph, symbol))
    add(
      field,
      graph.referencesTo(field.symbol, (kind) => kind === "call"),
    );
  return uses;
}

/** What a use of a member or a call of a field may run in its place. */
export function dispatchTargets(code: Code, reference: Reference): Dispatch[] {
  const { graph } = code;
  const overriding = canOverride(graph, reference.to) ? descendants(graph, reference.to) : [];
  const stored = reference.kind === "call" ? storedIn(graph, reference.to) : [];
  return [...overriding.filter(({ symbol }) => dispatchTest(code, symbol)(reference)), ...stored];
}

function canOverride(graph: Graph, symbol: SymbolRef): boolean {
  return graph.kind(symbol) !== "constructor" && !TYPE_KINDS.has(graph.kind(symbol));
}

/** Tells which uses of a base member may run `override`. A sibling type's uses on itself, or on its base, never do. */
function dispatchTest({ graph, lines }: Code, override: SymbolRef, isWide: boolean = false): (use: Reference) => boolean {
  let family: Set<SymbolRef> | undefined;
  // A test may put its own stand-in anywhere.
  const mayBeGiven = isWide || graph.isTest(override);
  return (use) => {
    if (!mayBeGiven && isInjected(graph, use)) return false;
    const user = enclosingType(graph, use.from);
    if (user === NO_SYMBOL) return true;
    const base = graph.container(use.to);
    if (user === base || !ancestors(graph, user).some(({ symbol }) => symbol === base)) return true;
    const before = (lines(use.file)[use.line - 1] ?? "").slice(0, use.column - 1).slice(-200);
    const qualifier = /([\p{L}\w]+)\s*(?:\.|::)\s*$/u.exec(before)?.[1];
    if (BASE_RECEIVER.test(before)) return false;
    // Naming the type picks its member, but for an abstract one, which has nothing to run.
    if (qualifier === graph.name(base) && !(graph.modifiers(use.to) & Modifier.abstract)) return false;
    if (!OWN_RECEIVER.test(before)) return true;
    family ??= typesSharingInstances(graph, graph.container(override));
    return family.has(user);
  };
}

/** Whether a call's receiver is certain to come from a container. A link at the same place then leads to what runs. */
function isInjected(graph: Graph, { from, line, column }: Reference): boolean {
  let mayBe = false;
  graph.forEachOutgoing(from, (_to, kind, _confidence, at) => (mayBe ||= kind === "reaches" && at === line));
  return (
    mayBe && graph.referencesFrom(from).some((other) => other.line === line && other.column === column && isInjection(other.link))
  );
}

/** The types that an instance of `type` may also be: its subtypes, and their bases and its own, mixins included. */
export function typesSharingInstances(graph: Graph, type: SymbolRef): Set<SymbolRef> {
  const below = [type, ...descendants(graph, type).map(({ symbol }) => symbol)];
  return new Set([...below, ...below.flatMap((subtype) => ancestors(graph, subtype).map(({ symbol }) => symbol))]);
}

/** A `stores` reference stands at the position of the stored function's `use`. */
function fieldsHolding(graph: Graph, symbol: SymbolRef): Dispatch[] {
  if (!CALLABLE_KINDS.has(graph.kind(symbol))) return [];
  const storers = new Set<SymbolRef>();
  graph.forEachIncoming(symbol, (from, kind) => {
    if (kind === "use") graph.forEachOutgoing(from, (_to, other) => other === "stores" && storers.add(from));
  });
  const pairs = [...storers].flatMap((from) => storesOf(graph, from)).filter(({ value }) => value.to === symbol);
  return distinct(
    pairs.map(({ store, value }) => ({ symbol: store.to, confidence: weaker(store.confidence, value.confidence) })),
  );
}

export function storedIn(graph: Graph, field: SymbolRef): Dispatch[] {
  const storers = new Set<SymbolRef>();
  graph.forEachIncoming(field, (from, kind) => kind === "stores" && storers.add(from));
  const pairs = [...storers].flatMap((from) => storesOf(graph, from)).filter(({ store }) => store.to === field);
  return distinct(
    pairs.map(({ store, value }) => ({ symbol: value.to, confidence: weaker(store.confidence, value.confidence) })),
  );
}

function storesOf(graph: Graph, from: SymbolRef): { store: Reference; value: Reference }[] {
  const bound = graph.referencesFrom(from).filter((reference) => reference.to !== NO_SYMBOL);
  const values = new Map(bound.filter(({ kind }) => kind === "use").map((use) => [`${use.line}:${use.column}`, use]));
  return bound.flatMap((store) => {
    const value = store.kind === "stores" && values.get(`${store.line}:${store.column}`);
    return value ? [{ store, value }] : [];
  });
}

function distinct(dispatches: Dispatch[]): Dispatch[] {
  return [...new Map(dispatches.map((dispatch) => [dispatch.symbol, dispatch])).values()];
}
