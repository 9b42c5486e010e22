// The notations for symbols that languages' own tools have. It is apart from registry.ts so that a query loads no extractor.
import type { IdNotation } from "../../graph/foreign-id.js";
import { documentationIds } from "./csharp/documentation-id.js";

const NOTATIONS: readonly IdNotation[] = [documentationIds];

export function notationOf(written: string): IdNotation | undefined {
  return NOTATIONS.find(({ prefix }) => prefix.test(written));
}
