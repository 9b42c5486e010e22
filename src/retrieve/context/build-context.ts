// Answers the context tool. The budget is checked on the final text, so it holds whatever the estimates were.
import type { SymbolRef } from "../../graph/graph.js";
import { clip, someOf } from "../text.js";
import { type Note, noteLine, type Notes } from "../note.js";
import type { WorkspaceView } from "../view.js";
import { findSymbols, noSuchSymbol } from "../naming/resolve.js";
import { symbolRow } from "../../graph/rows.js";
import { clipReport, isReport } from "../search/report/read-report.js";
import { countTokens } from "../tokens.js";
import { type ContextAnswer, MAX_NOTE_CHARACTERS, type OmittedItem, omittedText, renderContext } from "./answer.js";
import { callChains, neighbourLines } from "./calls.js";
import { estimateCost, Packer } from "./pack.js";
import { findRelevant, type Relevance } from "./relevance.js";
import { mapRepository } from "./repository-map.js";
import type { Selection } from "./selection.js";
import { CONTEXT_WEIGHTS, type ContextWeights, PACKING_FOR_REPORTS } from "./weights.js";

/** What context reads of a workspace. */
export interface ContextSource extends Pick<
  WorkspaceView,
  "root" | "graph" | "search" | "ranks" | "lines" | "settings" | "history"
> {
  readonly notes: Pick<Notes, "on" | "search">;
}

export interface ContextRequest {
  readonly task?: string;
  readonly symbols?: readonly string[];
  readonly budgetTokens: number;
}

/** The most of the budget that the lines of calls take. */
const CALLS_SHARE = 0.05;
// The shares of the budget that source leaves to other parts.
const NOTES_SHARE = 0.25;
const REMARKS_SHARE = 0.3;
/** With a task as well, the symbols that are named leave room for what it needs. */
const NAMED_SHARE = 0.75;
/** A name that fits several symbols shows this many of them. */
const MAX_PER_NAME = 3;
const MAX_OMITTED = 12;
const LEAST_RELEVANCE_TO_NAME = 0.12;

export function buildContext(
  workspace: ContextSource,
  request: ContextRequest,
  weights: ContextWeights = CONTEXT_WEIGHTS,
): ContextAnswer {
  const { budgetTokens: budget, symbols = [] } = request;
  const task = request.task && clipReport(request.task.trim());
  if (!task && symbols.length === 0) return mapRepository(workspace, budget);
  const { named, problems } = resolveNames(workspace, symbols, Boolean(task));
  const relevance = task ? findRelevant(workspace, task, named, weights) : undefined;
  if (named.length === 0 && !relevance?.candidates.length) {
    problems.push("No code has the words of this task. Name symbols, use the code's own words, or leave out task for a map.");
  }
  const trail = relevance?.trail;
  const onTrail = [...(trail?.exits.keys() ?? [])];
  const remarks = within(problems, Math.max(budget * REMARKS_SHARE, 40), (remark) => remark);
  const likely = [...named, ...(relevance?.candidates.slice(0, 10).map((hit) => hit.symbol) ?? [])];
  const notesOf = (about: readonly SymbolRef[]): Note[] =>
    within(notesAbout(workspace, about, task), Math.max(budget * NOTES_SHARE, 40), (note) => noteLine(note, MAX_NOTE_CHARACTERS))
      .taken;
  const packing = task && isReport(task) ? { ...weights, ...PACKING_FOR_REPORTS } : weights;
  const reserve = Math.min(budget * packing.reserve, packing.mostReserve);
  const forCalls = Math.max(reserve, Math.min(countTokens(trail?.text ?? ""), budget * REMARKS_SHARE));
  const forSource = budget - reserve - forCalls - remarks.cost - costOfNotes(notesOf(likely));

  const packer = new Packer(workspace, relevance, packing);
  packer.packNamed([...new Set([...onTrail, ...named])], forSource * (relevance ? NAMED_SHARE : 1));
  if (relevance) packer.packRelevant(forSource);
  const { selection } = packer;
  for (;;) {
    const shown = [...selection.forms().keys()];
    const notes = notesOf([...named, ...shown]);
    const core = { remarks: remarks.taken, calls: [], items: selection.items(), omitted: [], notes };
    const omitted = omittedFrom(workspace, selection, named, relevance);
    const calls = [
      ...(trail ? [trail.text] : []),
      ...callChains(workspace.graph, shown, onTrail),
      ...named.flatMap((symbol) => neighbourLines(workspace.graph, symbol, new Set(shown), (other) => workspace.ranks.of(other))),
    ];
    const room = budget - remarks.cost - costOfNotes(notes) - selection.cost - 3;
    // The reader must at least learn that the answer is not whole.
    const leastOmitted = omitted.length > 0 && (shown.length > 1 || named.length > 0) ? 1 : 0;
    const answer = withExtras(core, { calls, omitted, leastOmitted, room }, budget);
    if (answer) return answer;
    if (selection.undo()) continue;
    const tokens = countTokens(renderContext(core));
    return tokens <= budget ? { ...core, tokens } : { ...core, remarks: [], notes: [], tokens: 0 };
  }
}

interface Extras {
  readonly calls: readonly string[];
  readonly omitted: readonly OmittedItem[];
  readonly leastOmitted: number;
  /** About the tokens that are left for them. */
  readonly room: number;
}

/** Spends what the source left on saying what is missing and how the pieces are joined. Undefined if even the least is too much. */
function withExtras(core: Omit<ContextAnswer, "tokens">, extras: Extras, budget: number): ContextAnswer | undefined {
  const { room, leastOmitted } = extras;
  const { taken, cost } = within(extras.omitted, Math.min(room, Math.max(room / 2, 40), 200), omittedText);
  const omitted = taken.length < leastOmitted ? extras.omitted.slice(0, leastOmitted) : taken;
  const calls = within(extras.calls, Math.min(room - cost, Math.max(budget * CALLS_SHARE, 100)), (call) => call).taken;
  for (;;) {
    const answer = { ...core, calls, omitted };
    const tokens = countTokens(renderContext(answer));
    if (tokens <= budget) return { ...answer, tokens };
    if (calls.length > 0) calls.pop();
    else if (omitted.length > leastOmitted) omitted.pop();
    else return undefined;
  }
}

function costOfNotes(notes: readonly Note[]): number {
  return countTokens(notes.map((note) => `${noteLine(note, MAX_NOTE_CHARACTERS)}\n`).join(""));
}

/** The entries, in order, whose lines fit in `budget`. */
function within<Entry>(
  entries: readonly Entry[],
  budget: number,
  textOf: (entry: Entry) => string,
): { taken: Entry[]; cost: number } {
  const taken: Entry[] = [];
  let cost = 0;
  for (const entry of entries) {
    const own = countTokens(`${textOf(entry)}\n`);
    if (cost + own > budget) continue;
    taken.push(entry);
    cost += own;
  }
  return { taken, cost };
}

/** A name that is not found is an error only if there is nothing else to answer with. */
function resolveNames(
  workspace: ContextSource,
  written: readonly string[],
  hasTask: boolean,
): { named: SymbolRef[]; problems: string[] } {
  const found = written.map((name) => findSymbols(workspace, name));
  if (!hasTask && found.every((symbols) => symbols.length === 0)) throw noSuchSymbol(workspace, written[0]);
  const problems = written.flatMap((name, i) => {
    if (found[i].length === 0) return [clip(noSuchSymbol(workspace, name).message, 160)];
    const rest = found[i].slice(MAX_PER_NAME, MAX_PER_NAME + 3).map((symbol) => workspace.graph.symbol(symbol).id);
    return rest.length ? [`"${name}" also names ${someOf(rest, 3, found[i].length - MAX_PER_NAME)}`] : [];
  });
  return { named: [...new Set(found.flatMap((symbols) => symbols.slice(0, MAX_PER_NAME)))], problems };
}

/** Those on the symbols, then on their types and files, then the best two that share words with the task. */
function notesAbout({ graph, notes }: ContextSource, symbols: readonly SymbolRef[], task: string | undefined): Note[] {
  const around = symbols
    .flatMap((symbol) => [graph.container(symbol), graph.fileOf(symbol).symbols[0]])
    .filter((symbol) => symbol >= 0);
  const found = [...notes.on(symbols), ...notes.on(around), ...(task ? notes.search(task).slice(0, 2) : [])];
  return [...new Map(found.map((note) => [note.id, note])).values()];
}

function omittedFrom(
  { graph }: ContextSource,
  selection: Selection,
  named: readonly SymbolRef[],
  relevance: Relevance | undefined,
): OmittedItem[] {
  const forms = selection.forms();
  const likely = relevance?.candidates.filter((hit) => hit.score >= LEAST_RELEVANCE_TO_NAME).map((hit) => hit.symbol) ?? [];
  const omitted: OmittedItem[] = [];
  for (const ref of new Set([...named, ...likely])) {
    if (omitted.length === MAX_OMITTED) break;
    const symbol = graph.symbol(ref);
    const isWithinAnother =
      !forms.has(ref) && selection.has(symbol.file, symbol.line) && selection.has(symbol.file, symbol.endLine);
    // Of a type or a file, the members that matter are named themselves.
    const isHolder =
      !named.includes(ref) &&
      (symbol.kind === "file" || graph.kind(ref) === "namespace" || (forms.has(ref) && graph.members(ref).length > 8));
    if (forms.get(ref) === "body" || isWithinAnother || isHolder) continue;
    omitted.push({ ...symbolRow(graph, ref), tokens: estimateCost(symbol), ...(forms.has(ref) && { partly_shown: true }) });
  }
  return omitted;
}
