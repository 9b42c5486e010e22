// The routes of Nest's controllers. A path is the global prefix, the version, the module's path, the controller's and the method's.
import { hierarchyOf } from "../../bind/hierarchy.js";
import { rootMarkedBy } from "../../bind/sight.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, list, namesOf, textsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { late } from "../core/late-text.js";
import { idOfDecl, placeOfCall, placeOfDecl } from "../core/places.js";
import type { Given, Wirer } from "../core/wirer.js";
import { strategiesOf } from "./attached.js";
import { option, originsOf } from "./scripts.js";

const METHODS = ["Get", "Post", "Put", "Patch", "Delete", "Head", "Options", "Search", "All", "Sse"];
const ENHANCERS = ["UseGuards", "UseInterceptors", "UsePipes", "UseFilters"];
const PIPED = ["Body", "Param", "Query", "UploadedFile", "UploadedFiles"];
const ROOT_MARKS = ["package.json", "project.json", "tsconfig.app.json", "tsconfig.lib.json"];
const MAX_COMPOSITIONS = 4;

/** Routers and late texts, most of them by source root. */
export const Key = {
  controllers: (root: string): string => `nest controllers ${root}`,
  app: (root: string): string => `nest app ${root}`,
  prefixed: (root: string): string => `nest prefixed ${root}`,
  tested: (root: string): string => `nest tested ${root}`,
  version: (root: string): string => `nest version ${root}`,
  defaultVersion: (root: string): string => `nest default version ${root}`,
  modulePath: (controller: Decl): string => `nest module path ${idOfDecl(controller)}`,
};

/** The folder of the application or library that a file belongs to. One package may hold several. */
export function rootOf({ binder }: Values, unit: Unit): string {
  return rootMarkedBy(binder, unit, ...ROOT_MARKS);
}

export function classesIn(value: Value | undefined): Decl[] {
  return flatten(value).flatMap((one) => (one.kind === "declared" && one.decl.kind === "class" ? [one.decl] : []));
}

const nameOf = ({ names }: Call): string => names.find((name) => name.startsWith("@nestjs/common"))?.replace(/.*\./, "") ?? "";

/** Nest's decorators of these names, also where one of the workspace's own is made of them. */
export function decoratorsOf(decl: Decl, values: Values, ...names: string[]): Call[] {
  const parts = (value: Value, depth: number): Call[] =>
    originsOf(value).flatMap((call) =>
      nameOf(call) === "applyDecorators" && depth < MAX_COMPOSITIONS ? parts(list(call.positional), depth + 1) : [call],
    );
  values.enter(decl.unit);
  return decl.annotations.flatMap((node) => parts(values.at(decl.unit, node), 0)).filter((call) => names.includes(nameOf(call)));
}

/** The neutral version is empty. */
export function versionsIn(value: Value | undefined): string[] {
  return flatten(value).flatMap((one) => (namesOf(one).some((name) => name.endsWith(".VERSION_NEUTRAL")) ? [""] : textsOf(one)));
}

export function readControllers(unit: Unit, out: Wirer): void {
  for (const decl of unit.decls) {
    const [controller] = decl.kind === "class" && decl.annotations.length ? decoratorsOf(decl, out.values, "Controller") : [];
    if (controller) out.at(decl, () => readController(decl, controller, out));
  }
}

function readController(type: Decl, controller: Call, out: Wirer): void {
  const { values } = out;
  const root = rootOf(values, type.unit);
  const options = controller.argument(0);
  const prefix = options?.kind === "fields" ? options.get("path") : options;
  const argumentsOf = (decl: Decl, ...names: string[]): Value[] =>
    decoratorsOf(decl, values, ...names).flatMap(({ positional }) => positional.filter(({ kind }) => kind !== "text"));
  const classes = hierarchyOf(values.binder, type).ancestors.flatMap(({ decl }) => (decl.unit.isLibrary ? [] : [decl]));
  const enhancersOf = (decl: Decl): Given => {
    const given = argumentsOf(decl, ...ENHANCERS);
    return [given, strategiesOf(given, type.unit, values)];
  };
  const id = idOfDecl(type);
  out.mount(id, Key.controllers(root), { before: classes.map(enhancersOf) });
  const routers = new Set<string>();
  const routerFor = (version: string | undefined): string => {
    const router = `${id} ${version}`;
    if (routers.has(router)) return router;
    routers.add(router);
    const step =
      version === undefined ? late(Key.defaultVersion(root), "").text : version && late(Key.version(root), "", version).text;
    out.router(router, { prefix });
    out.mount(router, id, { prefix: `${step}/${late(Key.modulePath(type), "").text}` });
    return router;
  };
  const seen = new Set<string>();
  for (const method of classes.flatMap((decl) => values.binder.contents(decl))) {
    if (method.kind !== "method" || method.is(Flag.prototype) || seen.has(method.name)) continue;
    // An overriding method hides the route of the one that it overrides.
    seen.add(method.name);
    const [route] = decoratorsOf(method, values, ...METHODS);
    if (!route) continue;
    const [version] = decoratorsOf(method, values, "Version");
    const versions = versionsIn(version ? version.argument(0) : option(controller, options, "version"));
    const before = [enhancersOf(method), ...method.parameters.flatMap((one) => argumentsOf(one, ...PIPED))];
    const isWrittenHere = route.unit === type.unit && method.annotations.includes(route.node) && method.owner === type;
    const place = isWrittenHere ? placeOfCall(route, method) : placeOfDecl(method.owner === type ? method : type);
    const verb = nameOf(route) === "Sse" ? "GET" : nameOf(route);
    for (const router of (versions.length ? versions : [undefined]).map(routerFor))
      out.on({ ...out.current, place }, () =>
        out.route(router, { method: verb, path: route.argument(0), handler: values.ofDecl(method), before }),
      );
  }
}
