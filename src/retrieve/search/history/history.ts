// What past commits say of candidates: their messages were like the query, they changed lately, or together with the
// likeliest files. A commit's lines are looked for in today's text, so edits since then do no harm.
import { hashText } from "../../../base/hash.js";
import type { GraphFile, SymbolRef } from "../../../graph/graph.js";
import { Modifier } from "../../../graph/vocabulary.js";
import type { Term } from "../../../text/words.js";
import type { Columns } from "../columns.js";
import { rarityOf } from "../file-matches.js";
import type { Searchable } from "../searchable.js";
import { type Change, hashOfLine } from "./change-log.js";

const SIMILAR_COMMITS = 30;
/** Only the files of the likeliest candidates are read, to tell which of their symbols changed. */
const MAX_READ_FILES = 20;
const LENDING_FILES = 5;
/** In commits: after this many, a change counts for about a third. */
const RECENT = 15;
const USUAL_TERMS = 12;
/** The best of poor matches is still a poor one. */
const WEAK_SCORE = 4;

/** By a file's text: each line that it has once, by its hash. */
const uniqueLines = new WeakMap<GraphFile, { fingerprint: string; lines: Map<number, number> }>();

export class History {
  /** The ages of commits, which is 0 for the newest, by term and by the hash of a path. */
  private readonly byTerm = new Map<Term, number[]>();
  private readonly byPath = new Map<number, number[]>();

  constructor(private readonly changes: readonly Change[]) {
    changes.forEach(({ terms, files }, age) => {
      if (files.length === 0) return;
      for (const term of terms) (this.byTerm.get(term) ?? this.byTerm.set(term, []).get(term)!).push(age);
      for (const [path] of files) (this.byPath.get(path) ?? this.byPath.set(path, []).get(path)!).push(age);
    });
  }

  /** By signal, a value for each candidate. `terms` are the query's with their weights, and `chances` add up to 1. */
  measure(
    workspace: Searchable,
    terms: Iterable<readonly [Term, number]>,
    candidates: readonly SymbolRef[],
    chances: ArrayLike<number>,
  ): Columns {
    const files = candidates.map((symbol) => workspace.graph.fileOf(symbol));
    const fileChances = new Map<GraphFile, number>();
    files.forEach((file, row) => fileChances.set(file, (fileChances.get(file) ?? 0) + chances[row]));
    const likeliest = [...fileChances].sort((a, b) => b[1] - a[1]);
    const ofSymbols = new Map(likeliest.slice(0, MAX_READ_FILES).flatMap(([file]) => [...this.agesBySymbol(workspace, file)]));
    const similar = this.similarTo(terms);
    const worths: Record<string, (age: number) => number> = {
      similar: (age) => 5 * (similar.get(age) ?? 0),
      lately: (age) => 5 * Math.exp(-age / RECENT),
    };
    const columns: Columns = new Map();
    for (const [signal, worthOf] of Object.entries(worths)) {
      const valueOf = (ages: readonly number[] = []): number => Math.log1p(ages.reduce((sum, age) => sum + worthOf(age), 0)) / 2;
      const ofFiles = new Map(likeliest.map(([file]) => [file, valueOf(this.agesOf(file))]));
      columns.set(
        `history.${signal}`,
        Float32Array.from(candidates, (symbol) => valueOf(ofSymbols.get(symbol))),
      );
      columns.set(
        `history.${signal}File`,
        Float32Array.from(files, (file) => ofFiles.get(file)!),
      );
    }
    const together = this.changedWith(likeliest.slice(0, LENDING_FILES));
    columns.set(
      "history.together",
      Float32Array.from(files, (file) => Math.sqrt(together.get(pathOf(file)) ?? 0)),
    );
    return columns;
  }

  private agesOf(file: GraphFile): readonly number[] {
    return this.byPath.get(pathOf(file)) ?? [];
  }

  /** By age, up to 1. A commit shares its worth among its files. */
  private similarTo(terms: Iterable<readonly [Term, number]>): Map<number, number> {
    const { changes } = this;
    const scores = new Map<number, number>();
    for (const [term, weight] of terms) {
      const ages = this.byTerm.get(term) ?? [];
      const worth = weight * rarityOf(ages.length, changes.length);
      for (const age of ages)
        scores.set(age, (scores.get(age) ?? 0) + worth / (0.7 + (0.3 * changes[age].terms.length) / USUAL_TERMS));
    }
    const best = [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, SIMILAR_COMMITS);
    return new Map(
      best.map(([age, score]) => [age, (score / (best[0][1] + WEAK_SCORE)) ** 3 / Math.sqrt(changes[age].files.length)]),
    );
  }

  /** By the hash of a path: the chance that it changes when one of the other files does. */
  private changedWith(lenders: readonly (readonly [GraphFile, number])[]): Map<number, number> {
    const together = new Map<number, number>();
    for (const [file, chance] of lenders) {
      const [own, ages] = [pathOf(file), this.agesOf(file)];
      for (const age of ages)
        for (const [path] of this.changes[age].files)
          if (path !== own) together.set(path, (together.get(path) ?? 0) + chance / (ages.length + 2));
    }
    return together;
  }

  private agesBySymbol(workspace: Searchable, file: GraphFile): Map<SymbolRef, number[]> {
    const { graph } = workspace;
    const found = new Map<SymbolRef, number[]>();
    const path = pathOf(file);
    const hosts = new Map<number, SymbolRef>();
    for (const age of this.agesOf(file)) {
      const lines = uniqueLinesOf(workspace, file);
      const places = this.changes[age].files.find(([own]) => own === path)!;
      for (let at = 1; at < places.length; at += 2) {
        const line = lines.get(places[at]) || lines.get(places[at + 1]);
        if (!line) continue;
        let symbol = hosts.get(line) ?? graph.symbolAt(file, line);
        while (graph.modifiers(symbol) & Modifier.local) symbol = graph.parent(symbol);
        hosts.set(line, symbol);
        const ages = found.get(symbol) ?? found.set(symbol, []).get(symbol)!;
        if (ages.at(-1) !== age) ages.push(age);
      }
    }
    return found;
  }
}

const pathOf = (file: GraphFile): number => hashText(file.path) | 0;

function uniqueLinesOf(workspace: Searchable, file: GraphFile): Map<number, number> {
  const known = uniqueLines.get(file);
  if (known?.fingerprint === file.fingerprint) return known.lines;
  const lines = new Map([[hashOfLine(""), 0]]);
  workspace.lines(file.path).forEach((line, i) => {
    const hash = hashOfLine(line);
    lines.set(hash, lines.has(hash) ? 0 : i + 1);
  });
  uniqueLines.set(file, { fingerprint: file.fingerprint, lines });
  return lines;
}
