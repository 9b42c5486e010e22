// How each tool is spelled on the command line.

export interface ToolCommand {
  readonly name: string;
  readonly tool: string;
  readonly description: string;
  /** In commander's syntax, each named like the tool's argument. Several words for one text are joined. */
  readonly positionals: readonly string[];
  readonly examples: readonly string[];
  readonly adjust?: (args: Record<string, unknown>) => Record<string, unknown>;
}

export const TOOL_COMMANDS: readonly ToolCommand[] = [
  {
    name: "search",
    tool: "search_code",
    description: "Find symbols by meaning or name, or lines by regular expression",
    positionals: ["[query...]"],
    examples: ['search "where is the tax rounded"', "search 'Cart*' --mode name --kind class"],
  },
  {
    name: "context",
    tool: "context",
    description: "Print the source that a task needs, within a token budget",
    positionals: ["[task...]"],
    examples: ['context "the cart total has the wrong tax" --budget-tokens 2000'],
  },
  {
    name: "symbol",
    tool: "get_symbol",
    description: "Describe one symbol: signature, docs, members, hierarchy, notes, source",
    positionals: ["[symbol]"],
    examples: ["symbol Cart.total --source", "symbol src/pay.ts:3:15"],
  },
  {
    name: "refs",
    tool: "find_references",
    description: "List a symbol's callers, callees, references, implementations, subtypes or supertypes",
    positionals: ["[symbol]"],
    examples: ["refs Cart.total", "refs Discount --relation implementations"],
  },
  {
    name: "impact",
    tool: "impact",
    description: "Show what a change to symbols, files or a git diff can affect",
    positionals: ["[symbols...]"],
    examples: ["impact taxFor --depth 2", "impact --diff main --tests"],
  },
  {
    name: "path",
    tool: "find_path",
    description: "Show the shortest chains of calls from one symbol to another",
    positionals: ["[from]", "[to]"],
    examples: ["path pay taxFor"],
  },
  {
    name: "file",
    tool: "get_file",
    description: "Outline a file, with what it uses and what uses it",
    positionals: ["[path]"],
    examples: ["file src/cart.ts --direction in"],
  },
  {
    name: "map",
    tool: "module_map",
    description: "Show the workspace's modules and how they depend on each other",
    positionals: ["[module]"],
    examples: ["map --budget-tokens 1000"],
  },
  {
    name: "query",
    tool: "query_graph",
    description: "Run a read-only Cypher query; without one, describe the schema",
    positionals: ["[query...]"],
    examples: [`query "MATCH (a)-[:CALLS]->(b {name: 'taxFor'}) RETURN a.name"`],
  },
  {
    name: "notes",
    tool: "notes",
    description: "Add, update, delete, list or search notes",
    positionals: ["[action]", "[words...]"],
    examples: ['notes add "rounds half up" --target taxFor', "notes search rounding", "notes delete k3f9qa"],
    adjust: ({ words, action = "list", ...args }) => {
      const meaning = action === "search" ? "query" : action === "delete" || (action === "update" && !args.id) ? "id" : "text";
      return { ...args, action, ...(words !== undefined && { [action === "list" ? "target" : meaning]: words }) };
    },
  },
  {
    name: "status",
    tool: "status",
    description: "Show what is indexed, what was skipped and what could not be parsed",
    positionals: [],
    examples: ["status --diagnostics"],
  },
];

/** For the arguments whose names say enough to an agent, and so have no description in their schema. */
export const FLAG_HELP: Readonly<Record<string, string>> = {
  limit: "show at most this many rows (default: about 2,000 tokens' worth)",
  offset: "skip this many rows",
  source: "print the source",
  inherited: "list inherited members too",
  files: "a changed file or folder",
  symbols: "a symbol to start from",
  depth: "how many steps to follow (default: 3; with --tests, all)",
  explain: "say why each result is there",
  max_depth: "the most steps in a chain",
  min_confidence: "the weakest references to list",
  budget_tokens: "the most tokens to print",
  diagnostics: "add how references were bound, per language",
  language: "only this language",
  kind: "only this kind of symbol",
};
