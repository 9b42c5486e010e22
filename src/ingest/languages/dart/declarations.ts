// Lowers Dart's types, functions, constructors and variables.
import { STUB_PREFIX } from "../../bind/library.js";
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerDirectives } from "./directives.js";
import { lowerArguments, lowerConstruction, lowerRun } from "./expressions.js";
import { type DartExtractor, SETTER, VARIABLE } from "./extractor.js";
import { lowerBody } from "./statements.js";
import { lowerFunctionType, lowerParameters, lowerType, lowerTypeParameters, lowerTypes, typeIn } from "./types.js";

const TYPE_KINDS: ReadonlyMap<string, DeclarationKind> = new Map([
  ["class_definition", "class"],
  ["mixin_declaration", "class"],
  ["extension_type_declaration", "class"],
  ["enum_declaration", "enum"],
  ["extension_declaration", "extension"],
]);
const WRAPPERS: ReadonlySet<string> = new Set(["declaration", "method_signature", "lambda_expression"]);
const LAST_TOKEN =
  /^(?:[;,{]|function_body|type_alias|class_definition|import_or_export|library_name|script_tag|ERROR)$|_(?:declaration|directive)$/;

/** The tokens of one declaration, its annotations first. */
type Run = readonly Syntax[];

export function lowerFile(dart: DartExtractor): void {
  if (dart.facts.path.startsWith(STUB_PREFIX)) dart.facts.joinNamespace("");
  lowerDirectives(dart);
  lowerDeclarations(dart, dart.tree.root);
}

/** The declarations in a file or a type's body, or a local function. */
export function lowerDeclarations(dart: DartExtractor, container: Syntax): void {
  const { tree } = dart;
  let run: Syntax[] = [];
  for (const token of dart.tokens(container).flatMap((node) => (WRAPPERS.has(tree.type(node)) ? dart.tokens(node) : [node]))) {
    run.push(token);
    if (!LAST_TOKEN.test(tree.type(token))) continue;
    lowerDeclaration(dart, run);
    run = [];
  }
  lowerDeclaration(dart, run);
}

function lowerDeclaration(dart: DartExtractor, run: Run): void {
  const { tree } = dart;
  for (const node of run) {
    const type = tree.type(node);
    if (TYPE_KINDS.has(type)) lowerTypeDeclaration(dart, node, run);
    else if (type.endsWith("_signature")) lowerFunction(dart, node, run);
    else if (type.endsWith("_list")) lowerVariables(dart, node, run);
    else if (type === "type_alias") lowerAlias(dart, node, run);
    else if (type === "enum_constant") lowerConstant(dart, node);
    else if (type === "ERROR") lowerDeclarations(dart, node);
  }
}

function declare(dart: DartExtractor, kind: DeclarationKind, name: Syntax, run: Run, body: Syntax): Draft {
  const { tree, facts } = dart;
  const owner = facts.scopeOwner();
  // A comment is a sibling of the node around the first token.
  const first = WRAPPERS.has(tree.type(tree.parent(run[0]))) ? tree.parent(run[0]) : run[0];
  const draft = dart.declareAt(kind, name, run[0], { end: tree.end(run.at(-1)!), doc: commentAbove(tree, first) });
  const tokens = run.flatMap((token) =>
    token === tree.parent(name) || TYPE_KINDS.has(tree.type(token)) ? dart.tokens(token) : [token],
  );
  draft.flags |= draft.name[0] === "_" ? Flag.private : owner.flags & Flag.private ? 0 : Flag.exported;
  if (dart.find(run, "static")) draft.flags |= Flag.static;
  else if (owner.kind === "extension") draft.flags |= Flag.extensionMethod;
  if (dart.find(tokens, "abstract", "sealed")) draft.flags |= Flag.abstract;
  for (const annotation of tokens.filter((token) => tree.type(token) === "annotation")) {
    if (/^@[dD]eprecated\b/.test(tree.text(annotation))) draft.flags |= Flag.deprecated;
    else if (tree.text(annotation) !== "@override")
      facts.annotate(
        draft,
        facts.owning(draft, () => lowerConstruction(dart, dart.tokens(annotation))),
      );
  }
  const start = tree.start(tokens.find((token) => tree.type(token) !== "annotation") ?? name);
  draft.signature = facts.text.slice(start, body ? tree.start(body) : draft.end).replace(/;$/, "");
  return draft;
}

function lowerTypeDeclaration(dart: DartExtractor, whole: Syntax, run: Run): void {
  const { tree, facts } = dart;
  const kind = TYPE_KINDS.get(tree.type(whole))!;
  const node = tree.child(whole, "mixin_application_class") || whole;
  const body = dart.find(dart.tokens(node), "class_body", "enum_body", "extension_body");
  const name = tree.child(node, "identifier");
  const on = dart.split(dart.tokens(node), "on")[1] ?? [];
  const draft = declare(dart, kind, name || on[0] || 0, run, body);
  if (kind === "extension" && name) draft.meaning = Meaning.value;
  if (kind === "extension" && !name) {
    draft.name = `on ${tree.text(dart.find(on, "type_identifier"))}`.trim();
    draft.flags = (draft.flags & ~Flag.exported) | Flag.private;
  }
  facts.inside(draft, () => {
    lowerTypeParameters(dart, tree.child(node, "type_parameters"));
    if (kind === "extension") draft.type = lowerType(dart, on);
    else lowerBases(dart, draft, tree.child(node, "mixin_application") || node, on);
    if (kind === "enum") {
      facts.addBase(draft, facts.builtin("Enum"));
      facts.declare("field", "values", 0, {
        type: facts.builtin("List", [facts.selfType()]),
        flags: Flag.static | Flag.unlisted,
      });
    }
    const representation = tree.child(node, "representation_declaration");
    if (representation) {
      const field = declare(dart, "field", tree.field(representation, "name"), [representation], 0);
      field.type = typeIn(dart, representation);
    }
    lowerDeclarations(dart, body);
  });
}

/** In the order in which members are searched: the last mixin first. */
function lowerBases(dart: DartExtractor, draft: Draft, header: Syntax, on: Run): void {
  const { tree, facts } = dart;
  const extended = tree.type(header) === "mixin_application" ? header : tree.child(header, "superclass");
  const mixins = lowerTypes(dart, tree.child(extended || header, "mixins")).reverse();
  dart.superclass = typeIn(dart, extended);
  const required = dart.split(on, ",").map((run) => lowerType(dart, run));
  for (const base of [...mixins, dart.superclass, ...required].filter(Boolean)) facts.addBase(draft, base);
  for (const base of lowerTypes(dart, tree.child(header, "interfaces")).filter(Boolean))
    facts.addBase(draft, base, Role.implements);
}

function lowerConstant(dart: DartExtractor, node: Syntax): void {
  const { tree, facts } = dart;
  const [name, constructor] = tree.childrenOfType(node, "identifier");
  const draft = declare(dart, "enum_member", name, [node], 0);
  draft.flags |= Flag.static;
  const args = tree.child(tree.child(node, "argument_part") || node, "arguments");
  if (args) facts.owning(draft, () => callConstructor(dart, facts.selfType(), name, constructor ?? 0, args));
}

/** A call where `word` stands for the class: `this(…)`, `super.named(…)`, an enum's constant. */
function callConstructor(dart: DartExtractor, type: NodeId, word: Syntax, name: Syntax, args: Syntax): void {
  const { tree, facts } = dart;
  const made = facts.staticOf(type || facts.builtin("Object"));
  facts.call(
    name ? dart.memberAt(made, name) : facts.standIn(tree.text(word), tree.start(word), made),
    lowerArguments(dart, args),
  );
}

function lowerAlias(dart: DartExtractor, node: Syntax, run: Run): void {
  const { tree, facts } = dart;
  const [left, right] = dart.split(dart.tokens(node), "=");
  const name = left.findLast((token) => tree.type(token) === "type_identifier") ?? 0;
  const generics = dart.find(left, "type_parameters");
  const draft = declare(dart, "type", name, run, 0);
  draft.meaning |= Meaning.value;
  facts.inside(draft, () => {
    lowerTypeParameters(dart, generics);
    draft.type = lowerFunctionType(dart, right ?? left.filter((token) => token !== name && token !== generics));
  });
}

function lowerVariables(dart: DartExtractor, list: Syntax, run: Run): void {
  const { tree, facts } = dart;
  const isFinal = dart.find(run, "final_builtin", "const_builtin") !== 0;
  const kind = facts.scopeAt().kind === "type" ? "field" : isFinal ? "constant" : "variable";
  let type = 0;
  for (const item of tree.children(list)) {
    const [name, ...initial] = tree.type(item) === "identifier" ? [item] : dart.tokens(item);
    const draft = declare(dart, kind, name, run, 0);
    draft.meaning = VARIABLE;
    draft.signature = draft.signature.split("\n", 1)[0];
    if (isFinal) draft.flags |= Flag.readonly;
    facts.inside(draft, () => {
      draft.type = type ||= lowerType(dart, run);
      draft.value = lowerRun(dart, initial);
    });
  }
}

function lowerFunction(dart: DartExtractor, signature: Syntax, run: Run): void {
  const { tree, facts } = dart;
  const form = tree.type(signature);
  const [tokens, redirected] = dart.split(dart.tokens(signature), "=");
  const names = tokens.filter((token) => tree.type(token) === "identifier" || tree.type(token) === "new");
  const operator = form === "operator_signature" ? dart.split(tokens, "operator")[1][0] : 0;
  const isMember = facts.scopeAt().kind === "type";
  const isAccessor = form === "getter_signature" || form === "setter_signature";
  const kind = form.includes("constructor") ? "constructor" : isAccessor ? "property" : isMember ? "method" : "function";
  const body = dart.find(run, "function_body");
  const initializers = dart.find(run, "initializers", "redirection");
  const name = operator || names.findLast((token) => tree.text(token) !== "new") || 0;
  const draft = declare(dart, kind, name, run, initializers || body);
  const isNamedConstructor = kind === "constructor" && name !== names[0];
  // A named constructor is reached as a static member is, and a receiver parameter gives it its `this` back.
  if (isNamedConstructor) Object.assign(draft, { meaning: Meaning.value, flags: draft.flags | Flag.static });
  if (form === "setter_signature") Object.assign(draft, { meaning: SETTER, overload: "=" });
  if (isMember && !body && kind !== "constructor" && !dart.find(run, "external")) draft.flags |= Flag.abstract;
  const before = dart.flow.save();
  facts.inside(draft, () => {
    const parameters = dart.find(tokens, "formal_parameter_list");
    lowerTypeParameters(dart, dart.find(tokens, "type_parameters"));
    if (isNamedConstructor) facts.declare("parameter", "", 0, { type: facts.selfType(), flags: Flag.receiver });
    lowerParameters(dart, parameters);
    if (form === "setter_signature") draft.type = facts.name(tree.text(tree.last(tree.first(parameters))), UNWRITTEN);
    else draft.type = kind === "constructor" ? facts.selfType() : lowerType(dart, tokens);
    if (redirected) facts.call(lowerConstruction(dart, redirected));
    for (const entry of tree.type(initializers) === "redirection" ? [initializers] : tree.children(initializers))
      lowerInitializer(dart, entry);
    lowerBody(dart, body);
  });
  dart.flow.restore(before);
}

function lowerInitializer(dart: DartExtractor, entry: Syntax): void {
  const { tree, facts } = dart;
  const word = tree.child(entry, "this") || tree.child(entry, "super");
  const [target, value] = dart.split(dart.tokens(tree.child(entry, "field_initializer")), "=");
  if (word) {
    const type = tree.type(word) === "this" ? facts.selfType() : dart.superclass;
    callConstructor(dart, type, word, tree.child(entry, "identifier"), tree.child(entry, "arguments"));
  } else if (value) facts.cast(lowerRun(dart, value), dart.memberAt(facts.this(), dart.find(target, "identifier")));
  else lowerRun(dart, dart.tokens(entry));
}
