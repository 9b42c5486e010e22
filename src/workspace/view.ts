// What a tool may know of an open workspace. It matches the disk when the tool starts, and holds still while it runs.
import type { Graph } from "../graph/graph.js";

export interface WorkspaceView {
  readonly root: string;
  readonly graph: Graph;
  /** The text of an indexed file, split into lines. Throws RequestError for any other path. */
  lines(path: string): readonly string[];
}
