// https://docs.djangoproject.com/en/stable/topics/templates/, /howto/custom-template-tags/ and /ref/class-based-views/
import { ownInstance } from "../../bind/hierarchy.js";
import { builtinType } from "../../bind/declarations.js";
import type { Type } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { choice, constantsOf, flatten, text, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { lineageOf } from "../core/classes.js";
import { type ContextEntry, entriesOf, keywordEntries, returnedEntries } from "../core/contexts.js";
import { type Framework, members, type Rule } from "../core/framework.js";
import { argument } from "../core/picks.js";
import { giveToAll, register, render, within } from "../core/templates.js";
import { callsIn } from "../core/uses.js";
import type { Wirer } from "../core/wirer.js";
import { appliedTo, attributeOf, classesOf, declared, functionsOf, imported, methodsNamed } from "./code.js";
import { loaded } from "./jinja.js";

const LOADER = "django.template.loader";
const LIBRARIES = ["django.template.Library", "django.template.library.Library"];
const RESPONSES = ["django.template.response", "django.views.generic.base"];
const LIBRARY_FILE = /(?:^|\/)templatetags\/(.+)\.py$/;
const GENERIC_VIEW = /^django\..*\.(List|Detail|Create|Update|Delete)View$/;
const SUFFIXES: Readonly<Record<string, string>> = {
  List: "_list",
  Detail: "_detail",
  Create: "_form",
  Update: "_form",
  Delete: "_confirm_delete",
};

const rendering = (on: readonly string[], at: number): Rule => ({
  on,
  renders: { template: argument(at, "template_name", "template"), values: argument(at + 1, "context") },
});

/** `@register.filter`, `@register.filter("name")`, `register.filter("name", function)` and their like for tags. */
function addToLibrary(call: Call, out: Wirer): void {
  const { values } = out;
  const isInclusion = call.name === "inclusion_tag";
  const given = [...call.positional, appliedTo(call), call.argument(undefined, "filter_func", "compile_function", "func")];
  const code = out.annotated ?? given.flatMap((one) => [...functionsOf(one), ...classesOf(one)])[0];
  if (!code) return;
  const [name = code.name] = constantsOf(call.argument(isInclusion ? undefined : 0, "name"));
  // A library that lies elsewhere is one that the settings name, or make built in.
  const library = LIBRARY_FILE.exec(out.unit.path)?.[1].replaceAll("/", ".");
  register(out, `${call.name === "filter" ? "filter" : "tag"} ${library ? `${library}.` : ""}${name}`, declared(code));
  if (isInclusion) within(out, code, () => render(out, call.argument(0, "filename"), { entries: returnedEntries(code, values) }));
}

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.declsIn(0)) {
    if (decl.kind === "class" && decl.bases.length) readView(decl, out);
    else if (decl.name === "TEMPLATES") {
      for (const engine of flatten(values.ofDecl(decl))) {
        const options = values.member(engine, "OPTIONS");
        const processors = functionsOf(imported(values.member(options, "context_processors"), unit, values));
        giveToAll(
          out,
          processors.flatMap((processor) => returnedEntries(processor, values)),
        );
      }
    }
  }
}

function readView(type: Decl, out: Wirer): void {
  const { values } = out;
  const bases = values.library.basesOf(type);
  if (!bases.some((base) => /^(?:django|rest_framework)\b.*(?:View|Mixin|Form|Widget|Input|Admin)$/.test(base))) return;
  const [chooser] = methodsNamed(type, ["get_template_names"], values);
  const written = [attributeOf(type, "template_name", values), ...(chooser ? [values.at(chooser.unit, chooser.value)] : [])];
  const named = written.flatMap((value) => flatten(value)).filter(({ kind }) => kind === "text");
  const implied = named.length ? undefined : defaultTemplateOf(type, values);
  if (named.length || implied)
    within(out, type, () => render(out, implied ?? choice(named), { entries: contextOfView(type, values), isGuess: !!implied }));
}

const sortOf = (type: Decl, values: Values): string | undefined =>
  values.library.basesOf(type).flatMap((base) => GENERIC_VIEW.exec(base)?.[1] ?? [])[0];

/** The class in `model`, or the one that `queryset` starts at. */
function modelOf(type: Decl, values: Values): Decl | undefined {
  let source: Value | undefined = attributeOf(type, "queryset", values);
  while (source?.kind === "opaque") source = source.origin?.receiver ?? source.receiver;
  return classesOf(attributeOf(type, "model", values))[0] ?? classesOf(source)[0];
}

function defaultTemplateOf(type: Decl, values: Values): Value | undefined {
  const sort = sortOf(type, values);
  const model = sort && modelOf(type, values);
  const application = model && /([^/]+)\/models(?:\/.*)?\.py$/.exec(model.unit.path)?.[1];
  if (!application) return undefined;
  const [suffix = SUFFIXES[sort]] = constantsOf(attributeOf(type, "template_name_suffix", values));
  return text(`${application}/${model.name.toLowerCase()}${suffix}.html`);
}

function contextOfView(type: Decl, values: Values): ContextEntry[] {
  const { binder } = values;
  const entries: ContextEntry[] = [
    ["view", () => ownInstance(binder, type)],
    ...entriesOf(attributeOf(type, "extra_context", values), values),
  ];
  for (const owner of lineageOf(type, values)) {
    for (const method of binder.declared(owner.unit, owner.ownScope, "get_context_data")) {
      const inherited = callsIn(method, values).filter(({ name }) => name === method.name);
      entries.push(...returnedEntries(method, values), ...inherited.flatMap((call) => keywordEntries(call)));
    }
  }
  for (const form of classesOf(attributeOf(type, "form_class", values))) entries.push(["form", () => ownInstance(binder, form)]);
  const model = modelOf(type, values);
  if (!model) return entries;
  const isList = sortOf(type, values) === "List";
  const suffix = isList ? "_list" : "";
  const one = (): Type => ownInstance(binder, model);
  const [own = model.name.toLowerCase() + suffix] = constantsOf(attributeOf(type, "context_object_name", values));
  const typeOfAll = isList ? (): Type => builtinType(binder, "list", [one()], type.site) : one;
  return [
    ...entries,
    ...[own, `object${suffix}`, ...(isList ? ["page_obj"] : [])].map((name): ContextEntry => [name, typeOfAll]),
  ];
}

export const djangoTemplates: Framework = {
  name: "django-templates",
  families: ["python"],
  signs: ["django"],
  shippedTemplates: /^(?:admin|admin_doc|registration|django|rest_framework|account|socialaccount)\//,
  file: readFile,
  rules: [
    rendering(["django.shortcuts.render", ...members(RESPONSES, "TemplateResponse")], 1),
    rendering(
      ["django.shortcuts.render_to_response", `${LOADER}.render_to_string`, ...members(RESPONSES, "SimpleTemplateResponse")],
      0,
    ),
    ...loaded(members(LOADER, ["get_template", "select_template"])),
    { on: members(LIBRARIES, ["filter", "tag", "simple_tag", "simple_block_tag", "inclusion_tag"]), wire: addToLibrary },
    {
      on: /^as_view$/,
      wire(call, out) {
        const name = call.argument(undefined, "template_name");
        if (!name) return;
        const own = classesOf(call.receiver).flatMap((type) => contextOfView(type, out.values));
        render(out, name, { values: call.argument(undefined, "extra_context"), entries: own });
      },
    },
  ],
};
