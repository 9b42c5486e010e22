// Joins a call to a function: its arguments to the parameters, and the result to the call.
import { CONSTRUCTOR, Flag } from "../../../facts/facts.js";
import { SPREAD } from "../../../facts/nodes.js";
import {
  About,
  ANY_KEY,
  ARGUMENT_SIZE,
  DECORATING,
  EXACTLY,
  LAST,
  PARAMETER_SIZE,
  Reach,
  Shape,
  Sort,
  type Term,
} from "../terms.js";
import type { Cell } from "./cells.js";
import { declarationOf, feedEntry, keyIn, overridersOf, slotOf } from "./members.js";
import { feedReceiver, receiverAt, type Receiver } from "./receivers.js";
import type { Solver } from "./solver.js";
import type { Source, Thing, Value } from "./values.js";

const MAX_HELPERS = 8;

/** A call of one function. */
export interface Call {
  readonly file: Source;
  readonly term: Term;
  /** The parameter that its first argument fills. -1 where that argument is the receiver. */
  readonly offset: number;
}

/** A part of what a function returns: a parameter, its receiver, or a cell for all else. */
export type Returned = Parameter | Receiver | Cell;

interface Parameter {
  readonly place: number;
}

export type Visit = (code: Thing, given: number) => void;

/** Visits the functions that calling a value runs. */
export function forEachCallee(solver: Solver, value: Value, visit: Visit): void {
  if (value.kind === "instance") {
    const { callMember } = value.of.file;
    const found = callMember === undefined ? undefined : declarationOf(value, callMember);
    const code = found && solver.thingAt(found.file, found.term);
    if (code?.isFunction) visit(code, 0);
    return;
  }
  const [thing, given] = value.kind === "applied" ? [value.of, value.given] : [value, 0];
  if (thing.isFunction) return visit(thing, given);
  const owner = thing.shape === Shape.class ? thing.chain.find(({ members }) => members.has(CONSTRUCTOR)) : undefined;
  const code = owner && solver.thingAt(owner.file, owner.members.get(CONSTRUCTOR)!.terms.at(-1)!);
  if (code) visit(code, given);
}

/** Visits each call that a call term turns out to be, with the function that it runs. */
function forEachCall(solver: Solver, file: Source, term: Term, value: Value, visit: (code: Thing, call: Call) => void): void {
  const isOpen = !solver.thingAt(file, file.terms.a(term));
  forEachCallee(solver, value, (code, given) => {
    const call = callTo(code, file, term, given);
    if (isOpen && !fits(code, call)) return;
    visit(code, call);
    if (file.terms.c(term) !== EXACTLY) for (const other of overridersOf(solver, code)) visit(other, call);
  });
}

export function callTo(code: Thing, file: Source, term: Term, given: number): Call {
  const count = file.terms.length(file.terms.b(term)) / ARGUMENT_SIZE;
  const passesReceiver =
    count === parameterCount(code) + 1 && code.about(About.hasNamedReceiver) && code.file.rules.receiverName !== undefined;
  return { file, term, offset: passesReceiver ? -1 : given };
}

const parameterCount = ({ file: { terms }, term }: Thing): number => terms.length(terms.a(term)) / PARAMETER_SIZE;
const parameterAt = ({ file: { terms }, term }: Thing, place: number, field: number): number =>
  terms.item(terms.a(term), place * PARAMETER_SIZE + field);
const argumentCount = ({ file: { terms }, term }: Call): number => terms.length(terms.b(term)) / ARGUMENT_SIZE;
const argumentAt = ({ file: { terms }, term }: Call, index: number, field: number): number =>
  terms.item(terms.b(term), index * ARGUMENT_SIZE + field);
const labelAt = (call: Call, index: number): string => call.file.terms.string(argumentAt(call, index, 1));

function placeWhere(code: Thing, test: (name: string, flags: number) => boolean): number {
  for (let place = 0; place < parameterCount(code); place++)
    if (test(code.file.terms.string(parameterAt(code, place, 1)), parameterAt(code, place, 2))) return place;
  return -1;
}

/** The parameter that takes an argument which is not spread, or -1. */
function placeOf(code: Thing, call: Call, index: number): number {
  const label = labelAt(call, index);
  if (label === LAST) return parameterCount(code) > index ? parameterCount(code) - 1 : -1;
  if (label) {
    const named = placeWhere(code, (name, flags) => name === label && !(flags & Flag.rest));
    return named >= 0 ? named : placeWhere(code, (_, flags) => flags === (Flag.rest | Flag.keyword));
  }
  const wanted = index + call.offset;
  for (let place = 0; place <= wanted && place < parameterCount(code); place++) {
    const flags = parameterAt(code, place, 2);
    if (flags & Flag.keyword) break;
    if (place === wanted || flags & Flag.rest) return place;
  }
  return -1;
}

/**
 * Whether a call through a value can mean a function. One field often holds functions of two signatures, which the code tells
 * apart before it calls: `fn(error, request, response)` is no call of `(request, response) => …`.
 */
export function fits(code: Thing, call: Call): boolean {
  // A decorator that may be used with or without arguments returns what it decorates only in the second case.
  if (call.file.terms.c(call.term) === DECORATING && code.about(About.isDecorated)) return false;
  let shift = 0;
  for (let index = 0; index < argumentCount(call); index++) {
    if (labelAt(call, index) === SPREAD) break;
    // A method that is read from its class takes its receiver as one more argument.
    const isSpare = index === parameterCount(code) && code.about(About.hasNamedReceiver) && !labelAt(call, index);
    if (code.file.rules.checksArguments && !isSpare && placeOf(code, call, index) < 0) return false;
    const written = call.file.terms.string(argumentAt(call, index, 2));
    const place = written && !labelAt(call, index) ? placeWhere(code, (name) => name === written) : -1;
    if (place < 0 || place === index + call.offset) continue;
    if (place - index - call.offset === shift) return false;
    shift = place - index - call.offset;
  }
  return true;
}

/** Has a call pass its arguments to whatever it turns out to call. */
export function startCall(solver: Solver, file: Source, term: Term): void {
  solver.forEachValue(file, file.terms.a(term), (value) =>
    forEachCall(solver, file, term, value, (code, call) => connect(solver, code, call)),
  );
}

function connect(solver: Solver, code: Thing, call: Call): void {
  const { network } = solver;
  const { terms, cells } = code.file;
  (code.calls ??= []).push(call);
  for (let place = 0; place < parameterCount(code); place++) {
    const parameter = parameterAt(code, place, 0);
    if (parameterAt(code, place, 2) & Flag.rest) gather(solver, solver.thingAt(code.file, parameter), code, call, place);
    else if (network.isRead(cells[parameter]) && isParameterOf(code, parameter))
      feedParameter(solver, cells[parameter], code, call, place);
  }
  if (!terms.c(code.term)) return;
  gather(solver, solver.thingAt(code.file, code.about(About.arguments)), code, call, -1);
  const self = solver.cellOf(code.file, code.about(About.receiver));
  if (self && call.file.terms.c(call.term) > 0) network.feed(self, solver.cellOf(call.file, call.file.terms.c(call.term)));
  const templates = code.about(About.templates);
  for (let at = 0; at < terms.length(templates); at++) solver.run(code.file, terms.item(templates, at), { code, call });
}

export function isParameterOf(code: Thing, term: Term): boolean {
  const { terms } = code.file;
  return terms.sort(term) === Sort.parameter && terms.b(term) === code.term && terms.c(term) >= 0;
}

/** Fills the collection of a rest parameter, or with the place -1 that of all arguments. */
function gather(solver: Solver, rest: Thing | undefined, code: Thing, call: Call, place: number): void {
  if (!rest) return;
  for (let index = 0; index < argumentCount(call); index++) {
    const value = solver.cellOf(call.file, argumentAt(call, index, 0));
    const label = labelAt(call, index);
    if (!value) continue;
    if (label === SPREAD) solver.network.feed(slotOf(solver, rest, ANY_KEY), itemsOf(solver, value, rest.shape, [ANY_KEY]));
    else if (place < 0 || placeOf(code, call, index) === place) {
      const key = keyIn(code.file, label || String(index + call.offset - Math.max(place, 0)));
      solver.network.feed(slotOf(solver, rest, key), value);
    }
  }
}

function itemsOf(solver: Solver, spread: Cell, shape: Shape | undefined, keys: readonly string[]): Cell {
  return solver.network.newCell((items) =>
    solver.network.read(spread, (value) => {
      if (value.kind !== "thing" || (shape !== undefined && value.shape !== shape)) return;
      feedEntry(solver, items, value, value.shape === Shape.record ? keys.at(-1)! : keys[0], Reach.collections);
    }),
  );
}

/** The argument that a call writes for a parameter, or -1. */
export function argumentFor(code: Thing, call: Call, place: number): number {
  for (let index = 0, isSpread = false; index < argumentCount(call); index++) {
    const label = labelAt(call, index);
    isSpread ||= label === SPREAD;
    if (label !== SPREAD && (label || !isSpread) && placeOf(code, call, index) === place) return index;
  }
  return -1;
}

export const argumentTerm = (call: Call, index: number): Term => (index < 0 ? 0 : argumentAt(call, index, 0));
export const argumentText = (call: Call, index: number): string =>
  index < 0 ? "" : call.file.terms.string(argumentAt(call, index, 3));

export function feedParameter(solver: Solver, target: Cell, code: Thing, call: Call, place: number): void {
  const written = argumentFor(code, call, place);
  if (written >= 0) return solver.network.feed(target, solver.cellOf(call.file, argumentAt(call, written, 0)));
  for (let index = 0; index < argumentCount(call); index++) {
    const spread = labelAt(call, index) === SPREAD ? solver.cellOf(call.file, argumentAt(call, index, 0)) : undefined;
    if (!spread) continue;
    const keys = [String(place - index - call.offset), code.file.terms.string(parameterAt(code, place, 1))];
    const inCall = keys.map((key) => keyIn(call.file, key));
    solver.network.feed(target, itemsOf(solver, spread, place < index + call.offset ? Shape.record : undefined, inCall));
  }
}

/** `receiver` is for a known method. Any other is read from its receiver, which the callee then tells. */
export function feedResult(solver: Solver, target: Cell, file: Source, term: Term, receiver: Term = 0): void {
  solver.forEachValue(file, file.terms.a(term), (value) => {
    const made = value.kind === "applied" ? value.of : value;
    if (made.kind === "thing" && made.shape === Shape.class) return solver.network.add(target, made.instance(false));
    forEachCall(solver, file, term, value, (code, call) => feedReturned(solver, target, code, call, receiver));
  });
}

/** A function that returns its parameter, itself or through a helper, gives each caller that caller's own argument. */
function feedReturned(solver: Solver, target: Cell, code: Thing, call: Call, receiver: Term): void {
  for (const returned of returnedBy(solver, code)) {
    if (typeof returned === "number") solver.network.feed(target, returned);
    else if ("place" in returned) feedParameter(solver, target, code, call, returned.place);
    else feedReceiver(solver, target, returned, call, receiver);
  }
}

function returnedBy(solver: Solver, code: Thing, depth: number = 0): readonly Returned[] {
  if (code.returned) return code.returned;
  const { file } = code;
  const { terms } = file;
  const whole = solver.resultOf(code);
  // What a function that calls itself sees meanwhile.
  code.returned = whole ? [whole] : [];
  const parts = new Set<Returned | undefined>();
  const places = new Set<number>();
  const split = (term: Term): void => {
    const sort = terms.sort(term);
    const helper = sort === Sort.call && terms.b(term) && depth < MAX_HELPERS ? solver.thingAt(file, terms.a(term)) : undefined;
    const receiver = receiverAt(solver, code, term);
    if (receiver) parts.add(receiver);
    else if (sort === Sort.either) {
      for (let at = 0; at < terms.length(terms.a(term)); at++) split(terms.item(terms.a(term), at));
    } else if (isParameterOf(code, term) && !solver.isAssigned(file, term)) {
      if (!places.has(terms.c(term))) parts.add({ place: terms.c(term) });
      places.add(terms.c(term));
      parts.add(solver.cellOf(file, terms.a(term)));
    } else if (helper?.isFunction && helper.file === file && !overridersOf(solver, helper).length) {
      const inner = callTo(helper, file, term, 0);
      for (const part of returnedBy(solver, helper, depth + 1)) {
        if (typeof part === "number") parts.add(part);
        else if ("place" in part) split(argumentTerm(inner, argumentFor(helper, inner, part.place)));
        else parts.add(part.all);
      }
    } else parts.add(solver.cellOf(file, term));
  };
  split(terms.b(code.term));
  const known = [...parts].filter((part) => part !== undefined);
  return known.some((part) => typeof part !== "number") ? (code.returned = known) : code.returned;
}
