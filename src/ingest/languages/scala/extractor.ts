// The state of lowering one Scala file.
import type { Draft } from "../../facts/builder.js";
import type { Syntax } from "../../syntax/tree.js";
import { JvmLowering } from "../jvm/lowering.js";
import { findPlaceholders } from "./placeholders.js";

export class ScalaExtractor extends JvmLowering {
  /** By expression: the underscores that make it a lambda. An entry is taken out when it is lowered. */
  readonly placeholders: Map<Syntax, Syntax[]> = findPlaceholders(this.tree);
  /** By underscore: the parameter that it stands for. */
  readonly placeholderParameters = new Map<Syntax, Draft>();
  /** By scope and name: the class or object that is waiting for its companion. */
  readonly templates = new Map<string, Draft>();

  /** Whether what is declared here belongs to a function or a block. */
  get isLocal(): boolean {
    const { kind } = this.facts.scopeAt();
    return kind === "function" || kind === "block";
  }

  /** The named children in a field, which the grammar also gives to punctuation. */
  namedFields(node: Syntax, name: string): Syntax[] {
    return this.tree.fields(node, name).filter((child) => this.tree.isNamed(child));
  }

  hasModifier(node: Syntax, word: string): boolean {
    return this.tree.child(this.tree.child(node, "modifiers"), word) !== 0;
  }
}
