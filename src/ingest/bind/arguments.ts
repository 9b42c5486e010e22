// The arguments of a call, and which parameter takes each.
import { Flag, type NodeId, Op } from "../facts/facts.js";
import { SPREAD } from "../facts/nodes.js";
import type { Candidate } from "./types.js";
import type { Decl, Unit } from "./unit.js";

export interface Argument {
  readonly node: NodeId;
  readonly name: string;
  /** The mode "trailing" is for a lambda after the parentheses, which fills the last parameter. */
  readonly mode: string;
}

export function argumentsOf(unit: Unit, call: NodeId): Argument[] {
  return unit
    .list(unit.b(call))
    .map((node) =>
      unit.op(node) === Op.argument
        ? { node: unit.a(node), name: unit.string(unit.b(node)), mode: unit.string(unit.c(node)) }
        : { node, name: "", mode: "" },
    );
}

/** The parameters that arguments fill: all but a receiver that is already bound. */
export function openParameters({ decl, isBound }: Candidate): readonly Decl[] {
  const receiver = decl.receiverParameter;
  // A receiver without a name only types `this`, and no call passes it.
  return receiver && (isBound || !receiver.name) ? decl.parameters.slice(1) : decl.parameters;
}

export interface Matching {
  /** By argument. Undefined where no parameter takes it. */
  readonly parameters: readonly (Decl | undefined)[];
  /** Whether the numbers and names agree. */
  readonly fits: boolean;
  readonly usesRest: boolean;
  readonly usesDefaults: boolean;
}

export function matchArguments(signature: Candidate, args: readonly Argument[]): Matching {
  const open = openParameters(signature);
  let next = 0;
  let isSpread = false;
  const parameters = args.map(({ name, mode }) => {
    isSpread ||= mode === SPREAD;
    // A name in its own place may be followed by arguments without one.
    if (name && open[next]?.name === name && !open[next].is(Flag.rest)) return open[next++];
    if (name)
      return (
        open.find((parameter) => parameter.name === name && !parameter.is(Flag.rest)) ??
        open.find((parameter) => parameter.is(Flag.rest) && parameter.is(Flag.keyword))
      );
    if (mode === "trailing") return next < open.length ? open.at(-1) : undefined;
    const parameter = open[next];
    if (!parameter || parameter.is(Flag.keyword)) return undefined;
    if (!parameter.is(Flag.rest)) next++;
    return parameter;
  });
  let fits = !parameters.includes(undefined);
  let usesRest = false;
  let usesDefaults = false;
  for (const parameter of open) {
    if (parameter.is(Flag.rest)) usesRest = true;
    else if (!parameters.includes(parameter)) {
      usesDefaults = true;
      fits &&= parameter.is(Flag.optional);
    }
  }
  return { parameters, fits: fits || isSpread, usesRest, usesDefaults };
}

/** The lambda that is written at a node, if any. */
export function lambdaAt(unit: Unit, node: NodeId): Decl | undefined {
  const decl = unit.op(node) === Op.declared ? unit.decl(unit.a(node)) : undefined;
  return decl && (decl.kind === "lambda" || decl.kind === "function" || decl.kind === "test") ? decl : undefined;
}

/** Whether a node's type depends on what is expected of it, so that it cannot help to choose an overload. */
export function needsContext(unit: Unit, node: NodeId): boolean {
  const op = unit.op(node);
  if (op === Op.new && !unit.a(node)) return true;
  if (op === Op.call) return unit.list(unit.b(node)).some((argument) => hasUntypedParameters(unit, argument));
  if (op === Op.argument) return needsContext(unit, unit.a(node));
  return hasUntypedParameters(unit, node);
}

function hasUntypedParameters(unit: Unit, node: NodeId): boolean {
  return lambdaAt(unit, node)?.parameters.some((parameter) => !parameter.type) ?? false;
}
