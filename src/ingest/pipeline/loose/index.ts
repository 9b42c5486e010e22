// Finds, in one extracted file, all that may use a symbol without being a reference.
import type { SymbolOutline } from "../../../graph/extracted-file.js";
import { type LooseNames, NO_LOOSE_NAMES } from "../../../graph/loose-names.js";
import type { Conventions } from "../../bind/conventions.js";
import type { FactsBuilder } from "../../facts/builder.js";
import type { Facts } from "../../facts/facts.js";
import { findComputedNames } from "./computed.js";
import { findMarks } from "./marks.js";
import { paintRegions } from "./regions.js";
import { findLooseWords } from "./words.js";

export function findLooseNames(
  builder: FactsBuilder,
  facts: Facts,
  symbols: readonly SymbolOutline[],
  conventions: Conventions,
): LooseNames {
  if (conventions.text?.(builder.path) === "prose" && !conventions.regions?.(builder.path).length) return NO_LOOSE_NAMES;
  const paints = paintRegions(builder, facts, conventions);
  const computed = findComputedNames(builder, paints, conventions);
  const marks = findMarks(builder, symbols, paints, conventions);
  return {
    words: findLooseWords(builder, facts, paints, conventions),
    hints: { ...(computed.length > 0 && { computed }), ...(marks.length > 0 && { marks }) },
  };
}
