// Works out what the terms of one family's files hold. It starts from nothing and goes through the files in order, so the same
// terms give the same result whatever edits led to them.
import { MAX_STEPS_PER_TERM, MIN_STEPS } from "../caps.js";
import { About, ANY_KEY, ARGUMENT_SIZE, MEMBER_SIZE, Reach, Shape, Sort, STATIC_MARK, Store, type Term } from "../terms.js";
import {
  argumentFor,
  argumentTerm,
  argumentText,
  type Call,
  feedParameter,
  feedResult,
  isParameterOf,
  startCall,
} from "./calls.js";
import { type Cell, Network } from "./cells.js";
import {
  feedEntry,
  feedMatching,
  getterName,
  keyIn,
  nameOn,
  prototypesOf,
  selfOf,
  slotOf,
  subclassesOf,
  takesPrototypes,
  unnamedOf,
  viewOf,
} from "./members.js";
import { Applied, type FlowFile, type Source, Thing, thingOf, type Value } from "./values.js";

/** The call for which a statement about parameters is run. */
interface Context {
  readonly code: Thing;
  readonly call: Call;
}

/** A term in the file that declares it. */
interface Operand {
  readonly file: Source;
  readonly term: Term;
}

export class Solver {
  readonly network: Network;
  readonly files: readonly Source[];
  /** The names of the members that are declared, and of those that a statement may store. No other name holds anything. */
  readonly declaredNames = new Set<string>();
  readonly storedNames = new Set<string>();
  private hasGetters: boolean = false;
  private readonly byPath: ReadonlyMap<string, Source>;
  private readonly assigned = new Set<Cell>();

  constructor(files: readonly FlowFile[]) {
    this.files = files.map(({ path, terms, rules, callMember, separatesStatics }) => {
      const definition = (cell: Cell, term: Term): void => this.define(cell, file, term);
      const [cells, things] = [new Int32Array(terms.count), new Array<Thing | undefined>(terms.count)];
      const file: Source = { path, terms, rules, callMember, separatesStatics, cells, things, definition };
      return file;
    });
    this.byPath = new Map(this.files.map((file) => [file.path, file]));
    const steps = MIN_STEPS + MAX_STEPS_PER_TERM * files.reduce((sum, { terms }) => sum + terms.count, 0);
    this.network = new Network(steps, files[0]?.rules.maxObjects);
  }

  /** Sets every statement going, and pauses after each file. */
  *start(): Generator<void> {
    for (const file of this.files) yield this.survey(file);
    for (const file of this.files) yield file.terms.roots.forEach((root) => this.run(file, root));
  }

  /** Undefined for a term that holds nothing. */
  cellOf(file: Source, term: Term): Cell | undefined {
    if (!term) return undefined;
    const known = file.cells[term];
    if (known || file.terms.sort(term) !== Sort.foreign)
      return known || (file.cells[term] = this.network.newCell(file.definition, term));
    const home = this.homeOf(file, term);
    return (file.cells[term] = (home && this.cellOf(home, home.terms.withIdentity(file.terms.b(term)))) ?? 0) || undefined;
  }

  /** The function or object that a term is, if it is just that. */
  thingAt(file: Source, term: Term): Thing | undefined {
    const sort = file.terms.sort(term);
    if (sort === Sort.function || sort === Sort.object) return (file.things[term] ??= new Thing(file, term));
    if (sort !== Sort.foreign || file.things[term]) return file.things[term];
    const home = this.homeOf(file, term);
    const there = home?.terms.withIdentity(file.terms.b(term)) ?? 0;
    return (file.things[term] = there && home!.terms.sort(there) !== Sort.foreign ? this.thingAt(home!, there) : undefined);
  }

  forEachValue(file: Source, term: Term, visit: (value: Value) => void): void {
    const thing = this.thingAt(file, term);
    if (thing) visit(thing);
    else if (this.mayHold(file, term)) this.network.read(this.cellOf(file, term), visit);
  }

  /** False for a member whose name nothing has. */
  mayHold({ terms }: Source, term: Term): boolean {
    if (terms.sort(term) !== Sort.member) return true;
    const name = terms.string(terms.b(term));
    return this.declaredNames.has(name) || this.storedNames.has(name);
  }

  mayHaveGetter(name: string): boolean {
    return this.hasGetters && this.storedNames.has(name);
  }

  resultOf({ file, term }: Thing): Cell | undefined {
    return this.cellOf(file, file.terms.b(term));
  }

  isVariable({ terms }: Source, term: Term): boolean {
    return terms.sort(term) === Sort.variable;
  }

  isAssigned({ cells }: Source, term: Term): boolean {
    return this.assigned.has(cells[term]);
  }

  /** Runs a statement, or starts a call. */
  run(file: Source, statement: Term, context?: Context): void {
    const { terms } = file;
    const sort = terms.sort(statement);
    if (sort === Sort.call) return startCall(this, file, statement);
    const holder = this.operand(file, terms.a(statement), context);
    const value = this.operand(file, terms.b(statement), context);
    if (!holder || !value) return;
    const [target, source] = [this.cellOf(holder.file, holder.term)!, this.cellOf(value.file, value.term)!];
    if (sort === Sort.store) this.store(file, terms.c(statement), target, source, context);
    else if (sort === Sort.inherit) this.inherit(holder, source, terms.c(statement) === 1);
    else if (holder.file.terms.sort(holder.term) === Sort.variable || holder.file.terms.sort(holder.term) === Sort.parameter) {
      this.assigned.add(target);
      this.network.feed(target, source);
    }
  }

  private operand(file: Source, term: Term, context: Context | undefined): Operand | undefined {
    if (!context || !isParameterOf(context.code, term)) return this.atHome(file, term);
    const { code, call } = context;
    return this.atHome(call.file, argumentTerm(call, argumentFor(code, call, file.terms.c(term))));
  }

  private atHome(file: Source, term: Term): Operand | undefined {
    if (file.terms.sort(term) !== Sort.foreign) return term ? { file, term } : undefined;
    const home = this.homeOf(file, term);
    return home && this.atHome(home, home.terms.withIdentity(file.terms.b(term)));
  }

  private store(file: Source, details: number, holder: Cell, stored: Cell, context: Context | undefined): void {
    const { terms } = file;
    const { network } = this;
    const key = terms.item(details, Store.key);
    const text = context && key >= 0 ? argumentText(context.call, argumentFor(context.code, context.call, key)) : "";
    const name = terms.string(terms.item(details, Store.name));
    const isGetter = terms.item(details, Store.isGetter) === 1;
    const isForCollections = terms.item(details, Store.reach) === Reach.collections;
    network.read(holder, (value) => {
      const thing = thingOf(value);
      if (isForCollections && !thing.isCollection) return;
      const named = text ? (thing.isCollection ? keyIn(file, text) : text) : name;
      network.feed(slotOf(this, thing, named === ANY_KEY ? named : nameOn(value, isGetter ? getterName(named) : named)), stored);
      if (thing.isCollection || !(isGetter || file.rules.membersAreEntries)) return;
      // A function that is made a member has its holder as `this`.
      network.read(stored, (code) => {
        const self = code.kind === "thing" && code.isFunction ? this.cellOf(code.file, code.about(About.receiver)) : undefined;
        if (self) network.feed(self, selfOf(this, thing));
      });
    });
  }

  private inherit(holder: Operand, source: Cell, isForeign: boolean): void {
    const { network } = this;
    // An object that a library passes in has no value here, so its prototype stands for it.
    if (isForeign && holder.file.terms.sort(holder.term) === Sort.parameter)
      return network.feed(this.cellOf(holder.file, holder.term)!, source);
    const isDeclared = this.thingAt(holder.file, holder.term) !== undefined;
    this.forEachValue(holder.file, holder.term, (heir) => {
      if (!isDeclared && !takesPrototypes(thingOf(heir))) return;
      network.feed(prototypesOf(this, thingOf(heir)), source);
      network.read(source, (prototype) => network.feed(selfOf(this, thingOf(prototype)), selfOf(this, thingOf(heir))));
    });
  }

  private homeOf({ terms }: Source, foreign: Term): Source | undefined {
    return this.byPath.get(terms.string(terms.a(foreign)));
  }

  /** Finds what must be known before anything flows: the names in use, and the classes' bases. */
  private survey(file: Source): void {
    const { terms } = file;
    const addMembers = (list: number): void => {
      for (let at = 0; at < terms.length(list); at += MEMBER_SIZE) {
        const name = terms.string(terms.item(list, at));
        this.declaredNames.add(name.startsWith(STATIC_MARK) ? name.slice(STATIC_MARK.length) : name);
      }
    };
    for (let term = 1; term < terms.count; term++) {
      const sort = terms.sort(term);
      if (sort === Sort.object) {
        addMembers(terms.a(term));
        if (terms.b(term)) this.addBases(this.thingAt(file, term)!);
      } else if (sort === Sort.function && terms.c(term)) addMembers(terms.item(terms.c(term), About.members));
      else if (sort === Sort.store) {
        this.storedNames.add(terms.string(terms.item(terms.c(term), Store.name)));
        this.hasGetters ||= terms.item(terms.c(term), Store.isGetter) === 1;
      } else if (sort === Sort.call) {
        const list = terms.b(term);
        for (let at = ARGUMENT_SIZE - 1; at < terms.length(list); at += ARGUMENT_SIZE)
          if (terms.item(list, at)) this.storedNames.add(terms.string(terms.item(list, at)));
      }
    }
  }

  private addBases(type: Thing): void {
    const { terms } = type.file;
    const list = terms.b(type.term);
    const chain = [type];
    for (let at = 0; at < terms.length(list); at++) {
      const base = this.thingAt(type.file, terms.item(list, at));
      if (!base) continue;
      chain.push(base);
      (base.subclasses ??= []).push(type);
    }
    type.chain = chain;
  }

  private define(cell: Cell, file: Source, term: Term): void {
    const { network } = this;
    const { terms } = file;
    const a = terms.a(term);
    const b = terms.b(term);
    const c = terms.c(term);
    switch (terms.sort(term)) {
      case Sort.variable:
        return network.feed(cell, this.cellOf(file, a));
      case Sort.parameter: {
        const code = c < 0 ? undefined : this.thingAt(file, b);
        for (const call of code?.calls ?? []) feedParameter(this, cell, code!, call, c);
        return network.feed(cell, this.cellOf(file, a));
      }
      case Sort.function:
      case Sort.object:
        return network.add(cell, this.thingAt(file, term)!);
      case Sort.instance:
      case Sort.self: {
        const type = this.thingAt(file, a);
        if (type && terms.sort(term) === Sort.self) network.feed(cell, selfOf(this, type));
        else if (type) network.add(cell, type.shape === Shape.class ? type.instance(b === 1) : type);
        return;
      }
      case Sort.classOf:
        return this.forEachValue(file, a, (value) => {
          if (value.kind !== "instance") return;
          for (const type of [value.of, ...(value.isOpen ? subclassesOf(value.of) : [])]) network.add(cell, type);
        });
      case Sort.either:
        for (let at = 0; at < terms.length(a); at++) network.feed(cell, this.cellOf(file, terms.item(a, at)));
        return;
      case Sort.member:
        if (this.mayHold(file, term))
          this.forEachValue(file, a, (value) => network.feed(cell, viewOf(this, value, terms.string(b))));
        return;
      case Sort.unnamed:
        return this.forEachValue(file, a, (value) => network.feed(cell, unnamedOf(this, value, terms.string(b))));
      case Sort.matching:
        return this.forEachValue(file, a, (value) => feedMatching(this, cell, value, terms.string(b), terms.string(c)));
      case Sort.entry:
        return this.forEachValue(file, a, (value) => feedEntry(this, cell, value, terms.string(b), c));
      case Sort.partial:
        return this.forEachValue(file, a, (value) => value.kind === "thing" && network.add(cell, new Applied(value, b)));
      case Sort.call:
        return feedResult(this, cell, file, term);
      case Sort.chained:
        return feedResult(this, cell, file, a, b);
      default:
    }
  }
}
