// Reads the tags of JSDoc comments. Their types are TypeScript's, so that grammar parses them: it is given a text of the
// file's length in which each `@tag {type}` has become `let _:type;` and all else is blank.
import { parse } from "../../../syntax/parse.js";
import { type Syntax, SyntaxTree } from "../../../syntax/tree.js";
import { blank } from "./grammar.js";
import { Script } from "./script.js";

export interface Tag {
  /** Without the `@`. Synonyms are made one. */
  readonly tag: string;
  readonly start: number;
  readonly end: number;
  /** The offset of the brace that opens its type, or -1. */
  readonly typeAt: number;
  /** The word after the type, without the brackets of an optional name. */
  readonly name: string;
  readonly nameAt: number;
}

export interface JsDoc {
  /** By comment. */
  readonly tags: ReadonlyMap<Syntax, readonly Tag[]>;
  /** The script of the types alone. */
  readonly types: Script;
  /** By Tag.typeAt: the type's node in that script. */
  readonly typeNodes: ReadonlyMap<number, Syntax>;
}

const TAG =
  /(?<=[\s*])@(param|arg|argument|returns?|type|typedef|callback|prop|property|template|this|extends|augments|implements|constructor|class|import)\b[ \t]*/g;
const NAME = /(?:\s|\n[ \t]*\*)*\[?([\w$.]+)/y;
const SYNONYMS = new Map([
  ["arg", "param"],
  ["argument", "param"],
  ["return", "returns"],
  ["prop", "property"],
  ["augments", "extends"],
]);
const PREFIX = "let _:";
const RESULT_PREFIX = "let _:()=>";
const NO_TAGS: readonly Tag[] = [];

export async function readJsDoc({ tree, facts }: Script): Promise<JsDoc | undefined> {
  if (!tree.source.includes("/**")) return undefined;
  const tags = new Map<Syntax, readonly Tag[]>();
  const typed: Tag[] = [];
  let text = "";
  for (let node = tree.root; node < tree.limit; node++) {
    if (tree.type(node) !== "comment" || !tree.source.startsWith("/**", tree.start(node))) continue;
    const own = tagsIn(tree.text(node), tree.start(node));
    if (own.length) tags.set(node, own);
    for (const tag of own) {
      const close = tag.typeAt < 0 ? -1 : closingBrace(tree.source, tag.typeAt, tag.end);
      const written = tree.source.slice(tag.typeAt + 1, close);
      const prefix = / is /.test(written) ? RESULT_PREFIX : PREFIX;
      // An open bracket would swallow the types that follow.
      if (close < 0 || !isBalanced(written) || tag.typeAt + 1 - prefix.length < text.length) continue;
      text += `${prefix.padStart(tag.typeAt + 1 - text.length)}${asTypeScript(written)};`;
      typed.push(tag);
    }
  }
  if (!tags.size) return undefined;
  const parsed = await parse("typescript", text, { repair: false });
  // A type that cannot be read is a slip in a comment, and no error in the file.
  const types = new Script(new SyntaxTree(tree.source, parsed.nodes, parsed.tables, []), facts, true);
  return { tags, types, typeNodes: typeNodesOf(parsed, typed) };
}

function tagsIn(comment: string, offset: number): Tag[] {
  const matches = [...comment.matchAll(TAG)];
  return matches.map((match, i) => {
    const end = matches[i + 1]?.index ?? comment.length - 2;
    const after = match.index + match[0].length;
    const close = comment[after] === "{" ? closingBrace(comment, after, end) : -1;
    NAME.lastIndex = close < 0 ? after : close + 1;
    const name = NAME.exec(comment)?.[1] ?? "";
    return {
      tag: SYNONYMS.get(match[1]) ?? match[1],
      start: offset + match.index,
      end: offset + end,
      typeAt: close < 0 || match[1] === "import" ? -1 : offset + after,
      name,
      nameAt: offset + (name ? NAME.lastIndex - name.length : after),
    };
  });
}

function closingBrace(text: string, open: number, limit: number): number {
  for (let at = open, depth = 0; at < limit; at++) {
    if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at;
  }
  return -1;
}

function isBalanced(text: string): boolean {
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(/[<({[]/g) === count(/(?<!=)>|[)}\]]/g) && count(/["']/g) % 2 === 0;
}

/** Rewrites Closure's own syntax, keeping every name where it is. */
function asTypeScript(type: string): string {
  if (/^\w+$/.test(type) && type !== "function") return type;
  return type
    .replace(/\n[ \t]*\*/g, (margin) => " ".repeat(margin.length))
    .replace(/\bfunction\b(?:\s*\((?:[^()]|\([^()]*\))*\)(?:\s*:\s*[\w$.*?]+(?:<[^<>]*>)?(?:\[\])?)?)?/g, (whole) =>
      "Function".padEnd(whole.length),
    )
    .replace(/\*|(?<=^|[<,(|]\s*)\?(?=\s*(?:$|[>,)|]))/g, "_")
    .replace(/\.(?=<)|^\s*\.\.\.|(?<=^|[<,(|:]\s*)[?!]|[=?!]\s*$/g, blank);
}

function typeNodesOf(tree: SyntaxTree, typed: readonly Tag[]): Map<number, Syntax> {
  const nodes = new Map<number, Syntax>();
  let next = 0;
  for (let statement = tree.first(tree.root); statement; statement = tree.next(statement)) {
    while (next < typed.length && typed[next].typeAt < tree.start(statement)) next++;
    const isBroken = tree.errors.some((offset) => offset >= tree.start(statement) && offset < tree.end(statement));
    const type = tree.first(tree.field(tree.first(statement), "type"));
    if (!type || isBroken || next === typed.length) continue;
    nodes.set(typed[next].typeAt, tree.start(type) <= typed[next].typeAt ? tree.field(type, "return_type") : type);
  }
  return nodes;
}

/** The tags of the comment right before a node, unless that comment declares a type of its own. */
export function tagsAbove({ jsDoc, tree }: Script, node: Syntax): readonly Tag[] {
  if (!jsDoc || !node) return NO_TAGS;
  let comment = tree.previousToken(node);
  while (tree.type(comment) === "comment" && tree.source.startsWith("//", tree.start(comment)))
    comment = tree.previousToken(comment);
  if (tree.type(comment) !== "comment") {
    // The comment of a cast may stand before all that starts with the cast, and a statement may end with the next one's.
    comment = node - 1;
    while (comment && tree.type(node) === "parenthesized_expression" && tree.start(comment) === tree.start(node)) comment--;
  }
  const tags = jsDoc.tags.get(comment) ?? NO_TAGS;
  return tags.some(({ tag }) => tag === "typedef" || tag === "callback") ? NO_TAGS : tags;
}
