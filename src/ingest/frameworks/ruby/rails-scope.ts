// What the blocks around a Rails route give it, and how its path and name follow from that.
// https://guides.rubyonrails.org/routing.html
import { type Fields, GAP, type Value } from "../../bind/values/value.js";
import { isFlag, textOf, textsByKey, wordsOf } from "../core/options.js";

export type Options = Pick<Fields, "get">;
export type Level = "resources" | "resource" | "nested" | "collection" | "member" | "new" | "root";

export interface Resource {
  readonly path: string;
  readonly param: string;
  readonly memberName: string;
  readonly collectionName: string;
  readonly isSingular: boolean;
  readonly isShallow: boolean;
}

export interface Scope {
  readonly path: string;
  /** Goes into the names of routes. */
  readonly as: string;
  /** The same two for the members of shallow resources, which leave their parents out. */
  readonly shallowPath: string;
  readonly shallowAs: string;
  readonly module: string;
  /** The paths of `new` and `edit`, where those are not their names. */
  readonly pathNames: Readonly<Record<string, string>>;
  /** By parameter: the pattern that it must fit. */
  readonly shapes: Readonly<Record<string, string>>;
  readonly controller?: string;
  readonly action?: string;
  readonly to?: Value;
  readonly via?: Value;
  readonly isShallow?: boolean;
  readonly actions?: { readonly only?: readonly string[]; readonly except?: readonly string[] };
  /** What `with_options` adds to each call. */
  readonly defaults?: Options;
  readonly level?: Level;
  readonly resource?: Resource;
}

export const TOP: Scope = { path: "", as: "", shallowPath: "", shallowAs: "", module: "", pathNames: {}, shapes: {} };

const CANONICAL = /^(?:index|create|new|show|update|destroy)$/;

export const joined = (separator: string, ...parts: (string | undefined)[]): string => parts.filter(Boolean).join(separator);

/** A name or a module that is not known is most often `nil`. */
export function nameIn(options: Options, key: string): string | undefined {
  return textOf(options.get(key))?.replace(GAP, "");
}

export function scoped(outer: Scope, options: Options, path: string | undefined = textOf(options.get("path"))): Scope {
  const as = nameIn(options, "as");
  const isNested = outer.level === "nested";
  const shallow = options.get("shallow");
  const [only, except] = [wordsOf(options.get("only")), wordsOf(options.get("except"))];
  return {
    ...outer,
    path: joined("/", outer.path, path),
    as: joined("_", outer.as, as),
    shallowPath: joined("/", outer.shallowPath, textOf(options.get("shallow_path")) ?? (isNested ? "" : path)),
    shallowAs: joined("_", outer.shallowAs, nameIn(options, "shallow_prefix") ?? (isNested ? "" : as)),
    module: joined("/", outer.module, nameIn(options, "module")),
    pathNames: { ...outer.pathNames, ...textsByKey(options.get("path_names")) },
    shapes: { ...outer.shapes, ...textsByKey(options.get("constraints")) },
    controller: textOf(options.get("controller")) ?? outer.controller,
    action: textOf(options.get("action")) ?? outer.action,
    to: options.get("to") ?? outer.to,
    via: options.get("via") ?? outer.via,
    isShallow: shallow ? isFlag(shallow, true) : outer.isShallow,
    actions: only || except ? { only, except } : outer.actions,
  };
}

/** The scope of one part of the resource that is open. */
export function within(scope: Scope, level: Level): Scope {
  const { resource } = scope;
  if (!resource) return scope;
  const { path, param, memberName, isSingular, isShallow } = resource;
  const isOfMember = level === "member" || level === "nested";
  const base = isOfMember && isShallow && !isSingular ? { ...scope, path: scope.shallowPath, as: scope.shallowAs } : scope;
  const id = level === "nested" ? `:${memberName}_${param}` : `:${param}`;
  const last = level === "new" ? (scope.pathNames.new ?? "new") : isOfMember && !isSingular ? id : "";
  const shape = level === "nested" ? scope.shapes[param] : undefined;
  return {
    ...base,
    level,
    path: joined("/", base.path, path, last),
    as: level === "nested" ? joined("_", base.as, memberName) : base.as,
    shapes: shape ? { ...scope.shapes, [id.slice(1)]: shape } : scope.shapes,
  };
}

/** Where a call that stands directly in a resource's block belongs. */
export function nestedIn(scope: Scope): Scope {
  return scope.level === "resources" || scope.level === "resource" ? within(scope, "nested") : scope;
}

/** Whether the action needs no word in a path or a name. */
export function isImplied({ level }: Scope, action: string): boolean {
  return (level === "collection" || level === "member" || level === "new") && CANONICAL.test(action);
}

/** `word` is the route's own part of it. */
export function routeName({ level, as, resource }: Scope, word: string): string {
  const own = word.replace(/^\/+|\/+$/g, "").replace(/[-/]/g, "_");
  const { memberName, collectionName } = resource ?? {};
  if (level === "nested") return joined("_", as, own);
  if (level === "collection") return joined("_", own, as, collectionName);
  if (level === "new") return joined("_", own, "new", as, memberName);
  if (level === "member") return joined("_", own, as, memberName);
  return joined("_", as, level === "root" ? collectionName : memberName, own);
}

/** As `rails routes` shows it, without the format. An optional part takes the slash before it. */
export function shownPath(path: string): string {
  return `/${path}`
    .replace(/\(\.:format\)/g, "")
    .replace(/\/{2,}/g, "/")
    .replace(/(?<=.)\/(\(+)\/?/g, "$1/");
}
