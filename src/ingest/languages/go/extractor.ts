// The state of lowering one Go file.
import { Flag } from "../../facts/facts.js";
import { Lowering } from "../../facts/lowering.js";
import type { Syntax } from "../../syntax/tree.js";

export class GoExtractor extends Lowering {
  /** `inactive` in a file that the host's build leaves out. */
  fileFlags: number = 0;

  get isTopLevel(): boolean {
    return this.facts.scope === 0;
  }

  /** The flags of a name that is declared at this point. */
  flagsOf(name: Syntax): number {
    if (this.facts.scopeAt().kind === "function" || this.facts.scopeAt().kind === "block") return Flag.sequential;
    return this.fileFlags | (/^\p{Lu}/u.test(this.tree.text(name)) ? Flag.exported : 0);
  }

  /** The text of a string literal, or undefined for anything else. */
  stringAt(node: Syntax): string | undefined {
    return this.tree.type(node).endsWith("string_literal") ? this.tree.text(node).slice(1, -1) : undefined;
  }
}
