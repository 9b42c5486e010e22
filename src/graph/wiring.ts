// What frameworks' rules find in one file: its routers, routes and requests, and the keys that it provides and consumes.
// Each fact is half of something. The join puts the halves of all files together.
import type { ReferenceKind } from "./vocabulary.js";

export interface Wiring<Target = SymbolTarget> {
  readonly facts: readonly WiringFact[];
  readonly targets: readonly Target[];
  /** The root of the file's project, if a manifest claims it. */
  readonly project?: string;
  /** The top of the file's repository, in a workspace of several. */
  readonly repository?: string;
}

/** A file, and an index into its outline as it was when the wiring was found. */
export type SymbolTarget = readonly [path: string, symbol: number];

/** Code that runs: an index into `targets`, or a key that some file serves. */
export type Runner = number | string;

/** The stretch of an anonymous function in the fact's own file. */
export interface Stretch {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
}

interface Fact {
  readonly framework: string;
  readonly line: number;
  readonly column: number;
  /** The index of the enclosing symbol in the file's outline. */
  readonly from: number;
  /** Set where its function's callers supply a part of it. Each of those makes a fact that `fills` this one. */
  readonly opening?: string;
  readonly fills?: string;
  /** Set where the receiver has no known type. It then counts only under a router of its framework. */
  readonly isTentative?: boolean;
}

/** Routers go by ids: of the call that makes one, of the parameter or field that holds one, or a rule's own word. */
export interface RouterFact extends Fact {
  readonly kind: "router";
  readonly router: string;
  readonly prefix: string;
  /** Whether it serves from the root when nothing mounts it. */
  readonly isApp: boolean;
  /** Where some file defines this key, that file says what the application is, and this is only a part. */
  readonly yieldsTo?: string;
  readonly before: readonly Runner[];
  /** Goes before the names of its routes. */
  readonly name: string;
}

export interface MountFact extends Fact {
  readonly kind: "mount";
  readonly router: string;
  readonly child: string;
  readonly prefix: string;
  readonly before: readonly Runner[];
  readonly name: string;
  /** Whether the prefix, or the name, takes the place of the child's own. */
  readonly replacesPrefix?: boolean;
  readonly replacesName?: boolean;
  /** It counts only where nothing but a test mounts the child otherwise. */
  readonly isFallback?: boolean;
  /** The routes under the child that do not get the prefix. */
  readonly exceptRoutes?: readonly RoutePattern[];
}

/** A `*` in the path stands for the rest. With no method, it is any. */
export interface RoutePattern {
  readonly method?: string;
  readonly path: string;
}

export interface RouteFact extends Fact {
  readonly kind: "route";
  readonly router: string;
  readonly method: string;
  readonly path: string;
  /** The last line of the code that registers it. */
  readonly endLine: number;
  readonly handlers: readonly Runner[];
  readonly inline: readonly Stretch[];
  readonly before: readonly Runner[];
  /** What does not run for it, though a router on the way has it. */
  readonly skips?: readonly Runner[];
  readonly name: string;
  /** More names for it, such as its action's, which take no router's name before them. */
  readonly aliases?: readonly string[];
  /** By parameter: the regular expression that it must fit, where the path does not hold that. */
  readonly shapes?: Readonly<Record<string, string>>;
  /** Where the router does not go by the order of lines: the route with the lesser one is tried first. None counts as 0. */
  readonly order?: number;
}

export interface MiddlewareFact extends Fact {
  readonly kind: "middleware";
  readonly router: string;
  /** It runs for the paths that start with this. */
  readonly prefix: string;
  readonly before: readonly Runner[];
  /** Whether it runs only for what is added to the router after it. */
  readonly isOrdered: boolean;
  /** Whether the prefix is the whole path. */
  readonly isWhole?: boolean;
  readonly method?: string;
  readonly exceptRoutes?: readonly RoutePattern[];
}

export interface RequestFact extends Fact {
  readonly kind: "request";
  readonly method: string;
  readonly url: string;
  /** The routers that the client was made for, if any. */
  readonly apps: readonly string[];
  /** Set where the code only writes the URL, for someone else to request. */
  readonly isMention?: boolean;
  /** Set for a page's link or form, which requests nothing until someone follows it. */
  readonly isOffer?: boolean;
}

/** Gives its value to the texts that wait for this key, such as a setting. */
export interface DefinitionFact extends Fact {
  readonly kind: "definition";
  readonly key: string;
  readonly text: string;
  /** Set for an application's setting, which says nothing of another repository's. */
  readonly isLocal?: boolean;
}

/**
 * A key is a rule's word and a name, as in `grpc shop.Carts/Add`. A symbol of a schema may `declare` it, code `serves` it,
 * and other code `consumes` it. With `runs`, the framework runs that code for the enclosing symbol, and the key is a label.
 */
export interface KeyFact extends Fact {
  readonly kind: "declares" | "serves" | "consumes" | "runs";
  readonly key: string;
  readonly runners: readonly Runner[];
  /** Set where code declares it, as a class does its fields. Where a schema declares it too, that code serves it. */
  readonly isCode?: boolean;
  /** Set where the key means one thing wherever it is declared, so that several declarations are copies. */
  readonly isGlobal?: boolean;
  /** Set where the enclosing symbol is itself the code, and so must change with what it implements. */
  readonly isOwn?: boolean;
  /** Of a type: the keys of those whose members it has too. A member's key is its type's, a dot and its name. */
  readonly bases?: readonly string[];
  /** Of a member: the key of its type. */
  readonly type?: string;
  /** Of a consumer: the members that lead on from the key, each from the type of the one before. The last must be declared. */
  readonly members?: readonly string[];
  /** Of a consumer: the kind of its link, if that is not `requests`. With `runners`, those are its targets. */
  readonly as?: ReferenceKind;
}

/** Something is sent, or code waits for it: an event, a signal, a message or a job. Every listener that fits runs. */
export interface EventFact extends Fact {
  readonly kind: "emits" | "listens";
  /** A rule's word and a name, as in `event order.paid`. */
  readonly label: string;
  /** A sender and a listener fit where they share one. A text may have gaps, and an object counts as each of its types. */
  readonly keys: readonly string[];
  /** What it is sent through, such as one emitter. Missing where any will do, and empty where that matters and is not known. */
  readonly channels?: readonly string[];
  readonly runners: readonly Runner[];
  /** Of a listener: the anonymous function that is written in the call. */
  readonly inline?: Stretch;
  /** Set where it leaves the process, so that another project or language may take it. */
  readonly isRemote?: boolean;
}

/** The enclosing symbol renders, extends or includes the templates among `runners`. */
export interface RenderFact extends Fact {
  readonly kind: "renders";
  /** As it was written, with gaps. */
  readonly name: string;
  readonly runners: readonly Runner[];
  /** The id of the call, by which the facts of a wrapper's callers name it. */
  readonly call?: string;
  readonly isGuess?: boolean;
}

/** A binding under this token may be for any, so that no other is certain. */
export const ANY_TOKEN = "*";

/** A container gives something for each of these tokens. With no `type` and no `alias`, its class is not known. */
export interface BindingFact extends Fact {
  readonly kind: "binds";
  readonly tokens: readonly string[];
  /** Indexes into `targets`: its class, and the function that makes it. */
  readonly type?: number;
  readonly factory?: number;
  /** The token that its class is. */
  readonly self?: string;
  /** Each method of its class, followed by those that it overrides. */
  readonly members: readonly { readonly name: string; readonly runners: readonly number[] }[];
  /** It gives what a place with these tokens gets. */
  readonly alias?: readonly string[];
  /** The names and qualifiers that it answers to. */
  readonly names?: readonly string[];
  /** The highest is taken, unless that `isConditional`. None counts as 0. */
  readonly rank?: number;
  readonly isConditional?: boolean;
  /** The mode that it is there for. A place of the same mode gets none of another. */
  readonly mode?: string;
  readonly scope?: string;
  readonly isExported?: boolean;
}

/** A parameter, a field or a call asks a container for something. With `member`, that is called on what it gets. */
export interface InjectionFact extends Fact {
  readonly kind: "injects";
  readonly name: string;
  /** The first that has a binding counts. */
  readonly tokens: readonly string[];
  /** A binding must have all of these names. `hint` is one that only settles a tie, unless `isHintFirst`. */
  readonly qualifiers?: readonly string[];
  readonly hint?: string;
  readonly isHintFirst?: boolean;
  readonly mode?: string;
  /** It gets a list of all that fit. */
  readonly isEvery?: boolean;
  /** The class that it is in. What `isPassed` to a constructor is the container's only if no production code calls that. */
  readonly holder?: string;
  readonly isPassed: boolean;
  readonly member?: { readonly name: string; readonly runner?: number };
}

/** A module or component with bindings of its own, for the classes that it holds. */
export interface ScopeFact extends Fact {
  readonly kind: "scope";
  readonly scope: string;
  readonly holds: readonly string[];
  readonly imports: readonly string[];
}

/** Code passes its own arguments to a class's constructor. */
export interface ConstructionFact extends Fact {
  readonly kind: "constructs";
  readonly type: string;
}

/** One step of a migration. */
export interface SchemaChange {
  readonly change: "create" | "alter" | "rename" | "drop";
  readonly table: string;
  /** The schema or the connection that the table is written with. */
  readonly database?: string;
  /** The column, unless the step is about the table itself. */
  readonly member?: string;
  /** The new name. */
  readonly to?: string;
}

export interface SchemaFact extends Fact, SchemaChange {
  readonly kind: "schema";
  readonly endLine?: number;
  /** Set in a file that holds the whole schema as it is now. */
  readonly isSnapshot?: boolean;
}

/** The symbol of a model or a field, which may lie in another file than the fact. */
export interface DataSite extends Pick<Fact, "line" | "column" | "from"> {
  readonly path: string;
  /** An index into `targets`. */
  readonly target: number;
}

interface MappingFact extends Fact {
  /** The id of the model's declaration, or one of its aliases. */
  readonly model: string;
  readonly site?: DataSite;
  /** Set where the name of the table or the column is a convention's. */
  readonly isDefault?: boolean;
}

export interface ModelFact extends MappingFact {
  readonly kind: "model";
  readonly table?: string;
  /** The schema or the connection that it names. */
  readonly database?: string;
  readonly bases?: readonly string[];
  readonly aliases?: readonly string[];
}

export interface FieldFact extends MappingFact {
  readonly kind: "field";
  readonly name: string;
  /** Its column. */
  readonly member?: string;
  /** Of a relation: the other model. */
  readonly to?: string;
}

export interface QueryFact extends Fact {
  readonly kind: "query";
  readonly access: "reads" | "writes";
  /** It is about a model, or else about the first of these tables that has the column. */
  readonly model?: string;
  readonly tables?: readonly string[];
  /** For each table, the schema that it is written with or "". Missing where none has one. */
  readonly databases?: readonly string[];
  /** Fields, each of the model that the one before leads to. Empty for the table itself. */
  readonly path: readonly string[];
  /** Set where it takes every column without naming them. */
  readonly isWhole?: boolean;
  readonly isInferred?: boolean;
  /** Set for one that is left out where its symbol has the same link already. */
  readonly isSpare?: boolean;
}

/** Says that a rule of the user's has matched a call in the file. */
export interface MatchFact extends Fact {
  readonly kind: "matches";
  readonly rule: string;
}

/** The space of environment variables. */
export const ENVIRONMENT = "env";

/** An environment variable or a key of configuration. It never holds the value. */
export interface SettingFact extends Fact {
  readonly kind: "setting";
  readonly access: "declares" | "reads" | "writes";
  /** Keys meet only within one space, which is a rule's word for a library's files. */
  readonly space: string;
  readonly key: string;
  /** Of a declaration that has text of its own. */
  readonly endLine?: number;
  /** Of a declaration: the folder of its application. Of several, that with the lowest `rank` is the main one. */
  readonly root?: string;
  readonly rank?: number;
  /** A weak use makes no setting, and a weak declaration counts only where a key of its file is used. */
  readonly isWeak?: boolean;
  /** Set where the library also takes the key from a variable: of that very name, or one with its letters. */
  readonly takesEnvironment?: "same" | "alike";
  /** Where it stands, if that is in another file. */
  readonly site?: DataSite;
}

export type WiringFact =
  | MatchFact
  | SettingFact
  | SchemaFact
  | ModelFact
  | FieldFact
  | QueryFact
  | BindingFact
  | InjectionFact
  | ScopeFact
  | ConstructionFact
  | RenderFact
  | EventFact
  | RouterFact
  | MountFact
  | RouteFact
  | MiddlewareFact
  | RequestFact
  | DefinitionFact
  | KeyFact;
