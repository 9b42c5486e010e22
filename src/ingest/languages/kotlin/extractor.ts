// The state of lowering one Kotlin file.
import type { Draft } from "../../facts/builder.js";
import type { NodeId } from "../../facts/facts.js";
import { Flow } from "../../facts/flow.js";
import type { Syntax } from "../../syntax/tree.js";
import { JvmLowering } from "../jvm/lowering.js";

export class KotlinExtractor extends JvmLowering {
  /** The types that values were tested for or cast to, which they have here beside their own. */
  readonly flow = new Flow(this.facts);
  /** The types that `is` expressions test for. */
  readonly testedTypes = new Map<Syntax, NodeId>();
  /** What stands for each explicit backing field, which is declared before it is lowered. */
  readonly backingFields = new Map<Syntax, Draft>();
  /** Whether `this` may be something else than the receiver of the function or class around it. */
  isThisOpen: boolean = false;

  /** Runs `body`, and then forgets what it learned of types. */
  branch<T>(body: () => T): T {
    const { flow, isThisOpen } = this;
    const before = flow.save();
    const result = body();
    flow.restore(before);
    this.isThisOpen = isThisOpen;
    return result;
  }
}
