// V8 optimises hot functions on helper threads, in every thread that runs them. With cores to spare that is free. With few,
// it takes a third of all the time of a first index, mostly for code that is large and runs for a few seconds.
import { createRequire } from "node:module";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { usableCores } from "./cores.js";

const MAY_TUNE = "graphrag: may tune the compiler";
const MAX_CORES = 4;
/** The flags are V8's own and may go with any version. Node 20 has 11, and Node 24 has 13. */
const NEWEST_MEASURED_VERSION = 13;
const VERSION = parseInt(process.versions.v8);
/** Steps of the compiler that cost such a job more than they save it. */
const DEAR_STEPS = ["turbo-loop-peeling", "turbo-splitting", "turbo-store-elimination", "turbo-move-optimization"];
/** Each flag's value in a large job, and its usual one. */
const NUMBERS: readonly (readonly [name: string, thrifty: number, usual: number])[] = [
  ["max-inlined-bytecode-size-cumulative", 100, 920],
  // Left alone, a heap grows to four times what is alive.
  ["heap-growing-percent", 50, 0],
  ...(VERSION >= 13 ? [["invocation-count-for-turbofan", 20_000, 3000] as const] : []),
];
const THRIFTY = [...NUMBERS.map(([name, value]) => `--${name}=${value}`), ...DEAR_STEPS.map((step) => `--no-${step}`)];
const USUAL = [...NUMBERS.map(([name, , value]) => `--${name}=${value}`), ...DEAR_STEPS.map((step) => `--${step}`)];
/** A server's answers leave little garbage that lives long, so a tight heap costs it few collections. */
const SERVING = [...USUAL, "--heap-growing-percent=15"];
const WASM_TIERING = ["wasm-tier-up", "wasm-dynamic-tiering", "wasm-lazy-compilation"];

let flagsInForce = USUAL;
let isInLargeJob = false;
let isServing = false;
const reasonsForUsual = new Set<object>();

/** The flags hold for the whole process, so only the command line allows them, and never a program that uses the library. */
export function allowCompilerTuning(): void {
  setEnvironmentData(MAY_TUNE, true);
}

const mayTune = (): boolean => getEnvironmentData(MAY_TUNE) === true && VERSION <= NEWEST_MEASURED_VERSION;

/** For a large indexing job alone: queries are short, and want their code optimised early. */
export async function withThriftyCompiler<T>(job: () => Promise<T>): Promise<T> {
  if (!mayTune()) return job();
  if (usableCores() > MAX_CORES) return job().finally(withUsualCompiler());
  isInLargeJob = true;
  applyFlags();
  return job().finally(() => {
    isInLargeJob = false;
    applyFlags();
  });
}

/** For a server, once it has started. */
export function keepHeapTight(): void {
  isServing = mayTune();
  applyFlags();
}

/** Until the function that it returns is called. A thread that starts under other flags can use no ready bytecode, not even Node's. */
export function withUsualCompiler(): () => void {
  const reason = {};
  reasonsForUsual.add(reason);
  applyFlags();
  return () => reasonsForUsual.delete(reason) && applyFlags();
}

function applyFlags(): void {
  const wanted = reasonsForUsual.size ? USUAL : isInLargeJob ? THRIFTY : isServing ? SERVING : USUAL;
  if (wanted !== flagsInForce) setFlags((flagsInForce = wanted));
}

/** A module that `compile` makes is never optimised. Nor is one that another thread makes meanwhile, which is only slower. */
export function withoutOptimising<T>(compile: () => T): T {
  if (getEnvironmentData(MAY_TUNE) !== true) return compile();
  setFlags(WASM_TIERING.map((flag) => `--no-${flag}`));
  try {
    return compile();
  } finally {
    setFlags(WASM_TIERING.map((flag) => `--${flag}`));
  }
}

function setFlags(flags: readonly string[]): void {
  // This module brings in streams and more, which the handshake should not wait for.
  const v8 = createRequire(import.meta.url)("node:v8") as typeof import("node:v8");
  for (const flag of flags) v8.setFlagsFromString(flag);
}
