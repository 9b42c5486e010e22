// Which parameters take the arguments of a Ruby call.
import { type Argument, type Matching, matchArguments } from "../../bind/arguments.js";
import type { Candidate } from "../../bind/types.js";

const HASH: Argument = { node: 0, name: "", mode: "" };

/** Any method may be given a block, and keywords that it does not declare arrive as one hash. */
export function matchRubyArguments(signature: Candidate, written: readonly Argument[]): Matching {
  const args = written.filter(({ mode }) => mode !== "trailing");
  const asKeywords = matchArguments(signature, args);
  // `name=` may come from `attr_writer`, which declares no parameter.
  if (signature.decl.name.endsWith("=")) return { ...asKeywords, fits: true };
  if (asKeywords.fits || !args.some(({ name }) => name)) return asKeywords;
  return { ...asKeywords, fits: matchArguments(signature, [...args.filter(({ name }) => !name), HASH]).fits };
}
