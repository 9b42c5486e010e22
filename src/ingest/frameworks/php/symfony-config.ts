// Reads Symfony's files of routes in YAML: the routes that they list, and the prefixes that their imports give.
// https://symfony.com/doc/current/routing.html#route-groups-and-prefixes
import { folderOf } from "../../../base/paths.js";
import { yaml } from "../../../base/yaml.js";
import type { Binder } from "../../bind/binder.js";
import { joinPath } from "../../bind/file-tree.js";
import type { Unit } from "../../bind/unit.js";
import { addTo } from "../../bind/unit.js";

/** What the imports on the way give a route. */
export interface Start {
  readonly prefix: string;
  readonly name: string;
  readonly shapes: Readonly<Record<string, string>>;
}

export interface ListedRoute extends Start {
  readonly action: string;
  readonly methods: readonly string[];
  readonly order: number;
}

export interface Configuration {
  /** By the controller's class or service. `prefix` is the whole path. */
  readonly routes: ReadonlyMap<string, readonly ListedRoute[]>;
  /** `resource` is a file or a folder of controllers. */
  readonly imports: readonly (Start & { readonly resource: string })[];
}

type Entry = Readonly<Record<string, unknown>>;

export const NO_START: Start = { prefix: "", name: "", shapes: {} };
const MAIN_FILE = /^(?:config\/routes(?:\/[^/]+)?|app\/config\/routing)\.ya?ml$/;
const MAX_IMPORT_DEPTH = 6;

const isEntry = (value: unknown): value is Entry => typeof value === "object" && value !== null;
/** A path or a prefix may be given for each locale. */
const textsIn = (value: unknown): string[] =>
  (isEntry(value) ? Object.values(value) : [value]).filter((one) => typeof one === "string");

/** Of the application in the folder `root`. */
export function configurationOf(binder: Binder, unit: Unit, root: string): Configuration {
  return binder.memo({ unit }, `php symfony routes ${root}`, { routes: new Map(), imports: [] }, () => {
    const { files } = binder;
    const routes = new Map<string, ListedRoute[]>();
    let order = 0;
    const imports: (Start & { resource: string })[] = [];
    const read = (path: string, start: Start, depth: number): void => {
      for (const [name, entry] of depth < MAX_IMPORT_DEPTH ? entriesIn(files.read(path) ?? "") : []) {
        const requirements = Object.entries(isEntry(entry.requirements) ? entry.requirements : {});
        const shapes = { ...start.shapes, ...Object.fromEntries(requirements.map(([key, shape]) => [key, String(shape)])) };
        const [controller] = textsIn(entry.controller ?? (isEntry(entry.defaults) && entry.defaults._controller));
        const methods = textsIn(entry.methods).flatMap((method) => method.split("|"));
        const [holder, action = "__invoke"] = controller?.replace(/^\\/, "").split(/::?/) ?? [];
        for (const own of holder ? textsIn(entry.path) : [])
          addTo(routes, holder, {
            prefix: `${start.prefix}/${own}`,
            name: start.name + name,
            shapes,
            action,
            methods,
            order: order++,
          });
        const [written] = textsIn(isEntry(entry.resource) ? entry.resource.path : entry.resource);
        for (const prefix of written ? new Set(textsIn(entry.prefix ?? "")) : []) {
          const inner = { prefix: `${start.prefix}/${prefix}`, name: start.name + textsIn(entry.name_prefix).join(""), shapes };
          const resource = resourceAt(written, path, root, binder);
          if (/\.ya?ml$/.test(resource)) read(resource, inner, depth + 1);
          else imports.push({ ...inner, resource });
        }
      }
    };
    for (const folder of ["config", "config/routes", "app/config"]) {
      for (const path of files.inFolder(joinPath(root, folder)))
        if (MAIN_FILE.test(path.slice((root && root.length + 1) || 0))) read(path, NO_START, 0);
    }
    return { routes, imports };
  });
}

/** A file that is no YAML has none. */
function entriesIn(content: string): [string, Entry][] {
  try {
    const all: unknown = yaml().parse(content, { uniqueKeys: false, logLevel: "error" });
    return Object.entries(isEntry(all) ? all : {}).filter((pair): pair is [string, Entry] => isEntry(pair[1]));
  } catch {
    return [];
  }
}

/** `@ShopBundle/…` starts in the folder of that bundle's class, and `routing.controllers` stands for every class. */
function resourceAt(written: string, from: string, root: string, { files }: Binder): string {
  if (written === "routing.controllers") return root;
  const [, bundle, rest] = /^(?:@(\w+)\/?)?([^*{]*)/.exec(written)!;
  const holder = bundle ? files.named(`${bundle}.php`)[0] : from;
  return holder === undefined ? `@${bundle}` : joinPath(folderOf(holder), rest);
}
