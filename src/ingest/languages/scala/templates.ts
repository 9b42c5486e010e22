// Lowers Scala's classes, traits, objects, enums and givens.
import type { Draft } from "../../facts/builder.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { COMPANION } from "../jvm/objects.js";
import { lowerArguments } from "./calls.js";
import { declareConversion, declareWithModifiers, isImplicitList, lowerParameters, parameterFlags } from "./definitions.js";
import { detailsOf, setDetails } from "./details.js";
import { lowerExpression } from "./expressions.js";
import type { ScalaExtractor } from "./extractor.js";
import { SELF_TYPE, TERM } from "./marks.js";
import { lowerStatement } from "./statements.js";
import { baseTypesOf, lowerType, lowerTypeParameters, typeNameOf } from "./types.js";

const KINDS: Readonly<Record<string, DeclarationKind>> = { trait_definition: "interface", enum_definition: "enum" };

export function lowerTemplate(scala: ScalaExtractor, node: Syntax, enumeration?: Draft): void {
  const { tree, facts } = scala;
  const body = tree.field(node, "body");
  const draft = declareWithModifiers(scala, KINDS[tree.type(node)] ?? "class", tree.field(node, "name"), node, body);
  draft.meaning = Meaning.type;
  setDetails(draft, { isTrait: draft.kind === "interface" });
  if (tree.type(node) === "object_definition") {
    setDetails(draft, { isSingleton: true });
    draft.meaning = Meaning.any;
  } else if (enumeration || tree.child(node, "case"))
    setDetails(draft, { isCaseClass: true }).flags |= enumeration ? Flag.static : 0;
  declareConversion(scala, node, draft);
  pairWithCompanion(scala, draft);
  facts.inside(draft, () => {
    lowerTypeParameters(scala, node);
    lowerClassParameters(scala, node, draft);
    const clause = tree.field(node, "extend");
    if (enumeration && !clause) facts.addBase(draft, facts.declared(enumeration, Meaning.type));
    lowerBases(scala, draft, baseTypesOf(scala, clause), tree.childrenOfType(clause, "arguments"));
    if (draft.kind === "enum") {
      const self = facts.declared(draft, Meaning.type);
      scala.declareGenerated("field", "values", facts.builtin("scala.Array", [self]));
      facts.inside(scala.declareGenerated("method", "valueOf", self), () => facts.declare("parameter", "name", 0));
    }
    lowerMembers(scala, body, draft);
  });
}

/** Each knows the other. The object's id ends in `$`, as its class's name does on the JVM. */
function pairWithCompanion({ facts, templates }: ScalaExtractor, draft: Draft): void {
  const key = `${facts.scope} ${draft.name}`;
  const other = templates.get(key);
  templates.set(key, draft);
  if (!other || detailsOf(other).isSingleton === detailsOf(draft).isSingleton) return;
  for (const [own, companion] of [
    [draft, other],
    [other, draft],
  ]) {
    facts.inside(own, () => facts.alias(COMPANION, facts.declared(companion)));
    if (detailsOf(own).isSingleton) Object.assign(own, { meaning: TERM, overload: "$" });
  }
}

/** Later bases come first in the search for a member. Whether the first is a class or a trait, it is written `extends`. */
function lowerBases(scala: ScalaExtractor, draft: Draft, written: readonly Syntax[], lists: readonly Syntax[]): void {
  const { tree, facts } = scala;
  const bases = written.map((base) => lowerType(scala, base));
  for (let i = bases.length - 1; i >= 0; i--) {
    if (tree.type(written[i]) !== "function_type")
      facts.addBase(draft, bases[i], i && draft.kind !== "interface" ? Role.implements : Role.extends);
  }
  if (!lists.length || !bases.length) return;
  // The arguments of an anonymous class are those of the code around it.
  facts.at(draft.kind === "object" ? draft.scope : facts.scope, draft, () => {
    const [args] = lists.map((list) => lowerArguments(scala, list));
    scala.callConstructor(typeNameOf(scala, written[0]), bases[0], args);
  });
}

export function lowerAnonymousClass(
  scala: ScalaExtractor,
  node: Syntax,
  bases: readonly Syntax[],
  lists: readonly Syntax[],
  body: Syntax,
): NodeId {
  const draft = scala.declareAt("object", 0, node);
  scala.facts.inside(draft, () => {
    lowerBases(scala, draft, bases, lists);
    lowerMembers(scala, body, draft);
  });
  return scala.facts.declared(draft);
}

/** Every parameter is in scope in the whole body. A call of the primary constructor leads to the class. */
function lowerClassParameters(scala: ScalaExtractor, node: Syntax, owner: Draft): void {
  const { tree, facts } = scala;
  const lists = tree.childrenOfType(node, "class_parameters");
  const passed = lists.find((list) => !isImplicitList(scala, list));
  const isCase = detailsOf(owner).isCaseClass;
  const parameters: { name: string; type: NodeId; flags: number }[] = [];
  for (const list of lists) {
    for (const parameter of tree.children(list)) {
      const isVariable = tree.child(parameter, "var") !== 0;
      const member = declareWithModifiers(scala, "property", tree.field(parameter, "name"), parameter, 0);
      if (!isVariable) member.flags |= Flag.readonly;
      if (!isVariable && !tree.child(parameter, "val") && !(isCase && list === passed))
        member.flags |= Flag.unlisted | Flag.private;
      const flags = parameterFlags(scala, parameter);
      const type = facts.owning(member, () => lowerType(scala, tree.field(parameter, "type") || parameter));
      member.type = flags & Flag.rest ? facts.builtin("scala.Seq", [type]) : type;
      member.value = facts.owning(member, () => lowerExpression(scala, tree.field(parameter, "default_value")));
      if (list === passed) parameters.push({ name: member.name, type, flags });
    }
  }
  if (detailsOf(owner).isSingleton || owner.kind === "interface") return;
  facts.inside(setDetails(facts.declare("constructor", "", owner.offset), { hasMoreLists: lists.length > 1 }), () => {
    for (const { name, ...options } of parameters) facts.declare("parameter", name, 0, options);
  });
  if (isCase) scala.declareCopy(parameters);
}

function lowerMembers(scala: ScalaExtractor, body: Syntax, owner: Draft): void {
  const { tree, facts } = scala;
  for (const node of tree.children(body)) {
    if (tree.type(node) === "enum_case_definitions") for (const one of tree.children(node)) lowerEnumCase(scala, one, owner);
    else if (tree.type(node) !== "self_type") lowerStatement(scala, node);
    else {
      const [name, written] = tree.children(node);
      const type = lowerType(scala, written ?? 0);
      if (type) scala.declareGenerated("field", SELF_TYPE, type, 0);
      // The alias is in scope in the body, and is no member that a subclass there would inherit.
      if (tree.type(name) === "identifier") scala.declareAt("parameter", name, node, { value: facts.this() });
    }
  }
}

function lowerEnumCase(scala: ScalaExtractor, node: Syntax, owner: Draft): void {
  const { tree, facts } = scala;
  if (tree.type(node) === "full_enum_case") lowerTemplate(scala, node, owner);
  if (tree.type(node) !== "simple_enum_case") return;
  const draft = declareWithModifiers(scala, "enum_member", tree.field(node, "name"), node, 0);
  const clause = tree.field(node, "extend");
  const list = tree.child(clause, "arguments");
  draft.flags |= Flag.static;
  facts.owning(draft, () => {
    draft.type = lowerType(scala, tree.first(clause));
    if (list) scala.callConstructor(typeNameOf(scala, tree.first(clause)), draft.type, lowerArguments(scala, list));
  });
}

/** A given with a body of members is an object, and any other a value. One without a name gets the compiler's. */
export function lowerGiven(scala: ScalaExtractor, node: Syntax): void {
  const { tree, facts } = scala;
  const body = tree.field(node, "body");
  const types = scala.namedFields(node, "return_type").filter((part) => tree.type(part) !== "arguments");
  const isObject = tree.type(body).endsWith("template_body");
  const kind = isObject ? "class" : facts.scopeAt().kind === "type" ? "property" : "variable";
  const draft = declareWithModifiers(scala, kind, tree.field(node, "name"), node, body);
  draft.name ||= ["given", ...(tree.text(types[0] ?? 0).match(/\w+/g) ?? []).slice(0, 2)].join("_");
  if (isObject) setDetails(draft, { isSingleton: true });
  facts.inside(draft, () => {
    lowerTypeParameters(scala, node);
    for (const list of tree.childrenOfType(node, "parameters")) lowerParameters(scala, list, "variable");
    if (isObject) {
      lowerBases(scala, draft, types, []);
      lowerMembers(scala, body, draft);
    } else {
      draft.type = lowerType(scala, types[0] ?? 0);
      draft.value = lowerExpression(scala, body);
    }
  });
}
