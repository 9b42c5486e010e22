// For a language in which a call of a capitalised name makes an instance: `File(path)` is a File, though nothing declares one.
import type { Binder } from "../bind/binder.js";
import type { CallChoice } from "../bind/calls.js";
import { mayHoldWorkspaceValues, typesOf } from "../bind/evaluate.js";
import { argumentType } from "../bind/overloads.js";
import { external, type Type } from "../bind/types.js";
import type { Site } from "../bind/unit.js";

export function constructedLibraryType(binder: Binder, { callee, args }: CallChoice, site: Site): Type | undefined {
  if (callee.kind !== "external" || !/^[A-Z]/.test(callee.name)) return undefined;
  const written = typesOf(binder, site.unit, site.unit.list(site.unit.c(site.node)));
  // It may be a container of what it was given, whose members must then not pass for the library's.
  const held = args.map((argument) => argumentType(binder, argument, site)).filter((type) => type.kind === "instance");
  return external(callee.name, written.length ? written : held.filter(mayHoldWorkspaceValues));
}
