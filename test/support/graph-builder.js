// Fills a MemoryGraph by hand, for tests of the graph and the store that should not depend on any language.
import { OutlineBlock, packOutline } from "#dist/graph/outline-block.js";
import { CONFIDENCES, REFERENCE_KINDS } from "#dist/graph/vocabulary.js";
import { hashText } from "#dist/base/hash.js";

/** A symbol is a local id, or an object with `localId` and any other fields. Symbol N stands on line N. */
export function setFile(graph, path, symbols, changes = { addedSymbols: [], removedSymbols: [] }) {
  const all = [{ localId: "", name: path, kind: "file", parent: -1 }, ...symbols.map((s) => (s.localId ? s : { localId: s }))];
  const outline = all.map((symbol, index) => {
    const line = Math.max(index, 1);
    const name = symbol.localId.split(".").at(-1);
    const outer = name === symbol.localId ? 0 : all.findIndex((other) => `${other.localId}.${name}` === symbol.localId);
    const place = { line, column: 1, startLine: line, endLine: line, start: 0, end: 0, otherLines: [] };
    const whole = {
      name,
      kind: "function",
      modifiers: 0,
      parent: Math.max(outer, 0),
      signature: "",
      doc: "",
      ...place,
      ...symbol,
    };
    return { ...whole, nameHash: hashText(whole.name), idHash: hashText(whole.localId) };
  });
  const traits = {
    language: "plain",
    hasNoCode: false,
    isTest: false,
    isGenerated: false,
    lineCount: all.length,
    fingerprint: "",
    problems: [],
  };
  return graph.setFile({ path, ...traits, revision: graph.version + 1 }, new OutlineBlock(packOutline(outline)), changes);
}

/** A reference is `{ from, to, kind, confidence, name }`, with ids. Reference N stands on line N. */
export function setReferences(graph, path, references) {
  const indexOf = (id) => graph.fileOf(graph.symbolWithId(id)).symbols.indexOf(graph.symbolWithId(id));
  const rows = references.flatMap(({ from, to, kind = "call", confidence = to ? "exact" : "name_only" }, n) => [
    ...[REFERENCE_KINDS.indexOf(kind), CONFIDENCES.indexOf(confidence), n + 1, 1, n, indexOf(from)],
    ...(to ? [n, indexOf(to)] : [-1, -1]),
  ]);
  graph.setReferences(graph.file(path), {
    references: Int32Array.from(rows),
    names: references.map(({ name, to }) => name ?? graph.name(graph.symbolWithId(to))),
    targetFiles: references.map(({ to }) => (to ? graph.fileOf(graph.symbolWithId(to)).path : path)),
  });
}
