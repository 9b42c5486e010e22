// Lowers written types and the names that may be qualified.
import { Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { CONSTANT, Custom, INTRINSIC } from "../marks.js";
import { Sort } from "../prepare/tokens.js";
import { declaredType } from "./declarators.js";
import { lowerExpression, lowerValue } from "./expressions.js";
import { lowerRecord } from "./records.js";
import { type Source, spell } from "./source.js";

export const RECORDS: ReadonlySet<string> = new Set(["struct_specifier", "union_specifier", "class_specifier", "enum_specifier"]);

export function lowerType(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  switch (tree.type(node)) {
    case "type_identifier":
      return !source.isCpp && source.isLocal(source.word(node)) ? 0 : source.name(node, Meaning.type);
    case "primitive_type":
      // The grammar counts `size_t`, `bool` and their like among its own, but a workspace may define them.
      if (source.token(node).sort === Sort.name) return source.name(node, Meaning.type);
      return source.isCpp || source.isHeader ? facts.builtin(source.word(node)) : 0;
    case "sized_type_specifier":
      return source.isCpp || source.isHeader ? facts.builtin(sizedName(source.tokensOf(node).map(({ text }) => text))) : 0;
    case "struct_specifier":
    case "union_specifier":
    case "class_specifier":
    case "enum_specifier":
      return tree.field(node, "body") ? lowerRecord(source, node) : lowerName(source, tree.field(node, "name"), Meaning.type);
    case "type_descriptor":
      return declaredType(source, tree.field(node, "declarator"), lowerType(source, tree.field(node, "type")));
    case "qualified_identifier":
    case "template_type":
      return lowerName(source, node, Meaning.type);
    case "dependent_type":
      return lowerType(source, tree.first(node));
    case "decltype":
      return facts.cast(0, lowerValue(source, tree.first(node)));
    case "placeholder_type_specifier":
      lowerType(source, tree.field(node, "constraint"));
      return 0;
    case "macro_type_specifier":
      facts.call(source.name(tree.field(node, "name")));
      lowerType(source, tree.field(node, "type"));
      return 0;
    default:
      return 0;
  }
}

function sizedName(words: readonly string[]): string {
  const longs = words.filter((word) => word === "long").join(" ");
  if (words.includes("double")) return `${longs} double`.trim();
  const size = words.includes("char") ? "char" : words.includes("short") ? "short" : longs || "int";
  return words.includes("unsigned") ? `unsigned ${size}` : size === "char" ? "signed char" : size;
}

/** A name with any qualifiers and template arguments. With `receiver`, it is that one's member. */
export function lowerName(source: Source, node: Syntax, meaning: number, receiver?: NodeId): NodeId {
  const { tree, facts } = source;
  switch (tree.type(node)) {
    case "":
      return 0;
    case "qualified_identifier": {
      const scope = tree.field(node, "scope");
      const outer = scope ? lowerName(source, scope, Meaning.type, receiver) : facts.namespace("");
      return lowerName(source, tree.field(node, "name"), meaning, outer);
    }
    case "template_type":
    case "template_function":
    case "template_method": {
      const generic = lowerName(source, tree.field(node, "name"), meaning, receiver);
      return facts.apply(generic, lowerTemplateArguments(source, tree.field(node, "arguments")));
    }
    case "dependent_name":
      return lowerName(source, tree.first(node), meaning, receiver);
    case "decltype":
      return facts.staticOf(lowerType(source, node));
    case "destructor_name":
    case "operator_name":
    case "operator_cast": {
      const name = specialName(source, node);
      return receiver === undefined ? facts.name(name, source.place(node)) : facts.member(receiver, name, source.place(node));
    }
    default:
      return receiver === undefined ? source.name(node, meaning) : source.member(receiver, node, meaning);
  }
}

/** `~Disc`, `operator+`, `operator bool`. */
export function specialName(source: Source, node: Syntax): string {
  const tokens = source.tokensOf(node);
  const end = source.tree.type(node) === "operator_cast" ? tokens.findIndex(({ text }) => text === "(") : -1;
  return spell(end < 0 ? tokens : tokens.slice(0, end), ",");
}

export function lowerTemplateArguments(source: Source, list: Syntax): NodeId[] {
  return source.tree.children(list).map((argument) => lowerTemplateArgument(source, argument));
}

/** The grammar cannot tell a constant's name from a type's, so a name is looked up as either. */
export function lowerTemplateArgument(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const constant = (operator: string, operands: readonly Syntax[]): NodeId =>
    facts.custom(
      Custom.constant,
      operands.map((operand) => lowerTemplateArgument(source, operand)),
      operator,
    );
  switch (tree.type(node)) {
    case "":
      return 0;
    case "type_descriptor":
      return lowerType(source, node);
    case "parameter_pack_expansion":
    case "parenthesized_expression":
      return lowerTemplateArgument(source, tree.first(node));
    case "true":
    case "false":
      return facts.builtin(CONSTANT + Number(tree.type(node) === "true"));
    case "number_literal": {
      const value = Number(
        source
          .tokensOf(node)
          .map(({ text }) => text)
          .join("")
          .replace(/[uUlL]+$/, ""),
      );
      return Number.isNaN(value) ? 0 : facts.builtin(CONSTANT + value);
    }
    case "identifier":
    case "qualified_identifier":
    case "template_function":
      return lowerName(source, node, Meaning.type);
    case "sizeof_expression": {
      const operand = tree.type(tree.last(node)) === "parenthesized_expression" ? tree.first(tree.last(node)) : tree.last(node);
      const type = source.isLocal(source.word(operand)) ? lowerValue(source, operand) : lowerTemplateArgument(source, operand);
      return tree.child(node, "...") ? 0 : facts.apply(impliedType(source, `${INTRINSIC}sizeof`), [type]);
    }
    case "unary_expression":
      return constant(source.word(node), [tree.field(node, "argument")]);
    case "binary_expression":
      return constant(source.word(tree.field(node, "operator")), [tree.field(node, "left"), tree.field(node, "right")]);
    default:
      lowerExpression(source, node);
      return 0;
  }
}

/** A name that a declaration brings with it unwritten, such as the class in `TEST_F(Fixture, name)`. */
export function impliedType(source: Source, name: string): NodeId {
  return source.facts.name(name, UNWRITTEN, Meaning.type);
}
