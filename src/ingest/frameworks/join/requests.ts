// Finds the routes that a request reaches, as their routers would.
import { groupBy } from "../../../base/group-by.js";
import { ANY_METHOD } from "../../../graph/links.js";
import { type Fit, RouteTree, TYPED_GRADE, urlOfPath, withShapes } from "../../../graph/route-paths.js";
import { addTo } from "../../bind/unit.js";
import { GAP } from "../../bind/values/value.js";
import { fillLateParts, routeNameIn } from "../core/late-text.js";
import { type AllFacts, type Entry, nearest, type WiredFile } from "./facts.js";
import { comesBefore, type Placed } from "./routes.js";
import { hostOf, serviceOfHost, servicesOf, splitUrl } from "./urls.js";

export interface Reach {
  /** `unknown` is a request that may reach any route, and `elsewhere` one that reaches none of the workspace's. */
  readonly outcome: "certain" | "likely" | "doubtful" | "unknown" | "elsewhere";
  readonly routes: readonly Placed[];
  /** Those that take the request if an unknown part is not what the parameters of `routes` ask for. */
  readonly others?: readonly Placed[];
  /** Set where each of the routes fits well, and the doubt is only which of them is meant. */
  readonly isTie?: boolean;
  /** The name by which it asks for a route, where none has that name. */
  readonly unknownName?: string;
}

const UNKNOWN: Reach = { outcome: "unknown", routes: [] };
const ELSEWHERE: Reach = { outcome: "elsewhere", routes: [] };
/** A request that may mean more routes than this says nothing. */
const MAX_DOUBTS = 24;
const GLUED_GAP = new RegExp(`(?<=\\w)${GAP}$`);
/** A host that is unknown, this machine, a container's name or kept for tests. */
const OWN_HOST = new RegExp(
  `^(?:[^.]*|127\\.0\\.0\\.1|0\\.0\\.0\\.0|(?:[\\w-]+\\.)*(?:localhost|local|test|internal|svc))(?::.*)?$`,
);

export class RequestMatcher {
  private readonly tree = new RouteTree<Placed>();
  private readonly byName: Map<string, Placed[]>;
  private readonly byPlace: Map<string, Placed[]>;
  private readonly routers = new Set<string>();
  private readonly services = new Set<string>();
  /** Those that serve any route. */
  private readonly repositories = new Set<string | undefined>();
  private readonly knownFits = new Map<string, Fit<Placed>[]>();

  constructor(
    private readonly facts: AllFacts,
    routes: readonly Placed[],
  ) {
    for (const route of routes) {
      const path = route.routing.hasSubtrees ? route.path.replace(/\/$/, "/*") : route.path;
      for (const shaped of withShapes(path, route.entry.fact.shapes).map((one) => one + (route.routing.ending ?? "")))
        this.tree.add(route.routing.ignoresCase ? shaped.toLowerCase() : shaped, route);
      for (const id of route.routers) this.routers.add(id);
      for (const service of servicesOfRoute(route)) this.services.add(service);
      if (!route.way[0].isTest) this.repositories.add(route.way[0].file.repository);
    }
    this.byPlace = groupBy(routes, placeOf);
    this.byName = groupBy(
      routes.filter(({ name }) => name),
      ({ name }) => name,
    );
    for (const route of routes) for (const alias of route.entry.fact.aliases ?? []) addTo(this.byName, alias, route);
  }

  reachOf(request: Entry<"request">): Reach {
    const settled = this.facts.settle(request.fact.url, request.file);
    let named: readonly Placed[] | undefined;
    let lastName: string | undefined;
    const url = fillLateParts(settled, (key) => {
      const name = routeNameIn(key)!;
      if (name.includes(GAP)) return GAP;
      lastName = name;
      named = this.routesNamed(name, request);
      return named.length ? urlOfPath(named[0].path) : GAP;
    });
    const { origin, path } = splitUrl(url);
    if (origin && !request.fact.apps.length && !OWN_HOST.test(origin)) return ELSEWHERE;
    if (!named) {
      const reach = this.reachOfPath(request, path, origin !== undefined);
      if (request.fact.apps.length) return reach;
      const host = hostOf(origin);
      if (host) return this.onService(reach, serviceOfHost(host));
      return origin?.includes(GAP) ? onUnknownServer(reach, request, origin, path) : reach;
    }
    if (!named.length) return { ...ELSEWHERE, unknownName: lastName };
    // A name stands for a path, which other methods may share. What follows it may lead on to another route.
    const isWhole = path.replace(new RegExp(`^${GAP}|/$`, "g"), "") === urlOfPath(named[0].path).replace(/\/$/, "");
    const taking = (routes: readonly Placed[]): Placed[] => routes.filter((route) => takes(route, request.fact.method));
    let own = isWhole ? taking(named) : [];
    if (isWhole && !own.length) own = taking(this.byPlace.get(placeOf(named[0]))!).slice(0, 1);
    if (!own.length) return this.reachOfPath(request, path, true);
    return this.chooseNamed(request, own);
  }

  /** A host that is named like one of several services chooses among their routes, and speaks against any other's. */
  private onService(reach: Reach, service: string): Reach {
    if (!reach.routes.length || !this.services.has(service)) return reach;
    const own = reach.routes.filter((route) => servicesOfRoute(route).includes(service));
    if (own.length === reach.routes.length) return reach;
    // It may be a gateway, which passes the request on.
    if (!own.length) return { outcome: "doubtful", routes: reach.routes };
    const isOne = reach.isTie && new Set(own.map(({ entry }) => entry)).size === 1;
    return { outcome: isOne ? "likely" : "doubtful", routes: own };
  }

  private chooseNamed({ fact }: Entry<"request">, all: readonly Placed[]): Reach {
    // A URL that is only written down is one to go to.
    const pages = fact.isMention && fact.method === ANY_METHOD ? all.filter((route) => takes(route, "GET")) : [];
    const routes = pages.length ? pages : all;
    if (routes.every(({ path }) => path === routes[0].path)) return { outcome: "certain", routes };
    const handlers = routes.map(({ entry }) => this.facts.targetsOf(entry.fact.handlers, entry.file).join());
    if (new Set(handlers).size > 1) return { outcome: "doubtful", routes };
    // The arguments choose between paths with more and fewer parameters. Among the same, the last one has the name.
    const alike = groupBy(routes, ({ path }) => urlOfPath(path).split(GAP).length);
    return {
      outcome: "likely",
      routes: [...alike.values()].flatMap((same) => same.filter(({ path }) => path === same.at(-1)!.path)),
    };
  }

  /** Of the nearest application that has the name. */
  private routesNamed(name: string, request: Entry<"request">): readonly Placed[] {
    const isRelative = name.startsWith(".");
    const all = isRelative
      ? [...this.byName].flatMap(([whole, routes]) => (`.${whole}`.endsWith(name) ? routes : []))
      : (this.byName.get(name) ?? []);
    const seen = this.visibleTo(request, all, (route) => route);
    const near = nearest(
      seen.map((route) => ({ ...route.entry, route })),
      request.file,
    ).map(({ route }) => route);
    return isRelative ? near : seen.filter(({ routers }) => near.some((other) => other.routers[0] === routers[0]));
  }

  private reachOfPath(request: Entry<"request">, path: string, hasOrigin: boolean): Reach {
    const hasUnknownBase = !hasOrigin && !path.startsWith("/");
    const known = hasUnknownBase && path.startsWith(GAP) ? path.slice(1) : path;
    const isBlank = !known.replaceAll(GAP, "").replaceAll("/", "");
    if (isBlank && (hasUnknownBase ? path !== "" : path.includes(GAP))) return UNKNOWN;
    if (!path && !hasOrigin) return ELSEWHERE;
    const fitting = (gapsAreAnything: boolean, startsAnywhere: boolean): Fit<Placed>[] => {
      const key = `${Number(gapsAreAnything)}${Number(startsAnywhere)}${known}`;
      if (!this.knownFits.has(key)) this.knownFits.set(key, this.tree.find(known, { gapsAreAnything, startsAnywhere }));
      // That a catch-all takes a URL with gaps says nothing, since the gaps may hold another route's steps.
      const isTelling = ({ route, literals, specificity }: Fit<Placed>): boolean =>
        literals > 0 ||
        (!hasUnknownBase &&
          !gapsAreAnything &&
          route.path.startsWith("/") &&
          !(known.includes(GAP) && specificity.includes("4")));
      const fits = this.knownFits.get(key)!.filter((fit) => isTelling(fit) && takes(fit.route, request.fact.method));
      return this.visibleTo(request, fits, ({ route }) => route);
    };
    // Some routers tell `/a` from `/a/`. Where only the other is there, they redirect to it.
    const isSameEnd = ({ route }: Fit<Placed>): boolean => route.path.endsWith("/") === known.endsWith("/");
    const all = fitting(false, false);
    // In `/files${rest}`, the gap may start with a slash of its own.
    const apart = known.replace(GLUED_GAP, `/${GAP}`);
    const literals = (fits: readonly Fit<Placed>[]): number => Math.max(0, ...fits.map((fit) => fit.literals));
    if (apart !== known && literals(this.tree.find(apart)) > literals(this.tree.find(known)))
      return this.reachOfPath(request, path.replace(GLUED_GAP, `/${GAP}`), hasOrigin);
    const sure = all.filter(
      (fit) =>
        !fit.route.routing.concatenates ||
        isSameEnd(fit) ||
        !all.some((other) => isSameEnd(other) && other.literals >= fit.literals),
    );
    if (sure.length) {
      const reach = this.choose(request, sure, known.includes(GAP) || hasUnknownBase);
      return reach.outcome === "likely" && known.includes(GAP) ? { ...reach, others: fallbacksOf(reach.routes[0], sure) } : reach;
    }
    const ends = hasUnknownBase ? fitting(false, true) : [];
    // A server's own requests with an unknown base mostly go to other servers.
    const isClient =
      request.isTest ||
      ends.every(
        ({ route }) =>
          route.entry.file.family !== request.file.family ||
          route.entry.file.project !== request.file.project ||
          topFolderOf(route.entry.file) !== topFolderOf(request.file),
      );
    const best = ends.filter(({ literals }) => ends.every((other) => other.literals <= literals));
    if (isClient && new Set(best.map(({ route }) => route.path)).size === 1) return this.choose(request, best, true);
    const doubts = [
      ...new Set([...ends, ...(known.includes(GAP) ? fitting(true, hasUnknownBase) : [])].map(({ route }) => route)),
    ];
    return doubts.length > MAX_DOUBTS ? UNKNOWN : doubts.length ? { outcome: "doubtful", routes: doubts } : ELSEWHERE;
  }

  /** Each application takes one route. With no method, it is one for each method. */
  private choose(request: Entry<"request">, fits: readonly Fit<Placed>[], isInferred: boolean): Reach {
    const rooted = fits.filter(({ route }) => route.path.startsWith("/"));
    const byApp = groupBy(rooted.length ? rooted : fits, ({ route }) => route.routers[0]);
    const taken = [...byApp.values()].flatMap((rivals) => {
      // A constraint is there to let a later route have the words that it spells out.
      const [best] = rivals
        .filter(({ route, literals }) => !isConstrained(route) || rivals.every((other) => other.literals <= literals))
        .sort(byPrecedence);
      const twins = rivals.filter(
        ({ route }) => route.path === best.route.path && route.entry.fact.method !== best.route.entry.fact.method,
      );
      const isTied = (fit: Fit<Placed>): boolean => fit.route.path === best.route.path && !byPrecedence(fit, best);
      const tied = best.route.routing.hasConditions ? rivals.filter(isTied) : [best];
      return (request.fact.method === ANY_METHOD ? [...tied, ...twins] : tied).map(({ route }) => route);
    });
    const near = request.isTest
      ? nearest(
          taken.map((route) => ({ ...route.entry, route })),
          request.file,
        ).map(({ route }) => route)
      : taken;
    const isOne = new Set(near.map(({ entry }) => entry)).size === 1;
    return { outcome: !isOne ? "doubtful" : isInferred || !rooted.length ? "likely" : "certain", routes: near, isTie: !isOne };
  }

  /** A client that was made for an application sees its routes alone. Any other sees no test's routes but its own file's. */
  private visibleTo<T>({ fact, file, isTest }: Entry<"request">, all: readonly T[], routeOf: (item: T) => Placed): T[] {
    const apps = fact.apps.filter((id) => this.routers.has(id));
    if (apps.length) return all.filter((item) => routeOf(item).routers.some((id) => apps.includes(id)));
    // A page's link, a redirect and a test mean the repository's own routes, if it has any and they name no server.
    const isForOwn = (fact.isMention || fact.isOffer || isTest) && !hostOf(splitUrl(fact.url).origin);
    if (file.repository && isForOwn && this.repositories.has(file.repository))
      all = all.filter((item) => routeOf(item).way[0].file.repository === file.repository);
    const isOfTests = (item: T): boolean => routeOf(item).way.some((entry) => entry.isTest);
    const seen = all.filter((item) => !isOfTests(item) || routeOf(item).way.some((entry) => entry.file === file));
    return seen.length || !isTest ? seen : [...all];
  }
}

/** A route is served by the application that mounts it, wherever it is written. */
const servicesOfRoute = ({ way }: Placed): string[] => servicesOf(way[0].file);
const topFolderOf = ({ path, repository }: WiredFile): string =>
  path.split("/", (repository?.split("/").length ?? 0) + 1).join("/");

const placeOf = ({ routers, path }: Placed): string => `${routers[0]} ${path}`;

/** Every server has a root, so only a test that lies beside the route means that one. An unknown host may hold the path too. */
function onUnknownServer(reach: Reach, { isTest, file }: Entry<"request">, host: string, path: string): Reach {
  const isBeside = ({ entry }: Placed): boolean => file.path.startsWith(entry.file.path.replace(/(?:[^/]*\/)?[^/]*$/, ""));
  if (path ? path === "/" && !(isTest && reach.routes.every(isBeside)) : host.endsWith(GAP)) return UNKNOWN;
  return host.startsWith(GAP) && reach.outcome === "certain" ? { ...reach, outcome: "likely" } : reach;
}

/** The routes that differ from one with a typed parameter in no more than their parameters. */
function fallbacksOf(taken: Placed, fits: readonly Fit<Placed>[]): Placed[] {
  const shape = urlOfPath(taken.path);
  const isTyped = fits.some(({ route, specificity }) => route === taken && specificity.includes(TYPED_GRADE));
  return (isTyped ? fits : []).map(({ route }) => route).filter(({ path }) => path !== taken.path && urlOfPath(path) === shape);
}

function isConstrained({ path, entry }: Placed): boolean {
  return [...path.matchAll(/[{:](\w+)/g)].some(([, name]) => Object.hasOwn(entry.fact.shapes ?? {}, name));
}

function takes({ entry }: Placed, method: string): boolean {
  const own = entry.fact.method;
  return own === method || own === ANY_METHOD || method === ANY_METHOD || (method === "HEAD" && own === "GET");
}

function byPrecedence(a: Fit<Placed>, b: Fit<Placed>): number {
  const bySpecificity = Number(a.specificity > b.specificity) - Number(a.specificity < b.specificity);
  const byMethod = Number(a.route.entry.fact.method === ANY_METHOD) - Number(b.route.entry.fact.method === ANY_METHOD);
  if (!a.route.routing.takesFirst) return bySpecificity || byMethod;
  const byOrder = (a.route.entry.fact.order ?? 0) - (b.route.entry.fact.order ?? 0);
  if (byOrder) return byOrder;
  const at = a.route.way.findIndex((entry, index) => entry !== b.route.way[index]);
  const [first, second] = [a.route.way[at], b.route.way[at]];
  // The order between files is not known.
  if (!first || first.file !== second?.file) return bySpecificity || byMethod;
  return comesBefore(first, second) ? -1 : 1;
}
