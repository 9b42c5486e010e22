// The state of lowering one Kotlin file.
import type { NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { JvmLowering } from "../jvm/lowering.js";

export class KotlinExtractor extends JvmLowering {
  /** By name or dotted path: the type that a value is known to have here. The map is replaced, never changed. */
  smartCasts: ReadonlyMap<string, NodeId> = new Map();
  /** The types that `is` expressions test for. */
  readonly testedTypes = new Map<Syntax, NodeId>();
  /** Whether `this` may be something else than the receiver of the function or class around it. */
  isThisOpen: boolean = false;
  /** The path of the class that is being lowered, if it is a web controller. */
  routePrefix: string = "";

  /** Runs `body`, and then forgets what it learned of types. */
  branch<T>(body: () => T): T {
    const { smartCasts, isThisOpen } = this;
    const result = body();
    this.smartCasts = smartCasts;
    this.isThisOpen = isThisOpen;
    return result;
  }
}
