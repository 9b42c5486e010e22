// The places that a task points at: stack frames, compiler messages and plain paths.
import { nameOf } from "../../base/paths.js";
import type { Graph, GraphFile } from "../../graph/graph.js";

export interface Place {
  readonly file: GraphFile;
  readonly line?: number;
}

/** `a/b.ts:12`, `"a/b.py", line 12`, `B.cs:line 12`, `b.cpp(12)`, `b.php on line 12`, `a/b.ts#L12`, or a path alone. */
const PLACE = /(?<![\w@$+./\\-])([\w@$+./\\-]{1,300}\.[A-Za-z]\w{0,9})(?:(?::|\(|#L|"?,? (?:on )?line |:line )(\d+))?/g;
/** A frame in a library may share its file's name with one of ours. */
const FOREIGN_FOLDER = /(?:^|\/)(?:node_modules|site-packages|dist-packages)\//;
const MAX_PLACES = 30;

const namesakes = new WeakMap<readonly GraphFile[], Map<string, GraphFile[]>>();

export function placesIn(graph: Graph, task: string): Place[] {
  const places: Place[] = [];
  const filesByPath = new Map<string, GraphFile | undefined>();
  for (const [, written, line] of task.matchAll(PLACE)) {
    if (places.length === MAX_PLACES) break;
    if (!filesByPath.has(written)) filesByPath.set(written, fileAt(graph, written));
    const file = filesByPath.get(written);
    if (file) places.push({ file, line: Number(line) >= 1 && Number(line) <= file.lineCount ? Number(line) : undefined });
  }
  return places;
}

/** A trace may come from another machine, so its path may be longer or shorter than ours. */
export function fileAt(graph: Graph, written: string): GraphFile | undefined {
  const path = written.replaceAll("\\", "/");
  const steps = path.split("/").filter((step) => step && step !== "." && step !== "..");
  const least = FOREIGN_FOLDER.test(path) ? 2 : 1;
  for (let first = 0; first <= steps.length - least; first++) {
    const file = graph.file(steps.slice(first).join("/"));
    if (file) return file;
  }
  let files = filesByName(graph).get(steps.at(-1)!) ?? [];
  for (let length = 1; length <= steps.length; length++) {
    const tail = `/${steps.slice(-length).join("/")}`;
    files = files.filter((file) => file.path.endsWith(tail));
    if (files.length === 0 || (files.length === 1 && length >= least)) return files[0];
  }
  return undefined;
}

function filesByName(graph: Graph): Map<string, GraphFile[]> {
  const files = graph.files();
  let byName = namesakes.get(files);
  if (byName) return byName;
  namesakes.set(files, (byName = new Map()));
  for (const file of files)
    (byName.get(nameOf(file.path)) ?? byName.set(nameOf(file.path), []).get(nameOf(file.path))!).push(file);
  return byName;
}
