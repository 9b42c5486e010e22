// Go's rules of binding.
import { openParameters } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { parameterTypeIn, signaturesOf } from "../../bind/calls.js";
import { builtinType, typeOfFound } from "../../bind/declarations.js";
import { resolve, typeOf } from "../../bind/evaluate.js";
import { viewAs } from "../../bind/hierarchy.js";
import { memberNamed } from "../../bind/members.js";
import { lookUpLexically, lookUpName, nearestFirst, type Query, queryAt, standardName } from "../../bind/names.js";
import type { Policy } from "../../bind/policy.js";
import { EXTERNAL, type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, NULL, type Type, UNKNOWN } from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import { Meaning, type NodeId } from "../../facts/facts.js";
import { platformsInName } from "./constraints.js";
import { CALL_MEMBER } from "./declarations.js";
import { detailsOf } from "./details.js";
import { addSatisfiedInterfaces } from "./interfaces.js";
import { resolvePackage } from "./packages.js";
import { isPredeclaredType } from "./types.js";

const BUILTIN_FUNCTIONS =
  /^(?:append|cap|clear|close|complex|copy|delete|imag|len|make|max|min|new|panic|print|println|real|recover)$/;

export const policy: Policy = {
  resolveModule: resolvePackage,
  lookUpName: lookUpPlainName,
  chooseGlobals,
  // The major versions of a module go by one name.
  fullName: (written) => written.replace(/\/v\d+(?=[./]|$)/, ""),
  memberOrder: "shallowest",
  hasExtensions: true,
  evaluate,
  restType: (binder, element, parameter) => builtinType(binder, "_slice", [element], parameter.site),
  isStructural: true,
  callMember: CALL_MEMBER,
  typeCallsConvert: true,
  // A library cannot name the workspace's types, and so cannot give one without a type assertion.
  callResult: (_binder, { callee }, { unit, node }) => (callee.kind === "external" && !unit.c(node) ? EXTERNAL : undefined),
  // A method hides that of an embedded struct, but no call of the one ever runs the other.
  overrides: (_binder, _member, inherited) => inherited.decl.owner.kind === "interface",
  moreReferences: addSatisfiedInterfaces,
};

/** What was read to find a name of the file or the package is recorded for that same file, so it is found once. */
function lookUpPlainName(binder: Binder, query: Query): Found {
  const { unit, name, meaning } = query;
  for (let scope = query.scope; scope > 0; scope = unit.scopes[scope].parent)
    if (unit.named(scope, name).length) return lookUpLexically(binder, query) ?? undeclaredName(binder, query);
  const known = (unit.knownNames[meaning] ??= new Map());
  let found = known.get(name);
  if (!found) known.set(name, (found = lookUpLexically(binder, { ...query, scope: 0 }) ?? undeclaredName(binder, query)));
  return found;
}

/** A built-in, or an imported package whose name is not the one that its path suggests. */
function undeclaredName(binder: Binder, { unit, name }: Query): Found {
  if (BUILTIN_FUNCTIONS.test(name) || isPredeclaredType(name) || name === "C") return FOUND_EXTERNAL;
  const imports = unit.declsIn(0).filter((decl) => detailsOf(decl).isUnnamed);
  for (const alias of imports) {
    const found = resolve(binder, unit, alias.value);
    if (
      found.type?.kind === "namespace"
        ? found.type.name.endsWith(`:${name}`)
        : unit.name(alias.value).toLowerCase().includes(name)
    )
      return found;
  }
  return FOUND_UNKNOWN;
}

const platformsByUnit = new WeakMap<Unit, readonly string[]>();

function platformsOf(unit: Unit): readonly string[] {
  let platforms = platformsByUnit.get(unit);
  if (!platforms) platformsByUnit.set(unit, (platforms = platformsInName(unit.path)));
  return platforms;
}

/** Go has no overloads. Several declarations are for different platforms, or for tests. */
function chooseGlobals(_binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  const visible = site.unit.path.endsWith("_test.go") ? decls : decls.filter(({ unit }) => !unit.path.endsWith("_test.go"));
  if (visible.length < 2) return visible;
  const platforms = platformsOf(site.unit);
  const isFor = ({ unit }: Decl): boolean => {
    const own = platformsOf(unit);
    return unit === site.unit || (own.length > 0 && own.every((platform) => platforms.includes(platform)));
  };
  const own = visible.filter(isFor);
  const active = visible.filter(({ unit }) => unit.decl(0).flags === site.unit.decl(0).flags);
  return nearestFirst(own.length ? own : active.length ? active : visible, site).slice(0, 1);
}

function evaluate(binder: Binder, operator: string, [operand]: readonly NodeId[], site: Site): Type | Found {
  const { unit } = site;
  if (operator === "store") {
    const field = resolve(binder, unit, operand);
    return field.candidates[0]?.decl.kind === "field" &&
      signaturesOf(binder, typeOfFound(binder, field, Meaning.value), site).length
      ? field
      : NULL;
  }
  if (operator === "if type" || operator === "if value") {
    const found = resolve(binder, unit, operand);
    const isValue = found.candidates.some(({ decl }) => !(decl.meaning & Meaning.type));
    return isValue === (operator === "if value") ? found : NULL;
  }
  const type = typeOf(binder, unit, operand);
  if (operator === "new") return type.kind === "static" ? type.of : type;
  const argumentsAs = (name: string): readonly Type[] | undefined =>
    viewAs(binder, type, standardName(binder, name, site).candidates[0].decl, site)?.args;
  if (operator === "key") {
    const name = unit.string(unit.c(site.node));
    return argumentsAs("_map") || argumentsAs("_slice")
      ? lookUpName(binder, queryAt(site, name))
      : memberNamed(binder, type, name, site);
  }
  if (type.kind === "external") return EXTERNAL;
  const isFirst = operator === "range";
  const element =
    argumentsAs("_map")?.[isFirst ? 0 : 1] ?? (isFirst ? undefined : argumentsAs("_slice")?.[0]) ?? argumentsAs("_channel")?.[0];
  if (element) return element;
  // `Map[int]` is a generic with its argument, and a function that is ranged over hands its values to a callback.
  const signature = signaturesOf(binder, type, site)[0];
  if (type.kind === "static" || signature?.decl.typeParameters.length) return type;
  const parameter = signature && openParameters(signature)[0];
  const callback = parameter && signaturesOf(binder, parameterTypeIn(binder, signature, parameter), site)[0];
  const value = callback?.decl.parameters[isFirst ? 0 : 1];
  return value ? parameterTypeIn(binder, callback!, value) : UNKNOWN;
}
