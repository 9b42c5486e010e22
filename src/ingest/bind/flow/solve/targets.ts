// Solves a family's files, and reads off the symbols that each site leads to.
import { CONSTRUCTOR } from "../../../facts/facts.js";
import { MAX_TARGETS } from "../caps.js";
import { CALLED, MemberKind, Shape, SITE_SIZE, Sort, type Term } from "../terms.js";
import { callTo, fits, forEachCallee } from "./calls.js";
import { forEachDeclaration, getterName, nameOf, ownerOf, viewOf } from "./members.js";
import { Solver } from "./solver.js";
import { type Declaration, type FlowFile, Group, type Source, type Thing } from "./values.js";

export interface Target {
  /** The number of the site in its file. */
  readonly site: number;
  readonly path: string;
  /** An index into that file's outline. */
  readonly symbol: number;
  /** Whether the site runs it, and does not just read it. */
  readonly isRun: boolean;
}

export interface Solution {
  /** By path, for the files that have any. */
  readonly targets: ReadonlyMap<string, Target[]>;
  /** False if a cap on the whole was reached. */
  readonly isComplete: boolean;
}

type Add = (file: Source, term: Term, isRun: boolean) => void;

export function atOnce(steps: Generator<void, Solution>): Solution {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** In short steps. It reads nothing but `files`, which are in order of path. */
export function* solvingFlow(files: readonly FlowFile[]): Generator<void, Solution> {
  const targets = new Map<string, Target[]>();
  if (!files.some(({ terms }) => terms.sites.length)) return { targets, isComplete: true };
  const solver = new Solver(files);
  yield* solver.start();
  for (const file of solver.files) {
    const { sites } = file.terms;
    for (let at = 0; at < sites.length; at += SITE_SIZE) ask(solver, file, sites[at], sites[at + 1]);
    yield;
  }
  const isComplete = yield* solver.network.settle();
  for (const file of solver.files) {
    const found = targetsIn(solver, file);
    if (found.length) targets.set(file.path, found);
    yield;
  }
  return { targets, isComplete };
}

function ask(solver: Solver, file: Source, term: Term, call: Term): void {
  const { terms } = file;
  const { network } = solver;
  if (!solver.mayHold(file, term)) return;
  if (call > 0) return network.read(solver.cellOf(file, term));
  const name = terms.string(terms.b(term));
  const holder = solver.cellOf(file, terms.a(term));
  if (solver.mayHaveGetter(name)) network.read(holder, (value) => network.read(viewOf(solver, value, getterName(name))));
  else network.read(holder);
}

function targetsIn(solver: Solver, file: Source): Target[] {
  const { sites } = file.terms;
  const all: Target[] = [];
  let [site, first] = [0, 0];
  const add: Add = ({ path, terms }, term, isRun) => {
    const symbol = terms.symbols[term];
    if (symbol < 0 || all.length - first > MAX_TARGETS) return;
    for (let at = first; at < all.length; at++) if (all[at].symbol === symbol && all[at].path === path) return;
    all.push({ site, path, symbol, isRun });
  };
  for (; site * SITE_SIZE < sites.length; site++) {
    const [term, call] = [sites[site * SITE_SIZE], sites[site * SITE_SIZE + 1]];
    if (!solver.network.valuesIn(file.cells[call > 0 ? term : file.terms.a(term)]).length || !solver.mayHold(file, term))
      continue;
    first = all.length;
    if (call > 0) addCalled(solver, file, term, call, add);
    else addRead(solver, file, term, call === CALLED, add);
    if (all.length - first > MAX_TARGETS) all.length = first;
  }
  return all;
}

function addCalled(solver: Solver, file: Source, callee: Term, call: Term, add: Add): void {
  const { terms } = file;
  const { network } = solver;
  if (terms.sort(callee) === Sort.member && network.isFull(file.cells[terms.a(callee)])) return;
  const cell = file.cells[callee];
  if (network.count(cell, Group.functions) > MAX_TARGETS) return;
  // The graph has the overrides of a method that the binder found.
  const bound = terms.sort(callee) === Sort.either ? solver.thingAt(file, terms.item(terms.a(callee), 0)) : undefined;
  const base = bound?.isFunction ? ownerOf(solver, bound) : undefined;
  const isOverride = (code: Thing): boolean =>
    base !== undefined && nameOf(code) === nameOf(bound!) && (ownerOf(solver, code)?.chain.includes(base) ?? false);
  for (const value of network.valuesIn(cell)) {
    // An anonymous function is no target.
    if ((network.isFull(cell) && value.group === Group.objects) || value.group === Group.anonymousFunctions) continue;
    const made = value.kind === "thing" && value.shape === Shape.class ? value : undefined;
    let hasCode = false;
    forEachCallee(solver, value, (code, given) => {
      hasCode = true;
      if (isOverride(code) || !fits(code, callTo(code, file, call, given))) return;
      add(code.file, code.term, true);
      if (made && (!made.members.has(CONSTRUCTOR) || code.file.terms.symbols[code.term] < 0)) add(made.file, made.term, true);
    });
    if (made && !hasCode) add(made.file, made.term, true);
  }
}

function addRead(solver: Solver, file: Source, member: Term, isCalled: boolean, add: Add): void {
  const { terms } = file;
  const name = terms.string(terms.b(member));
  const holder = solver.cellOf(file, terms.a(member));
  if (!holder || solver.network.isFull(holder)) return;
  const visit = (found: Declaration): void => {
    if (!isCalled || found.kind === MemberKind.getter) add(found.file, found.term, found.kind === MemberKind.getter);
  };
  for (const value of solver.network.valuesIn(holder)) {
    if (value.group === Group.collections) continue;
    forEachDeclaration(solver, value, name, visit);
    if (!solver.mayHaveGetter(name)) continue;
    for (const getter of solver.network.valuesIn(viewOf(solver, value, getterName(name))))
      if (getter.kind === "thing") add(getter.file, getter.term, true);
  }
}
