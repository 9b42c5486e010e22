// Lowers shell scripts: functions, global variables, the commands that call them, and sourced files.
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { Lowering } from "../../facts/lowering.js";
import type { Syntax } from "../../syntax/tree.js";
import { holeAt, noteAssignment, textBetween } from "../written-values.js";
import { setDetails } from "./details.js";

const BATS_TEST = /^([ \t]*)@test[ \t]+(["']?)(.+?)\2[ \t]+\{/gm;
/** Commands whose first plain argument is a command too. */
const WRAPPERS: ReadonlySet<string> = new Set(["run", "time", "trap", "eval"]);
const SOURCING: ReadonlySet<string> = new Set(["source", ".", "load"]);
const COMMAND_NAME = /^[A-Za-z_][\w:.-]*$/;
const PLAIN_EXPANSION = /^\s*\$\{?\w+\}?$/;
const IN_DOUBLE_QUOTES = { read: (written: string): string => written.replace(/\\(?:\n|([$`"\\]))/g, "$1") };

/** `@test "title" {` becomes `_____________() {`. */
export function withTestsAsFunctions(text: string): string {
  return text.replace(BATS_TEST, (whole, indent: string) => `${indent}${"_".repeat(whole.length - indent.length - 4)}() {`);
}

export class BashExtractor extends Lowering {
  private readonly globals = new Set<string>();
  private locals: Set<string> | undefined = undefined;

  lowerFile(): void {
    this.facts.joinNamespace("");
    this.lower(this.tree.root);
  }

  private lower(node: Syntax): void {
    const { tree } = this;
    const type = tree.type(node);
    if (type === "function_definition") return this.lowerFunction(node);
    if (type === "variable_assignment") return this.lowerAssignment(node);
    if (type === "command") return this.lowerCommand(node);
    if (type === "variable_name") this.lowerVariable(node);
    for (let child = tree.first(node); child; child = tree.next(child)) this.lower(child);
  }

  /** Lowers a word, and returns what it expands to as far as that is known. */
  private lowerWord(node: Syntax): NodeId {
    const { tree, facts } = this;
    switch (tree.type(node)) {
      case "word":
      case "number":
        return facts.constant(0, tree.text(node).replace(/\\(.)/g, "$1"));
      case "raw_string":
        return facts.constant(0, tree.text(node).slice(1, -1));
      case "string": {
        const inner = tree.children(node).filter((part) => tree.type(part) !== "string_content");
        const holes = inner.map((part) => {
          // The grammar counts the blanks before an expansion as part of it.
          const hole = holeAt(this, part, this.lowerWord(part));
          return { ...hole, start: hole.end - tree.text(part).trimStart().length };
        });
        return textBetween(this, 0, tree.start(node) + 1, tree.end(node) - 1, holes, IN_DOUBLE_QUOTES);
      }
      case "concatenation":
        return facts.joined(
          0,
          tree.children(node).map((part) => this.lowerWord(part)),
        );
      case "simple_expansion":
      case "expansion":
        if (PLAIN_EXPANSION.test(tree.text(node)) && tree.type(tree.first(node)) === "variable_name")
          return this.lowerVariable(tree.first(node));
    }
    this.lower(node);
    return 0;
  }

  private lowerFunction(node: Syntax): void {
    const { tree, facts, locals } = this;
    const name = tree.field(node, "name");
    const body = tree.field(node, "body");
    const signature = facts.text.slice(tree.start(node), tree.start(body) || tree.end(node));
    // A function is global wherever it is defined.
    const draft = this.declareAt("function", name, node, {
      scope: 0,
      container: facts.owner,
      meaning: Meaning.method,
      signature,
      doc: commentAbove(tree, node),
    });
    setDetails(draft, { isNested: locals !== undefined });
    if (signature.startsWith("@test"))
      Object.assign(draft, {
        kind: "test",
        name: signature
          .slice(5)
          .trim()
          .replace(/^["']|["']$/g, ""),
        meaning: 0,
        flags: Flag.test | Flag.fileLocal,
      });
    this.locals = new Set();
    facts.inside(draft, () => this.lower(body));
    this.locals = locals;
  }

  private lowerAssignment(node: Syntax): void {
    const { tree, facts } = this;
    const name = tree.field(node, "name");
    const text = tree.text(name);
    if (tree.type(name) !== "variable_name" || tree.type(tree.parent(node)) === "command")
      return tree.children(node).forEach((part) => this.lower(part));
    if (this.locals || this.globals.has(text)) {
      const target = this.lowerVariable(name);
      const value = this.lowerWord(tree.field(node, "value")) || facts.same(0);
      return noteAssignment(this, node, target, value, tree.child(node, "+=") ? "+=" : "=");
    }
    this.globals.add(text);
    const whole = tree.type(tree.parent(node)) === "declaration_command" ? tree.parent(node) : node;
    const draft = this.declareAt("variable", name, whole, {
      signature: tree.text(whole).slice(0, 200).split("\n", 1)[0],
      doc: commentAbove(tree, whole),
    });
    draft.value = facts.owning(draft, () => this.lowerWord(tree.field(node, "value")));
  }

  private lowerVariable(node: Syntax): NodeId {
    const { tree } = this;
    const parent = tree.parent(node);
    const declaration = tree.type(parent) === "variable_assignment" ? tree.parent(parent) : parent;
    const isLocal =
      tree.type(declaration) === "declaration_command" &&
      /^(?:local|declare|typeset)$/.test(tree.type(tree.firstToken(declaration)));
    if (isLocal || tree.type(parent) === "for_statement") this.locals?.add(tree.text(node));
    return this.locals?.has(tree.text(node)) ? 0 : this.nameAt(node);
  }

  private lowerCommand(node: Syntax): void {
    const { tree, facts } = this;
    const name = tree.field(node, "name");
    const command = tree.text(name);
    const words = new Set(tree.fields(node, "argument"));
    const given: NodeId[] = [];
    for (const part of tree.children(node)) {
      if (words.has(part)) given.push(this.lowerWord(part));
      else this.lower(part);
    }
    const argument = [...words].find((word) => !/^[-!]/.test(tree.text(word))) ?? 0;
    if (SOURCING.has(command) && argument) {
      // What comes before the last expansion is a folder that only the running script knows.
      const path = /(?:^["']?|[})"]|\$\w+)([\w./-]*\w)["']?$/.exec(tree.text(argument))?.[1];
      if (path) facts.module(path, tree.start(argument) + tree.text(argument).lastIndexOf(path));
    } else if (COMMAND_NAME.test(command)) facts.call(this.nameAt(name, Meaning.method), given);
    const wrapped = WRAPPERS.has(command) ? /^(["']?)([A-Za-z_][\w:.-]*)(?:\s|\1$)/.exec(tree.text(argument)) : null;
    if (wrapped) facts.withRole(facts.name(wrapped[2], tree.start(argument) + wrapped[1].length, Meaning.method), Role.call);
  }
}
