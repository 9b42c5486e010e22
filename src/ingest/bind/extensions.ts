// Members that are written outside their type: extension blocks, blanket extensions and extension methods.
import { CONSTRUCTOR, Flag } from "../facts/facts.js";
import { ANY_TYPE, contentsKey, extensionKey, extensionMethodKey } from "../facts/keys.js";
import type { Binder } from "./binder.js";
import { Cost, conversionCost } from "./conversions.js";
import { Finding } from "./decl.js";
import { typeOfDecl } from "./declarations.js";
import { apparentType, writtenBases } from "./hierarchy.js";
import { Inference } from "./inference.js";
import { memberOfType } from "./members.js";
import type { Query } from "./names.js";
import { meet } from "./sight.js";
import { bind, substitute } from "./substitute.js";
import { type Bindings, type Candidate, candidate, type Found, type Instance, isSettled, type Type, UNKNOWN } from "./types.js";
import { isInstalled } from "./installed.js";
import { addTo, type Decl, type Site } from "./unit.js";

export interface Extensions {
  readonly blocks: readonly Decl[];
  readonly members: ReadonlyMap<string, readonly Decl[]>;
}

const NO_EXTENSIONS: Extensions = { blocks: [], members: new Map() };
const NO_DECLS: readonly Decl[] = [];

/** The extension blocks, from every file, whose name is `name`: that of the extended type as written, or ANY_TYPE. */
export function extensionsNamed(binder: Binder, name: string, site: Site): readonly Decl[] {
  const { family } = site.unit.language;
  return binder.memoByName(site, "extensions", name, NO_DECLS, () =>
    binder.publishers(family, extensionKey(family, name)).flatMap((unit) => {
      const blocks = unit.declsWithName(name).filter((decl) => decl.kind === "extension");
      blocks.forEach((block) => binder.touch(block));
      return blocks;
    }),
  );
}

/** The type that a block extends. */
export function extendedType(binder: Binder, block: Decl): Type {
  const type = typeOfDecl(binder, block);
  return type.kind === "static" ? type.of : type;
}

export function extensionsOf(binder: Binder, type: Decl): Extensions {
  if (!type.name) return NO_EXTENSIONS;
  return binder.shared(type.unit, type.findings<Extensions>(), Finding.extensions, NO_EXTENSIONS, () => {
    const installed = isInstalled(type.unit) ? type.unit.language.dependencies?.extending?.(binder, type) : undefined;
    const own = installed?.flatMap((unit) => unit.declsWithName(type.name).filter(({ kind }) => kind === "extension")) ?? [];
    const blocks = [...own, ...extensionsNamed(binder, type.name, type.site)].filter((block) => {
      const extended = extendedType(binder, block);
      return extended.kind === "instance" && extended.decl === type;
    });
    // A type's own members hide those that it has for the sake of an interface.
    blocks.sort(
      (a, b) =>
        Number(a.bases.length > 0) - Number(b.bases.length > 0) || Number(a.is(Flag.inactive)) - Number(b.is(Flag.inactive)),
    );
    const members = new Map<string, Decl[]>();
    for (const block of blocks) {
      binder.note(contentsKey(block.key));
      for (const member of block.unit.declsIn(block.ownScope)) {
        addTo(members, member.name, member);
        if (member.kind === "constructor") addTo(members, CONSTRUCTOR, member);
      }
    }
    return blocks.length ? { blocks, members } : NO_EXTENSIONS;
  });
}

/** What a block's type parameters stand for when it extends `type`, or false if it is for other type arguments. */
export function extensionBindings(binder: Binder, block: Decl, type: Instance): Bindings | false {
  const extended = extendedType(binder, block);
  if (extended.kind !== "instance") return undefined;
  const differs = (wanted: Type, i: number): boolean => {
    const actual = type.args[i];
    return wanted.kind === "instance" && actual?.kind === "instance" && wanted.decl !== actual.decl;
  };
  if (extended.args.some(differs)) return false;
  const own = bind(type.decl.typeParameters, type.args, type.outer);
  if (!block.typeParameters.length) return own;
  const inference = new Inference(binder, block.typeParameters, block.site);
  inference.match(extended, type);
  return inference.bindings(own);
}

/** A member from an extension of every type that meets some bounds. */
export function blanketMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const isStatic = receiver.kind === "static";
  const self = isStatic ? receiver.of : receiver;
  const apparent = apparentType(binder, self, query);
  if (apparent.kind !== "instance" && apparent.kind !== "intersection") return undefined;
  for (const block of extensionsNamed(binder, ANY_TYPE, query)) {
    const extended = extendedType(binder, block);
    if (extended.kind !== "parameter" || !meet(binder, query.unit, block.unit)) continue;
    const bindings = bind([extended.decl], [self], bind(block.typeParameters, []));
    const own = binder.declared(block.unit, block.ownScope, query.name).filter((decl) => decl.meaning & query.meaning);
    const found = own.length
      ? { candidates: own.map((decl) => candidate(decl, bindings, self, !isStatic)) }
      : writtenBases(binder, block)
          .map((base) => memberOfType(binder, substitute(base, bindings), query, { self, isStatic }))
          .find(isSettled);
    const bound = found ? substitute(typeOfDecl(binder, extended.decl), bindings) : UNKNOWN;
    if (found && (bound.kind === "unknown" || conversionCost(binder, self, bound, query) < Cost.possible)) return found;
  }
  return undefined;
}

/** The extension methods of that name that are in sight and take the receiver, the closest fit first. */
export function extensionMethods(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const { seesExtensionMethod } = query.unit.policy;
  if (!seesExtensionMethod || ["unknown", "static", "namespace", "module"].includes(receiver.kind)) return undefined;
  const { family } = query.unit.language;
  const methods = binder.memoByName(query, "extension methods", query.name, NO_DECLS, () =>
    binder.publishers(family, extensionMethodKey(family, query.name)).flatMap((unit) => {
      const decls = unit.declsWithName(query.name).filter((decl) => decl.is(Flag.extensionMethod));
      decls.forEach((decl) => binder.touch(decl));
      return decls;
    }),
  );
  const fitting: { method: Candidate; cost: number }[] = [];
  for (const method of methods) {
    const parameter = method.receiverParameter;
    if (!parameter || !seesExtensionMethod(binder, method, query)) continue;
    const cost = conversionCost(binder, receiver, typeOfDecl(binder, parameter), query);
    if (cost < Infinity) fitting.push({ method: candidate(method, undefined, receiver, true), cost });
  }
  const certain = fitting.filter(({ cost }) => cost < Cost.possible);
  const chosen = (certain.length ? certain : fitting.filter(({ method }) => method.decl.unit.isAbridged)).sort(
    (a, b) => a.cost - b.cost,
  );
  return chosen.length ? { candidates: chosen.map(({ method }) => method) } : undefined;
}
