// Lowers a Razor view, page or component as the class that it is compiled to. Its code is put together as C# and parsed, and
// the tree is then moved back to the file's own offsets.
import { nameOf } from "../../../../base/paths.js";
import type { Environment } from "../../../bind/language.js";
import type { Draft, FactsBuilder } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import * as Tree from "../../../syntax/tree.js";
import { CSharpExtractor } from "../extract/extractor.js";
import { declareProjectUsing, inNamespace, joinProject, lowerUsing } from "../extract/file.js";
import { parseCSharp } from "../extract/grammar.js";
import { lowerMember } from "../extract/members.js";
import { lowerStatement } from "../extract/statements.js";
import { lowerType } from "../extract/types.js";
import { TYPE_MEANING, VALUE_MEANING } from "../vocabulary.js";
import { isComponent, type RazorEnvironment } from "./environments.js";
import { type Element, type Piece, type RazorParts, scanRazor } from "./scanner.js";

/** The implied calls that frameworks/dotnet/views.ts reads. Each is given a name. */
export const Razor = { partial: "razor.partial", component: "razor.component" } as const;

const LAYOUT = /\bLayout\s*=\s*"([^"\n]+)"/g;
const MODEL_PATH = /^asp-(?:validation-)?for$|^for$/;

export async function extractRazor(facts: FactsBuilder, environment: Environment): Promise<void> {
  const { usings = [], namespace = "" } = (environment ?? {}) as Partial<RazorEnvironment>;
  joinProject(facts, environment);
  for (const using of usings) declareProjectUsing(facts, using);
  const parts = scanRazor(facts.text);
  const cs = new CSharpExtractor(await treeOf(facts.text, parts), facts, new Map(), undefined);
  const { tree } = cs;
  for (const using of tree.childrenOfType(tree.root, "using_directive")) lowerUsing(cs, using);
  const [types, render, own] = tree
    .childrenOfType(tree.root, "class_declaration")
    .map((type) => tree.children(tree.field(type, "body")));
  const isListed = isComponent(facts.path) && !nameOf(facts.path).startsWith("_");
  const name = nameOf(facts.path).replace(/\.\w+$/, isListed ? "" : " view");
  const flags = isListed ? Flag.partial | Flag.exported : Flag.unlisted | Flag.fileLocal;
  inNamespace(facts, /^\W?@namespace[ \t]+([\w.]+)/m.exec(facts.text)?.[1] ?? namespace, () => {
    const type = facts.declare("class", name, 0, {
      flags,
      meaning: TYPE_MEANING,
      end: facts.text.length,
      signature: `<${name}>`,
    });
    facts.inside(type, () => {
      const written = (types ?? []).map((field) => lowerType(cs, tree.field(tree.child(field, "variable_declaration"), "type")));
      const model = declareTypes(facts, type, parts, written);
      for (const member of own ?? []) lowerMember(cs, member);
      facts.block(() => {
        for (const statement of tree.children(tree.field(render?.[0] ?? 0, "body"))) lowerStatement(cs, statement);
      });
      for (const element of parts.elements) lowerElement(facts, element, model);
    });
  });
  for (const { 1: layout, index } of facts.text.matchAll(LAYOUT))
    facts.implied(Razor.partial, [facts.constant(0, layout)], index);
  cs.runLastSteps();
}

/** The usings, and three classes: with a field for each directive's type, with the statements, and with the members. */
async function treeOf(text: string, { usings, types, statements, members }: RazorParts): Promise<Tree.SyntaxTree> {
  const fields = types.flatMap((type): Piece[] => [type, " _;\n"]);
  const pieces = [...usings, "class _{", ...fields, "}class _{async void _(){", ...statements, "}}class _{", ...members, "}"];
  const code = pieces.map((piece) => (typeof piece === "string" ? piece : text.slice(piece.start, piece.end))).join("");
  // What was added has no length in the file.
  const [starts, ends] = [new Int32Array(code.length + 1), new Int32Array(code.length + 1)];
  let [at, last] = [0, 0];
  for (const piece of pieces) {
    const isAdded = typeof piece === "string";
    for (let step = 0; step < (isAdded ? piece.length : piece.end - piece.start); step++) {
      starts[at] = isAdded ? last : piece.start + step;
      ends[++at] = last = isAdded ? last : piece.start + step + 1;
    }
  }
  const { nodes, tables, errors } = await parseCSharp(code);
  for (let node = Tree.NODE_SIZE; node < nodes.length; node += Tree.NODE_SIZE) {
    nodes[node + Tree.START] = starts[nodes[node + Tree.START]];
    nodes[node + Tree.END] = Math.max(nodes[node + Tree.START], ends[nodes[node + Tree.END]]);
  }
  return new Tree.SyntaxTree(
    text,
    nodes,
    tables,
    errors.map((offset) => starts[offset]),
  );
}

/** Returns the model, if it has one. */
function declareTypes(facts: FactsBuilder, type: Draft, { types }: RazorParts, written: readonly NodeId[]): NodeId {
  let model = 0;
  types.forEach(({ directive }, index) => {
    if (directive === "inherits") facts.addBase(type, written[index] ?? 0);
    else if (directive === "implements") facts.addBase(type, written[index] ?? 0, Role.implements);
    else if (directive === "model") model = written[index] ?? 0;
  });
  if (!model) return 0;
  facts.declare("field", "Model", 0, { type: model, flags: Flag.unlisted, meaning: VALUE_MEANING });
  return facts.cast(0, model);
}

function lowerElement(facts: FactsBuilder, { name, offset, attributes }: Element, model: NodeId): void {
  const valueOf = ({ start, end }: Element["attributes"][number]): string => facts.text.slice(start, end);
  if (isComponent(facts.path) && /^[A-Z]\w*$/.test(name)) {
    const component = facts.new(facts.name(name, offset, Meaning.type));
    for (const attribute of attributes) {
      const parameter = /^(?:@bind-)?([A-Z]\w*)$/.exec(attribute.name)?.[1];
      if (parameter) facts.member(component, parameter, attribute.offset + attribute.name.length - parameter.length);
    }
    return;
  }
  if (name.startsWith("vc:")) facts.implied(Razor.component, [facts.constant(0, name.slice("vc:".length))], offset);
  for (const attribute of attributes) {
    const value = valueOf(attribute);
    if (name === "partial" && attribute.name === "name") facts.implied(Razor.partial, [facts.constant(0, value)], offset);
    if (!model || !MODEL_PATH.test(attribute.name) || (attribute.name === "for" && name !== "partial") || !/^[\w.]+$/.test(value))
      continue;
    [...value.matchAll(/\w+/g)].reduce((outer, step) => facts.member(outer, step[0], attribute.start + step.index), model);
  }
}
