// Whether a call's arguments are certainly refused. Binding takes the nearest signature whether or not it fits.
import { Flag, isFunctionLike, isTypeLike, NO_SCOPE, type NodeId, Op } from "../facts/facts.js";
import { SPREAD } from "../facts/nodes.js";
import { type Argument, type Matching, matchArguments, needsContext, openParameters } from "./arguments.js";
import type { Binder } from "./binder.js";
import { calleeName, calleeOf, chooseCall, constructorsOf, parameterTypeIn, signaturesOf } from "./calls.js";
import { conversionCost } from "./conversions.js";
import { mainDeclaration, typeOfDecl } from "./declarations.js";
import { typeOf } from "./evaluate.js";
import { hierarchyOf, viewAs } from "./hierarchy.js";
import type { SiteRules } from "./site-rules.js";
import { type Candidate, candidate, type Type } from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

export interface Misfit<Callee = Decl> {
  readonly callee: Callee;
  /** Follows the callee's name in a sentence. */
  readonly fault: string;
  readonly argumentCount: number;
  /** Whether a base that could not be read may have an overload that fits. */
  readonly isOpen: boolean;
}

type ArgumentRules = NonNullable<SiteRules["arguments"]>;

export function misfitAt(binder: Binder, unit: Unit, call: NodeId, rules: ArgumentRules): Misfit | undefined {
  const site = unit.site(call);
  const choice = chooseCall(binder, unit, call);
  const { args, constructs } = choice;
  // A variable may hold another function by the time that it is called.
  const named = calleeOf(binder, unit, call);
  if (!named.length || !named.every(({ decl }) => isFunctionLike(decl) || isTypeLike(decl))) return undefined;
  if (choice.callee.kind === "union" || args.some(({ mode }) => mode === SPREAD)) return undefined;
  if (rules.spreadsResults && args.length === 1 && unit.op(args[0].node) === Op.call) return undefined;
  if (constructs && isImplicitConstruction(binder, constructs, args, site, rules)) return undefined;
  const own = constructs ? constructorsOf(binder, constructs, site) : signaturesOf(binder, choice.callee, site);
  const written = [...new Set([...own, ...(choice.signature ? [choice.signature] : [])])];
  const signatures = rules.needsDefinition ? written.map(({ decl }) => candidate(mainDeclaration(binder, decl))) : written;
  // What a macro or a directive declares has no parameters on record.
  const isUnread = ({ decl }: Candidate): boolean =>
    decl.ownScope === NO_SCOPE || (rules.needsDefinition === true && !decl.parameters.length);
  if (signatures.some(isUnread) || (rules.forwardingWord && unit.name(calleeName(unit, call)) === rules.forwardingWord))
    return undefined;
  if (!signatures.length || signatures.some(({ decl }) => !decl.isTarget || decl.kind === "macro")) return undefined;
  const faults = signatures.map((signature) => {
    const isChosen = !rules.match && signature === choice.signature && choice.matching;
    const matching = isChosen ? choice.matching! : (rules.match ?? standardMatch)(binder, signature, args);
    if (!matching.fits) return faultInCount(binder, signature, args, matching, rules);
    return rules.checksTypes ? faultInTypes(binder, signature, args, matching, site) : undefined;
  });
  if (faults.includes(undefined)) return undefined;
  const callee = mainDeclaration(binder, signatures[0].decl);
  const isOverloaded = signatures.some(({ decl }) => mainDeclaration(binder, decl).symbol !== callee.symbol);
  const holder = signatures[0].self?.kind === "instance" ? signatures[0].self.decl : callee.owner;
  const isOpen = isTypeLike(holder) && hasUnreadBase(binder, holder);
  return {
    callee,
    argumentCount: args.length,
    fault: isOverloaded ? "has no overload for these arguments" : faults[0]!,
    isOpen: isOpen && (constructs ? unit.policy.inheritsConstructors === true : unit.policy.overloads === "best"),
  };
}

/** A struct has an empty constructor, and in some languages any type one that copies, though neither is written. */
function isImplicitConstruction(
  binder: Binder,
  made: Type,
  args: readonly Argument[],
  site: Site,
  rules: ArgumentRules,
): boolean {
  if (made.kind !== "instance") return true;
  if (!args.length) return made.decl.kind === "struct";
  if (!rules.copiesImplicitly || args.length > 1) return false;
  const given = typeOf(binder, site.unit, args[0].node);
  return given.kind !== "instance" || viewAs(binder, given, made.decl, site) !== undefined;
}

function standardMatch(_binder: Binder, signature: Candidate, args: readonly Argument[]): Matching {
  return matchArguments(signature, args);
}

function hasUnreadBase(binder: Binder, type: Decl): boolean {
  const { open, ancestors } = hierarchyOf(binder, type);
  return open !== undefined || ancestors.slice(0, -1).some(({ decl }) => decl.unit.isLibrary);
}

function faultInCount(
  binder: Binder,
  signature: Candidate,
  args: readonly Argument[],
  { parameters }: Matching,
  rules: ArgumentRules,
): string | undefined {
  const stray = args.find(({ name }, at) => name && !parameters[at]);
  if (stray) return `has no parameter "${stray.name}"`;
  const open = openParameters(signature);
  const mayBeVoid = (parameter: Decl): boolean =>
    rules.omitsVoid === true &&
    parameter.type !== 0 &&
    !["instance", "callable", "tuple"].includes(typeOfDecl(binder, parameter).kind);
  const missing = open.filter(
    (parameter) => !parameter.is(Flag.optional | Flag.rest) && !parameters.includes(parameter) && !mayBeVoid(parameter),
  );
  if (parameters.includes(undefined) && !rules.allowsExtra) {
    if (missing.length) return `needs "${missing[0].name}" to be named`;
    const most = open.filter((parameter) => !parameter.is(Flag.keyword)).length;
    const given = args.filter(({ name }, at) => !name && at < parameters.length).length;
    return `takes ${most === 1 ? "1 argument" : `${most} arguments`}, and gets ${given}`;
  }
  const nameOf = (parameter: Decl): string =>
    /^[\p{L}_$@]/u.test(parameter.name) ? `"${parameter.name}"` : `parameter ${open.indexOf(parameter) + 1}`;
  return missing.length ? `gets no argument for ${missing.map(nameOf).join(", ")}` : undefined;
}

function faultInTypes(
  binder: Binder,
  signature: Candidate,
  args: readonly Argument[],
  { parameters }: Matching,
  site: Site,
): string | undefined {
  for (const [at, argument] of args.entries()) {
    const parameter = parameters[at];
    if (!parameter || parameter.is(Flag.rest) || needsContext(site.unit, argument.node)) continue;
    const given = plainTypeOf(binder, typeOf(binder, site.unit, argument.node));
    const wanted = plainTypeOf(binder, parameterTypeIn(binder, signature, parameter));
    if (given && wanted && conversionCost(binder, given, wanted, site, argument, parameter) === Infinity)
      return `takes ${wanted.decl.name} for "${parameter.name}", and gets ${given.decl.name}`;
  }
  return undefined;
}

/** Only of a class without type arguments, all of whose bases are known, is it sure what it converts to. */
function plainTypeOf(binder: Binder, type: Type): (Type & { kind: "instance" }) | undefined {
  if (type.kind !== "instance" || type.decl.typeParameters.length || !["class", "struct", "enum"].includes(type.decl.kind))
    return undefined;
  return hierarchyOf(binder, type.decl).open ? undefined : type;
}
