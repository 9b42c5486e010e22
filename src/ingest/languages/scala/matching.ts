// What the extractor in a pattern stands for, and the types of the parts that it gives.
import { openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { parameterTypeIn, resultTypeOf } from "../../bind/calls.js";
import { builtinType } from "../../bind/declarations.js";
import { mayHoldWorkspaceValues, resolve, typeOf, unwrap } from "../../bind/evaluate.js";
import { expectedSignature } from "../../bind/expected.js";
import { ownInstance } from "../../bind/hierarchy.js";
import { Inference } from "../../bind/inference.js";
import { queryAt } from "../../bind/names.js";
import { substitute } from "../../bind/substitute.js";
import { EXTERNAL, type Found, foundDecls, type Instance, isSettled, tuple, type Type, UNKNOWN } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { isFunctionLike, isTypeLike, type NodeId } from "../../facts/facts.js";
import { companionOf } from "../jvm/objects.js";
import { componentOf } from "../jvm/types.js";
import { detailsOf } from "./details.js";
import { TERM } from "./marks.js";
import { memberOf } from "./scopes.js";

/** A written `unapply`, which the pattern calls, or else the case class. */
export function extractorAt(binder: Binder, named: NodeId, site: Site): Found {
  const found = resolve(binder, site.unit, named);
  const decl = found.candidates[0]?.decl;
  if (!decl) return found;
  for (const name of isTypeLike(decl) && !detailsOf(decl).isSingleton ? [] : ["unapply", "unapplySeq"]) {
    const method = memberOf(binder, typeOf(binder, site.unit, named), queryAt(site, name, TERM));
    // A value that has the method, such as a regular expression, says more than its class does.
    if (isSettled(method) && (isTypeLike(decl) || !method.candidates[0].decl.unit.isLibrary))
      return { ...method, isCalled: true };
  }
  const type = detailsOf(decl).isSingleton ? companionOf(binder, decl) : undefined;
  return type ? foundDecls([type]) : found;
}

/** `place` is `index/count`, or "" for the whole value once it has matched. */
export function partOf(binder: Binder, [extractor, value]: readonly NodeId[], place: string, site: Site): Type {
  const [reached] = resolve(binder, site.unit, extractor).candidates;
  const whole = typeOf(binder, site.unit, value);
  const [index, count] = place.split("/").map(Number);
  const unreadable = place ? (mayHoldWorkspaceValues(whole) ? UNKNOWN : EXTERNAL) : whole;
  if (!reached) return unreadable;
  const { decl } = reached;
  binder.touch(decl);
  const inferred = (wanted: Type, result: Type): Type => {
    const inference = new Inference(binder, decl.typeParameters, site);
    inference.match(wanted, whole);
    return substitute(result, inference.bindings());
  };
  if (isTypeLike(decl) && detailsOf(decl).isCaseClass) {
    const matched = inferred(ownInstance(binder, decl), ownInstance(binder, decl)) as Instance;
    return place ? componentOf(binder, matched, index, site) : matched;
  }
  if (!isFunctionLike(decl) || !decl.parameters.length || !place) return unreadable;
  const held = (type: Type, wrapper: string): Type => unwrap(binder, type, builtinType(binder, wrapper, [], site), 0, true, site);
  const parts = held(
    inferred(parameterTypeIn(binder, reached, decl.parameters[0]), resultTypeOf(binder, reached)),
    "scala.Option",
  );
  if (decl.name === "unapplySeq") return held(parts, "scala.Iterable");
  return count === 1 ? parts : parts.kind === "tuple" ? (parts.members[index] ?? UNKNOWN) : UNKNOWN;
}

/** Cases that stand for a function of several parameters match them as a tuple. */
export function subjectOf(binder: Binder, parameter: Decl): Type {
  const wanted = expectedSignature(binder, parameter.owner);
  if (!wanted) return UNKNOWN;
  binder.touch(wanted.decl);
  const members = openParameters(wanted).map((other) => parameterTypeIn(binder, wanted, other));
  return members.length === 1 ? members[0] : tuple(members);
}
