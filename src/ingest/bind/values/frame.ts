// What the parameters of a function stand for while one call of it is followed.
import type { Decl, Unit } from "../unit.js";
import type { Call } from "./call.js";
import type { Value } from "./value.js";

export class Frame {
  private readonly known = new Map<Unit, Map<number, Value>>();

  /** With no arguments, it is the frame of code that is read as written, where each parameter may hold anything. */
  constructor(
    readonly args?: ReadonlyMap<Decl, () => Value>,
    /** What the function was called on. */
    readonly self?: () => Value,
    /** The frame in which the function was written. */
    readonly outer?: Frame,
    /** How many calls deep it is. */
    readonly depth: number = 0,
    readonly caller?: Call,
  ) {}

  argumentFor(parameter: Decl): Value | undefined {
    return this.args?.get(parameter)?.() ?? this.outer?.argumentFor(parameter);
  }

  receiver(): Value | undefined {
    return this.self?.() ?? this.outer?.receiver();
  }

  /** The values of a file's nodes so far. */
  knownIn(unit: Unit): Map<number, Value> {
    let values = this.known.get(unit);
    if (!values) this.known.set(unit, (values = new Map()));
    return values;
  }
}
