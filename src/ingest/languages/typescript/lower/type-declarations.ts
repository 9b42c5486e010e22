// Interfaces, type aliases, enums, and the members of object types.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Hidden, NAMESPACE_MEANING } from "../conventions.js";
import { setDetails } from "../details.js";
import { lowerMethod, modifiersOf } from "./classes.js";
import { lowerExpression } from "./expressions.js";
import { lowerFunction, signatureOf } from "./functions.js";
import { alone, type Head, type Script } from "./script.js";
import { anonymousType, declareHidden, lowerType, lowerTypeParameters } from "./types.js";

const LITERALS: ReadonlySet<string> = new Set([
  "literal_type",
  "nested_type_identifier",
  "type_query",
  "string",
  "as_expression",
]);
const MAX_ALIAS_SIGNATURE = 200;

/** Whether a written type or value may be one literal or one member of an enum. */
export function mayBeLiteral({ tree }: Script, node: Syntax): boolean {
  return LITERALS.has(tree.type(tree.type(node) === "type_annotation" ? tree.first(node) : node));
}

/** Interfaces of one name are one type, also with a class, and among globals also across files. */
export function mergeWithNamesakes(script: Script, draft: Draft): void {
  const parts = script
    .declaredIn(draft.scope, draft.name)
    .filter(({ kind }) => kind === draft.kind || kind === "interface" || kind === "class");
  const isGlobal = script.facts.scopeAt(draft.scope).namespace !== undefined;
  const isOpen = isGlobal && (draft.kind === "interface" || script.facts.path.endsWith(".d.ts"));
  if (isOpen || (parts.length > 1 && parts.some(({ kind }) => kind !== "class")))
    for (const part of parts) part.flags |= Flag.partial;
}

export function lowerInterface(script: Script, node: Syntax, head: Head): Draft {
  const { tree, facts, selfType, augmented } = script;
  const at = tree.field(node, "name");
  const name = tree.text(at);
  const draft = script.declare(augmented ? "extension" : "interface", name, at, head, { signature: signatureOf(script, node) });
  if (augmented) draft.type = facts.member(augmented, name, UNWRITTEN, Meaning.type);
  else mergeWithNamesakes(script, draft);
  script.selfType = draft;
  facts.inside(draft, () => {
    lowerTypeParameters(script, node);
    for (const base of tree.children(tree.child(node, "extends_type_clause"))) facts.addBase(draft, lowerType(script, base));
    lowerTypeMembers(script, tree.field(node, "body"), draft, true);
  });
  script.selfType = selfType;
  return draft;
}

export function lowerTypeAlias(script: Script, node: Syntax, head: Head): Draft {
  const { tree } = script;
  const at = tree.field(node, "name");
  const value = tree.field(node, "value");
  const isLong = tree.type(value) === "object_type" && tree.end(node) - tree.start(node) > MAX_ALIAS_SIGNATURE;
  const signature = isLong ? `${script.textBefore(node, value)}{…}` : signatureOf(script, node);
  const draft = script.declare("type", tree.text(at), at, head, { signature });
  script.facts.inside(draft, () => {
    lowerTypeParameters(script, node);
    draft.type = lowerType(script, value);
  });
  return draft;
}

export function lowerEnum(script: Script, node: Syntax, head: Head): void {
  const { tree, facts } = script;
  const at = tree.field(node, "name");
  const options = { signature: signatureOf(script, node), meaning: Meaning.value | Meaning.type | NAMESPACE_MEANING };
  const draft = script.declare("enum", tree.text(at), at, head, options);
  mergeWithNamesakes(script, draft);
  facts.inside(draft, () => {
    for (const member of tree.children(tree.field(node, "body"))) {
      const key = tree.field(member, "name") || member;
      const own = { signature: tree.text(member), meaning: Meaning.value | Meaning.type };
      const constant = script.declare("enum_member", script.keyAt(key), key, alone(member), own);
      setDetails(constant, { enumText: script.stringAt(tree.field(member, "value")) });
      constant.value = facts.owning(constant, () => lowerExpression(script, tree.field(member, "value")));
    }
  });
}

export function lowerObjectType(script: Script, node: Syntax): NodeId {
  // The members of a named type are its outline. Those of a parameter's type would only repeat a signature.
  const isNamed = script.facts.owner.kind === "type";
  return anonymousType(script, node, (draft) => lowerTypeMembers(script, node, draft, isNamed));
}

function lowerTypeMembers(script: Script, body: Syntax, draft: Draft, listsData: boolean): void {
  const { tree } = script;
  for (let member = tree.first(body); member; member = tree.next(member)) {
    switch (tree.type(member)) {
      case "method_signature":
        lowerMethod(script, member, { draft, container: draft, flags: 0, listsData });
        break;
      case "property_signature":
        lowerPropertySignature(script, member, listsData);
        break;
      case "call_signature":
        lowerSignature(script, member, Hidden.call);
        break;
      case "construct_signature":
        lowerSignature(script, member, Hidden.construct);
        break;
      case "index_signature":
        lowerIndexSignature(script, member);
        break;
      default:
        lowerType(script, member);
    }
  }
}

function lowerPropertySignature(script: Script, member: Syntax, listsData: boolean): void {
  const { tree } = script;
  const at = tree.field(member, "name");
  const annotation = tree.field(member, "type");
  const isListed = listsData || /=>|\bFunction\b/.test(tree.text(annotation)) || script.isCalled(tree.text(at));
  const flags = modifiersOf(script, member) | (isListed ? 0 : Flag.unlisted);
  if (tree.type(at) === "computed_property_name") lowerExpression(script, tree.first(at));
  const draft = script.declare("field", script.keyAt(at), at, alone(member, flags), {
    signature: isListed ? signatureOf(script, member) : "",
  });
  setDetails(draft, { isDiscriminant: mayBeLiteral(script, annotation) });
  draft.type = script.facts.owning(draft, () => lowerType(script, annotation));
}

export function lowerSignature(script: Script, node: Syntax, name: string): void {
  lowerFunction(script, node, script.declare("method", name, node, alone(node, Flag.unlisted)));
}

export function lowerIndexSignature(script: Script, node: Syntax): void {
  const { tree } = script;
  const clause = tree.child(node, "mapped_type_clause");
  if (clause) return lowerMappedType(script, node, clause);
  const key = tree.field(node, "index_type");
  lowerType(script, key);
  const name = tree.text(key) === "number" ? Hidden.numberIndex : Hidden.stringIndex;
  declareHidden(script, name, lowerType(script, tree.field(node, "type")));
}

function lowerMappedType(script: Script, node: Syntax, clause: Syntax): void {
  const { tree, facts } = script;
  const keys = tree.field(clause, "type");
  if (tree.type(keys) === "index_type_query") declareHidden(script, Hidden.mappedSource, lowerType(script, tree.first(keys)));
  else declareHidden(script, Hidden.mappedKeys, lowerType(script, keys));
  // `[K in Keys]: T[K]` picks from T.
  const value = tree.first(tree.field(node, "type"));
  const isPick = tree.type(value) === "lookup_type" && tree.text(tree.last(value)) === tree.text(tree.field(clause, "name"));
  if (isPick && tree.type(keys) !== "index_type_query" && tree.type(tree.first(value)) === "type_identifier")
    declareHidden(script, Hidden.mappedSource, facts.name(tree.text(tree.first(value)), UNWRITTEN, Meaning.type));
  const template = script.declare("method", Hidden.mapped, node, alone(node, Flag.unlisted | Flag.optional));
  facts.inside(template, () => {
    script.declareAt("type_parameter", tree.field(clause, "name"), clause);
    lowerType(script, tree.field(clause, "alias"));
    template.type = lowerType(script, tree.field(node, "type"));
  });
}
