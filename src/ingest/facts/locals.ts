// The variables of one function, in a language where assigning to a name declares it.
import type { Draft, FactsBuilder } from "./builder.js";
import type { NodeId } from "./facts.js";
import { Flow } from "./flow.js";

export class Locals {
  readonly flow: Flow;
  private readonly variables = new Map<string, { readonly draft: Draft; readonly values: NodeId[] }>();

  /** `outer` holds the variables that this function shares with the code around it. */
  constructor(
    private readonly facts: FactsBuilder,
    private readonly owner: Draft,
    private readonly outer?: Locals,
  ) {
    this.flow = new Flow(facts);
    if (outer) this.flow.restore(outer.flow.save() ?? new Map());
  }

  has(name: string): boolean {
    return this.holderOf(name) !== undefined;
  }

  addParameter(draft: Draft): void {
    this.variables.set(draft.name, { draft, values: [] });
    this.flow.assign(draft.name, 0);
  }

  read(name: string, offset: number): NodeId {
    return this.facts.withFlow(this.facts.name(name, offset), this.flow.get(name));
  }

  /** The variable is declared with `flags` on its first assignment. */
  assign(name: string, offset: number, value: NodeId, flags: number): void {
    const { variables } = this.holderOf(name) ?? this;
    if (!variables.has(name)) {
      const draft = this.facts.declare("variable", name, offset, { scope: this.owner.ownScope, container: this.owner, flags });
      variables.set(name, { draft, values: [] });
    }
    variables.get(name)!.values.push(value);
    this.flow.assign(name, value);
  }

  /** Lowers code that may not run. */
  perhaps<T>(body: () => T): T {
    const before = this.flow.save();
    const result = body();
    this.flow.join([before, this.flow.save()]);
    return result;
  }

  /** Where the flow says nothing, a variable has any of its values. */
  finish(): void {
    for (const { draft, values } of this.variables.values())
      if (draft.kind === "variable") draft.value = this.facts.union(values);
  }

  private holderOf(name: string): Locals | undefined {
    return this.variables.has(name) ? this : this.outer?.holderOf(name);
  }
}
