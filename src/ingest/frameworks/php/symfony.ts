// https://symfony.com/doc/current/routing.html, https://symfony.com/doc/current/testing.html
import { rootMarkedBy } from "../../bind/sight.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, GAP, textsOf } from "../../bind/values/value.js";
import { Flag } from "../../facts/facts.js";
import { type Framework, members } from "../core/framework.js";
import { namedRoute } from "../core/named-routes.js";
import { entriesOf, textOf, textsByKey } from "../core/options.js";
import { argument } from "../core/picks.js";
import type { Wirer } from "../core/wirer.js";
import { classesIn, classNamed, fullName, methodOf } from "./classes.js";
import { type ListedRoute, type Configuration, configurationOf, NO_START, type Start } from "./symfony-config.js";

const ROUTE = members(["Symfony.Component.Routing.Attribute", "Symfony.Component.Routing.Annotation"], "Route");
const CONTROLLERS = members("Symfony.Bundle.FrameworkBundle.Controller", ["AbstractController", "Controller"]);
const GENERATORS = members("Symfony.Component.Routing", ["Generator.UrlGeneratorInterface", "RouterInterface", "Router"]);
const TEST_CASES = [
  "Symfony.Bundle.FrameworkBundle.Test.WebTestCase",
  "ApiPlatform.Symfony.Bundle.Test.ApiTestCase",
  "Symfony.Component.Panther.PantherTestCase",
];
const KERNEL = "Symfony.Component.HttpKernel.Kernel";
const BROWSER = "Symfony.Bundle.FrameworkBundle.KernelBrowser";
const nameIn = (call: Call): string[] => constantsOf(call.argument(0, "route", "name"));

export const symfony: Framework = {
  name: "symfony",
  families: ["php"],
  signs: ["Symfony.Component.Routing", "Symfony.Bundle.FrameworkBundle"],
  routing: { takesFirst: true },
  file: wireControllers,
  rules: [
    namedRoute([...members(CONTROLLERS, "generateUrl"), ...members(GENERATORS, "generate")], nameIn),
    namedRoute(members(CONTROLLERS, "redirectToRoute"), nameIn, "GET"),
    { on: members(TEST_CASES, ["createClient", "createPantherClient"]), gives: BROWSER },
    {
      on: members([BROWSER, "Symfony.Component.BrowserKit.AbstractBrowser"], ["request", "jsonRequest", "xmlHttpRequest"]),
      request: { method: argument(0, "method"), url: argument(1, "uri", "url") },
    },
  ],
};

/** A route that YAML lists stands at its controller too, or at the kernel if that is a library's, since a file of data has no links. */
function wireControllers(unit: Unit, out: Wirer): void {
  const { values } = out;
  const { binder } = values;
  const types = classesIn(unit).filter((type) => !type.is(Flag.abstract));
  if (!types.length) return;
  const root = rootMarkedBy(binder, unit, "config/bundles.php", "app/AppKernel.php");
  const configuration = configurationOf(binder, unit, root);
  const routesOf = (holder: string): [string, ListedRoute][] =>
    (configuration.routes.get(holder) ?? []).map((route) => [holder, route]);
  for (const type of types) {
    wireAttributes(type, configuration, root, out);
    const own = fullName(type);
    const isKernel = type.name.endsWith("Kernel") && values.library.basesOf(type).includes(KERNEL);
    const holders = isKernel ? [...configuration.routes.keys()].filter((holder) => !classNamed(holder, unit, values)) : [];
    for (const [holder, { action, methods, prefix, name, shapes, order }] of [own, ...holders].flatMap(routesOf)) {
      const handler = holder === own ? methodOf(type, action, values) : undefined;
      if (!handler && holder === own) continue;
      out.at(handler?.kind === "declared" && handler.decl.unit === unit ? handler.decl : type, () =>
        out.route(out.application(root), { method: methods, path: prefix, handler, name, shapes, order }),
      );
    }
  }
}

function wireAttributes(type: Decl, { imports }: Configuration, root: string, out: Wirer): void {
  const { values, unit } = out;
  const routesOn = (decl: Decl): Call[] =>
    values.annotationsOf(decl).filter(({ names }) => names.some((name) => ROUTE.includes(name)));
  const onClass = routesOn(type);
  const methods = unit.declsOfKind(type.ownScope, "method");
  let routes = methods.flatMap((method) => routesOn(method).map((call, index) => ({ method, call, index })));
  // The attributes of a class that is only invoked are routes, and not prefixes.
  const invoked = routes.length ? undefined : methods.find(({ name }) => name === "__invoke");
  if (invoked) routes = onClass.map((call, index) => ({ method: invoked, call, index }));
  const outer = invoked ? undefined : onClass[0];
  const loading = imports.filter(({ resource }) => !resource || `${unit.path}/`.startsWith(`${resource}/`));
  // Of two imports that give the same names, the later one wins.
  const starts = loading.length ? [...new Map(loading.map((start) => [start.name, start])).values()] : [NO_START];
  for (const { method, call, index } of routes) {
    const name = textOf(call.argument(1, "name")) ?? defaultName(type, method, index);
    const priority = Number(textOf(call.argument(undefined, "priority")) ?? 0) || 0;
    for (const start of starts.flatMap((one) => under(one, outer)).flatMap((one) => under(one, call, name))) {
      out.at(call, () =>
        out.route(out.application(root), {
          method: [outer?.argument(undefined, "methods"), call.argument(undefined, "methods")],
          path: withDefaults(start.prefix, call, method),
          handler: values.ofDecl(method),
          name: start.name,
          aliases: [`${fullName(type)}::${method.name}`, ...(invoked ? [fullName(type)] : [])],
          shapes: start.shapes,
          order: priority ? -priority : undefined,
        }),
      );
    }
  }
}

/** One for each locale's path. */
function under(start: Start, route: Call | undefined, name: string = textOf(route?.argument(1, "name")) ?? ""): Start[] {
  const path = route?.argument(0, "path");
  const paths = path?.kind === "fields" ? entriesOf(path).map(([, one]) => textOf(one) ?? GAP) : path ? textsOf(path) : [""];
  const shapes = { ...start.shapes, ...textsByKey(route?.argument(2, "requirements")) };
  return paths.map((own) => ({ prefix: `${start.prefix}/${own}`, name: start.name + name, shapes }));
}

/** A last parameter with a default may be left out. */
function withDefaults(written: string, route: Call, method: Decl): string {
  const defaults = entriesOf(route.argument(undefined, "defaults")).map(([key]) => key);
  const hasDefault = (name: string): boolean =>
    defaults.includes(name) ||
    method.parameters.some((parameter) => parameter.name === `$${name}` && parameter.is(Flag.optional));
  return written
    .replace(/\{(\w+):[\w.]+/g, "{$1")
    .replace(/\?[^{}<>]+\}/g, "?}")
    .replace(/(?<=\/)\{(\w+)(<[^{}]*>)?\}$/, (whole, name, shape = "") => (hasDefault(name) ? `{${name}${shape}?}` : whole));
}

function defaultName(type: Decl, method: Decl, index: number): string {
  const whole = `${fullName(type).replaceAll("\\", "_")}_${method.name}${index ? `_${index}` : ""}`.toLowerCase();
  return whole
    .replace(/(?:bundle|controller)_/g, "_")
    .replace(/action(_\d+)?$/, "$1")
    .replaceAll("__", "_");
}
