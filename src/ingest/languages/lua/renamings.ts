// Finds the locals that only give a function a shorter name, as in `local insert = table.insert`.
import type { Syntax, SyntaxTree } from "../../syntax/tree.js";

const DOTTED_NAME = /^[A-Za-z_]\w*(?:\.\w+)*$/;

export class Renamings {
  private readonly called = new Set<string>();
  /** Where each variable or member, as written, is last assigned or given a member. */
  private readonly lastChanges = new Map<string, number>();

  constructor(private readonly tree: SyntaxTree) {
    for (let node = tree.root; node < tree.limit; node++) {
      const type = tree.type(node);
      if (type === "function_call" && tree.type(tree.first(node)) === "identifier") this.called.add(tree.text(tree.first(node)));
      else if (type === "function_declaration" && !tree.child(node, "local")) this.noteChange(tree.field(node, "name"));
      else if (type === "assignment_statement" && tree.type(tree.parent(node)) !== "variable_declaration")
        for (const target of tree.children(tree.first(node))) this.noteChange(target);
    }
  }

  /** Not where either side changes later: a local that keeps the old function is how one is wrapped. */
  has(name: Syntax, value: Syntax): boolean {
    const { tree } = this;
    const sides = [tree.text(name), tree.text(value)];
    const isKept = (side: string): boolean => (this.lastChanges.get(side) ?? 0) <= tree.start(name);
    return this.called.has(sides[0]) && DOTTED_NAME.test(sides[1]) && sides.every(isKept);
  }

  private noteChange(target: Syntax): void {
    const { tree } = this;
    this.lastChanges.set(tree.text(target), tree.start(target));
    if (tree.type(target) !== "identifier") this.lastChanges.set(tree.text(tree.first(target)), tree.start(target));
  }
}
