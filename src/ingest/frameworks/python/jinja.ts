// Jinja by itself, and as Flask, Quart, Starlette and FastAPI use it. https://jinja.palletsprojects.com/en/stable/api/,
// https://flask.palletsprojects.com/en/stable/templating/ and https://www.starlette.io/templates/
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { callsOf } from "../core/calls.js";
import { type ContextEntry, keywordEntries, putBy, returnedEntries, typeAt } from "../core/contexts.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import { giveToAll, register, render } from "../core/templates.js";
import type { Wirer } from "../core/wirer.js";
import { declared, functionsOf } from "./code.js";
import { FLASK_APPS } from "./flask.js";

const FLASKS = ["flask", "flask.templating", "quart"];
const OWNERS = [...FLASK_APPS, ...members(["flask", "quart"], "Blueprint")];
const STARLETTES = members(["starlette.templating", "fastapi.templating"], "Jinja2Templates");
const ENVIRONMENTS = [
  ...members(["jinja2", "jinja2.environment"], "Environment"),
  "jinja2.sandbox.SandboxedEnvironment",
  ...members(FLASK_APPS, "jinja_env"),
  ...STARLETTES,
];
/** By an environment's table: what goes before the names in it. */
const TABLES: Readonly<Record<string, string>> = { filters: "filter ", tests: "test ", globals: "" };
const SORTS = ["filter", "test", "global"];

/** The rules for functions that load a template by its name, whose `render` is then given the values. */
export function loaded(loaders: readonly string[]): Rule[] {
  const nameIn = (call: Call | undefined): Value | undefined => call?.argument(0, "name", "template_name");
  return [
    { on: loaders, wire: (call, out) => render(out, nameIn(call)) },
    {
      on: members(loaders, ["render", "render_async", "stream", "generate"]),
      wire(call, out) {
        const how = { values: call.argument(0, "context"), entries: keywordEntries(call), onlyGives: true };
        render(out, nameIn(makersOf(call.receiver)[0]), how);
      },
    },
  ];
}

function addToFlask(call: Call, out: Wirer): void {
  const isAdded = call.name.startsWith("add_");
  const [code] = isAdded ? functionsOf(call.argument(0, "f")) : [out.annotated];
  if (!code) return;
  const [name = code.name] = constantsOf(call.argument(isAdded ? 1 : 0, "name"));
  register(out, TABLES[`${call.name.split("_").at(-1)}s`] + name, declared(code));
}

/** `env.filters["name"] = function`, and `env.globals.update(…)`. */
function readTables(unit: Unit, out: Wirer): void {
  const { values } = out;
  const prefixAt = (table: NodeId): string | undefined => {
    if (unit.op(table) !== Op.member || !Object.hasOwn(TABLES, unit.name(table))) return undefined;
    const owner = unit.b(table);
    const isEnvironment = (unit.op(owner) === Op.name || unit.op(owner) === Op.member) && /env|jinja/i.test(unit.name(owner));
    return isEnvironment ? TABLES[unit.name(table)] : undefined;
  };
  const add = (prefix: string, entries: readonly ContextEntry[]): void =>
    giveToAll(
      out,
      entries.map(([name, type]) => [prefix + name, type]),
    );
  for (const node of unit.nodesOfForm(Form.stored)) {
    const [target, value] = unit.list(unit.form(node).operand);
    const [table, key] = unit.form(target).form === Form.entry ? unit.list(unit.form(target).operand) : [0];
    const prefix = prefixAt(table);
    if (prefix === undefined) continue;
    add(
      prefix,
      constantsOf(values.at(unit, key)).map((name) => [
        name,
        () => typeAt({ unit, node: value, frame: values.asWritten }, values),
      ]),
    );
  }
  for (const node of callsOf(unit).all) {
    const callee = unit.op(node) === Op.call ? unit.a(node) : 0;
    const prefix = unit.op(callee) === Op.member && unit.name(callee) === "update" ? prefixAt(unit.b(callee)) : undefined;
    if (prefix !== undefined) add(prefix, putBy(values.callAt(unit, node)));
  }
}

export const jinja: Framework = {
  name: "jinja",
  families: ["python"],
  signs: ["jinja2", "jinja_env", "render_template", "stream_template", "Jinja2Templates"],
  file: readTables,
  rules: [
    {
      on: members(FLASKS, ["render_template", "stream_template"]),
      wire: (call, out) =>
        render(out, call.argument(0, "template_name_or_list"), { entries: keywordEntries(call), values: spreadIn(call) }),
    },
    {
      // The request comes first in newer versions.
      on: members(STARLETTES, "TemplateResponse"),
      wire(call, out) {
        const at = flatten(call.argument(0)).some(({ kind }) => kind === "text") || call.positional[1]?.kind === "fields" ? 0 : 1;
        render(out, call.argument(at, "name"), { values: call.argument(at + 1, "context") });
      },
    },
    ...loaded(members(ENVIRONMENTS, ["get_template", "select_template", "get_or_select_template"])),
    {
      on: members(
        OWNERS,
        SORTS.flatMap((sort) => ["", "app_", "add_", "add_app_"].map((start) => `${start}template_${sort}`)),
      ),
      wire: addToFlask,
    },
    {
      on: members(OWNERS, ["context_processor", "app_context_processor"]),
      wire(call, out) {
        const processors = out.annotated ? [out.annotated] : functionsOf(call.argument(0));
        giveToAll(
          out,
          processors.flatMap((processor) => returnedEntries(processor, out.values)),
        );
      },
    },
  ],
};

/** The `context` of `**context`, where a wrapper's callers supply it. */
const spreadIn = (call: Call): Value | undefined => call.positional.slice(1).find(({ kind }) => kind === "opaque");
