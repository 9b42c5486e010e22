// What a job is queued with is what its `perform` is given.
// https://guides.rubyonrails.org/active_job_basics.html, https://github.com/sidekiq/sidekiq/wiki/The-Basics
import { Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { RubyExtractor } from "../extractor.js";

/** With the number of arguments that come before the job's own. */
const QUEUING: ReadonlyMap<string, number> = new Map([
  ["perform_later", 0],
  ["perform_now", 0],
  ["perform_async", 0],
  ["perform_sync", 0],
  ["perform_inline", 0],
  ["perform_in", 1],
  ["perform_at", 1],
]);

export function lowerQueuing({ facts }: RubyExtractor, name: string, job: NodeId, args: readonly NodeId[]): void {
  const skipped = QUEUING.get(name);
  if (job && skipped !== undefined && args.length > skipped)
    facts.call(facts.member(facts.instanceOf(job), "perform", UNWRITTEN, Meaning.method), args.slice(skipped));
}
