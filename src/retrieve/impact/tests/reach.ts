// Works out which test files may bring an event about. A set of test files is a bit set, and the sets grow along the ways
// until nothing changes, so a method that is called by name counts only for the tests that can also make its object.
import type { Graph, GraphFile } from "../../../graph/graph.js";
import { cached } from "../../../base/cached.js";
import { ALWAYS, type Event, symbolOf, type Way, type Ways } from "./ways.js";

export interface Reach {
  readonly file: GraphFile;
  readonly steps: number;
  /** The first step from the change that is not known to be there, and whose step it is. Missing for a certain test. */
  readonly doubt?: NonNullable<Way["doubt"]> & { readonly event: Event };
  /** Where the way enters the test file. */
  readonly entry: Event;
}

/** Stands for the change itself. */
export const CHANGE: Event = -2;

/** Each test file with its shortest way, and among those that have one, a way without doubt. Undefined if it costs more than `most`. */
export function testsReaching(
  graph: Graph,
  ways: Ways,
  starts: readonly Way[],
  testFiles: readonly GraphFile[],
  most = Infinity,
): Reach[] | undefined {
  const bits = new Map(testFiles.map((file, index) => [file, 1n << BigInt(index)]));
  const everyTest = (1n << BigInt(testFiles.length)) - 1n;
  const waysTo = (event: Event): readonly Way[] => (event === CHANGE ? starts : event === ALWAYS ? [] : ways.to(event));
  const ownTests = (event: Event): bigint => {
    if (event < 0) return event === ALWAYS ? everyTest : 0n;
    return graph.isTest(symbolOf(event)) ? (bits.get(graph.fileOf(symbolOf(event))) ?? 0n) : 0n;
  };

  const tests = new Map<Event, bigint>([[CHANGE, 0n]]);
  const readers = new Map<Event, [Event, Way][]>();
  let cost = 0;
  for (const event of tests.keys()) {
    if (event >= 0 && (cost += ways.costOf(event)) > most) return undefined;
    for (const way of waysTo(event)) {
      for (const source of way.needs === undefined ? [way.after] : [way.after, way.needs]) {
        if (!tests.has(source)) tests.set(source, ownTests(source));
        cached(readers, source, () => []).push([event, way]);
      }
    }
  }
  const allowed = ({ needs }: Way): bigint => (needs === undefined ? everyTest : tests.get(needs)!);
  // A set visits what is added to it again after being taken out.
  const pending = new Set([...tests].flatMap(([event, own]) => (own ? event : [])).reverse());
  for (const source of pending) {
    pending.delete(source);
    for (const [event, way] of readers.get(source) ?? []) {
      const grown = tests.get(event)! | (tests.get(way.after)! & allowed(way));
      if (grown === tests.get(event)) continue;
      tests.set(event, grown);
      pending.add(event);
    }
  }

  const found: Reach[] = [];
  let left = tests.get(CHANGE)!;
  for (const takesDoubt of [false, true]) {
    const seen = new Map<Event, bigint>();
    let level: { event: Event; open: bigint; doubt: Reach["doubt"] }[] = [{ event: CHANGE, open: left, doubt: undefined }];
    for (let steps = -1; level.length && left; steps++) {
      const next: typeof level = [];
      for (const { event, open, doubt } of level) {
        const here = ownTests(event) & open & left;
        left &= ~here;
        for (const [file, bit] of here ? bits : []) if (here & bit) found.push({ file, steps, doubt, entry: event });
        for (const way of waysTo(event)) {
          const onward =
            way.doubt && !takesDoubt ? 0n : open & left & tests.get(way.after)! & allowed(way) & ~(seen.get(way.after) ?? 0n);
          if (!onward) continue;
          seen.set(way.after, (seen.get(way.after) ?? 0n) | onward);
          next.push({ event: way.after, open: onward, doubt: doubt ?? (way.doubt && { ...way.doubt, event }) });
        }
      }
      level = next;
    }
  }
  return found;
}
