// What XAML adds to C#'s rules of binding: which attribute values name event handlers, and whose fields it declares.
import type { Binder } from "../../../bind/binder.js";
import { mainDeclaration, typeOfDecl } from "../../../bind/declarations.js";
import { resolve, typeOf } from "../../../bind/evaluate.js";
import { hierarchyOf } from "../../../bind/hierarchy.js";
import type { Policy } from "../../../bind/policy.js";
import type { ReferenceWriter } from "../../../bind/reference-writer.js";
import { FOUND_EXTERNAL } from "../../../bind/types.js";
import type { Decl, Unit } from "../../../bind/unit.js";
import { type NodeId, Op } from "../../../facts/facts.js";
import { methodsNamedAt } from "../bind/lookup.js";
import { policy } from "../bind/policy.js";
import { isDelegate } from "../bind/standard-types.js";

export const Markup = {
  /** A custom node over the class's methods with the value's name and the member that is set. Its text is the attribute. */
  handler: "handler",
  /** A custom node that means the first of its operands that is declared. */
  firstOf: "first of",
  /** The namespace of the framework's elements, which nothing declares. */
  library: "<markup>",
} as const;

/** A button that reads "Save" does not by that call the method Save. */
const TEXT_ATTRIBUTE = /(?:Name|Text|Content|Header|Title|Label|Caption|Tag|Tip|Value|Id|Key|Path|Parameter|Property|Classes)$/;

export const markupPolicy: Policy = {
  ...policy,
  evaluate: (binder, _operator, operands, { unit }) =>
    operands.map((node) => resolve(binder, unit, node)).find(({ candidates }) => candidates.length) ?? FOUND_EXTERNAL,
  moreReferences: addMarkupReferences,
};

function addMarkupReferences(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  for (const field of unit.decls)
    if (field.kind === "field") out.relate("member_of", "exact", field, mainDeclaration(binder, field.owner));
  for (let node = 1; node < unit.nodeCount; node++) {
    const handler = unit.op(node) === Op.custom && unit.name(node) === Markup.handler && handlerAt(binder, unit, node);
    if (!handler) continue;
    const place = { name: handler.name, line: unit.line(node), column: unit.column(node), from: unit.owningSymbol(node) };
    out.add("handles", "inferred", place, mainDeclaration(binder, handler));
  }
}

function handlerAt(binder: Binder, unit: Unit, node: NodeId): Decl | undefined {
  const [named, member] = unit.list(unit.b(node));
  const methods = (methodsNamedAt(binder, unit, named)?.signatures ?? [])
    .map(({ decl }) => decl)
    .filter((decl) => !decl.unit.isLibrary);
  const usual = methods.find((method) => takesEventArguments(binder, method));
  const wanted = typeOf(binder, unit, member);
  if (wanted.kind === "instance") return isDelegate(wanted) ? (usual ?? methods[0]) : undefined;
  return TEXT_ATTRIBUTE.test(unit.string(unit.c(node))) ? undefined : usual;
}

/** Whether it has the shape `(sender, SomeEventArgs)`. */
function takesEventArguments(binder: Binder, method: Decl): boolean {
  binder.touch(method);
  if (method.parameters.length !== 2) return false;
  const type = typeOfDecl(binder, method.parameters[1]);
  if (type.kind !== "instance") return true;
  const { ancestors, externalBases } = hierarchyOf(binder, type.decl);
  return [...ancestors.map(({ decl }) => decl), ...externalBases].some(
    ({ name }, i) => name.endsWith("Args") || (!i && name === "Object"),
  );
}
