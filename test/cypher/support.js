// A small code graph, built by hand and stored, so that these tests depend on no language's extractor.
import { MemoryGraph } from "#dist/graph/memory-graph.js";
import { Modifier } from "#dist/graph/vocabulary.js";
import { queryGraphTool } from "#dist/mcp/tools/query-graph.js";
import { createInstance } from "#dist/store/database.js";
import { ALL_TABLES, emptyTables } from "#dist/store/schema.js";
import { TableMirror } from "#dist/store/table-mirror.js";
import { setFile, setReferences } from "../support/graph-builder.js";

const SYMBOLS = {
  "src/core/tax.ts": { taxFor: "function", unused: "function", maybeUsed: "function" },
  "src/core/cart.ts": {
    Priced: "interface",
    "Priced.total": "method",
    Cart: "class",
    "Cart.total": "method",
    "Cart.items": "field",
    GiftCart: "class",
  },
  "src/core/extra.ts": { clear: "method" },
  "src/core/tax.d.ts": { taxFor: "function" },
  "src/ui/pay.ts": { pay: "function", "POST /pay": "route" },
  "test/pay.test.ts": { pays: "test" },
};

const REFERENCES = [
  ["cart.ts#Cart.total", "call", "tax.ts#taxFor", "inferred"],
  ["cart.ts#Cart.total", "call", "tax.ts#taxFor"],
  ["cart.ts#Cart.total", "use", "cart.ts#Cart.items"],
  ["cart.ts#Cart.total", "overrides", "cart.ts#Priced.total"],
  ["cart.ts#Cart", "implements", "cart.ts#Priced"],
  ["cart.ts#GiftCart", "extends", "cart.ts#Cart"],
  ["cart.ts", "import", "tax.ts#taxFor"],
  ["cart.ts", "import", "tax.ts"],
  ["cart.ts", "import", "pay.ts"],
  ["extra.ts#clear", "member_of", "cart.ts#Cart"],
  ["tax.d.ts#taxFor", "declares", "tax.ts#taxFor"],
  ["pay.ts", "import", "cart.ts#Cart"],
  ["pay.ts#pay", "call", "cart.ts#Cart.total", "inferred"],
  ["pay.ts#pay", "call", "cart.ts#Priced.total"],
  ["pay.ts#pay", "call", "extra.ts#clear"],
  ["pay.ts#pay", "call", "maybeUsed", "name_only"],
  ["pay.ts#pay", "call", "parse", "external"],
  ["pay.ts#POST /pay", "handles", "pay.ts#pay"],
  ["pay.test.ts#pays", "call", "pay.ts#pay"],
];

function idOf(ending) {
  const [name, local] = ending.split("#");
  const file = Object.keys(SYMBOLS).find((path) => path.endsWith(`/${name}`));
  return file && (local ? `${file}#${local}` : file);
}

export async function openShop() {
  const graph = new MemoryGraph();
  for (const [file, members] of Object.entries(SYMBOLS)) {
    const modifiersOf = (kind) => (kind === "test" ? Modifier.test : 0);
    setFile(
      graph,
      file,
      Object.entries(members).map(([localId, kind]) => ({ localId, kind, modifiers: modifiersOf(kind) })),
    );
  }
  const references = REFERENCES.map(([from, kind, to, confidence]) => {
    return { from: idOf(from), kind, to: idOf(to), confidence, name: idOf(to) ? undefined : to };
  });
  for (const file of Object.keys(SYMBOLS))
    setReferences(
      graph,
      file,
      references.filter(({ from }) => from.split("#")[0] === file),
    );
  const refOf = (ending) => graph.symbolWithId(idOf(ending));

  const connection = await (await createInstance(":memory:", { threads: "1" })).connect();
  await connection.run(emptyTables(...ALL_TABLES));
  const mirror = new TableMirror(graph);
  mirror.followRanks({ isCurrent: true, of: (symbol) => (symbol === refOf("tax.ts#taxFor") ? 0.25 : 0) });
  mirror.replaceModules(graph.files().map((file) => ({ file: file.symbols[0], module: file.path.split("/").at(-2) })));
  const note = { id: "k3", text: "rounds per line", target: null, state: "current", tags: [], created: "", updated: "" };
  mirror.replaceNotes([{ ...note, symbol: refOf("cart.ts#Cart.total") }]);
  mirror.startOver();
  while (mirror.isBehind) await mirror.step(connection);

  const languageOf = () => ({ family: "plain", conventions: {} });
  const view = {
    root: "/projects/shop",
    graph,
    lines: () => [],
    languageOf,
    skippedSources: () => [],
    sql: { read: (query) => query(connection) },
  };
  const ask = (query, more = {}, signal = new AbortController().signal) =>
    queryGraphTool.run(view, { query, ...more }, { id: "", signal });
  return {
    ask,
    rows: async (query, more) => (await ask(query, more)).rows,
    text: async (query, more) => queryGraphTool.render(await ask(query, more), { query, ...more }),
  };
}
