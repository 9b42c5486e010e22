// How libraries spell what must be a symbol: tests, and remote procedures. Symbols are made before any name is bound.

/** The functions that take a title and a callback, by the libraries that brought them. */
const TEST_RUNNERS = {
  mocha: ["describe", "it", "suite", "test", "context", "specify"],
  jasmineAndJest: ["fdescribe", "xdescribe", "fit", "xit", "xtest"],
  vitest: ["bench"],
};

/** Objects whose methods do so. */
const TEST_HOLDERS = { nodeAndDeno: ["t", "Deno"], qunit: ["QUnit"] };
const HOLDER_METHODS = ["test", "module", "step"];

/** What may follow a runner after dots, as in `it.only.each`. */
const TEST_MODIFIERS = {
  common: ["only", "skip", "todo", ...HOLDER_METHODS],
  jest: ["each", "concurrent", "failing"],
  vitest: ["for", "sequential", "fails", "skipIf", "runIf"],
  playwright: ["describe", "serial", "parallel", "fixme"],
  effect: ["effect", "scoped", "live"],
};

const anyOf = (table: Readonly<Record<string, readonly string[]>>): string => `(?:${Object.values(table).flat().join("|")})`;

/** The dotted path of a call that makes a test or a suite. */
export const TEST_CALLEE = new RegExp(
  `^(?:${anyOf(TEST_RUNNERS)}(?:\\.${anyOf(TEST_MODIFIERS)})*|${anyOf(TEST_HOLDERS)}\\.(?:${HOLDER_METHODS.join("|")}))$`,
);

/** tRPC's procedures and routers. The name only makes a key a symbol, and `frameworks` links what really is one. */
export const PROCEDURE_ENDING = /^(?:query|mutation|subscription)$/;
export const ROUTER_CALLEE = /^(?:router|createTRPCRouter|createRouter)$/;

/** Drizzle's tables. The name only makes the keys of the second argument symbols. */
export const TABLE_CALLEE = /(?:^|\.)(?:(?:pg|mysql|sqlite|singlestore|create)Table|table)$/;
/** The packages whose modules one stub describes. */
export const STUB_FOR_ALL_PARTS = /^(drizzle-orm)\/.*/;
