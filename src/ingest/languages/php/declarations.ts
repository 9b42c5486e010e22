// Lowers PHP's namespaces, imports, classes, members and functions.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import { lower, lowerArguments } from "./expressions.js";
import type { PhpExtractor } from "./extractor.js";
import { isScope, noteClass, publish } from "./laravel/notes.js";
import { lowerSettings } from "./laravel/settings.js";
import { lowerMagicTags } from "./magic-tags.js";
import { TRAIT_USERS } from "./traits.js";
import { ARRAY, bestType, declareTemplates, documentedBase } from "./types.js";

const MODIFIERS: ReadonlyMap<string, number> = new Map([
  ["private", Flag.private],
  ["protected", Flag.protected],
  ["static", Flag.static],
  ["abstract", Flag.abstract],
  ["readonly", Flag.readonly],
]);

export function lowerFile(php: PhpExtractor): void {
  const { tree, facts } = php;
  facts.joinNamespace("");
  let holder = facts.file;
  for (const node of tree.children(tree.root)) {
    if (tree.type(node) === "namespace_definition") {
      php.namespace = tree.text(tree.field(node, "name")).replaceAll("\\", ".");
      php.imported.clear();
      holder = facts.declare("namespace", "", 0, { meaning: 0 });
      facts.inside(holder, () => facts.joinNamespace(php.namespace));
    }
    facts.inside(holder, () => lower(php, tree.type(node) === "namespace_definition" ? tree.field(node, "body") : node));
  }
  lowerSettings(php);
  php.locals.finish();
}

export function lowerImports(php: PhpExtractor, node: Syntax): void {
  const { tree, facts } = php;
  const group = tree.field(node, "body");
  const prefix = group ? `${tree.text(tree.child(node, "namespace_name"))}\\` : "";
  for (const clause of tree.childrenOfType(group || node, "namespace_use_clause")) {
    const sort = tree.text(tree.field(clause, "type") || tree.field(node, "type"));
    const meaning = sort === "function" ? Meaning.method : sort ? Meaning.value : Meaning.value | Meaning.type;
    const written = tree.text(tree.first(clause));
    const target = php.qualifiedName(prefix + written, tree.start(tree.first(clause)) - prefix.length, meaning, true);
    const name = tree.text(tree.field(clause, "alias")) || written.slice(written.lastIndexOf("\\") + 1);
    facts.alias(name, facts.withRole(target, Role.import)).meaning = meaning;
    php.imported.set(name, (prefix + written).replace(/^\\/, ""));
  }
}

function declare(php: PhpExtractor, kind: DeclarationKind, name: Syntax, node: Syntax, meaning?: number): Draft {
  const { tree, facts } = php;
  const attributes = tree.field(node, "attributes");
  const body = tree.field(node, "body");
  const draft = php.declareAt(kind, name, node, { meaning, doc: commentAbove(tree, node) });
  draft.signature = tree.source
    .slice(
      attributes ? tree.end(attributes) : tree.start(node),
      body ? tree.start(body) : Math.min(tree.end(node), tree.start(node) + 400),
    )
    .replace(/;$/, "");
  for (const child of tree.children(node))
    if (tree.type(child).endsWith("_modifier")) draft.flags |= MODIFIERS.get(tree.text(child)) ?? 0;
  if (!(draft.flags & (Flag.private | Flag.protected))) draft.flags |= Flag.exported;
  if (draft.doc.includes("@deprecated")) draft.flags |= Flag.deprecated;
  facts.owning(draft, () => lowerAttributes(php, attributes, draft));
  return draft;
}

function lowerAttributes(php: PhpExtractor, list: Syntax, draft: Draft): void {
  const { tree, facts } = php;
  for (const group of tree.children(list))
    for (const attribute of tree.children(group)) facts.annotate(draft, lower(php, attribute));
}

export function lowerClass(php: PhpExtractor, node: Syntax, kind: DeclarationKind): NodeId {
  const { tree, facts, untypedProperties } = php;
  const draft = declare(php, kind, tree.field(node, "name"), node, kind === "object" ? 0 : Meaning.value | Meaning.type);
  const members = tree.children(tree.field(node, "body"));
  const addBases = (clause: Syntax, role: Role): void => {
    for (const base of tree.children(clause).filter((child) => tree.type(child).endsWith("name"))) {
      facts.addBase(draft, documentedBase(php, draft.doc, base), role);
    }
  };
  lowerArguments(php, tree.child(node, "arguments"));
  if (tree.type(node) === "trait_declaration") setDetails(draft, { isTrait: true });
  php.untypedProperties = new Map();
  facts.inside(draft, () => {
    declareTemplates(php, draft.doc);
    // A trait's methods hide the parent's.
    for (const member of members) if (tree.type(member) === "use_declaration") addBases(member, Role.extends);
    addBases(tree.child(node, "base_clause"), Role.extends);
    addBases(tree.child(node, "class_interface_clause"), Role.implements);
    for (const member of members) if (tree.type(member) === "property_declaration") lowerProperties(php, member);
    for (const member of members) {
      if (tree.type(member) === "enum_case") {
        const value = tree.field(member, "value");
        declare(php, "enum_member", tree.field(member, "name"), member).value = tree.type(value).endsWith("string")
          ? lower(php, value)
          : 0;
      } else if (tree.type(member) === "use_declaration") lowerTraitUse(php, member, draft);
      else if (tree.type(member) !== "property_declaration") lower(php, member);
    }
    lowerMagicTags(php, draft, members);
    noteClass(php, draft, node, members);
    for (const { draft: property, values } of php.untypedProperties.values())
      property.value = facts.union([property.value, ...values]);
  });
  php.untypedProperties = untypedProperties;
  return facts.declared(draft);
}

/** `run as start` gives a trait's method a second name, and `A::run insteadof B` says whose method the class has. */
function lowerTraitUse(php: PhpExtractor, use: Syntax, user: Draft): void {
  const { tree, facts } = php;
  for (const trait of tree.children(use).filter((child) => tree.type(child).endsWith("name"))) {
    const value = facts.declared(user, Meaning.type);
    publish(php, TRAIT_USERS, "variable", php.fullName(tree.text(trait)), 0, { value, flags: Flag.unlisted });
  }
  for (const rule of tree.children(tree.child(use, "use_list"))) {
    const source = tree.first(rule);
    const isQualified = tree.type(source) !== "name";
    const method = isQualified ? tree.last(source) : source;
    const name = tree.type(rule) === "use_as_clause" ? tree.last(rule) : method;
    const holder = isQualified ? lower(php, tree.first(source)) : facts.super();
    const target = facts.withRole(php.memberAt(holder, method, Meaning.method), Role.import);
    const isOwn = tree.children(tree.parent(use)).some((member) => tree.text(tree.field(member, "name")) === tree.text(name));
    if (tree.type(name) === "name" && !isOwn) facts.alias(tree.text(name), target).meaning = Meaning.method;
  }
}

function lowerProperties(php: PhpExtractor, node: Syntax): void {
  const { tree, facts } = php;
  for (const element of tree.childrenOfType(node, "property_element")) {
    const draft = declare(php, "field", tree.first(tree.field(element, "name")), node);
    facts.owning(draft, () => {
      draft.type = bestType(php, tree.field(node, "type"), draft.doc, "var");
      draft.value = lower(php, tree.field(element, "default_value"));
      lower(php, tree.child(node, "property_hook_list"));
    });
    if (!draft.type) php.untypedProperties.set(draft.name, { draft, values: [] });
  }
}

export function lowerConstants(php: PhpExtractor, node: Syntax): void {
  for (const element of php.tree.childrenOfType(node, "const_element")) {
    const draft = declare(php, "constant", php.tree.first(element), node);
    draft.value = php.facts.owning(draft, () => lower(php, php.tree.last(element)));
  }
}

export function lowerFunction(php: PhpExtractor, node: Syntax): NodeId {
  const { tree, facts, locals, yields } = php;
  const name = tree.field(node, "name");
  const body = tree.field(node, "body");
  const isMethod = tree.type(node) === "method_declaration";
  const kind = !name ? "lambda" : !isMethod ? "function" : tree.text(name) === "__construct" ? "constructor" : "method";
  const draft = name ? declare(php, kind, name, node, Meaning.method) : php.declareAt(kind, 0, node);
  if (!body) draft.flags |= Flag.abstract;
  if (draft.annotations.length && isScope(php, node)) setDetails(draft, { isScope: true });
  facts.inside(draft, () => {
    php.locals = new Locals(facts, draft, name ? undefined : locals);
    php.yields = [];
    declareTemplates(php, draft.doc);
    for (const parameter of tree.children(tree.field(node, "parameters"))) lowerParameter(php, parameter, draft);
    draft.type = bestType(php, tree.field(node, "return_type"), draft.doc, "return");
    const value = facts.isInstalled ? 0 : lower(php, body);
    if (php.yields.length) draft.value = facts.builtin(ARRAY, [facts.union(php.yields)]);
    else if (tree.type(node) === "arrow_function") draft.value = value;
    php.locals.finish();
  });
  [php.locals, php.yields] = [locals, yields];
  return facts.declared(draft);
}

function lowerParameter(php: PhpExtractor, node: Syntax, owner: Draft): void {
  const { tree, facts } = php;
  const written = tree.field(node, "name");
  const name = tree.type(written) === "by_ref" ? tree.first(written) : written;
  const type = bestType(php, tree.field(node, "type"), owner.doc, "param", tree.text(name));
  const initial = tree.field(node, "default_value");
  const flags = tree.type(node) === "variadic_parameter" ? Flag.rest : initial ? Flag.optional : 0;
  const parameter = php.declareAt("parameter", name, node, { type, flags, value: lower(php, initial) });
  php.locals.addParameter(parameter);
  if (tree.type(node) !== "property_promotion_parameter") return lowerAttributes(php, tree.field(node, "attributes"), parameter);
  const field = facts.at(owner.scope, owner.container!, () => declare(php, "field", tree.first(name), node));
  field.type = type;
  field.value = facts.same(0, facts.declared(parameter));
  parameter.annotations = field.annotations;
  facts.owning(field, () => lower(php, tree.child(node, "property_hook_list")));
}
