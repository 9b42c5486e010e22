// A Go type satisfies an interface by having its methods. This finds which, and makes the edges that no syntax does.
import { openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { parameterTypeIn, resultTypeOf } from "../../bind/calls.js";
import { extendedType, extensionsOf } from "../../bind/extensions.js";
import { MAX_SATISFIED_INTERFACES, noteGap } from "../../bind/gaps.js";
import { hierarchyOf, ownInstance } from "../../bind/hierarchy.js";
import { memberNamed } from "../../bind/members.js";
import { sharedFolders } from "../../bind/names.js";
import type { ReferenceWriter } from "../../bind/reference-writer.js";
import { meet } from "../../bind/sight.js";
import { type Candidate, candidate, type Type } from "../../bind/types.js";
import { addTo, type Decl, type Unit } from "../../bind/unit.js";
import { Flag, isTypeLike } from "../../facts/facts.js";
import { requirementKey } from "../../facts/keys.js";

interface Requirements {
  readonly type: Decl;
  readonly methods: readonly Decl[];
}

const MAX_COMPARED_DEPTH = 4;
/** Of a method with a parameter whose type is not known. */
const ANY_OUTLINE = "?";

export function addSatisfiedInterfaces(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  const types = new Set<Decl>();
  for (const decl of unit.decls) {
    const extended = decl.kind === "extension" ? extendedType(binder, decl) : undefined;
    if (extended?.kind === "instance") types.add(extended.decl);
    else if (isTypeLike(decl) && decl.symbol >= 0 && decl.kind !== "interface") types.add(decl);
  }
  const crowds = new Map<string, Map<string, Requirements[]>>();
  /** Where many interfaces start with one name, only those whose parameters may be the method's. */
  const interfacesToTry = (
    name: string,
    type: Decl,
    methodOf: (name: string) => Candidate | undefined,
  ): readonly Requirements[] => {
    const all = interfacesLedBy(binder, name, type);
    if (all.length <= MAX_SATISFIED_INTERFACES) return all;
    if (!crowds.has(name)) crowds.set(name, byOutline(binder, all, unit));
    const crowd = crowds.get(name)!;
    const method = methodOf(name);
    const outline = method ? outlineOf(binder, method) : ANY_OUTLINE;
    return (outline === ANY_OUTLINE ? [...crowd.keys()] : [outline, ANY_OUTLINE]).flatMap((key) => crowd.get(key) ?? []);
  };
  for (const type of types) {
    const self = ownInstance(binder, type);
    const methodOf = (name: string): Candidate | undefined =>
      memberNamed(binder, self, name, type.site).candidates.find(({ decl }) => decl.kind === "method");
    const names = new Set(
      hierarchyOf(binder, type).ancestors.flatMap(({ decl }) => methodsOf(binder, decl).map(({ name }) => name)),
    );
    const related = new Set<string>();
    for (const name of names) {
      let count = 0;
      for (const { type: required, methods } of interfacesToTry(name, type, methodOf)) {
        if (!methods.every(({ name }) => names.has(name)) || !meet(binder, unit, required.unit)) continue;
        const own = methods.map(({ name }) => methodOf(name));
        if (!methods.every((method, i) => own[i] && satisfies(binder, own[i], method))) continue;
        if (++count > MAX_SATISFIED_INTERFACES) {
          addGap(binder, unit, own[0]!.decl, out);
          break;
        }
        if (type.unit === unit) out.relate("implements", "inferred", type, required);
        methods.forEach((method, i) => {
          const { decl } = own[i]!;
          const pair = `${decl.index} ${method.unit.path} ${method.index}`;
          if (decl.unit !== unit || decl.owner.name !== type.name || related.has(pair)) return;
          related.add(pair);
          out.relate("overrides", "inferred", decl, method);
        });
      }
    }
  }
}

/** The reference without a target keeps every method of that name from looking unused. */
function addGap(binder: Binder, unit: Unit, { unit: home, name, line, column, symbol }: Decl, out: ReferenceWriter): void {
  noteGap(binder, "interfaces");
  if (home === unit && symbol >= 0) out.add("overrides", "name_only", { name, line, column, from: symbol });
}

/** By the outline of their first method, the nearest to the file first. */
function byOutline(binder: Binder, interfaces: readonly Requirements[], unit: Unit): Map<string, Requirements[]> {
  const nearness = ({ type }: Requirements): number => sharedFolders(type.unit.path, unit.path);
  const groups = new Map<string, Requirements[]>();
  for (const required of interfaces.toSorted((a, b) => nearness(b) - nearness(a)))
    addTo(groups, outlineOf(binder, candidate(required.methods[0])), required);
  return groups;
}

/** Two methods whose outlines differ cannot have the same signature, unless one is ANY_OUTLINE. */
function outlineOf(binder: Binder, method: Candidate): string {
  binder.touch(method.decl);
  const spell = (type: Type, depth: number): string => {
    if (depth > MAX_COMPARED_DEPTH) return "";
    if (type.kind === "unknown" || type.kind === "parameter") return ANY_OUTLINE;
    const inner = type.kind === "instance" ? type.args : type.kind === "tuple" ? type.members : [];
    const name = type.kind === "instance" ? type.decl.name : type.kind === "external" ? plainName(type.name) : type.kind;
    return `${name}(${inner.map((part) => spell(part, depth + 1))})`;
  };
  const outline = openParameters(method)
    .map((parameter) => spell(parameterTypeIn(binder, method, parameter), 0))
    .join();
  return outline.includes(ANY_OUTLINE) ? ANY_OUTLINE : outline;
}

function methodsOf(binder: Binder, type: Decl): Decl[] {
  const members = type.kind === "interface" ? binder.contents(type) : [...extensionsOf(binder, type).members.values()].flat();
  return members.filter(({ kind }) => kind === "method");
}

/** The interfaces whose first own method has that name, so that each is tried once. */
function interfacesLedBy(binder: Binder, name: string, type: Decl): readonly Requirements[] {
  if (!binder.isPublished(requirementKey("go", name))) return [];
  return binder.memoByName<readonly Requirements[]>(type, "interfaces", name, [], () =>
    binder.publishers("go", requirementKey("go", name)).flatMap((unit) =>
      binder
        .contents(unit.decl(0))
        .filter((decl) => decl.kind === "interface" && !unit.isLibrary && methodsOf(binder, decl)[0]?.name === name)
        .map((decl) => ({
          type: decl,
          methods: hierarchyOf(binder, decl).ancestors.flatMap((ancestor) => methodsOf(binder, ancestor.decl)),
        })),
    ),
  );
}

function satisfies(binder: Binder, own: Candidate, required: Decl): boolean {
  binder.touch(own.decl);
  binder.touch(required);
  if (!required.is(Flag.exported) && required.unit.scopes[0].namespace !== own.decl.unit.scopes[0].namespace) return false;
  const wanted = candidate(required);
  const parameters = openParameters(own);
  return (
    parameters.length === required.parameters.length &&
    parameters.every((parameter, i) =>
      mayBeSame(parameterTypeIn(binder, own, parameter), parameterTypeIn(binder, wanted, required.parameters[i])),
    ) &&
    Boolean(own.decl.type) === Boolean(required.type) &&
    mayBeSame(resultTypeOf(binder, own), resultTypeOf(binder, wanted))
  );
}

function mayBeSame(a: Type, b: Type, depth: number = 0): boolean {
  if (depth > MAX_COMPARED_DEPTH || [a, b].some(({ kind }) => kind === "unknown" || kind === "parameter")) return true;
  const all = (x: readonly Type[], y: readonly Type[]): boolean =>
    x.length === y.length && x.every((type, i) => mayBeSame(type, y[i], depth + 1));
  if (a.kind === "instance" && b.kind === "instance")
    return a.decl.name === b.decl.name && (!a.decl.name || a.decl === b.decl) && all(a.args, b.args);
  if (a.kind === "tuple" && b.kind === "tuple") return all(a.members, b.members);
  return a.kind === "external" && b.kind === "external" ? plainName(a.name) === plainName(b.name) : a.kind === b.kind;
}

function plainName(name: string): string {
  return name === "uint8" ? "byte" : name === "int32" ? "rune" : name;
}
