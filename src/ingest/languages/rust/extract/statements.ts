// Lowers blocks, `let`, and the expressions that steer control.
import { Flag, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { isCapitalized, Operator } from "../vocabulary.js";
import type { Draft } from "../../../facts/builder.js";
import { forEachAttributed } from "./attributes.js";
import { lowerExpression } from "./expressions.js";
import { isReferenceType, lowerItem } from "./items.js";
import { lowerMacro } from "./macros.js";
import { declareVariable, lowerPattern } from "./patterns.js";
import type { Source } from "./source.js";
import { lowerType } from "./types.js";
import { noteTrait } from "./protocols.js";

/** Lowers a node's children in the current scope, and gives the value of the last. */
export function lowerStatements(source: Source, parent: Syntax): NodeId {
  const { tree } = source;
  let value = 0;
  forEachAttributed(source, parent, (node, attributes) => {
    const type = tree.type(node);
    let own = 0;
    if (type === "let_declaration") lowerLet(source, node);
    else if (type === "ERROR") lowerStatements(source, node);
    else if (type === "empty_statement" && tree.start(node) === tree.end(node)) return;
    else if (!lowerItem(source, node, attributes)) {
      const inner = type === "expression_statement" ? tree.first(node) : node;
      const isValue = tree.end(inner) === tree.end(node);
      own = tree.type(inner) === "macro_invocation" ? lowerMacro(source, inner, !isValue) : lowerExpression(source, inner);
      if (!isValue) own = 0;
    }
    if (!(attributes.flags & Flag.inactive)) value = own;
  });
  return value;
}

/**
 * Lowers the code of a function, closure or async block, whose written result is `result`. Gives what it returns.
 * `holder` is a declaration with a written type, which gets that as its value.
 */
export function lowerBody(source: Source, result: NodeId, lower: () => NodeId, holder?: Draft): NodeId {
  const { body, wrapper, pending } = source;
  const returns: NodeId[] = [];
  Object.assign(source, { body: { result, returns }, wrapper: "", pending: [] });
  addResult(source, lower());
  for (const finish of source.pending) finish();
  Object.assign(source, { body, wrapper, pending });
  if (holder && result && returns.some(Boolean)) holder.value = source.facts.same(0, ...returns);
  return result || either(source, returns.reverse());
}

export function addResult({ body, facts }: Source, value: NodeId): void {
  if (value && body.result) facts.cast(value, body.result);
  body.returns.push(value);
}

export function either({ facts }: Source, values: readonly NodeId[]): NodeId {
  const known = values.filter(Boolean);
  return known.length > 1 ? facts.same(facts.custom(Operator.either, known), ...known) : (known[0] ?? 0);
}

function lowerLet(source: Source, node: Syntax): void {
  const { tree, facts } = source;
  const written = tree.field(node, "type");
  const pattern = tree.field(node, "pattern");
  const initialiser = tree.field(node, "value");
  const type = lowerType(source, written);
  const value = lowerExpression(source, initialiser);
  lowerExpression(source, tree.field(node, "alternative"));
  // `Vec<_>` says only part of the type.
  const isWhole = type !== 0 && !/\b_\b/.test(tree.text(written).replaceAll("'_", ""));
  const declared = type && facts.cast(value, type);
  const subject = isWhole ? declared : either(source, [declared, value]);
  if (tree.type(pattern) !== "identifier" || isCapitalized(tree.text(pattern))) return lowerPattern(source, pattern, subject);
  const variable = declareVariable(source, pattern, subject);
  setDetails(variable, { isReference: isReferenceType(source, written) });
  if (isWhole) variable.type = type;
  else if (!initialiser || tree.child(node, "mutable_specifier")) {
    const uses: NodeId[] = [];
    source.openVariables.set(variable.name, uses);
    source.pending.push(() => {
      if (uses.length) variable.value = facts.same(facts.custom(Operator.refined, [subject, ...uses]), subject);
    });
  }
}

export function lowerIf(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const values: NodeId[] = [];
  let branch = node;
  for (; tree.type(branch) === "if_expression"; branch = tree.first(tree.field(branch, "alternative"))) {
    const condition = tree.field(branch, "condition");
    const consequence = tree.field(branch, "consequence");
    const lower = (): NodeId => (lowerExpression(source, condition), lowerExpression(source, consequence));
    values.push(tree.type(condition).startsWith("let_") ? facts.block(lower) : lower());
  }
  return branch && either(source, [...values, lowerExpression(source, branch)]);
}

export function lowerMatch(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const subject = lowerExpression(source, tree.field(node, "value"));
  const values = tree.children(tree.field(node, "body")).map((arm) =>
    facts.block(() => {
      const pattern = tree.field(arm, "pattern");
      const guard = tree.field(pattern, "condition");
      if (tree.first(pattern) !== guard) lowerPattern(source, tree.first(pattern), subject);
      lowerExpression(source, guard);
      return lowerExpression(source, tree.field(arm, "value"));
    }),
  );
  return either(source, values);
}

/** `loop`, `while` and `for`. */
export function lowerLoop(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const iterated = lowerExpression(source, tree.field(node, "value"));
  for (const trait of ["IntoIterator", "Iterator"]) noteTrait(source, trait, iterated, tree.field(node, "value"));
  const values: NodeId[] = [];
  source.loops.push({ label: tree.text(tree.child(node, "label")), values });
  facts.block(() => {
    const item =
      iterated && facts.element(facts.custom(Operator.project, [iterated, source.standard("IntoIterator")], "Item"), iterated);
    lowerPattern(source, tree.field(node, "pattern"), item);
    lowerExpression(source, tree.field(node, "condition"));
    lowerExpression(source, tree.field(node, "body"));
  });
  source.loops.pop();
  return either(source, values);
}

export function lowerBreak(source: Source, node: Syntax): void {
  const { tree } = source;
  const label = tree.text(tree.child(node, "label"));
  const value = lowerExpression(source, tree.last(node));
  source.loops.findLast((loop) => !label || loop.label === label)?.values.push(value);
}
