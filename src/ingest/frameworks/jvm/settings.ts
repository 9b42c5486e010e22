// The application that a file belongs to, and its settings from application.properties or application.yml.
// https://docs.spring.io/spring-boot/reference/features/external-config.html
import { yaml } from "../../../base/yaml.js";
import type { Binder } from "../../bind/binder.js";
import { projectRootOf, projectOf } from "../../bind/sight.js";
import type { Unit } from "../../bind/unit.js";
import { choice, flatten, GAP, text, textsOf, type Value } from "../../bind/values/value.js";
import { late } from "../core/late-text.js";
import type { Wirer } from "../core/wirer.js";

export interface Application {
  readonly root: string;
  /** By `plainKey`. */
  readonly settings: ReadonlyMap<string, string>;
}

/** The later one wins. */
const FILE_NAMES = ["application.yaml", "application.yml", "application.properties"];
const RESOURCES = /(?:^|\/)src\/main\/resources\/(?:config\/)?[^/]+$/;
const PROPERTY = /^[ \t]*([^\s#!=:]+)[ \t]*[=: \t][ \t]*(.*?)[ \t\r]*$/gm;
const CONTEXT_KEYS = ["server.servlet.context-path", "server.context-path", "spring.webflux.base-path", "quarkus.http.root-path"];
// Settings may refer to each other in a loop.
const MAX_NESTING = 8;
const MAX_LENGTH = 2000;

/** `context-path`, `contextPath` and `context_path` are one key. */
const plainKey = (key: string): string => key.toLowerCase().replace(/[-_]/g, "");

/** A module with no settings of its own belongs to the one application that uses it, or else that it uses. */
export function applicationOf(binder: Binder, unit: Unit): Application {
  return binder.memo({ unit }, `jvm application of ${unit.path}`, { root: "", settings: new Map() }, () => {
    const paths = FILE_NAMES.flatMap((name) => binder.files.named(name)).filter((path) => RESOURCES.test(path));
    const rootOf = (path: string): string => path.replace(RESOURCES, "");
    const project = projectOf(binder, unit);
    const moduleOf = (path: string): typeof project => binder.projects(unit)?.of(path);
    const roots = [
      (path: string) => unit.path.startsWith(rootOf(path) ? `${rootOf(path)}/src/` : "src/"),
      (path: string) => project && moduleOf(path)?.sees(project),
      (path: string) => moduleOf(path) && project?.sees(moduleOf(path)!),
    ]
      .map((fits) => [...new Set(paths.filter(fits).map(rootOf))])
      .find((found) => found.length);
    if (roots?.length !== 1) return { root: projectRootOf(binder, unit), settings: new Map() };
    const own = paths.filter((path) => rootOf(path) === roots[0]);
    return { root: roots[0], settings: new Map(own.flatMap((path) => settingsIn(binder, unit, path))) };
  });
}

function settingsIn(binder: Binder, unit: Unit, path: string): [string, string][] {
  return binder.memo({ unit }, `jvm settings ${path}`, [], () => {
    const content = binder.files.read(path) ?? "";
    const documents = path.endsWith(".properties")
      ? content
          .split(/^[#!]---\s*$/m)
          .map((part) => [...part.matchAll(PROPERTY)].map(([, key, value]): Entry => [key, value.replace(/\\([:=])/g, "$1")]))
      : yaml()
          .parseAllDocuments(content)
          .map((document) => entriesOf(document.contents, ""));
    const isOfProfile = ([key]: Entry): boolean => key === "spring.profiles" || key.startsWith("spring.config.activate.");
    return documents
      .filter((entries) => !entries.some(isOfProfile))
      .flat()
      .map(([key, value]): Entry => [plainKey(key), value]);
  });
}

type Entry = [key: string, value: string];

function entriesOf(node: unknown, key: string): Entry[] {
  const { isMap, isScalar } = yaml();
  if (isScalar(node)) return [[key, String(node.value ?? "")]];
  return isMap(node) ? node.items.flatMap((pair) => entriesOf(pair.value, (key && `${key}.`) + String(pair.key))) : [];
}

/** Fills each `${key:default}`. What has neither a setting nor a default is a gap, and so is an expression. */
export function expand(content: string, { settings }: Application): string {
  let result = content;
  for (let step = 0; step < MAX_NESTING && result.length < MAX_LENGTH && result.includes("${"); step++) {
    result = result.replace(
      /\$\{([^{}:]*)(?::((?:[^{}]|(?<!\$)\{[^{}]*\})*))?\}/g,
      (_, key: string, otherwise: string | undefined) => settings.get(plainKey(key)) ?? otherwise ?? GAP,
    );
  }
  return result.includes("${") ? GAP : result.replace(/#\{[^{}]*\}/g, GAP);
}

/** The texts of an annotation's argument. None is the empty one. */
export function expanded(value: Value | undefined, application: Application): Value {
  const texts = flatten(value).flatMap(textsOf);
  return choice((texts.length ? texts : [""]).map((content) => text(expand(content, application))));
}

/** The first of these settings that is there, or "". */
export function settingOf(application: Application, ...keys: string[]): string {
  const value = keys.map((key) => application.settings.get(plainKey(key))).find((found) => found !== undefined);
  return expand(value ?? "", application).replace(/\/$/, "");
}

export const contextPathOf = (application: Application): string => settingOf(application, ...CONTEXT_KEYS);

/** The id of the router of the whole application, which filters are added to. */
export function serverOf(out: Wirer): string {
  const application = applicationOf(out.values.binder, out.unit);
  return routerWithSetting(out, `jvm ${application.root}`, contextPathOf(application), true);
}

/** The prefix is filled in late, which keeps it out of the ids of routes. */
export function routerWithSetting(out: Wirer, id: string, prefix: string, isApp: boolean = false): string {
  if (out.facts.some((fact) => fact.kind === "router" && fact.router === id)) return id;
  out.define(id, prefix);
  out.router(id, { prefix: late(id), isApp });
  return id;
}
