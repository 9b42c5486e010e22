// Django's settings with their readers, and the code that they name by dotted paths. No value goes into a link.
// https://docs.djangoproject.com/en/stable/topics/settings/
import { resolve, typeOf } from "../../bind/evaluate.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { isFunctionLike, isTypeLike, type NodeId, Op, WILDCARD } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { calledName } from "../../languages/python/injected.js";
import { classOf, modelNamed } from "../../languages/python/orm/models.js";
import { roleOf } from "../../languages/python/search-path.js";
import { callsOf } from "../core/calls.js";
import type { Framework } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { methodsNamed } from "./code.js";
import { namedByPath } from "./dotted-paths.js";
import { assignedMembers, atNode, keywordsAt, literalAt, namesAt, positionalAt, type WrittenName } from "./written.js";

export const SETTINGS_FILE = /(?:^|[/_])settings(?:[/_][^/]*)?\.py$/;
const USUAL_SETTINGS = ["INSTALLED_APPS", "ROOT_URLCONF", "DATABASES", "MIDDLEWARE"];
const SETTING = /^[A-Z][A-Z\d_]*$/;
/** What Django, its REST framework and `logging` call on the classes that settings name. */
const HOOKS = `__init__ __call__ process_request process_view process_response process_template_response process_exception
  authenticate get_user has_perm has_permission has_object_permission allow_request validate ready emit filter format
  send_messages db_for_read db_for_write allow_relation allow_migrate`.split(/\s+/);
const ERROR_VIEWS = ["handler400", "handler403", "handler404", "handler500"];

const keyOf = (name: string): string => `setting ${name}`;

/** The names under which the file imports `django.conf.settings`. */
function namesOfSettings(unit: Unit): string[] {
  const isSettings = (node: NodeId): boolean =>
    unit.op(node) === Op.member &&
    unit.name(node) === "settings" &&
    unit.op(unit.b(node)) === Op.module &&
    unit.name(unit.b(node)) === "django.conf";
  return unit.decls.filter(({ kind, value }) => kind === "alias" && isSettings(value)).map(({ name }) => name);
}

function isSettingsModule({ unit, values: { binder } }: Wirer): boolean {
  const hasUsual = (module: Unit): boolean =>
    USUAL_SETTINGS.some((name) => binder.declared(module, 0, name).some(({ kind }) => kind === "constant"));
  const sources = unit.hasWildcards ? unit.named(0, WILDCARD).map(({ value }) => typeOf(binder, unit, value)) : [];
  const isLikely =
    SETTINGS_FILE.test(unit.path) ||
    hasUsual(unit) ||
    sources.some((source) => source.kind === "module" && hasUsual(source.unit));
  // A module that reads the settings, as an application's defaults and a page called settings do, is not one of them.
  return isLikely && !namesOfSettings(unit).length;
}

function declareSettings(out: Wirer): void {
  const { unit } = out;
  const settings = unit.declsIn(0).filter(({ kind, symbol }) => kind === "constant" && symbol > 0);
  for (const setting of settings) out.declare(keyOf(setting.name), setting);
  const names = new Map(settings.map(({ symbol, name }) => [symbol, name]));
  for (const node of unit.nodesOfForm(Form.text))
    if (unit.line(node)) usePath(out, { name: literalAt(unit, node)!, node }, names.get(unit.owningSymbol(node)) ?? "");
}

function usePath(out: Wirer, { name: path, node }: WrittenName, setting: string): void {
  const { unit, values } = out;
  const isApplication = setting.endsWith("APPS");
  if (!path.includes(".") && !isApplication) return;
  const model = setting.endsWith("_MODEL") ? classOf(modelNamed(values.binder, path, unit.site(node))) : undefined;
  const named = model ? [model] : namedByPath(path, unit, values);
  const configurations = isApplication && named[0]?.kind === "file" ? configurationsOf(path, out) : [];
  // A logger has its module's name, and does not load it.
  const targets = [...named, ...configurations].filter(({ kind }) => kind !== "file" || setting !== "LOGGING");
  const hooks = model ? [] : targets.filter(isTypeLike).flatMap((type) => methodsNamed(type, HOOKS, values));
  atNode(out, node, () => {
    out.consume(`path ${path}`, { targets: targets.filter((decl) => !isFunctionLike(decl)), as: "use" });
    out.consume(`path ${path}`, { targets: [...targets.filter(isFunctionLike), ...hooks], as: "runs" });
  });
}

/** Django finds an application's configuration in its apps.py, if there is just one. */
function configurationsOf(application: string, { unit, values }: Wirer): Decl[] {
  const [module] = namedByPath(`${application}.apps`, unit, values);
  const classes = module?.kind === "file" ? values.binder.contents(module).filter(isTypeLike) : [];
  const found = classes.filter((type) => values.library.basesOf(type).some((base) => base.endsWith(".AppConfig")));
  return found.length === 1 ? found : [];
}

function readSettings(out: Wirer, names: readonly string[]): void {
  const { unit, values } = out;
  const isSettings = (node: NodeId): boolean => {
    if (unit.op(node) !== Op.name || !names.includes(unit.name(node))) return false;
    const decl = resolve(values.binder, unit, node).candidates[0]?.decl;
    // pytest-django passes the settings to a test.
    return !decl || decl.unit.isLibrary || (decl.kind === "parameter" && !decl.type && roleOf(unit) === "test");
  };
  const assigned = new Set(assignedMembers(unit));
  for (let node = 1; node < unit.nodeCount; node++) {
    const op = unit.op(node);
    if (op === Op.member && isSettings(unit.b(node)))
      useSetting(out, { name: unit.name(node), node }, assigned.has(node) ? "writes" : "reads");
    if (op !== Op.call || !/^(?:get|has)attr$/.test(calledName(unit, node))) continue;
    const [holder = 0, name = 0] = positionalAt(unit, node);
    if (isSettings(holder))
      out.at(values.callAt(unit, node), () => namesAt(out, name).forEach((one) => useSetting(out, one, "reads")));
  }
}

function useSetting(out: Wirer, { name, node }: WrittenName, as: "reads" | "writes"): void {
  if (SETTING.test(name)) atNode(out, node, () => out.consume(keyOf(name), { as }));
}

/** The calls that set settings for a test, and the one that names their module. */
function readCalls(out: Wirer): void {
  const { unit, values } = out;
  for (const call of callsOf(unit).all) {
    const name = unit.op(call) === Op.call ? calledName(unit, call) : "";
    if (name === "override_settings" || name === "modify_settings" || name === "settings")
      out.at(values.callAt(unit, call), () => keywordsAt(out, call).forEach((keyword) => useSetting(out, keyword, "writes")));
    const [variable = 0, module = 0] = name === "setdefault" ? positionalAt(unit, call) : [];
    if (variable && literalAt(unit, variable) === "DJANGO_SETTINGS_MODULE")
      out.at(values.callAt(unit, call), () => namesAt(out, module).forEach((path) => usePath(out, path, "")));
  }
}

/** It has no signs, since a module of settings need not import anything. */
export const settingsModules: Framework = {
  name: "settings-modules",
  families: ["python"],
  file: (_unit, out) => isSettingsModule(out) && declareSettings(out),
};

export const djangoSettings: Framework = {
  name: "django-settings",
  families: ["python"],
  signs: ["django"],
  file(unit, out) {
    const names = namesOfSettings(unit);
    const isTest = roleOf(unit) === "test";
    const isPassed = isTest && unit.declsWithName("settings").length > 0;
    if (names.length || isPassed) readSettings(out, isPassed ? [...names, "settings"] : names);
    if (isTest || ["os", "override_settings"].some((name) => unit.named(0, name).length)) readCalls(out);
    for (const view of ERROR_VIEWS.flatMap((name) => unit.named(0, name)))
      for (const path of namesAt(out, view.value)) usePath(out, path, "");
  },
};
