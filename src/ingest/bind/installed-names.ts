// Finds what a written name means among the installed packages, starting from a file of the workspace.
import { isTypeLike, Meaning, Op } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import { typeOfFound } from "./declarations.js";
import { resolve, typeOf } from "./evaluate.js";
import { ownInstance } from "./hierarchy.js";
import { isInstalled } from "./installed.js";
import { memberNamed } from "./members.js";
import { namespaceNamed } from "./names.js";
import { type Found, staticOf } from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

/** For names of which the first few are a module or a namespace that the file could import. */
export function byModule(binder: Binder, unit: Unit, names: readonly string[]): Decl | undefined {
  const { site } = unit.decl(0);
  for (let count = names.length; count > 0; count--) {
    const name = names.slice(0, count).join(".");
    const module = unit.language.dependencies?.hasNamespace
      ? namespaceNamed(binder, name, site)
      : unit.policy.resolveModule?.(binder, name, site, "");
    const found = module && descend(binder, module, names.slice(count), site);
    if (found) return found;
  }
  return undefined;
}

/** For names of which the file writes the one at `index`, in `line` if that is given. Those before it must fit what it means. */
export function byUse(binder: Binder, unit: Unit, names: readonly string[], index: number, line?: number): Decl[] {
  const found = new Set<Decl>();
  for (let node = 1; node < unit.nodeCount; node++) {
    const op = unit.op(node);
    if ((op !== Op.name && op !== Op.member) || unit.name(node) !== names[index] || (line && unit.line(node) !== line)) continue;
    const used = resolve(binder, unit, node);
    const own = declarationOf(used);
    if (!own) continue;
    const receiver = op === Op.member ? typeOf(binder, unit, unit.b(node)) : undefined;
    const context = [
      ...own.unit.path.split(/[/.]/),
      own.owner.name,
      receiver?.kind === "instance" ? receiver.decl.name : "",
      op === Op.member && unit.op(unit.b(node)) === Op.name ? unit.name(unit.b(node)) : "",
    ];
    if (!names.slice(0, index).every((name) => name.split("/").every((part) => context.includes(part)))) continue;
    const decl = descend(binder, used, names.slice(index + 1), unit.site(node));
    if (decl) found.add(decl);
  }
  return [...found];
}

function descend(binder: Binder, found: Found, [name, ...rest]: readonly string[], site: Site): Decl | undefined {
  if (name === undefined) return declarationOf(found);
  const type = found.candidates.find(({ decl }) => isTypeLike(decl))?.decl;
  const own = type && ownInstance(binder, type);
  for (const holder of [...(own ? [own, staticOf(own)] : []), typeOfFound(binder, found, Meaning.value)]) {
    const decl = descend(binder, memberNamed(binder, holder, name, site, Meaning.any), rest, site);
    if (decl) return decl;
  }
  return undefined;
}

function declarationOf({ candidates, type }: Found): Decl | undefined {
  const decls =
    !candidates.length && type?.kind === "module" ? [type.unit.ownerOf(type.scope)] : candidates.map(({ decl }) => decl);
  const listed = decls.filter(({ unit, symbol }) => isInstalled(unit) && symbol >= 0);
  return listed.find(({ kind }) => kind !== "namespace") ?? listed[0];
}
