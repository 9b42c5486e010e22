// Prints the test files of `impact --tests` for a test runner: every path and nothing else, however many pages that takes.
import path from "node:path";
import { RequestError } from "../base/errors.js";
import { absolutePathOf, isInside, type Root } from "../base/paths.js";
import { certaintyNote } from "../mcp/impact-text.js";
import type { TestsToRun } from "../retrieve/impact/answer.js";
import type { CallOptions, Workspace } from "../workspace/workspace.js";
import { write } from "./command.js";

const PAGE_SIZE = 500;

export async function printTestPaths(
  workspace: Workspace,
  root: Root,
  args: Record<string, unknown>,
  separator: "\n" | "\0",
  options: CallOptions,
): Promise<void> {
  const [start, limit] = [Number(args.offset ?? 0), Number(args.limit ?? Infinity)];
  const files: string[] = [];
  const reasons: string[] = [];
  let page: TestsToRun;
  do {
    const paging = { offset: start + files.length, limit: Math.min(PAGE_SIZE, limit - files.length) };
    page = JSON.parse(await workspace.call("impact", { ...args, ...paging, format: "json" }, options));
    if ("candidates" in page) throw new RequestError(await workspace.call("impact", args, options));
    files.push(...page.test_files);
    reasons.push(...(page.reasons ?? []).map((reason, index) => `${page.test_files[index]}: ${reason}`));
  } while (page.test_files.length && files.length < Math.min(limit, page.total - start));

  const split = files.find((file) => file.includes(separator));
  if (split) throw new RequestError(`The test file ${JSON.stringify(split)} has a line break in its name. Pass --null.`);
  await write(files.map((file) => asArgument(root, file) + separator).join(""));
  const part = files.length < page.total && `printed ${files.length} of ${page.total} test files, as --limit and --offset ask`;
  for (const remark of [...reasons, page.why_none, part, certaintyNote(page.certain, page.total), ...page.uncertain])
    if (remark) console.error(`graphrag: ${remark}`);
}

/** In a folder of the workspace, a path is given from there. Several folders have no top, so theirs always are. */
function asArgument(root: Root, file: string): string {
  const here = process.cwd();
  const isFromHere = typeof root !== "string" || isInside(root, here);
  const relative = isFromHere ? path.relative(here, absolutePathOf(root, file)).replaceAll(path.sep, "/") : file;
  // Runners read these as options, or as files of options.
  return /^[-@+]/.test(relative) ? `./${relative}` : relative;
}
