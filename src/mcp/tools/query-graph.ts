import { z } from "zod";
import type { QueryAnswer } from "../../cypher/code-graph/answer.js";
import type { SchemaDescription } from "../../cypher/code-graph/description.js";
import { DEFAULT_TIMEOUT_MS, MAX_ROWS, MAX_TIMEOUT_MS } from "../../cypher/limits.js";
import { integer, paging } from "../arguments.js";
import { count, joinLines } from "../../retrieve/text.js";
import { defineTool } from "../tool.js";

export const queryGraphTool = defineTool({
  name: "query_graph",
  isThorough: true,
  description:
    "Read-only Cypher over the code graph, for what no other tool answers: dead code, cycles, layering rules, largest classes. " +
    "Call without a query for the schema and examples.",
  input: z.object({
    query: z.string().optional().describe("e.g. MATCH (a)-[:CALLS]->(b:Method {name: 'save'}) RETURN a.id"),
    parameters: z.string().optional().describe("JSON object of $name values"),
    limit: integer(1, MAX_ROWS).optional().describe("Most rows shown"),
    offset: paging.offset,
    timeout_ms: integer(1, MAX_TIMEOUT_MS).optional().describe(`Default ${DEFAULT_TIMEOUT_MS}`),
  }),
  async run(workspace, request, call): Promise<QueryAnswer | SchemaDescription> {
    const { answerQuery } = await import("../../cypher/code-graph/answer.js");
    return answerQuery(workspace, request, call.signal);
  },
  render: (answer, { offset }) => ("rows" in answer ? renderRows(answer, offset) : renderSchema(answer)),
});

function renderRows({ columns, rows, truncated, total, warnings, lines }: QueryAnswer, offset = 0): string {
  const cut = `shows ${rows.length} of ${total ?? "many more"} rows, cut after aggregation and ordering; for the rest use ORDER BY and pass offset ${offset + rows.length}, or a larger limit`;
  return joinLines(
    warnings.map((warning) => `warning: ${warning}`),
    columns.join("\t"),
    lines(),
    truncated ? cut : `${count(rows.length, "row")}${offset ? ` after the first ${offset}` : ""}`,
  );
}

function renderSchema({ labels, relationships, properties, remarks, examples }: SchemaDescription): string {
  const counted = (counts: SchemaDescription["labels"]): string =>
    Object.entries(counts)
      .map(([name, amount]) => `${name} ${amount}`)
      .join(", ");
  return joinLines(
    `Labels: ${counted(labels)}`,
    `Relationships: ${counted(relationships)}`,
    Object.entries(properties).map(([owner, names]) => `${owner} properties: ${names.join(", ")}`),
    remarks,
    "Examples:",
    examples,
  );
}
