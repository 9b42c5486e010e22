// Sends a query to the ranker that is made for its kind.
import { type RankOptions, type Ranking, rankSymbols } from "./rank-symbols.js";
import { rankReport } from "./report/rank-report.js";
import { isReport } from "./report/read-report.js";
import type { Searchable } from "./searchable.js";

export function rankQuery(workspace: Searchable, query: string, options: RankOptions = {}): Ranking {
  return (isReport(query) ? rankReport : rankSymbols)(workspace, query, { ...options, isListed: true });
}
