// What may depend on a change by a way that the walk cannot follow: the doubts of every symbol that it reached.
import { groupBy } from "../../base/group-by.js";
import { doubtfulRequests, unknownRequests } from "../links.js";
import { someOf } from "../text.js";
import type { Doubt } from "../usage/causes.js";
import type { Mention, Source } from "../usage/mentions.js";
import { reasonOf } from "../usage/report.js";
import { mentionDoubt, verdictsOf } from "../usage/verdict.js";
import type { Change } from "./changes.js";
import type { Reached } from "./walk.js";

const SYMBOLS_PER_CAUSE = 3;

/** One sentence for each cause, with its nearest symbols and their places. */
export function doubtCaveats(source: Source, changes: readonly Change[], reached: readonly Reached[]): string[] {
  return [...groupBy(doubtsOfWalk(source, changes, reached), ({ cause }) => cause).values()].map((group) => {
    const shown = group.slice(0, SYMBOLS_PER_CAUSE).map((doubt) => `${doubt.name()} ${reasonOf(doubt)}`);
    return `not followed: ${someOf(shown, SYMBOLS_PER_CAUSE, group.length)}`;
  });
}

function* doubtsOfWalk(
  source: Source,
  changes: readonly Change[],
  reached: readonly Reached[],
): Generator<Doubt & { name: () => string }> {
  const { graph } = source;
  const verdicts = verdictsOf(source);
  for (const { row } of changes) {
    if (row.change !== "removed" && row.change !== "renamed") continue;
    const name = row.was?.replace(/\(.*|~\d+$/, "").replace(/^.*[#.]/, "") ?? row.name;
    const [mention] = verdicts.mentions.ofName(name);
    if (mention) yield { ...mentionDoubt(mention), name: () => `the old name ${name}` };
  }
  const covered = new Set([...changes.flatMap(({ seeds }) => seeds), ...reached.map(({ symbol }) => symbol)]);
  // A mention in code that is affected anyway leads nowhere new.
  const leadsFurther = ({ reference, file, line }: Mention): boolean =>
    !covered.has(graph.mainDeclaration(reference?.from ?? graph.symbolAt(file, line)));
  for (const symbol of covered) {
    const requests =
      graph.kind(symbol) === "route" ? [...doubtfulRequests(graph, symbol), ...unknownRequests(graph, symbol)] : [];
    const open = requests.find(({ from }) => !covered.has(graph.mainDeclaration(from)));
    if (open)
      yield {
        cause: "mention",
        name: () => graph.name(symbol),
        text: "may be requested by a URL that is not wholly known",
        file: open.file,
        line: open.line,
      };
    // Whatever starts a test, a route or a program is no code that the change could break.
    if (verdicts.entry(symbol)) continue;
    const name = (): string => graph.symbol(symbol).qualifiedName;
    for (const mention of verdicts.mentions.each(symbol)) {
      if (!leadsFurther(mention)) continue;
      yield { ...mentionDoubt(mention), name };
      break;
    }
    for (const doubt of verdicts.doubts(symbol)) yield { ...doubt, name };
  }
}
