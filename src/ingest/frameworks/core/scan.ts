// Matches the calls of one file against the rules that are on, and follows the workspace's own wrappers around those calls.
import { hashText, mixHash } from "../../../base/hash.js";
import type { Wiring } from "../../../graph/wiring.js";
import type { Binder } from "../../bind/binder.js";
import type { Table } from "../../bind/cycle-cache.js";
import { mainDeclaration } from "../../bind/declarations.js";
import { resolve } from "../../bind/evaluate.js";
import { hierarchyOf } from "../../bind/hierarchy.js";
import type { FileWiring } from "../../bind/references.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { type Call, nameNodeOf } from "../../bind/values/call.js";
import { fullNameOf } from "../../bind/values/library-names.js";
import { flatten, type Value } from "../../bind/values/value.js";
import { Values } from "../../bind/values/values.js";
import { Flag, isFunctionLike, isTypeLike, type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { type CallsOfFile, callsOf, callsUsingParameters } from "./calls.js";
import type { Framework } from "./framework.js";
import { idOfCall, idOfDecl, placeOfCall, placeOfDecl } from "./places.js";
import { roundsOf } from "./rounds.js";
import { applyRule } from "./rows.js";
import { type Match, NO_MATCHES, type RuleBook, ruleBookFor, signKey } from "./rule-book.js";
import { type Occasion, Wirer } from "./wirer.js";

/** What a function's callers have a part in. It belongs to the surface of the function's file. */
interface Wrapper {
  /** Its calls whose facts have a part that a parameter supplies. */
  readonly openCalls: readonly NodeId[];
  /** The parameters that it adds routes to. */
  readonly routers: readonly Decl[];
}

/** How many wrappers may lie between a caller and the library. */
const MAX_WRAPPERS = 4;
const NO_WRAPPER: Wrapper = { openCalls: [], routers: [] };
/** For the facts that no framework's rule makes. */
const PASSING: Framework = { name: "", families: [] };

const wrapperKey = (decl: Decl): number => mixHash(decl.key, 18);
const wrapperTables = new WeakMap<Unit, Table<Wrapper>>();

export function wireFile(
  binder: Binder,
  unit: Unit,
  frameworks: readonly Framework[],
  isWanted?: (step: number) => boolean,
): FileWiring | undefined {
  const book = ruleBookFor(binder, unit, frameworks);
  if (!book.frameworks.length) return undefined;
  const scan = new Scan(binder, unit, book);
  const { out } = scan;
  const { renderings } = out;
  const givingSteps: number[] = [];
  const surface = new Map<number, number>();
  for (const framework of book.frameworks) {
    if (!framework.file || isWanted?.(signKey(framework)) === false) continue;
    const known = renderings.length;
    out.on({ framework, place: placeOfDecl(unit.decl(0)) }, () => framework.file!(unit, out));
    if (renderings.length > known) givingSteps.push(signKey(framework));
  }
  const readsCalls = book.readsCallsOf(unit);
  for (const node of readsCalls ? scan.calls.all : []) {
    if (isWanted?.(stepOfCall(unit, node)) === false) continue;
    const known = renderings.length;
    scan.read(node, MAX_WRAPPERS);
    if (renderings.length > known) givingSteps.push(stepOfCall(unit, node));
  }
  if (!readsCalls || isWanted) return { wiring: scan.finish(), surface, renderings, givingSteps };
  for (const node of scan.calls.assignments) scan.readAssignment(node);
  for (const decl of unit.decls) {
    if (decl.symbol < 0 || !isFunctionLike(decl)) continue;
    for (let reach = MAX_WRAPPERS - 1; reach >= 0; reach--) {
      const { openCalls, routers } = wrapperOf(binder, book, decl, reach);
      if (!openCalls.length && !routers.length) break;
      const description = `${decl.identity} ${reach} ${openCalls.map((node) => callsUsingParameters(decl).indexOf(node))} ${routers.map(idOfDecl)}`;
      surface.set(wrapperKey(decl), hashText(description, surface.get(wrapperKey(decl))));
    }
  }
  return { wiring: scan.finish(), surface, renderings, givingSteps };
}

/** Calls go by their written names, which outlast an edit. */
function stepOfCall(unit: Unit, node: NodeId): number {
  const nameNode = nameNodeOf(unit, node);
  const op = unit.op(nameNode);
  return op === Op.name || op === Op.member || op === Op.implied ? unit.hashOf(unit.a(nameNode)) : 0;
}

/** `reach` is how many more wrappers are looked through. It falls at each step, so there is no cycle. */
function wrapperOf(binder: Binder, book: RuleBook, decl: Decl, reach: number): Wrapper {
  const { unit } = decl;
  if (!decl.parameters.length) return NO_WRAPPER;
  let table = wrapperTables.get(unit);
  if (!table) wrapperTables.set(unit, (table = []));
  const compute = (): Wrapper => {
    const calls = book.readsCallsOf(unit) ? callsUsingParameters(decl) : [];
    if (!calls.length) return NO_WRAPPER;
    const scan = new Scan(binder, unit, book);
    const { facts, routerParameters } = scan.out;
    const openCalls = calls.filter((node) => {
      const known = facts.length;
      scan.read(node, reach);
      return facts.slice(known).some(({ opening }) => opening);
    });
    const routers = decl.parameters.filter((parameter) => routerParameters.has(parameter));
    return openCalls.length || routers.length ? { openCalls, routers } : NO_WRAPPER;
  };
  // A closure is no part of its file's surface, so each of its callers depends on all that was read for it.
  if (decl.symbol < 0) return binder.memo({ unit }, `wrapper ${unit.path} ${decl.index} ${reach}`, NO_WRAPPER, compute);
  return binder.cached(unit, table, decl.index * MAX_WRAPPERS + reach, NO_WRAPPER, compute, 0);
}

class Scan {
  readonly out: Wirer;
  private readonly values: Values;

  constructor(
    private readonly binder: Binder,
    private readonly unit: Unit,
    private readonly book: RuleBook,
  ) {
    this.values = new Values(binder, unit, book);
    this.out = new Wirer(unit, this.values, book);
  }

  get calls(): CallsOfFile {
    return callsOf(this.unit);
  }

  read(node: NodeId, reach: number): void {
    this.follow(this.values.callAt(this.unit, node), reach);
  }

  /** A fact that names another file may hold a position in it, and so depends on all of it. */
  finish(): Wiring | undefined {
    const { values, out } = this;
    const written = values.partlyEntered.size && out.facts.length ? JSON.stringify(out.facts) : "";
    for (const unit of written ? values.partlyEntered : []) if (written.includes(JSON.stringify(unit.path))) values.enter(unit);
    return out.finish();
  }

  /** A router that is stored in a field or a variable is the one that other code adds routes to. */
  readAssignment(node: NodeId): void {
    const { unit, values, out } = this;
    const holder = resolve(this.binder, unit, unit.b(node)).candidates[0]?.decl;
    if (!holder || holder.unit.isLibrary || holder.symbol < 0 || holder.value || isTypeLike(holder)) return;
    const router = values.at(unit, unit.a(node));
    if (flatten(router).some((value) => out.isRouter(value)))
      out.on({ framework: PASSING, place: placeOfCall(values.callAt(unit, unit.b(node))) }, () => out.mount(holder, router));
  }

  /** `outer` is set inside a wrapper, whose facts are made at the call in this file. */
  private follow(call: Call, reach: number, outer?: Omit<Occasion, "framework">): void {
    const { unit, nameNode } = call;
    const op = unit.op(nameNode);
    if (unit.form(nameNode).form === Form.entry)
      return nameNode === call.node ? this.followEntry(call, outer) : this.followComputed(call, outer);
    if (op !== Op.name && op !== Op.member && op !== Op.implied && op !== Op.module) return;
    const named = op === Op.implied ? undefined : resolve(this.binder, unit, nameNode).candidates[0]?.decl;
    // An abstract method may be one that a library supplies.
    const isOwn = named && !named.unit.isLibrary && !(named.is(Flag.abstract) && this.book.patternMatches(call.name).length);
    const described = isOwn ? this.book.ownMatches(named, this.values) : undefined;
    if (described?.length) return this.apply(described, call, outer, false);
    if (isOwn && isFunctionLike(named))
      return reach ? this.enter(call, mainDeclaration(this.binder, named), reach - 1, outer) : undefined;
    const byPattern = isOwn ? NO_MATCHES : this.book.wiringPatternMatches(call.name);
    const mayMatch = this.mayMatch(call, op, named);
    if (!mayMatch && !byPattern.length) return;
    let matches = mayMatch ? this.book.matches(call.names) : NO_MATCHES;
    if (byPattern.length) matches = [...matches, ...byPattern];
    // A variable may hold a wrapper that a function returned.
    for (const callee of named && reach && !matches.length ? flatten(call.callee) : [])
      if (callee.kind === "declared" && isFunctionLike(callee.decl)) this.enter(call, callee.decl, reach - 1, outer);
    const isTentative = !matches.length && !named && op === Op.member && isUntyped(call.receiver);
    if (isTentative) matches = this.book.tentativeMatches(call.name);
    if (matches.length) this.apply(matches, call, outer, isTentative);
  }

  private apply(
    matches: readonly Match[],
    call: Call,
    outer: Omit<Occasion, "framework"> | undefined,
    isTentative: boolean,
  ): void {
    const annotated = callsOf(call.unit).annotated.get(call.node);
    const rounds = roundsOf(call);
    for (const { framework, rule } of matches) {
      const occasion = {
        ...(outer ?? { place: placeOfCall(call, rule.request ? undefined : annotated), call }),
        framework,
        annotated,
        isTentative,
      };
      this.out.on(occasion, () => rounds.forEach((round) => applyRule(framework, rule, round, this.out)));
    }
  }

  private followEntry(entry: Call, outer: Omit<Occasion, "framework"> | undefined): void {
    for (const framework of this.book.frameworks) {
      if (framework.entry)
        this.out.on({ ...(outer ?? { place: placeOfCall(entry), call: entry }), framework }, () =>
          framework.entry!(entry, this.out),
        );
    }
  }

  /** `router[method](…)`, where the names are known. */
  private followComputed(call: Call, outer: Omit<Occasion, "framework"> | undefined): void {
    const here = outer ?? { place: placeOfCall(call), call };
    for (const round of roundsOf(call)) {
      for (const { framework, rule } of round.name ? this.book.matches(round.names) : [])
        this.out.on({ ...here, framework }, () => applyRule(framework, rule, round, this.out));
    }
  }

  /** Rules out most calls without reading another file's nodes, which would tie this file to all of that one. */
  private mayMatch(call: Call, op: Op, named: Decl | undefined): boolean {
    const { book } = this;
    if (named && !named.unit.isLibrary && isTypeLike(named)) {
      const { open, ancestors } = hierarchyOf(this.binder, named);
      return open === "external" || ancestors.length > 1;
    }
    if (op !== Op.member) return named?.kind !== "parameter" || call.frame !== this.values.asWritten || named.type !== 0;
    if (!book.knows(call.name)) return false;
    if (!named?.unit.isStandard || !named.isMember || named.is(Flag.extensionMethod)) return true;
    return book.matches([fullNameOf(named)]).length > 0;
  }

  private enter(call: Call, decl: Decl, reach: number, outer: Omit<Occasion, "framework"> | undefined): void {
    const { binder, values, out } = this;
    binder.touch(decl);
    binder.note(wrapperKey(decl));
    const { openCalls, routers } = wrapperOf(binder, this.book, decl, reach);
    if (!openCalls.length && !routers.length) return;
    const here = outer ?? { place: placeOfCall(call), call };
    for (const callee of flatten(call.callee)) {
      if (callee.kind !== "declared" || callee.decl !== decl) continue;
      for (const frame of roundsOf(call).map((round) => round.enter(decl, callee.frame, callee.receiver))) {
        for (const parameter of outer ? [] : routers)
          out.on({ ...here, framework: PASSING }, () => out.mount(parameter, frame.argumentFor(parameter)));
        for (const node of openCalls) {
          const inner = values.callAt(decl.unit, node, frame);
          this.follow(inner, reach, { ...here, fills: here.fills ?? idOfCall(inner) });
        }
      }
    }
  }
}

/** A parameter or a field of which nothing is known, or a member of one. */
function isUntyped(value: Value): boolean {
  return (
    value.kind === "opaque" &&
    !value.names.length &&
    (value.holder !== undefined || (value.receiver !== undefined && isUntyped(value.receiver)))
  );
}
