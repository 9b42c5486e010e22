// Spring MVC and WebFlux: annotated controllers, interceptors and filters.
// https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller.html
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, hasGap, list, textsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Flag } from "../../facts/facts.js";
import { callsOnSame, withBuilders } from "../core/builders.js";
import { atMapping, isAnyOf, isConcrete, lineageOf, methodsOf, typesIn } from "../core/classes.js";
import { type Framework, members } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { type Application, applicationOf, expanded, routerWithSetting, serverOf, settingOf } from "./settings.js";
import { findAnnotation, mappingOf, WEB } from "./spring-mappings.js";

export const BEAN = "org.springframework.context.annotation.Bean";
const CONTROLLERS = ["org.springframework.stereotype.Controller", `${WEB}.RestController`];
const ADVICE = members(WEB, ["ControllerAdvice", "RestControllerAdvice"]);
const PREPARERS = members(WEB, ["ModelAttribute", "InitBinder"]);
const COMPONENTS = [
  ...members("org.springframework.stereotype", ["Component", "Service"]),
  "org.springframework.context.annotation.Configuration",
];
const SERVLET = ["javax.servlet", "jakarta.servlet"];
const WEB_FILTERS = members(SERVLET, "annotation.WebFilter");
const FILTERS = [
  ...members(SERVLET, ["Filter", "GenericFilter", "http.HttpFilter"]),
  ...members("org.springframework.web.filter", ["OncePerRequestFilter", "GenericFilterBean"]),
  "org.springframework.web.server.WebFilter",
];
const REGISTRATION = "org.springframework.boot.web.servlet.FilterRegistrationBean";
const INTERCEPTORS = "org.springframework.web.servlet.config.annotation.InterceptorRegistry";
const INTERCEPTOR = "org.springframework.web.servlet.config.annotation.InterceptorRegistration";
const SECURITY = [
  "org.springframework.security.config.annotation.web.builders.HttpSecurity",
  "org.springframework.security.config.web.server.ServerHttpSecurity",
];

export const servletPathOf = (application: Application): string => settingOf(application, "spring.mvc.servlet.path");

/** The id of the router that controllers and routing functions are under. */
export function dispatcherOf(out: Wirer): string {
  const application = applicationOf(out.values.binder, out.unit);
  const id = routerWithSetting(out, `spring ${application.root}`, servletPathOf(application));
  if (!out.facts.some((fact) => fact.kind === "mount" && fact.child === id)) out.mount(id, serverOf(out));
  return id;
}

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const decl of unit.decls) {
    if (decl.kind === "method" && values.annotationsOf(decl).some((call) => isAnyOf(call, [BEAN]))) {
      const made = [decl.value, decl.type].flatMap((node) => typesIn(values.at(unit, node)));
      for (const type of made.filter((type) => isFilter(type, values)))
        out.middleware(serverOf(out), { before: values.ofDecl(type) });
    } else if (isConcrete(decl) && decl.annotations.length) readClass(decl, out);
  }
}

function readClass(type: Decl, out: Wirer): void {
  const { values } = out;
  const lineage = lineageOf(type, values);
  const [advice] = findAnnotation([type], ADVICE, values);
  // An advice with arguments is for some controllers only.
  if (advice && !advice.positional.length && !advice.keywords.keys().length)
    out.middleware(dispatcherOf(out), { before: preparersOf(type, values) });
  const [filter] = findAnnotation([type], [...WEB_FILTERS, ...COMPONENTS], values);
  if (filter && isFilter(type, values)) {
    const prefix = isAnyOf(filter, WEB_FILTERS) ? filter.argument(0, "value", "urlPatterns") : undefined;
    intercept(out, serverOf(out), values.ofDecl(type), prefix);
  }
  const outer = mappingOf(lineage, values);
  const isController = findAnnotation(lineage, CONTROLLERS, values).length > 0;
  if (!isController && !(outer && isAnyOf(outer.annotation, [`${WEB}.RequestMapping`]))) return;
  const application = applicationOf(values.binder, out.unit);
  const before = preparersOf(type, values);
  for (const overrides of methodsOf(type, values)) {
    const mapping = mappingOf(overrides, values);
    if (!mapping) continue;
    const [method] = overrides;
    const path = textsOf(expanded(outer?.paths, application)).flatMap((prefix) =>
      textsOf(expanded(mapping.paths, application)).map((rest) => `${prefix}/${rest}`),
    );
    const route = { method: [...(outer?.methods ?? []), ...mapping.methods], path, handler: values.ofDecl(method), before };
    atMapping(out, spring, type, method, mapping.annotation, () => out.route(dispatcherOf(out), route));
  }
}

/** The methods that fill the model and set up binding before every handler. */
function preparersOf(type: Decl, values: Values): Value[] {
  return methodsOf(type, values)
    .filter((overrides) => findAnnotation(overrides, PREPARERS, values).length && !mappingOf(overrides, values))
    .flatMap(([method]) => (method.is(Flag.abstract) ? [] : [values.ofDecl(method)]));
}

/** With no pattern it runs for every route, and so it may with one that is not known. */
function intercept(out: Wirer, router: string, before: Value | undefined, patterns?: Value, exceptions?: Value): void {
  const exceptRoutes = constantsOf(exceptions).map((path) => ({ path }));
  const prefixes = flatten(patterns).flatMap(textsOf);
  for (const prefix of prefixes.length && !prefixes.some(hasGap) ? prefixes : ["/**"])
    out.middleware(router, { before, prefix, isWhole: !/[*{]/.test(prefix), exceptRoutes });
}

const isFilter = (type: Decl, values: Values): boolean => values.library.basesOf(type).some((base) => FILTERS.includes(base));
const patternsOf = (call: Call, ...names: string[]): Value =>
  list(callsOnSame(call, names).flatMap(({ positional }) => positional));

export const spring: Framework = {
  name: "spring",
  families: ["jvm"],
  signs: ["springframework", "org.springframework"],
  runs: ["preHandle", "postHandle", "afterCompletion", "doFilter", "doFilterInternal", "shouldNotFilter", "filter"],
  routing: { hasConditions: true },
  file: readFile,
  ...withBuilders(
    [INTERCEPTOR, ...SECURITY],
    [
      {
        on: members(INTERCEPTORS, ["addInterceptor", "addWebRequestInterceptor"]),
        gives: INTERCEPTOR,
        wire: (call, out) =>
          intercept(
            out,
            dispatcherOf(out),
            call.argument(0),
            patternsOf(call, "addPathPatterns"),
            patternsOf(call, "excludePathPatterns"),
          ),
      },
      {
        on: [REGISTRATION, `${REGISTRATION}.setFilter`],
        wire(call, out) {
          const prefix = patternsOf(call, "addUrlPatterns", "setUrlPatterns");
          // Beans are registered with `setEnabled(false)` to keep them from running.
          const isOff = flatten(patternsOf(call, "setEnabled")).some((value) => value.kind === "flag" && !value.isSet);
          if (!isOff) intercept(out, serverOf(out), call.argument(0), prefix);
        },
      },
      {
        on: members(SECURITY, ["addFilter", "addFilterBefore", "addFilterAfter", "addFilterAt"]),
        value: (call) => call.receiver,
        wire: (call, out) => intercept(out, serverOf(out), call.argument(0), patternsOf(call, "securityMatcher", "antMatcher")),
      },
    ],
  ),
};
