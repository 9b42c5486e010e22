// https://laravel.com/docs/views, https://laravel.com/docs/blade
import { builtinType, enclosingType, typeOfFound } from "../../../bind/declarations.js";
import { unwrap } from "../../../bind/evaluate.js";
import type { Decl, Unit } from "../../../bind/unit.js";
import type { Call } from "../../../bind/values/call.js";
import { constantsOf, GAP, type Value } from "../../../bind/values/value.js";
import { CONSTRUCTOR, Meaning } from "../../../facts/facts.js";
import { nameAt } from "../../../languages/php/laravel/container.js";
import { lowerFirst, studly } from "../../../languages/php/laravel/spellings.js";
import { ARRAY } from "../../../languages/php/types.js";
import { isTemplate } from "../../../languages/php/usage.js";
import { derivesFrom } from "../../../languages/php/library-types.js";
import { callsWithin, firstOfChain, receiverNodeOf } from "../../core/bodies.js";
import { typesIn } from "../../core/classes.js";
import { argumentType, type ContextEntry, entriesOf, putBy } from "../../core/contexts.js";
import type { Rule } from "../../core/framework.js";
import { type Giving, giveToAll, render } from "../../core/templates.js";
import { chainFrom } from "../../core/uses.js";
import type { Wirer } from "../../core/wirer.js";
import { classNamed } from "../classes.js";
import { isOnRouter } from "../laravel-groups.js";
import { asValue, codeIn, methodsNamed, publicMembers, service } from "./classes.js";

const FACTORY = ["view", "Illuminate.Contracts.View.Factory", "Illuminate.View.Factory"];
const BLADE = ["Illuminate.View.Compilers.BladeCompiler"];
/** Their templates see their public members. */
const SHOWS_MEMBERS = /^(?:Component|Mailable)$/;
/** By directive: the position of the template's name. The first argument is the including template's own variables. */
const INCLUDES: Readonly<Record<string, number>> = {
  include: 1,
  includeIf: 1,
  includeFirst: 1,
  includeWhen: 2,
  includeUnless: 2,
  extends: 1,
  extendsFirst: 1,
};

export const viewRules: readonly Rule[] = [
  { on: ["view", ...service("View", FACTORY, "make first")], wire: (call, out) => renderView(call, 0, out) },
  { on: /^(?:view|markdown|text)$/, wire: viewOfMessage },
  { on: service("Mail", [], "send plain"), wire: (call, out) => renderView(call, 0, out) },
  { on: /^(?:links|defaultView|defaultSimpleView)$/, wire: (call, out) => show(out, call.argument(0)) },
  {
    on: "Illuminate.Mail.Mailables.Content",
    wire(call, out) {
      const how = { values: call.argument(4, "with"), entries: shownMembers(call) };
      ["view", "html", "text", "markdown"].forEach((name, position) => show(out, call.argument(position, name), how));
    },
  },
  { on: service("View", FACTORY, "share"), wire: (call, out) => giveToAll(out, putBy(call)) },
  { on: service("View", FACTORY, "composer creator"), wire: addComposer },
  { on: Object.keys(INCLUDES).map((name) => `blade.${name}`), wire: include },
  { on: ["blade.component", "blade.componentFirst", "blade.includeIsolated"], wire: (call, out) => renderView(call, 1, out) },
  { on: "blade.each", wire: includeForEach },
  { on: "blade.tag", wire: useComponent },
  { on: "blade.directive", wire: (call, out) => out.consume(`directive ${constantsOf(call.argument(0))[0]}`, { as: "runs" }) },
  {
    on: service("Blade", BLADE, "directive if"),
    wire: (call, out) => constantsOf(call.argument(0)).forEach((name) => out.serve(`directive ${name}`, call.argument(1))),
  },
  { on: service("Blade", BLADE, "component"), wire: registerComponent },
];

/** A template runs the composers of its name, and of each folder that it lies in. */
export function wireTemplate({ path }: Unit, out: Wirer): void {
  if (!isTemplate(path)) return;
  const parts = path.replace(/^(?:.*?\/)?views\/|\.blade\.php$/g, "").split("/");
  const patterns = parts.map((_, count) => [...parts.slice(0, count), "*"].join("."));
  for (const name of [parts.join("."), ...patterns]) out.consume(`composer ${name}`, { as: "runs" });
}

/** A package's template may be replaced by a published copy. */
function filesOf(name: string): string[] {
  const [own, owner] = name.split("::").toReversed();
  const path = own.replaceAll(".", "/");
  return [...(owner ? [`vendor/${owner}/${path}.blade.php`] : []), `${path}.blade.php`, `views/${path}.php`];
}

function show(out: Wirer, name: Value | string | undefined, how: Giving = {}): void {
  const names = typeof name === "string" ? [name] : constantsOf(name);
  // Which folder a package's name stands for is not read.
  render(out, name, { files: filesOf, isGuess: names.some((one) => one.includes("::")), ...how });
}

/** The name stands at `position` and the values behind it. More may be added by `with`. */
function renderView(call: Call, position: number, out: Wirer): void {
  const name = call.argument(position, "view");
  if (!name) return;
  const added = chainFrom(call).flatMap((next): ContextEntry[] => {
    const key = /^with([A-Z]\w*)$/.exec(next.name)?.[1];
    return key ? [[lowerFirst(key), argumentType(next, 0)]] : next.name === "with" ? putBy(next) : [];
  });
  show(out, name, { values: call.argument(position + 1, "data"), entries: [...added, ...shownMembers(call)] });
}

/** On a response, a test, a route, or a message of mail. */
function viewOfMessage(call: Call, out: Wirer): void {
  if (!receiverNodeOf(call)) return;
  if (call.name === "view") return renderView(call, Number(isOnRouter(call)), out);
  const first = firstOfChain(call);
  const type = enclosingType(call.unit.site(call.node));
  const isMail =
    /MailMessage$/.test(nameAt(call.unit, first.nameNode)) ||
    (type && derivesFrom(out.values.binder, type, /^(?:Mailable|Notification)$/));
  if (isMail) renderView(call, 0, out);
}

function shownMembers({ unit, node, values }: Call): ContextEntry[] {
  const type = enclosingType(unit.site(node));
  if (!type || !derivesFrom(values.binder, type, SHOWS_MEMBERS)) return [];
  return publicMembers(type, values).map((member) => [
    member.name,
    () => typeOfFound(values.binder, member.found, Meaning.value),
  ]);
}

function include(call: Call, out: Wirer): void {
  const position = INCLUDES[call.name];
  const given = entriesOf(call.argument(position + 1), out.values, call);
  const seen = entriesOf(call.argument(0), out.values).filter(([name]) => !given.some(([other]) => other === name));
  show(out, call.argument(position), { entries: [...given, ...seen], passesOn: call.unit.decl(0) });
}

function includeForEach(call: Call, out: Wirer): void {
  const { binder } = out.values;
  const site = call.unit.site(call.node);
  const item: ContextEntry[1] = () =>
    unwrap(binder, argumentType(call, 2)(), builtinType(binder, ARRAY, [], site), 0, false, site);
  show(out, call.argument(1), { entries: constantsOf(call.argument(3)).map((name) => [name, item]) });
  show(out, call.argument(4));
}

/** A class of that name comes before a template. */
function useComponent(call: Call, out: Wirer): void {
  const [name = ""] = constantsOf(call.argument(0));
  const label = `component ${name}`;
  const path = name.split(".").map(studly);
  const type = [path, [...path, path.at(-1)]]
    .map((parts) => classNamed(["App\\View\\Components", ...parts].join("\\"), call.unit, out.values))
    .find(Boolean);
  if (type) return out.consume(label, { targets: codeOfComponent(type, out), as: "runs" });
  out.consume(label, { as: "runs" });
  const [own, owner] = name.split("::").toReversed();
  const base = `components/${own.replaceAll(".", "/")}`;
  const files = (): string[] => [base, `${base}/index`, `${base}/${own.split(".").at(-1)}`].map((file) => `${file}.blade.php`);
  render(out, name, { files, values: call.argument(1), isGuess: owner !== undefined });
}

function codeOfComponent(type: Decl, { values }: Wirer): Decl[] {
  const made = values.binder.declared(type.unit, type.ownScope, CONSTRUCTOR);
  return [...made, ...methodsNamed(values.binder, type, ["shouldRender", "render"])];
}

/** The name and the class may come in either order. */
function registerComponent(call: Call, out: Wirer): void {
  const given = call.positional.slice(0, 2);
  const code = given.flatMap((value) => typesIn(value)).flatMap((type) => codeOfComponent(type, out));
  for (const name of given.flatMap((value) => constantsOf(value))) out.serve(`component ${name}`, code.map(asValue));
}

function addComposer(call: Call, out: Wirer): void {
  const code = codeIn(call.argument(1), [call.name === "creator" ? "create" : "compose"], out);
  const entries = code
    .flatMap((value) => (value.kind === "declared" ? callsWithin(value.decl, out.values) : []))
    .flatMap((inner) =>
      inner.name === "with" && nameAt(inner.unit, receiverNodeOf(firstOfChain(inner))) === "$view" ? putBy(inner) : [],
    );
  for (const name of constantsOf(call.argument(0))) {
    out.serve(`composer ${name}`, code);
    if (name === "*") giveToAll(out, entries);
    else show(out, name.replaceAll("*", GAP), { entries, onlyGives: true });
  }
}
