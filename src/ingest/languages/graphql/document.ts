// Lowers one document: its types and fields to symbols, and what it selects to notes.
import { createRequire } from "node:module";
import type * as Ast from "graphql";
import type { Draft, FactsBuilder } from "../../facts/builder.js";
import { type DeclarationKind, Flag } from "../../facts/facts.js";
import { addNote, type Note } from "./notes.js";

type Described = Ast.ASTNode & {
  readonly name: Ast.NameNode;
  readonly description?: Ast.StringValueNode;
  readonly directives?: readonly Ast.ConstDirectiveNode[] | readonly Ast.DirectiveNode[];
};
type TypeNode = Ast.TypeDefinitionNode | Ast.TypeExtensionNode;

const KINDS: Readonly<Record<string, DeclarationKind>> = {
  Object: "class",
  Interface: "interface",
  InputObject: "struct",
  Enum: "enum",
  Union: "type",
  Scalar: "type",
};
const STANDARD_TYPE = /^(?:Int|Float|String|Boolean|ID)$/;
const DEFINITION_START =
  /^(?=(?:extend|type|interface|input|enum|union|scalar|schema|directive|query|mutation|subscription|fragment)\b)/m;

let parser: Pick<typeof Ast, "parse"> | undefined;

export function parseDocument(text: string): Ast.DocumentNode | Ast.GraphQLError {
  parser ??= createRequire(import.meta.url)("graphql/language/parser.js") as typeof Ast;
  try {
    return parser.parse(text, { allowLegacyFragmentVariables: true });
  } catch (error) {
    if ((error as Error).name !== "GraphQLError") throw error;
    return error as Ast.GraphQLError;
  }
}

export function lowerFile(facts: FactsBuilder): void {
  lowerDocument(facts, facts.text, 0, false);
}

/** `text` stands at `offset` in the file. After a syntax error, each definition that starts a line is read on its own. */
export function lowerDocument(facts: FactsBuilder, text: string, offset: number, isEmbedded: boolean): void {
  const whole = parseDocument(text);
  if ("definitions" in whole) return new Document(facts, offset, isEmbedded).lower(whole);
  if (text.replace(/#.*/g, "").trim()) facts.problem(offset + (whole.positions?.[0] ?? 0), whole.message);
  const indent = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  let at = offset;
  for (const part of text.split(new RegExp(DEFINITION_START.source.replace("(?=", `(?=${indent}`), "m"))) {
    // A description at its end is the next definition's.
    const parsed = parseDocument(part.replace(/(?<=\}\s*)"[^]*$/, (rest) => (rest.includes("}") ? rest : "")));
    if ("definitions" in parsed) new Document(facts, at, isEmbedded).lower(parsed);
    at += part.length;
  }
}

export class Document {
  private holder: Draft | undefined = undefined;

  constructor(
    private readonly facts: FactsBuilder,
    private readonly offset: number,
    private readonly isEmbedded: boolean,
  ) {}

  lower({ definitions }: Ast.DocumentNode): void {
    for (const node of definitions) {
      if ("selectionSet" in node) this.lowerExecutable(node);
      else if (/^Schema/.test(node.kind)) this.lowerRoots(node as Ast.SchemaDefinitionNode);
      else this.inSchema(() => (/^Directive/.test(node.kind) ? this.lowerDirective : this.lowerType).call(this, node as never));
    }
  }

  /** The names in a text are none of the code around it, so they get a scope of their own. */
  private inSchema(body: () => void): void {
    const { facts } = this;
    if (!this.isEmbedded) return body();
    facts.inside((this.holder ??= facts.declare("namespace", "", this.offset)), body);
  }

  private lowerRoots({ operationTypes = [] }: Ast.SchemaDefinitionNode): void {
    for (const { operation, type } of operationTypes) {
      this.note({ sort: "root", name: operation, type: type.name.value }, type);
      this.useType(type);
    }
  }

  private lowerDirective(node: Ast.DirectiveDefinitionNode): void {
    const draft = this.declare("macro", node);
    this.note({ sort: "declares", name: `@${draft.name}` }, node.name, draft);
    this.facts.owning(draft, () => node.arguments?.forEach(({ type }) => this.useType(type)));
  }

  private lowerType(node: TypeNode): void {
    const { facts } = this;
    const [, sort, form] = /^(\w+)Type(\w+)$/.exec(node.kind)!;
    const members = ("fields" in node ? node.fields : "values" in node ? node.values : []) ?? [];
    const type = this.declare(KINDS[sort], node, members.length ? members[0].loc!.startToken : undefined);
    const bases = ("interfaces" in node ? node.interfaces : []) ?? [];
    if (form === "Definition") this.note({ sort: "declares", name: type.name }, node.name, type);
    facts.inside(type, () => {
      this.useDirectives(node);
      for (const base of bases) this.note({ sort: "implements", name: base.name.value }, base);
      if ("types" in node) for (const option of node.types ?? []) this.useType(option);
      for (const member of members) {
        const draft = this.declare("type" in member ? "field" : "enum_member", member);
        if (!("type" in member)) continue;
        const alsoFor = bases.map(({ name }) => `${name.value}.${draft.name}`);
        const name = `${type.name}.${draft.name}`;
        this.note({ sort: "declares", name, type: namedIn(member.type).name.value, alsoFor }, member.name, draft);
        facts.owning(draft, () => {
          for (const typed of [...(("arguments" in member && member.arguments) || []), member]) this.useType(typed.type);
          this.useDirectives(member);
        });
      }
    });
  }

  /** In a text, the variable or function that holds it stands for it, since that is what other code names. */
  private lowerExecutable(node: Ast.OperationDefinitionNode | Ast.FragmentDefinitionNode): void {
    const { facts } = this;
    const isRoot = "operation" in node;
    const own = node.name && !this.isEmbedded;
    const draft = own ? this.declare("function", node as Described, node.selectionSet.loc!.startToken.next!) : facts.owner;
    if (node.name)
      this.note({ sort: "declares", name: `${isRoot ? "operation" : "fragment"} ${node.name.value}` }, node.name, draft);
    facts.owning(draft, () => {
      for (const { type } of node.variableDefinitions ?? []) this.useType(type);
      if (!isRoot) this.useType(node.typeCondition);
      this.select(node.selectionSet, isRoot ? node.operation : node.typeCondition.name.value, isRoot, []);
    });
  }

  private select({ selections }: Ast.SelectionSetNode, name: string, isRoot: boolean, outer: readonly string[]): void {
    for (const node of selections) {
      this.useDirectives(node);
      if (node.kind === "FragmentSpread") this.note({ sort: "spreads", name: `fragment ${node.name.value}` }, node.name);
      else if (node.kind === "Field") {
        const path = [...outer, node.name.value];
        if (!node.name.value.startsWith("__")) this.note({ sort: "selects", name, isRoot, path }, node.name);
        if (node.selectionSet) this.select(node.selectionSet, name, isRoot, path);
      } else if (node.typeCondition) {
        this.useType(node.typeCondition);
        this.select(node.selectionSet, node.typeCondition.name.value, false, []);
      } else this.select(node.selectionSet, name, isRoot, outer);
    }
  }

  /** `firstInside` is the first token after the brace that ends its signature. */
  private declare(kind: DeclarationKind, node: Described, firstInside?: Ast.Token): Draft {
    const { facts, offset } = this;
    const { name, description, directives } = node;
    const { start, end, startToken } = node.loc!;
    let brace = firstInside;
    while (brace && brace.kind !== "{") brace = brace.prev ?? undefined;
    const head = (description ? description.loc!.endToken.next! : startToken).start;
    return facts.declare(kind, name.value, offset + name.loc!.start, {
      start: offset + start,
      end: offset + end,
      signature: facts.text.slice(offset + head, offset + (brace?.start ?? end)),
      doc: description?.value ?? commentsAbove(startToken),
      flags: Flag.exported | (directives?.some((other) => other.name.value === "deprecated") ? Flag.deprecated : 0),
    });
  }

  private useType(type: Ast.TypeNode): void {
    const { name } = namedIn(type);
    if (!STANDARD_TYPE.test(name.value)) this.note({ sort: "type", name: name.value }, name);
  }

  private useDirectives({ directives = [] }: Pick<Described, "directives">): void {
    for (const { name } of directives) this.note({ sort: "type", name: `@${name.value}` }, name);
  }

  private note(note: Note, at: Ast.ASTNode, subject?: Draft): void {
    addNote(this.facts, note, this.offset + at.loc!.start, subject);
  }
}

function namedIn(type: Ast.TypeNode): Ast.NamedTypeNode {
  return "name" in type ? type : namedIn(type.type);
}

function commentsAbove(token: Ast.Token): string {
  const lines: string[] = [];
  for (let at = token.prev; at?.kind === "Comment" && at.line === at.next!.line - 1 && at.prev!.line !== at.line; at = at.prev)
    lines.unshift(at.value.trim());
  return lines.join("\n");
}
