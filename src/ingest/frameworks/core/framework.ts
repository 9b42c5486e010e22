// A framework is a description: rules on the full names of its library's functions. Most rules are rows of data.
import type { Binder } from "../../bind/binder.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import type { Opaque, Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import type { Pick } from "./picks.js";
import type { Naming } from "./templates.js";
import type { Wirer } from "./wirer.js";

export interface Framework {
  readonly name: string;
  /** The families of languages whose files its rules read. */
  readonly families: readonly string[];
  /**
   * Its rules are on in a workspace where a file of those families imports one of these modules, or a module under it, or
   * writes one of these names. With none, they are always on, so the rules should be few.
   */
  readonly signs?: readonly string[];
  /**
   * For what nearly every workspace has, in a few of its files. Unless another framework has the calls of all files read, they
   * are read only in a file with a name or a text that fits this.
   */
  readonly onlyWhere?: RegExp;
  /** Its rules are also on the workspace's own functions and classes, by the names in `own-names.ts`. */
  readonly namesOwnCode?: boolean;
  /** Whether the workspace is the library's own source. No name of a library is bound there, so the rules are off. */
  readonly isWorkspace?: (binder: Binder) => boolean;
  readonly rules?: readonly Rule[];
  /** The library's types that hold routes. An `app` serves from the root unless it is mounted, and a `part` must be mounted. */
  readonly routers?: Readonly<Record<string, "app" | "part">>;
  /** The members that it runs when it is given a class or an object as a handler or as middleware. */
  readonly runs?: readonly string[];
  readonly routing?: Routing;
  /** The names of the templates that come with it, which a workspace's own only replace. */
  readonly shippedTemplates?: RegExp;
  /** For wiring that no call makes, such as a route that is a file. It runs for every file, so it should leave early. */
  readonly file?: (unit: Unit, out: Wirer) => void;
  /** For `holder[key]` in a function whose parameters have a part in it, so that the function is a wrapper. */
  readonly entry?: (entry: Call, out: Wirer) => void;
  /** What one of its library's variables or properties holds. */
  readonly memberValue?: (member: Opaque) => Value | undefined;
  /** What it puts in an annotated field that the workspace gives no value. */
  readonly fieldValue?: (field: Decl, values: Values) => Value | undefined;
  /** What it passes for a parameter of a function that it calls. */
  readonly argumentFor?: (parameter: Decl, values: Values) => Value | undefined;
}

/** How its router reads paths. */
export interface Routing {
  /** Of the routes that fit a request, the one that was added first is taken, and not the most specific. */
  readonly takesFirst?: boolean;
  /** Prefixes and paths are put together as they are, with no slash between them and none dropped from the end. */
  readonly concatenates?: boolean;
  readonly ignoresCase?: boolean;
  /** Routes may share a method and a path, and be told apart by headers or the query, which a request does not show. */
  readonly hasConditions?: boolean;
  /** What every path takes at its end without saying so, such as an optional format. */
  readonly ending?: string;
  /** A path that ends in a slash also takes every path under it. */
  readonly hasSubtrees?: boolean;
}

export interface Rule {
  /**
   * The full names of functions, classes or annotations. See `Opaque.names`. A pattern matches the written name of any call that
   * is not the workspace's own, for methods that a library makes as it runs. Such a rule must check the call itself.
   */
  readonly on: string | readonly string[] | RegExp;
  /** The library's type of the result, or SAME for the receiver. By default the result goes by the callee's name. */
  readonly gives?: string;
  /** The result is a router. It lies `under` another, and may be handed to the function `body` as its first argument. */
  readonly router?: Row<"prefix" | "before" | "name" | "under" | "body">;
  /** `router` is the receiver unless a row says otherwise. */
  readonly mount?: Row<"prefix" | "before" | "name" | "router", "child"> & { readonly replacesPrefix?: boolean };
  readonly route?: Row<"before" | "name" | "router", "method" | "path" | "handler">;
  readonly middleware?: Row<"prefix" | "router", "before"> & { readonly isOrdered?: boolean };
  /** `base` goes before a `url` that has no host. `app` is the application that a test client was made for. */
  readonly request?: Row<"base" | "app", "method" | "url">;
  /**
   * `handler` runs for each `key`: a text, a class, or an object such as a signal. `as` is the word that senders and listeners
   * share, and that labels show: `event`, `queue`, `topic`. With `through`, only what is sent through the same object counts.
   */
  readonly provides?: Row<"through", "key" | "handler"> & Sending;
  /** The call sends `key`, which may also be an instance of a class that is listened for. */
  readonly consumes?: Row<"through", "key"> & Sending;
  /** The framework runs `code` for the symbol that the call or annotation belongs to. */
  readonly attaches?: Row<never, "code"> & { readonly as: string };
  /** The call renders the template of that name, and the keys of the record `values` are names there. */
  readonly renders?: Row<"values", "template"> & Naming;
  /** The result, where it is a text or one of the arguments. */
  readonly value?: (call: Call) => Value | undefined;
  /** For what no row can say. */
  readonly wire?: (call: Call, out: Wirer) => void;
}

export interface Sending {
  readonly as: string;
  /** It leaves the process, so that another project or language may take it. */
  readonly isRemote?: boolean;
}

type Row<Optional extends string, Required extends string = never> = { readonly [Name in Optional]?: Pick } & {
  readonly [Name in Required]: Pick;
};

export const SAME = "<receiver>";
export const HTTP_METHODS: readonly string[] = ["get", "post", "put", "patch", "delete", "head", "options"];

/** Every one of these members of every one of these types or modules. */
export function members(owners: string | readonly string[], names: string | readonly string[]): string[] {
  return [owners].flat().flatMap((owner) => [names].flat().map((name) => `${owner}.${name}`));
}
