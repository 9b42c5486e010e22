import type { Settings } from "../../config/settings.js";
import type { Graph } from "../../graph/graph.js";
import type { Ranks } from "../../rank/pagerank.js";
import type { SearchIndex } from "../../text/search-index.js";
import type { History } from "./history/history.js";

/** What ranking reads of a workspace. */
export interface Searchable {
  readonly graph: Graph;
  readonly search: SearchIndex;
  readonly ranks: Ranks;
  readonly settings: Pick<Settings, "platform">;
  lines(path: string): readonly string[];
  /** Undefined where there is none, and while it has yet to be read. */
  history?(): History | undefined;
}
