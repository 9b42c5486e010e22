// Runs where the graph is, like a tool, but only the command line asks for it: an agent has `impact` for the same.
import { z } from "zod";
import { flag, nonEmptyText } from "../arguments.js";
import { defineTool } from "../tool.js";

export const checkTool = defineTool({
  name: "check",
  description: "What a diff leaves broken, and the tests to run.",
  input: z.object({ diff: nonEmptyText.default("HEAD"), tests: flag.default(true) }),
  needsNoCode: true,
  hasNoCeiling: true,
  async run(view, { diff, tests }, { signal }) {
    const { checkDiff } = await import("../../retrieve/impact/check.js");
    return checkDiff(view, diff, tests, signal);
  },
  render: (answer) => JSON.stringify(answer),
});
