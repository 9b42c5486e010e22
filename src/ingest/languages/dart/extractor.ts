// The state of lowering one Dart file, and the words that the extractor and the policy share.
import type { FactsBuilder } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { Flow } from "../../facts/flow.js";
import { Lowering } from "../../facts/lowering.js";
import type { Syntax } from "../../syntax/tree.js";
import type { ParsedDart } from "./read.js";

/** The meaning of a setter, and of a name that is assigned to. */
export const SETTER = Meaning.method;
export const VARIABLE = Meaning.value | SETTER;
/** The namespace in which a library declares the path of each of its parts. */
export const PARTS = "<parts>";

export class DartExtractor extends Lowering {
  /** The variables that `is` has promoted. */
  readonly flow = new Flow(this.facts);
  /** By `is` test: its variable, as it is where the test holds. */
  readonly promotions = new Map<Syntax, NodeId>();
  /** Of the class that is being lowered. */
  superclass: NodeId = 0;
  readonly blankedTypeArguments: ParsedDart["blankedTypeArguments"];

  constructor({ tree, blankedTypeArguments }: ParsedDart, facts: FactsBuilder) {
    super(tree, facts);
    this.blankedTypeArguments = blankedTypeArguments;
  }

  /** All the children but comments. The grammar gives types, expressions and declarations as flat runs of them. */
  tokens(node: Syntax): Syntax[] {
    const { tree } = this;
    const tokens: Syntax[] = [];
    for (let token = tree.firstToken(node); token; token = tree.nextToken(token))
      if (!tree.type(token).endsWith("comment")) tokens.push(token);
    return tokens;
  }

  /** The runs between the separators. */
  split(tokens: readonly Syntax[], ...separators: string[]): Syntax[][] {
    const runs: Syntax[][] = [[]];
    for (const token of tokens) {
      if (separators.includes(this.tree.type(token))) runs.push([]);
      else runs.at(-1)!.push(token);
    }
    return runs;
  }

  find(tokens: readonly Syntax[], ...types: string[]): Syntax {
    return tokens.find((token) => types.includes(this.tree.type(token))) ?? 0;
  }

  /** Runs `body` in a block, and forgets its promotions afterwards. */
  scoped<T>(body: () => T): T {
    const before = this.flow.save();
    const result = this.facts.block(body);
    this.flow.restore(before);
    return result;
  }

  declareLocal(name: Syntax, value: NodeId, type: NodeId = 0): void {
    const text = this.tree.text(name);
    if (!text || text === "_") return;
    this.flow.set(text, 0);
    this.facts.declare("variable", text, 0, { value, type, meaning: VARIABLE, flags: Flag.sequential | Flag.unlisted });
  }
}
