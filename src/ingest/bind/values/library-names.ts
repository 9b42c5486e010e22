// The full names of what a file takes from libraries, as its imports spell them, whether or not the library is installed.
import { flatMap } from "../../../base/arrays.js";
import { Flag, isTypeLike, NO_SCOPE, type NodeId, Op, WILDCARD } from "../../facts/facts.js";
import { enclosingType } from "../declarations.js";
import { hierarchyOf, partsOf } from "../hierarchy.js";
import type { Decl, Unit } from "../unit.js";
import type { Frame } from "./frame.js";
import { isUnknown, namesOf, type Value } from "./value.js";
import type { Values } from "./values.js";

export class LibraryNames {
  private readonly knownBases = new Map<Decl, readonly string[]>();

  constructor(private readonly values: Values) {}

  /**
   * A plain name that the workspace does not declare. With no import of its own it may come from any wildcard, from a library's
   * base of the class around it, or from nowhere. `declared` is the library's declaration of it, if that was read.
   */
  ofName(unit: Unit, node: NodeId, frame: Frame, declared: Decl | undefined): Value {
    const { values } = this;
    const name = unit.name(node);
    const wildcards: Decl[] = [];
    for (let scope = unit.scope(node); scope !== NO_SCOPE; scope = unit.scopes[scope].parent) {
      const alias = unit.named(scope, name).find(({ kind, value }) => kind === "alias" && rootOf(unit, value) !== node);
      if (alias && !alias.is(Flag.exportOnly)) return values.at(unit, alias.value);
      wildcards.push(...unit.named(scope, WILDCARD));
    }
    wildcards.push(...values.binder.globals(unit.language.family, "", WILDCARD));
    const names = declared ? [fullNameOf(declared)] : [name];
    for (const wildcard of declared ? [] : wildcards) {
      const found = values.member(values.at(wildcard.unit, wildcard.value), name);
      if (!isUnknown(found)) names.push(...namesOf(found));
    }
    if (!declared)
      names.push(...(unit.policy.impliedNamespaces?.(values.binder, unit) ?? []).map((namespace) => `${namespace}.${name}`));
    const type =
      unit.policy.membersInScope === "everywhere" && !unit.isInHeader(node) ? enclosingType(unit.site(node)) : undefined;
    if (type) names.push(...this.basesOf(type).map((base) => `${base}.${name}`));
    return { kind: "opaque", names: [...new Set(names)], receiver: type && values.self(unit, node, frame), member: name };
  }

  /** The libraries' classes and interfaces that a type of the workspace derives from, at any distance. */
  basesOf(type: Decl): readonly string[] {
    if (!isTypeLike(type)) return [];
    let names = this.knownBases.get(type);
    if (names) return names;
    this.knownBases.set(type, []);
    const { values } = this;
    const own = hierarchyOf(values.binder, type).ancestors.filter(({ decl }) => !decl.unit.isLibrary);
    const parts = flatMap(own, ({ decl }) => partsOf(values.binder, decl));
    const written = flatMap(parts, (part) => part.bases.map((base) => values.at(part.unit, base)));
    this.knownBases.set(type, (names = [...new Set(flatMap(written, namesOf))]));
    return names;
  }
}

/** Of a declaration that was read from a library. */
export function fullNameOf(decl: Decl): string {
  const outer = decl.unit.scopes[decl.scope].namespace ?? (decl.owner.index ? fullNameOf(decl.owner) : "");
  return outer ? `${outer}.${decl.name}` : decl.name;
}

/** The first name of a path, which an import of that path does not stand for. */
function rootOf(unit: Unit, path: NodeId): NodeId {
  return unit.op(path) === Op.member ? rootOf(unit, unit.b(path)) : path;
}
