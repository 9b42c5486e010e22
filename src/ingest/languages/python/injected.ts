// The type of what FastAPI and its like pass for `Depends(…)`. https://fastapi.tiangolo.com/tutorial/dependencies/
import type { Binder } from "../../bind/binder.js";
import { type CallChoice, calleeName, resultTypeOf, signaturesOf } from "../../bind/calls.js";
import { typeOf } from "../../bind/evaluate.js";
import { isInstalled } from "../../bind/installed.js";
import { type Type, UNKNOWN } from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import { type NodeId, Op } from "../../facts/facts.js";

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
