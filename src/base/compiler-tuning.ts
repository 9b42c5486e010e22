// Sets V8's flags for what the process is doing. docs/performance.md has what each gains.
import { createRequire } from "node:module";
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { usableCores } from "./cores.js";

const MAY_TUNE = "graphrag: may tune the compiler";
/** The flags are V8's own and may go with any version. Node 20 has 11, and Node 24 has 13. */
const NEWEST_MEASURED_VERSION = 13;
const VERSION = parseInt(process.versions.v8);

// V8 optimises hot functions on helper threads, in every thread that runs them. With cores to spare that is free. With few,
// it takes a third of all the time of a first index, mostly for code that is large and runs for a few seconds.
const MAX_CORES = 4;
/** A longer job earns back all that the compiler takes, and its graph outweighs its garbage. */
const MAX_THRIFTY_BYTES = 256 << 20;
/** Steps of the compiler that cost such a job more than they save it. */
const DEAR_STEPS = ["turbo-loop-peeling", "turbo-splitting", "turbo-store-elimination", "turbo-move-optimization"];
const NUMBERS: readonly (readonly [name: string, thrifty: number, usual: number])[] = [
  ["max-inlined-bytecode-size-cumulative", 100, 920],
  ...(VERSION >= 13 ? [["invocation-count-for-turbofan", 20_000, 3000] as const] : []),
];
const THRIFTY = [...NUMBERS.map(([name, value]) => `--${name}=${value}`), ...DEAR_STEPS.map((step) => `--no-${step}`)];
const USUAL = [...NUMBERS.map(([name, , value]) => `--${name}=${value}`), ...DEAR_STEPS.map((step) => `--${step}`)];
const WASM_TIERING = ["wasm-tier-up", "wasm-dynamic-tiering", "wasm-lazy-compilation"];

/** In percent of what is alive, between collections. A server's answers leave little garbage that lives long. */
enum HeapGrowth {
  /** Up to 300. */
  usual = 0,
  indexing = 50,
  serving = 15,
}

let growthBetweenJobs: HeapGrowth = HeapGrowth.usual;

/** The flags hold for the whole process, so only the command line allows them, and never a program that uses the library. */
export function allowCompilerTuning(): void {
  setEnvironmentData(MAY_TUNE, true);
}

const mayTune = (): boolean => getEnvironmentData(MAY_TUNE) === true && VERSION <= NEWEST_MEASURED_VERSION;
const growingBy = (growth: HeapGrowth): string => `--heap-growing-percent=${growth}`;

/** For the indexing of many files alone: queries are short, and want their code optimised early. */
export async function tunedForIndexing<T>(sourceBytes: number, job: () => Promise<T>): Promise<T> {
  if (!mayTune()) return job();
  if (sourceBytes >= MAX_THRIFTY_BYTES) setFlags([growingBy(HeapGrowth.usual)]);
  else setFlags([growingBy(HeapGrowth.indexing), ...(usableCores() > MAX_CORES ? [] : THRIFTY)]);
  return job().finally(() => setFlags([growingBy(growthBetweenJobs), ...USUAL]));
}

/** For a server, once it has started. */
export function keepHeapTight(): void {
  if (mayTune()) setFlags([growingBy((growthBetweenJobs = HeapGrowth.serving))]);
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
