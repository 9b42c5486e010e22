// Writes what was fitted as source.
import fs from "node:fs";
import path from "node:path";
import { format, resolveConfig } from "prettier";

const FOLDER = path.join(import.meta.dirname, "../../src/retrieve/search");

const rounded = (weights) =>
  JSON.stringify(
    weights,
    (_, value) => (ArrayBuffer.isView(value) ? [...value] : typeof value === "number" ? Number(value.toFixed(2)) : value),
    2,
  );

async function writeSource(name, source) {
  const filepath = path.join(FOLDER, name);
  fs.writeFileSync(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }));
}

export function writeWords(stems, weights) {
  return writeSource(
    "fitted-words.ts",
    `// Written by eval/ranker/main.js --words. The signals depend on these, so build and fit the ranking again after that.
    import type { FittedWeights } from "./columns.js";

    /** The logarithm of a term's weight is the sum of its traits with these. */
    export const TERM_WEIGHTS: FittedWeights = ${rounded(weights)};

    /** The stems that most projects' messages have, the commonest first. */
    export const COMMON_STEMS: readonly string[] = \`${stems.join(" ").replace(/(.{1,120})(?: |$)/g, "\n  $1")}\`.trim().split(/\\s+/);`,
  );
}

export function writeWeights({ first, second }, history) {
  return writeSource(
    "fitted.ts",
    `// Written by eval/ranker/main.js, which fits these on mined commits. Run it again after changing a signal.
    import type { FittedWeights } from "./columns.js";
    import type { Network } from "./report/network.js";

    /** For a report's candidates, each by itself. */
    export const FIRST_LOOK: FittedWeights = ${rounded(first)};

    /** With the chances that the first look gave to their neighbours. */
    export const SECOND_LOOK: Network = ${rounded(second)};

    export const HISTORY: FittedWeights = ${rounded(history)};`,
  );
}
