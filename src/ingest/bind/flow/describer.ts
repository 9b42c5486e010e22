// Turns a bound file into terms. Names mean what the binder found; what it could not know is left for the solver.
import { Flag, isFunctionLike, isTypeLike, Meaning, type NodeId, Op, Role } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import type { Binder } from "../binder.js";
import { calleeName } from "../calls.js";
import type { Decl, Unit } from "../unit.js";
import { describeCall, describeDecorators } from "./calls.js";
import { MAX_DEPTH } from "./caps.js";
import { closeFunction, type OpenFunction, termOfDecl } from "./declarations.js";
import { describeAssignment, describeFields, describeRead, termOfNode } from "./expressions.js";
import { type FlowRules, USUAL_RULES } from "./rules.js";
import { type Sort, type Term, TermWriter } from "./terms.js";

/** A copy of a library, or a bundle. Its general helpers would mix all values, and use up the solver's steps. */
const COPIED = /(?:^|\/)(?:vendor(?:ed)?|_vendor|third[_-]party)\/|[.-](?:min|bundle)\.\w+$/;

/** Undefined for a file in which nothing flows. */
export function describeFlow(binder: Binder, unit: Unit): Uint8Array | undefined {
  return unit.language.hasNoCode || COPIED.test(unit.path) ? undefined : new Describer(binder, unit).describe();
}

export class Describer {
  readonly out = new TermWriter();
  readonly rules: FlowRules;
  readonly declTerms = new Map<Decl, Term>();
  readonly functions = new Map<Decl, OpenFunction>();
  /** The parameters that terms stand for. */
  readonly parameters = new Map<Term, Decl>();
  /** By node: one more than its term, or 0 before that is known. */
  private readonly nodeTerms: Int32Array;
  private readonly owners = new Map<Term, Decl>();
  private readonly waiting: (() => void)[] = [];
  private calledNames: Set<string> | undefined = undefined;
  private depth: number = 0;

  constructor(
    readonly binder: Binder,
    readonly unit: Unit,
  ) {
    this.rules = unit.policy.flow ?? USUAL_RULES;
    this.nodeTerms = new Int32Array(unit.nodeCount);
  }

  describe(): Uint8Array | undefined {
    const { unit } = this;
    const { followsObjects } = this.rules;
    for (let node = 1; node < unit.nodeCount; node++) {
      const op = unit.op(node);
      if (op === Op.call || op === Op.new) describeCall(this, node);
      else if (op === Op.member && followsObjects && unit.role(node) !== Role.none) describeRead(this, node);
      else if (op === Op.cast && !followsObjects && isNamed(unit, unit.b(node)) && unit.meaning(unit.b(node)) === Meaning.value)
        describeAssignment(this, node, unit.b(node), unit.a(node));
    }
    unit.forEachForm((node, form, operand) => {
      if (form === Form.assigned || form === Form.perhapsAssigned || form === Form.stored) {
        const [target, value] = unit.list(operand);
        describeAssignment(this, node, target, value);
      } else if (form === Form.filled || (form === Form.record && !followsObjects))
        describeFields(this, node, unit.list(operand));
    });
    for (const decl of unit.decls) {
      if (decl.annotations.length && followsObjects && (isFunctionLike(decl) || isTypeLike(decl))) describeDecorators(this, decl);
      const isShown = decl.symbol >= 0 && (decl.isMember || !decl.is(Flag.local));
      if (isShown && unit.declCount > 1) termOfDecl(this, decl);
    }
    for (let next = 0; next < this.waiting.length; next++) this.waiting[next]();
    for (const open of this.functions.values()) closeFunction(this, open);
    return this.out.finish(unit.language.family);
  }

  termOf(node: NodeId): Term {
    if (!node || this.depth === MAX_DEPTH) return 0;
    if (!this.nodeTerms[node]) {
      // A variable's value may lead back to the variable.
      this.nodeTerms[node] = 1;
      this.depth++;
      this.nodeTerms[node] = termOfNode(this, node) + 1;
      this.depth--;
    }
    return this.nodeTerms[node] - 1;
  }

  /** Gives a declaration a term of its own. `complete` runs last, as the code that it reads may be what is asking now. */
  begin(decl: Decl, sort: Sort, complete: (term: Term) => void): Term {
    const term = this.out.add(sort);
    this.waiting.push(() => complete(term));
    this.declTerms.set(decl, term);
    this.owners.set(term, decl);
    if (decl.kind === "parameter") this.parameters.set(term, decl);
    return term;
  }

  isOwnTerm(decl: Decl, term: Term): boolean {
    return this.owners.get(term) === decl;
  }

  /** Whether the file calls anything of that name. */
  isCalled(name: string): boolean {
    if (!this.calledNames) {
      const { unit } = this;
      this.calledNames = new Set();
      for (let node = 1; node < unit.nodeCount; node++) {
        const callee = unit.op(node) === Op.call ? calleeName(unit, node) : 0;
        if (isNamed(unit, callee)) this.calledNames.add(unit.name(callee));
      }
    }
    return this.calledNames.has(name);
  }

  /** Asks for links at the first written name in `node`. */
  addSite(node: NodeId, term: Term, call: Term): void {
    const { unit } = this;
    const named = this.rules.linksOnlyNames && !unit.line(node) ? 0 : writtenPart(unit, node, 0);
    if (!term || !named) return;
    const name = unit.op(named) === Op.custom ? unit.string(unit.c(named)) : unit.name(named);
    if (this.rules.unlinkedNames?.has(name)) return;
    this.out.addSite(term, call, name, unit.line(named), unit.column(named), unit.owningSymbol(named));
  }
}

export function isNamed(unit: Unit, node: NodeId): boolean {
  return unit.op(node) === Op.name || unit.op(node) === Op.member;
}

function writtenPart(unit: Unit, node: NodeId, depth: number): NodeId {
  if (unit.line(node)) return node;
  let found = 0;
  // The value that a variable has here was written elsewhere.
  if (depth < 4 && unit.op(node) !== Op.name) unit.forEachPart(node, (part) => (found ||= writtenPart(unit, part, depth + 1)));
  return found;
}
