// What every template language is lowered through: local names, members, filters and includes. See bind/templates.
import { SELF } from "../../../bind/templates/given.js";
import type { FactsBuilder } from "../../../facts/builder.js";
import { type NodeId, TemplateStep } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";

export type Entries = readonly (readonly [name: string, value: NodeId])[];

/** The implied calls that frameworks/templates.ts reads. */
export const Implied = {
  /** A name, a record, and whether the template's own values are passed on. */
  include: "template.include",
  /** The same, for a template that takes the place of another, which may have its name. */
  extend: "template.extend",
  /** The same, for a part of some file that has a name of its own. */
  part: "template.part",
  /** A macro and a record. */
  macro: "template.macro",
} as const;

/** The namespace of the templates that are defined by name, in any file. */
export const PARTS = "/templates";

interface Scope {
  readonly names: Map<string, NodeId>;
  /** The offset at which it ends by itself. */
  readonly until: number;
}

/** Deeper scopes are left open by mistake, and each look-up would pay for them all. */
const MAX_SCOPES = 64;
/** In one scope. Each include passes them all on. */
const MAX_NAMES = 256;

export class TemplateWriter {
  /** The keys and values of the records that are spelled out. */
  readonly records = new Map<NodeId, Entries>();
  private readonly scopes: Scope[] = [{ names: new Map(), until: Infinity }];

  /** `self` is the object whose members the template names, if its own file tells. */
  constructor(
    readonly facts: FactsBuilder,
    private readonly self: NodeId = 0,
  ) {}

  open(until: number = Infinity): void {
    if (this.scopes.length < MAX_SCOPES) this.scopes.push({ names: new Map(), until });
  }

  close(): void {
    if (this.scopes.length > 1) this.scopes.pop();
  }

  /** Closes the scopes that end before an offset. */
  advance(offset: number): void {
    while (this.scopes.at(-1)!.until <= offset) this.scopes.pop();
  }

  bind(name: string, value: NodeId): void {
    const { names } = this.scopes.at(-1)!;
    if (names.size < MAX_NAMES || names.has(name)) names.set(name, value);
  }

  /** Several names take a value apart. */
  bindEach(names: readonly string[], value: NodeId): void {
    names.forEach((name, index) => this.bind(name, names.length > 1 ? this.member(value, String(index), UNWRITTEN) : value));
  }

  local(name: string): NodeId | undefined {
    return this.scopes.findLast(({ names }) => names.has(name))?.names.get(name);
  }

  get locals(): Entries {
    return [...new Map(this.scopes.flatMap(({ names }) => [...names]))];
  }

  name(name: string, offset: number): NodeId {
    const own = this.local(name);
    if (own !== undefined) return own;
    if (!this.self) return this.facts.inTemplate(TemplateStep.given, name, [], offset);
    return name === SELF ? this.self : this.member(this.self, name, offset);
  }

  member(receiver: NodeId, name: string, offset: number): NodeId {
    const written = this.records.get(receiver)?.find(([key]) => key === name);
    return written ? written[1] : receiver && name ? this.facts.inTemplate(TemplateStep.member, name, [receiver], offset) : 0;
  }

  step(step: TemplateStep, value: NodeId): NodeId {
    return value && this.facts.inTemplate(step, "", [value], UNWRITTEN);
  }

  /** What code has registered under the first of these keys that it knows: a filter, a tag, a component. */
  shared(name: string, keys: readonly string[], offset: number): NodeId {
    const operands = keys.map((key) => this.facts.constant(0, key));
    return this.facts.inTemplate(TemplateStep.shared, name, operands, offset);
  }

  record(entries: Entries): NodeId {
    const { facts } = this;
    const node = facts.record(
      0,
      entries.flatMap(([name, value]) => [facts.constant(0, name), value]),
    );
    this.records.set(node, entries);
    return node;
  }

  include(implied: string, name: NodeId, entries: Entries, passesOn: boolean, offset: number): void {
    const { facts } = this;
    const all = [...new Map([...(passesOn ? this.locals : []), ...entries])];
    if (name) facts.implied(implied, [name, this.record(all), facts.flag(0, passesOn)], offset);
  }
}
