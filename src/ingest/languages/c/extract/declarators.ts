// Reads declarators, which wrap a name in pointers, arrays and parameter lists.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { type Reference, setDetails } from "../details.js";
import { ARRAY, Custom, POINTER } from "../marks.js";
import { Sort, type Token } from "../prepare/tokens.js";
import { lowerExpression } from "./expressions.js";
import { type Source, spell } from "./source.js";
import { lowerType } from "./types.js";

export interface Declarator {
  /** 0 for an abstract declarator. */
  readonly name: Syntax;
  /** Set where the name is a function's, and not a pointer's to one. */
  readonly function: Syntax;
  readonly value: Syntax;
  readonly reference: Reference | undefined;
  readonly isPack: boolean;
}

function isWrapper(type: string): boolean {
  return type.endsWith("_declarator") && type !== "structured_binding_declarator";
}

function innerOf({ tree }: Source, node: Syntax, type: string): Syntax {
  const hasNoField = type.includes("parenthesized") || type.includes("reference") || type === "variadic_declarator";
  return hasNoField ? tree.last(node) : tree.field(node, "declarator");
}

export function readDeclarator(source: Source, outermost: Syntax): Declarator {
  const { tree } = source;
  let [node, called, value, isPack] = [outermost, 0, 0, false];
  let reference: Reference | undefined;
  for (let type = tree.type(node); isWrapper(type); type = tree.type((node = innerOf(source, node, type)))) {
    if (type === "init_declarator") value = tree.field(node, "value");
    else if (type === "function_declarator") called = node;
    else if (type === "variadic_declarator") isPack = true;
    else if (type !== "parenthesized_declarator") {
      called = 0;
      if (type.includes("reference")) reference = referenceWritten(source.word(node));
    }
  }
  let last = node;
  while (tree.type(last) === "qualified_identifier") last = tree.field(last, "name");
  if (tree.type(last) === "operator_cast") {
    called = tree.field(last, "declarator");
    while (called && tree.type(called) !== "abstract_function_declarator") called = innerOf(source, called, tree.type(called));
  }
  return { name: node, function: called, value, reference, isPack };
}

/** The type that a declarator gives its name. It stops at `limit`, which leaves a function's result. */
export function declaredType(source: Source, outermost: Syntax, base: NodeId, limit: Syntax = 0): NodeId {
  const { tree, facts } = source;
  let result = base;
  let node = outermost;
  for (let type = tree.type(node); node !== limit && isWrapper(type); type = tree.type((node = innerOf(source, node, type)))) {
    // In C, nothing depends on whether a value is a pointer. C++ may include the header, and choose overloads by it.
    if (type.endsWith("pointer_declarator") && (source.isCpp || source.isHeader)) result = facts.builtin(POINTER, [result]);
    else if (type.endsWith("array_declarator")) {
      lowerExpression(source, tree.field(node, "size"));
      result = facts.builtin(ARRAY, [result]);
    } else if (type.endsWith("function_declarator")) {
      const draft = facts.declare("lambda", "", source.start(node), { type: result });
      const list = tree.field(node, "parameters");
      if (source.isCpp) facts.inside(draft, () => source.scoped(() => lowerParameters(source, list, true)));
      else lowerParameters(source, list, false);
      result = facts.declared(draft, Meaning.type);
    }
  }
  return result;
}

export function isConst({ tree }: Source, declaration: Syntax): boolean {
  for (let child = tree.first(declaration); child; child = tree.next(child))
    if (tree.type(child) === "type_qualifier" && tree.type(tree.firstToken(child)) === "const") return true;
  return false;
}

export function referenceWritten(word: string): Reference {
  return word === "&" ? "lvalue" : "rvalue";
}

/** Records whether what `declaration` declares is const or a reference. In C nothing depends on that. */
export function recordQualifiers(source: Source, draft: Draft, declaration: Syntax, reference: Reference | undefined): void {
  if (!source.isCpp) return;
  const { tree } = source;
  setDetails(draft, {
    reference,
    isConst: isConst(source, declaration),
    holdsConst: holdsConst(source, tree.field(declaration, "type")),
  });
}

function holdsConst(source: Source, type: Syntax): boolean {
  const { tree } = source;
  let name = tree.type(type) === "dependent_type" ? tree.first(type) : type;
  while (tree.type(name) === "qualified_identifier") name = tree.field(name, "name");
  if (tree.type(name) === "template_type") return isConst(source, tree.first(tree.field(name, "arguments")));
  return name !== type && /^const_\w*iterator$/.test(source.word(name));
}

/** A cast to a `type_descriptor`. Types have no `const` and no reference, so its value says which it was written with. */
export function castTo(source: Source, descriptor: Syntax, type: NodeId): NodeId {
  const { tree, facts } = source;
  if (!source.isCpp || !type) return facts.cast(0, type);
  const { reference } = readDeclarator(source, tree.field(descriptor, "declarator"));
  const written = (isConst(source, descriptor) ? "const" : "") + (reference === "lvalue" ? "&" : "");
  return facts.cast(written ? facts.custom(Custom.qualifiers, [], written) : 0, type);
}

/** Lowers the parameters' types, and with `declares` puts the parameters in scope. Returns their names. */
export function lowerParameters(source: Source, list: Syntax, declares: boolean): string[] {
  const { tree, facts } = source;
  const names: string[] = [];
  for (let node = tree.firstToken(list); node; node = tree.nextToken(node)) {
    const type = tree.type(node);
    if ((type === "..." || type === "variadic_parameter") && declares)
      facts.declare("parameter", "", source.start(node), { flags: Flag.rest, meaning: 0 });
    if (type === "identifier") names.push(source.word(node));
    if (!type.endsWith("parameter_declaration")) continue;
    const declarator = tree.field(node, "declarator");
    const written = tree.field(node, "type");
    if (!declarator && source.word(written) === "void") continue;
    const lowered = declaredType(source, declarator, lowerType(source, written));
    const fallback = tree.field(node, "default_value");
    lowerExpression(source, fallback);
    if (!declares) continue;
    const { name, reference, isPack } = readDeclarator(source, declarator);
    const word = source.word(name);
    const parameter = facts.declare("parameter", word, source.start(name || node), {
      type: lowered,
      flags:
        (fallback ? Flag.optional : 0) | (isPack ? Flag.rest : 0) | (type === "object_parameter_declaration" ? Flag.receiver : 0),
    });
    recordQualifiers(source, parameter, node, reference);
    names.push(word);
  }
  source.locals.push(...names);
  return names;
}

/** The parameter types as they end a function's id. What a declaration and its definition may spell differently is left out. */
export function overloadOf(source: Source, list: Syntax): string {
  const { tree } = source;
  const types: string[] = [];
  for (let node = tree.firstToken(list); node; node = tree.nextToken(node)) {
    if (tree.type(node) === "...") types.push("...");
    if (!tree.type(node).endsWith("parameter_declaration")) continue;
    const declarator = tree.field(node, "declarator");
    const { name } = readDeclarator(source, declarator);
    const nameToken = name ? source.token(name) : undefined;
    const shape = declarator ? source.tokensOf(declarator).filter((token) => token !== nameToken && token.text !== "const") : [];
    const type = spell([...withoutQualifiers(source.tokensOf(tree.field(node, "type"))), ...shape], ",").replace(
      /\[[^\]]*\]$/,
      "*",
    );
    if (type !== "void") types.push(isConst(source, node) && /[*&]/.test(spell(shape)) ? `const ${type}` : type);
  }
  return `(${types.join()})`;
}

export function withoutQualifiers(tokens: readonly Token[]): Token[] {
  return tokens.filter(
    ({ sort, text }, i) => sort !== Sort.tag && text !== "::" && !(sort === Sort.name && tokens[i + 1]?.text === "::"),
  );
}
