// Chooses a form for each symbol so that the budget buys the most.
import type { GraphSymbol, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../graph/vocabulary.js";
import type { WorkspaceView } from "../../workspace/view.js";
import { FIRM_TRIM, Forms, HARD_TRIM, LIGHT_TRIM, UNTRIMMED } from "./forms.js";
import type { Relevance } from "./relevance.js";
import { Selection } from "./selection.js";
import type { ContextWeights } from "./weights.js";

/** Of numbered source, on average. */
const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_LINE = 2;
/** What showing anything costs the reader, so that one-liners do not win on price alone. */
const BASE_COST = 80;
/** The most of the budget that the best symbol may take; less relevant ones may take less. */
const LARGEST_SHARE = 0.5;
const EXCERPT_SHARE = 0.1;
/** A type or a value that costs more is shown by the lines that match. */
const MAX_WHOLE_DATA_TOKENS = 200;
const MAX_WHOLE_SECTION_TOKENS = 400;
/** Outweighs any line's words. */
const POINTED_AT = 1000;

export function estimateCost({ start, end, startLine, endLine }: GraphSymbol): number {
  return Math.ceil((end - start) / CHARACTERS_PER_TOKEN + (endLine - startLine + 1) * TOKENS_PER_LINE);
}

export class Packer {
  readonly selection: Selection;

  constructor(
    private readonly workspace: Pick<WorkspaceView, "graph" | "lines" | "ranks">,
    private readonly relevance: Relevance | undefined,
    private readonly weights: ContextWeights,
  ) {
    this.selection = new Selection(workspace);
  }

  /** Each symbol that was asked for gets its header, and then, smallest first, an equal share of what is left. */
  packNamed(named: readonly SymbolRef[], budget: number): void {
    const { selection } = this;
    const all = named.map((symbol) => this.formsOf(symbol));
    for (const forms of all) selection.add(forms.symbol, "signature", forms.header(), budget);
    all.sort((a, b) => estimateCost(a.symbol) - estimateCost(b.symbol));
    all.forEach((forms, index) => {
      const { symbol } = forms;
      const ceiling = selection.cost + (budget - selection.cost) / (all.length - index);
      this.addContainer(symbol, ceiling / 4);
      if ([UNTRIMMED, LIGHT_TRIM, HARD_TRIM].some((trim) => selection.add(symbol, "body", forms.body(trim), ceiling))) return;
      selection.add(symbol, "signature", forms.signature(), ceiling);
      const outline = CALLABLE_KINDS.has(symbol.kind) ? [] : forms.outline((member) => this.workspace.ranks.of(member));
      for (const line of outline) if (!selection.add(symbol, "outline", [line], ceiling)) break;
      if (outline.length > 0) return;
      this.addExcerpts(forms, ceiling);
      for (const line of forms.body(HARD_TRIM)) if (!selection.add(symbol, "excerpt", [line], ceiling)) break;
    });
  }

  packRelevant(budget: number): void {
    const { selection, weights } = this;
    const { graph } = this.workspace;
    const taken = selection.forms();
    const candidates = this.relevance!.candidates.filter((hit) => !taken.has(hit.symbol)).map(({ symbol: ref, score }, rank) => {
      const symbol = graph.symbol(ref);
      const cost = estimateCost(symbol);
      return { symbol, score, cost, priority: rank === 0 ? Infinity : score / (BASE_COST + cost) ** weights.thrift };
    });
    for (const { symbol, score, cost } of candidates.sort((a, b) => b.priority - a.priority)) {
      const room = Math.min(budget - selection.cost, Math.max(budget * LARGEST_SHARE * Math.sqrt(score), Math.min(budget, 400)));
      const isCode = CALLABLE_KINDS.has(symbol.kind) || symbol.kind === "test" || symbol.kind === "route";
      const most = isCode ? room * 2 : symbol.kind === "section" ? MAX_WHOLE_SECTION_TOKENS : MAX_WHOLE_DATA_TOKENS;
      if (cost > most && score < weights.leastForExcerpt) continue;
      const forms = this.formsOf(symbol.ref);
      const ceiling = selection.cost + room;
      const trims = cost > most ? [] : [score < weights.leastForComments ? FIRM_TRIM : LIGHT_TRIM, HARD_TRIM];
      if (!trims.some((trim) => selection.add(symbol, "body", forms.body(trim), ceiling))) {
        if (score < weights.leastForExcerpt) continue;
        const share = Math.max(budget * EXCERPT_SHARE * score * (isCode ? 1.5 : 0.5), 100);
        const smallCeiling = Math.min(ceiling, selection.cost + share);
        const hasHeader = [forms.signature(), forms.header()].some((lines) =>
          selection.add(symbol, "signature", lines, smallCeiling),
        );
        if (!hasHeader && symbol.kind !== "file") continue;
        this.addExcerpts(forms, smallCeiling);
      }
      this.addContainer(symbol, budget);
    }
  }

  private formsOf(ref: SymbolRef): Forms {
    const symbol = this.workspace.graph.symbol(ref);
    return new Forms(this.workspace.graph, symbol, this.selection.linesOf(symbol.file));
  }

  /** The line that says whose method this is. */
  private addContainer(symbol: GraphSymbol, ceiling: number): void {
    const { graph } = this.workspace;
    const parent = graph.parent(symbol.ref);
    if (parent < 0 || !TYPE_KINDS.has(graph.kind(parent))) return;
    const forms = this.formsOf(parent);
    if (!this.selection.has(symbol.file, forms.symbol.line))
      this.selection.add(forms.symbol, "signature", forms.header().slice(0, 1), ceiling);
  }

  /** The lines that the task points at, that have its words, or that call other relevant symbols. */
  private addExcerpts(forms: Forms, ceiling: number): void {
    if (!this.relevance) return;
    const { candidates, places, lineScorer } = this.relevance;
    const { symbol } = forms;
    const bonuses = new Map<number, number>();
    const scores = new Map(candidates.map((hit) => [hit.symbol, hit.score]));
    this.workspace.graph.forEachOutgoing(symbol.ref, (to, kind, _confidence, line) => {
      if (kind === "call") bonuses.set(line, Math.max(bonuses.get(line) ?? 0, 10 * (scores.get(to) ?? 0)));
    });
    for (const { file, line } of places) if (line && file.path === symbol.file) bonuses.set(line, POINTED_AT);
    for (const lines of forms.excerpts((text, line) => lineScorer.score(text) + (bonuses.get(line) ?? 0))) {
      if (!this.selection.add(symbol, "excerpt", lines, ceiling)) break;
    }
  }
}
