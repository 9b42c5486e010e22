// What Laravel's functions give where no signature can say it. https://laravel.com/docs/helpers
import type { Binder } from "../../../bind/binder.js";
import { type CallChoice, standardResult } from "../../../bind/calls.js";
import { builtinType, typeOfDecl } from "../../../bind/declarations.js";
import { typeOf, unwrap } from "../../../bind/evaluate.js";
import { instance, instanceOf, type Type, union } from "../../../bind/types.js";
import type { Site } from "../../../bind/unit.js";
import { Op } from "../../../facts/facts.js";
import { asStub, derivesFrom } from "../library-types.js";
import { ARRAY } from "../types.js";
import { classNamed, declaredFor, isContainer, nameAt, resolvedBy } from "./container.js";
import { MODEL, withRow } from "./models.js";
import { SETTINGS } from "./settings.js";

const COLLECTION = "Illuminate.Support.Collection";
const KNOWS_USER = /^\$?(?:auth|guard|request)$/i;

export function callResult(binder: Binder, choice: CallChoice, site: Site): Type | undefined {
  const { unit, node } = site;
  if (choice.constructs) return undefined;
  const callee = unit.a(node);
  const name = nameAt(unit, callee);
  const { signature } = choice;
  if (signature?.decl.isTarget) {
    const isQuery = name === "query" && signature.self && asStub(binder, signature.self, MODEL, site);
    return isQuery ? withRow(binder, standardResult(binder, choice, site), signature.self, site) : undefined;
  }
  const first = (): Type => typeOf(binder, unit, choice.args[0]?.node ?? 0);
  const receiver = unit.op(callee) === Op.member && unit.op(unit.b(callee)) !== Op.namespace ? unit.b(callee) : 0;
  switch (name) {
    case "app":
    case "resolve":
      return receiver ? undefined : resolvedBy(binder, site);
    case "make":
    case "makeWith":
    case "get":
      if (receiver && choice.args.length && isContainer(binder, unit, receiver)) return resolvedBy(binder, site);
      return name === "make" && !signature?.decl.unit.isStandard
        ? madeByClass(binder, typeOf(binder, unit, receiver))
        : undefined;
    case "tap":
    case "optional":
      return receiver || choice.args.length !== (name === "tap" ? 2 : 1) ? undefined : first();
    case "collect":
      return receiver
        ? undefined
        : builtinType(binder, COLLECTION, [unwrap(binder, first(), builtinType(binder, ARRAY, [], site), 0, false, site)], site);
    case "user":
      return KNOWS_USER.test(nameAt(unit, receiver)) && !choice.args.length ? signedInUser(binder, site) : undefined;
    default:
      return undefined;
  }
}

/** A resource inherits a `make` that calls its constructor. */
function madeByClass(binder: Binder, receiver: Type): Type | undefined {
  const type = instanceOf(receiver);
  const own = type.kind === "self" ? type.bound : type;
  if (own.kind !== "instance" || !own.decl.isTarget) return undefined;
  return derivesFrom(binder, own.decl, /^(?:JsonResource|ResourceCollection)$/) ? type : undefined;
}

/** Any of the models that the settings name. */
function signedInUser(binder: Binder, site: Site): Type | undefined {
  const named = declaredFor(binder, SETTINGS, "auth.providers.users.model", site);
  const usual = named.length ? undefined : classNamed(binder, "App\\Models\\User", site);
  const type = usual ? instance(usual) : instanceOf(union(named.map((setting) => typeOfDecl(binder, setting))));
  return asStub(binder, type, MODEL, site) && type;
}
