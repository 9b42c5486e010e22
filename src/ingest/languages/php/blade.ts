// Lowers a Blade template: its PHP, its directives and components as calls that Laravel's rules read, and its links and forms.
// https://laravel.com/docs/blade
import type { FactsBuilder } from "../../facts/builder.js";
import { Meaning, type NodeId } from "../../facts/facts.js";
import type { FlowState } from "../../facts/flow.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import { parse } from "../../syntax/parse.js";
import type { Syntax } from "../../syntax/tree.js";
import { type Attribute, readTags, type Tag } from "../web/markup.js";
import { type Hole, lowerRequests } from "../web/requests.js";
import { asPhp, blanked, type Piece, piecesOf, withoutComments } from "./blade-code.js";
import { lowerFile } from "./declarations.js";
import { assignItem, assignVariable, lower, lowerArguments } from "./expressions.js";
import { PhpExtractor } from "./extractor.js";
import { argumentsOf, classAt, keyAt } from "./laravel/notes.js";
import { lowerFirst, studly } from "./laravel/spellings.js";
import { narrowForBranch } from "./narrowing.js";

const METHOD = /(?:@method|\bmethod_field)\(\s*['"](\w+)['"]/g;
const COMPONENT = /^x[-:](?!slot\b)(.+)/;
/** The directives that the rules know by name. */
const LINKING = /^(?:include\w*|each|extends\w*|component\w*|can|cannot|canany|elsecan\w*)$/;
/** Each include lists the variables again. */
const MAX_PASSED_ON = 100;
const WRITES_VALUE = /^(?:yield|lang|json|js)$/;

export async function lowerBlade(facts: FactsBuilder): Promise<void> {
  const run = withoutComments(facts.text);
  const written = piecesOf(run);
  const markup = blanked(run, written);
  const tags = readTags(markup);
  const components = tags.filter(({ name }) => COMPONENT.test(name));
  const bound = components.flatMap(({ attributes }) =>
    attributes.flatMap((attribute) => boundPiece(run, markup, attribute) ?? []),
  );
  const pieces = [...written, ...bound].sort((a, b) => a.start - b.start);
  const template = new Template(new PhpExtractor(await parse("php", asPhp(run, pieces)), facts), pieces);
  // A directive's arguments need not be PHP.
  facts.problems.length = 0;
  const byStart = new Map(bound.map((piece) => [piece.start, piece]));
  for (const tag of components) template.lowerComponent(tag, byStart);
  const holes = written.map((piece): Hole => {
    const isStatement = piece.sort !== "echo" && !WRITES_VALUE.test(piece.name);
    return { start: piece.start, end: piece.end, isStatement, value: template.values.get(piece) };
  });
  const methods = [...run.matchAll(METHOD)].map(({ 1: method, index: start }) => ({ start, method }));
  lowerRequests(facts, markup, tags, holes, methods);
}

/** `:book="$book"` on a component holds PHP. */
function boundPiece(run: string, markup: string, { name, offset, start, end }: Attribute): Piece | undefined {
  const isBound = /^:[\w-]+$/.test(name) && start > 0 && run.slice(offset, end) === markup.slice(offset, end);
  return isBound ? { sort: "attribute", name, start: offset, end, code: { start, end } } : undefined;
}

class Template {
  readonly values = new Map<Piece, NodeId>();
  private readonly variables: readonly string[];
  /** For each `@if` that is open: what was known before it, and at the end of each of its branches so far. */
  private readonly branches: { readonly states: FlowState[]; forget: (() => void) | undefined }[] = [];
  private at: number = 0;

  constructor(
    private readonly php: PhpExtractor,
    private readonly pieces: readonly Piece[],
  ) {
    this.variables = [...new Set(php.tree.source.match(/\$\w+/g))];
    php.lowerInTemplate = (expression) => this.lowerStatement(expression);
    lowerFile(php);
  }

  lowerComponent({ name, start, attributes }: Tag, bound: ReadonlyMap<number, Piece>): void {
    const { facts, locals } = this.php;
    const entries = attributes.flatMap(({ name: key, offset }) => {
      const piece = bound.get(offset);
      const value = piece ? this.values.get(piece) : key.startsWith(":$") ? locals.read(key.slice(1), UNWRITTEN) : 0;
      return value ? [facts.constant(0, lowerFirst(studly(key.replace(/^:\$?/, "")))), value] : [];
    });
    facts.implied("blade.tag", [facts.constant(0, COMPONENT.exec(name)![1]), facts.record(0, entries)], start + 1);
  }

  private lowerStatement(expression: Syntax): void {
    const { php, pieces } = this;
    const { tree } = php;
    while (pieces[this.at + 1]?.start <= tree.start(expression)) this.at++;
    const piece = pieces[this.at];
    if (piece.sort === "directive" && tree.text(tree.field(expression, "function")) === "_")
      return this.lowerDirective(piece, expression);
    const value = lower(php, expression);
    if (piece.sort !== "php") this.values.set(piece, value);
  }

  private lowerDirective({ name, start }: Piece, call: Syntax): void {
    const { php } = this;
    const { tree, facts } = php;
    const [first = 0, ...more] = argumentsOf(php, call);
    switch (name) {
      case "foreach":
      case "forelse":
        return assignItem(php, lower(php, first), more.length > 1 ? more[0] : 0, more.at(-1) ?? 0);
      case "if":
      case "elseif":
      case "else":
      case "endif":
        return this.lowerBranch(name, first);
      case "inject":
        return assignVariable(php, `$${keyAt(php, first)}`, tree.start(first), facts.instanceOf(this.classIn(more[0])));
      case "use": {
        const alias = keyAt(php, more[0]) || keyAt(php, first).replace(/.*\\/, "");
        php.imported.set(alias, keyAt(php, first));
        return void (facts.alias(alias, this.classIn(first)).meaning = Meaning.value | Meaning.type);
      }
    }
    const args = lowerArguments(php, tree.field(call, "arguments"));
    if (LINKING.test(name)) facts.implied(`blade.${name}`, [this.localValues(), ...args], start);
    else if (args.length) facts.implied("blade.directive", [facts.constant(0, name)], start);
  }

  private lowerBranch(name: string, condition: Syntax): void {
    const { php, branches } = this;
    const { flow } = php.locals;
    if (name === "if") branches.push({ states: [flow.save()], forget: undefined });
    const open = branches.at(-1);
    if (open && name !== "if") {
      open.forget?.();
      open.states.push(flow.save());
      if (name === "endif") flow.join(branches.pop()!.states);
      else flow.restore(open.states[0]);
    }
    lower(php, condition);
    if (open) open.forget = condition ? narrowForBranch(php, condition) : undefined;
  }

  /** An include sees the variables that are set or narrowed here. */
  private localValues(): NodeId {
    const { facts, locals } = this.php;
    const known = this.variables.filter((name) => locals.has(name) || locals.flow.get(name)).slice(0, MAX_PASSED_ON);
    return facts.record(
      0,
      known.flatMap((name) => [facts.constant(0, name.slice(1)), locals.read(name, UNWRITTEN)]),
    );
  }

  /** A class that a string names is a reference too. */
  private classIn(node: Syntax = 0): NodeId {
    const { php } = this;
    const text = php.tree.text(node);
    if (!/^(['"])[\w\\]+\1$/.test(text)) return lower(php, node);
    return text.includes("\\\\")
      ? classAt(php, node)
      : php.qualifiedName(text.slice(1, -1), php.tree.start(node) + 1, Meaning.value, true);
  }
}
