// https://pkg.go.dev/html/template and https://pkg.go.dev/text/template, and how Gin and Echo render them.
import { posix } from "node:path";
import { typeOf } from "../../bind/evaluate.js";
import { SELF } from "../../bind/templates/given.js";
import { type Type, writtenNameOf } from "../../bind/types.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, hasGap, list, namesOf, textsOf, type Value } from "../../bind/values/value.js";
import { Form } from "../../facts/forms.js";
import { callsOf } from "../core/calls.js";
import { argumentType, type ContextEntry, entriesPutInto } from "../core/contexts.js";
import { type Framework, members, SAME } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import { type Giving, register, render } from "../core/templates.js";
import type { Wirer } from "../core/wirer.js";
import { renderPart } from "../templates.js";

const PACKAGES = ["html/template", "text/template"];
const TEMPLATES = members(PACKAGES, "Template");
const PARSERS = ["ParseFiles", "ParseFS", "ParseGlob"];

const nameOfType = (type: Type): string | undefined => (type.kind === "instance" ? type.decl.name : writtenNameOf(type));

/** The data is a map of names, or a structure that becomes dot. A wrapper's object may have been filled by its caller. */
function givingOf(call: Call, position: number): Giving {
  const data = call.argument(position);
  const entries: ContextEntry[] = [];
  let source = { call, position };
  for (let user = call.frame.caller; user; user = user.frame.caller) {
    entries.push(...entriesPutInto(user.receiver, user, call.values));
    const passed = data ? user.positional.indexOf(data) : -1;
    if (passed >= 0) source = { call: user, position: passed };
  }
  const isMap = flatten(data).every(({ kind }) => kind === "fields");
  return { values: data, entries: isMap ? entries : [...entries, [SELF, argumentType(source.call, source.position)]] };
}

/** The keys by which the function takes templates out of a map, as a cache of pages is read. */
function cacheKeys({ unit, node, frame, values }: Call): Value[] {
  const { firsts, lasts } = callsOf(unit);
  const scope = unit.ownerOf(unit.scope(node)).ownScope;
  return unit.nodesOfForm(Form.entry).flatMap((entry) => {
    if (entry < firsts[scope] || entry > Math.min(node, lasts[scope])) return [];
    const isTemplate = nameOfType(typeOf(values.binder, unit, entry)) === "Template";
    return isTemplate ? [values.at(unit, unit.list(unit.form(entry).operand)[1], frame)] : [];
  });
}

function execute(call: Call, out: Wirer): void {
  const isNamed = call.name === "ExecuteTemplate";
  const keys = cacheKeys(call);
  if (!keys.length && !isNamed && !namesOf(call.receiver).some((name) => TEMPLATES.includes(name))) return;
  const how = givingOf(call, isNamed ? 2 : 1);
  const parsed = makersOf(call.receiver).filter(({ name }) => name === "ParseFiles" || name === "ParseFS");
  const paths = parsed.flatMap(({ positional }) => constantsOf(list(positional))).filter((path) => !path.includes("*"));
  const files = (name: string): string[] => [posix.normalize(name).replace(/^(?:\.\.\/|\/)+/, "")];
  // With no name, the first file is the one that runs.
  for (const path of isNamed ? paths : paths.slice(0, 1)) render(out, path, { ...how, files });
  for (const key of keys) render(out, key, { ...how, files: (name) => [name, `${name}.html`, `${name}.tmpl`] });
  if (isNamed) renderNamed(out, call.argument(1), how);
}

function renderNamed(out: Wirer, name: Value | undefined, how: Giving): void {
  for (const written of name ? textsOf(name) : []) {
    if (hasGap(written)) render(out, written, how);
    else renderPart(out, written, how);
  }
}

/** The functions of every `template.FuncMap` that the file spells out. */
function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const node of unit.nodesOfForm(Form.filled, Form.record)) {
    if (nameOfType(typeOf(values.binder, unit, node)) !== "FuncMap") continue;
    const table = values.at(unit, node);
    const fields = table.kind === "fields" ? table : "fields" in table ? table.fields : undefined;
    for (const name of fields?.keys() ?? []) register(out, `function ${name}`, fields!.get(name));
  }
}

export const templates: Framework = {
  name: "go-templates",
  families: ["go"],
  signs: [...PACKAGES, "HTML", "Render"],
  file: readFile,
  rules: [
    { on: [...members(PACKAGES, ["New", ...PARSERS]), ...members(TEMPLATES, [...PARSERS, "New", "Parse"])], gives: TEMPLATES[0] },
    { on: members(TEMPLATES, ["Funcs", "Delims", "Option", "Clone", "Lookup"]), gives: SAME },
    { on: members(PACKAGES, "Must"), value: (call) => call.argument(0) },
    { on: /^Execute(?:Template)?$/, wire: execute },
    {
      on: ["github.com/gin-gonic/gin.Context.HTML", "github.com/labstack/echo.Context.Render"],
      wire: (call, out) => renderNamed(out, call.argument(1), givingOf(call, 2)),
    },
  ],
};
