// Lowers Scala's methods, values, type members and extensions.
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerArguments } from "./calls.js";
import { setDetails } from "./details.js";
import { lowerExpression } from "./expressions.js";
import type { ScalaExtractor } from "./extractor.js";
import { CONVERSION, TERM } from "./marks.js";
import { bindPattern } from "./patterns.js";
import { erasedName, lowerType, lowerTypeParameters, typeNameOf } from "./types.js";

const MODIFIERS: ReadonlyMap<string, number> = new Map([
  ["private", Flag.private],
  ["private[this]", Flag.private],
  ["protected", Flag.protected],
  ["abstract", Flag.abstract],
  ["@deprecated", Flag.deprecated],
  ["@Deprecated", Flag.deprecated],
  ["@Test", Flag.test],
]);

/** Declares what `node` declares, with its modifiers, doc and signature, and lowers its annotations. */
export function declareWithModifiers(
  scala: ScalaExtractor,
  kind: DeclarationKind,
  name: Syntax,
  node: Syntax,
  body: Syntax,
): Draft {
  const { tree, facts } = scala;
  const draft = scala.declareAt(kind, name, node, { doc: commentAbove(tree, node), meaning: TERM });
  const annotations = tree.childrenOfType(node, "annotation");
  const words: string[] = [];
  for (let word = tree.firstToken(tree.child(node, "modifiers")); word; word = tree.nextToken(word)) words.push(tree.text(word));
  // The grammar was not shown an enum's modifier.
  if (kind === "enum")
    words.push(
      ...facts.text
        .slice(facts.lines.startOf(facts.lines.lineAt(draft.start)), draft.start)
        .trim()
        .split(" "),
    );
  for (const annotation of annotations) {
    words.push(`@${tree.text(typeNameOf(scala, tree.first(annotation)))}`);
    facts.owning(draft, () => {
      const type = lowerType(scala, tree.first(annotation));
      facts.annotate(draft, facts.annotation(type, lowerArguments(scala, tree.child(annotation, "arguments"))));
    });
  }
  for (const word of words) draft.flags |= MODIFIERS.get(word) ?? 0;
  if (!scala.isLocal && !words.some((word) => word.startsWith("private"))) draft.flags |= Flag.exported;
  const start = tree.start(annotations.length ? tree.nextToken(annotations.at(-1)!) : node);
  draft.signature = tree.source.slice(start, body ? tree.start(body) : tree.end(node)).replace(/\s=\s*$/, "");
  // A body that is closed by indentation takes in the blank lines after it.
  draft.end = tree.start(node) + tree.text(node).trimEnd().length;
  return draft;
}

/** Lists an implicit class or method among those that may give a receiver more members. */
export function declareConversion(scala: ScalaExtractor, node: Syntax, draft: Draft): void {
  if (scala.hasModifier(node, "implicit")) scala.facts.alias(CONVERSION, scala.facts.declared(draft), Flag.extensionMethod);
}

export function isImplicitList({ tree }: ScalaExtractor, list: Syntax): boolean {
  return tree.child(list, "implicit") !== 0 || tree.child(list, "using") !== 0;
}

/** `extension` is the block that an extension method stands in. */
export function lowerFunction(scala: ScalaExtractor, node: Syntax, extension: Syntax = 0): void {
  const { tree, facts } = scala;
  const name = tree.field(node, "name");
  const body = tree.field(node, "body");
  const isMember = facts.scopeAt().kind === "type";
  const kind = tree.text(name) === "this" ? "constructor" : isMember ? "method" : "function";
  const draft = declareWithModifiers(scala, kind, name, node, body);
  if (kind === "constructor") Object.assign(draft, { name: facts.scopeOwner().name, meaning: 0 });
  const all = [extension, node].flatMap((holder) => tree.childrenOfType(holder, "parameters"));
  const explicit = all.filter((list) => !isImplicitList(scala, list));
  const lists = extension ? explicit.slice(1) : explicit;
  draft.overload = explicit.map((list) => overloadOf(scala, list)).join("");
  setDetails(draft, { isParameterless: !lists.length });
  draft.flags |= (body ? 0 : Flag.abstract) | (extension ? Flag.extensionMethod : 0);
  if (lists.length) declareConversion(scala, node, draft);
  facts.inside(draft, () => {
    for (const holder of [extension, node]) lowerTypeParameters(scala, holder);
    if (extension) lowerParameters(scala, explicit[0], "parameter", Flag.receiver);
    lowerCurried(scala, draft, lists, (innermost) => {
      for (const list of all) if (isImplicitList(scala, list)) lowerParameters(scala, list, "variable");
      if (all.some((list) => tree.child(list, "implicit"))) setDetails(innermost, { hasMoreLists: true });
      innermost.type = lowerType(scala, tree.field(node, "return_type"));
      if (!innermost.type && body && !tree.child(node, "=")) innermost.type = facts.builtin("scala.Unit");
      innermost.value = lowerExpression(scala, body);
    });
  });
}

/** A function with several parameter lists is one that returns a lambda for the next list. */
function lowerCurried(
  scala: ScalaExtractor,
  draft: Draft,
  lists: readonly Syntax[],
  lowerResult: (innermost: Draft) => void,
): void {
  lowerParameters(scala, lists[0] ?? 0, "parameter");
  if (lists.length < 2) return lowerResult(draft);
  const next = scala.declareAt("lambda", 0, lists[1]);
  draft.type = scala.facts.declared(next, Meaning.type);
  scala.facts.inside(next, () => lowerCurried(scala, next, lists.slice(1), lowerResult));
}

function overloadOf(scala: ScalaExtractor, list: Syntax): string {
  const { tree } = scala;
  return `(${tree
    .children(list)
    .map((parameter) => erasedName(scala, tree.field(parameter, "type")))
    .join(",")})`;
}

export function parameterFlags({ tree }: ScalaExtractor, parameter: Syntax): number {
  const isRest = tree.type(tree.field(parameter, "type")) === "repeated_parameter_type";
  return (isRest ? Flag.rest : 0) | (tree.field(parameter, "default_value") ? Flag.optional : 0);
}

/** No call needs to pass an implicit parameter, so it is declared as a variable. */
export function lowerParameters(scala: ScalaExtractor, list: Syntax, kind: "parameter" | "variable", flags: number = 0): void {
  const { tree } = scala;
  for (const node of tree.children(list)) {
    scala.declareAt(kind, tree.field(node, "name"), node, {
      type: lowerType(scala, tree.field(node, "type") || node),
      value: lowerExpression(scala, tree.field(node, "default_value")),
      flags: flags | Flag.unlisted | parameterFlags(scala, node),
    });
  }
}

export function lowerValue(scala: ScalaExtractor, node: Syntax): void {
  const { tree, facts } = scala;
  const pattern = tree.field(node, "pattern");
  const names = !pattern
    ? scala.namedFields(node, "name")
    : tree.type(pattern) === "identifiers"
      ? tree.children(pattern)
      : [pattern];
  const lowerBoth = (): { type: NodeId; value: NodeId } => ({
    type: lowerType(scala, tree.field(node, "type")),
    value: lowerExpression(scala, tree.field(node, "value")),
  });
  const declare = (name: Syntax): Draft => {
    if (scala.isLocal)
      return scala.declareAt("variable", name, node, { flags: scala.hasModifier(node, "lazy") ? 0 : Flag.sequential });
    const draft = declareWithModifiers(scala, facts.scopeAt().kind === "type" ? "property" : "variable", name, node, 0);
    draft.signature = draft.signature.split("\n", 1)[0].replace(/ =$/, "");
    draft.flags |= (tree.child(node, "val") ? Flag.readonly : 0) | (pattern ? 0 : Flag.abstract);
    return draft;
  };
  if (!names.length) return;
  if (!tree.type(names[0]).endsWith("identifier")) {
    const { type, value } = lowerBoth();
    return bindPattern(scala, pattern, type || value, (name, options) => Object.assign(declare(name), options));
  }
  const local = scala.isLocal ? lowerBoth() : undefined;
  const drafts = names.map(declare);
  const typed = local ?? facts.inside(drafts[0], lowerBoth);
  for (const draft of drafts) Object.assign(draft, typed);
}

export function lowerTypeMember(scala: ScalaExtractor, node: Syntax): void {
  const { tree, facts } = scala;
  const draft = declareWithModifiers(scala, "type", tree.field(node, "name"), node, 0);
  const written = tree.field(node, "type");
  draft.meaning = Meaning.type;
  if (!written) draft.flags |= Flag.abstract;
  facts.inside(draft, () => {
    lowerTypeParameters(scala, node);
    draft.type = lowerType(scala, written || tree.first(tree.child(node, "upper_bound")));
  });
}
