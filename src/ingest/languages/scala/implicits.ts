// The members that a receiver gets from elsewhere: extension methods, implicit classes and implicit conversions.
import { type Argument, matchArguments } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { constructorsOf, parameterTypeIn, resultTypeOf } from "../../bind/calls.js";
import { Cost, conversionCost } from "../../bind/conversions.js";
import { resolve } from "../../bind/evaluate.js";
import { apparentType, hierarchyOf, ownInstance } from "../../bind/hierarchy.js";
import { Inference } from "../../bind/inference.js";
import { type Query, queryAt } from "../../bind/names.js";
import { argumentType, chooseOverload, type Overload } from "../../bind/overloads.js";
import { bind, substitute } from "../../bind/substitute.js";
import { type Candidate, candidate, type Found, FOUND_UNKNOWN, instance, isSettled, type Type } from "../../bind/types.js";
import type { Decl, Site } from "../../bind/unit.js";
import { Flag, isTypeLike } from "../../facts/facts.js";
import { extensionMethodKey, memberKey } from "../../facts/keys.js";
import { callAt } from "../jvm/callees.js";
import { companionOf } from "../jvm/objects.js";
import { isWrittenAsBox, stubName, throughReceiver } from "../jvm/types.js";
import { CONVERSION, TERM } from "./marks.js";
import { findName, memberOf } from "./scopes.js";

interface Offer {
  readonly found: Found;
  readonly cost: number;
}

/** `own` is what the receiver itself came to: undefined if it is known to lack the member. */
export function addedMember(binder: Binder, receiver: Type, query: Query, own: Found | undefined): Found | undefined {
  const { family } = query.unit.language;
  const key = memberKey(family, query.name);
  if (receiver.kind === "unknown" || !binder.isPublished(key, family)) return undefined;
  const all = [...extensionOffers(binder, receiver, query), ...conversionOffers(binder, receiver, query)];
  // A library's type may well have a member that is so common that the stubs know it, whatever anything can be turned into.
  const isCommon = own !== undefined && all.length > 0 && binder.publishers(family, key).some(({ isLibrary }) => isLibrary);
  const offers = all.filter(({ cost, found }) => !isCommon || cost < Cost.generic - 1 || found.candidates[0].decl.unit.isLibrary);
  const [best, next] = offers.sort((a, b) => a.cost - b.cost);
  if (!best) return undefined;
  const target = best.found.candidates[0].decl;
  const isSure = best.cost < Cost.possible && (next?.cost !== best.cost || next.found.candidates[0].decl === target);
  if (isSure) return { ...best.found, isInferred: true };
  return target.unit.isLibrary ? undefined : FOUND_UNKNOWN;
}

/** What a name means at the site, and in the companions of the receiver's class and its bases. */
function inSight(binder: Binder, receiver: Type, query: Query): Candidate[] {
  const apparent = apparentType(binder, receiver, query);
  const ancestors = apparent.kind === "instance" ? hierarchyOf(binder, apparent.decl).ancestors : [];
  const companions = ancestors.flatMap(({ decl }) => (decl.unit.isLibrary ? [] : (companionOf(binder, decl) ?? [])));
  const levels = [findName(binder, query), ...companions.map((companion) => memberOf(binder, instance(companion), query))];
  return levels.flatMap((level) => level?.candidates ?? []);
}

function costOf(binder: Binder, receiver: Type, wanted: Type, site: Site): number {
  const takesAll = wanted.kind === "parameter" && apparentType(binder, wanted, site).kind === "unknown";
  return takesAll ? Cost.generic : conversionCost(binder, receiver, wanted, site);
}

function extensionOffers(binder: Binder, receiver: Type, query: Query): Offer[] {
  const { family } = query.unit.language;
  if (!binder.isPublished(extensionMethodKey(family, query.name), family)) return [];
  const byCost = new Map<number, Candidate[]>();
  for (const method of inSight(binder, receiver, query)) {
    if (!method.decl.is(Flag.extensionMethod) || !method.decl.receiverParameter) continue;
    const cost = costOf(binder, receiver, parameterTypeIn(binder, method, method.decl.receiverParameter), query);
    const reached = throughReceiver(binder, method, receiver, query, callAt(query) !== 0);
    if (cost < Infinity) byCost.set(cost, [...(byCost.get(cost) ?? []), reached]);
  }
  return [...byCost].map(([cost, candidates]) => ({ cost, found: { candidates } }));
}

function conversionOffers(binder: Binder, receiver: Type, query: Query): Offer[] {
  return conversionsGiving(binder, query).flatMap((decl) => {
    const reached = inSight(binder, receiver, queryAt(query, decl.name, TERM)).find((other) => other.decl === decl);
    const signature = reached && signatureOf(binder, reached, query);
    if (!signature) return [];
    const wanted = parameterTypeIn(binder, signature, signature.decl.parameters[0]);
    const cost = costOf(binder, receiver, wanted, query);
    if (cost === Infinity) return [];
    // An Int is no Integer, though both are one type here.
    const isDoubtful = isWrittenAsBox(signature.decl.parameters[0], wanted);
    const inference = new Inference(binder, decl.typeParameters, query);
    inference.match(wanted, receiver);
    const found = memberOf(binder, substitute(convertedBy(binder, reached), inference.bindings()), query);
    return isSettled(found) ? { cost: isDoubtful ? Cost.possible : cost, found } : [];
  });
}

/** Where no overload takes the arguments as they are, the one that takes them through conversions in sight. */
export function chooseConverting(
  binder: Binder,
  signatures: readonly Candidate[],
  args: readonly Argument[],
  site: Site,
): Overload | undefined {
  const plain = chooseOverload(binder, signatures, args, site);
  if (!plain || plain.fits || !plain.isGuess) return plain;
  const takesAll = (signature: Candidate): boolean => {
    const { fits, parameters } = matchArguments(signature, args);
    const takes = (parameter: Decl | undefined, i: number): boolean =>
      !parameter || converts(binder, argumentType(binder, args[i], site), parameterTypeIn(binder, signature, parameter), site);
    return fits && parameters.every(takes);
  };
  return chooseOverload(binder, signatures.filter(takesAll), args, site) ?? plain;
}

function converts(binder: Binder, from: Type, to: Type, site: Site): boolean {
  if (conversionCost(binder, from, to, site) < Infinity) return true;
  // Predef's conversion is not in the stubs, where it would compete with the string's own operations.
  if (stubName(from) === "String" && /^(?:Iterable|Seq|IndexedSeq)$/.test(stubName(to))) return true;
  return allConversions(binder, site).some((decl) => {
    const signature = signatureOf(binder, candidate(decl), site);
    if (!signature || costOf(binder, from, parameterTypeIn(binder, signature, signature.decl.parameters[0]), site) === Infinity)
      return false;
    const result = substitute(convertedBy(binder, candidate(decl)), bind(decl.typeParameters, []));
    if (conversionCost(binder, result, to, site) === Infinity) return false;
    return [from, to].some((type) => inSight(binder, type, queryAt(site, decl.name, TERM)).some((other) => other.decl === decl));
  });
}

/** Undefined unless it has the one parameter that a conversion has. */
function signatureOf(binder: Binder, conversion: Candidate, site: Site): Candidate | undefined {
  const signature = isTypeLike(conversion.decl) ? constructorsOf(binder, instance(conversion.decl), site)[0] : conversion;
  if (signature) binder.touch(signature.decl);
  return signature?.decl.parameters.length === 1 ? signature : undefined;
}

function convertedBy(binder: Binder, conversion: Candidate): Type {
  return isTypeLike(conversion.decl) ? ownInstance(binder, conversion.decl) : resultTypeOf(binder, conversion);
}

/** The conversions whose result has a member of that name. */
function conversionsGiving(binder: Binder, query: Query): readonly Decl[] {
  const gives = (decl: Decl): boolean =>
    isSettled(memberOf(binder, convertedBy(binder, candidate(decl)), queryAt(decl.site, query.name, TERM)));
  return binder.memo(query, `scala conversions ${query.name}`, [], () => allConversions(binder, query).filter(gives));
}

function allConversions(binder: Binder, site: Site): readonly Decl[] {
  const { family } = site.unit.language;
  return binder.memo(site, "scala conversions", [], () =>
    binder
      .publishers(family, extensionMethodKey(family, CONVERSION))
      .flatMap((unit) => unit.declsWithName(CONVERSION))
      .map((alias) => (binder.touch(alias), resolve(binder, alias.unit, alias.value).candidates[0].decl))
      // Working out an unwritten result would need the very members that are being looked for.
      .filter((decl) => (binder.touch(decl), isTypeLike(decl) || decl.type !== 0)),
  );
}
