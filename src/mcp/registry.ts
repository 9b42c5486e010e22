// Every tool, in the order in which clients list them. The handshake waits for this module, so a tool's file imports what is
// heavy (the database, the tokenizer, the stemmer, the parser) inside `run`.
import { UsageError } from "../base/errors.js";
import type { Tool } from "./tool.js";
import { contextTool } from "./tools/context.js";
import { findPathTool } from "./tools/find-path.js";
import { findReferencesTool } from "./tools/find-references.js";
import { getFileTool } from "./tools/get-file.js";
import { getSymbolTool } from "./tools/get-symbol.js";
import { impactTool } from "./tools/impact.js";
import { moduleMapTool } from "./tools/module-map.js";
import { notesTool } from "./tools/notes.js";
import { searchCodeTool } from "./tools/search-code.js";
import { queryGraphTool } from "./tools/query-graph.js";
import { statusTool } from "./tools/status.js";

export const TOOLS: readonly Tool[] = [
  searchCodeTool,
  contextTool,
  getSymbolTool,
  findReferencesTool,
  impactTool,
  findPathTool,
  getFileTool,
  moduleMapTool,
  queryGraphTool,
  notesTool,
  statusTool,
];

export class UnknownTool extends UsageError {}

export function toolNamed(name: string, tools: readonly Tool[] = TOOLS): Tool {
  const tool = tools.find((other) => other.name === name);
  if (!tool) throw new UnknownTool(`There is no tool "${name}". The tools are: ${TOOLS.map((other) => other.name).join(", ")}.`);
  return tool;
}
