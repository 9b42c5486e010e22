// The state of lowering one Python file: the function or class that is open, its variables, and what they hold by now.
import type { Draft } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { Flow } from "../../facts/flow.js";
import { Lowering } from "../../facts/lowering.js";
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import { docstringOf } from "./literals.js";
import { SIGN_OF_MODELS } from "./orm/marks.js";
import { readPublicNames } from "./public-names.js";
import { lowerBlock } from "./statements.js";
import { mayHaveTestMarks, TestMarks } from "./test-marks.js";

const PROGRAM_GUARD = /^if .*__name__ *== *["']__main__/m;
/** The libraries that take the names of fields and of code as strings and keywords. */
const SIGN_OF_NAMES = /django|sqlalchemy|sqlmodel|celery|pydantic|rest_framework|marshmallow|INSTALLED_APPS|\.objects\b/;
const BUILTINS_STUB = "stub:python/builtins.pyi";

/** Every assignment to one name adds to one declaration. */
export interface Variable {
  readonly draft: Draft;
  readonly values: NodeId[];
}

/** An attribute that a method assigns on `self` or `cls`. */
export interface Attribute {
  readonly name: Syntax;
  readonly statement: Syntax;
  type: NodeId;
  readonly values: NodeId[];
}

/** A module, class or function. Python has no smaller scopes, but for comprehensions. */
export interface Frame {
  readonly draft: Draft;
  readonly outer: Frame | undefined;
  readonly flow: Flow;
  readonly variables: Map<string, Variable>;
  /** The names of its functions, classes and imports. */
  readonly definitions: Set<string>;
  readonly typeParameters: Set<string>;
  /** Names declared `global` or `nonlocal`, and the frames that hold them. */
  borrowed?: Map<string, Frame>;
  attributes?: Map<string, Attribute>;
  /** In a method: the name of its first parameter, and its class. */
  receiver?: { readonly name: string; readonly owner: Frame };
  yields?: NodeId[];
}

export class PythonExtractor extends Lowering {
  frame!: Frame;
  /** Each `T = TypeVar(...)`, with its bound or 0. */
  readonly typeVariables = new Map<string, Syntax>();
  /** Whether keywords, and strings that may be names, keep their positions. */
  placesNames: boolean = false;
  mayHaveModels: boolean = false;
  /** See orm/marks.ts. */
  registry: Draft | undefined = undefined;
  /** By the offsets of their names. Kept only for `TestMarks`. */
  private frames: Map<number, Frame> | undefined = undefined;

  lowerFile(): void {
    const { facts, tree } = this;
    if (facts.path === BUILTINS_STUB) facts.joinNamespace("");
    facts.file.doc = docstringOf(tree, tree.root);
    const { source } = tree;
    setDetails(facts.file, {
      isScript:
        source.startsWith("#!") ||
        facts.path.endsWith("__main__.py") ||
        (source.includes("__main__") && PROGRAM_GUARD.test(source)),
      extendsPath: facts.path.endsWith("__init__.py") && /\b(?:extend_path|declare_namespace)\(/.test(source),
    });
    this.placesNames = !facts.isInstalled && (SIGN_OF_NAMES.test(source) || facts.path.includes("settings"));
    this.mayHaveModels = !facts.isInstalled && SIGN_OF_MODELS.test(source);
    if (mayHaveTestMarks(tree.source)) this.frames = new Map();
    this.inFrame(facts.file, () => {
      lowerBlock(this, tree.root);
      if (source.includes("__all__")) readPublicNames(this);
    });
    if (this.frames) new TestMarks(this, this.frames).read(tree.root, facts.file);
  }

  inFrame(draft: Draft, body: (frame: Frame) => void): void {
    const { facts, frame: outer } = this;
    const frame: Frame = {
      draft,
      outer,
      flow: new Flow(facts),
      variables: new Map(),
      definitions: new Set(),
      typeParameters: new Set(),
    };
    this.frame = frame;
    this.frames?.set(draft.offset, frame);
    facts.inside(draft, () => {
      body(frame);
      for (const { draft: variable, values } of frame.variables.values()) variable.value ||= facts.union(values);
    });
    this.frame = outer;
  }

  /** The variable that assigning to a name sets, declared here if this is its first assignment. */
  variableAt(name: Syntax, statement: Syntax): Variable {
    const text = this.tree.text(name);
    const frame = this.frame.borrowed?.get(text) ?? this.frame;
    let variable = frame.variables.get(text);
    if (variable) return variable;
    const owner = frame.draft;
    const isListed = owner.kind === "file" || frame.attributes !== undefined;
    const kind = frame.attributes ? "field" : isListed && /^_*[A-Z][A-Z\d_]+$/.test(text) ? "constant" : "variable";
    const draft = this.declareAt(kind, name, statement, {
      scope: owner.ownScope,
      container: owner,
      flags: isListed ? visibilityOf(text, owner) : 0,
      meaning: owner.kind === "file" ? Meaning.value | Meaning.type : Meaning.value,
      signature: isListed ? this.firstLineOf(statement) : "",
    });
    frame.variables.set(text, (variable = { draft, values: [] }));
    return variable;
  }

  firstLineOf(node: Syntax): string {
    const { tree } = this;
    const lineEnd = tree.source.indexOf("\n", tree.start(node));
    return lineEnd < 0 || lineEnd >= tree.end(node) ? tree.text(node) : `${tree.source.slice(tree.start(node), lineEnd)}…`;
  }

  /** `a.b.c` for a chain of plain names, and otherwise "". */
  pathOf(node: Syntax): string {
    const { tree } = this;
    let root = node;
    while (tree.type(root) === "attribute") root = tree.firstToken(root);
    return tree.type(root) === "identifier" ? tree.text(node) : "";
  }

  /** The `c` of `a.b.c` or `c`. */
  lastNameOf(node: Syntax): string {
    const { tree } = this;
    const type = tree.type(node);
    return type === "identifier" ? tree.text(node) : type === "attribute" ? tree.text(tree.field(node, "attribute")) : "";
  }
}

/** By convention, a leading underscore makes a name private. */
export function visibilityOf(name: string, owner: Draft): number {
  const isHidden = name.startsWith("_") && !name.endsWith("__");
  if (owner.kind === "file") return isHidden ? 0 : Flag.exported;
  if (owner.kind !== "class" && owner.kind !== "interface" && owner.kind !== "enum") return 0;
  return !isHidden ? owner.flags & Flag.exported : name.startsWith("__") ? Flag.private : Flag.protected;
}
