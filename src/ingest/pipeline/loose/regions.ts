// Says of each character of a file whether it is code, a string, a template or prose, and which names the facts account for.
import type { Conventions, Region } from "../../bind/conventions.js";
import type { Draft, FactsBuilder } from "../../facts/builder.js";
import { type Facts, NODE_SIZE, Op, OP_MASK, ROLE_MASK, ROLE_SHIFT, Slot } from "../../facts/facts.js";
import { treesOf } from "../../facts/lowering.js";
import * as Tree from "../../syntax/tree.js";

/** `prose` also stands on the first letter of a keyword, a declared name and a reference. */
export enum Paint {
  code = 0,
  string = 2,
  template = 3,
  configuration = 4,
  markup = 5,
  prose = 6,
}

/** What a node of some type does, besides painting its whole span. */
const KEYWORD = 7;
const NOTHING = 8;

/** Grammars name their nodes much alike. */
const PAINT_BY_TYPE: readonly (readonly [RegExp, number])[] = [
  [/comment$|^(?:shebang|hash_bang|jsx_text|package_(?:declaration|clause|header)$|regex(?:_literal)?$)/, Paint.prose],
  [/string(?:_literal|_expression|_array)?$|^(?:heredoc|nowdoc)_body$|^(?:simple|delimited|bare)_symbol$/, Paint.string],
  [/^(?:\w+_)?interpolation$(?<!(?:text|escape)_interpolation)|substitution$|^interpolated_expression$/, Paint.code],
  [/^text$/, Paint.markup],
  [/identifier|name|word|constant|symbol|variable|content|text|fragment|string|ERROR/, NOTHING],
];

const paintsByGrammar = new WeakMap<Tree.GrammarTables, Uint8Array>();
let shared = new Uint8Array(1 << 16);

/** The result is valid until the next call. */
export function paintRegions(builder: FactsBuilder, facts: Facts, conventions: Conventions): Uint8Array {
  const { text, path } = builder;
  if (shared.length < text.length) shared = new Uint8Array(2 * text.length);
  const paints = shared.subarray(0, text.length).fill(Paint[conventions.text?.(path) ?? "code"]);
  // The first tree has the last word: a later one may be of a comment's contents.
  for (const tree of treesOf(builder).toReversed()) paintTree(paints, tree);
  for (const expression of conventions.regions?.(path) ?? []) {
    for (const { 0: whole, index, groups } of text.matchAll(expression)) {
      const end = index + whole.length;
      for (const region in groups) {
        if (groups[region] !== undefined) paints.fill(Paint[region as Region], end - groups[region].length, end);
      }
    }
  }
  for (const { 0: hole, index } of conventions.inlineTemplates ? text.matchAll(conventions.inlineTemplates) : []) {
    for (let at = index; at < index + hole.length; at++) if (paints[at] === Paint.string) paints[at] = Paint.template;
  }
  paintKnownNames(paints, builder, facts);
  return paints;
}

function paintTree(paints: Uint8Array, tree: Tree.SyntaxTree): void {
  const { nodes, tables, limit } = tree;
  let byType = paintsByGrammar.get(tables);
  if (!byType) {
    byType = Uint8Array.from(tables.typeNames, (name, type) =>
      tables.isNamed[type] || name.endsWith("comment")
        ? (PAINT_BY_TYPE.find(([pattern]) => pattern.test(name))?.[1] ?? KEYWORD)
        : KEYWORD,
    );
    paintsByGrammar.set(tables, byType);
  }
  let proseEnd = 0;
  for (let node = 1, at = Tree.NODE_SIZE; node < limit; node++, at += Tree.NODE_SIZE) {
    const paint = byType[nodes[at + Tree.TYPE_AND_FIELD] & 0xffff];
    if (paint === NOTHING) continue;
    const start = nodes[at + Tree.START];
    if (paint === KEYWORD) {
      if (!nodes[at + Tree.FIRST_CHILD] && start < nodes[at + Tree.END] && paints[start] !== Paint.string)
        paints[start] = Paint.prose;
    } else if (start >= proseEnd && start < paints.length) {
      // A string that is a statement of its own is documentation.
      const isProse = paint === Paint.prose || (paint === Paint.string && isStatement(tree, node));
      paints.fill(isProse ? Paint.prose : paint, start, nodes[at + Tree.END]);
      if (isProse) proseEnd = nodes[at + Tree.END];
    }
  }
}

function isStatement(tree: Tree.SyntaxTree, node: Tree.Syntax): boolean {
  const parent = tree.parent(node);
  return parent === node - 1 && tree.type(parent) === "expression_statement" && tree.end(parent) === tree.end(node);
}

function paintKnownNames(paints: Uint8Array, { text, lines }: FactsBuilder, { nodes, declarations, strings }: Facts): void {
  const paintName = (start: number): void => {
    // Up to two signs may come before the first letter: `$total`, `@@count`, `:"name"`.
    for (let at = start; at < start + 3; at++) {
      paints[at] = Paint.prose;
      if (isWordCharacter(text.charCodeAt(at))) return;
    }
  };
  for (let at = NODE_SIZE; at < nodes.length; at += NODE_SIZE) {
    if (!((nodes[at] >> ROLE_SHIFT) & ROLE_MASK) || (nodes[at] & OP_MASK) === Op.template) continue;
    const start = lines.startOf(nodes[at + Slot.line]) + nodes[at + Slot.column] - 1;
    if ((nodes[at] & OP_MASK) === Op.module) paints.fill(Paint.prose, start, start + strings.texts[nodes[at + Slot.a]].length);
    else if (isWordCharacter(text.charCodeAt(start)) || SIGNS.includes(text[start])) paintName(start);
  }
  for (const { offset, name, kind } of declarations as readonly Draft[]) {
    if (offset && name && kind !== "section") paintName(offset);
  }
}

const SIGNS = "$@#:`";

export function isWordCharacter(code: number): boolean {
  return code < 128 ? IS_WORD[code] === 1 : code >= 0xc0 && (code < 0x2000 || code > 0x303f);
}

const IS_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/\w/.test(String.fromCharCode(code))));
