// The grammar reads a macro's arguments as bare tokens. This parses them again, as items, statements or expressions, and
// grafts the results onto the file's tree at their true positions. Each is parsed alone, so one that fails spoils no other.
// One of the crate's own macros that stands among items is expanded instead, since what it declares is in neither place alone.
import { parse } from "../../../syntax/parse.js";
import { END, FIRST_CHILD, NEXT_SIBLING, NODE_SIZE, PARENT, START, type Syntax, SyntaxTree } from "../../../syntax/tree.js";
import { branchCondition, wrapperCondition } from "../crates/conditions.js";
import type { Placement } from "../crates/placement.js";
import { KnownMacro, SELECTS } from "../ecosystems.js";
import { expandMacro, readRules, type Rules } from "./macro-rules.js";
import { Origins } from "./origins.js";

export type Fragment =
  /** `node` is a block. `condition` is that of a branch of `cfg_if!`. */
  | { readonly kind: "statements"; readonly node: Syntax; readonly condition?: string }
  /** `node` is a block with what the macro expands to. */
  | { readonly kind: "expansion"; readonly node: Syntax }
  /** The same for a macro in an expression. It tells only the type, since the arguments make the references. */
  | { readonly kind: "value"; readonly node: Syntax }
  /** `node` has expressions as its children. */
  | { readonly kind: "expressions"; readonly node: Syntax }
  /** `node` is a `let` for the `pattern = future` of a `select!`. */
  | { readonly kind: "arm"; readonly node: Syntax }
  /** Siblings that are not Rust. */
  | { readonly kind: "tokens"; readonly tokens: readonly Syntax[] };

export interface ExpandedTree {
  readonly tree: SyntaxTree;
  readonly origins: Origins;
  /** By macro invocation. */
  readonly fragments: ReadonlyMap<Syntax, readonly Fragment[]>;
}

/** Their arguments are data, or code for somewhere else. */
const OPAQUE = /^(?:cfg|stringify|env|option_env|include_str|include_bytes|(?:parse_)?quote(?:_spanned)?|Token)$/;
const STARTS_STATEMENT = /^(?:#|pub|fn|impl|mod|use|struct|enum|union|static|const|type|trait|extern|macro_rules|let)$/;
const MAX_NESTING = 12;
/** Past this many characters a file's macros are no longer expanded, and only their arguments are read. */
const MAX_EXPANDED_LENGTH = 400_000;
/** The commas in `|a, b|` and `<A, B>` split nothing, so a piece that does not parse is tried with the next ones. */
const MAX_JOINED_PIECES = 3;
/** A macro with more pieces than this that is not plain Rust is a table, and its tokens are read as they are. */
const MAX_PIECES = 200;

export async function parseWithMacros(text: string, place: Placement): Promise<ExpandedTree> {
  const tree = await parse("rust", text);
  const grafter = new Grafter(tree, place);
  await grafter.expand({ tree, base: 0, depth: 0, items: tree.root });
  return grafter.finish();
}

/** The last name of an invocation's path. */
export function macroName(tree: SyntaxTree, invocation: Syntax): string {
  const path = tree.field(invocation, "macro");
  return tree.text(tree.field(path, "name") || path);
}

/** A token tree's tokens, without its brackets and comments. */
export function tokensIn(tree: SyntaxTree, group: Syntax): Syntax[] {
  const tokens: Syntax[] = [];
  for (let token = tree.nextToken(tree.firstToken(group)); token && tree.nextToken(token); token = tree.nextToken(token)) {
    if (!tree.type(token).endsWith("comment")) tokens.push(token);
  }
  return tokens;
}

/** A tree that is or will be part of the whole, where its nodes are numbered from `base` up. */
interface Part {
  readonly tree: SyntaxTree;
  readonly base: number;
  readonly depth: number;
  /** The node whose children are items though it is no module or impl, or 0. */
  readonly items: Syntax;
}

class Grafter {
  private readonly parts: Part[] = [];
  private readonly fragments = new Map<Syntax, Fragment[]>();
  private readonly origins: Origins;
  /** By macro. Undefined for one that passes items on, which is read as those items. */
  private readonly rules = new Map<string, Rules | undefined>();
  private limit: number;

  constructor(
    private readonly whole: SyntaxTree,
    private readonly place: Placement,
  ) {
    this.limit = whole.limit;
    this.origins = new Origins(whole.source);
  }

  async expand(part: Part): Promise<void> {
    const { tree, base } = part;
    for (let node = 1; node < tree.limit; node++) {
      if (tree.type(node) === "macro_definition") {
        const definition = tree.text(node);
        this.rules.set(tree.text(tree.field(node, "name")), wrapperCondition(definition) ? undefined : readRules(definition));
      }
      if (tree.type(node) !== "macro_invocation") continue;
      const name = macroName(tree, node);
      const group = tree.child(node, "token_tree");
      const statement = tree.type(tree.parent(node)) === "expression_statement" ? tree.parent(node) : node;
      const isItem = tree.parent(statement) === part.items || tree.type(tree.parent(statement)) === "declaration_list";
      const inner = { ...part, items: isItem ? group : 0 };
      const isDiscarded = statement !== node && tree.end(statement) > tree.end(node);
      const expansion = isItem || !isDiscarded ? await this.expansion(inner, node, group) : 0;
      const fragments: Fragment[] = expansion ? [{ kind: isItem ? "expansion" : "value", node: expansion }] : [];
      if (!(expansion && isItem) && !OPAQUE.test(name) && hasNames(tree, group))
        fragments.unshift(...(await this.fragmentsOf(inner, name, group)));
      this.fragments.set(base + node, fragments);
    }
  }

  finish(): ExpandedTree {
    const { whole, fragments, origins } = this;
    if (!this.parts.length) return { tree: whole, fragments, origins };
    const nodes = new Int32Array(this.limit * NODE_SIZE);
    nodes.set(whole.nodes);
    for (const { tree, base } of this.parts) {
      nodes.set(tree.nodes, base * NODE_SIZE);
      for (let at = base * NODE_SIZE; at < (base + tree.limit) * NODE_SIZE; at += NODE_SIZE) {
        for (const link of [PARENT, FIRST_CHILD, NEXT_SIBLING]) if (nodes[at + link]) nodes[at + link] += base;
      }
    }
    return { tree: new SyntaxTree(origins.text, nodes, whole.tables, whole.errors), fragments, origins };
  }

  private rulesOf(path: string): Rules | undefined {
    const [name, ...qualifiers] = path.split("::").filter(Boolean).reverse();
    if (qualifiers.length && qualifiers[0] !== "crate" && !Object.hasOwn(this.place.libraries, qualifiers[0])) return undefined;
    if (!this.rules.has(name) && Object.hasOwn(this.place.macros, name)) this.rules.set(name, readRules(this.place.macros[name]));
    return this.rules.get(name);
  }

  private async expansion(part: Part, invocation: Syntax, group: Syntax): Promise<Syntax> {
    const { tree } = part;
    const name = macroName(tree, invocation);
    const rules = this.rulesOf(tree.text(tree.field(invocation, "macro")));
    if (!rules || this.origins.addedLength > MAX_EXPANDED_LENGTH) return 0;
    // One that recurses this deep may never end, and may branch on the way.
    if (part.depth >= MAX_NESTING) this.rules.set(name, { ...rules, rules: [] });
    if (part.depth >= MAX_NESTING) return 0;
    const start = tree.start(group) + 1;
    const expansion = expandMacro(rules, tree.source.slice(start, tree.end(group) - 1), start, (path) => this.rulesOf(path));
    if (!expansion || this.origins.addedLength + expansion.text.length > MAX_EXPANDED_LENGTH) return 0;
    const offset = this.origins.append(expansion, {
      start: tree.start(invocation),
      bracket: tree.start(group),
      end: tree.end(invocation) - 1,
    });
    return this.graft(part, "{", expansion.text, "\n;}", offset, "block");
  }

  private async fragmentsOf(part: Part, name: string, group: Syntax): Promise<Fragment[]> {
    const { tree } = part;
    const tokens = tokensIn(tree, group);
    if (!tokens.length || part.depth >= MAX_NESTING) return [asTokens(part, tokens)];
    if (name === KnownMacro.conditionalBranches) return this.branches(part, tokens);
    const comma = name.endsWith("matches") ? tokens.find((token) => tree.type(token) === ",") : undefined;
    const test = comma && (await this.matchTest(part, tokens, comma));
    if (test) return [test];
    const hasArms = tokens.some((token) => tree.type(token) === "=>");
    const isBraced = tree.type(tree.firstToken(group)) === "{";
    const isWrapper = this.rules.has(name) ? !this.rules.get(name) : Object.hasOwn(this.place.wrappers, name);
    if (isWrapper || (!hasArms && (isBraced || STARTS_STATEMENT.test(tree.text(tokens[0]))))) {
      const node = await this.block(part, group, isWrapper);
      if (node) return [{ kind: "statements", node }];
    }
    const whole = hasArms ? undefined : await this.expressions(part, tokens);
    return whole ? [whole] : this.pieces(part, tokens, SELECTS.test(name));
  }

  private async branches(part: Part, tokens: readonly Syntax[]): Promise<Fragment[]> {
    const fragments: Fragment[] = [];
    const earlier: string[] = [];
    let own: string | undefined;
    for (const token of tokens) {
      const opener = part.tree.type(part.tree.firstToken(token));
      if (opener === "[") own = part.tree.text(token).slice(1, -1);
      if (opener !== "{") continue;
      fragments.push({ kind: "statements", node: await this.block(part, token, true), condition: branchCondition(earlier, own) });
      if (own) earlier.push(own);
      own = undefined;
    }
    return fragments;
  }

  /** `matches!(a, P if b)` is read as `match a { P if b => 0 }`. */
  private async matchTest(part: Part, tokens: readonly Syntax[], comma: Syntax): Promise<Fragment | undefined> {
    const { tree } = part;
    const start = tree.start(tokens[0]);
    const text = `${tree.source.slice(start, tree.start(comma))}{${tree.source.slice(tree.end(comma), tree.end(tokens.at(-1)!))}`;
    const node = await this.graft(part, "f(match ", text.replace(/,$/, ""), "=>0});", start, "arguments");
    return node ? { kind: "expressions", node } : undefined;
  }

  /** Splits what is not Rust as a whole at `,`, `;` and `=>`, and parses the pieces that are. */
  private async pieces(part: Part, tokens: readonly Syntax[], isSelect: boolean): Promise<Fragment[]> {
    const { tree } = part;
    const ranges = splitPieces(tree, tokens);
    if (ranges.length > MAX_PIECES) return [asTokens(part, tokens)];
    const fragments: Fragment[] = [];
    for (let i = 0; i < ranges.length; i++) {
      const piece = tokens.slice(...ranges[i]);
      if (!piece.some((token) => hasNames(tree, token))) continue;
      const isArm =
        isSelect && piece.some((token) => tree.type(token) === "=") && tree.type(tokens[ranges[i][0] - 1] ?? 0) !== "=>";
      const arm = isArm ? await this.graft(part, "let ", textOf(tree, piece), ";", tree.start(piece[0]), "let_declaration") : 0;
      let fragment: Fragment | undefined = arm ? { kind: "arm", node: arm } : undefined;
      const mayJoin = piece.some((token) => ["|", "<"].includes(tree.type(token)));
      for (let last = i; !fragment && last < Math.min(ranges.length, i + (mayJoin ? MAX_JOINED_PIECES : 1)); last++) {
        fragment = await this.expressions(part, withoutLabel(tree, tokens.slice(ranges[i][0], ranges[last][1])));
        if (fragment) i = last;
      }
      if (fragment) fragments.push(fragment);
      else fragments.push(...(await this.inner(part, withoutLabel(tree, piece))));
    }
    return fragments;
  }

  private async inner(part: Part, piece: readonly Syntax[]): Promise<Fragment[]> {
    const isGroup = piece.length === 1 && part.tree.type(piece[0]) === "token_tree" && part.depth < MAX_NESTING;
    return isGroup
      ? this.pieces({ ...part, depth: part.depth + 1 }, tokensIn(part.tree, piece[0]), false)
      : [asTokens(part, piece)];
  }

  private async expressions(part: Part, tokens: readonly Syntax[]): Promise<Fragment | undefined> {
    const { tree } = part;
    if (!tokens.length) return undefined;
    const node = await this.graft(part, "f(", textOf(tree, tokens), ");", tree.start(tokens[0]), "arguments");
    return node ? { kind: "expressions", node } : undefined;
  }

  private block(part: Part, group: Syntax, allowsErrors: boolean): Promise<Syntax> {
    const { tree } = part;
    const start = tree.start(group) + 1;
    return this.graft(part, "{", tree.source.slice(start, tree.end(group) - 1), "\n;}", start, "block", allowsErrors);
  }

  /** Parses `text`, which stands at `start`, between `before` and `after`. Gives its first node of a type, or 0. */
  private async graft(
    { depth, items }: Part,
    before: string,
    text: string,
    after: string,
    start: number,
    type: string,
    allowsErrors: boolean = false,
  ): Promise<Syntax> {
    // A macro with no generics to fill in leaves `impl<>`, which the grammar rejects.
    const parsed = await parse("rust", before + text.replaceAll("<>", "  ") + after, { repair: false });
    if (parsed.errors.length && !allowsErrors) return 0;
    let node = 1;
    while (node < parsed.limit && parsed.type(node) !== type) node++;
    if (node === parsed.limit) return 0;
    const nodes = parsed.nodes.slice();
    const place = (offset: number): number => Math.min(Math.max(offset - before.length, 0), text.length) + start;
    for (let at = NODE_SIZE; at < nodes.length; at += NODE_SIZE) {
      nodes[at + START] = place(nodes[at + START]);
      nodes[at + END] = place(nodes[at + END]);
    }
    const part = {
      tree: new SyntaxTree(this.origins.text, nodes, parsed.tables, []),
      base: this.limit,
      depth: depth + 1,
      items: items && type === "block" ? node : 0,
    };
    this.parts.push(part);
    this.limit += parsed.limit;
    await this.expand(part);
    return part.base + node;
  }
}

function asTokens({ base }: Part, tokens: readonly Syntax[]): Fragment {
  return { kind: "tokens", tokens: tokens.map((token) => base + token) };
}

function textOf(tree: SyntaxTree, tokens: readonly Syntax[]): string {
  return tree.source.slice(tree.start(tokens[0]), tree.end(tokens.at(-1)!));
}

function hasNames(tree: SyntaxTree, node: Syntax): boolean {
  for (let inner = node; inner && inner < tree.limit && tree.start(inner) < tree.end(node); inner++) {
    if (["identifier", "primitive_type", "self"].includes(tree.type(inner))) return true;
  }
  return false;
}

/** Ranges of tokens. As in a `match`, a block after `=>` needs no comma. */
function splitPieces(tree: SyntaxTree, tokens: readonly Syntax[]): [number, number][] {
  const ranges: [number, number][] = [];
  let start = 0;
  tokens.forEach((token, i) => {
    const type = tree.type(token);
    const isSeparator = type === "," || type === ";" || type === "=>";
    const endsArm = tree.type(tree.firstToken(token)) === "{" && tree.type(tokens[i - 1] ?? 0) === "=>";
    if (!isSeparator && !endsArm && i < tokens.length - 1) return;
    if (i > start || !isSeparator) ranges.push([start, isSeparator ? i : i + 1]);
    start = i + 1;
  });
  return ranges;
}

/** The value in `"key": value`, `field = %value`, `?value` or the `if condition` of a `select!`. */
function withoutLabel(tree: SyntaxTree, tokens: readonly Syntax[]): readonly Syntax[] {
  const sigil = tokens.findIndex((token, i) => "%?".includes(tree.text(token)) && (!i || tree.type(tokens[i - 1]) === "="));
  if (sigil >= 0) return tokens.slice(sigil + 1);
  if (tree.type(tokens[1] ?? 0) === ":") return tokens.slice(2);
  const isGuard = tree.text(tokens[0]) === "if" && tree.type(tree.firstToken(tokens.at(-1)!)) !== "{";
  return isGuard ? tokens.slice(1) : tokens;
}
