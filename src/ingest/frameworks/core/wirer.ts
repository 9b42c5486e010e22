// What rules write to. It turns values into the plain facts of one file's wiring.
import { ANY_METHOD } from "../../../graph/links.js";
import type {
  DefinitionFact,
  EventFact,
  KeyFact,
  MiddlewareFact,
  RouteFact,
  RoutePattern,
  Runner,
  Stretch,
  SymbolTarget,
  Wiring,
  WiringFact,
} from "../../../graph/wiring.js";
import { projectRootOf, projectOf, repositoryOf } from "../../bind/sight.js";
import type { Rendering } from "../../bind/templates/given.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { flatten, GAP, hasGap, isSupplied, PARAMETER_GAP, text, textsOf, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike } from "../../facts/facts.js";
import type { Framework } from "./framework.js";
import { idOfCall, idOfDecl, lastLineOf, type Place, placeOfCall, placeOfDecl, symbolAround } from "./places.js";
import { picked } from "./picks.js";
import type { RuleBook } from "./rule-book.js";
import { runnersOf } from "./runners.js";

/** A string is a text, and where code is wanted, a key that some file serves. Of several, each counts. */
export type Given = Value | string | undefined | readonly Given[];
/** A string is a router's id, and a call or a declaration stands for the router that it makes or holds. */
export type Router = Value | string | Call | Decl | undefined;

/** Where facts are being made, and on whose behalf. */
export interface Occasion {
  readonly framework: Framework;
  readonly place: Place;
  /** The call in the file that is being read, which may be a wrapper's. */
  readonly call?: Call;
  readonly annotated?: Decl;
  readonly fills?: string;
  readonly isTentative?: boolean;
}

type Fields<Fact extends WiringFact = WiringFact> = Fact extends unknown
  ? Omit<Fact, "framework" | "line" | "column" | "from">
  : never;

export class Wirer {
  readonly facts: WiringFact[] = [];
  readonly renderings: Rendering[] = [];
  /** The call that a rule is being applied to, which may lie in a wrapper. */
  reading: Call | undefined = undefined;
  /** The parameters that were taken for routers. */
  readonly routerParameters = new Set<Decl>();
  private occasion!: Occasion;
  private readonly targets = new Map<Decl, number>();
  private readonly applications = new Set<string>();
  private readonly typedHolders = new Set<Decl>();

  constructor(
    readonly unit: Unit,
    readonly values: Values,
    readonly book: RuleBook,
  ) {}

  /** The declaration that the matched annotation or decorator stands on. */
  get annotated(): Decl | undefined {
    return this.occasion.annotated;
  }

  get current(): Occasion {
    return this.occasion;
  }

  get isTentative(): boolean {
    return this.occasion.isTentative === true;
  }

  on(occasion: Occasion, body: () => void): void {
    const outer = this.occasion;
    this.occasion = occasion;
    body();
    this.occasion = outer;
  }

  /** Makes the facts of `body` at another call or declaration of this file. Of another file, it changes nothing. */
  at(where: Call | Decl, body: () => void): void {
    if (where.unit !== this.unit) return body();
    const isCall = "node" in where;
    this.on(
      { ...this.occasion, place: isCall ? placeOfCall(where) : placeOfDecl(where), call: isCall ? where : undefined },
      body,
    );
  }

  router(
    router: Router,
    {
      prefix,
      before,
      name,
      yieldsTo,
      isApp,
    }: { prefix?: Given; before?: Given; name?: Given; yieldsTo?: string; isApp?: boolean } = {},
  ): void {
    for (const id of this.idsOf(router)) {
      for (const path of pathsOf(prefix))
        this.add(
          {
            kind: "router",
            router: id,
            prefix: path,
            isApp: isApp ?? false,
            yieldsTo,
            before: this.runners(before),
            name: nameOf(name),
          },
          path,
        );
    }
  }

  mount(
    child: Router,
    parent: Router,
    {
      prefix,
      before,
      name,
      ...more
    }: {
      prefix?: Given;
      before?: Given;
      name?: Given;
      replacesPrefix?: boolean;
      replacesName?: boolean;
      isFallback?: boolean;
      exceptRoutes?: readonly RoutePattern[];
    } = {},
  ): void {
    // A router that is passed in to be mounted is mounted again for each caller.
    const passed = parametersAmong(child);
    const children = passed.length ? passed.map(idOfDecl) : this.idsOf(child);
    for (const router of children.length ? this.idsOrUnknown(parent) : []) {
      for (const id of children.filter((other) => other !== router)) {
        for (const path of pathsOf(prefix))
          this.add(
            { kind: "mount", router, child: id, prefix: path, before: this.runners(before), name: nameOf(name), ...more },
            passed.length ? PARAMETER_GAP : path,
          );
      }
    }
  }

  route(
    router: Router,
    route: { method: Given; path: Given; handler: Given; before?: Given; name?: Given } & { skips?: Given } & Pick<
        RouteFact,
        "aliases" | "shapes" | "order"
      >,
  ): void {
    const { framework, place, call, annotated, isTentative } = this.occasion;
    const { inner, wrappers } = runnersOf(valueOf(route.handler), framework.runs ?? [], this.values);
    const paths = pathsOf(route.path);
    if (isTentative && !(inner.length && paths.every((path) => !path || path.startsWith("/")))) return;
    const earlier = runnersOf(valueOf(route.before), framework.runs ?? [], this.values);
    const before = [...earlier.inner, ...earlier.wrappers, ...wrappers];
    const isInline = (decl: Decl): boolean => decl.kind === "lambda" && decl.unit === this.unit && !isNamedElsewhere(decl, place);
    const inline = [...before, ...inner]
      .filter(isInline)
      .map(({ line, column, endLine }): Stretch => ({ line, column, endLine }));
    const isPassed = parametersAmong(valueOf(route.handler)).length > 0;
    const ownEnd = call && !annotated ? lastLineOf(call) : place.line;
    const common = {
      kind: "route",
      endLine: Math.max(
        ownEnd,
        ...inline.filter(({ line }) => line >= place.line && line <= ownEnd + 1).map(({ endLine }) => endLine),
      ),
      handlers: [...keysOf(route.handler), ...this.numbers(inner.filter((decl) => !isInline(decl)))],
      inline,
      before: [...keysOf(route.before), ...this.numbers(before.filter((decl) => !isInline(decl)))],
      skips: route.skips ? this.runners(route.skips) : undefined,
      name: nameOf(route.name),
      aliases: route.aliases,
      shapes: route.shapes,
      order: route.order,
    } as const;
    for (const id of this.idsOrUnknown(router)) {
      for (const path of paths)
        for (const method of methodsOf(route.method))
          this.add({ ...common, router: id, method: plain(method), path }, isPassed ? PARAMETER_GAP : path + method);
    }
  }

  middleware(
    router: Router,
    {
      before,
      prefix,
      isOrdered = false,
      ...more
    }: { before: Given; prefix?: Given } & Partial<Pick<MiddlewareFact, "isOrdered" | "isWhole" | "method" | "exceptRoutes">>,
  ): void {
    const runners = this.runners(before);
    // What a function puts on its caller's router also runs for the caller's routes.
    const isPassed = parametersAmong(router).length > 0;
    for (const id of runners.length ? this.idsOf(router) : []) {
      for (const path of pathsOf(prefix))
        this.add(
          { kind: "middleware", router: id, prefix: path, before: runners, isOrdered, ...more },
          isPassed ? PARAMETER_GAP : path,
        );
    }
  }

  request({
    method,
    url,
    base,
    app,
    isMention,
    isOffer,
  }: {
    method: Given;
    url: Given;
    base?: Given;
    app?: Router;
    isMention?: boolean;
    isOffer?: boolean;
  }): void {
    const apps = this.idsOf(app);
    for (const own of url === undefined ? [GAP] : pathsOf(url)) {
      const isWhole = /^[a-z]+:\/\//i.test(own);
      for (const start of isWhole ? [""] : pathsOf(base)) {
        const whole = start && own ? `${start.replace(/\/$/, "")}/${own.replace(/^\//, "")}` : start + own;
        for (const verb of methodsOf(method))
          this.add({ kind: "request", method: plain(verb), url: whole, apps, isMention, isOffer }, whole + verb);
      }
    }
  }

  /** Gives the texts that wait for a key their value. See `late`. */
  define(key: string, value: Given, more: Pick<DefinitionFact, "isLocal"> = {}): void {
    for (const content of pathsOf(value)) if (content !== GAP) this.add({ kind: "definition", key, text: content, ...more });
  }

  /** A symbol of this file stands for the key: consumers lead to it, and it leads to the code that serves it. */
  declare(key: string, decl: Decl, more: Pick<KeyFact, "isCode" | "isGlobal" | "bases" | "type"> = {}): void {
    this.addAt(decl, { kind: "declares", key, isOwn: more.isCode, ...more });
  }

  /** A symbol of this file serves the key. */
  implement(key: string, decl: Decl): void {
    this.addAt(decl, { kind: "serves", key, isOwn: true });
  }

  serve(key: string, code: Given): void {
    const runners = this.runners(code);
    const [only] = runners.length === 1 ? flatten(valueOf(code)) : [];
    const isOwn = only?.kind === "declared" && !only.origin && only.decl.unit === this.unit && only.decl.symbol > 0;
    if (isOwn && isFunctionLike(only.decl) && typeof runners[0] === "number") this.implement(key, only.decl);
    else if (runners.length) this.add({ kind: "serves", key, runners });
  }

  /** The framework runs this code on behalf of the symbol that the call stands in. */
  runs(label: string, code: Given): void {
    const runners = this.runners(code);
    if (runners.length) this.add({ kind: "runs", key: label, runners });
  }

  /** A rule that knows the `targets` itself gives the key only as a label. */
  consume(key: string, { targets, ...more }: Pick<KeyFact, "members" | "as"> & { targets?: readonly Decl[] } = {}): void {
    const runners = this.numbers(targets ?? []);
    if (runners.length || !targets) this.add({ kind: "consumes", key, runners, ...more }, key);
  }

  /** See `templates.ts`. */
  renders(name: string, templates: readonly Decl[], isGuess?: boolean): void {
    const { call } = this.occasion;
    if (templates.length || name.includes(PARAMETER_GAP) || this.occasion.fills)
      this.add({ kind: "renders", name, runners: this.numbers(templates), call: call && idOfCall(call), isGuess }, name);
  }

  /** See `events.ts`. An anonymous listener that is not written in the call counts as the symbol that it is written in. */
  event(fact: Omit<Fields<EventFact>, "runners">, code?: Given): void {
    const { inner, wrappers } = runnersOf(valueOf(code), this.occasion.framework.runs ?? [], this.values);
    const { place } = this.occasion;
    const own = inner.find(
      (decl) =>
        decl.kind === "lambda" && decl.unit === this.unit && decl.line >= place.line && symbolAround(decl).symbol === place.from,
    );
    // A script may take its messages at its top level.
    const files = flatten(valueOf(code)).flatMap((value) => (value.kind === "declared" && !value.decl.index ? [value.decl] : []));
    const inline = own && { line: own.line, column: own.column, endLine: own.endLine };
    const runners = [
      ...keysOf(code),
      ...this.numbers([...wrappers, ...inner, ...files].filter((decl) => decl !== own).map(symbolAround)),
    ];
    const isPassed = parametersAmong(valueOf(code)).length > 0;
    if (fact.kind === "emits" || runners.length || inline || isPassed)
      this.add({ ...fact, runners, inline }, isPassed ? PARAMETER_GAP : fact.keys.join());
  }

  /** The id of the one router that a framework keeps for a whole project, where routes need not name it. */
  application(root: string = projectRootOf(this.values.binder, this.unit)): string {
    const id = `${this.occasion.framework.name} ${root}`;
    if (!this.applications.has(id)) this.router(id, { isApp: true });
    this.applications.add(id);
    return id;
  }

  /** Whether a value is a router of any framework that is on. */
  isRouter(value: Value): boolean {
    return this.book.routerType(value, this.values) !== undefined;
  }

  /** None for a value that came from nowhere that is known. */
  idsOf(router: Router): string[] {
    if (router === undefined || typeof router === "string") return router ? [router] : [];
    if ("node" in router) return [idOfCall(router)];
    if ("index" in router) return [this.idOfHolder(router)];
    const all = flatten(router);
    // A part of a parameter is also the field that its type declares, which says more.
    const isVague = (value: Value): boolean =>
      value.kind === "opaque" && !value.holder && !value.names.length && isSupplied(value);
    const told = all.some((value) => this.isRouter(value)) ? all.filter((value) => !isVague(value)) : all;
    return [...new Set(told.flatMap((value) => this.idOfValue(value) ?? []))];
  }

  finish(): Wiring | undefined {
    const targets = [...this.targets.keys()].map(({ unit, symbol }): SymbolTarget => [unit.path, symbol]);
    if (!this.facts.length) return undefined;
    const { binder } = this.values;
    return {
      facts: this.facts,
      targets,
      project: projectOf(binder, this.unit)?.root,
      repository: repositoryOf(binder, this.unit) || undefined,
    };
  }

  /** What is added to a router of unknown origin is still shown, under an unknown prefix. */
  private idsOrUnknown(router: Router): string[] {
    const ids = this.idsOf(router);
    if (ids.length || this.isTentative) return ids;
    const { line, column } = this.occasion.place;
    const id = `${this.unit.path}:${line}:${column}`;
    const isApp =
      typeof router === "object" &&
      !("unit" in router) &&
      flatten(router).some((value) => this.book.routerType(value, this.values)?.isApp);
    if (isApp) this.router(id, { isApp });
    return [id];
  }

  private idOfValue(value: Value): string | undefined {
    if (value.kind === "declared") return idOfDecl(value.decl);
    if (value.kind !== "opaque" && value.kind !== "instance") return undefined;
    if (value.origin) return this.idOfMade(value, value.origin);
    const { holder } = value;
    if (!holder)
      return value.kind === "instance"
        ? idOfDecl(value.decl)
        : value.receiver?.kind === "opaque"
          ? this.idOfValue(value.receiver)
          : undefined;
    const id = this.idOfHolder(holder);
    const type = this.typedHolders.has(holder) ? undefined : this.book.routerType(value, this.values);
    this.typedHolders.add(holder);
    if (type) this.on({ ...this.occasion, framework: type.framework }, () => this.router(id, { isApp: type.isApp }));
    return id;
  }

  /** A function that only returns a new router gives each of its callers another one. */
  private idOfMade(value: Value, origin: Call): string {
    const caller = origin.passedOnBy;
    const match = caller ? this.book.matches(origin.names).find(({ rule }) => rule.router && !rule.router.under) : undefined;
    if (!caller || !match) return idOfCall(origin);
    const id = idOfCall(caller);
    if (this.applications.has(id)) return id;
    this.applications.add(id);
    const { prefix, before, name } = match.rule.router!;
    const isApp = this.book.routerType(value, this.values)?.isApp;
    this.on({ ...this.occasion, framework: match.framework }, () =>
      this.router(id, { prefix: picked(prefix, origin), before: picked(before, origin), name: picked(name, origin), isApp }),
    );
    return id;
  }

  private idOfHolder(holder: Decl): string {
    if (holder.kind === "parameter") this.routerParameters.add(holder);
    return idOfDecl(holder);
  }

  private runners(code: Given): Runner[] {
    const { inner, wrappers } = runnersOf(valueOf(code), this.occasion.framework.runs ?? [], this.values);
    return [...keysOf(code), ...this.numbers([...wrappers, ...inner])];
  }

  /** An anonymous function counts as the function or variable that it is written in. A library has no symbols. */
  numbers(decls: readonly Decl[]): number[] {
    return [...new Set(decls)].flatMap((decl) => {
      const target = symbolAround(decl);
      if (target.unit.isLibrary || (!target.index && decl.index)) return [];
      this.values.binder.touch(target);
      if (!this.targets.has(target)) this.targets.set(target, this.targets.size);
      return this.targets.get(target)!;
    });
  }

  private addAt(decl: Decl, fields: Omit<Fields<KeyFact>, "runners">): void {
    const outer = placeOfDecl(decl);
    const place = decl.symbol < 0 ? outer : { ...outer, from: decl.symbol };
    this.on({ ...this.occasion, place }, () => this.add({ ...fields, runners: this.numbers([decl]) }));
  }

  /** `supplied` holds the parts that a caller may fill in. */
  add(fields: Fields, supplied: string = ""): void {
    const { framework, place, call, fills, isTentative } = this.occasion;
    const opening = call && supplied.includes(PARAMETER_GAP) ? idOfCall(call) : undefined;
    this.facts.push({ ...fields, framework: framework.name, ...place, opening, fills, isTentative });
  }
}

/** Whether a lambda is part of a variable's value, as in `show = logged(() => …)`, which stands for it then. */
function isNamedElsewhere(lambda: Decl, place: Place): boolean {
  const { symbol, index, kind } = symbolAround(lambda);
  return index > 0 && symbol !== place.from && (kind === "constant" || kind === "variable" || kind === "field");
}

/** None unless it is nothing but a parameter's value. */
function parametersAmong(router: Router): Decl[] {
  const values = typeof router !== "object" || "unit" in router ? [] : flatten(router);
  const holders = values.map((value) => (value.kind === "opaque" && !value.origin ? value.holder : undefined));
  return holders.every((holder) => holder?.kind === "parameter") ? (holders as Decl[]) : [];
}

function itemsOf(given: Given): (Value | string)[] {
  return given === undefined ? [] : Array.isArray(given) ? given.flatMap(itemsOf) : [given as Value | string];
}

function valueOf(given: Given): Value {
  return { kind: "list", items: () => itemsOf(given).filter((item) => typeof item !== "string") };
}

function keysOf(given: Given): string[] {
  return itemsOf(given).filter((item) => typeof item === "string");
}

/** What is left out is empty. Each text of a list counts. */
function pathsOf(given: Given): string[] {
  const values = itemsOf(given).map((item) => (typeof item === "string" ? text(item) : item));
  const paths = values.flatMap((value) => (value.kind === "list" ? flatten(value) : [value])).flatMap(textsOf);
  return paths.length ? [...new Set(paths)] : [""];
}

function nameOf(given: Given): string {
  return pathsOf(given).find((name) => !hasGap(name)) ?? "";
}

/** A library's constant, such as `RequestMethod.POST` or `http.MethodPost`, goes by its name. */
function methodsOf(given: Given): string[] {
  const values = itemsOf(given).flatMap((item) => (typeof item === "string" ? [text(item)] : flatten(item)));
  const methods = values.map((value) => {
    if (value.kind === "text") return value.text.includes(PARAMETER_GAP) ? PARAMETER_GAP : value.text.toUpperCase();
    const name = value.kind === "opaque" && !value.holder ? (value.names[0] ?? value.member ?? "") : "";
    return isSupplied(value)
      ? PARAMETER_GAP
      : (/(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/.exec(name.toUpperCase())?.[0] ?? GAP);
  });
  const known = methods.filter((method) => method !== GAP);
  return known.length ? [...new Set(known)] : [ANY_METHOD];
}

function plain(method: string): string {
  return /^[A-Z]+$/.test(method) && method !== "ALL" ? method : ANY_METHOD;
}
