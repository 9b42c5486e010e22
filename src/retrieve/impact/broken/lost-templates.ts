// Code that still renders, extends or includes a template that the diff has removed or moved.
import { posix } from "node:path";
import { FRAMEWORKS } from "../../../ingest/frameworks/registry.js";
import { clip } from "../../text.js";
import type { WorkspaceView } from "../../view.js";
import { type LostRequest, writes } from "../changed-links.js";
import type { Diff } from "../diff.js";
import { type BrokenSource, type Finding, LONGEST_TEXT } from "./finding.js";

const LINES_AROUND = 3;
const ALLOWS_FOR_NONE = /ignore.?missing|includeIf|\bexists\b|DoesNotExist|Template\w*NotFound|MissingTemplate/i;
/** As in `@Twig/error.html.twig` and `mail::layout`. */
const OF_A_PACKAGE = /^@|::/;

export const lostTemplates: BrokenSource = (view, diff) =>
  diff.lostRequests.flatMap((lost): Finding[] => {
    const { file, line, lines, was } = lost;
    if (was.kind !== "renders") return [];
    const doubt = doubtOf(view, diff, lost);
    const text = clip(lines[line - 1].trim(), LONGEST_TEXT);
    return [{ file, line, text, reason: `${was.label} is gone`, ...(doubt && { doubt }) }];
  });

function doubtOf({ graph }: WorkspaceView, diff: Diff, { line, lines, was }: LostRequest): string | undefined {
  const name = was.label.replace(/^\S+ /, "");
  if (was.confidence !== "exact" || !writes(lines, name)) return "it means another template, since it does not spell the name";
  const around = lines.slice(Math.max(0, line - 1 - LINES_AROUND), line + LINES_AROUND);
  if (around.some((text) => ALLOWS_FOR_NONE.test(text))) return "the code around them allows for it";
  // `form.html.erb` may have become `form.html.haml`, which the same name finds and no rule reads.
  const stemOf = (path: string): string => path.replace(/\.[^/]*$/, "");
  const lostFile = diff.before.get(was.to!)!.file;
  const isRewritten = [...diff.texts.values()].some(
    ({ path, oldText }) => oldText === undefined && stemOf(path) === stemOf(lostFile),
  );
  if (isRewritten && !name.endsWith(posix.extname(lostFile)))
    return "a file of the same name in another language takes its place";
  const [folder] = name.includes("/") ? name.split("/") : [];
  const isLibrarys =
    OF_A_PACKAGE.test(name) ||
    FRAMEWORKS.some(({ shippedTemplates }) => shippedTemplates?.test(name)) ||
    (folder && graph.unboundReferences(folder).some(({ kind, confidence }) => kind === "import" && confidence === "external"));
  return isLibrarys ? "a library has a template of that name" : undefined;
}
