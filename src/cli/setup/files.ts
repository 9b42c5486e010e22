// Applies edits to the clients' files. All are worked out before any is written, so a refusal leaves nothing half done.
import fs from "node:fs";
import path from "node:path";
import { messageOf, RequestError } from "../../base/errors.js";
import { isInside } from "../../base/paths.js";
import { replaceFile } from "../../base/replace-file.js";
import { namesIn } from "../../ingest/files/read.js";
import { refusal } from "./json-file.js";

export interface Edit {
  readonly file: string;
  /** The folder that the file may not leave. */
  readonly root?: string;
  readonly change: (file: string, text: string) => string;
}

/** Gives the files that changed. */
export function editFiles(edits: readonly Edit[]): string[] {
  const texts = new Map<string, { readonly edit: Edit; readonly before: string; readonly after: string }>();
  for (const edit of edits) {
    attempt(edit.file, () => {
      const target = realPathOf(edit.file);
      const before = texts.get(target)?.before ?? (fs.existsSync(target) ? readStrictly(target) : "");
      const after = edit.change(edit.file, texts.get(target)?.after ?? before);
      // A cloned repository could point a link at any file of the user's.
      if (after !== before && edit.root && !isInside(edit.root, target))
        throw refusal(edit.file, "a link leads it out of the project");
      texts.set(target, { edit: texts.get(target)?.edit ?? edit, before, after });
    });
  }
  const changed = [...texts].filter(([, { before, after }]) => before !== after);
  for (const [target, { edit, after }] of changed)
    attempt(edit.file, () => (after ? replace(target, after) : remove(target, edit.root)));
  return changed.map(([, { edit }]) => edit.file);
}

const readStrictly = (file: string): string =>
  new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(file));

function realPathOf(file: string): string {
  return fs.existsSync(file) ? fs.realpathSync(file) : path.join(realPathOf(path.dirname(file)), path.basename(file));
}

/** In one step, keeping its mode. */
function replace(file: string, text: string): void {
  const draft = `${file}.${process.pid}.tmp`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  try {
    fs.writeFileSync(draft, text, { mode: fs.statSync(file, { throwIfNoEntry: false })?.mode });
    replaceFile(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** With the folders that held nothing else: those in the project, or a skill's own. */
function remove(file: string, root: string | undefined): void {
  fs.rmSync(file);
  const isOurs = (folder: string): boolean => (root ? folder !== root : path.basename(folder) === "graphrag");
  for (let folder = path.dirname(file); isOurs(folder) && !namesIn(folder).length; folder = path.dirname(folder))
    fs.rmdirSync(folder);
}

function attempt(file: string, step: () => void): void {
  try {
    step();
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw new RequestError(`${file} cannot be edited (${messageOf(error)}). Run without --write and edit it yourself.`);
  }
}
