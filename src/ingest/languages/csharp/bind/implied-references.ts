// The references that C# makes without naming their target: operators, indexers, conversions, `new()` and the `Add` of an
// initialiser. Only those into the workspace are kept. The kind of a class's first base is also settled here.
import type { ReferenceKind } from "../../../../graph/vocabulary.js";
import type { Binder } from "../../../bind/binder.js";
import { chooseCall } from "../../../bind/calls.js";
import { mainDeclaration } from "../../../bind/declarations.js";
import { typeOf, typesOf } from "../../../bind/evaluate.js";
import type { ReferenceWriter } from "../../../bind/reference-writer.js";
import type { Decl, Unit } from "../../../bind/unit.js";
import { type NodeId, Op } from "../../../facts/facts.js";
import { Conversions } from "./conversions.js";
import { userOperator } from "./operators.js";
import { withoutSelf } from "./standard-types.js";

export function addImpliedReferences(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  for (let node = 1; node < unit.nodeCount; node++) {
    if (unit.op(node) !== Op.custom || !unit.line(node)) continue;
    const operands = unit.list(unit.b(node));
    const text = unit.string(unit.c(node));
    const place = { name: text, line: unit.line(node), column: unit.column(node), from: unit.owningSymbol(node) };
    if (unit.name(node) === "first base") {
      const base = typeOf(binder, unit, operands[0]);
      const isInterface = base.kind === "instance" ? base.decl.kind === "interface" : /^I\p{Lu}/u.test(text);
      const kind: ReferenceKind = isInterface ? "implements" : "extends";
      if (base.kind === "instance" && !base.decl.unit.isLibrary)
        out.add(kind, "exact", place, mainDeclaration(binder, base.decl));
      else out.add(kind, "external", place);
      continue;
    }
    const target =
      unit.name(node) === "operator"
        ? userOperator(binder, text, typesOf(binder, unit, operands), unit.site(node))?.decl
        : unit.name(node) === "implied" && impliedTarget(binder, unit, operands[0]);
    if (target && target.isTarget)
      out.add(
        target.kind === "property" ? "use" : "call",
        "inferred",
        { ...place, name: target.name },
        mainDeclaration(binder, target),
      );
  }
}

function impliedTarget(binder: Binder, unit: Unit, node: NodeId): Decl | undefined {
  if (unit.op(node) === Op.cast) {
    const [from, to] = typesOf(binder, unit, [unit.a(node), unit.b(node)]).map(withoutSelf);
    const conversions = new Conversions(binder, unit.site(node));
    const isBuiltIn = conversions.cost(from, to, false) < Infinity || conversions.cost(to, from, false) < Infinity;
    return isBuiltIn ? undefined : conversions.operatorFor(from, to, true)?.decl;
  }
  const { signature, constructs, isGuess } = chooseCall(binder, unit, node);
  if (isGuess) return undefined;
  return signature && signature.decl.symbol >= 0 ? signature.decl : constructs?.kind === "instance" ? constructs.decl : undefined;
}
