// ASP.NET's conventional routes, which an application declares once for all of its controllers.
// https://learn.microsoft.com/aspnet/core/mvc/controllers/routing#conventional-routing
import { projectOf, sees } from "../../bind/sight.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, GAP, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { typesIn } from "../core/classes.js";
import type { Framework } from "../core/framework.js";
import { callsOfSigns } from "../core/sign-holders.js";
import type { Wirer } from "../core/wirer.js";

/** An action's `controller`, `action` and `area`. One that it lacks is "". */
export type Tokens = Readonly<Record<string, string>>;

const DEFAULT_ROUTES = ["MapDefaultControllerRoute", "UseMvcWithDefaultRoute"];
const AREA_ROUTES = ["MapAreaControllerRoute", "MapAreaRoute"];
const ROUTES = [...DEFAULT_ROUTES, ...AREA_ROUTES, "MapControllerRoute", "MapRoute", "MapHttpRoute"];
const TRANSFORMER = "RouteTokenTransformerConvention";
const DEFAULT_PATTERN = "{controller=Home}/{action=Index}/{id?}";
const TOKEN = /\{(controller|action|area)(?::([^{}=?]*))?(?:=([^{}]*))?\??\}/gi;
const SLUG = /slug|kebab|hyphen/i;

export const conventions: Framework = { name: "aspnet-conventions", families: ["dotnet"], signs: [...ROUTES, TRANSFORMER] };

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
const slugOf = (name: string): string => name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase();

export class Conventions {
  private readonly calls: readonly Call[];

  constructor(out: Wirer) {
    const { binder } = out.values;
    const all = callsOfSigns(conventions, out).filter(
      (call) => call.callee.kind === "opaque" && sees(binder, call.unit, out.unit),
    );
    const own = all.filter((call) => projectOf(binder, call.unit) === projectOf(binder, out.unit));
    this.calls = own.length ? own : all;
  }

  /** A token in an attribute's template. A transformer is the workspace's code, and only its name tells what it does. */
  spelled(token: string): string {
    const transformer = this.calls.find(({ name }) => name === TRANSFORMER);
    if (!transformer) return token;
    return typesIn(transformer.argument(0)).some(({ name }) => SLUG.test(name)) ? slugOf(token) : GAP;
  }

  /** Undefined if no conventional route is declared. Web API's routes are for its own controllers alone. */
  pathsOf(tokens: Tokens, isWebApi: boolean): string[] | undefined {
    const routes = this.calls.filter(({ name }) => ROUTES.includes(name) && (name === "MapHttpRoute") === isWebApi);
    return routes.length ? [...new Set(routes.flatMap((call) => pathsBy(call, tokens)))] : undefined;
  }
}

function pathsBy(call: Call, tokens: Tokens): string[] {
  const shift = Number(AREA_ROUTES.includes(call.name));
  const pattern = call.argument(1 + shift, "pattern", "template", "url", "routeTemplate");
  const defaults = call.argument(2 + shift, "defaults");
  const fieldOf = (name: string): Value | undefined =>
    defaults?.kind === "fields" ? defaults.get(defaults.keys().find((key) => isSame(key, name)) ?? name) : undefined;
  const defaultOf = (name: string): string | undefined =>
    constantsOf(name === "area" && shift ? call.argument(1, "areaName") : fieldOf(name))[0];
  const patterns = DEFAULT_ROUTES.includes(call.name) ? [DEFAULT_PATTERN] : textsOf(pattern ?? UNKNOWN_VALUE);
  return patterns.flatMap((written) => {
    const inPattern = [...written.matchAll(TOKEN)].map(([, name]) => name.toLowerCase());
    // What the pattern lacks must be given as a default. Web API chooses an action by the method.
    const fits = (name: string): boolean =>
      inPattern.includes(name)
        ? tokens[name] !== "" && (name !== "area" || !shift || isSame(defaultOf(name) ?? "", tokens[name]))
        : isSame(defaultOf(name) ?? (name === "action" && call.name === "MapHttpRoute" ? tokens[name] : ""), tokens[name]);
    if (!Object.keys(tokens).every(fits)) return [];
    const steps = written.split("/").map((step) => {
      const [token] = step.matchAll(TOKEN);
      if (!token) {
        const name = /^\{(\w+)\}$/.exec(step)?.[1];
        const shown = name && fieldOf(name) ? `{${name}?}` : step;
        return { shown, mayGo: /^\{(?:\*.*|.*\?|\w+=.*)\}$/.test(shown), isToken: false };
      }
      const spell = (_: string, name: string, constraint: string = ""): string =>
        SLUG.test(constraint) ? slugOf(tokens[name.toLowerCase()]) : tokens[name.toLowerCase()];
      const name = token[1].toLowerCase();
      return { shown: step.replace(TOKEN, spell), mayGo: isSame(token[3] ?? defaultOf(name) ?? "", tokens[name]), isToken: true };
    });
    // A URL may end before the steps that have their default values.
    const ends = [...steps.keys()].filter((end) => steps[end].isToken && steps.slice(end).every(({ mayGo }) => mayGo));
    return [steps.length, ...ends].map((end) =>
      steps
        .slice(0, end)
        .map(({ shown }) => shown)
        .join("/"),
    );
  });
}
