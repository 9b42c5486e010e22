// What stands before a declaration: its documentation, attributes and modifiers.
import type { Draft } from "../../../facts/builder.js";
import { commentAbove } from "../../../facts/comments.js";
import { type DeclarationKind, Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { plainDocumentation } from "./documentation.js";
import { lowerExpression } from "./expressions.js";
import type { CSharpExtractor } from "./extractor.js";
import { lowerType, lowerTypeArguments, simpleNameOf } from "./types.js";

const MODIFIERS: ReadonlyMap<string, number> = new Map([
  ["public", Flag.exported],
  ["private", Flag.private],
  ["protected", Flag.protected],
  ["static", Flag.static],
  ["const", Flag.static | Flag.readonly],
  ["abstract", Flag.abstract],
  ["async", Flag.async],
  ["readonly", Flag.readonly],
  ["partial", Flag.partial],
  ["file", Flag.fileLocal],
]);
const ACCESS_WORDS: ReadonlySet<string> = new Set(["public", "private", "protected", "internal"]);
const TEST_ATTRIBUTE = /^(?:\w*(?:Fact|Theory)|Test|TestCase(?:Source)?|TestFixture|TestClass|(?:Data)?TestMethod)$/;

export function modifiersOf({ tree }: CSharpExtractor, node: Syntax): string[] {
  return tree.childrenOfType(node, "modifier").map((modifier) => tree.text(modifier));
}

/**
 * Declares what `node` declares, with its flags, doc and signature, and lowers its attributes. A member that an earlier
 * reading declared gets a nameless twin, so that the references in its inactive code are its own.
 */
export function declareMember(
  cs: CSharpExtractor,
  kind: DeclarationKind,
  name: Syntax,
  node: Syntax,
  body: Syntax,
  meaning: number,
): Draft {
  const { tree, facts } = cs;
  const known = cs.earlier.get(tree.start(name));
  const draft = known
    ? cs.declareAt("lambda", 0, node, { container: known, flags: known.flags & (Flag.static | Flag.async) })
    : cs.declareAt(kind, name, node, { meaning, doc: plainDocumentation(commentAbove(tree, node)) });
  let head = tree.firstToken(node);
  const lower = (): void => void (draft.flags |= lowerAttributes(cs, head, draft));
  for (; tree.type(head) === "attribute_list" || tree.type(head) === "comment"; head = tree.nextToken(head)) {
    // A class's attributes see its members.
    if (kind === "class" && tree.type(head) === "attribute_list") facts.inside(draft, lower);
    else facts.owning(draft, lower);
  }
  if (known) return draft;
  cs.earlier.set(tree.start(name), draft);
  const words = modifiersOf(cs, node);
  for (const word of words) draft.flags |= MODIFIERS.get(word) ?? 0;
  setDetails(draft, { isOverride: words.includes("override"), isSealed: words.includes("sealed") });
  // `private protected` reaches derived classes, and `protected internal` the whole project.
  if (draft.flags & Flag.protected) draft.flags &= ~(words.includes("internal") ? Flag.protected : Flag.private);
  if (facts.scopeAt().kind === "type" && !words.some((word) => ACCESS_WORDS.has(word))) {
    const { kind: ownerKind } = facts.scopeOwner();
    const isOpen = ownerKind === "interface" || ownerKind === "enum" || facts.path.startsWith("stub:");
    draft.flags |= isOpen ? Flag.exported : Flag.private;
  }
  draft.signature = tree.source.slice(tree.start(head), body ? tree.start(body) : tree.end(node)).replace(/;$/, "");
  return draft;
}

/** Without qualifiers, type arguments and the optional suffix. */
function attributeName(cs: CSharpExtractor, attribute: Syntax): string {
  return cs.nameOf(simpleNameOf(cs, cs.tree.field(attribute, "name"))).replace(/(?<=.)Attribute$/, "");
}

/** Each attribute is a constructor call. Returns the flags that they give their declaration. */
export function lowerAttributes(cs: CSharpExtractor, list: Syntax, annotated?: Pick<Draft, "annotations">): number {
  const { tree, facts } = cs;
  let flags = 0;
  for (const attribute of tree.childrenOfType(list, "attribute")) {
    const type = lowerAttributeType(cs, tree.field(attribute, "name"));
    const properties: NodeId[] = [];
    const args = tree.children(tree.child(attribute, "attribute_argument_list")).flatMap((argument) => {
      const name = tree.field(argument, "name");
      const value = lowerExpression(cs, tree.last(argument));
      if (!tree.child(argument, "=")) return name ? facts.argument(value, cs.nameOf(name)) : value;
      cs.memberAt(facts.cast(0, type), name);
      properties.push(facts.argument(facts.same(0, value), cs.nameOf(name)));
      return [];
    });
    const made = facts.new(type, args);
    // The properties that it sets are arguments of the annotation, and not of the constructor.
    if (annotated) facts.annotate(annotated, properties.length ? facts.annotation(type, [...args, ...properties]) : made);
    const name = attributeName(cs, attribute);
    flags |= name === "Obsolete" ? Flag.deprecated : TEST_ATTRIBUTE.test(name) ? Flag.test : 0;
  }
  return flags;
}

function lowerAttributeType(cs: CSharpExtractor, written: Syntax): NodeId {
  const { tree, facts } = cs;
  const name = simpleNameOf(cs, written);
  const qualifier = lowerType(cs, tree.field(written, "qualifier"));
  const spellings = [`${cs.nameOf(name)}Attribute`, cs.nameOf(name)].map((spelling) => {
    const named = qualifier
      ? facts.member(qualifier, spelling, UNWRITTEN, Meaning.type)
      : facts.name(spelling, UNWRITTEN, Meaning.type);
    const typeArguments = tree.type(tree.parent(name)) === "generic_name" ? lowerTypeArguments(cs, tree.parent(name)) : [];
    return facts.apply(named, typeArguments);
  });
  const type = facts.withRole(facts.custom("attribute", spellings, cs.nameOf(name), cs.offsetOf(name)), Role.call);
  // A library's attribute goes by the name with the suffix.
  return facts.same(type, spellings[Number(cs.nameOf(name).endsWith("Attribute"))]);
}
