// What the members and entries of values hold.
import { MAX_SUBCLASSES } from "../caps.js";
import { About, ANY_KEY, KEY_MARK, MemberKind, Reach, Shape, STATIC_MARK } from "../terms.js";
import type { Cell } from "./cells.js";
import { addReceiver, receiverAt } from "./receivers.js";
import type { Solver } from "./solver.js";
import { type Declaration, type Instance, type Member, type Source, type Thing, thingOf, type Value } from "./values.js";

/** Before the name of the slot that holds a member's getters. */
const GETTER_MARK = "get ";
const NO_THINGS: readonly Thing[] = [];

export const getterName = (name: string): string => GETTER_MARK + name;

export function subclassesOf({ subclasses }: Thing): readonly Thing[] {
  return subclasses && subclasses.length <= MAX_SUBCLASSES ? subclasses : NO_THINGS;
}

/** The name under which a value keeps a member. */
export function nameOn(value: Value, name: string): string {
  return value.kind === "thing" && value.shape === Shape.class && value.file.separatesStatics ? STATIC_MARK + name : name;
}

export function slotOf(solver: Solver, thing: Thing, name: string): Cell {
  let slot = thing.slots?.get(name);
  if (slot) return slot;
  const member = thing.members.get(name);
  const isVariable =
    member?.kind === MemberKind.data && member.terms.length === 1 && solver.isVariable(thing.file, member.terms[0]);
  slot = isVariable ? solver.cellOf(thing.file, member.terms[0])! : solver.network.newCell();
  if (!isVariable) {
    for (const term of member?.terms ?? []) {
      const held = member!.kind === MemberKind.getter ? thing.file.terms.b(term) : term;
      solver.network.feed(slot, solver.cellOf(thing.file, held));
    }
  }
  (thing.slots ??= new Map()).set(name, slot);
  if (thing.contents) solver.network.feed(thing.contents, slot);
  return slot;
}

/** Whether statements can give it members, beyond the bases that it is declared with. */
export const takesPrototypes = (thing: Thing): boolean => thing.isCollection || thing.file.rules.membersAreEntries === true;

export function prototypesOf(solver: Solver, thing: Thing): Cell {
  return (thing.prototypes ??= solver.network.newCell());
}

export function selfOf(solver: Solver, thing: Thing): Cell {
  if (!thing.self)
    solver.network.add((thing.self = solver.network.newCell()), thing.shape === Shape.class ? thing.instance(true) : thing);
  return thing.self;
}

/**
 * Visits the things that may supply a member of a value. Code hides what is further up, but a base's methods may set a field as
 * well as a subclass's. Returns whether the search ended at a declaration.
 */
function forEachSupplier(value: Thing | Instance, name: string, visit: (thing: Thing, member?: Member) => void): boolean {
  const own = thingOf(value);
  for (const thing of own.chain) {
    const member = thing.members.get(name);
    visit(thing, member);
    if (member && (member.kind !== MemberKind.data || thing.shape !== Shape.class)) return true;
  }
  if (value.kind === "instance" && value.isOpen) for (const thing of subclassesOf(own)) visit(thing, thing.members.get(name));
  return false;
}

function cachedView(solver: Solver, value: Thing | Instance, key: string, define: (view: Cell) => void): Cell {
  let view = value.views?.get(key);
  if (!view) (value.views ??= new Map()).set(key, (view = solver.network.newCell(define)));
  return view;
}

/** What reading a member gives. */
export function viewOf(solver: Solver, value: Value, written: string): Cell | undefined {
  if (value.kind === "applied") return undefined;
  const isBare = value.kind === "thing" && value.isCollection && !value.file.rules.membersAreEntries;
  if (isBare) return undefined;
  const { network } = solver;
  const known = value.views?.get(written);
  return (
    known ??
    cachedView(solver, value, written, (view) => {
      const name = nameOn(value, written);
      const isStored = solver.storedNames.has(written) || written.startsWith(GETTER_MARK);
      const isDeclared = forEachSupplier(value, name, (thing, member) => {
        const getter = member?.kind === MemberKind.getter ? solver.thingAt(thing.file, member.terms[0]) : undefined;
        const receiver = getter?.isFunction ? receiverAt(solver, getter, getter.file.terms.b(getter.term)) : undefined;
        if (receiver && thingOf(value).chain.includes(thing)) addReceiver(solver, view, receiver, value);
        else if (member || isStored) network.feed(view, slotOf(solver, thing, name));
      });
      if (isDeclared) return;
      forEachPrototype(solver, value, (prototype) => network.feed(view, viewOf(solver, prototype, written)));
      if (!solver.mayHaveGetter(written)) return;
      network.read(viewOf(solver, value, getterName(written)), (getter) => {
        if (getter.kind === "thing" && getter.isFunction) network.feed(view, solver.resultOf(getter));
      });
    })
  );
}

function forEachPrototype(solver: Solver, value: Thing | Instance, visit: (prototype: Value) => void): void {
  for (const thing of thingOf(value).chain) {
    if (!thing.prototypes && !takesPrototypes(thing)) continue;
    solver.network.read(prototypesOf(solver, thing), (prototype) => {
      const isBase = value.kind === "instance" && prototype.kind === "thing" && prototype.shape === Shape.class;
      visit(isBase ? prototype.instance(false) : prototype);
    });
  }
}

/** What was stored under names that are not known, for a member that nothing declares. */
export function unnamedOf(solver: Solver, value: Value, name: string): Cell | undefined {
  if (value.kind === "applied" || thingOf(value).isCollection) return undefined;
  return cachedView(solver, value, ANY_KEY + name, (view) => {
    if (declarationOf(value, name)) return;
    for (const thing of thingOf(value).chain) solver.network.feed(view, slotOf(solver, thing, ANY_KEY));
    forEachPrototype(solver, value, (prototype) => solver.network.feed(view, unnamedOf(solver, prototype, name)));
  });
}

/** The members whose names start and end so. */
export function feedMatching(solver: Solver, target: Cell, value: Value, start: string, end: string): void {
  if (value.kind === "applied") return;
  const own = thingOf(value);
  const isOpen = value.kind === "instance" && value.isOpen;
  const prefix = nameOn(value, start);
  for (const thing of isOpen ? [...own.chain, ...subclassesOf(own)] : own.chain) {
    for (const name of thing.members.keys()) {
      if (name.length <= prefix.length + end.length || !name.startsWith(prefix) || !name.endsWith(end)) continue;
      const isInherited = own.chain.includes(thing);
      solver.network.feed(
        target,
        isInherited ? viewOf(solver, value, name.slice(prefix.length - start.length)) : slotOf(solver, thing, name),
      );
    }
  }
}

function contentsOf(solver: Solver, thing: Thing): Cell {
  if (thing.contents) return thing.contents;
  const { network } = solver;
  const contents = solver.network.newCell(() => {
    for (const name of thing.members.keys()) slotOf(solver, thing, name);
    forEachPrototype(solver, thing, (prototype) => feedEntry(solver, contents, prototype, ANY_KEY, Reach.any));
  });
  for (const slot of thing.slots?.values() ?? []) network.feed(contents, slot);
  return (thing.contents = contents);
}

export function feedEntry(solver: Solver, target: Cell, value: Value, key: string, reach: Reach): void {
  if (value.kind === "applied") return;
  const { network } = solver;
  const thing = thingOf(value);
  const { rules } = thing.file;
  if (reach === Reach.collections && !thing.isCollection) return;
  if (value.kind === "instance" && !rules.membersAreEntries) {
    const method = reach === Reach.loop ? rules.iteratorMember : rules.entryMember;
    if (!method) return;
    return network.read(viewOf(solver, value, method), (code) => {
      if (code.kind !== "thing" || !code.isFunction) return;
      if (reach !== Reach.loop) return network.feed(target, solver.resultOf(code));
      network.read(solver.resultOf(code), (items) => feedEntry(solver, target, items, ANY_KEY, Reach.collections));
    });
  }
  if (reach === Reach.loop && (thing.shape === Shape.record ? rules.iteratesKeys : !thing.isCollection)) return;
  const isTable = thing.isCollection || thing.shape === Shape.object;
  if (key === ANY_KEY && isTable) return network.feed(target, contentsOf(solver, thing));
  // With nothing known of the name, the declared members of a class or module are too many to mean.
  for (const holder of thing.chain) network.feed(target, slotOf(solver, holder, ANY_KEY));
  if (key !== ANY_KEY) network.feed(target, slotOf(solver, thing, key));
  forEachPrototype(solver, value, (prototype) => {
    if (prototype.kind === "thing" && key !== ANY_KEY) network.feed(target, slotOf(solver, prototype, key));
    if (prototype.kind !== "applied") network.feed(target, slotOf(solver, thingOf(prototype), ANY_KEY));
  });
}

export function keyIn({ rules }: Source, text: string): string {
  return rules.membersAreEntries ? text : KEY_MARK + text;
}

/** The nearest declaration of a member. */
export function declarationOf(value: Value, written: string): Declaration | undefined {
  if (value.kind === "applied") return undefined;
  if (value.kind === "instance" && value.declarations?.has(written)) return value.declarations.get(written);
  let found: Declaration | undefined;
  forEachSupplier(value, nameOn(value, written), ({ file }, member) => {
    if (member) found ??= { file, term: member.terms.at(-1)!, kind: member.kind };
  });
  if (value.kind === "instance") (value.declarations ??= new Map()).set(written, found);
  return found;
}

/** The same through the prototypes that are known by now, of which there may be several. */
export function forEachDeclaration(
  solver: Solver,
  value: Value,
  name: string,
  visit: (found: Declaration) => void,
  seen?: Set<Value>,
): void {
  const own = declarationOf(value, name);
  if (own) return visit(own);
  for (const { prototypes } of thingOf(value).chain) {
    for (const other of solver.network.valuesIn(prototypes)) {
      seen ??= new Set([value]);
      if (seen.size < seen.add(other).size) forEachDeclaration(solver, other, name, visit, seen);
    }
  }
}

export const ownerOf = (solver: Solver, method: Thing): Thing | undefined =>
  solver.thingAt(method.file, method.about(About.owner));
export const nameOf = (method: Thing): string => method.file.terms.string(method.about(About.name));

/** The methods that may run in a method's place. */
export function overridersOf(solver: Solver, method: Thing): readonly Thing[] {
  if (method.overriders) return method.overriders;
  const owner = ownerOf(solver, method);
  if (!owner?.subclasses) return (method.overriders = NO_THINGS);
  const name = nameOf(method);
  return (method.overriders = subclassesOf(owner).flatMap(({ file, members }) => {
    const other = solver.thingAt(file, members.get(name)?.terms.at(-1) ?? 0);
    return other?.isFunction ? [other] : [];
  }));
}
