// A call in a loop over a table is read once for each row, so that the parts of one row stay together.
import { resolve } from "../../bind/evaluate.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { Frame } from "../../bind/values/frame.js";
import { optionsOf, type Value } from "../../bind/values/value.js";
import { Flag, type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";

/** The methods of a list that call a function with each item. */
const WALKS = ["forEach", "map", "flatMap", "each", "ForEach", "for_each"];
const MAX_VISITS = 200;
const MAX_ROUNDS = 256;

/** The call itself, unless it uses the variable of a loop over a list that is known. */
export function roundsOf(call: Call): Call[] {
  const { values, unit, node, frame } = call;
  const variable = loopVariableIn(call);
  const table =
    typeof variable === "number"
      ? values.at(unit, unit.list(unit.form(variable).operand)[0], frame)
      : variable && walked(call, variable);
  const rows = table && optionsOf(table).every(({ kind }) => kind === "list") ? optionsOf(table).flatMap(itemsOf) : [];
  if (!variable || !rows.length || rows.length > MAX_ROUNDS) return [call];
  return rows.map((row) => {
    const round = new Frame(new Map(typeof variable === "number" ? [] : [[variable, () => row]]), undefined, frame, frame.depth);
    if (typeof variable === "number") round.knownIn(unit).set(variable, row);
    return values.callAt(unit, node, round);
  });
}

const itemsOf = (table: Value): readonly Value[] => (table.kind === "list" ? table.items() : []);

/** What a lambda's first parameter takes its items from. */
function walked({ values, unit, frame }: Call, { owner }: Decl): Value | undefined {
  const user = owner.kind === "lambda" ? unit.userOf(unit.nodeOf(owner)) : 0;
  const walk = typeof user === "number" && unit.op(user) === Op.call ? values.callAt(unit, user, frame) : undefined;
  return walk && WALKS.includes(walk.name) ? walk.receiver : undefined;
}

/** The first that the call is made of, through local variables: the node of an item, or a lambda's parameter. */
function loopVariableIn(call: Call): NodeId | Decl | undefined {
  const { unit, values } = call;
  const pending = [call.node];
  for (let at = 0; at < pending.length && at < MAX_VISITS; at++) {
    const node = pending[at];
    if (unit.form(node).form === Form.element) return node;
    const op = unit.op(node);
    const decl =
      op === Op.declared
        ? unit.decl(unit.a(node))
        : op === Op.name
          ? resolve(values.binder, unit, node).candidates[0]?.decl
          : undefined;
    // Where the extractor follows the flow, the name says what it holds.
    if (op === Op.name && unit.c(node)) pending.push(unit.c(node));
    else if (decl?.unit !== unit) unit.forEachPart(node, (part) => part && pending.push(part));
    else if (decl.kind === "parameter" && decl.owner.parameters[0] === decl && walked(call, decl)) return decl;
    else if (decl.kind === "object" && decl.symbol < 0) pending.push(...unit.declsIn(decl.ownScope).map(({ value }) => value));
    else if (decl.is(Flag.local) && (decl.kind === "variable" || decl.kind === "constant")) pending.push(decl.value);
  }
  return undefined;
}
