// The types of what tests make without naming a class: RSpec's `let` and `described_class`, and factory_bot's factories.
// https://rspec.info/features/3-13/rspec-core/helper-methods/let/, https://thoughtbot.github.io/factory_bot/
import { camelize } from "inflection";
import type { Argument } from "../../bind/arguments.js";
import type { Binder } from "../../bind/binder.js";
import { typeOfDecl } from "../../bind/declarations.js";
import { textOf } from "../../bind/flow/holders.js";
import { lookUpLexically, nearestFirst, queryAt } from "../../bind/names.js";
import type { Type } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";
import { Flag, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import { isTestPath } from "../../files/conventions.js";
import { listOf } from "./collections.js";
import { constantNamed } from "./conditions.js";
import type { RubyExtractor, WrittenCall } from "./extractor.js";

const LET = "<let>";
const FACTORY = "<factory>";
const BUILDS = /^(?:create|build|build_stubbed)(_list|_pair)?$/;

/** Says what a name gives in the current group of examples. */
export function declareLet({ facts }: RubyExtractor, name: string, value: NodeId): void {
  facts.declare("variable", LET + name, 0, { flags: Flag.unlisted | Flag.fileLocal, value });
}

/** `block` is the node of the call's block. */
export function noteLet(ruby: RubyExtractor, { name, args }: WrittenCall, block: NodeId): void {
  if (!/^(?:let|subject)!?$/.test(name)) return;
  const names = [...ruby.literalsIn(args).map(({ text }) => text), ...(name.startsWith("subject") ? ["subject"] : [])];
  for (const one of names) declareLet(ruby, one, ruby.facts.call(block));
}

/** What a factory makes, which those in its block make too. Undefined for any other call. */
export function declareFactory(ruby: RubyExtractor, { name, args, receiver }: WrittenCall): NodeId | undefined {
  const { tree, facts } = ruby;
  const own = name === "factory" && !receiver ? ruby.literalAt(args[0] ?? 0) : undefined;
  if (!own) return undefined;
  const options = ruby.optionsIn(args);
  const written = options.get("class") ?? 0;
  const path = ruby.literalAt(written)?.text ?? tree.text(written);
  const parent = ruby.literalAt(options.get("parent") ?? 0);
  const inherited = path ? 0 : parent ? facts.name(FACTORY + parent.text, UNWRITTEN) : ruby.factoryMakes;
  const value = inherited || facts.instanceOf(constantNamed(ruby, /^[A-Z:]/.test(path) ? path : camelize(path || own.text)));
  for (const { text } of [own, ...ruby.literalsIn([options.get("aliases") ?? 0])])
    facts.declare("constant", FACTORY + text, 0, { scope: 0, container: facts.file, flags: Flag.unlisted, value });
  return value;
}

/** For a call with no receiver, or on FactoryBot, of what nothing declares. */
export function resultInTest(binder: Binder, name: string, [first]: readonly Argument[], site: Site): Type | undefined {
  const { unit } = site;
  if (!first) {
    const given = isTestPath(unit.path) ? lookUpLexically(binder, queryAt(site, LET + name))?.candidates[0] : undefined;
    return given && typeOfDecl(binder, given.decl);
  }
  const builds = BUILDS.exec(name);
  const [factory] = builds
    ? nearestFirst(binder.globals(unit.language.family, "", FACTORY + textOf(unit, first.node)), site)
    : [];
  return factory && (builds![1] ? listOf(typeOfDecl(binder, factory)) : typeOfDecl(binder, factory));
}
