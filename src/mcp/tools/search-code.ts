import { z } from "zod";
import { renderHits } from "../../retrieve/search/hits.js";
import { flag, nonEmptyText, paging } from "../arguments.js";
import { defineTool } from "../tool.js";

export const searchCodeTool = defineTool({
  name: "search_code",
  description:
    "Find where something is, instead of grep: by name, question, route, error or whole bug report. Ranked, with each hit's signature and best line.",
  input: z.object({
    query: z.string().regex(/\S/, "must not be blank"),
    mode: z.enum(["auto", "name", "regex"]).optional().describe("name: with * and ?; regex: over source lines"),
    kind: nonEmptyText.optional().describe("function, method, class, type, route, section…"),
    language: nonEmptyText.optional(),
    path: nonEmptyText.optional().describe("Folder, file or glob"),
    explain: flag.optional().describe("Show score parts"),
    ...paging,
  }),
  async run(workspace, request, call) {
    const { searchCode } = await import("../../retrieve/search/search-code.js");
    // Spaces are part of a regular expression.
    return searchCode(
      workspace,
      { ...request, query: request.mode === "regex" ? request.query : request.query.trim() },
      call.signal,
    );
  },
  render: (answer, request) => renderHits(answer, request.offset),
});
