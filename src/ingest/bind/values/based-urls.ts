// Conditions are not worked out, but one is too common to take both ways: `isWhole(url) ? url : base + url`.
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import type { Unit } from "../unit.js";
import { GAP, hasGap, optionsOf, textsOf, type Value } from "./value.js";

/** Of two branches, where one is a name and the other that name behind a base: the one that a path takes. */
export function basedBranch(unit: Unit, branches: readonly NodeId[], at: (node: NodeId) => Value): Value | undefined {
  const bare = branches.find((node) => unit.op(node) === Op.name);
  const based = branches.find((node) => unit.form(node).form === Form.joined);
  if (branches.length !== 2 || !bare || !based) return undefined;
  const last = unit.list(unit.form(based).operand).at(-1)!;
  if (unit.op(last) !== Op.name || unit.name(last) !== unit.name(bare)) return undefined;
  if (!optionsOf(at(bare)).every((path) => path.kind === "text" && path.text.startsWith("/"))) return undefined;
  // A base may have an unknown host. With any other gap it is part of a path, which the condition may well leave out.
  const paths = textsOf(at(bare));
  const isBase = (start: string): boolean => !hasGap(start.startsWith(GAP) ? start.slice(1) : start);
  const isBased = (url: string): boolean => paths.some((path) => url.endsWith(path) && isBase(url.slice(0, -path.length)));
  return textsOf(at(based)).every(isBased) ? at(based) : undefined;
}
