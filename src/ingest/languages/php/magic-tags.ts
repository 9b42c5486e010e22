// Lowers what a class says of the members that `__call`, `__callStatic` and `__get` make: the tags `@method`, `@property` and
// `@mixin`, and the object that such a method passes its name on to. https://phpstan.org/writing-php-code/phpdocs-basics
import type { Draft } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import type { PhpExtractor } from "./extractor.js";
import { methodsBehind } from "./laravel/spellings.js";
import { DOC_TYPE, readType, splitAtCommas } from "./types.js";

/** The names of unlisted fields, whose types have the methods or the properties that the class lacks. */
export const MORE_METHODS = "@methods";
export const MORE_PROPERTIES = "@properties";

const TAG = String.raw`@(?:psalm-|phpstan-)?`;
const METHOD = new RegExp(String.raw`${TAG}method[ \t]+(static[ \t]+)?(?:${DOC_TYPE}[ \t]+)??(\w+)[ \t]*\((.*)`, "dg");
const PROPERTY = new RegExp(String.raw`${TAG}property(-read)?(?:-write)?[ \t]+(?:${DOC_TYPE}[ \t]+)?\$(\w+)(.*)`, "dg");
const MIXIN = new RegExp(String.raw`${TAG}mixin[ \t]+${DOC_TYPE}`, "g");
const PARAMETER = /^(.*?)&?(\.\.\.)?(\$(?!this\b)\w+)/;
const TARGET = String.raw`(?:\$this->|(?:self|static)::\$?)(?<member>\w+)(?<call>\(\))?`;
/** By magic method: how it passes on its first parameter, which `NAME` stands for. */
const FORWARDS: ReadonlyMap<string, readonly string[]> = new Map([
  ["__get", [String.raw`${TARGET}\??->\{?NAME\b`]],
  ...["__call", "__callStatic"].map((name): [string, string[]] => [
    name,
    [String.raw`${TARGET}\??->\{?NAME\}?\(`, String.raw`(?:\[|array\(|forward(?:Decorated)?CallTo\()\s*${TARGET},\s*NAME\b`],
  ]),
]);

/** Inside the class, after its own members, so that those keep their ids. */
export function lowerMagicTags(php: PhpExtractor, type: Draft, members: readonly Syntax[]): void {
  const { tree, facts } = php;
  for (const member of members) lowerForwarding(php, member);
  if (!/@[\w-]*(?:method|property|mixin)/.test(type.doc)) return;
  const start = tree.source.lastIndexOf("/*" + "*", type.start);
  const comment = start < 0 ? "" : tree.source.slice(start, type.start);
  const methods = new Set(members.map((member) => tree.text(tree.field(member, "name"))));
  const properties = new Set(members.flatMap((member) => propertiesIn(php, member)));
  const promise = (kind: "method" | "field", tag: RegExpExecArray, flags: number): Draft => {
    const name = tag[3];
    // Where a method of the class does the work, that is the symbol.
    const isServed = methodsBehind(name, kind === "method").some((method) => methods.has(method));
    const draft = facts.declare(kind, name, start + tag.indices![3]![0], {
      flags: flags | Flag.exported | (isServed ? Flag.unlisted : 0),
      meaning: kind === "method" ? Meaning.method : Meaning.value,
      start: start + tag.index,
      end: start + tag.index + tag[0].length,
      signature: tag[0].replace(/\*+\/.*/, ""),
    });
    return setDetails(draft, { isPromised: true });
  };
  for (const tag of comment.matchAll(METHOD)) {
    if (methods.has(tag[3])) continue;
    methods.add(tag[3]);
    // `@method static make()` gives the object itself.
    const draft = promise("method", tag, Flag.abstract | (tag[1] && tag[2] ? Flag.static : 0));
    facts.inside(draft, () => {
      for (const written of splitAtCommas(tag[4])) declareParameter(php, written);
      draft.type = readType(php, tag[2] ?? tag[1] ?? "");
    });
  }
  for (const tag of comment.matchAll(PROPERTY)) {
    if (properties.has(tag[3])) continue;
    properties.add(tag[3]);
    promise("field", tag, tag[1] ? Flag.readonly : 0).type = readType(php, tag[2] ?? "");
  }
  for (const [, written] of comment.matchAll(MIXIN))
    for (const name of [MORE_METHODS, MORE_PROPERTIES]) noteOnClass(php, name, readType(php, written));
}

/** Gives the class that is open a value under a name that no code can write. */
export function noteOnClass({ facts }: PhpExtractor, name: string, value: NodeId): void {
  if (value) facts.declare("field", name, 0, { value, flags: Flag.unlisted });
}

function propertiesIn({ tree }: PhpExtractor, member: Syntax): string[] {
  return tree.childrenOfType(member, "property_element").map((element) => tree.text(tree.field(element, "name")).slice(1));
}

/** The magic method takes any arguments, whatever the tag says. */
function declareParameter(php: PhpExtractor, written: string): void {
  const [, type = "", rest, name] = PARAMETER.exec(written) ?? [];
  if (name) php.facts.declare("parameter", name, 0, { type: readType(php, type), flags: rest ? Flag.rest : Flag.optional });
}

function lowerForwarding(php: PhpExtractor, method: Syntax): void {
  const { tree, facts } = php;
  const name = tree.text(tree.field(method, "name"));
  for (const form of FORWARDS.get(name) ?? []) {
    const parameter = /^\$(\w+)$/.exec(tree.text(tree.field(tree.first(tree.field(method, "parameters")), "name")))?.[1];
    const body = parameter ? tree.text(tree.field(method, "body")) : "";
    for (const { groups } of body.matchAll(new RegExp(form.replace("NAME", `\\$${parameter}`), "g"))) {
      const { member, call } = groups!;
      const target = call ? facts.call(facts.member(facts.this(), member, UNWRITTEN, Meaning.method)) : 0;
      noteOnClass(
        php,
        name === "__get" ? MORE_PROPERTIES : MORE_METHODS,
        target || facts.member(facts.this(), member, UNWRITTEN),
      );
    }
  }
}
