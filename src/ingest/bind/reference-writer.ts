// Collects the references of one file into the rows of a BoundFile.
import { withRoom } from "../../base/arrays.js";
import { type Confidence, CONFIDENCES, REFERENCE_KINDS, type ReferenceKind } from "../../graph/vocabulary.js";
import { type BoundFile, Column, OPEN_TARGET, REFERENCE_SIZE } from "../../graph/bound-file.js";
import type { NodeId } from "../facts/facts.js";
import type { Decl, Unit } from "./unit.js";

/** Where a reference is written, and in which symbol. */
export interface Place {
  readonly name: string;
  readonly line: number;
  readonly column: number;
  readonly from: number;
  /** See Policy.libraryOwners. */
  readonly owners?: string;
}

export function placeAt(unit: Unit, node: NodeId, name: string, owners?: string): Place {
  return { name, line: unit.line(node), column: unit.column(node), from: unit.owningSymbol(node), owners };
}

const KIND_NUMBERS = new Map(REFERENCE_KINDS.map((kind, index) => [kind, index]));
const CONFIDENCE_NUMBERS = new Map(CONFIDENCES.map((confidence, index) => [confidence, index]));

/** One file is written at a time. */
let sharedRows: Int32Array = new Int32Array(1 << 12);

export class ReferenceWriter {
  private length: number = 0;
  private readonly names = new Map<string, number>();
  private readonly targetFiles = new Map<string, number>();

  /** `target` must be a main declaration that is a symbol of the workspace. */
  add(kind: ReferenceKind, confidence: Confidence, { name, line, column, from, owners }: Place, target?: Decl): void {
    const targetFile = target ? numberIn(this.targetFiles, target.unit.path) : -1;
    const at = this.length;
    const rows = (sharedRows = withRoom(sharedRows, (this.length += REFERENCE_SIZE)));
    rows[at + Column.kind] = KIND_NUMBERS.get(kind)!;
    rows[at + Column.confidence] = CONFIDENCE_NUMBERS.get(confidence)!;
    rows[at + Column.line] = line;
    rows[at + Column.column] = column;
    rows[at + Column.name] = numberIn(this.names, name);
    rows[at + Column.from] = from;
    rows[at + Column.targetFile] = targetFile;
    rows[at + Column.targetSymbol] = target?.symbol ?? (owners && confidence === "external" ? numberIn(this.names, owners) : -1);
  }

  /** See Reference.isOpen. */
  addOpen(kind: ReferenceKind, place: Place): void {
    this.add(kind, "external", place);
    sharedRows[this.length - REFERENCE_SIZE + Column.targetFile] = OPEN_TARGET;
  }

  /** A reference from a symbol as a whole, placed at its name. Nothing is added unless both ends are symbols. */
  relate(kind: ReferenceKind, confidence: Confidence, from: Decl, target: Decl): void {
    if (from.symbol < 0 || !target.isTarget || (from.unit === target.unit && from.symbol === target.symbol)) return;
    this.add(kind, confidence, { name: target.name, line: from.line, column: from.column, from: from.symbol }, target);
  }

  /** The same to a member of a library's type, which is given as its owner. */
  relateToLibrary(kind: ReferenceKind, { symbol, line, column }: Decl, { name, owner }: Decl): void {
    this.add(kind, "external", { name, line, column, from: symbol, owners: owner.name });
  }

  finish(): Omit<BoundFile, "trace"> {
    const rows = sharedRows.subarray(0, this.length);
    const starts: number[] = [];
    for (let start = 0; start < rows.length; start += REFERENCE_SIZE) starts.push(start);
    starts.sort(
      (a, b) => rows[a + Column.line] - rows[b + Column.line] || rows[a + Column.column] - rows[b + Column.column] || a - b,
    );
    const references = new Int32Array(rows.length);
    let length = 0;
    for (const start of starts) {
      let repeats = length > 0;
      for (let i = 0; i < REFERENCE_SIZE; i++) {
        references[length + i] = rows[start + i];
        repeats &&= references[length + i - REFERENCE_SIZE] === rows[start + i];
      }
      if (!repeats) length += REFERENCE_SIZE;
    }
    return {
      references: length === rows.length ? references : references.slice(0, length),
      names: [...this.names.keys()],
      targetFiles: [...this.targetFiles.keys()],
    };
  }
}

function numberIn(numbers: Map<string, number>, text: string): number {
  let number = numbers.get(text);
  if (number === undefined) numbers.set(text, (number = numbers.size));
  return number;
}
