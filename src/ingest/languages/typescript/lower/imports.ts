// `import` and `require` in all their forms.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { PULLED_NAMESPACE, stemOf, DYNAMIC_IMPORT, MODULE_MEANING, REQUIRE, REQUIRED_FILE, WHOLE_TYPE } from "../conventions.js";
import { lowerArguments } from "./expressions.js";
import { isExportsObject } from "./holders.js";
import type { Head, Script } from "./script.js";

/** Compilers wrap `require` in these to make it look like an ES module. */
const INTEROP_HELPER = /(?:^|\.)(?:__importDefault|__importStar|_interopRequireDefault|_interopRequireWildcard|__toESM)$/;
const PULLING = /^(?:\/\/\/\s*<reference\s+(?:path|types)=["']([^"'\n]+)|import\s*["']([^"'\n]+))/gm;

/** The module that a string names, and the reference to it. */
export function moduleAt(script: Script, source: Syntax, mode: string = ""): NodeId {
  return source && script.facts.module(script.stringAt(source) ?? "", script.tree.start(source) + 1, mode);
}

/** The value that `require` gives for a string. */
function requiredAt(script: Script, source: Syntax): NodeId {
  moduleAt(script, source, REQUIRED_FILE);
  return script.facts.module(script.stringAt(source) ?? "", UNWRITTEN, REQUIRE);
}

export function importedMember(script: Script, module: NodeId, key: Syntax): NodeId {
  const { facts, tree } = script;
  return facts.withRole(facts.member(module, script.keyAt(key), tree.start(key), Meaning.any), Role.import);
}

function declareImport(script: Script, name: Syntax, target: NodeId, flags: number = 0): Draft {
  return script.register(script.facts.alias(script.tree.text(name), target, flags));
}

/** For an import whose only written name is the local one. */
function declareWholeImport(script: Script, name: Syntax, target: NodeId, flags: number = 0): void {
  declareImport(script, name, target, flags);
  script.facts.withRole(script.nameAt(name, Meaning.any), Role.import);
}

export function lowerImport(script: Script, node: Syntax): void {
  const { tree, facts } = script;
  const required = tree.child(node, "import_require_clause");
  const flags = tree.type(tree.parent(node)) === "export_statement" ? Flag.exported : 0;
  if (required)
    return declareWholeImport(script, tree.first(required), requiredAt(script, tree.field(required, "source")), flags);
  const module = moduleAt(script, tree.field(node, "source"));
  for (const clause of tree.children(tree.child(node, "import_clause"))) {
    if (tree.type(clause) === "identifier")
      declareWholeImport(script, clause, facts.member(module, "default", UNWRITTEN, Meaning.any));
    else if (tree.type(clause) === "namespace_import") declareImport(script, tree.first(clause), module).meaning = MODULE_MEANING;
    for (const specifier of tree.childrenOfType(clause, "import_specifier")) {
      const name = tree.field(specifier, "name");
      declareImport(script, tree.field(specifier, "alias") || name, importedMember(script, module, name));
    }
  }
}

/** `import A = B.C` */
export function lowerImportAlias(script: Script, node: Syntax, head: Head): void {
  const [name, target] = script.tree.children(node);
  declareImport(script, name, lowerEntity(script, target), head.flags & Flag.exported);
}

/** A dotted name with all its meanings. */
export function lowerEntity(script: Script, written: Syntax): NodeId {
  const { tree } = script;
  const node = script.bare(written);
  if (isExportsObject(script, node)) return script.facts.declared(script.facts.file);
  if (!tree.first(node)) return script.nameAt(node, Meaning.any);
  return script.memberAt(lowerEntity(script, tree.first(node)), tree.last(node), Meaning.any);
}

/** The string of `require("m")`, or 0. */
function requiredSource(script: Script, call: Syntax): Syntax {
  const { tree } = script;
  if (tree.type(call) !== "call_expression" || !tree.source.startsWith("require", tree.start(call))) return 0;
  const source = tree.first(tree.field(call, "arguments"));
  return tree.text(tree.first(call)) === "require" && script.stringAt(source) !== undefined ? source : 0;
}

/** `require("m")` or `import("m")`. Undefined for any other call. */
export function lowerImportCall(script: Script, call: Syntax): NodeId | undefined {
  const { tree, facts } = script;
  const required = requiredSource(script, call);
  if (required) return requiredAt(script, required);
  if (tree.type(tree.first(call)) !== "import") return undefined;
  const args = tree.field(call, "arguments");
  if (script.stringAt(tree.first(args)) !== undefined) {
    const module = moduleAt(script, tree.first(args), DYNAMIC_IMPORT);
    return facts.same(facts.builtin("Promise", [module]), module);
  }
  lowerArguments(script, args);
  return facts.builtin("Promise");
}

/** `require("m")` with any members after it, as the target of an alias. Undefined for any other expression. */
export function lowerRequired(script: Script, written: Syntax): NodeId | undefined {
  const { tree } = script;
  const node = script.bare(written);
  if (tree.type(node) === "member_expression") {
    const module = lowerRequired(script, tree.first(node));
    return module && importedMember(script, module, tree.last(node));
  }
  const source = requiredSource(script, node);
  if (source) return requiredAt(script, source);
  const wrapped = tree.type(node) === "call_expression" && requiredSource(script, tree.first(tree.field(node, "arguments")));
  return wrapped && INTEROP_HELPER.test(script.pathAt(tree.first(node))) ? moduleAt(script, wrapped, REQUIRED_FILE) : undefined;
}

/** Variables that are set to `require(...)` are imports. False if the declarator is not one of those. */
export function lowerRequireDeclarator(script: Script, declarator: Syntax, flags: number): boolean {
  const { tree } = script;
  const pattern = tree.field(declarator, "name");
  const isImport = !tree.field(declarator, "type") && isPlainPattern(script, pattern);
  const value = tree.field(declarator, "value");
  const isUnpacking = isImport && !flags && tree.type(pattern) === "object_pattern" && isImportedPath(script, value);
  const module = isUnpacking ? lowerEntity(script, value) : isImport ? lowerRequired(script, value) : undefined;
  if (module === undefined) return false;
  if (tree.type(pattern) === "identifier") declareWholeImport(script, pattern, module, flags & Flag.exported);
  else importPattern(script, pattern, module, flags & Flag.exported);
  return true;
}

/** At the top of a file, `const { a } = imported` is one more way to import `a`. */
function isImportedPath(script: Script, value: Syntax): boolean {
  return !script.facts.scope && script.lookUp(script.pathAt(value).split(".", 1)[0])?.kind === "alias";
}

function isPlainPattern(script: Script, pattern: Syntax): boolean {
  const { tree } = script;
  const type = tree.type(pattern);
  if (type === "object_pattern") return tree.children(pattern).every((part) => isPlainPattern(script, part));
  if (type === "rest_pattern") return true;
  if (type === "pair_pattern") return isPlainPattern(script, tree.field(pattern, "value"));
  return type === "identifier" || type === "shorthand_property_identifier_pattern";
}

function importPattern(script: Script, pattern: Syntax, source: NodeId, flags: number): void {
  const { tree } = script;
  if (tree.type(pattern) !== "object_pattern") return void declareImport(script, pattern, source, flags);
  for (const part of tree.children(pattern)) {
    // What can be reached through the rest are the module's own members.
    if (tree.type(part) === "rest_pattern") declareImport(script, tree.first(part), source, flags);
    else {
      const member = importedMember(script, source, tree.field(part, "key") || part);
      importPattern(script, tree.field(part, "value") || part, member, flags);
    }
  }
}

/** `import("m")` in a type: with `isWhole` what the module exports as a whole, and otherwise its namespace. */
export function importedType(script: Script, node: Syntax, isWhole: boolean): NodeId | undefined {
  const { tree } = script;
  if (tree.type(node) !== "call_expression" || tree.type(tree.first(node)) !== "import") return undefined;
  const source = tree.first(tree.field(node, "arguments"));
  const module = moduleAt(script, source);
  return isWhole ? script.facts.module(script.stringAt(source) ?? "", UNWRITTEN, WHOLE_TYPE) : module;
}

/** Notes the files that `/// <reference>` and `import "./globals"` bring in, which no project need list. They stand in its `head`. */
export function declarePulled({ facts }: Script, head: string): void {
  if (facts.isInstalled) return;
  const paths = Array.from(head.matchAll(PULLING), ([, referred, imported]) => referred ?? imported);
  if (!paths.length) return;
  facts.inside(facts.declare("namespace", "", 0, { meaning: 0 }), () => {
    facts.joinNamespace(PULLED_NAMESPACE);
    for (const stem of new Set(paths.map(stemOf))) facts.declare("constant", stem, 0, { flags: Flag.unlisted });
  });
}
