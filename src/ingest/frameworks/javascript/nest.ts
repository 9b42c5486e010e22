// https://docs.nestjs.com/controllers, /techniques/versioning, /faq/global-prefix, /recipes/router-module and /middleware
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, GAP, join, list, namesOf, text, textsOf, type Value } from "../../bind/values/value.js";
import { type Framework, members } from "../core/framework.js";
import { late, LATE_ARGUMENT } from "../core/late-text.js";
import { makersOf } from "../core/picks.js";
import { idOfDecl } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
import { classesIn, decoratorsOf, Key, readControllers, rootOf, versionsIn } from "./nest-controllers.js";
import { settingMember, settingRules, withDefault } from "./nest-settings.js";
import { families, injected, option, originsOf, returnedBy } from "./scripts.js";

const APP = "@nestjs/common.INestApplication";
const APPS = [APP, "@nestjs/platform-express.NestExpressApplication", "@nestjs/platform-fastify.NestFastifyApplication"];
const CONSUMER = "@nestjs/common.MiddlewareConsumer";
const MAX_NESTING = 16;

/** The source root of the file that made the application. */
const rootOfApp = (call: Call, out: Wirer): string => rootOf(out.values, (originsOf(call.receiver)[0] ?? call).unit);

/** One list of a module's description. A dynamic module adds to that of its class. */
function listed(call: Call, module: Value, key: string): Value[] {
  if (module.kind === "fields") return [...flatten(module.get(key)), ...(key === "imports" ? flatten(module.get("module")) : [])];
  return classesIn(module)
    .flatMap((decl) => decoratorsOf(decl, call.values, "Module"))
    .flatMap((decorator) => flatten(option(call, decorator.argument(0), key)));
}

/** The source roots of all the modules that an application is made of. */
function rootsUnder(call: Call): Set<string> {
  const roots = new Set([rootOf(call.values, call.unit)]);
  const seen = new Set<Decl | Value>();
  const visit = (module: Value, depth: number): void => {
    const identity = classesIn(module)[0] ?? module;
    if (seen.has(identity) || depth > MAX_NESTING) return;
    seen.add(identity);
    for (const { unit } of classesIn(list([module, ...listed(call, module, "controllers")])))
      roots.add(rootOf(call.values, unit));
    for (const imported of listed(call, module, "imports")) visit(imported, depth + 1);
  };
  for (const module of flatten(call.argument(0))) visit(module, 0);
  return roots;
}

function create(call: Call, out: Wirer): void {
  const own = rootOf(out.values, call.unit);
  out.router(Key.app(own), { isApp: true });
  for (const root of rootsUnder(call)) {
    out.mount(Key.controllers(root), Key.app(own));
    if (root === own) continue;
    out.define(Key.version(root), late(Key.version(own), "", LATE_ARGUMENT));
    out.define(Key.defaultVersion(root), late(Key.defaultVersion(own), ""));
  }
}

/** Paths, or objects with a path and a method. */
function routesIn(call: Call, value: Value | undefined): { method: string | undefined; path: string }[] {
  return flatten(value).flatMap((route) => {
    const method = namesOf(option(call, route, "method") ?? route)[0]?.replace(/.*\./, "");
    const paths = constantsOf(option(call, route, "path") ?? route);
    return paths.map((path) => ({ method: method === "ALL" ? undefined : method, path: path.replace(/\{\/?\*.*/, "/*") }));
  });
}

function setGlobalPrefix(call: Call, out: Wirer): void {
  const root = rootOfApp(call, out);
  const except = routesIn(call, option(call, call.argument(1), "exclude"));
  out.router(Key.prefixed(root), { isApp: true });
  out.mount(Key.app(root), Key.prefixed(root), { prefix: withDefault(call.argument(0)), exceptRoutes: except });
}

function enableVersioning(call: Call, out: Wirer): void {
  const get = (key: string): Value | undefined => option(call, call.argument(0), key);
  if (flatten(get("type")).some((type) => !namesOf(type).some((name) => name.endsWith(".URI")))) return;
  const given = get("prefix");
  const prefix = given?.kind === "flag" ? text("") : (withDefault(given) ?? text("v"));
  const root = rootOfApp(call, out);
  out.define(Key.version(root), join([prefix, text(LATE_ARGUMENT)]));
  const [version] = versionsIn(withDefault(get("defaultVersion")));
  if (version) out.define(Key.defaultVersion(root), join([prefix, text(version)]));
}

function addModulePaths(call: Call, out: Wirer, routes: Value | undefined, outer: string, depth: number): void {
  for (const route of depth > MAX_NESTING ? [] : flatten(routes)) {
    const isEntry = route.kind === "fields";
    const path = isEntry ? `${outer}/${textsOf(route.get("path") ?? text(GAP))[0]}` : outer;
    for (const module of flatten(isEntry ? route.get("module") : route))
      for (const controller of classesIn(list(listed(call, module, "controllers")))) out.define(Key.modulePath(controller), path);
    if (isEntry) addModulePaths(call, out, route.get("children"), path, depth + 1);
  }
}

/** `consumer.apply(…).exclude(…).forRoutes(…)` */
function addMiddleware(call: Call, out: Wirer): void {
  const chain = makersOf(call.receiver);
  const own = chain.slice(0, chain.findIndex(({ name }) => name === "apply") + 1);
  const given = (name: string): Value[] => own.flatMap((one) => (one.name === name ? one.positional : []));
  const common = { before: given("apply"), exceptRoutes: routesIn(call, list(given("exclude"))) };
  for (const controller of classesIn(list(call.positional))) out.middleware(idOfDecl(controller), common);
  for (const { method, path } of routesIn(call, list(call.positional)))
    out.middleware(Key.controllers(rootOf(out.values, call.unit)), { ...common, method, prefix: path.replace(/[({*].*/, "") });
}

function addGlobalProviders(call: Call, out: Wirer): void {
  for (const provider of flatten(option(call, call.argument(0), "providers"))) {
    const token = provider.kind === "fields" ? provider.get("provide") : undefined;
    if (token && namesOf(token).some((name) => name.startsWith("@nestjs/core.APP_")))
      out.middleware(Key.app(rootOf(out.values, call.unit)), {
        before: option(call, provider, "useClass", "useExisting", "useValue"),
      });
  }
}

export const nest: Framework = {
  name: "nest",
  families,
  signs: ["@nestjs"],
  runs: ["canActivate", "intercept", "transform", "use", "catch"],
  routing: { takesFirst: true, ignoresCase: true },
  file: readControllers,
  memberValue: settingMember,
  rules: [
    ...settingRules,
    { on: "@nestjs/core.NestFactory.create", gives: APP, wire: create },
    { on: members(APPS, ["get", "resolve"]), value: injected },
    { on: "@nestjs/common.forwardRef", value: (call) => returnedBy(call.argument(0), call.values) },
    { on: members(APPS, "setGlobalPrefix"), wire: setGlobalPrefix },
    { on: members(APPS, "enableVersioning"), wire: enableVersioning },
    {
      on: members(APPS, ["useGlobalGuards", "useGlobalInterceptors", "useGlobalPipes", "useGlobalFilters", "use"]),
      wire(call, out) {
        const [prefix] = constantsOf(call.argument(0));
        const before = call.positional.filter(({ kind }) => kind !== "text");
        out.middleware(Key.app(rootOfApp(call, out)), { before, prefix });
      },
    },
    { on: "@nestjs/common.Module", wire: addGlobalProviders },
    {
      on: ["@nestjs/core.RouterModule.register", "nest-router.RouterModule.forRoutes"],
      wire: (call, out) => addModulePaths(call, out, call.argument(0), "", 0),
    },
    { on: members(CONSUMER, ["apply", "exclude"]), gives: CONSUMER },
    { on: members(CONSUMER, "forRoutes"), gives: CONSUMER, wire: addMiddleware },
    { on: "@nestjs/testing.Test.createTestingModule.compile", gives: "@nestjs/testing.TestingModule" },
    { on: "@nestjs/testing.TestingModule.createNestApplication", gives: APP },
    {
      // A test's application has no prefix unless the test sets one.
      on: "@nestjs/testing.Test.createTestingModule",
      wire(call, out) {
        const root = rootOf(out.values, call.unit);
        out.router(Key.tested(root), { isApp: true });
        out.mount(Key.controllers(root), Key.tested(root));
      },
    },
  ],
};
