// How to run each program, and how to put the same question to each. A row that a program has no tool for is left out.
import path from "node:path";

export const ENTRY_POINT = path.resolve(import.meta.dirname, "../../dist/cli/main.js");
const cypher = (query) => ["query_graph", { query }];

export function graphrag(flags) {
  const run = (command, { root, home }) => [
    process.execPath,
    ENTRY_POINT,
    command,
    "-w",
    root,
    "--data-dir",
    path.join(home, "data"),
    ...flags,
  ];
  return {
    name: "graphrag",
    index: (place) => run("index", place),
    serve: (place) => run("serve", place),
    indexFolder: ({ home }) => path.join(home, "data/index"),
    tools: {
      "search_code, name": ({ name }) => ["search_code", { query: name }],
      "search_code, words": ({ words }) => ["search_code", { query: words }],
      "search_code, report of 2,000 words": ({ report }) => ["search_code", { query: report }],
      context: ({ task }) => ["context", { task }],
      get_symbol: ({ name }) => ["get_symbol", { symbol: name }],
      find_references: ({ name }) => ["find_references", { symbol: name }],
      "impact, depth 3": ({ name }) => ["impact", { symbols: [name], depth: 3 }],
      find_path: ({ id, callerId }) => ["find_path", { from: callerId, to: id }],
      get_file: ({ file }) => ["get_file", { path: file }],
      module_map: () => ["module_map", {}],
      "query_graph, one hop": ({ name }) => cypher(`MATCH (a)-[:CALLS]->(b {name: '${name}'}) RETURN a.name, a.file`),
      "query_graph, five hops": ({ name }) => cypher(`MATCH (a)-[:CALLS*1..5]->(b {name: '${name}'}) RETURN DISTINCT a.id`),
      "query_graph, dead code": () => cypher("MATCH (f:Function) WHERE NOT EXISTS { (f)<-[:CALLS]-() } RETURN f.id LIMIT 100"),
      status: () => ["status", {}],
    },
  };
}

/** Kept off the network, and with the shortest wait after an edit that it allows. */
export function colbymchenry(command) {
  return {
    name: "@colbymchenry/codegraph",
    env: {
      DO_NOT_TRACK: "1",
      CODEGRAPH_TELEMETRY: "0",
      CODEGRAPH_NO_UPDATE_CHECK: "1",
      CODEGRAPH_NO_DOWNLOAD: "1",
      CODEGRAPH_NO_DAEMON: "1",
      CODEGRAPH_WATCH_DEBOUNCE_MS: "100",
      CODEGRAPH_MCP_TOOLS: "explore,node,search,callers,impact,status",
    },
    index: ({ root }) => [...command, "init", "--yes", root],
    serve: ({ root }) => [...command, "serve", "--mcp", "--path", root],
    indexFolder: ({ root }) => path.join(root, ".codegraph"),
    tools: {
      "search_code, name": ({ name }) => ["codegraph_search", { query: name }],
      "search_code, words": ({ words }) => ["codegraph_search", { query: words }],
      context: ({ task }) => ["codegraph_explore", { query: task }],
      get_symbol: ({ name }) => ["codegraph_node", { symbol: name }],
      find_references: ({ name }) => ["codegraph_callers", { symbol: name }],
      "impact, depth 3": ({ name }) => ["codegraph_impact", { symbol: name, depth: 3 }],
      status: () => ["codegraph_status", {}],
    },
  };
}

/** Its server does not watch, so an edit is followed by a build, which is incremental. */
export function optave(command) {
  const index = ({ root }) => [...command, "build", root, "--no-ast", "--no-complexity", "--no-cfg", "--no-dataflow"];
  return {
    name: "@optave/codegraph",
    env: { NO_UPDATE_CHECK: "1" },
    index,
    afterEdit: index,
    serve: () => [...command, "mcp"],
    indexFolder: ({ root }) => path.join(root, ".codegraph"),
    tools: {
      "search_code, name": ({ name }) => ["where", { target: name }],
      get_symbol: ({ name }) => ["context", { name }],
      find_references: ({ name }) => ["query", { name, depth: 1 }],
      "impact, depth 3": ({ name }) => ["fn_impact", { name, depth: 3 }],
      find_path: ({ name, callerName }) => ["path", { from: callerName, to: name }],
      get_file: ({ file }) => ["file_deps", { file }],
      module_map: () => ["module_map", {}],
    },
  };
}
