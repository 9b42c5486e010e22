// Lowers Rake's tasks to functions named as they are run, such as `rake db:seed`, and what names a task to a call of it.
// https://ruby.github.io/rake/doc/rakefile_rdoc.html
import type { Binder } from "../../bind/binder.js";
import { queryAt } from "../../bind/names.js";
import { lookUpScattered } from "../../bind/scattered.js";
import { type Found, FOUND_EXTERNAL } from "../../bind/types.js";
import type { Site } from "../../bind/unit.js";
import { Flag, Meaning, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lower } from "./expressions.js";
import type { RubyExtractor, Word, WrittenCall } from "./extractor.js";
import { lowerArguments } from "./literals.js";
import { lowerBlock } from "./methods.js";

export const TASK = "rake ";
const TASK_FILE = /(?:\.rake|(?:^|\/)Rakefile)$/;

/** Says whether the call is lowered. */
export function lowerTask(ruby: RubyExtractor, call: WrittenCall): boolean {
  const { tree, facts } = ruby;
  const { receiver, name, args, block } = call;
  if (receiver) {
    const isLookUp = /^(?:invoke|execute)$/.test(name) && /^(?:::)?Rake(?:::Task|\.application)\[/.test(tree.text(receiver));
    if (isLookUp) callTasks(ruby, ruby.literalsIn([tree.last(receiver)]), "");
    return false;
  }
  if (name === "desc") ruby.taskDescription = ruby.literalAt(args[0] ?? 0)?.text;
  // The schedule of the `whenever` gem.
  if (name === "rake" && facts.path.endsWith("config/schedule.rb")) callTasks(ruby, ruby.literalsIn(args.slice(0, 1)), "");
  if ((name !== "task" && name !== "multitask" && name !== "namespace") || !TASK_FILE.test(facts.path)) return false;
  const pair = args.find((argument) => tree.type(argument) === "pair") ?? 0;
  const word = ruby.literalAt(pair && pair === args[0] ? tree.field(pair, "key") : (args[0] ?? 0));
  if (!word) return false;
  const whole = ruby.taskPrefix + word.text;
  if (name === "namespace") ruby.with({ taskPrefix: `${whole}:` }, () => block && lowerBlock(ruby, block));
  else declareTask(ruby, call, { ...word, text: whole }, tree.field(pair, "value"));
  return true;
}

function declareTask(ruby: RubyExtractor, { node, args, block }: WrittenCall, { text, offset }: Word, needs: Syntax): void {
  const { tree, facts } = ruby;
  const draft = facts.declare("function", TASK + text, offset, {
    scope: 0,
    container: facts.file,
    flags: Flag.exported,
    meaning: Meaning.value,
    start: tree.start(node),
    end: tree.end(node),
    signature: ruby.firstLineOf(node).replace(/ (?:do|\{)(?: .*)?$/, ""),
    doc: ruby.taskDescription,
  });
  ruby.taskDescription = undefined;
  facts.owning(draft, () => {
    lowerArguments(
      ruby,
      args.filter((argument) => tree.type(argument) !== "pair"),
    );
    lower(ruby, needs);
    callTasks(ruby, ruby.literalsIn([needs]), ruby.taskPrefix);
    if (block) lowerBlock(ruby, block);
  });
}

function callTasks({ facts }: RubyExtractor, names: readonly Word[], prefix: string): void {
  for (const { text, offset } of names)
    facts.withRole(facts.custom(TASK + prefix, [], text.replace(/[[ ].*/s, ""), offset), Role.call);
}

/** A name is looked for in each namespace around it. Every block that is given to a task of that name runs. */
export function taskNamed(binder: Binder, operator: string, name: string, site: Site): Found {
  for (let prefix = operator; ; prefix = prefix.replace(/[^: ]*:$/, "")) {
    const found = lookUpScattered(binder, "", queryAt(site, prefix + name));
    if (found.candidates.length) return { ...found, isInferred: false };
    if (!prefix.endsWith(":")) return FOUND_EXTERNAL;
  }
}
