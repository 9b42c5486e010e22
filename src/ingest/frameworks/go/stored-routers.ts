// A router that is put in a field or a package's variable, or passed through an interface, is the one that other code adds
// routes to.
import { argumentsOf } from "../../bind/arguments.js";
import { resolve, typeOf } from "../../bind/evaluate.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten } from "../../bind/values/value.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { callsOf } from "../core/calls.js";
import type { Wirer } from "../core/wirer.js";
import { listen } from "./handlers.js";

export const ROUTER_MODULES: readonly string[] = [
  "net/http",
  "github.com/gin-gonic/gin",
  "github.com/go-chi/chi",
  "github.com/labstack/echo",
  "github.com/gorilla/mux",
];

export function readStoredRouters(unit: Unit, out: Wirer): void {
  const imports = unit.declsIn(0).flatMap(({ kind, value }) => (kind === "alias" ? unit.name(value) : []));
  if (!imports.some((path) => ROUTER_MODULES.some((module) => path.startsWith(module)))) return;
  const { values } = out;
  const { binder } = values;
  const store = (node: NodeId, holderOf: () => Decl | undefined): void => {
    // Types rule out most values, and unlike values they tie this file to no other.
    if (!isNamedOrCalled(unit, node) || typeOf(binder, unit, node).kind !== "external") return;
    const holder = holderOf();
    if (!holder || holder.symbol < 0 || holder.unit.isLibrary) return;
    for (const router of flatten(values.at(unit, node)).filter((value) => out.isRouter(value)))
      out.at(values.callAt(unit, node), () => out.mount(holder, router));
  };
  for (const node of unit.nodesOfForm(Form.assigned, Form.perhapsAssigned)) {
    const [target, value] = unit.list(unit.form(node).operand);
    store(value, () => resolve(binder, unit, target).candidates[0]?.decl);
  }
  for (const node of callsOf(unit).all) passThroughInterface(values.callAt(unit, node), out);
  for (const node of unit.nodesOfForm(Form.filled)) {
    const entries = unit.list(unit.form(node).operand);
    const type = typeOf(binder, unit, node);
    if (type.kind === "external" && unit.op(node) === Op.member && unit.name(node) === "Server")
      listen(out, values.member(values.at(unit, node), "Handler"));
    if (type.kind !== "instance" || type.decl.kind !== "struct") continue;
    for (let at = 0; at < entries.length; at += 2) {
      store(entries[at + 1], () => {
        const [key] = constantsOf(values.at(unit, entries[at]));
        const fields = binder.contents(type.decl).filter(({ kind }) => kind === "field");
        return fields.find(({ name }) => name === key) ?? fields[Number(key)];
      });
    }
  }
}

/** To the methods of the objects that the receiver is known to be. */
function passThroughInterface(call: Call, out: Wirer): void {
  const { values, unit, nameNode } = call;
  if (unit.op(nameNode) !== Op.member) return;
  const declared = resolve(values.binder, unit, nameNode).candidates[0]?.decl;
  if (declared?.owner.kind !== "interface" || declared.unit.isLibrary) return;
  argumentsOf(unit, call.node).forEach(({ node }, position) => {
    const router = typeOf(values.binder, unit, node).kind === "external" ? values.at(unit, node) : undefined;
    if (!flatten(router).some((value) => out.isRouter(value))) return;
    for (const method of flatten(values.member(call.receiver, call.name))) {
      if (method.kind !== "declared" || method.decl === declared) continue;
      values.binder.touch(method.decl);
      // The first parameter is the receiver.
      out.at(call, () => out.mount(method.decl.parameters[position + 1], router));
    }
  });
}

function isNamedOrCalled(unit: Unit, node: NodeId): boolean {
  return [Op.name, Op.member, Op.call, Op.pick].some((op) => op === unit.op(node));
}
