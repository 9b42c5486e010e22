// Lowers annotations. They are read from the text and not from the tree, so that quoted ones take the same path.
import type { Draft } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerExpression } from "./expressions.js";
import type { Frame, PythonExtractor } from "./extractor.js";

const NAME = /[\p{L}_][\p{L}\p{N}_]*/uy;
/** Forms that say something about their first argument and otherwise stand for it. */
const TRANSPARENT: ReadonlySet<string> = new Set([
  "Optional",
  "ClassVar",
  "Final",
  "Required",
  "NotRequired",
  "ReadOnly",
  "InitVar",
  "Mapped",
]);
const UNINFORMATIVE: ReadonlySet<string> = new Set(["Any", "NoReturn", "Never", "TypeAlias", "Final", "ClassVar", "Callable"]);
const GENERIC_FORMS =
  /^(?:\w+\.)?(?:Optional|Union|Annotated|Callable|Literal|Type|type|Tuple|tuple|List|list|Dict|dict|Set|set|Sequence|Mapping|Iterable|Iterator|Awaitable|QuerySet|Select)\[/;
const UNION_OF_CLASSES = /^\(?\s*(?:[\w.]*\b[A-Z][a-z]\w*|str|int|bytes|float|bool)(?:\[.*\])?\s*\|/s;

/** The calls in `Annotated[…]` become annotations of `annotated`. */
export function lowerAnnotation(
  python: PythonExtractor,
  node: Syntax,
  isWritten: boolean = true,
  annotated?: Pick<Draft, "annotations">,
): NodeId {
  if (!node) return 0;
  const { tree } = python;
  const type = new AnnotationReader(python, tree.start(node), tree.end(node), isWritten).readUnion();
  // `Annotated[Db, Depends(connect)]` runs code.
  for (let inner = node; isWritten && inner < tree.limit && tree.start(inner) < tree.end(node); inner++) {
    if (tree.type(inner) !== "call") continue;
    const call = lowerExpression(python, inner);
    if (annotated) python.facts.annotate(annotated, call);
    for (const end = tree.end(inner); inner + 1 < tree.limit && tree.start(inner + 1) < end;) inner++;
  }
  return type;
}

/** Whether an assigned value is a type, which makes its variable an alias. */
export function looksLikeType(python: PythonExtractor, value: Syntax): boolean {
  const type = python.tree.type(value);
  if (type === "subscript") return GENERIC_FORMS.test(python.tree.text(value));
  return (type === "binary_operator" || type === "parenthesized_expression") && UNION_OF_CLASSES.test(python.tree.text(value));
}

/** A type variable belongs to the outermost class or function that mentions it. */
export function useTypeVariable(python: PythonExtractor, name: string): void {
  const bound = python.typeVariables.get(name);
  if (bound === undefined || python.frame.draft.kind === "file") return;
  for (let frame: Frame | undefined = python.frame; frame; frame = frame.outer) if (frame.typeParameters.has(name)) return;
  const { draft, typeParameters } = python.frame;
  typeParameters.add(name);
  const parameter = python.facts.declare("type_parameter", name, 0, { scope: draft.ownScope, container: draft });
  parameter.type = lowerAnnotation(python, bound, false);
}

class AnnotationReader {
  private readonly text: string;

  constructor(
    private readonly python: PythonExtractor,
    private at: number,
    private readonly end: number,
    private readonly isWritten: boolean,
  ) {
    this.text = python.tree.source;
  }

  readUnion(): NodeId {
    const members = [this.readTerm()];
    while (this.take("|")) members.push(this.readTerm());
    return this.python.facts.union(members);
  }

  private readTerm(): NodeId {
    const { facts } = this.python;
    if (this.take("(")) {
      const inner = this.readUnion();
      this.skipTo(")");
      return inner;
    }
    this.take("*");
    const first = this.readName();
    if (!first) return 0;
    if (first === "None") return facts.null();
    let name = first;
    useTypeVariable(this.python, name);
    let node = facts.name(name, this.offsetOf(name), Meaning.type);
    while (this.take(".") && (name = this.readName())) {
      facts.withRole(node, Role.none);
      node = facts.member(node, name, this.offsetOf(name), Meaning.type);
    }
    if (!this.take("[")) return name === "Self" ? facts.selfType() : UNINFORMATIVE.has(name) ? 0 : node;
    const type = this.readArguments(name, node);
    this.skipTo("]");
    return type;
  }

  private readArguments(form: string, generic: NodeId): NodeId {
    const { facts } = this.python;
    switch (form) {
      case "Literal":
        return /^\s*["']/.test(this.text.slice(this.at, this.at + 20)) ? facts.builtin("str") : 0;
      case "Annotated":
        return this.readUnion();
      case "Union":
        return facts.union(this.readList());
      case "Type":
      case "type":
        return facts.staticOf(this.readUnion());
      case "TypeGuard":
      case "TypeIs":
        return (this.readUnion(), facts.builtin("bool"));
      case "Callable":
        return this.readCallable();
      case "Tuple":
      case "tuple": {
        const elements = this.readList();
        return this.take(".") ? facts.builtin("tuple", elements.slice(0, 1)) : facts.tuple(elements);
      }
      default:
        return TRANSPARENT.has(form) ? this.readUnion() : facts.apply(generic, this.readList());
    }
  }

  private readCallable(): NodeId {
    const { facts } = this.python;
    let parameters: NodeId[] | undefined;
    if (this.take("[")) {
      parameters = this.take("]") ? [] : this.readList();
      if (parameters.length) this.skipTo("]");
    }
    this.skipTo(",");
    const lambda = facts.declare("lambda", "", this.at, { type: this.readUnion() });
    facts.inside(lambda, () => {
      if (!parameters) facts.declare("parameter", "", 0, { flags: Flag.rest });
      for (const type of parameters ?? []) facts.declare("parameter", "", 0, { type });
    });
    return facts.declared(lambda, Meaning.type);
  }

  private readList(): NodeId[] {
    const items = [this.readUnion()];
    while (this.take(",") && this.peek() !== "]" && this.peek() !== ".") items.push(this.readUnion());
    return items;
  }

  private readName(): string {
    if (!this.peek()) return "";
    NAME.lastIndex = this.at;
    const name = NAME.exec(this.text)?.[0] ?? "";
    this.at += name.length;
    return name;
  }

  private offsetOf(name: string): number {
    return this.isWritten ? this.at - name.length : UNWRITTEN;
  }

  /** The next character that matters. Quotes do not: what they hold is an annotation too. */
  private peek(): string {
    for (; this.at < this.end; this.at++) {
      const character = this.text[this.at];
      if (character === "#") this.at = this.text.indexOf("\n", this.at) >>> 0;
      else if (!" \t\n\\\"'".includes(character)) return character;
    }
    return "";
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  /** Moves past the next `closer` that is not inside other brackets. */
  private skipTo(closer: string): void {
    for (let depth = 0; this.at < this.end; this.at++) {
      const character = this.text[this.at];
      if (character === closer && !depth) return void this.at++;
      if ("([{".includes(character)) depth++;
      else if (")]}".includes(character) && !depth--) return;
    }
  }
}
