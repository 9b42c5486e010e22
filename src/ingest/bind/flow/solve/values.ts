// The values that flow: functions, classes, modules, objects and collections, each one for the place that makes it, and
// instances, one for each class.
import type { Policy } from "../../policy.js";
import { type FlowRules, USUAL_RULES } from "../rules.js";
import { About, MEMBER_SIZE, type MemberKind, Shape, Sort, type Term, type Terms } from "../terms.js";
import type { Call, Returned } from "./calls.js";
import type { Cell, Definition } from "./cells.js";

export interface FlowFile {
  readonly path: string;
  readonly terms: Terms;
  readonly rules: FlowRules;
  readonly callMember: string | undefined;
  readonly separatesStatics: boolean;
}

export function flowFileOf(path: string, terms: Terms, policy: Policy): FlowFile {
  const { flow: rules = USUAL_RULES, callMember, separatesStatics = false } = policy;
  return { path, terms, rules, callMember, separatesStatics };
}

/** A file while it is being solved. Both tables are by term. */
export interface Source extends FlowFile {
  readonly cells: Int32Array;
  readonly things: (Thing | undefined)[];
  /** Of its cells, whose subjects are their terms. */
  readonly definition: Definition;
}

export interface Member {
  readonly kind: MemberKind;
  readonly terms: Term[];
}

export type Value = Thing | Instance | Applied;

/** A cell has a cap for each. */
export enum Group {
  objects,
  collections,
  literals,
  functions,
  anonymousFunctions,
}

export interface Declaration {
  readonly file: Source;
  readonly term: Term;
  readonly kind: MemberKind;
}

const NO_MEMBERS: ReadonlyMap<string, Member> = new Map();

export class Thing {
  readonly kind = "thing";
  readonly isFunction: boolean;
  readonly shape: Shape;
  readonly group: Group;
  /** Itself, and then its declared bases in the order of search. */
  chain: readonly Thing[] = [this];
  subclasses: Thing[] | undefined = undefined;
  /** By name: what it holds itself, and what reading that member of it gives. */
  slots: Map<string, Cell> | undefined = undefined;
  views: Map<string, Cell> | undefined = undefined;
  /** Everything in its slots. */
  contents: Cell | undefined = undefined;
  /** The objects whose members it was given, and what `this` is in its code. */
  prototypes: Cell | undefined = undefined;
  self: Cell | undefined = undefined;
  instances: [exact: Instance, open: Instance] | undefined = undefined;
  /** Of a function. */
  calls: Call[] | undefined = undefined;
  returned: readonly Returned[] | undefined = undefined;
  overriders: readonly Thing[] | undefined = undefined;
  private knownMembers: ReadonlyMap<string, Member> | undefined = undefined;

  constructor(
    readonly file: Source,
    readonly term: Term,
  ) {
    this.isFunction = file.terms.sort(term) === Sort.function;
    this.shape = this.isFunction ? Shape.module : file.terms.c(term);
    if (this.isFunction) this.group = file.terms.symbols[term] < 0 ? Group.anonymousFunctions : Group.functions;
    else this.group = this.isCollection ? Group.collections : this.shape === Shape.object ? Group.literals : Group.objects;
  }

  get isCollection(): boolean {
    return this.shape === Shape.list || this.shape === Shape.record;
  }

  get members(): ReadonlyMap<string, Member> {
    if (this.knownMembers) return this.knownMembers;
    const { terms } = this.file;
    const list = this.isFunction ? this.about(About.members) : terms.a(this.term);
    if (!list) return (this.knownMembers = NO_MEMBERS);
    const members = new Map<string, Member>();
    for (let at = 0; at < terms.length(list); at += MEMBER_SIZE) {
      const name = terms.string(terms.item(list, at));
      const known = members.get(name);
      if (known) known.terms.push(terms.item(list, at + 1));
      else members.set(name, { kind: terms.item(list, at + 2), terms: [terms.item(list, at + 1)] });
    }
    return (this.knownMembers = members);
  }

  /** Of a function: one of `About`. */
  about(field: number): number {
    const list = this.file.terms.c(this.term);
    return list && this.file.terms.item(list, field);
  }

  instance(isOpen: boolean): Instance {
    return (this.instances ??= [new Instance(this, false), new Instance(this, true)])[Number(isOpen)];
  }
}

export class Instance {
  readonly kind = "instance";
  readonly group = Group.objects;
  /** By name: the declaration of a member. */
  declarations: Map<string, Declaration | undefined> | undefined = undefined;
  views: Map<string, Cell> | undefined = undefined;

  /** An open one may be of a subclass. */
  constructor(
    readonly of: Thing,
    readonly isOpen: boolean,
  ) {}
}

/** A function or class whose first arguments are filled. */
export class Applied {
  readonly kind = "applied";
  readonly group = Group.functions;

  constructor(
    readonly of: Thing,
    readonly given: number,
  ) {}
}

export const thingOf = (value: Value): Thing => (value.kind === "thing" ? value : value.of);
