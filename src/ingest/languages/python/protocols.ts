// The special methods that Python runs by itself, and the syntax that makes it do so.
// https://docs.python.org/3/reference/datamodel.html#special-method-names
import { type Protocol, type ProtocolRules, runs } from "../../bind/protocol-rules.js";
import { type ProtocolSites, Shared, type SiteTable } from "../../facts/protocol-sites.js";
import type { Syntax, SyntaxTree } from "../../syntax/tree.js";
import { detailsOf } from "./details.js";

/** The middle of each operator's three methods: `__add__`, `__radd__` and `__iadd__`. */
export const ARITHMETIC: Readonly<Record<string, string>> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "truediv",
  "//": "floordiv",
  "%": "mod",
  "**": "pow",
  "&": "and",
  "|": "or",
  "^": "xor",
  "@": "matmul",
  "<<": "lshift",
  ">>": "rshift",
};
const UNARY: Readonly<Record<string, string>> = { "-": "__neg__", "+": "__pos__", "~": "__invert__" };

const arithmetic = Object.entries(ARITHMETIC).flatMap(([sign, word]): [string, Protocol][] => [
  [sign, runs(`__${word}__`, { reflected: `__r${word}__` })],
  [`${sign}=`, runs(`__i${word}__`, { otherwise: `__${word}__`, reflected: `__r${word}__` })],
]);

export const protocols: ProtocolRules = {
  protocols: {
    ...Object.fromEntries(arithmetic),
    "==": runs("__eq__", { reflected: "__eq__" }),
    "!=": runs("__ne__ __eq__", { reflected: "__ne__" }),
    "<": runs("__lt__", { reflected: "__gt__" }),
    ">": runs("__gt__", { reflected: "__lt__" }),
    "<=": runs("__le__", { reflected: "__ge__" }),
    ">=": runs("__ge__", { reflected: "__le__" }),
    in: runs("__contains__", { otherwise: "__iter__ __getitem__" }),
    index: runs("__getitem__ __class_getitem__"),
    iterate: runs("__iter__", { otherwise: "__getitem__", then: "__next__" }),
    "async iterate": runs("__aiter__", { then: "__anext__" }),
    reverse: runs("__reversed__", { otherwise: "__getitem__" }),
    // A library's base may have the first of each pair.
    mapping: runs("keys __getitem__", { also: "__getitem__" }),
    with: runs("__enter__ __exit__", { also: "__exit__" }),
    "async with": runs("__aenter__ __aexit__", { also: "__aexit__" }),
    truth: runs("__bool__ __len__"),
    str: runs("__str__", { otherwise: "__repr__" }),
    format: runs("__format__ __str__", { otherwise: "__repr__" }),
    int: runs("__int__ __index__"),
    float: runs("__float__ __index__"),
  },
  call: "__call__",
  creation: ["__new__", "__post_init__", "__attrs_post_init__", "model_post_init"],
  derivation: "__init_subclass__",
  missing: { get: "__getattr__", set: "__setattr__", delete: "__delattr__", except: /^__\w+__$/ },
  descriptor: { get: "__get__", set: "__set__", delete: "__delete__" },
  accessorTags: { get: "", set: "(setter)", delete: "(deleter)" },
  isDeclaredField: (field) => !detailsOf(field).isSetOnInstance,
};

const named = (protocol: string, names: string): [string, string][] => names.split(" ").map((name) => [name, protocol]);

/** By a standard function's name: the protocol that it runs on its first argument. */
const FUNCTIONS: ReadonlyMap<string, string> = new Map([
  ..."len repr hash abs round next anext iter aiter bytes complex dir divmod pow copy deepcopy fspath floor ceil trunc"
    .split(" ")
    .map((name): [string, string] => [name, `__${name}__`]),
  ...named("iterate", "list tuple set frozenset sorted sum any all enumerate min max deque"),
  ...named("__index__", "hex oct bin"),
  ...named("__repr__", "ascii"),
  ...named("str", "str"),
  ...named("format", "format"),
  ...named("int", "int"),
  ...named("float", "float"),
  ...named("truth", "bool"),
  ...named("reverse", "reversed"),
]);
/** Those that run it on every argument. A function among the arguments has no such method. */
const VARIADIC: ReadonlyMap<string, string> = new Map([...named("iterate", "zip map filter chain"), ...named("str", "print")]);
/** The standard functions and methods that copy a data class with some fields changed. */
const COPIERS: ReadonlySet<string> = new Set(["replace", "evolve"]);
const GROUPS: ReadonlySet<string> = new Set(["pattern_list", "tuple_pattern", "list_pattern", "expression_list"]);
const PLACEHOLDER = /%(?:\([^)]*\))?[-#0 +]*[\d.]*([a-zA-Z%])/g;

export const SITES: SiteTable = {
  binary_operator: (sites, node) => {
    sites.noteOperator(node);
    if (sites.tree.type(sites.tree.first(node)) === "string") notePercentFormat(sites, node);
  },
  augmented_assignment: (sites, node) => sites.noteOperator(node),
  unary_operator: (sites, node) => sites.note(UNARY[sites.tree.type(sites.tree.firstToken(node))], sites.tree.first(node), node),
  comparison_operator: noteComparisons,
  subscript: noteSubscript,
  attribute: (sites, node) => {
    const access = accessOf(sites.tree, node);
    if (access) sites.note(access, node);
  },
  assignment: (sites, node) => {
    if (GROUPS.has(sites.tree.type(sites.tree.first(node)))) sites.note("iterate", sites.tree.field(node, "right"));
  },
  for_statement: noteLoop,
  for_in_clause: noteLoop,
  list_splat: (sites, node) => sites.note("iterate", sites.tree.first(node)),
  dictionary_splat: (sites, node) => sites.note("mapping", sites.tree.first(node)),
  yield: (sites, node) => sites.tree.child(node, "from") && sites.note("iterate", sites.tree.first(node)),
  await: (sites, node) => sites.note("__await__", sites.tree.first(node), node),
  with_item: (sites, node) => {
    const { tree } = sites;
    const value = tree.first(node);
    const protocol = tree.child(tree.parent(tree.parent(node)), "async") ? "async with" : "with";
    sites.note(protocol, tree.type(value) === "as_pattern" ? tree.first(value) : value);
  },
  if_statement: noteCondition,
  elif_clause: noteCondition,
  while_statement: noteCondition,
  if_clause: noteCondition,
  assert_statement: noteCondition,
  not_operator: noteCondition,
  boolean_operator: noteCondition,
  conditional_expression: (sites, node) => noteTest(sites, sites.tree.next(sites.tree.first(node))),
  interpolation: (sites, node) => {
    const { tree } = sites;
    const conversion = tree.text(tree.child(node, "type_conversion"));
    const isShown = !conversion && tree.child(node, "=") && !tree.child(node, "format_specifier");
    sites.note(conversion === "!s" ? "str" : conversion || isShown ? "__repr__" : "format", tree.first(node));
  },
  decorator: (sites, node) => sites.note(Shared.call, sites.tree.first(node)),
  call: noteCall,
};

/** Undefined where the expression is only read. */
function accessOf(tree: SyntaxTree, node: Syntax): string | undefined {
  let target = node;
  while (GROUPS.has(tree.type(tree.parent(target)))) target = tree.parent(target);
  switch (tree.type(tree.parent(target))) {
    case "assignment":
    case "for_statement":
      return tree.isField(target, "left") ? Shared.set : undefined;
    case "augmented_assignment":
      return tree.isField(target, "left") ? Shared.update : undefined;
    case "as_pattern_target":
      return Shared.set;
    case "delete_statement":
      return Shared.delete;
    default:
      return undefined;
  }
}

function noteSubscript(sites: ProtocolSites, node: Syntax): void {
  const { tree } = sites;
  const access = accessOf(tree, node);
  const [holder, bracket] = [tree.first(node), tree.child(node, "[")];
  if (!access || access === Shared.update) sites.note("index", holder, bracket);
  if (access) sites.note(access === Shared.delete ? "__delitem__" : "__setitem__", holder, bracket);
}

/** `a < b < c` is two comparisons. */
function noteComparisons(sites: ProtocolSites, node: Syntax): void {
  const { tree } = sites;
  const operands = tree.children(node);
  for (let index = 1; index < operands.length; index++) {
    const [left, right] = [operands[index - 1], operands[index]];
    const sign = tree.nextToken(left);
    const name = tree.type(sign);
    if (name === "in" || name === "not in") sites.note("in", right, sign);
    else if (!name.startsWith("is")) sites.note(name, left, sign, right);
  }
}

function noteLoop(sites: ProtocolSites, node: Syntax): void {
  sites.note(sites.tree.child(node, "async") ? "async iterate" : "iterate", sites.tree.field(node, "right"));
}

function noteCondition(sites: ProtocolSites, node: Syntax): void {
  noteTest(sites, sites.tree.first(node));
}

/** The last operand of `and` or `or` is tested only where the whole is. */
function noteTest(sites: ProtocolSites, condition: Syntax): void {
  const { tree } = sites;
  let node = condition;
  while (tree.type(node) === "parenthesized_expression" || tree.type(node) === "boolean_operator") node = tree.last(node);
  sites.note("truth", node);
}

function notePercentFormat(sites: ProtocolSites, node: Syntax): void {
  const { tree } = sites;
  if (!tree.child(node, "%")) return;
  const right = tree.last(node);
  const values = tree.type(right) === "tuple" ? tree.children(right) : [right];
  const placeholders = [...tree.text(tree.first(node)).matchAll(PLACEHOLDER)].filter(([, letter]) => letter !== "%");
  if (placeholders.length !== values.length) return;
  placeholders.forEach(([whole, letter], index) => {
    if (!whole.includes("(") && "sra".includes(letter)) sites.note(letter === "s" ? "str" : "__repr__", values[index]);
  });
}

function noteCall(sites: ProtocolSites, node: Syntax): void {
  const { tree } = sites;
  const callee = tree.first(node);
  const isMember = tree.type(callee) === "attribute";
  const receiver = isMember ? tree.first(callee) : 0;
  const name = isMember ? tree.text(tree.last(callee)) : tree.type(callee) === "identifier" ? tree.text(callee) : "";
  const list = tree.field(node, "arguments");
  if (!name) sites.note(Shared.call, callee, list);
  const args = tree.type(list) === "argument_list" ? tree.children(list) : [];
  if (!args.length) return;
  if (tree.type(receiver) === "string") {
    const template = tree.text(receiver);
    if (name === "join") sites.note("iterate", args[0]);
    else if (name === "format" && !/![ra]|\{\w*[.[]/.test(template)) for (const value of args) sites.note("format", value);
    return;
  }
  // Of the methods with these names, only a module's are the standard functions.
  if (!isMember || /^(?:copy|os|math|itertools|collections)$/.test(tree.text(receiver))) {
    const protocol = FUNCTIONS.get(name) ?? VARIADIC.get(name);
    const isComparing = (name === "min" || name === "max") && args[1] && tree.type(args[1]) !== "keyword_argument";
    if (protocol && !isComparing)
      for (const value of VARIADIC.has(name) ? args : args.slice(0, 1))
        if (!/keyword|splat/.test(tree.type(value))) sites.noteArgument(protocol, value, callee);
  }
  if (tree.type(args.at(-1)!) === "identifier") return;
  const holder = fieldHolder(tree, name, callee, args[0]);
  for (const argument of holder ? args : [])
    if (tree.type(argument) === "keyword_argument") sites.note(Shared.field, holder, argument, argument);
}

/** The class or instance whose fields a call's keywords may be, or 0. */
function fieldHolder(tree: SyntaxTree, name: string, callee: Syntax, firstArgument: Syntax): Syntax {
  if (/^(?:_*[A-Z].*|cls|__class__|)$/.test(name)) return callee;
  if (name === "_replace") return tree.first(callee);
  const isStandard = tree.type(callee) === "identifier" || /^(?:dataclasses|attrs?|copy)\./.test(tree.text(callee));
  return COPIERS.has(name) && isStandard ? firstArgument : 0;
}
