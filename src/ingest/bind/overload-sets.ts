// Keeps a name with hundreds of overloads, such as a generated visitor's `visit`, from costing a full trial of each at
// every call.
import { type Argument, openParameters } from "./arguments.js";
import type { Binder } from "./binder.js";
import type { Decl } from "./decl.js";
import { typeOfDecl } from "./declarations.js";
import { hierarchyOf } from "./hierarchy.js";
import { argumentType } from "./overloads.js";
import { type Candidate, type Found, isSameType } from "./types.js";
import type { Site } from "./unit.js";

/** Fewer overloads than this get no special care. */
export const MANY_OVERLOADS = 64;

/** By its first declaration. */
const lastSets = new WeakMap<Decl, Found>();

/**
 * Where some overload takes an argument as its own class or a base, drops those that want another class of the workspace
 * there. At best they would need a conversion, which loses.
 */
export function shortlist(
  binder: Binder,
  all: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): readonly Candidate[] {
  if (args.some(({ mode }) => mode)) return all;
  let signatures = all;
  for (let i = 0; i < args.length && signatures.length >= MANY_OVERLOADS; i++) {
    const given = argumentType(binder, args[i], site);
    if (given.kind !== "instance") continue;
    const ancestors = new Set(hierarchyOf(binder, given.decl).ancestors.map(({ decl }) => decl));
    const { name } = args[i];
    let isTaken = false;
    const kept = signatures.filter((signature) => {
      binder.touch(signature.decl);
      const parameters = openParameters(signature);
      const parameter = name ? parameters.find((other) => other.name === name) : parameters[i];
      const wanted = parameter?.type ? typeOfDecl(binder, parameter) : undefined;
      if (wanted?.kind !== "instance") return true;
      const isAncestor = ancestors.has(wanted.decl);
      isTaken ||= isAncestor && (wanted.decl === given.decl || !wanted.decl.unit.isLibrary);
      return isAncestor || wanted.decl.unit.isLibrary;
    });
    if (isTaken) signatures = kept;
  }
  return signatures;
}

/** Each use of a name keeps what it found, so uses that found the same large set share one. */
export function sharedSet(found: Found): Found {
  const { candidates } = found;
  if (found.type || found.others || found.isInferred || found.isCalled) return found;
  const last = lastSets.get(candidates[0].decl);
  if (last?.candidates.length === candidates.length && candidates.every((one, i) => isSame(one, last.candidates[i]))) return last;
  lastSets.set(candidates[0].decl, found);
  return found;
}

function isSame(a: Candidate, b: Candidate): boolean {
  const hasSameSelf = a.self === b.self || (a.self !== undefined && b.self !== undefined && isSameType(a.self, b.self));
  return a.decl === b.decl && a.bindings === b.bindings && a.isBound === b.isBound && hasSameSelf;
}
