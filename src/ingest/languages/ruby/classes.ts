// Questions about a Ruby class that several rules ask.
import type { Binder } from "../../bind/binder.js";
import { hierarchyOf, partsOf } from "../../bind/hierarchy.js";
import type { Type } from "../../bind/types.js";
import type { Decl } from "../../bind/unit.js";
import { detailsOf } from "./details.js";

/** The class of an instance. */
export function classOf(type: Type): Decl | undefined {
  return type.kind === "instance" ? type.decl : type.kind === "self" ? type.bound.decl : undefined;
}

/** Whether it or one of its bases is written with such a superclass. */
export function inherits(binder: Binder, type: Decl, base: RegExp): boolean {
  return hierarchyOf(binder, type).ancestors.some(({ decl }) =>
    partsOf(binder, decl).some((part) => base.test(detailsOf(part).base ?? "")),
  );
}
