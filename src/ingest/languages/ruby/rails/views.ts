// What Rails' views can name: what they are given, helpers, the methods that controllers lend them, and mailers' actions.
// https://guides.rubyonrails.org/action_view_overview.html, https://guides.rubyonrails.org/action_mailer_basics.html
import { camelize } from "inflection";
import type { Binder } from "../../../bind/binder.js";
import { typeOfDecl } from "../../../bind/declarations.js";
import { ownInstance } from "../../../bind/hierarchy.js";
import { lookUpMember, memberOfType } from "../../../bind/members.js";
import { nearestFirst, type Query } from "../../../bind/names.js";
import { givenType, SELF } from "../../../bind/templates/given.js";
import { external, type Found, FOUND_EXTERNAL, FOUND_UNKNOWN, isSettled, type Type } from "../../../bind/types.js";
import type { Decl, Unit } from "../../../bind/unit.js";
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Op } from "../../../facts/facts.js";
import { classOf, inherits } from "../classes.js";
import { lower } from "../expressions.js";
import { type RubyExtractor, TEMPLATE, type WrittenCall } from "../extractor.js";
import { isModel } from "./records.js";

/** A global name for each module of helpers, and with a method's name after it, for the controller that lends that. */
const HELPERS = "<helpers>";
const HELPER_FILE = /(?:^|\/)helpers\/.*_helper\.rb$/;
const SERVES_REQUESTS = /(?:^|\/)app\/(?:controllers|helpers|views)\//;
const GIVES_HELPERS: ReadonlySet<string> = new Set(["helpers", "helper", "view_context"]);

export function isMailer(binder: Binder, type: Decl): boolean {
  return inherits(binder, type, /^(?:ActionMailer::Base|ApplicationMailer|Devise::Mailer)$/);
}

export function noteHelpers(ruby: RubyExtractor, module: Draft): void {
  const { facts } = ruby;
  const isHelper = module.name.endsWith("Helper") && HELPER_FILE.test(facts.path) && !/(?:^|\/)(?:test|spec)\//.test(facts.path);
  if (isHelper) facts.inside(module, () => lend(ruby, "", facts.selfType()));
}

/** `helper_method :name` and `helper Module` */
export function lowerLending(ruby: RubyExtractor, { name, args }: WrittenCall): boolean {
  const { tree, facts } = ruby;
  for (const argument of name === "helper_method" ? args : []) {
    const defined = tree.type(argument) === "method" ? [{ text: tree.text(tree.field(argument, "name")) }] : [];
    for (const { text } of [...defined, ...ruby.literalsIn([argument])]) lend(ruby, text, facts.selfType());
  }
  const modules = name === "helper" && args.length > 0 && args.every((argument) => /^[A-Z:][\w:]+\w$/.test(tree.text(argument)));
  for (const argument of modules ? args : []) lend(ruby, "", facts.instanceOf(lower(ruby, argument)));
  return modules;
}

function lend({ facts }: RubyExtractor, name: string, value: NodeId): void {
  facts.declare("constant", HELPERS + name, 0, { scope: 0, container: facts.file, flags: Flag.unlisted, value });
}

/** Asked for a plain name that nothing around it declares. */
export function templateName(binder: Binder, query: Query): Found | undefined {
  const { unit, name } = query;
  const isVariable = name.startsWith("@");
  if ((query.meaning !== Meaning.method && !isVariable) || !TEMPLATE.test(unit.path)) return undefined;
  // A local has its type as the result of this call.
  if (!isVariable && givenType(binder, unit.decl(0), name)) return FOUND_EXTERNAL;
  const isLent = !isVariable && binder.globals(unit.language.family, "", HELPERS + name).length > 0;
  // A component's template runs on the component itself.
  const self = isVariable || isLent || !unit.path.includes("views/") ? givenType(binder, unit.decl(0), SELF) : undefined;
  const own = self && lookUpMember(binder, self, query);
  const found = isSettled(own) ? own : isVariable ? undefined : helperNamed(binder, query);
  return found ? { ...found, isInferred: true } : isVariable ? FOUND_UNKNOWN : undefined;
}

/** Of helpers with one name, the module that is included last wins. */
function helperNamed(binder: Binder, query: Query): Found | undefined {
  const { family } = query.unit.language;
  const holders = binder.memoByName<readonly Decl[]>(query, "helpers", query.name, [], () =>
    [...binder.globals(family, "", HELPERS + query.name), ...binder.globals(family, "", HELPERS).toReversed()].filter((holder) =>
      isSettled(memberOfType(binder, typeOfDecl(binder, holder), query)),
    ),
  );
  const [nearest] = nearestFirst(holders, query);
  return nearest && memberOfType(binder, typeOfDecl(binder, nearest), query);
}

/** Asked for a method that the receiver does not declare. */
export function viewMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  const isInHelper = receiver.kind === "self" && HELPER_FILE.test(receiver.bound.decl.unit.path);
  if (isInHelper || (receiver.kind === "external" && receiver.name === HELPERS)) {
    const found = helperNamed(binder, query);
    return found && { ...found, isInferred: true };
  }
  const type = receiver.kind === "static" ? classOf(receiver.of) : undefined;
  const action = type && isMailer(binder, type) ? memberOfType(binder, ownInstance(binder, type), query) : undefined;
  return isSettled(action) && !action.candidates[0].decl.is(Flag.private) ? action : undefined;
}

/** For a call with no arguments of what nothing declares: a template's local, or the object that has the helpers. */
export function resultInView(binder: Binder, unit: Unit, callee: NodeId): Type | undefined {
  const name = unit.name(callee);
  const local = unit.op(callee) === Op.name && TEMPLATE.test(unit.path) ? givenType(binder, unit.decl(0), name) : undefined;
  return local ?? (GIVES_HELPERS.has(name) ? external(HELPERS) : signedIn(binder, unit, callee));
}

/** Devise and Clearance name the method after the model. */
function signedIn(binder: Binder, unit: Unit, callee: NodeId): Type | undefined {
  const name = unit.name(callee);
  if (!name.startsWith("current_") || !SERVES_REQUESTS.test(unit.path)) return undefined;
  const isBare = unit.op(callee) === Op.name || unit.op(unit.b(callee)) === Op.selfType;
  const [model] = isBare
    ? nearestFirst(binder.globals(unit.language.family, "", camelize(name.slice("current_".length))), unit.site(callee))
    : [];
  return model?.kind === "class" && isModel(binder, model) ? ownInstance(binder, model) : undefined;
}
