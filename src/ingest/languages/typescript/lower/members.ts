// Declares a name together with its value, wherever that is written: a variable, a field, a key, an assignment.
import type { Draft, DraftOptions } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, type ScopeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { PROCEDURE_ENDING, ROUTER_CALLEE, TABLE_CALLEE } from "../ecosystems.js";
import { isConstructorFunction, lowerClass, lowerConstructorFunction } from "./classes.js";
import { lowerExpression } from "./expressions.js";
import { afterDecorators, isFunction, lowerFunction, signatureOf } from "./functions.js";
import { documentedType } from "./jsdoc-types.js";
import { lowerObject } from "./objects.js";
import type { Head, Script } from "./script.js";
import { lowerType } from "./types.js";

/** Something that members are added to. */
export interface Holder {
  /** A class, an object, an extension, or the namespace that holds a function's properties. */
  readonly draft: Draft;
  /** What its members are listed under. */
  readonly container: Draft;
  /** What every member gets: `static`, `exported`. */
  readonly flags: number;
  /** Whether members that hold data are symbols too. Those that hold functions always are. */
  readonly listsData: boolean;
  /** Names that are declared in its body, and so by no assignment. */
  readonly reserved?: ReadonlySet<string>;
}

export interface Definition {
  readonly kind: "variable" | "constant" | "field";
  readonly name: string;
  /** Where the name is written. */
  readonly at: Syntax;
  readonly head: Head;
  /** The node that holds both name and value, which gives the signature. */
  readonly whole: Syntax;
  readonly value: Syntax;
  readonly annotation?: Syntax;
  readonly holder?: Holder;
  readonly scope?: ScopeId;
  /** Goes before the signature: `const `. */
  readonly keyword?: string;
}

const MAX_VALUE_IN_SIGNATURE = 80;
const WRAPPERS: ReadonlySet<string> = new Set(["as_expression", "satisfies_expression"]);

/** A function or class that is given a name is a symbol of its own kind. */
export function define(script: Script, definition: Definition): Draft {
  const { tree, facts } = script;
  const { name, at, whole, holder, annotation = 0, keyword = "" } = definition;
  const head = holder ? { outer: definition.head.outer, flags: definition.head.flags | holder.flags } : definition.head;
  const options: DraftOptions = holder ? placeIn(script, holder) : { scope: definition.scope };
  const value = script.bare(definition.value);
  const memoized = memoizedFunction(script, value);
  if (holder && passesNameOn(script, holder, name, value)) {
    script.lowered[value] = script.nameAt(value);
    return script.declare("alias", name, at, head, { ...options, value: script.lowered[value] });
  }
  if (tree.type(value) === "class") return lowerClass(script, value, head, { name, at, options });
  if (memoized) {
    const draft = script.declare("function", name, at, head, {
      ...options,
      signature: keyword + signatureOf(script, memoized, whole),
    });
    script.lowered[memoized] = facts.declared(draft);
    lowerFunction(script, memoized, draft);
    lowerExpression(script, value);
    return draft;
  }
  if (isFunction(script, value)) {
    if (isConstructorFunction(script, value, name, head)) return lowerConstructorFunction(script, value, name, at, head, options);
    options.signature = keyword + signatureOf(script, value, whole);
    const draft = script.declare(holder && holder.draft.kind !== "namespace" ? "method" : "function", name, at, head, options);
    const type = annotation && facts.owning(draft, () => lowerType(script, annotation));
    if (type) annotate(script, draft, type);
    lowerFunction(script, value, draft, { documented: head.outer, self: holder });
    return draft;
  }
  if (holder && !holder.listsData && !mayHoldFunction(script, name, value)) options.flags = Flag.unlisted;
  const draft = script.declare(definition.kind, name, at, head, options);
  if (holder?.draft.kind === "class") tellStaticApart(script, draft);
  const isListed = !(draft.flags & Flag.unlisted) && !script.isLocalVariable(draft);
  if (isListed) draft.signature = keyword + dataSignature(script, whole, definition.value);
  // The code in a value that is assigned inside a function is still that function's.
  const owner = holder && facts.scopeAt().kind !== "module" && facts.scope !== holder.draft.ownScope ? facts.owner : draft;
  facts.owning(owner, () => {
    const type = annotation ? lowerType(script, annotation) : documentedType(script, head.outer);
    draft.value = lowerValue(script, definition.value, draft, isListed);
    // `any` is written too, and hides what the value would tell.
    if (type !== undefined) draft.type = type || facts.cast(0, 0);
  });
  if (draft.type) return draft;
  // An exported constant is a public name in its own right, and a class's field may be set again.
  const isSecondName = holder ? holder.draft.kind !== "class" : draft.kind === "constant" && !draft.scope && !head.flags;
  if (isSecondName && script.pathAt(value)) setDetails(draft, { forwards: true });
  if (!value || tree.type(value) === "null" || tree.type(value) === "undefined") script.evolving.set(draft, "value");
  else if (tree.type(value) === "array" && !tree.first(value)) script.evolving.set(draft, []);
  return draft;
}

/** `api.save = save` is no second symbol named `save`. An instance's field is one, since it may be set again. */
function passesNameOn(script: Script, { draft, flags }: Holder, name: string, value: Syntax): boolean {
  const isField = draft.kind === "class" && !(flags & Flag.static);
  if (isField || script.tree.type(value) !== "identifier" || script.tree.text(value) !== name) return false;
  const known = script.lookUp(name);
  return known !== undefined && !script.isLocalVariable(known);
}

/** The function in `useCallback(() => …)`, which gives that same function back. */
function memoizedFunction(script: Script, call: Syntax): Syntax {
  const { tree } = script;
  const argument = tree.first(tree.field(call, "arguments"));
  return isFunction(script, argument) && script.pathAt(tree.first(call)).endsWith("useCallback") ? argument : 0;
}

/** Calls need a target, so a key that is called is a symbol even where data is not. */
function mayHoldFunction(script: Script, name: string, value: Syntax): boolean {
  const { tree } = script;
  if (tree.type(value) !== "call_expression") return false;
  const wrapsFunction =
    tree.type(tree.first(value)) === "identifier" && isFunction(script, tree.last(tree.field(value, "arguments")));
  return wrapsFunction || script.isCalled(name) || isProcedure(script, value);
}

/** A procedure is a chain that ends in its handler, and a router takes an object of them. */
function isProcedure(script: Script, call: Syntax): boolean {
  const { tree } = script;
  const callee = tree.first(call);
  const isChained = tree.type(callee) === "member_expression";
  const name = isChained ? tree.field(callee, "property") : callee;
  const given = tree.first(tree.field(call, "arguments"));
  if (!name || !given || tree.next(given)) return false;
  if (tree.type(given) === "object") return ROUTER_CALLEE.test(tree.text(name));
  if (!isChained || !PROCEDURE_ENDING.test(tree.text(name))) return false;
  // `db.query(sql)` has the same ending.
  const start = tree.first(callee);
  return isFunction(script, given) || tree.type(start) === "call_expression" || /procedure$/i.test(script.pathAt(start));
}

/** Fields of one name would be one symbol. */
function tellStaticApart(script: Script, { scope, name }: Draft): void {
  const namesakes = script.declaredIn(scope, name);
  if (namesakes.length > 1) for (const field of namesakes) if (field.flags & Flag.static) field.overload = "(static)";
}

export function placeIn(script: Script, { draft, container }: Holder): DraftOptions {
  return { scope: script.scopeOf(draft), container };
}

/** Gives a function the type that was written for its variable, which also types its parameters. */
export function annotate({ facts }: Script, draft: Draft, type: NodeId): void {
  facts.cast(facts.declared(draft), type);
  draft.bases = [type];
  setDetails(draft, { isHeldWithType: true });
}

/** The type of `this` in a holder's functions. */
export function selfOf(script: Script, { draft, flags }: Holder): NodeId {
  const { facts } = script;
  if (draft.kind !== "class" && draft.kind !== "extension") return facts.declared(draft, Meaning.type);
  const self = facts.at(script.scopeOf(draft), facts.owner, () => facts.selfType());
  return flags & Flag.static ? facts.staticOf(self) : self;
}

/** An object literal that is a declaration's value becomes the holder of what is assigned to it later. */
function lowerValue(script: Script, value: Syntax, draft: Draft, isListed: boolean): NodeId {
  const literal = objectLiteralIn(script, value);
  const columns = isListed && !literal ? columnsIn(script, script.bare(value)) : 0;
  if (columns)
    script.lowered[columns] = lowerObject(script, columns, newObject(script, columns, draft, true, draft.flags & Flag.exported));
  if (!literal) return lowerExpression(script, value);
  const listsData = isListed && draft.kind !== "field";
  const holder = newObject(script, literal, draft, listsData, draft.kind === "field" ? 0 : draft.flags & Flag.exported);
  script.holders.set(draft, holder);
  script.lowered[literal] = lowerObject(script, literal, holder);
  return lowerExpression(script, value);
}

/** The literal in `pgTable("name", { … })`. */
function columnsIn(script: Script, call: Syntax): Syntax {
  const { tree } = script;
  const name = tree.type(call) === "call_expression" ? tree.first(tree.field(call, "arguments")) : 0;
  const isTable = tree.type(name) === "string" && tree.type(tree.next(name)) === "object";
  return isTable && TABLE_CALLEE.test(script.pathAt(tree.first(call))) ? tree.next(name) : 0;
}

export function newObject(script: Script, at: Syntax, container: Draft, listsData: boolean, flags: number = 0): Holder {
  const draft = script.facts.declare("object", "", script.tree.start(at), { container });
  script.scopeOf(draft);
  return { draft, container: draft, flags, listsData };
}

/** The object literal that an expression is, under any casts and `Object.freeze`. */
export function objectLiteralIn(script: Script, expression: Syntax): Syntax {
  const { tree } = script;
  const node = script.bare(expression);
  if (WRAPPERS.has(tree.type(node))) return objectLiteralIn(script, tree.first(node));
  if (tree.type(node) === "call_expression" && script.pathAt(tree.first(node)) === "Object.freeze")
    return objectLiteralIn(script, tree.first(tree.field(node, "arguments")));
  return tree.type(node) === "object" ? node : 0;
}

/** The declaration with as much of its value as fits on the first line. */
function dataSignature(script: Script, whole: Syntax, value: Syntax): string {
  const { tree } = script;
  if (!value) return signatureOf(script, whole);
  const [start, end] = [tree.start(value), tree.end(value)];
  const [line] = tree.source.slice(start, Math.min(end, start + MAX_VALUE_IN_SIGNATURE)).split("\n", 1);
  const shown = script.codeFrom(value, start + line.length).trimEnd();
  return script.codeFrom(afterDecorators(script, whole), start) + shown + (start + line.length < end ? "…" : "");
}
