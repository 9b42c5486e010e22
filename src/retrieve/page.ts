// One page of a long list. Text and JSON show the same rows, so `offset` means the same in both.
import { estimateTokens } from "./tokens.js";

/** What a list may cost when the request gives no `limit`. */
export const LIST_TOKENS = 2000;
/** What it may cost with one. It is an estimate, so it errs on the large side, and `Room` brings it down where it must. */
const LONG_LIST_TOKENS = 12_000;

/** Shared by the pages of one answer, so that an answer that came out too long can be made again with shorter ones. */
export interface Room {
  /** The most that any one page may cost. */
  readonly tokens: number;
  /** What the dearest page did cost. */
  spent: number;
}

export interface Paging {
  readonly limit?: number;
  readonly offset?: number;
  readonly room?: Room;
}

/** With `spend`, also for what is no list but can be made shorter all the same. */
export function budgetIn(room: Room | undefined, wantedTokens: number): number {
  return Math.min(wantedTokens, room?.tokens ?? Infinity);
}

export function spend(room: Room | undefined, tokens: number): void {
  if (room) room.spent = Math.max(room.spent, budgetIn(room, tokens));
}

/**
 * The rows from `offset` on, until `limit` or the token budget. Only items on the page are turned into rows, so a list of
 * thousands stays cheap. `textOf` gives about what a row adds to the text.
 */
export function takePage<Item, Row>(
  items: readonly Item[],
  { limit, offset = 0, room }: Paging,
  toRow: (item: Item) => Row,
  textOf: (row: Row, previous: Row | undefined) => string,
  budgetTokens = LIST_TOKENS,
): Row[] {
  const rows: Row[] = [];
  const most = budgetIn(room, limit === undefined ? budgetTokens : LONG_LIST_TOKENS);
  let spent = 0;
  for (let index = offset; index < items.length && rows.length !== limit; index++) {
    const row = toRow(items[index]);
    const cost = estimateTokens(textOf(row, rows.at(-1))) + 1;
    if (spent + cost > most && rows.length) break;
    spent += cost;
    rows.push(row);
  }
  spend(room, spent);
  return rows;
}
