import { describeRoot } from "../base/paths.js";
import type { Settings } from "../config/settings.js";
import { RequestError } from "../base/errors.js";
import { count } from "../retrieve/text.js";

/** Prose and data are indexed too, but a workspace that has nothing else is most likely the wrong folder. */
export function noSourceFiles({ root, gitignore }: Settings, skipped: number): RequestError {
  const steps = [
    "Check that --workspace names the project's folder",
    gitignore && "if a .gitignore hides the sources, pass --no-gitignore",
    'for other file extensions, set "extensions" in graphrag.json',
    skipped > 0 && `status says why ${count(skipped, "file was", "files were")} skipped`,
  ];
  return new RequestError(`No source files were found in ${describeRoot(root)}. ${steps.filter(Boolean).join("; ")}.`);
}
