import { z } from "zod";
import { CALLABLE_KINDS } from "../../graph/vocabulary.js";
import { renderContext } from "../../retrieve/context/answer.js";
import { budgetIn, spend } from "../../retrieve/page.js";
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
    const budgetTokens = budgetIn(room, Math.min(budget_tokens, CEILING_TOKENS));
    const answer = buildContext(workspace, { task, symbols, budgetTokens });
    spend(room, answer.tokens);
    return answer;
  },
  render: renderContext,
  sighting({ items }) {
    const read = items.filter(({ form, kind }) => form === "body" || (form === "excerpt" && CALLABLE_KINDS.has(kind)));
    return { read: read.map(({ id }) => id), described: items.filter((item) => !read.includes(item)).map(({ id }) => id) };
  },
});
