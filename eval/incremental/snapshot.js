// Everything that a graph and its tables say, as lines of text with ids in place of numbers, so that two can be compared.
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";

const TABLE_QUERIES = [
  "SELECT 'file', * EXCLUDE (ref) FROM files",
  `SELECT 'symbol', s.* EXCLUDE (ref, file_ref, parent, container), p.id, c.id
   FROM symbols s LEFT JOIN symbols p ON p.ref = s.parent LEFT JOIN symbols c ON c.ref = s.container`,
  ...["references", "edges"].map(
    (table) => `SELECT '${table}', r.* EXCLUDE (file_ref, source, target), s.id, t.id
      FROM "${table}" r LEFT JOIN symbols s ON s.ref = r.source LEFT JOIN symbols t ON t.ref = r.target`,
  ),
];

export async function snapshot(indexer, { withTables = false } = {}) {
  const { graph } = indexer;
  const ids = new Map([[-1, "nothing"]]);
  for (const file of graph.files()) for (const ref of file.symbols) ids.set(ref, graph.symbol(ref).id);
  const idOf = (ref) => ids.get(ref) ?? "a dead symbol";
  const placesOf = (references) => references.map(({ file, line, column }) => `${file}:${line}:${column}`).join(" ");
  const lines = [`${graph.symbolCount} symbols, ${graph.referenceCount} references`];
  const unboundNames = new Set();
  for (const file of graph.files()) {
    lines.push(JSON.stringify([file.path, file.language, file.isTest, file.lineCount, file.fingerprint, file.problems]));
    for (const { kind, confidence, line, column, name, from, to } of graph.referencesIn(file)) {
      lines.push(`${file.path}:${line}:${column} ${name}: ${confidence} ${kind} from ${idOf(from)} to ${idOf(to)}`);
      if (to < 0) unboundNames.add(name);
    }
  }
  for (const [ref, id] of [...ids].slice(1)) {
    lines.push(
      JSON.stringify({ ...graph.symbol(ref), ref: idOf(graph.symbolWithId(id)), container: idOf(graph.container(ref)) }),
    );
    lines.push(`${id} holds ${graph.members(ref).map(idOf)} and is declared as ${graph.declarations(ref).map(idOf)}`);
    lines.push(`${id} is referred to at ${placesOf(graph.referencesTo(ref))}`);
  }
  for (const name of [...graph.names()].sort()) lines.push(`${name} names ${graph.symbolsNamed(name).map(idOf)}`);
  for (const name of unboundNames) lines.push(`${name} is unbound at ${placesOf(graph.unboundReferences(name))}`);
  for (const { file, reason } of indexer.skipped()) lines.push(`${file} is skipped: ${reason}`);
  for (const query of withTables ? TABLE_QUERIES : []) {
    const rows = await indexer.store.sql.read(async (connection) => (await connection.runAndReadAll(query)).getRows());
    for (const row of rows.map((values) => values.join("|")).sort()) lines.push(row);
  }
  return lines;
}

/** The lines that only the updated index has (+) and those that only a fresh one has (-). Empty when the two are equal. */
export async function differencesFromFresh(indexer, settings, options) {
  const fresh = new Indexer(settings, Store.inMemory());
  try {
    await fresh.update("all");
    const [actual, expected] = [await snapshot(indexer, options), await snapshot(fresh, options)];
    if (actual.length === expected.length && actual.every((line, index) => line === expected[index])) return [];
    const only = (sign, lines, others) => lines.filter((line) => !others.has(line)).map((line) => `${sign} ${line}`);
    const differences = [...only("+", actual, new Set(expected)), ...only("-", expected, new Set(actual))];
    return differences.length ? differences : ["the same lines, in another order or number"];
  } finally {
    await fresh.close();
  }
}
