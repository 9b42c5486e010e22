// What is measured of each candidate. The weights are fitted, so a signal need only grow with what it measures.
import type { SymbolRef } from "../../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../../graph/vocabulary.js";
import { isMigration } from "../../../rank/roles.js";
import { bodySizeOf, docSizeOf, nameSizeOf } from "../../../text/terms.js";
import { isAside } from "../priors.js";
import type { Evidence } from "./evidence.js";
import { Sheet } from "./sheet.js";
import { addText } from "./text-signals.js";

/** Masses count by their logarithm from here up. */
const MASS_UNIT = 0.02;
const UNUSED_RANK = 1;
const HOLDING_KINDS: ReadonlySet<string> = new Set([...TYPE_KINDS, "file", "namespace", "extension"]);

const byLogarithm = (mass: number): number => Math.log1p(mass / MASS_UNIT) / 4;

export function measure(evidence: Evidence, candidates: readonly SymbolRef[]): Sheet {
  const sheet = new Sheet(evidence, candidates);
  for (const fill of [addText, addNames, addPlaces, addReach, addStanding]) fill(sheet, evidence);
  return sheet;
}

function addNames(sheet: Sheet, { names, named, inherited }: Evidence): void {
  const { types, files } = sheet;
  const { written, plain, bound, counts } = names;
  sheet.add("named.inTitle", (symbol) => written.title.of(symbol));
  sheet.add("named.inProse", (symbol) => written.prose.of(symbol));
  sheet.add("named.plainly", (symbol) => plain.prose.of(symbol));
  sheet.add("named.bound", (symbol) => bound.of(symbol));
  sheet.add("named.boundInTitle", (symbol) => Math.min(bound.of(symbol), written.title.of(symbol)));
  sheet.add("named.often", (symbol) => Math.log1p(counts.of(symbol)));
  sheet.addFor("type.namedInTitle", types, (type) => written.title.of(type));
  sheet.addFor("type.namedPlainly", types, (type) => plain.prose.of(type));
  sheet.addFor("type.namedOften", types, (type) => Math.log1p(counts.of(type)));
  sheet.addFor("type.inherited", types, (type) => inherited.of(type));
  sheet.addPooled("file.namedInTitle", written.title, "raise");
  sheet.addPooled("file.namedInProse", written.prose, "raise");
  sheet.addPooled("file.namedInCode", written.code, "raise");
  sheet.addPooled("file.namedInAll", named, "add", Math.log1p);
  sheet.addFor("file.module", files, (file) => names.modules.of(file.symbols[0]));
}

function addPlaces(sheet: Sheet, { frames, places, messages, quotations }: Evidence): void {
  sheet.add("frame.depth", (symbol) => Math.sqrt(frames.of(symbol)));
  sheet.addPooled("frame.file", frames, "raise");
  sheet.add("frame.line", (symbol, row) => Number(sheet.kinds[row] !== "file" && places.has(symbol)));
  sheet.addFor("file.given", sheet.files, (file) => places.of(file.symbols[0]));
  sheet.add("message.own", (symbol) => Math.sqrt(messages.of(symbol)));
  sheet.addPooled("message.file", messages, "raise", Math.sqrt);
  sheet.add("message.quoted", (symbol) => Math.sqrt(quotations.of(symbol)));
}

function addReach(sheet: Sheet, { called, calledTypes, bridges, named, reach }: Evidence): void {
  sheet.add("calls.fromNamed", (symbol) => byLogarithm(called.of(symbol)));
  sheet.addFor("calls.typeFromNamed", sheet.types, (type) => byLogarithm(calledTypes.of(type)));
  sheet.add("calls.toNamed", (symbol) => Math.log1p(reach.usedBy(symbol).reduce((sum, used) => sum + named.of(used), 0)));
  // A bridge tells most where the code itself lacks the words.
  const text = sheet.columns.get("text.all")!;
  sheet.add("tests.wordless", (symbol, row) => byLogarithm(bridges.tested.of(symbol)) * (1 - text[row]) ** 2);
  sheet.add("tests.further", (symbol) => byLogarithm(bridges.testedFurther.of(symbol)));
  sheet.addFor("tests.twin", sheet.files, (file) => bridges.twins.of(file.symbols[0]));
}

/** What a symbol is, whatever the report says. */
function addStanding(sheet: Sheet, { graph, product, workspace: { search, ranks } }: Evidence): void {
  const { kinds, names, files, types } = sheet;
  const isFunction = kinds.map((kind) => CALLABLE_KINDS.has(kind) || kind === "property");
  sheet.add("prior.function", (_, row) => Number(isFunction[row]));
  sheet.add("prior.constructor", (_, row) => Number(kinds[row] === "constructor"));
  sheet.add("prior.holder", (_, row) => Number(HOLDING_KINDS.has(kinds[row])));
  sheet.add("prior.member", (_, row) => Number(types.rows[row] >= 0));
  // The language calls these by itself, so a report seldom has their names.
  sheet.add("prior.special", (_, row) => Number(names[row].startsWith("__") && kinds[row] !== "constructor"));
  sheet.add("prior.overridden", (symbol, row) =>
    kinds[row] === "method" ? Math.log1p(product.overridesOf(symbol).length) / 2 : 0,
  );
  sheet.add("prior.bridge", (symbol) => Number(!product.has(symbol) || graph.fileOf(symbol).hasNoCode));
  sheet.addFor("prior.aside", files, (file) => Number(isAside(file) || isMigration(file)));
  sheet.add("prior.unused", (symbol, row) => Number(!isFunction[row] && ranks.of(graph.fileOf(symbol).symbols[0]) < UNUSED_RANK));
  sheet.add("prior.size", (symbol, row) => (isFunction[row] ? Math.log1p(bodySizeOf(search.sizes[symbol])) / 4 : 0));
  sheet.add("prior.docSize", (symbol) => Math.log1p(docSizeOf(search.sizes[symbol])) / 4);
  sheet.add("prior.nameSize", (symbol) => Math.log1p(nameSizeOf(search.sizes[symbol])));
  sheet.addFor("prior.fileSize", files, (file) => Math.log(file.symbols.length) / 4);
  sheet.add("prior.references", (symbol) => {
    let count = 0;
    graph.forEachOutgoing(symbol, () => count++);
    return Math.log1p(count) / 3;
  });
  sheet.add("centrality.own", (symbol) => Math.min(3, Math.log1p(ranks.of(symbol))) / 2);
}
