// The state of lowering one Java file.
import type { NodeId } from "../../facts/facts.js";
import { Lowering } from "../../facts/lowering.js";

export class JavaExtractor extends Lowering {
  /** The values that the innermost switch expression yields. */
  yields: NodeId[] = [];
}
