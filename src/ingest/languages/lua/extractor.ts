// Lowers Lua. A table that is given functions becomes a class, whose value and instances have the same members.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, NO_SCOPE, type NodeId, Op, type ScopeId } from "../../facts/facts.js";
import { Lowering } from "../../facts/lowering.js";
import { SPREAD, UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { textBetween, verbatim } from "../written-values.js";
import { FILE_MODE, FOLDER_MODE, RETURNED } from "./policy.js";
import { SITES } from "./protocols.js";
import { Renamings } from "./renamings.js";

const LOCAL = Flag.sequential | Flag.fileLocal;
const VARARGS = "...";
const UNPACK = /^(?:table\.)?unpack$/;
/** What class libraries call the function that makes a class. */
const DERIVING = /(?:^|[.:])(?:class|subclass|extend|derive|inherit)$/i;
const TEST_WORDS = /^(?:describe|it|test)$/;

export class LuaExtractor extends Lowering {
  /** What each scope has declared so far, to know which table a member is added to. */
  private readonly declared = new Map<string, Draft>();
  /** For a variable that holds an instance, the class whose fields its assignments declare. */
  private readonly classes = new Map<Draft, Draft>();
  /** For a variable that a class library fills, the names that it was derived from. */
  private readonly parents = new Map<Draft, NodeId[]>();
  private renamings: Renamings | undefined = undefined;

  lowerFile(): void {
    this.facts.joinNamespace("");
    this.lower(this.tree.root);
  }

  private lower(node: Syntax): NodeId {
    return this.lowersTo(SITES, node, this.lowerByType(node));
  }

  private lowerByType(node: Syntax): NodeId {
    const { tree, facts } = this;
    const children = (): NodeId[] => tree.children(node).map((child) => this.lower(child));
    switch (tree.type(node)) {
      case "":
      case "goto_statement":
      case "label_statement":
        return 0;
      case "identifier":
        return this.nameAt(node);
      case "vararg_expression":
        return facts.element(0, facts.name(VARARGS, UNWRITTEN));
      case "dot_index_expression":
      case "method_index_expression":
        return this.memberAt(this.lower(tree.first(node)), tree.last(node));
      case "bracket_index_expression": {
        const [holder, key = 0] = children();
        return holder && facts.entry(0, holder, key);
      }
      case "function_call":
        return this.lowerCall(node);
      case "function_definition":
        return this.lowerFunction(this.declareAt("lambda", 0, node), node);
      case "function_declaration":
        return this.assign(tree.field(node, "name"), node, node, tree.child(node, "local") !== 0);
      case "variable_declaration":
        return this.lowerAssignment(tree.type(tree.first(node)) === "assignment_statement" ? tree.first(node) : node, node, true);
      case "assignment_statement":
        return this.lowerAssignment(node, node, false);
      case "table_constructor":
        return this.lowerTable(node, this.declareAt("object", 0, node));
      case "return_statement": {
        const [value = 0] = tree.children(tree.first(node)).map((returned) => this.lower(returned));
        if (facts.scopeOwner() !== facts.file) facts.addReturn(value);
        else if (facts.scope === 0) facts.alias(RETURNED, value, Flag.exported | Flag.exportOnly);
        return 0;
      }
      case "for_generic_clause":
      case "for_numeric_clause": {
        const [names, ...values] = tree.children(node);
        const [source] = values
          .flatMap((value) => (tree.type(value) === "expression_list" ? tree.children(value) : [value]))
          .map((value) => this.lower(value));
        const step = source && facts.element(0, source);
        (tree.type(names) === "identifier" ? [names] : tree.children(names)).forEach((name, index) => {
          const value = index && step && facts.same(0, facts.pick(step, index));
          this.remember(this.declareAt("variable", name, name, { flags: LOCAL, value }));
        });
        return 0;
      }
      case "block":
      case "for_statement":
        return (facts.block(children), 0);
      case "parenthesized_expression":
        return children()[0];
      case "binary_expression": {
        const operands = children();
        if (tree.child(node, "..")) return facts.joined(0, operands);
        return tree.child(node, "or") ? facts.union(operands) : tree.child(node, "and") ? operands[1] : 0;
      }
      case "string": {
        const content = tree.field(node, "content");
        const style = tree.source[tree.start(node)] === "[" ? { read: verbatim } : undefined;
        return textBetween(this, facts.builtin("string"), tree.start(content), tree.end(content), [], style);
      }
      default:
        return (children(), 0);
    }
  }

  private lowerCall(node: Syntax): NodeId {
    const { tree, facts } = this;
    const callee = tree.text(tree.field(node, "name"));
    const args = tree.children(tree.field(node, "arguments"));
    const text = tree.field(args[0] ?? 0, "content");
    if (callee === "require" && text) {
      facts.module(tree.text(text), tree.start(text), FILE_MODE);
      return facts.module(tree.text(text), UNWRITTEN);
    }
    if (TEST_WORDS.test(callee) && text && tree.type(args[1] ?? 0) === "function_definition") {
      return this.lowerFunction(
        this.declareAt("test", text, node, { flags: Flag.test, signature: this.textBefore(node, args[1]) }),
        args[1],
      );
    }
    const target = this.lower(tree.field(node, "name"));
    const values = args.map((argument) => this.lowerArgument(argument));
    const call = facts.call(target, values);
    const folder = callee === "require" && this.folderIn(args[0] ?? 0);
    if (folder) return facts.module(folder, UNWRITTEN, FOLDER_MODE);
    if (UNPACK.test(callee) && values[0]) return facts.entry(0, values[0], 0);
    if (callee !== "setmetatable" || !args[1]) return call;
    return tree.type(args[1]) === "table_constructor" ? facts.member(values[1], "__index", UNWRITTEN) : values[1];
  }

  /** `...` and `unpack(list)` fill all the remaining parameters, but only as the last argument. */
  private lowerArgument(node: Syntax): NodeId {
    const { tree, facts } = this;
    const value = this.lower(node);
    const isSeveral =
      tree.type(node) === "vararg_expression" ||
      (tree.type(node) === "function_call" && UNPACK.test(tree.text(tree.first(node))));
    return isSeveral && !tree.next(node) ? facts.argument(facts.listed(0, [value]), "", SPREAD) : value;
  }

  /** The start of `"app.plugins." .. name`. */
  private folderIn(node: Syntax): string | undefined {
    const { tree } = this;
    const isJoined = tree.child(node, "..") && !tree.child(tree.last(node), "..");
    const start = isJoined ? tree.text(tree.field(tree.first(node), "content")) : "";
    return /\w[./]$/.test(start) ? start : undefined;
  }

  private lowerFunction(draft: Draft, node: Syntax, holder?: Draft): NodeId {
    const { tree, facts } = this;
    facts.inside(draft, () => {
      const names = tree.fields(tree.field(node, "parameters"), "name");
      const isMethod = tree.type(tree.field(node, "name")) === "method_index_expression";
      const parameters = [
        ...(isMethod ? [facts.declare("parameter", "self", 0)] : []),
        ...names.map((name) => this.declareAt("parameter", name, name)),
      ];
      if (tree.child(tree.field(node, "parameters"), "vararg_expression"))
        facts.declare("parameter", VARARGS, 0, { flags: Flag.rest });
      parameters.forEach((parameter) => this.remember(parameter));
      if (holder && parameters[0]?.name === "self") {
        parameters[0].type = facts.declared(holder);
        this.classes.set(parameters[0], holder);
      }
      for (const statement of tree.children(tree.field(node, "body"))) this.lower(statement);
    });
    return facts.declared(draft);
  }

  private lowerTable(node: Syntax, table: Draft): NodeId {
    const { tree, facts } = this;
    for (const field of tree.children(node)) {
      const name = tree.type(tree.firstToken(field)) === "identifier" ? tree.field(field, "name") : 0;
      if (name) this.declareMember(table, name, tree.field(field, "value"), field);
      else {
        const parts = tree.children(field).map((part) => this.lower(part));
        const isText = tree.type(tree.last(field)) === "string" || tree.child(tree.last(field), "..");
        if (parts.at(-1) && !isText)
          facts.stored(facts.entry(0, facts.declared(table), parts.length > 1 ? parts[0] : 0), parts.at(-1)!);
      }
    }
    return facts.declared(table);
  }

  private lowerAssignment(node: Syntax, whole: Syntax, isLocal: boolean): NodeId {
    const { tree } = this;
    const targets = tree.fields(tree.child(node, "variable_list"), "name");
    const values = tree.children(tree.child(node, "expression_list"));
    targets.forEach((target, i) => this.assign(target, values[i] ?? 0, whole, isLocal));
    values.slice(targets.length).forEach((value) => this.lower(value));
    return 0;
  }

  private assign(target: Syntax, value: Syntax, whole: Syntax, isLocal: boolean): NodeId {
    const { tree } = this;
    const isFunction = tree.type(value).startsWith("function_d");
    if (tree.type(target) === "identifier") {
      const known = isLocal ? undefined : this.find(tree.text(target));
      // `local f` may be declared ahead of the function that it is for.
      if (!known || (isFunction && known.kind === "variable" && !known.value))
        return this.declareName(target, value, whole, isLocal, known);
      const assigned = this.lowerValue(value);
      if (known.kind === "variable" && !known.value) known.value = assigned;
      const variable = this.nameAt(target);
      if (known.value !== assigned) this.facts.assigned(variable, assigned, true);
      return variable;
    }
    const table = tree.type(target) === "bracket_index_expression" ? undefined : this.tableAt(tree.first(target), isFunction);
    if (!table || (!isFunction && this.declared.has(keyOf(table.ownScope, tree.text(tree.last(target))))))
      return (this.facts.stored(this.lower(target), this.lowerValue(value)), 0);
    this.declareMember(table, tree.last(target), value, whole);
    return 0;
  }

  private lowerValue(value: Syntax): NodeId {
    return this.tree.type(value) === "function_declaration"
      ? this.lowerFunction(this.declareAt("lambda", 0, value), value)
      : this.lower(value);
  }

  private declareName(name: Syntax, value: Syntax, whole: Syntax, isLocal: boolean, ahead: Draft | undefined): NodeId {
    const { tree, facts } = this;
    const place = {
      flags: isLocal ? LOCAL : ahead ? Flag.fileLocal : Flag.exported,
      scope: isLocal ? facts.scope : (ahead?.scope ?? 0),
    };
    const options = { ...place, ...this.describe(whole, value), container: facts.owner };
    if (ahead) Object.assign(ahead, { meaning: 0, flags: ahead.flags | Flag.unlisted });
    if (tree.type(value).startsWith("function_d"))
      return this.lowerFunction(this.remember(this.declareAt("function", name, whole, options)), value);
    if (tree.type(value) === "table_constructor") {
      const table = this.declareAt("variable", name, whole, options);
      const hasFunctions = tree.children(value).some((field) => tree.type(tree.field(field, "value")) === "function_definition");
      if (hasFunctions) this.lowerTable(value, this.asClass(table));
      else table.value = facts.owning(table, () => this.lower(value));
      return (this.remember(table), 0);
    }
    const lowered = this.lower(value);
    const isImport =
      /^require\b[^:]*$/.test(tree.text(value).slice(0, 200)) &&
      (facts.op(lowered) === Op.module || facts.op(lowered) === Op.member);
    const mayRename =
      isLocal && facts.scopeOwner() === facts.file && (facts.op(lowered) === Op.name || facts.op(lowered) === Op.member);
    const isAlias = isImport || (mayRename && (this.renamings ??= new Renamings(tree)).has(name, value));
    const parents = this.parentsIn(value);
    const draft = this.remember(this.declareAt(isAlias ? "alias" : "variable", name, whole, { ...options, value: lowered }));
    if (parents.length) this.parents.set(draft, parents);
    const made = /^setmetatable\s*\(.*,\s*(\w+)\s*\)$/s.exec(tree.text(value))?.[1];
    const table = made ? this.find(made) : undefined;
    if (table && facts.scope !== 0) this.classes.set(draft, this.classes.get(table) ?? table);
    return 0;
  }

  /** The `Base` of `class("Name", Base)` or `Base:extend()`. */
  private parentsIn(value: Syntax): NodeId[] {
    const { tree, facts } = this;
    const callee = tree.type(value) === "function_call" ? tree.first(value) : 0;
    if (!DERIVING.test(tree.text(callee))) return [];
    const given = tree.type(callee) === "method_index_expression" ? [tree.first(callee)] : tree.children(tree.last(value));
    return given.filter((node) => tree.type(node) === "identifier").map((node) => facts.name(tree.text(node), UNWRITTEN));
  }

  private declareMember(table: Draft, name: Syntax, value: Syntax, whole: Syntax): void {
    const { tree, facts } = this;
    const isFunction = tree.type(value).startsWith("function_d");
    // A function or value keeps seeing the names around where it is written.
    const scope = facts.inside(table, () => facts.scope);
    const isListed = isFunction || (table.kind === "class" && !tree.text(name).startsWith("__"));
    const flags = isListed ? Flag.exported : Flag.unlisted;
    const isName = tree.type(value) === "identifier" && table.kind === "object";
    const member = this.declareAt(isFunction ? "method" : isName ? "alias" : "field", name, whole, {
      ...this.describe(whole, value),
      scope,
      container: table,
      flags,
    });
    this.remember(member);
    if (isFunction) this.lowerFunction(member, value, table);
    else member.value = facts.owning(facts.scopeOwner() === facts.file ? member : facts.owner, () => this.lower(value));
  }

  /** The table that `written` names, if this file can add to it. Only a function turns a variable into a class. */
  private tableAt(written: Syntax, isForFunction: boolean): Draft | undefined {
    const { tree, facts } = this;
    const isNested = tree.type(written) === "dot_index_expression";
    const outer = isNested ? this.tableAt(tree.first(written), isForFunction) : undefined;
    if (isNested ? !outer : tree.type(written) !== "identifier") return undefined;
    const name = tree.text(isNested ? tree.last(written) : written);
    let holder = outer ? this.declared.get(keyOf(outer.ownScope, name)) : this.find(name);
    holder = (holder && this.classes.get(holder)) ?? holder;
    if (holder?.kind === "class" || !isForFunction) return holder?.kind === "class" ? holder : undefined;
    if (holder) return holder.kind === "variable" || holder.kind === "field" ? this.asClass(holder) : undefined;
    // Another file made the table.
    const scope = outer ? facts.inside(outer, () => facts.scope) : 0;
    return this.asClass(
      this.remember(
        this.declareAt("variable", isNested ? tree.last(written) : written, written, {
          scope,
          container: outer ?? facts.file,
          signature: name,
        }),
      ),
    );
  }

  /** What the variable was set to becomes its base: an earlier table, or the class that a call derived it from. */
  private asClass(draft: Draft): Draft {
    const { value } = draft;
    Object.assign(draft, {
      kind: "class",
      meaning: Meaning.value,
      value: 0,
      flags: (draft.flags & ~Flag.unlisted) | (draft.flags & Flag.fileLocal ? 0 : Flag.partial),
    });
    if (value) draft.bases = [...(this.parents.get(draft) ?? []), value];
    return draft;
  }

  private describe(whole: Syntax, value: Syntax): { signature: string; doc: string } {
    const { tree } = this;
    const end = tree.end(tree.field(value, "parameters")) || Math.min(tree.end(whole), tree.start(whole) + 200);
    return { signature: tree.source.slice(tree.start(whole), end).split("\n", 1)[0], doc: commentAbove(tree, whole) };
  }

  private remember(draft: Draft): Draft {
    this.declared.set(keyOf(draft.scope, draft.name), draft);
    return draft;
  }

  private find(name: string): Draft | undefined {
    for (let scope = this.facts.scope; scope !== NO_SCOPE; scope = this.facts.scopeAt(scope).parent) {
      const draft = this.declared.get(keyOf(scope, name));
      if (draft) return draft;
    }
    return undefined;
  }
}

function keyOf(scope: ScopeId, name: string): string {
  return `${scope} ${name}`;
}
