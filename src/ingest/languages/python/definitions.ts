// Lowers functions, lambdas and classes.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerAnnotation, useTypeVariable } from "./annotations.js";
import { declareAttributes } from "./assignments.js";
import { lowerExpression, lowerOption } from "./expressions.js";
import { type Frame, type PythonExtractor, visibilityOf } from "./extractor.js";
import { docstringOf } from "./literals.js";
import { markModel } from "./orm/marks.js";
import { lowerBlock } from "./statements.js";

/** Bases that add no members. */
const MARKER_BASES: ReadonlySet<string> = new Set(["Generic", "Protocol", "ABC", "object"]);
const ENUM_BASE = /^(?:Int|Str)?(?:Enum|Flag)$/;
const IMPLICIT_CLASS_METHODS: ReadonlySet<string> = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);
const ACCESSORS: ReadonlySet<string> = new Set(["setter", "deleter"]);

/** Lowers a function or class, or a decorated one. */
export function lowerDefinition(python: PythonExtractor, whole: Syntax): void {
  const { tree, facts, frame } = python;
  const node = tree.field(whole, "definition") || whole;
  const decorators = tree.childrenOfType(whole, "decorator").map((decorator) => tree.first(decorator));
  const marks = decorators.map((decorator) =>
    python.lastNameOf(tree.type(decorator) === "call" ? tree.firstToken(decorator) : decorator),
  );
  const nameNode = tree.field(node, "name");
  const name = tree.text(nameNode);
  const body = tree.field(node, "body");
  const isClass = tree.type(node) === "class_definition";
  const draft = python.declareAt(isClass ? "class" : functionKind(name, marks, frame), nameNode, whole, {
    flags: visibilityOf(name, frame.draft) | (marks.includes("deprecated") ? Flag.deprecated : 0),
    meaning: isClass ? Meaning.value | Meaning.type : Meaning.value,
    signature: tree.source.slice(tree.start(node), tree.start(tree.child(node, ":")) || tree.end(nameNode)),
    doc: docstringOf(tree, body) || commentAbove(tree, whole),
  });
  frame.definitions.add(name);
  frame.flow.assign(name, 0);
  facts.owning(draft, () => decorators.forEach((decorator) => facts.annotate(draft, lowerExpression(python, decorator))));
  if (isClass) lowerClass(python, node, draft);
  else lowerFunction(python, node, draft, marks);
}

function functionKind(name: string, marks: readonly string[], frame: Frame): DeclarationKind {
  if (!frame.attributes) return "function";
  if (marks.some((mark) => /property$|^reify$/i.test(mark) || ACCESSORS.has(mark))) return "property";
  return name === "__init__" ? "constructor" : "method";
}

function lowerFunction(python: PythonExtractor, node: Syntax, draft: Draft, marks: readonly string[]): void {
  const { tree, facts, frame: outer } = python;
  const isClassMethod = marks.includes("classmethod") || IMPLICIT_CLASS_METHODS.has(draft.name);
  const isStaticMethod = marks.includes("staticmethod");
  const accessor = marks.find((mark) => ACCESSORS.has(mark));
  if (isClassMethod || isStaticMethod) draft.flags |= Flag.static;
  if (marks.includes("overload")) draft.flags |= Flag.prototype;
  if (marks.some((mark) => mark.startsWith("abstract"))) draft.flags |= Flag.abstract;
  if (tree.child(node, "async")) draft.flags |= Flag.async;
  if (accessor) draft.overload = `(${accessor})`;
  python.inFrame(draft, (frame) => {
    lowerTypeParameters(python, python.tree.field(node, "type_parameters"));
    const first = lowerParameters(python, tree.field(node, "parameters"), outer);
    if (first && outer.attributes && !isStaticMethod && !(first.flags & Flag.rest)) {
      // `__new__` is handed its class in plain sight.
      if (draft.name !== "__new__") first.flags |= Flag.receiver;
      first.type ||= isClassMethod ? facts.staticOf(facts.selfType()) : facts.selfType();
      frame.receiver = { name: first.name, owner: outer };
    }
    const written = lowerAnnotation(python, tree.field(node, "return_type"));
    // A constructor's body declares the attributes.
    if (!facts.isInstalled || draft.kind === "constructor") lowerBlock(python, tree.field(node, "body"));
    let result =
      written || (frame.yields ? facts.builtin("_Generator", [facts.union(frame.yields)]) : facts.union(draft.returns ?? []));
    if (marks.some((mark) => mark.endsWith("contextmanager")))
      result = facts.builtin("_ContextManager", [result && facts.custom("iterate", [result])]);
    else if (draft.flags & Flag.async && !frame.yields) result = facts.builtin("_Awaitable", [result]);
    const given = frame.yields ?? draft.returns ?? [];
    if (written) {
      draft.type = result;
      draft.value = facts.union(given);
    } else draft.value = draft.flags & Flag.async || frame.yields ? facts.same(result, ...given) : result;
  });
}

/** With `name`, the lambda is assigned to it, and is a function like any other. */
export function lowerLambda(python: PythonExtractor, node: Syntax, name: Syntax = 0): NodeId {
  const { tree, facts, frame: outer } = python;
  const whole = name ? tree.parent(node) : node;
  const draft = python.declareAt(name ? (outer.attributes ? "method" : "function") : "lambda", name, whole, {
    flags: name ? visibilityOf(tree.text(name), outer.draft) : 0,
    signature: name ? python.firstLineOf(whole) : "",
  });
  if (name) outer.definitions.add(draft.name);
  python.inFrame(draft, (frame) => {
    frame.flow.restore(outer.flow.save() ?? new Map());
    const first = lowerParameters(python, tree.field(node, "parameters"), outer);
    if (first && draft.kind === "method") first.flags |= Flag.receiver;
    draft.value = lowerExpression(python, tree.field(node, "body"));
  });
  return facts.declared(draft);
}

/** Returns the first parameter. */
function lowerParameters(python: PythonExtractor, list: Syntax, outer: Frame): Draft | undefined {
  const { tree, facts, frame } = python;
  let first: Draft | undefined;
  let keyword = 0;
  for (let parameter = tree.first(list); parameter; parameter = tree.next(parameter)) {
    let name = tree.type(parameter).endsWith("_parameter") ? tree.first(parameter) : parameter;
    const form = tree.type(name);
    if (form === "keyword_separator") keyword = Flag.keyword;
    let flags =
      form === "dictionary_splat_pattern" ? Flag.rest | Flag.keyword : form === "list_splat_pattern" ? Flag.rest : keyword;
    if (flags & Flag.rest) [name, keyword] = [tree.first(name), Flag.keyword];
    if (tree.type(name) !== "identifier") continue;
    const initial = tree.field(parameter, "value");
    if (initial) flags |= Flag.optional;
    const marks = { annotations: [] };
    const type = lowerAnnotation(python, tree.field(parameter, "type"), true, marks);
    // A default is worked out where the function is defined.
    python.frame = outer;
    const value = initial && facts.at(frame.draft.scope, frame.draft, () => lowerOption(python, initial));
    python.frame = frame;
    const draft = python.declareAt("parameter", name, parameter, { flags, type, value });
    draft.annotations = marks.annotations;
    frame.variables.set(draft.name, { draft, values: [] });
    frame.flow.assign(draft.name, 0);
    first ??= draft;
  }
  return first;
}

/** The `[T: Bound = Default]` after a name. */
export function lowerTypeParameters(python: PythonExtractor, list: Syntax): void {
  const { tree } = python;
  for (const written of tree.childrenOfType(list, "type")) {
    const inner = tree.first(written);
    const isBounded = tree.type(inner) === "constrained_type";
    const draft = python.declareAt("type_parameter", isBounded ? tree.first(inner) : inner, written);
    python.frame.typeParameters.add(draft.name);
    if (isBounded) draft.type = lowerAnnotation(python, tree.last(inner));
    if (tree.type(tree.next(written)) === "type_default") draft.value = lowerAnnotation(python, tree.first(tree.next(written)));
  }
}

function lowerClass(python: PythonExtractor, node: Syntax, draft: Draft): void {
  const { tree, facts } = python;
  const bases = tree.children(tree.field(node, "superclasses"));
  const nameOf = (base: Syntax): string => python.lastNameOf(tree.type(base) === "subscript" ? tree.firstToken(base) : base);
  if (bases.some((base) => nameOf(base) === "Protocol")) draft.kind = "interface";
  else if (bases.some((base) => ENUM_BASE.test(nameOf(base)))) draft.kind = "enum";
  python.inFrame(draft, (frame) => {
    lowerTypeParameters(python, python.tree.field(node, "type_parameters"));
    // `Generic[K, V]` sets the order of the type parameters.
    for (const base of bases) {
      if (MARKER_BASES.has(nameOf(base)))
        for (const name of tree.fields(base, "subscript")) useTypeVariable(python, tree.text(name));
    }
    for (const base of bases) {
      if (!nameOf(base)) {
        const value = lowerExpression(python, base);
        if (tree.type(base) === "call") facts.addBase(draft, value);
      } else if (MARKER_BASES.has(nameOf(base))) facts.withRole(lowerAnnotation(python, base), Role.extends);
      else facts.addBase(draft, lowerAnnotation(python, base));
    }
    frame.attributes = new Map();
    lowerBlock(python, tree.field(node, "body"));
    for (const { draft: field, values } of draft.kind === "enum" ? frame.variables.values() : []) {
      if (values.length && !field.name.startsWith("_")) field.kind = "enum_member";
    }
    if (python.mayHaveModels) markModel(python, node, frame);
    declareAttributes(python, frame);
  });
}
