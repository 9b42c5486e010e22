// Classes, and the constructor functions that stood for them.
import type { Draft, DraftOptions } from "../../../facts/builder.js";
import { Flag, type NodeId, Role } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Operator } from "../conventions.js";
import { setDetails } from "../details.js";
import { lowerExpression } from "./expressions.js";
import { lowerFunction, signatureOf } from "./functions.js";
import { tagsAbove } from "./jsdoc.js";
import { declareTemplates, documentedBases } from "./jsdoc-types.js";
import { define, type Holder, placeIn } from "./members.js";
import { alone, type Head, type Script } from "./script.js";
import { lowerStatements } from "./statements.js";
import { lowerIndexSignature, mayBeLiteral, mergeWithNamesakes } from "./type-declarations.js";
import { lowerType, lowerTypeArguments, lowerTypeParameters } from "./types.js";

/** The name that a class expression gets from what it is assigned to. */
interface Naming {
  readonly name: string;
  readonly at: Syntax;
  readonly options: DraftOptions;
}

const MODIFIERS = new Map<string, number>([
  ["static", Flag.static],
  ["static get", Flag.static],
  ["abstract", Flag.abstract],
  ["readonly", Flag.readonly],
  ["private", Flag.private],
  ["private_property_identifier", Flag.private],
  ["protected", Flag.protected],
  ["?", Flag.optional],
]);
const USED_AS_CLASS = /\b([A-Za-z_$][\w$]*)\.prototype(?:\.[\w$]+\s*=[^=]|\s*=[^=]|\s*[,;])|\binherits\(\s*([\w$]+)/g;

export function modifiersOf({ tree }: Script, node: Syntax): number {
  let flags = 0;
  for (let token = tree.firstToken(node); token; token = tree.nextToken(token)) {
    const type = tree.type(token);
    flags |= MODIFIERS.get(type === "accessibility_modifier" ? tree.text(token) : type) ?? 0;
  }
  return flags;
}

export function lowerClassExpression(script: Script, node: Syntax): NodeId {
  return script.facts.declared(lowerClass(script, node, alone(node, Flag.exportOnly | Flag.fileLocal)));
}

export function lowerClass(script: Script, node: Syntax, head: Head, naming?: Naming): Draft {
  const { tree, facts } = script;
  const ownName = tree.field(node, "name");
  const { name, at, options } = naming ?? { name: tree.text(ownName), at: ownName || node, options: {} };
  const draft = script.declare("class", name, at, head, { ...options, signature: signatureOf(script, node) });
  draft.flags |= modifiersOf(script, node);
  mergeWithNamesakes(script, draft);
  if (head.outer !== node) lowerDecorators(script, head.outer, draft);
  lowerDecorators(script, node, draft);
  const members = tree.children(tree.field(node, "body"));
  const reserved = new Set(script.isJavaScript ? members.map((member) => script.keyAt(keyOf(script, member))) : []);
  const holder: Holder = { draft, container: draft, flags: 0, listsData: true, reserved };
  script.holders.set(draft, { ...holder, flags: Flag.static });
  const lowerInside = (): void => {
    const { selfType } = script;
    script.selfType = draft;
    lowerTypeParameters(script, node);
    declareTemplates(script, tagsAbove(script, head.outer));
    lowerHeritage(script, tree.child(node, "class_heritage"), draft, head);
    script.inFrame(holder, () => lowerClassMembers(script, members, holder));
    script.selfType = selfType;
  };
  if (tree.type(node) !== "class" || !ownName) facts.inside(draft, lowerInside);
  else {
    // The name of a class expression is seen only inside it.
    facts.block(() => {
      facts.alias(tree.text(ownName), facts.declared(draft));
      facts.inside(draft, lowerInside);
    });
  }
  return draft;
}

function keyOf({ tree }: Script, member: Syntax): Syntax {
  return tree.field(member, "name") || tree.field(member, "property");
}

function lowerHeritage(script: Script, heritage: Syntax, draft: Draft, head: Head): void {
  const { tree, facts } = script;
  const documented = documentedBases(script, head.outer);
  const clause = tree.child(heritage, "extends_clause");
  const base = tree.first(tree.child(heritage, "extends") ? heritage : clause);
  if (base) {
    const value = facts.withRole(lowerExpression(script, base), Role.extends);
    facts.addBase(
      draft,
      documented.extends || facts.same(facts.custom(Operator.base, [value, ...lowerTypeArguments(script, clause)]), value),
    );
  }
  const interfaces = tree.children(tree.child(heritage, "implements_clause")).map((type) => lowerType(script, type));
  for (const type of [...interfaces, ...documented.implements]) facts.addBase(draft, type, Role.implements);
}

function lowerClassMembers(script: Script, members: readonly Syntax[], holder: Holder): void {
  const { tree } = script;
  let decorators: Syntax[] = [];
  for (const member of members) {
    if (tree.type(member) === "decorator") {
      decorators.push(member);
      continue;
    }
    const draft = lowerClassMember(script, member, holder);
    if (draft) {
      for (const decorator of decorators) lowerDecorator(script, decorator, draft, draft);
      if (decorators.length) draft.start = tree.start(decorators[0]);
      lowerDecorators(script, member, draft);
    }
    decorators = [];
  }
}

function lowerClassMember(script: Script, member: Syntax, holder: Holder): Draft | undefined {
  const { tree } = script;
  switch (tree.type(member)) {
    case "method_definition":
    case "method_signature":
    case "abstract_method_signature":
      return lowerMethod(script, member, holder);
    case "public_field_definition":
    case "field_definition": {
      const at = keyOf(script, member);
      const [value, annotation] = [tree.field(member, "value"), tree.field(member, "type")];
      const flags = modifiersOf(script, member);
      const isDiscriminant = mayBeLiteral(script, annotation || value);
      const own = flags & Flag.static ? { ...holder, flags: Flag.static } : holder;
      const head = alone(member, flags);
      const lower = (): Draft =>
        setDetails(
          define(script, { kind: "field", name: script.keyAt(at), at, head, whole: member, value, annotation, holder: own }),
          { isDiscriminant },
        );
      return flags & Flag.static && value ? inStaticCode(script, member, own, lower) : lower();
    }
    case "class_static_block":
      return inStaticCode(script, member, { ...holder, flags: Flag.static }, () => {
        script.facts.block(() => lowerStatements(script, tree.field(member, "body")));
        return undefined;
      });
    case "index_signature":
      return void lowerIndexSignature(script, member);
    default:
      return void lowerExpression(script, member);
  }
}

/** Runs `body` where `this` is the class itself. */
function inStaticCode<T>(script: Script, at: Syntax, holder: Holder, body: () => T): T {
  const { facts, flow } = script;
  let result!: T;
  script.inFrame(holder, () => {
    if (script.tree.text(at).includes("this")) flow.set("this", facts.staticOf(facts.selfType()));
    result = body();
  });
  return result;
}

/** A method, accessor or constructor of a class, an interface or an object. */
export function lowerMethod(script: Script, node: Syntax, holder: Holder): Draft {
  const { tree, facts } = script;
  const at = tree.field(node, "name");
  const name = script.keyAt(at);
  const isAccessor = tree.child(node, "get") || tree.child(node, "set") || tree.child(node, "static get");
  const kind = isAccessor ? "property" : name === "constructor" && holder.draft.kind === "class" ? "constructor" : "method";
  const options = placeIn(script, holder);
  let flags = modifiersOf(script, node) | holder.flags;
  // Overloads, and a getter with its setter, are one symbol.
  const earlier = script
    .declaredIn(options.scope!, name)
    .filter((other) => (other.flags & Flag.static) === (flags & Flag.static));
  if (!tree.field(node, "body") || isAccessor) flags |= earlier.length ? Flag.prototype : 0;
  else for (const other of earlier) other.flags |= script.isJavaScript ? 0 : Flag.prototype;
  if (tree.type(at) === "computed_property_name") lowerExpression(script, tree.first(at));
  const draft = script.declare(kind, name, at, alone(node, flags), { ...options, signature: signatureOf(script, node) });
  const self = flags & Flag.static ? { ...holder, flags: Flag.static } : holder;
  facts.at(options.scope!, facts.owner, () => lowerFunction(script, node, draft, { documented: node, self }));
  return draft;
}

/** The decorators among the children of `node`, as code of `owner`. */
export function lowerDecorators(script: Script, node: Syntax, owner: Draft, decorated: Draft = owner): void {
  for (const decorator of script.tree.childrenOfType(node, "decorator")) lowerDecorator(script, decorator, owner, decorated);
}

function lowerDecorator(script: Script, decorator: Syntax, owner: Draft, decorated: Draft): void {
  const { tree, facts } = script;
  facts.annotate(
    decorated,
    facts.owning(owner, () => lowerExpression(script, tree.first(decorator))),
  );
}

/** Whether a function is given a prototype, is documented as a class, or is named like one and sets fields of `this`. */
export function isConstructorFunction(script: Script, node: Syntax, name: string, head: Head): boolean {
  const { tree } = script;
  if (!script.isJavaScript || tree.type(node) === "arrow_function") return false;
  script.constructorNames ??= new Set(
    tree.source.includes(".prototype") || tree.source.includes("inherits(")
      ? Array.from(tree.source.matchAll(USED_AS_CLASS), (match) => match[1] ?? match[2])
      : [],
  );
  if (
    script.constructorNames.has(name) ||
    tagsAbove(script, head.outer).some(({ tag }) => tag === "constructor" || tag === "class")
  )
    return true;
  const setsField = (statement: Syntax): boolean =>
    tree.type(tree.first(statement)) === "assignment_expression" && tree.source.startsWith("this.", tree.start(statement));
  return /^[A-Z]/.test(name) && tree.children(tree.field(node, "body")).some(setsField);
}

export function lowerConstructorFunction(
  script: Script,
  node: Syntax,
  name: string,
  at: Syntax,
  head: Head,
  options: DraftOptions = {},
): Draft {
  const draft = script.declare("class", name, at, head, { ...options, signature: signatureOf(script, node) });
  const self: Holder = { draft, container: draft, flags: 0, listsData: true };
  script.holders.set(draft, { ...self, flags: Flag.static });
  script.facts.inside(draft, () => {
    const constructor = script.declare("constructor", "constructor", at, alone(node, Flag.unlisted));
    lowerFunction(script, node, constructor, { documented: head.outer, self });
    const base = documentedBases(script, head.outer).extends;
    if (base) script.facts.addBase(draft, base);
  });
  return draft;
}
