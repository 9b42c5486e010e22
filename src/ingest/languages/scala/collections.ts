// The stubs declare each operation of a collection once, with `Same[B]` for a result of the receiver's own sort.
import type { Binder } from "../../bind/binder.js";
import type { CallChoice } from "../../bind/calls.js";
import { builtinType } from "../../bind/declarations.js";
import { hierarchyOf, viewAs } from "../../bind/hierarchy.js";
import { argumentType } from "../../bind/overloads.js";
import { type Candidate, instance, type Type } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";
import { ARRAY } from "../jvm/primitives.js";
import { companionOf } from "../jvm/objects.js";
import { stubName } from "../jvm/types.js";
import { detailsOf } from "./details.js";

export function inSameCollection(binder: Binder, result: Type, { self }: Candidate): Type {
  if (result.kind !== "instance" || stubName(result) !== "Same" || self?.kind !== "instance" || !stubName(self)) return result;
  // `List(1)` is of the object's class, and `Some(1).map(…)` of the case's base.
  const isVariant = detailsOf(self.decl).isCaseClass || detailsOf(self.decl).isSingleton;
  const decl = isVariant ? (companionOf(binder, self.decl) ?? hierarchyOf(binder, self.decl).ancestors[1].decl) : self.decl;
  const [element] = result.args;
  if (decl.typeParameters.length === 1) return instance(decl, result.args);
  if (decl.typeParameters.length !== 2) return result;
  return element?.kind === "tuple" ? instance(decl, element.members) : element?.kind === "unknown" ? instance(decl) : result;
}

/** `ListBuffer() ++ xs` holds what `xs` does. */
export function withAddedElements(binder: Binder, result: Type, { signature, args }: CallChoice, site: Site): Type {
  const isEmpty = stubName(result) && result.kind === "instance" && result.args.every(({ kind }) => kind === "unknown");
  if (!isEmpty || args.length !== 1 || !/^(?:\+\+:?|concat)$/.test(signature!.decl.name)) return result;
  const { owner } = signature!.decl;
  const added = viewAs(binder, argumentType(binder, args[0], site), owner, site);
  return added ? inSameCollection(binder, builtinType(binder, "scala.Same", added.args, site), signature!) : result;
}

export function asScalaArray(binder: Binder, type: Type, site: Site): Type {
  const isJavaArray = type.kind === "instance" && `java.lang.${stubName(type)}` === ARRAY;
  return isJavaArray ? builtinType(binder, "scala.Array", type.args, site) : type;
}
