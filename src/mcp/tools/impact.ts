import { z } from "zod";
import { joinLines, pageNote } from "../../retrieve/text.js";
import { flag, integer, nonEmptyText, paging, stringList } from "../arguments.js";
import { affectedLine, certaintyNote, renderImpact } from "../impact-text.js";
import { defineTool } from "../tool.js";

export const impactTool = defineTool({
  name: "impact",
  isThorough: true,
  description:
    "What a change can break: callers by depth, entry points, tests to run. Give symbols or files before editing, or diff afterwards, which adds the sites left broken.",
  input: z
    .object({
      symbols: stringList.optional(),
      files: stringList.optional(),
      diff: nonEmptyText.optional().describe("git revision or range; HEAD is uncommitted work"),
      depth: integer(1, 100).optional(),
      tests: flag.optional().describe("list only test files"),
      explain: flag.optional().describe("with tests: why each"),
      ...paging,
    })
    .refine(
      ({ symbols, files, diff }) => symbols?.length || files?.length || diff,
      'impact needs "symbols", "files" or "diff" (a git revision, such as HEAD).',
    ),
  async run(view, request, { signal }) {
    const { findImpact } = await import("../../retrieve/impact/find-impact.js");
    return findImpact(view, request, affectedLine, signal);
  },
  render(answer, request) {
    if (!("test_files" in answer)) return renderImpact(answer, request);
    const { test_files: files, reasons, certain, total, uncertain } = answer;
    const lines = files.map((file, index) => (reasons ? `${file}  ${reasons[index]}` : file));
    return joinLines(
      answer.why_none ?? lines,
      certaintyNote(certain, total),
      pageNote(files.length, total, request.offset),
      uncertain,
    );
  },
  sighting: ({ changed }) => ({ asked: changed.map(({ id }) => id) }),
});
