// What rules say of environment variables and keys of configuration: where each is declared, read and written.
import { ENVIRONMENT, type SettingFact } from "../../../graph/wiring.js";
import { resolve } from "../../bind/evaluate.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { constantsOf, flatten, GAP, textsOf, type Value } from "../../bind/values/value.js";
import { type NodeId, Op, Role } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import type { Rule } from "./framework.js";
import { argument, type Pick, picked } from "./picks.js";
import { type Place, placeOfDecl } from "./places.js";
import type { Wirer } from "./wirer.js";

export type Access = { readonly space: string } & Partial<
  Omit<SettingFact, "kind" | "framework" | "key" | "line" | "column" | "from">
>;

export const OF_ENVIRONMENT: Access = { space: ENVIRONMENT };

/** It is a read unless `how` says otherwise. A key with an unknown part is left out. */
export function setting(out: Wirer, keys: Value | string | undefined, how: Access): void {
  for (const key of typeof keys === "string" ? [keys] : flatten(keys).flatMap(textsOf))
    if (key && !key.includes(GAP)) out.add({ kind: "setting", access: "reads", ...how, key }, key);
}

/** The same on behalf of a declaration in any file, such as the field that a library fills. */
export function settingAt(out: Wirer, decl: Decl, key: string, how: Access): void {
  const { unit, symbol } = decl;
  out.values.enter(unit);
  const place = symbol > 0 ? { ...placeOfDecl(decl), from: symbol } : placeOfValue(decl);
  const [target] = out.numbers([unit.decl(0)]);
  if (unit === out.unit) out.on({ ...out.current, place }, () => setting(out, key, how));
  else setting(out, key, { ...how, site: { ...place, path: unit.path, target } });
}

/** A field of a literal has no position of its own. */
function placeOfValue(field: Decl): Place {
  const { unit, value } = field;
  const parts = new Set([value]);
  for (const part of parts) unit.forEachPart(part, (inner) => inner && parts.add(inner));
  const [written] = [...parts]
    .filter((part) => unit.line(part))
    .sort((a, b) => unit.line(a) - unit.line(b) || unit.column(a) - unit.column(b));
  return written
    ? { line: unit.line(written), column: unit.column(written), from: unit.owningSymbol(written) }
    : placeOfDecl(field);
}

export function settingAtNode(out: Wirer, node: NodeId, keys: Value | string, how: Access): void {
  const { unit } = out;
  const place = { line: unit.line(node), column: unit.column(node), from: unit.owningSymbol(node) };
  out.on(
    { ...out.current, place: place.line ? place : { ...placeOfDecl(unit.ownerOf(unit.scope(node))), from: place.from } },
    () => setting(out, keys, how),
  );
}

/** A call that takes the key as an argument. */
export const accesses = (on: Rule["on"], how: Access, key: Pick = argument(0, "key", "name")): Rule => ({
  on,
  wire(call, out) {
    const { place } = out.current;
    // In a file that returns settings, the one that it is the value of is its reader.
    const isBefore = ({ kind, line, column }: Decl): boolean =>
      kind === "setting" && (line < place.line || (line === place.line && column < place.column));
    const from = place.from || (out.unit.decls.findLast(isBefore)?.symbol ?? 0);
    out.on({ ...out.current, place: { ...place, from } }, () => setting(out, picked(key, call), how));
  },
});

export function writtenName(unit: Unit, node: NodeId): string {
  const op = unit.op(node);
  return op === Op.name || op === Op.member ? unit.name(node) : "";
}

/** How a tree of settings is read by members and entries, as in `settings.mail["host"]`. */
export interface Tree {
  /** The steps that a node stands for by itself. None is the root. */
  rootAt(node: NodeId): readonly string[] | undefined;
  /** Whether a member's name is a key, and not a method of the value. */
  isKey(name: string, isCalled: boolean): boolean;
  /** The methods whose arguments are keys. */
  readonly getters?: RegExp;
  readonly depth: number;
}

export interface Path {
  readonly steps: readonly string[];
  /** The last node on the way that has a position. */
  readonly node: NodeId;
  readonly isWritten: boolean;
}

/** The longest paths into a tree that the file writes. They go on through its own variables. */
export function pathsInto({ unit, values }: Wirer, tree: Tree): Path[] {
  const paths = new Map<NodeId, Omit<Path, "isWritten">>();
  const passed = new Set<NodeId>();
  const variables = new Map<string, Decl>();
  const holders = new Map(unit.decls.flatMap((decl) => (decl.value && decl.name ? [[decl.value, decl] as const] : [])));
  const keyAt = (key: NodeId): string => constantsOf(values.at(unit, key))[0] ?? GAP;
  const stepFrom = (inner: NodeId, node: NodeId, more: () => readonly string[] | undefined): void => {
    const before = paths.get(inner);
    const steps = before && before.steps.length < tree.depth ? more() : undefined;
    if (!steps) return;
    passed.add(inner);
    paths.set(node, { steps: [...before!.steps, ...steps], node: unit.line(node) ? node : before!.node });
  };
  for (let node = 1; node < unit.nodeCount; node++) {
    const root = tree.rootAt(node);
    if (root) paths.set(node, { steps: root, node: unit.op(node) === Op.call ? unit.a(node) : node });
    else if (paths.size) {
      const op = unit.op(node);
      const { form, operand } = unit.form(node);
      const [first, second] = form > Form.flag ? unit.list(operand) : [];
      const name = writtenName(unit, op === Op.call ? unit.a(node) : node);
      if (form === Form.entry) stepFrom(first, node, () => [keyAt(second)]);
      else if (form === Form.same) stepFrom(first, node, () => []);
      else if (op === Op.member)
        stepFrom(unit.b(node), node, () => (tree.isKey(name, unit.role(node) === Role.call) ? [name] : undefined));
      else if (op === Op.call && tree.getters?.test(name) && unit.op(unit.a(node)) === Op.member)
        stepFrom(unit.b(unit.a(node)), node, () =>
          unit
            .list(unit.b(node))
            .slice(0, name === "dig" ? undefined : 1)
            .map(keyAt),
        );
      else if (op === Op.call) stepFrom(unit.a(node), node, () => []);
      else if (
        op === Op.name &&
        variables.has(name) &&
        resolve(values.binder, unit, node).candidates[0]?.decl === variables.get(name)
      )
        stepFrom(variables.get(name)!.value, node, () => []);
    }
    if (paths.has(node) && holders.has(node)) variables.set(holders.get(node)!.name, holders.get(node)!);
  }
  const stores = paths.size ? unit.nodesOfForm(Form.stored, Form.assigned, Form.perhapsAssigned) : [];
  const written = new Set(stores.map((node) => unit.list(unit.form(node).operand)[0]));
  return [...paths].flatMap(([node, path]) =>
    passed.has(node) || !path.steps.length ? [] : { ...path, isWritten: written.has(node) },
  );
}
