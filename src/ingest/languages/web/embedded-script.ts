// Gathers the script in a file of markup into a text of the same length, so that every position in it is the true one.
import type { Span } from "./markup.js";
import { blank } from "../styles/names.js";

export class EmbeddedScript {
  isEmpty: boolean = true;
  private readonly characters: string[];

  constructor(private readonly source: string) {
    this.characters = blank(source).split("");
  }

  /** Statements. The quotes or tags on both sides make room for what keeps them apart from their neighbours. */
  addStatements({ start, end }: Span): void {
    if (!this.copy(start, end)) return;
    this.put(start - 1, ";");
    this.put(end, ";");
  }

  /** An expression, which has at least two characters of syntax before it and one after. */
  addExpression({ start, end }: Span): void {
    if (!this.copy(start, end)) return;
    this.put(start - 2, ";");
    this.put(start - 1, "(");
    this.put(end, ")");
  }

  toString(): string {
    return this.characters.join("");
  }

  private copy(start: number, end: number): boolean {
    if (!this.source.slice(start, end).trim()) return false;
    for (let at = start; at < end; at++) this.characters[at] = this.source[at];
    this.isEmpty = false;
    return true;
  }

  private put(at: number, character: string): void {
    if (this.characters[at] === " ") this.characters[at] = character;
  }
}
