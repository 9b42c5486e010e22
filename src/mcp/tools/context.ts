import { z } from "zod";
import { CALLABLE_KINDS } from "../../graph/vocabulary.js";
import { renderContext } from "../../retrieve/context/answer.js";
import { takeBudget } from "../../retrieve/page.js";
import { integer, stringList } from "../arguments.js";
import { CEILING_TOKENS } from "../ceiling.js";
import { defineTool } from "../tool.js";

export const contextTool = defineTool({
  name: "context",
  description:
    "Call first, instead of reading files: the source that a task needs, how it connects, and notes, within a token budget. With no task or symbols: a map of the repository.",
  input: z.object({
    task: z.string().optional().describe("In words; include any error message, stack trace or path"),
    symbols: stringList.optional().describe("Names, ids, files or file:line to include"),
    budget_tokens: integer(100).default(4000),
  }),
  async run(workspace, { task, symbols, budget_tokens, room }) {
    const { buildContext } = await import("../../retrieve/context/build-context.js");
    return buildContext(workspace, { task, symbols, budgetTokens: takeBudget({ room }, Math.min(budget_tokens, CEILING_TOKENS)) });
  },
  render: renderContext,
  sighting({ items }) {
    const read = items.filter(({ form, kind }) => form === "body" || (form === "excerpt" && CALLABLE_KINDS.has(kind)));
    return { read: read.map(({ id }) => id), described: items.filter((item) => !read.includes(item)).map(({ id }) => id) };
  },
});
