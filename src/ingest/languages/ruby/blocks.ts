// Lowers the block of a call, with what the standard collections and libraries' queries give to its parameters.
import { Meaning, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import { BATCHING, GIVEN, ITERATING, MAKING, PAIRED } from "./collections.js";
import type { RubyExtractor, Word, WrittenCall } from "./extractor.js";
import { hoistDeclarations } from "./macros.js";
import { lowerBlock } from "./methods.js";

const TEST_WORDS: ReadonlySet<string> = new Set([
  "describe",
  "context",
  "it",
  "specify",
  "test",
  "scenario",
  "feature",
  "shared_examples",
  "shared_examples_for",
  "shared_context",
]);
const GIVES_RECEIVER: ReadonlySet<string> = new Set(["tap", "then", "yield_self"]);
const COUNTS = /with_index$/;

/** `sent` is the name in `&:name`, which stands for a block that calls it. */
export function lowerBlockOf(
  ruby: RubyExtractor,
  call: WrittenCall,
  receiver: NodeId,
  args: readonly NodeId[],
  sent?: Word,
): NodeId {
  const { tree, facts } = ruby;
  const { name, block } = call;
  const count = sent ? 1 : tree.children(tree.field(block, "parameters")).length;
  const given = givenBy(ruby, name, receiver, args[0] ?? 0, count);
  if (sent) {
    const draft = facts.declare("lambda", "", sent.offset);
    facts.inside(draft, () => {
      facts.declare("parameter", "it", sent.offset, { value: given[0] ?? 0 });
      draft.value = facts.call(facts.member(facts.name("it", UNWRITTEN), sent.text, sent.offset, Meaning.method));
    });
    return facts.declared(draft);
  }
  if (!call.receiver) hoistDeclarations(ruby, name, block);
  const [first] = call.args;
  if (first && TEST_WORDS.has(name) && (!call.receiver || tree.text(call.receiver) === "RSpec")) {
    const title = ruby.literalAt(first) ?? { text: tree.text(first), offset: tree.start(first) };
    const described = /^(?:constant|scope_resolution)$/.test(tree.type(first)) ? args[0] : 0;
    return lowerBlock(ruby, block, { test: { title, whole: call.node, described } });
  }
  // The rules of frameworks go through a list that is written out, item by item.
  const list = tree.type(call.receiver) === "identifier" ? ruby.locals.flow.get(tree.text(call.receiver)) : receiver;
  const isWritten = /^(?:constant|scope_resolution)$/.test(tree.type(call.receiver)) || (list && !facts.mayHaveOwnMembers(list));
  const isListed = ITERATING.has(name) && isWritten;
  return lowerBlock(ruby, block, { given, listed: isListed && (count === 1 || COUNTS.test(name)) ? given[0] : 0 });
}

/** Any item that `method` goes through. */
export function itemOf({ facts }: RubyExtractor, holder: NodeId, method: string): NodeId {
  return holder && facts.element(facts.custom(GIVEN, [holder], method), holder);
}

/** By parameter, for a block that has `count` of them. */
function givenBy(ruby: RubyExtractor, name: string, receiver: NodeId, first: NodeId, count: number): NodeId[] {
  const { facts } = ruby;
  if (!receiver) return [];
  if (GIVES_RECEIVER.has(name)) return [receiver];
  if (MAKING.has(name) || BATCHING.has(name)) return [facts.custom(GIVEN, [receiver], name)];
  if (name === "inject" || name === "reduce") return [first || itemOf(ruby, receiver, "each"), itemOf(ruby, receiver, "each")];
  if (!ITERATING.has(name)) return [];
  const item = itemOf(ruby, receiver, name);
  if (name.endsWith("with_object")) return [item, first];
  if (count < 2 || COUNTS.test(name)) return [item];
  if (/^(?:sort!?|min|max)$/.test(name)) return [item, item];
  // A key and its value, or the two of a pair.
  const part = (index: number): NodeId => facts.custom(PAIRED, [receiver], String(index));
  return [facts.union([part(0), facts.pick(item, 0)]), facts.union([facts.entry(part(1), receiver, 0), facts.pick(item, 1)])];
}
