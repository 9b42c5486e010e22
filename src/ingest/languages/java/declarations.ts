// Lowers Java's packages, imports, types and members.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerArguments, lowerConstructorCall, lowerExpression } from "./expressions.js";
import { setDetails } from "./details.js";
import type { JavaExtractor } from "./extractor.js";
import { ARRAY } from "../jvm/primitives.js";
import { lowerBlock, lowerStatement } from "./statements.js";
import { erasedName, lowerType, lowerTypeParameters, withDimensions } from "./types.js";

export const TYPE_DECLARATIONS: ReadonlyMap<string, DeclarationKind> = new Map([
  ["class_declaration", "class"],
  ["record_declaration", "class"],
  ["interface_declaration", "interface"],
  ["annotation_type_declaration", "interface"],
  ["enum_declaration", "enum"],
]);
const MODIFIERS: ReadonlyMap<string, number> = new Map([
  ["public", Flag.exported],
  ["private", Flag.private],
  ["protected", Flag.protected],
  ["static", Flag.static],
  ["abstract", Flag.abstract],
  ["final", Flag.readonly],
  ["Deprecated", Flag.deprecated],
  ["Test", Flag.test],
  ["ParameterizedTest", Flag.test],
]);

const BASE_MODULE = "java.base";
/** Those of its packages that have stubs. */
const BASE_PACKAGES =
  "io lang.annotation lang.ref lang.reflect nio.charset nio.file util util.concurrent util.concurrent.atomic util.function util.regex util.stream"
    .split(" ")
    .map((name) => `java.${name}`);

export function lowerFile(java: JavaExtractor): void {
  const { tree, facts } = java;
  const header = tree.child(tree.root, "package_declaration");
  const module = tree.child(tree.root, "module_declaration");
  if (module) return lowerModule(java, module);
  facts.joinNamespace(tree.text(tree.last(header)).replace(/\s/g, ""));
  if (facts.path.endsWith("package-info.java")) facts.file.doc = commentAbove(tree, header);
  facts.wildcard(facts.namespace("java.lang"));
  for (const node of tree.children(tree.root)) {
    if (tree.type(node) === "import_declaration") lowerImport(java, node);
    else if (node !== header) lowerMember(java, node, facts.file);
  }
  // Modules come last, as every other import hides their names.
  for (const node of tree.childrenOfType(tree.root, "import_declaration"))
    if (tree.child(node, "module")) importModule(java, tree.text(tree.first(node)));
  // A compact source file imports the base module by itself.
  if (tree.child(tree.root, "method_declaration")) importModule(java, BASE_MODULE);
  java.runLastSteps();
}

/** A module is a namespace that passes on the names of the packages which it exports, and of the modules which it requires for its users. */
function lowerModule(java: JavaExtractor, node: Syntax): void {
  const { tree, facts } = java;
  facts.joinNamespace(moduleNamespace(tree.text(tree.field(node, "name"))));
  for (const directive of tree.children(tree.field(node, "body"))) {
    if (tree.type(directive) === "exports_module_directive")
      facts.wildcard(facts.namespace(tree.text(tree.first(directive))), Flag.exported);
    else if (tree.fields(directive, "modifiers").some((modifier) => tree.text(modifier) === "transitive"))
      importModule(java, tree.text(tree.field(directive, "module")), Flag.exported);
  }
}

function importModule({ facts }: JavaExtractor, name: string, flags: number = 0): void {
  const hasBase = name === BASE_MODULE || name === "java.se";
  for (const namespace of hasBase ? BASE_PACKAGES : [moduleNamespace(name)])
    facts.wildcard(facts.namespace(namespace), flags).meaning = Meaning.type;
}

/** No package has such a name. */
function moduleNamespace(name: string): string {
  return `module ${name.replaceAll(".", " ")}`;
}

function lowerImport(java: JavaExtractor, node: Syntax): void {
  const { tree, facts } = java;
  if (tree.child(node, "module")) return;
  const lowerName = (name: Syntax, meaning: number): NodeId => {
    const isQualified = tree.type(name) === "scoped_identifier";
    const qualifier = isQualified ? facts.withRole(lowerName(tree.first(name), Meaning.type), Role.none) : facts.namespace("");
    return java.memberAt(qualifier, isQualified ? tree.last(name) : name, meaning);
  };
  const name = tree.first(node);
  const isWildcard = tree.child(node, "asterisk") !== 0;
  const isStatic = tree.child(node, "static") !== 0;
  const target = facts.withRole(lowerName(name, isStatic && !isWildcard ? Meaning.any : Meaning.type), Role.import);
  if (isWildcard) facts.wildcard(isStatic ? facts.staticOf(target) : target).meaning = isStatic ? Meaning.any : Meaning.type;
  else facts.alias(tree.text(tree.last(name) || name), target).meaning = isStatic ? Meaning.any : Meaning.type;
}

/** Declares what `node` declares, with its modifiers, doc and signature, and lowers its annotations. */
function declareWithModifiers(
  java: JavaExtractor,
  kind: DeclarationKind,
  name: Syntax,
  node: Syntax,
  body: Syntax,
  meaning: number,
): Draft {
  const { tree, facts } = java;
  const modifiers = tree.child(node, "modifiers");
  const draft = java.declareAt(kind, name, node, { meaning, doc: commentAbove(tree, node) });
  const words: string[] = [];
  for (let token = tree.firstToken(modifiers); token; token = tree.nextToken(token)) {
    if (tree.isNamed(token))
      facts.annotate(
        draft,
        facts.owning(draft, () => lowerExpression(java, token)),
      );
    else if (!tree.type(token).endsWith("comment")) words.push(tree.type(token));
    draft.flags |= MODIFIERS.get(tree.text(tree.field(token, "name") || token)) ?? 0;
  }
  if (facts.scopeOwner().kind === "interface" && !(draft.flags & Flag.private)) draft.flags |= Flag.exported;
  const start = modifiers ? tree.start(tree.next(modifiers) && tree.nextToken(modifiers)) : tree.start(node);
  draft.signature = [...words, tree.source.slice(start, body ? tree.start(body) : tree.end(node)).replace(/;$/, "")].join(" ");
  return draft;
}

export function lowerTypeDeclaration(java: JavaExtractor, node: Syntax): void {
  const { tree, facts } = java;
  const body = tree.field(node, "body");
  const draft = declareWithModifiers(
    java,
    TYPE_DECLARATIONS.get(tree.type(node))!,
    tree.field(node, "name"),
    node,
    body,
    Meaning.type,
  );
  facts.inside(draft, () => {
    lowerTypeParameters(java, node);
    const addBases = (list: Syntax, role: Role): void =>
      tree.children(list).forEach((base) => facts.addBase(draft, lowerType(java, base), role));
    addBases(tree.field(node, "superclass"), Role.extends);
    if (draft.kind === "enum") declareEnumMembers(java, draft);
    if (tree.type(node) === "annotation_type_declaration") facts.addBase(draft, facts.builtin("java.lang.annotation.Annotation"));
    addBases(tree.first(tree.child(node, "extends_interfaces")), Role.extends);
    addBases(tree.first(tree.field(node, "interfaces")), Role.implements);
    for (const permitted of tree.children(tree.first(tree.field(node, "permits")))) lowerType(java, permitted);
    if (tree.field(node, "parameters")) declareComponents(java, node, body, draft);
    lowerMembers(java, body, draft);
  });
}

/** The body of `new Base() { … }` or of an enum constant. */
export function lowerAnonymousClass(java: JavaExtractor, body: Syntax, base: () => NodeId): NodeId {
  const { facts } = java;
  const draft = java.declareAt("object", 0, body);
  facts.inside(draft, () => {
    facts.addBase(draft, base());
    lowerMembers(java, body, draft);
  });
  return facts.declared(draft);
}

function lowerMembers(java: JavaExtractor, body: Syntax, owner: Draft): void {
  for (let member = java.tree.first(body); member; member = java.tree.next(member)) lowerMember(java, member, owner);
}

function lowerMember(java: JavaExtractor, node: Syntax, owner: Draft): void {
  switch (java.tree.type(node)) {
    case "method_declaration":
    case "annotation_type_element_declaration":
      return lowerMethod(java, node, "method", owner);
    case "constructor_declaration":
    case "compact_constructor_declaration":
      return lowerMethod(java, node, "constructor", owner);
    case "field_declaration":
    case "constant_declaration":
      return lowerFields(java, node, owner);
    case "enum_constant":
      return lowerEnumConstant(java, node, owner);
    case "enum_body_declarations":
    case "ERROR":
      return lowerMembers(java, node, owner);
    default:
      lowerStatement(java, node);
  }
}

function lowerMethod(java: JavaExtractor, node: Syntax, kind: "method" | "constructor", owner: Draft): void {
  const { tree, facts } = java;
  const body = tree.field(node, "body");
  const draft = declareWithModifiers(java, kind, tree.field(node, "name"), node, body, kind === "method" ? Meaning.method : 0);
  if (
    !body &&
    owner.kind === "interface" &&
    !(draft.flags & Flag.static) &&
    !tree.child(tree.child(node, "modifiers"), "default")
  )
    draft.flags |= Flag.abstract;
  // In a compact source file it is a member of a class that no other file can name.
  if (owner === facts.file) draft.flags |= Flag.fileLocal;
  const isCompact = tree.type(node) === "compact_constructor_declaration";
  facts.inside(draft, () => {
    lowerTypeParameters(java, node);
    draft.overload = lowerParameters(java, tree.field(isCompact ? tree.parent(tree.parent(node)) : node, "parameters"));
    draft.type = withDimensions(java, lowerType(java, tree.field(node, "type")), tree.field(node, "dimensions"));
    for (const thrown of tree.children(tree.child(node, "throws"))) lowerType(java, thrown);
    if (!java.facts.isInstalled) lowerBlock(java, body);
  });
}

/** Declares the parameters, and returns their overload tag. */
export function lowerParameters(java: JavaExtractor, list: Syntax): string {
  const { tree } = java;
  const names = tree.children(list).flatMap((parameter) => {
    if (tree.type(parameter) === "receiver_parameter") return [];
    const { name, type, isRest } = partsOfParameter(java, parameter);
    const dimensions = tree.field(parameter, "dimensions");
    const annotations = tree.children(tree.child(parameter, "modifiers")).map((annotation) => lowerExpression(java, annotation));
    const draft = java.declareAt("parameter", name, parameter, {
      type: withDimensions(java, lowerType(java, type), dimensions),
      flags: isRest ? Flag.rest : 0,
    });
    for (const annotation of annotations) java.facts.annotate(draft, annotation);
    return erasedName(java, type) + (isRest ? "..." : tree.text(dimensions));
  });
  return `(${names.join(",")})`;
}

function partsOfParameter({ tree }: JavaExtractor, parameter: Syntax): { name: Syntax; type: Syntax; isRest: boolean } {
  if (tree.type(parameter) !== "spread_parameter")
    return { name: tree.field(parameter, "name"), type: tree.field(parameter, "type"), isRest: false };
  const type = tree.children(parameter).find((child) => tree.type(child) !== "modifiers")!;
  return { name: tree.field(tree.last(parameter), "name"), type, isRest: true };
}

function lowerFields(java: JavaExtractor, node: Syntax, owner: Draft): void {
  const { tree, facts } = java;
  let type: NodeId | undefined;
  for (const declarator of tree.fields(node, "declarator")) {
    const field = declareWithModifiers(java, "field", tree.field(declarator, "name"), node, 0, Meaning.value);
    field.signature = field.signature.split("\n", 1)[0];
    if (tree.child(tree.child(node, "modifiers"), "transient")) setDetails(field, { isTransient: true });
    if (owner === facts.file) field.flags |= Flag.fileLocal;
    if (owner.kind === "interface") field.flags |= Flag.static | Flag.readonly;
    facts.owning(field, () => {
      field.type = withDimensions(
        java,
        (type ??= lowerType(java, tree.field(node, "type"))),
        tree.field(declarator, "dimensions"),
      );
      field.value = lowerExpression(java, tree.field(declarator, "value"));
    });
  }
}

function lowerEnumConstant(java: JavaExtractor, node: Syntax, owner: Draft): void {
  const { tree, facts } = java;
  const name = tree.field(node, "name");
  const body = tree.field(node, "body");
  const constant = declareWithModifiers(java, "enum_member", name, node, body, Meaning.value);
  constant.flags |= Flag.static | (owner.flags & Flag.exported);
  facts.owning(constant, () => {
    const self = (): NodeId => facts.declared(owner, Meaning.type);
    if (tree.field(node, "arguments")) constant.value = lowerConstructorCall(java, name, self(), lowerArguments(java, node));
    if (body) lowerAnonymousClass(java, body, self);
  });
}

/** What the compiler adds to every enum. */
function declareEnumMembers({ facts }: JavaExtractor, draft: Draft): void {
  const self = facts.declared(draft, Meaning.type);
  const options = { flags: Flag.unlisted | Flag.static, meaning: Meaning.method };
  facts.addBase(draft, facts.builtin("java.lang.Enum", [self]));
  facts.declare("method", "values", 0, { ...options, type: facts.builtin(ARRAY, [self]) });
  const valueOf = facts.declare("method", "valueOf", 0, { ...options, type: self });
  facts.inside(valueOf, () => facts.declare("parameter", "name", 0, { type: facts.name("String", UNWRITTEN, Meaning.type) }));
}

/** A record's component is a field, an accessor unless one is written, and a parameter of the canonical constructor. */
function declareComponents(java: JavaExtractor, record: Syntax, body: Syntax, draft: Draft): void {
  const { tree, facts } = java;
  const accessors = tree
    .childrenOfType(body, "method_declaration")
    .filter((method) => !tree.first(tree.field(method, "parameters")));
  const components = tree.children(tree.field(record, "parameters")).map((component) => {
    const { name, type: written, isRest } = partsOfParameter(java, component);
    const element = lowerType(java, written);
    const type = isRest ? facts.builtin(ARRAY, [element]) : element;
    java.declareAt("field", name, component, { type, flags: Flag.unlisted });
    if (!accessors.some((method) => tree.text(tree.field(method, "name")) === tree.text(name))) {
      java.declareAt("method", name, component, {
        type,
        flags: Flag.exported,
        meaning: Meaning.method,
        overload: "()",
        signature: tree.text(component),
      });
    }
    return { type: element, flags: isRest ? Flag.rest : 0 };
  });
  const names = tree.children(tree.field(record, "parameters")).map((component) => partsOfParameter(java, component).name);
  setDetails(draft, { components: names.map((name) => tree.text(name)).join(" ") });
  const arityOf = (constructor: Syntax): number => tree.children(tree.field(constructor, "parameters")).length;
  if (
    tree.child(body, "compact_constructor_declaration") ||
    tree.childrenOfType(body, "constructor_declaration").some((other) => arityOf(other) === components.length)
  )
    return;
  facts.inside(facts.declare("constructor", "", 0), () =>
    components.forEach((options) => facts.declare("parameter", "", 0, options)),
  );
}
