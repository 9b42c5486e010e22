// Scores the chosen tests and the callers against a trace of a project's tests, in the format of eval/traces/main.js.
import { createHash } from "node:crypto";
import { groupBy } from "#dist/base/group-by.js";
import { mean } from "#dist/harness/metrics.js";

const shareOf = (items, isCounted) => mean(items.map((item) => Number(isCounted(item))));

/** `sample` functions are asked about, or with 0 all. They are taken by the hash of their place, so each run takes the same. */
export async function scoreRuntime(workspace, { tests, functions }, sample) {
  const placed = functions.map((one) => ({ ...one, place: `${one.file}:${one.line}` }));
  const hashes = new Map(placed.map((one) => [one, createHash("sha1").update(one.place).digest("hex")]));
  const asked = placed.sort((a, b) => (hashes.get(a) < hashes.get(b) ? -1 : 1)).slice(0, sample || undefined);
  const answers = [];
  for (const one of asked) answers.push(await ask(workspace, one, tests));
  const called = answers.filter(({ calls }) => calls.length);
  const named = answers.filter(({ callers }) => callers.length);
  return {
    size: `${asked.length} functions under ${tests.length} test files`,
    scores: {
      safety: mean(answers.map(({ running, listed }) => shareOf(running, (test) => listed.has(test)))),
      share: mean(answers.map(({ listed }) => shareOf(tests, (test) => listed.has(test)))),
      true: mean(answers.map(({ running }) => running.length / tests.length)),
      ...(named.length && { "caller recall": mean(named.map(({ callers }) => shareOf(callers, ({ isShown }) => isShown))) }),
      ...(called.length && {
        "no caller": shareOf(called, ({ hasNoUse }) => hasNoUse),
        "called unused": shareOf(called, ({ usage }) => usage === "unused"),
      }),
    },
    misses: answers.flatMap(({ place, name, running, listed, callers }) => [
      ...running
        .filter((test) => !listed.has(test))
        .slice(0, 1)
        .map((test) => `${place} ${name} is run by ${test}`),
      ...callers
        .filter(({ isShown }) => !isShown)
        .slice(0, 1)
        .map(({ site }) => `${place} ${name} is called at ${site}`),
    ]),
  };
}

async function ask(workspace, { place, name, tests: indexes, calls }, tests) {
  const [, listed] = await allPages(workspace, "impact", { symbols: [place], tests: true }, "test_files");
  const [answer, rows] = await allPages(workspace, "find_references", { symbol: place }, "results");
  const references = await workspace.json("find_references", { symbol: place, relation: "references", limit: 1 });
  const spelled = calls
    .map(([file, caller, line, endLine, how]) => ({ file, caller, line, endLine, how }))
    .filter(({ how }) => how === "named");
  const isListed = ({ file, line, endLine }) => rows.some((row) => row.file === file && line <= row.line && row.line <= endLine);
  return {
    place,
    name,
    calls,
    running: indexes.map((index) => tests[index]),
    listed: new Set(listed),
    usage: answer.usage,
    hasNoUse: !answer.total && !answer.other_uses_total && !references.total,
    // A caller is shown if any of its calls is.
    callers: [...groupBy(spelled, ({ file, caller }) => `${file}#${caller}`).values()].map((sites) => ({
      site: `${sites[0].file}:${sites[0].line}`,
      isShown: sites.some(isListed),
    })),
  };
}

/** The first answer, and the rows of all. */
async function allPages(workspace, tool, request, list) {
  const page = (offset) => workspace.json(tool, { ...request, limit: 1000, offset });
  const first = await page(0);
  const rows = [...first[list]];
  for (let last = rows.length; last && rows.length < first.total;) {
    const more = (await page(rows.length))[list];
    rows.push(...more);
    last = more.length;
  }
  return [first, rows];
}
