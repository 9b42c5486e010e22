// Writes the quick parser's tree out flat, with hidden nodes left out and fields and aliases applied, as direct-reader.ts does.
import { scratchIntegers } from "../../../base/scratch.js";
import type { Productions } from "../direct-reader.js";
import { MAX_DEPTH, nestedTooDeeply } from "../limits.js";
import {
  END,
  FIRST_CHILD,
  type GrammarTables,
  NEXT_SIBLING,
  NODE_SIZE,
  PARENT,
  START,
  SyntaxTree,
  TYPE_AND_FIELD,
} from "../tree.js";
import { BOTTOM, Cell, countOf, isExtra, symbolOf } from "./cells.js";

export interface Layout {
  readonly source: string;
  readonly names: GrammarTables;
  readonly productions: Productions;
  /** By symbol. */
  readonly isVisible: Uint8Array;
}

/** A cell that is yet to be written is three integers: itself, what its parent's production says of it, and the node above. */
const TASK_SIZE = 3;
const FIELD_BITS = ~0xffff;
const MAX_KEPT_INTEGERS = 1 << 21;
const NO_ERRORS: readonly number[] = [];

let tasks = new Int32Array(1 << 12);
let nodes = new Int32Array(1 << 16);

/** `top` is the end of the text, on a stack that holds the root and the extras around it. */
export function flatten(cells: Int32Array, top: number, layout: Layout): SyntaxTree {
  const count = writeNodes(cells, writeRoot(cells, top, layout), layout);
  const own = scratchIntegers((count + 1) * NODE_SIZE);
  own.set(nodes.subarray(0, own.length));
  if (nodes.length > MAX_KEPT_INTEGERS) nodes = new Int32Array(MAX_KEPT_INTEGERS);
  return new SyntaxTree(layout.source, own, layout.names, NO_ERRORS);
}

/** The root takes the extras around it as children. Returns where the tasks end. */
function writeRoot(cells: Int32Array, top: number, { productions }: Layout): number {
  let end = 0;
  nodes.fill(0, 0, 2 * NODE_SIZE);
  for (let cell = top; cell !== BOTTOM; cell = cells[cell + Cell.below]) {
    if (isExtra(cells, cell)) end = addTask(end, cell, 0, 1);
    else {
      nodes[NODE_SIZE + TYPE_AND_FIELD] = productions.publicSymbols[symbolOf(cells, cell)];
      end = addChildren(cells, end, cell, 0, 1, productions);
    }
  }
  nodes[NODE_SIZE + START] = cells[tasks[end - TASK_SIZE] + Cell.start];
  nodes[NODE_SIZE + END] = cells[top + Cell.end];
  return end;
}

/** Returns the number of nodes. */
function writeNodes(cells: Int32Array, tasksEnd: number, { productions, isVisible }: Layout): number {
  let count = 1;
  let depth = 0;
  while (tasksEnd > 0) {
    tasksEnd -= TASK_SIZE;
    const cell = tasks[tasksEnd];
    const said = tasks[tasksEnd + 1];
    let parent = tasks[tasksEnd + 2];
    let field = said & FIELD_BITS;
    const symbol = said & 0xffff || symbolOf(cells, cell);
    if (said & 0xffff || isVisible[symbol]) {
      const at = (count + 1) * NODE_SIZE;
      if (at + NODE_SIZE > nodes.length) nodes = doubled(nodes);
      const out = nodes;
      // The node that was written last is the parent, or lies within the sibling before.
      let previous = 0;
      for (let node = count; node !== parent; node = out[node * NODE_SIZE + PARENT], depth--) previous = node;
      if (++depth > MAX_DEPTH) throw nestedTooDeeply();
      out[previous ? previous * NODE_SIZE + NEXT_SIBLING : parent * NODE_SIZE + FIRST_CHILD] = ++count;
      out[at + TYPE_AND_FIELD] = productions.publicSymbols[symbol] | field;
      out[at + START] = cells[cell + Cell.start];
      out[at + END] = cells[cell + Cell.end];
      out[at + PARENT] = parent;
      out[at + FIRST_CHILD] = out[at + NEXT_SIBLING] = 0;
      parent = count;
      field = 0;
    }
    if (cells[cell + Cell.lastChild]) tasksEnd = addChildren(cells, tasksEnd, cell, field, parent, productions);
  }
  return count;
}

/** Last child first, so that the first is taken next. A hidden node hands its `field` down. */
function addChildren(
  cells: Int32Array,
  end: number,
  cell: number,
  field: number,
  parent: number,
  { width, children }: Productions,
): number {
  const row = (cells[cell + Cell.symbol] >>> 16) * width;
  for (let child = cells[cell + Cell.lastChild], left = countOf(cells, cell); left > 0; child = cells[child + Cell.below]) {
    let said = 0;
    if (!isExtra(cells, child)) {
      if (--left < width) said = children[row + left];
      if (!(said & FIELD_BITS)) said |= field;
    }
    end = addTask(end, child, said, parent);
  }
  return end;
}

function addTask(end: number, cell: number, said: number, parent: number): number {
  if (end + TASK_SIZE > tasks.length) tasks = doubled(tasks);
  tasks[end] = cell;
  tasks[end + 1] = said;
  tasks[end + 2] = parent;
  return end + TASK_SIZE;
}

function doubled(array: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * array.length);
  larger.set(array);
  return larger;
}
