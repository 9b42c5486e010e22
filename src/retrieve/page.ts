// One page of a long list. Text and JSON show the same rows, so `offset` means the same in both.
import { estimateTokens } from "./tokens.js";

/** What a list may cost when the request gives no `limit`. */
export const LIST_TOKENS = 2000;
/** What it may cost with one. The rest of the answer's ceiling is room for the heading and the estimate's error. */
const LONG_LIST_TOKENS = 16_000;

export interface Paging {
  readonly limit?: number;
  readonly offset?: number;
}

/**
 * The rows from `offset` on, until `limit` or the token budget. Only items on the page are turned into rows, so a list of
 * thousands stays cheap. `textOf` gives about what a row adds to the text.
 */
export function takePage<Item, Row>(
  items: readonly Item[],
  { limit, offset = 0 }: Paging,
  toRow: (item: Item) => Row,
  textOf: (row: Row, previous: Row | undefined) => string,
  budgetTokens = LIST_TOKENS,
): Row[] {
  const rows: Row[] = [];
  let left = limit === undefined ? budgetTokens : LONG_LIST_TOKENS;
  for (let index = offset; index < items.length && rows.length !== limit; index++) {
    const row = toRow(items[index]);
    left -= estimateTokens(textOf(row, rows.at(-1))) + 1;
    if (left < 0 && rows.length) break;
    rows.push(row);
  }
  return rows;
}
