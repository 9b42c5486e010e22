// A small code graph in the store's own tables, so that these tests depend on no language's extractor.
import { quote } from "#dist/cypher/compile/context.js";
import { queryGraphTool } from "#dist/mcp/tools/query-graph.js";
import { createInstance } from "#dist/store/database.js";
import { ALL_TABLES, emptyTables } from "#dist/store/schema.js";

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

export async function openShop() {
  const connection = await (await createInstance(":memory:", { threads: "1" })).connect();
  await connection.run(emptyTables(...ALL_TABLES));
  const insert = (table, row) => {
    const values = Object.values(row).map((value) => (typeof value === "string" ? quote(value) : value));
    return connection.run(`INSERT INTO "${table}" (${Object.keys(row).join(", ")}) VALUES (${values.join(", ")})`);
  };
  const symbols = [];
  const find = (ending) => symbols.find(({ id }) => id.endsWith(`/${ending}`));
  for (const [file, members] of Object.entries(SYMBOLS)) {
    const common = { file_ref: symbols.length, file, language: "typescript", is_test: file.startsWith("test/") };
    const add = (id, name, qualifiedName, kind, parent) => {
      const line = symbols.length - common.file_ref + 1;
      const place = { line, start_line: line, end_line: line + 2 };
      symbols.push({ ref: symbols.length, id, name, qualified_name: qualifiedName, kind, parent, modifiers: 0, ...place, ...common });
    };
    add(file, file, file, "file", -1);
    for (const [name, kind] of Object.entries(members)) {
      const owner = symbols.find(({ id }) => id === `${file}#${name.split(".")[0]}`);
      add(`${file}#${name}`, name.split(".").at(-1), name, kind, owner?.ref ?? common.file_ref);
    }
    await insert("files", { ref: common.file_ref, path: file, language: common.language });
    await insert("modules", { file_ref: common.file_ref, module: file.split("/").at(-2) });
  }
  for (const symbol of symbols) await insert("symbols", symbol);
  const refer = (from, kind, to, confidence = "exact") => {
    const ends = { file_ref: find(from).file_ref, source: find(from).ref, target: find(to)?.ref ?? -1 };
    return insert("references", { ...ends, kind, confidence, name: find(to)?.name ?? to });
  };
  for (const reference of REFERENCES) await refer(...reference);
  await insert("ranks", { ref: find("tax.ts#taxFor").ref, rank: 0.25 });
  await insert("notes", { id: "k3", text: "rounds per line", symbol: find("cart.ts#Cart.total").ref, state: "current" });

  const view = { root: "/projects/shop", graph: { version: 1 }, sql: { read: (query) => query(connection) } };
  const ask = (query, more = {}, signal = new AbortController().signal) => queryGraphTool.run(view, { query, ...more }, { id: "", signal });
  return {
    connection,
    ask,
    rows: async (query, more) => (await ask(query, more)).rows,
    text: async (query, more) => queryGraphTool.render(await ask(query, more)),
    addReference: async (...reference) => {
      await refer(...reference);
      view.graph.version++;
    },
  };
}
