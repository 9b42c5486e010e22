// Chooses a form for each symbol so that the budget buys the most.
import type { GraphSymbol, SymbolRef } from "../../graph/graph.js";
import { CALLABLE_KINDS, TYPE_KINDS } from "../../graph/vocabulary.js";
import type { WorkspaceView } from "../view.js";
import type { RankedSymbol } from "../search/best-of.js";
import { isTemplate } from "./companions.js";
import { FIRM_TRIM, Forms, HARD_TRIM, LIGHT_TRIM, type Trim, UNTRIMMED } from "./forms.js";
import type { Relevance } from "./relevance.js";
import { Selection } from "./selection.js";
import { hasCode } from "./walk.js";
import type { ContextWeights } from "./weights.js";

/** Of numbered source, on average. */
const CHARACTERS_PER_TOKEN = 4;
const TOKENS_PER_LINE = 2;
/** The most of the budget that one symbol may take: whole, as the best one's excerpt, and as another's. */
const LARGEST_SHARE = 0.55;
const BEST_EXCERPT_SHARE = 0.35;
const EXCERPT_SHARE = 0.1;
/** Markup takes more tokens to say as much. */
const PAGE_EXCERPT_SHARE = 0.18;
const ESTIMATE_SLACK = 1.15;
/** In a budget this small, one symbol may take all. */
const SMALL_BUDGET = 400;
const LEAST_EXCERPT_TOKENS = 100;
/** A type or a value that costs more is shown by the lines that match. */
const MAX_WHOLE_DATA_TOKENS = 200;
/** The same for prose and for a template. */
const MAX_WHOLE_TEXT_TOKENS = 400;
/** Outweighs any line's words. */
const POINTED_AT = 1000;

export function estimateCost({ start, end, startLine, endLine }: GraphSymbol): number {
  return Math.ceil((end - start) / CHARACTERS_PER_TOKEN + (endLine - startLine + 1) * TOKENS_PER_LINE);
}

/** The fullest first. */
function trimsFor(score: number, weights: ContextWeights): Trim[] {
  if (score < weights.leastForAnyComment) return [HARD_TRIM];
  return score < weights.leastForComments ? [FIRM_TRIM] : [LIGHT_TRIM, FIRM_TRIM, HARD_TRIM];
}

interface Offer {
  readonly forms: Forms;
  readonly score: number;
  readonly cost: number;
  readonly isBest: boolean;
  /** False for a large type or value, which is never shown whole. */
  readonly fitsWhole: boolean;
  readonly priority: number;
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
      // Of a page, a script or a model on a trail, only the place that the trail passes matters.
      if (this.relevance?.trail?.exits.has(symbol.ref) && !hasCode(this.workspace.graph, symbol.ref))
        return this.addExcerpts(forms, Math.min(ceiling, selection.cost + MAX_WHOLE_DATA_TOKENS));
      if (this.addOutline(forms, ceiling)) return;
      this.addExcerpts(forms, ceiling);
      for (const line of forms.body(HARD_TRIM)) if (!selection.add(symbol, "excerpt", [line], ceiling)) break;
    });
  }

  /** The likeliest symbols come first, as fully as their share allows, and the others by their chance against their cost. */
  packRelevant(budget: number): void {
    const { selection, weights } = this;
    const taken = selection.forms();
    const offers = this.relevance!.candidates.filter((hit) => !taken.has(hit.symbol)).map((hit, rank) => this.offerOf(hit, rank));
    for (const { forms, score, cost, isBest, fitsWhole } of offers.sort((a, b) => b.priority - a.priority)) {
      const { symbol } = forms;
      const room = Math.min(budget - selection.cost, Math.max(budget * LARGEST_SHARE, SMALL_BUDGET));
      const ceiling = selection.cost + room;
      const trims = fitsWhole && cost <= room * ESTIMATE_SLACK ? trimsFor(score, weights) : [];
      if (!trims.some((trim) => selection.add(symbol, "body", forms.body(trim), ceiling))) {
        const isPage = isTemplate(this.workspace.graph, symbol.ref);
        const isWanted = (isPage || this.relevance!.linked.has(symbol.ref)) && score >= weights.leastForPart;
        if (!isBest && !isWanted && score < weights.leastToLead) continue;
        const part =
          isBest && (fitsWhole || symbol.kind === "file")
            ? BEST_EXCERPT_SHARE
            : isPage
              ? PAGE_EXCERPT_SHARE * Math.sqrt(score)
              : EXCERPT_SHARE * score;
        const share = Math.max(budget * part, LEAST_EXCERPT_TOKENS);
        const smallCeiling = Math.min(ceiling, selection.cost + share);
        const hasHeader = [forms.signature(), forms.header()].some((lines) =>
          selection.add(symbol, "signature", lines, smallCeiling),
        );
        if (!hasHeader && symbol.kind !== "file") continue;
        this.addExcerpts(forms, smallCeiling);
        if (TYPE_KINDS.has(symbol.kind)) this.addOutline(forms, smallCeiling);
      }
      this.addContainer(symbol, budget);
    }
  }

  private offerOf({ symbol: ref, score }: RankedSymbol, rank: number): Offer {
    const { weights } = this;
    const forms = this.formsOf(ref);
    const cost = forms.estimate(score < weights.leastForAnyComment ? HARD_TRIM : FIRM_TRIM);
    const most =
      forms.symbol.kind === "section" || isTemplate(this.workspace.graph, ref) ? MAX_WHOLE_TEXT_TOKENS : MAX_WHOLE_DATA_TOKENS;
    const fitsWhole = hasCode(this.workspace.graph, ref) || cost <= most;
    const isBest = rank === 0;
    // Worth is below 1, so those that lead come before all others, and in their own order.
    const worth = score / (weights.baseCost + Math.min(cost, fitsWhole ? Infinity : most)) ** weights.thrift;
    return { forms, score, cost, isBest, fitsWhole, priority: isBest || score >= weights.leastToLead ? 1 + score : worth };
  }

  private formsOf(ref: SymbolRef): Forms {
    const symbol = this.workspace.graph.symbol(ref);
    return new Forms(this.workspace.graph, symbol, this.selection.linesOf(symbol.file));
  }

  /** False if the symbol has no members to list. */
  private addOutline(forms: Forms, ceiling: number): boolean {
    const outline = CALLABLE_KINDS.has(forms.symbol.kind) ? [] : forms.outline((member) => this.workspace.ranks.of(member));
    for (const line of outline) if (!this.selection.add(forms.symbol, "outline", [line], ceiling)) break;
    return outline.length > 0;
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
    const { candidates, places, trail, lineScorer } = this.relevance;
    const { symbol } = forms;
    const isPage = isTemplate(this.workspace.graph, symbol.ref);
    const bonuses = new Map<number, number>();
    const scores = new Map(candidates.map((hit) => [hit.symbol, hit.score]));
    this.workspace.graph.forEachOutgoing(symbol.ref, (to, kind, _confidence, line) => {
      if (kind === "call" || isPage) bonuses.set(line, Math.max(bonuses.get(line) ?? 0, 10 * (scores.get(to) ?? 0)));
    });
    for (const { file, line } of places) if (line && file.path === symbol.file) bonuses.set(line, POINTED_AT);
    const exit = trail?.exits.get(symbol.ref);
    if (exit) bonuses.set(exit, POINTED_AT);
    for (const lines of forms.excerpts((text, line) => lineScorer.score(text) + (bonuses.get(line) ?? 0), isPage)) {
      if (!this.selection.add(symbol, "excerpt", lines, ceiling)) break;
    }
  }
}
