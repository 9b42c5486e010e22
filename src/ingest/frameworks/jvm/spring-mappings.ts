// Reads Spring's mapping annotations, which controllers and declared clients share.
// https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-requestmapping.html
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, text, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isAnyOf, typesIn } from "../core/classes.js";
import { members } from "../core/framework.js";

export const WEB = "org.springframework.web.bind.annotation";
const VERBS = ["Get", "Post", "Put", "Patch", "Delete"];
export const EXCHANGES = members(
  "org.springframework.web.service.annotation",
  ["Http", ...VERBS].map((verb) => `${verb}Exchange`),
);
const MAPPINGS = [
  ...members(
    WEB,
    ["Request", ...VERBS].map((verb) => `${verb}Mapping`),
  ),
  ...EXCHANGES,
];
const MAX_COMPOSITION = 3;

export interface Mapping {
  /** As it is written on the declaration. */
  readonly annotation: Call;
  readonly paths: Value | undefined;
  readonly methods: readonly Value[];
}

/** An annotation of the library's, after the workspace's annotations that are composed of it. Empty if there is none. */
export function findAnnotation(decls: readonly Decl[], names: readonly string[], values: Values, depth: number = 0): Call[] {
  for (const annotation of decls.flatMap((decl) => values.annotationsOf(decl))) {
    if (isAnyOf(annotation, names)) return [annotation];
    const inner = depth < MAX_COMPOSITION ? findAnnotation(typesIn(annotation.callee), names, values, depth + 1) : [];
    if (inner.length) return [annotation, ...inner];
  }
  return [];
}

/** That of the first declaration that has one. */
export function mappingOf(decls: readonly Decl[], values: Values): Mapping | undefined {
  const found = findAnnotation(decls, MAPPINGS, values);
  const own = found.at(-1);
  if (!own) return undefined;
  const verb = /\.([A-Z][a-z]+)(?:Mapping|Exchange)$/.exec(own.names.find((name) => MAPPINGS.includes(name))!)![1];
  // Kotlin writes a list of values as several arguments.
  const pathsOf = (call: Call): Value | undefined =>
    call.argument(undefined, "value", "path", "url") ??
    (call.positional.length ? { kind: "list", items: () => call.positional } : undefined);
  return {
    annotation: found[0],
    paths: found.map(pathsOf).find(Boolean),
    methods: VERBS.includes(verb) ? [text(verb)] : flatten(found.map((call) => call.argument(undefined, "method")).find(Boolean)),
  };
}
