// https://docs.djangoproject.com/en/stable/topics/http/urls/
// Each `path(…)` is a router of its own, which is mounted by the module whose `urlpatterns` list it, or by an `include`.
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, list, namesOf, optionsOf, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { type Framework, members } from "../core/framework.js";
import { late, latePartsOf } from "../core/late-text.js";
import { namedRoute } from "../core/named-routes.js";
import type { Wirer } from "../core/wirer.js";
import { callsAmong, classesOf, declared, imported, isOff, methodsNamed, moduleNamed, namespace } from "./code.js";
import { SETTINGS_FILE } from "./django-settings.js";
import { addView } from "./django-views.js";

const URLS = ["django.urls", "django.urls.conf", "django.conf.urls"];
const PATHS = members(URLS, ["path", "re_path", "url"]);
const INCLUDES = members(URLS, "include");
const SETTINGS = "django.conf.settings";
const ROOT = "ROOT_URLCONF";

const settingKey = (name: string): string => `django ${name}`;

/** The routers in a list of patterns. `router.urls` stands for the router, and a module's name for the module. */
function patternsIn(value: Value | undefined, unit: Unit, values: Values): Value[] {
  return flatten(value).flatMap((item) => {
    if (item.kind === "text") return moduleNamed(item.text, unit, values) ?? [];
    if (item.kind !== "opaque") return [item];
    if (item.names.includes("__name__")) return [declared(unit.decl(0))];
    return [(item.member === "urls" ? item.receiver : item.origin?.name === "get_urls" ? item.origin.receiver : item) ?? item];
  });
}

/** Undefined where the second argument of a `path` is a view. */
function includedBy(call: Call): { patterns: Value[]; names: (string | undefined)[] } | undefined {
  const target = call.argument(1, "view");
  const [include] = callsAmong(target, INCLUDES);
  if (!include && target?.kind !== "list" && !(target?.kind === "opaque" && target.member === "urls")) return undefined;
  const given = include ? include.argument(0, "arg") : target;
  const [first, appName, instance] = given?.kind === "list" && given.items()[1]?.kind === "text" ? given.items() : [given];
  return {
    patterns: patternsIn(first, call.unit, call.values),
    names: [appName, include?.argument(1, "namespace") ?? instance].map((name) => namespace(name, ":")),
  };
}

function addPath(call: Call, out: Wirer): void {
  const path = call.argument(0, "route", "regex");
  const included = includedBy(call);
  if (!included) return addView(call, path, call.argument(1, "view"), call.argument(3, "name"), out);
  const patterns = list(included.patterns);
  const [appName, instance] = included.names;
  // Both the application's name and the instance's lead to its routes.
  out.mount(patterns, call, { prefix: path, name: appName });
  if (instance && instance !== appName) out.mount(patterns, call, { prefix: path, name: instance, replacesName: true });
}

function readModule(unit: Unit, out: Wirer): void {
  const { values } = out;
  const own = (name: string): Value | undefined => unit.named(0, name).map((decl) => values.ofDecl(decl))[0];
  const module = unit.decl(0);
  if (unit.named(0, "urlpatterns").length) {
    const all = values.member(declared(module), "urlpatterns");
    // `urlpatterns = [path(prefix, include(urlpatterns))]` takes the place of the earlier list.
    const nested = new Set(out.idsOf(list(callsAmong(all, PATHS).flatMap((call) => includedBy(call)?.patterns ?? []))));
    const isReplaced = (id: string): boolean => optionsOf(all).length > 1 && nested.has(id) && id.startsWith(`${unit.path}@`);
    out.router(module, { isApp: true, yieldsTo: settingKey(ROOT), name: namespace(own("app_name"), ":") });
    for (const id of out.idsOf(list(patternsIn(all, unit, values)))) if (!isReplaced(id)) out.mount(id, module);
  }
  if (!SETTINGS_FILE.test(unit.path) && !unit.named(0, ROOT).length) return;
  for (const decl of unit.declsIn(0))
    if (decl.kind === "constant")
      out.define(settingKey(decl.name), optionsOf(values.ofDecl(decl)).find(({ kind }) => kind === "text") ?? UNKNOWN_VALUE, {
        isLocal: true,
      });
  if (!unit.named(0, ROOT).length && !unit.named(0, "MIDDLEWARE").length) return;
  const middleware = imported(own("MIDDLEWARE"), unit, values);
  for (const site of sitesOf(values.member(declared(module), ROOT), out, unit.named(0, ROOT).length > 0))
    out.middleware(site, { before: middleware });
}

/** The applications that start at these modules. */
function sitesOf(root: Value | undefined, out: Wirer, isSetHere: boolean): string[] {
  return out.idsOf(list(patternsIn(root, out.unit, out.values))).map((module) => {
    const site = `site at ${module}`;
    if (isSetHere) {
      out.router(site, { isApp: true });
      out.mount(module, site);
    }
    return site;
  });
}

const viewNames = (call: Call): string[] => textsOf(call.argument(0, "viewname") ?? UNKNOWN_VALUE);
const redirectTargets = (call: Call): string[] =>
  textsOf(call.argument(0, "to") ?? UNKNOWN_VALUE).filter((target) => !latePartsOf(target).length);
const REDIRECTS = members("django.shortcuts", ["redirect", "resolve_url"]);

export const django: Framework = {
  name: "django",
  families: ["python"],
  signs: ["django"],
  runs: ["__call__", "process_request", "process_view", "process_response", "process_template_response", "process_exception"],
  routing: { takesFirst: true, concatenates: true },
  file: readModule,
  memberValue: ({ names, member }) =>
    names.includes(`${SETTINGS}.${member}`) && /^[A-Z]/.test(member!) ? late(settingKey(member!)) : undefined,
  rules: [
    { on: PATHS, wire: addPath },
    {
      on: members([...URLS, "django.urls.converters"], "register_converter"),
      wire(call, out) {
        const methods = classesOf(call.argument(0, "converter")).flatMap((type) =>
          methodsNamed(type, ["to_python", "to_url"], call.values),
        );
        out.runs(`converter ${constantsOf(call.argument(1, "type_name"))}`, methods.map(declared));
      },
    },
    {
      on: "django.conf.urls.i18n.i18n_patterns",
      wire: (call, out) =>
        out.mount(list(patternsIn(list(call.positional), call.unit, call.values)), call, {
          prefix: isOff(call.argument(undefined, "prefix_default_language")) ? "" : "<language>/",
        }),
    },
    {
      on: members(["django.test", "django.test.utils"], "override_settings"),
      wire: (call, out) => void sitesOf(call.argument(undefined, ROOT), out, true),
    },
    {
      on: "getattr",
      value(call) {
        const [holder, name, otherwise] = call.positional;
        const [setting] = holder && namesOf(holder).includes(SETTINGS) ? constantsOf(name) : [];
        return setting ? late(settingKey(setting), constantsOf(otherwise)[0]) : undefined;
      },
    },
    namedRoute(
      members(
        ["django.urls", "django.urls.base", "django.shortcuts", "django.core.urlresolvers", "rest_framework.reverse"],
        ["reverse", "reverse_lazy"],
      ),
      viewNames,
    ),
    namedRoute(REDIRECTS, (call) => redirectTargets(call).filter((target) => /^[\w:.-]+$/.test(target)), "GET"),
    {
      on: [...REDIRECTS, "django.http.HttpResponseRedirect"],
      wire(call, out) {
        for (const url of redirectTargets(call).filter((target) => target.startsWith("/")))
          out.request({ method: "GET", url, isMention: true });
      },
    },
  ],
};
