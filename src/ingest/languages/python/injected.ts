// The types of what frameworks pass for a parameter: FastAPI for `Depends(…)`, and Django to the receiver of a model's signal.
// https://fastapi.tiangolo.com/tutorial/dependencies/ https://docs.djangoproject.com/en/stable/ref/signals/
import { argumentsOf } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { type CallChoice, calleeName, resultTypeOf, signaturesOf } from "../../bind/calls.js";
import { typeOf } from "../../bind/evaluate.js";
import { isInstalled } from "../../bind/installed.js";
import { type Type, union, UNKNOWN } from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { modelOfClass } from "./orm/models.js";

/** A dependency that is asynchronous is awaited, and one that yields gives what it yields. */
const OPENED = /^_(?:Awaitable|Coroutine|Generator|(?:Async)?Itera(?:tor|ble))$/;

export const isInjection = (name: string): boolean => name === "Depends" || name === "Security";

/** The name that a call is written with, or "". */
export function calledName(unit: Unit, call: NodeId): string {
  const callee = calleeName(unit, call);
  const op = unit.op(callee);
  return op === Op.name || op === Op.member ? unit.name(callee) : "";
}

export function injectedType(binder: Binder, { args, signature }: CallChoice, site: Site): Type | undefined {
  if (signature && !isInstalled(signature.decl.unit)) return undefined;
  const dependency = typeOf(binder, site.unit, args.find(({ name }) => !name || name === "dependency")?.node ?? 0);
  if (dependency.kind === "static") return dependency.of;
  const [called] = signaturesOf(binder, dependency, site);
  const result = called ? resultTypeOf(binder, called) : UNKNOWN;
  const isOpened = result.kind === "instance" && result.decl.unit.isStandard && OPENED.test(result.decl.name);
  return isOpened ? (result.args[result.decl.name === "_Coroutine" ? 2 : 0] ?? UNKNOWN) : result;
}

/** For a parameter or an alias that says `Annotated[Any, Depends(…)]`. */
export function typeFromMarks(binder: Binder, { unit, annotations }: Decl): Type | undefined {
  const mark = annotations.find((node) => unit.op(node) === Op.call && isInjection(calledName(unit, node)));
  return mark ? typeOf(binder, unit, mark) : undefined;
}

/** The `instance` of a function under `@receiver(post_save, sender=Check)`. */
export function typeFromSender(binder: Binder, { name, unit, owner }: Decl): Type | undefined {
  if (name !== "instance") return undefined;
  const marks = owner.annotations.filter((node) => unit.op(node) === Op.call && calledName(unit, node) === "receiver");
  const senders = marks.flatMap((mark) => argumentsOf(unit, mark).filter((argument) => argument.name === "sender"));
  const models = senders.flatMap(({ node }) => modelOfClass(binder, typeOf(binder, unit, node)) ?? []);
  return models.length ? union(models) : undefined;
}
