// Looks up what follows a `.` or a `::`: fields and methods through each dereference, and associated items.
import type { Binder } from "../../../bind/binder.js";
import { denotedType, typeOfDecl } from "../../../bind/declarations.js";
import { resolve } from "../../../bind/evaluate.js";
import { extensionsNamed } from "../../../bind/extensions.js";
import { isInstalled } from "../../../bind/installed.js";
import type { Query } from "../../../bind/names.js";
import { bind, bindingsOf, substitute } from "../../../bind/substitute.js";
import {
  type Candidate,
  candidate,
  external,
  type Found,
  FOUND_EXTERNAL,
  FOUND_NOTHING,
  FOUND_UNKNOWN,
  foundType,
  type Instance,
  isSameType,
  type Type,
  UNKNOWN,
} from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Meaning, type NodeId, Op } from "../../../facts/facts.js";
import { ANY_TYPE } from "../../../facts/keys.js";
import { detailsOf } from "../details.js";
import { associatedType, isAbstract, isTrait } from "./bounds.js";
import { implsOfInstalledType, importedTraits, isInstalledType } from "./installed-impls.js";
import { bestFirst, inEveryNamespace, inModule, inStandardModule, isStandardModule, rankAt, variantOf } from "./names.js";
import { isTraitInScope } from "./trait-scope.js";
import {
  agreesWith,
  dereferenced,
  filedUnder,
  fitsAmong,
  fitsOfTrait,
  givenTraits,
  Holds,
  implsOfTrait,
  isSameTrait,
  isStandard,
  project,
  standardType,
  traitOf,
} from "./traits.js";
import { isVague } from "./unifier.js";

/** The name of the type that `<T as Trait>` evaluates to, whose arguments are those two. */
export const QUALIFIED = "<as>";
const MAX_DEREFERENCES = 8;
const NO_BLOCKS: readonly Decl[] = [];

/** An associated item of a type. */
interface Item {
  readonly reached: Candidate;
  /** The trait that must be in scope for it to be found. */
  readonly trait: Type | undefined;
  readonly holds: Holds;
}

export function lookUpMember(binder: Binder, receiver: Type, query: Query): Found {
  const { unit, node } = query;
  const type = receiver.kind === "static" ? withoutDefaults(binder, receiver.of, unit, unit.b(node)) : receiver;
  if (type.kind === "unknown") return FOUND_UNKNOWN;
  const written = unit.b(node);
  const isPath = unit.meaning(written) === Meaning.type || unit.op(written) === Op.staticOf || unit.op(written) === Op.module;
  if (!isPath) {
    const found = callOn(query) ? methodOf(binder, type, query) : fieldOf(binder, type, query);
    // A member that is asked for by name, and written nowhere, may be of any kind.
    if (node || found.candidates.length) return found;
  }
  const isOneMeaning = (query.meaning & (query.meaning - 1)) === 0;
  return (
    (isOneMeaning ? afterPath(binder, type, query) : inEveryNamespace(query, (one) => afterPath(binder, type, one))) ??
    FOUND_NOTHING
  );
}

/** The call whose callee is the site's node, or 0. */
function callOn({ unit, node }: Site): NodeId {
  const user = unit.userOf(node);
  return typeof user === "number" && unit.op(user) === Op.call && unit.a(user) === node ? user : 0;
}

/** In `Graph::new()` the type's arguments are left to inference, where a written type would take their defaults. */
function withoutDefaults(binder: Binder, type: Type, unit: Unit, written: NodeId): Type {
  if (type.kind !== "instance" || !type.args.length || unit.meaning(written) !== Meaning.type) return type;
  const { candidates, type: replaced } = resolve(binder, unit, written);
  const decl = candidates[0]?.decl;
  if (!decl || replaced) return type;
  return denotedType(
    binder,
    candidates[0],
    decl.typeParameters.map(() => UNKNOWN),
  );
}

function afterPath(binder: Binder, type: Type, query: Query): Found | undefined {
  if (type.kind === "module") return inModule(binder, type.unit, type.scope, query);
  if (type.kind === "external" && isStandardModule(type.name)) return inStandardModule(binder, type.name, query);
  if (type.kind === "external" && type.name === QUALIFIED) return itemOfTrait(binder, type.args[0], type.args[1], query);
  if (query.meaning === Meaning.macro) return type.kind === "external" ? FOUND_EXTERNAL : undefined;
  if (type.kind === "instance" && type.decl.kind === "enum") {
    const variant = variantOf(binder, type.decl, query)?.candidates[0];
    if (variant) return { candidates: [candidate(variant.decl, bindingsOf(type))] };
  }
  if (query.meaning === Meaning.type) {
    const found = associatedTypeOf(binder, type, UNKNOWN, query);
    return found ?? (isOpen(binder, type, query) ? foundType(external(query.name)) : undefined);
  }
  const items = isVague(type) ? [] : itemsOf(binder, type, query, false);
  const usable = items.filter(
    ({ trait, holds }) => (holds === Holds.yes || !isForeign(type)) && isTraitInScope(binder, trait, query),
  );
  const chosen = usable.length || isOpen(binder, type, query) ? usable : items;
  if (!chosen.length) return isOpen(binder, type, query) ? FOUND_EXTERNAL : undefined;
  // `Trait::method(x)` leaves Self to the arguments.
  const isTraitPath = isTrait(type) && chosen[0].reached.decl.owner.kind === "interface";
  return isTraitPath ? { candidates: [{ ...chosen[0].reached, self: undefined }] } : asFound(binder, chosen, query);
}

function associatedTypeOf(binder: Binder, type: Type, trait: Type, query: Query): Found | undefined {
  const projected = project(binder, type, query.name, trait, query);
  const decl = isAbstract(type)
    ? associatedType(binder, [...givenTraits(binder, type, query), trait], query.name, trait)?.decl
    : itemsOf(binder, type, query, false).find((item) => isVague(trait) || isSameTrait(item.trait, trait))?.reached.decl;
  if (decl) return { candidates: [candidate(decl)], type: projected };
  return projected.kind === "unknown" ? undefined : foundType(projected);
}

/** `<T as Trait>::name`: the item of T's impl where that is known, and otherwise the trait's own. */
export function itemOfTrait(binder: Binder, type: Type, trait: Type, query: Query): Found | undefined {
  if (query.meaning === Meaning.type) return associatedTypeOf(binder, type, trait, query) ?? FOUND_UNKNOWN;
  const isGiven = givenTraits(binder, type, query).some((given) => isSameTrait(given, trait));
  const fits = isGiven || isVague(type) || isVague(trait) ? [] : fitsOfTrait(binder, type, trait, query);
  const items = fits
    .filter((fit) => !isTrait(trait) || agreesWith(binder, fit, trait, query))
    .flatMap(({ block, bindings, holds }) =>
      declaredIn(binder, block, query).map((decl) => ({
        reached: candidate(decl, bindings, type),
        trait: substitute(traitOf(binder, block)!, bindings),
        holds,
      })),
    );
  if (items.length) return asFound(binder, items, query);
  const own = isTrait(trait) ? declaredIn(binder, trait.decl, query)[0] : undefined;
  return own ? { candidates: [candidate(own, bindingsOf(trait as Instance), type)] } : FOUND_EXTERNAL;
}

function declaredIn(binder: Binder, holder: Decl, query: Query): readonly Decl[] {
  const decls = binder.declared(holder.unit, holder.ownScope, query.name);
  return bestFirst(
    binder,
    decls.filter((decl) => decl.meaning & query.meaning && decl.kind !== "type_parameter"),
    query,
  );
}

/** The impls filed under a name that have an item of the query's name, or whose trait has. */
function implsWith(binder: Binder, filed: string, query: Query): readonly Decl[] {
  if (!filed) return NO_BLOCKS;
  return binder.memo(query, `rust impls of ${filed} with ${query.name}`, NO_BLOCKS, () =>
    extensionsNamed(binder, filed, query).filter((block) => offers(binder, block, query.name)),
  );
}

/** The same in installed crates: a type's own, and those of the traits that the site imports. With no type, the blanket ones. */
function installedImplsWith(binder: Binder, type: Type | undefined, query: Query): readonly Decl[] {
  const own = type ? implsOfInstalledType(binder, type) : NO_BLOCKS;
  const traits = importedTraits(binder, query);
  if (!own.length && !traits.length) return NO_BLOCKS;
  const ofTraits = traits.flatMap((trait) =>
    isTrait(trait) && offers(binder, trait.decl, query.name) ? implsOfTrait(binder, type, trait, query) : NO_BLOCKS,
  );
  return [...new Set([...own.filter((block) => offers(binder, block, query.name)), ...ofTraits])].filter(({ unit }) =>
    isInstalled(unit),
  );
}

function offers(binder: Binder, holder: Decl, name: string): boolean {
  if (binder.declared(holder.unit, holder.ownScope, name).length) return true;
  const trait = holder.kind === "extension" ? traitOf(binder, holder) : undefined;
  return isTrait(trait) && offers(binder, trait.decl, name);
}

/** A type's items of one name, in the order in which they count: inherent ones and those of bounds, then those of traits. */
function itemsOf(binder: Binder, type: Type, query: Query, isBound: boolean): Item[] {
  const inherent: Item[] = [];
  const ofTraits: Item[] = [];
  const fromTrait = (trait: Type | undefined): Candidate[] =>
    isTrait(trait) ? declaredIn(binder, trait.decl, query).map((decl) => candidate(decl, bindingsOf(trait), type, isBound)) : [];
  for (const trait of givenTraits(binder, type, query)) {
    for (const reached of fromTrait(trait)) {
      if (isAbstract(type)) inherent.push({ reached, trait: undefined, holds: Holds.yes });
      else ofTraits.push({ reached, trait, holds: Holds.yes });
    }
  }
  const add = (blocks: readonly Decl[], least: Holds = Holds.no): void => {
    if (!blocks.length) return;
    for (const { block, bindings, holds } of fitsAmong(binder, blocks, type, query)) {
      if (holds < least) continue;
      const written = traitOf(binder, block);
      const trait = written && substitute(written, bindings);
      const own = declaredIn(binder, block, query).map((decl) => candidate(decl, bindings, type, isBound));
      for (const reached of own.length ? own : fromTrait(trait)) (trait ? ofTraits : inherent).push({ reached, trait, holds });
    }
  };
  add(implsWith(binder, filedUnder(type), query));
  add(installedImplsWith(binder, type, query));
  add(implsWith(binder, ANY_TYPE, query));
  // Whether `self` is taken by reference is not tracked, and only that could make a crate's blanket win over the workspace's item.
  // One that only may hold is no evidence, since the type may have a namesake that is not known here.
  if (type.kind !== "external" && ofTraits.every(({ reached }) => reached.decl.unit.isLibrary))
    add(installedImplsWith(binder, undefined, query), Holds.yes);
  return [...inherent, ...ofTraits];
}

/** The first item, with those that only the arguments can tell from it, such as the `from` of each `From<T>`. */
function asFound(binder: Binder, [first, ...rest]: readonly Item[], site: Site): Found {
  const rank = rankAt(binder, first.reached.decl, site);
  const isRival = ({ reached: { decl }, trait }: Item): boolean =>
    decl.owner !== first.reached.decl.owner &&
    (first.trait
      ? isSameTrait(trait, first.trait) && !isSameType(trait!, first.trait)
      : !trait && decl.owner.kind === "extension") &&
    decl.owner.name !== ANY_TYPE &&
    rankAt(binder, decl, site) === rank;
  return { candidates: [first, ...rest.filter(isRival)].map(({ reached }) => reached) };
}

export function methodOf(binder: Binder, receiver: Type, query: Query): Found {
  const steps = dereferences(binder, receiver, query);
  const all = new Map<Type, Item[]>();
  const methodsAt = (step: number): Item[] => {
    const type = steps[step];
    if (!type || isVague(type)) return [];
    if (!all.has(type))
      all.set(
        type,
        itemsOf(binder, type, query, true).filter(({ reached }) => (binder.touch(reached.decl), reached.decl.receiverParameter)),
      );
    return all.get(type)!;
  };
  let doubtful: Item[] = [];
  for (let step = 0; step < steps.length; step++) {
    const type = steps[step];
    // A method with `self: Pin<&mut Self>` is found on the Pin, before the other methods of the type inside.
    const wrapped =
      type.kind === "instance" && type.decl.unit.isLibrary
        ? methodsAt(step + 1).filter((item) => wrapperOf(binder, item) === type.decl)
        : [];
    const methods = [...methodsAt(step).filter((item) => !wrapperOf(binder, item)), ...wrapped].filter(({ trait }) =>
      isTraitInScope(binder, trait, query),
    );
    const sure = methods.filter(({ holds, trait }) => holds === Holds.yes || !trait);
    if (isForeign(type) && sure[0] && detailsOf(sure[0].reached.decl).forwards) return FOUND_EXTERNAL;
    // Whether `self` is taken by reference is not tracked, so the number of arguments settles what that would have.
    const fitting = sure.filter(
      ({ reached }) => reached.decl.parameters.length - 1 === query.unit.list(query.unit.b(callOn(query))).length,
    );
    const forReference = step ? undefined : fitting.find((item) => isForReference(binder, item, fitting[0], query));
    if (sure.length) return asFound(binder, forReference ? [forReference] : fitting.length ? fitting : sure, query);
    if (!doubtful.length) doubtful = wrapped.length ? methods.filter((item) => wrapped.includes(item)) : methods;
  }
  const last = steps.at(-1)!;
  if (last.kind === "unknown") return FOUND_UNKNOWN;
  if (doubtful.length) return asFound(binder, doubtful, query);
  // A macro may have pinned the receiver, or brought the trait into scope.
  const isAnyOpen = steps.some((type) => isOpen(binder, type, query));
  const rest = steps
    .flatMap((_, step) => methodsAt(step))
    .filter(({ trait }) => !isOpen(binder, last, query) || isTraitInScope(binder, trait, query));
  return rest.length ? asFound(binder, rest, query) : isAnyOpen ? FOUND_EXTERNAL : FOUND_NOTHING;
}

/** Whether the receiver is declared as `&T`, and the item is the one that the same trait's impl for `&T` takes by value. */
function isForReference(binder: Binder, { reached: { decl }, trait }: Item, usual: Item, { unit, node }: Site): boolean {
  if (
    !trait ||
    !isSameTrait(usual.trait, trait) ||
    !detailsOf(decl.owner).isReference ||
    detailsOf(decl.receiverParameter!).isReference
  )
    return false;
  return unit.op(node) === Op.member && isDeclaredReference(binder, unit, unit.b(node));
}

export function isDeclaredReference(binder: Binder, unit: Unit, node: NodeId): boolean {
  const decl =
    unit.op(node) === Op.name || unit.op(node) === Op.member ? resolve(binder, unit, node).candidates[0]?.decl : undefined;
  if (decl) binder.touch(decl);
  return (decl && detailsOf(decl).isReference) ?? false;
}

/** The Pin, Box or Arc that a method takes `self` in. */
function wrapperOf(binder: Binder, { reached: { decl } }: Item): Decl | undefined {
  const receiver = decl.receiverParameter!;
  if (decl.unit.op(receiver.type) === Op.selfType) return undefined;
  const type = typeOfDecl(binder, receiver);
  return type.kind === "instance" && type.decl.unit.isLibrary && type.decl.name !== decl.owner.name ? type.decl : undefined;
}

export function dereferences(binder: Binder, receiver: Type, site: Site): Type[] {
  const steps = [receiver];
  for (let next; steps.length < MAX_DEREFERENCES && (next = dereferenced(binder, steps.at(-1)!, site));) steps.push(next);
  return steps;
}

function isForeign(type: Type): boolean {
  return (
    type.kind === "external" ||
    type.kind === "tuple" ||
    type.kind === "callable" ||
    (type.kind === "instance" && type.decl.unit.isLibrary)
  );
}

/** Whether a library may give the type members that are not known here. */
function isOpen(binder: Binder, type: Type, site: Site): boolean {
  if (
    isForeign(type) ||
    givenTraits(binder, type, site).some(
      (trait) => isForeign(trait) && (isAbstract(type) || trait.kind === "external" || isInstalledType(trait)),
    )
  )
    return true;
  if (type.kind !== "instance") return false;
  // Iterator and the like have many more provided methods than the stubs list.
  return extensionsNamed(binder, type.decl.name, site).some((block) => {
    const trait = traitOf(binder, block);
    const isWide =
      trait?.kind === "external" ||
      isInstalledType(trait) ||
      ["Iterator", "Read", "Write", "Error"].some((name) => trait && isStandard(trait, name));
    return isWide && fitsAmong(binder, [block], type, site).length > 0;
  });
}

function fieldOf(binder: Binder, receiver: Type, query: Query): Found {
  if (receiver.kind === "callable") {
    const { decl, bindings } = receiver.signatures[0];
    binder.touch(decl);
    const field = decl.parameters.find(({ name }) => name === query.name);
    return field ? { candidates: [candidate(field, bindings)] } : FOUND_UNKNOWN;
  }
  let type: Type | undefined = receiver;
  for (let step = 0; step < MAX_DEREFERENCES; step++) {
    if (type.kind === "tuple") return foundType(type.members[Number(query.name)] ?? UNKNOWN);
    const isProjection = isStandard(type, "Projection");
    const holder: Type = isProjection ? ((type as Instance).args[0] ?? UNKNOWN) : type;
    const field =
      holder.kind === "instance" ? declaredIn(binder, holder.decl, query).find(({ kind }) => kind === "field") : undefined;
    if (field && holder.kind === "instance") {
      const bindings = bind(holder.decl.typeParameters, holder.args);
      const candidates = [candidate(field, bindings, holder)];
      if (!isProjection || !detailsOf(field).isPinned) return { candidates };
      return { candidates, type: standardType(binder, "Pin", query, substitute(typeOfDecl(binder, field), bindings)) };
    }
    const next = dereferenced(binder, type, query);
    if (!next) break;
    type = next;
  }
  return isForeign(type) ? FOUND_EXTERNAL : FOUND_UNKNOWN;
}
