// DuckDB cannot be interrupted while it plans, nor in the middle of one function call, so the size of a query and of
// the values that it builds is limited as well as its time.

export const MAX_QUERY_LENGTH = 10_000;
export const MAX_PARAMETERS_LENGTH = 50_000;
export const MAX_NESTING = 40;
export const MAX_SUBQUERY_NESTING = 4;
export const MAX_CLAUSES = 40;
/** In scope at once, counting the unnamed nodes and relationships of a pattern. */
export const MAX_VARIABLES = 50;
export const MAX_HOPS = 50;
/** Variable-length relationships in one query. */
export const MAX_WALKS = 6;
/** DuckDB's own limit does not count the lists and strings in flight, so the process is watched too. */
export const MAX_MEMORY_GROWTH_BYTES = 1280 * 2 ** 20;
/** The lists and strings that a query holds at once, as its SQL reports them before it builds them. */
export const MAX_VALUE_BYTES = 2 ** 30;
export const MAX_SQL_LENGTH = 200_000;
export const MAX_STRING_BYTES = 100_000;
/** Lists and maps inside each other, and the fields of all the maps in one value. */
export const MAX_VALUE_DEPTH = 8;
export const MAX_VALUE_PARTS = 2_000;
/** Of one returned list or map, written out. */
export const MAX_CELL_BYTES = 1_000_000;
/** The values that are read from a result, counting those inside lists and maps. */
export const MAX_RESULT_PARTS = 200_000;
export const MAX_LIST_LENGTH = 10_000;

export const DEFAULT_TIMEOUT_MS = 5_000;
export const MAX_TIMEOUT_MS = 30_000;
export const MAX_ROWS = 10_000;
