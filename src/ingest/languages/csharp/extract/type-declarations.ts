// Lowers classes, structs, records, interfaces, enums and delegates.
import type { Draft } from "../../../facts/builder.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { HEIRS, INVOKE, TYPE_MEANING, VALUE_MEANING } from "../vocabulary.js";
import { lowerArguments, lowerConstructorCall } from "./calls.js";
import type { CSharpExtractor } from "./extractor.js";
import { inNamespace } from "./file.js";
import { lowerMembers } from "./members.js";
import { declareMember } from "./modifiers.js";
import { declareParameters, lowerType, lowerTypeParameters, type Parameter, readParameters, simpleNameOf } from "./types.js";

export const TYPE_DECLARATIONS: ReadonlyMap<string, DeclarationKind> = new Map([
  ["class_declaration", "class"],
  ["record_declaration", "class"],
  ["struct_declaration", "struct"],
  ["interface_declaration", "interface"],
  ["enum_declaration", "enum"],
  ["delegate_declaration", "type"],
]);

const INTERFACE_NAME = /^I[A-Z][a-z]/;

export function lowerTypeDeclaration(cs: CSharpExtractor, node: Syntax): void {
  const { tree, facts } = cs;
  const name = tree.field(node, "name");
  const body = tree.field(node, "body");
  const known = cs.earlier.get(tree.start(name));
  if (known) return facts.inside(known, () => lowerMembers(cs, body));
  const kind = tree.child(node, "struct") ? "struct" : TYPE_DECLARATIONS.get(tree.type(node))!;
  const draft = declareMember(cs, kind, name, node, body, TYPE_MEANING);
  if (kind === "type") setDetails(draft, { isSealed: true }).flags |= Flag.distinct;
  facts.inside(draft, () => {
    draft.overload = lowerTypeParameters(cs, node);
    if (kind === "enum") facts.addBase(draft, facts.builtin("System.Enum"));
    else if (kind === "type") return declareDelegateMembers(cs, node, draft);
    else lowerBases(cs, tree.child(node, "base_list"), draft);
    if (kind === "struct") facts.addBase(draft, facts.builtin("System.ValueType"));
    if (tree.child(node, "parameter_list")) lowerPrimaryConstructor(cs, node);
    lowerMembers(cs, body);
  });
}

function lowerBases(cs: CSharpExtractor, list: Syntax, draft: Draft): void {
  const { tree, facts } = cs;
  const bases = tree.children(list).filter((base) => tree.type(base) !== "argument_list");
  bases.forEach((base, i) => {
    const type = lowerType(cs, baseTypeOf(cs, base));
    if (draft.kind !== "class" || i)
      return facts.addBase(draft, type, draft.kind === "interface" ? Role.extends : Role.implements);
    // Only binding can tell whether a class's first base is a class or an interface.
    const name = simpleNameOf(cs, baseTypeOf(cs, base));
    facts.addBase(draft, type, Role.none);
    facts.custom("first base", [type], cs.nameOf(name), cs.offsetOf(name));
    const announce = (): unknown => facts.alias(cs.nameOf(name), facts.declared(draft, Meaning.type), Flag.exported);
    if (!INTERFACE_NAME.test(cs.nameOf(name))) facts.at(0, facts.file, () => inNamespace(facts, HEIRS, announce));
  });
}

function baseTypeOf({ tree }: CSharpExtractor, base: Syntax): Syntax {
  return tree.type(base) === "primary_constructor_base_type" ? tree.first(base) : base;
}

/** Its name is the type's, so calls of it lead to the type. A record's parameters are also its properties. */
function lowerPrimaryConstructor(cs: CSharpExtractor, node: Syntax): void {
  const { tree, facts } = cs;
  const parameters = readParameters(cs, tree.child(node, "parameter_list"));
  facts.inside(declareUnwritten(cs, "constructor", ""), () => {
    declareParameters(cs, parameters);
    const bases = tree.child(node, "base_list");
    const args = tree.child(bases, "argument_list") || tree.child(tree.first(bases), "argument_list");
    if (args)
      lowerConstructorCall(cs, simpleNameOf(cs, baseTypeOf(cs, tree.first(bases))), facts.super(), lowerArguments(cs, args));
  });
  const written = new Set(
    tree.children(tree.field(node, "body")).map((member) => {
      const declarator = tree.child(tree.child(member, "variable_declaration"), "variable_declarator");
      return cs.nameOf(tree.field(declarator || member, "name"));
    }),
  );
  const isRecord = tree.type(node) === "record_declaration";
  for (const { name, whole, type: own } of parameters.filter(({ name }) => !written.has(cs.nameOf(name)))) {
    const options = { type: own, meaning: VALUE_MEANING, signature: tree.text(whole) };
    const member = cs.declareAt(isRecord ? "property" : "parameter", name, whole, {
      ...options,
      flags: isRecord ? Flag.exported : 0,
    });
    setDetails(member, { isPositional: isRecord });
  }
  if (!isRecord) return;
  const outputs = parameters.map((parameter): Parameter => ({ ...parameter, flags: 0, mode: "out" }));
  facts.inside(declareUnwritten(cs, "method", "Deconstruct"), () => declareParameters(cs, outputs));
}

function declareDelegateMembers(cs: CSharpExtractor, node: Syntax, delegate: Draft): void {
  const { tree, facts } = cs;
  facts.addBase(delegate, facts.builtin("System.MulticastDelegate"));
  const invoke = declareUnwritten(cs, "method", INVOKE, lowerType(cs, tree.field(node, "type")));
  // As a prototype, it leads references on to the delegate type.
  invoke.flags |= Flag.prototype;
  facts.inside(invoke, () => declareParameters(cs, readParameters(cs, tree.field(node, "parameters"))));
  facts.inside(declareUnwritten(cs, "constructor", ""), () =>
    facts.declare("parameter", "target", 0, { type: facts.selfType() }),
  );
}

function declareUnwritten({ facts }: CSharpExtractor, kind: DeclarationKind, name: string, type: NodeId = 0): Draft {
  return facts.declare(kind, name, 0, { type, flags: Flag.unlisted, meaning: name ? Meaning.value | Meaning.method : 0 });
}
