// Puts each route under the routers that it is mounted in, which gives it its full paths and all that runs on the way to it.
import { cached } from "../../../base/cached.js";
import { groupBy } from "../../../base/group-by.js";
import { ANY_METHOD, UNKNOWN_PART } from "../../../graph/links.js";
import type { RoutePattern } from "../../../graph/wiring.js";
import { GAP } from "../../bind/values/value.js";
import type { Routing } from "../core/framework.js";
import type { AllFacts, Entry, WiredFile } from "./facts.js";

/** A route at one of its places. */
export interface Placed {
  readonly entry: Entry<"route">;
  readonly routing: Routing;
  readonly path: string;
  /** The end of the path, as far as the route's own file gives it. */
  readonly ownPath: string;
  /** The name that code may call it by. */
  readonly name: string;
  /** The routers from the outermost to its own. */
  readonly routers: readonly string[];
  /** The ids of what runs before its handler. */
  readonly before: readonly string[];
  /** The mounts on the way, and then the route itself: the order in which a router meets them. */
  readonly way: readonly Entry[];
  /** Whether a test mounts it here, though it is no test's route. */
  readonly isInTestOnly: boolean;
}

/** A router at one of its places. */
interface Placement {
  /** Outermost first. The first has no mount. */
  readonly steps: readonly Step[];
  /** Whether it is known to start at an application. */
  readonly isRooted: boolean;
  /** The frameworks of the routers on the way. */
  readonly frameworks: readonly string[];
}

interface Step {
  readonly id: string;
  readonly mount: Entry<"mount"> | undefined;
  readonly router: Entry<"router"> | undefined;
}

// A router that is mounted in many places, each of which is too, would multiply. The rest is one place with an unknown prefix.
const MAX_PLACEMENTS = 32;
const MAX_NESTING = 40;

export function placeRoutes(facts: AllFacts, routingOf: (framework: string) => Routing): Placed[] {
  const routers = new Routers(facts);
  return facts.final("route").flatMap((entry) => {
    const { router, framework, isTentative } = entry.fact;
    const routing = routingOf(framework);
    const all = routers.placementsOf(router).filter(({ frameworks }) => !isTentative || frameworks.includes(framework));
    const placed = withoutOptionalBases(all.map((placement) => routers.place(entry, placement, routing)));
    if (!placed.length || placed.some(({ isInTestOnly }) => !isInTestOnly)) return placed;
    return [routers.place(entry, routers.alone(router)[0], routing), ...placed];
  });
}

class Routers {
  private readonly byId: Map<string, Entry<"router">[]>;
  private readonly mounts: Map<string, Entry<"mount">[]>;
  private readonly middleware: Map<string, Entry<"middleware">[]>;
  private readonly prefixes = new Map<Entry, readonly string[]>();
  private readonly known = new Map<string, readonly Placement[]>();

  constructor(private readonly facts: AllFacts) {
    this.byId = groupBy(facts.final("router"), ({ fact }) => fact.router);
    this.mounts = groupBy(distinct(facts.final("mount")), ({ fact }) => fact.child);
    this.middleware = groupBy(facts.all("middleware"), ({ fact }) => fact.router);
  }

  placementsOf(id: string, depth: number = 0): readonly Placement[] {
    let placements = this.known.get(id);
    if (placements) return placements;
    this.known.set(id, []);
    const mounted = (depth < MAX_NESTING ? (this.mounts.get(id) ?? []) : []).flatMap((mount) =>
      this.placementsOf(mount.fact.router, depth + 1)
        .filter(({ frameworks }) => !mount.fact.isTentative || frameworks.includes(mount.fact.framework))
        .flatMap((outer) => this.routersOf(id).map((router) => extended(outer, { id, mount, router }))),
    );
    const alone = this.alone(id);
    const isOwn = ({ steps }: Placement): boolean => !steps.some(({ mount }) => mount?.isTest);
    // A value that is handed on from nowhere says nothing beside one that comes from a router.
    const all = mounted.filter(
      ({ frameworks, steps }) => frameworks.length > 0 && (steps[0].router || steps.some(({ mount }) => mount?.fact.framework)),
    );
    const seen = all.filter(({ steps }) => !steps.at(-1)!.mount!.fact.isFallback);
    const real = seen.some(isOwn) ? seen : all;
    placements = real.some(isOwn) ? real : alone[0].isRooted || !real.length ? [...alone, ...real] : real;
    if (placements.length > MAX_PLACEMENTS)
      placements = [...placements.slice(0, MAX_PLACEMENTS), { ...alone[0], isRooted: false }];
    this.known.set(id, placements);
    return placements;
  }

  alone(id: string): Placement[] {
    return this.routersOf(id).map((router) => ({
      steps: [{ id, mount: undefined, router }],
      isRooted: router !== undefined && router.fact.isApp && !this.facts.isDefined(router.fact.yieldsTo, router.file),
      frameworks: router ? [router.fact.framework] : [],
    }));
  }

  place(entry: Entry<"route">, { steps, isRooted }: Placement, routing: Routing): Placed {
    const { facts } = this;
    const join = (prefix: string, rest: string): string => joinPaths(prefix, rest, routing);
    let path = this.read(entry.fact.path, entry.file);
    let ownPath: string | undefined;
    let { name } = entry.fact;
    let before = facts.targetsOf(entry.fact.before, entry.file);
    const putBefore = ({ fact, file }: Entry<"router" | "mount">, takesPrefix: boolean, takesName: boolean): void => {
      if (file !== entry.file || fact.prefix !== facts.settle(fact.prefix, file)) ownPath ??= path;
      if (takesPrefix) path = join(this.read(fact.prefix, file), path);
      if (takesName && name) name = fact.name + name;
      before = [...facts.targetsOf(fact.before, file), ...before];
    };
    const isAmong = (patterns: readonly RoutePattern[] = []): boolean =>
      patterns.some((one) => takes(one.method) && [path, ownPath ?? path].some((own) => isSamePath(one.path, own)));
    const takes = (method: string | undefined): boolean => !method || [method, ANY_METHOD].includes(entry.fact.method);
    let added: Entry = entry;
    for (const { id, mount, router } of steps.toReversed()) {
      const own = stepsOf(path);
      const applying = (this.middleware.get(id) ?? []).filter(
        (one) =>
          (one.fact.isWhole ? isSamePath(one.fact.prefix, path) : isUnder(own, this.prefixOf(one))) &&
          takes(one.fact.method) &&
          !isAmong(one.fact.exceptRoutes) &&
          (!one.fact.isOrdered || !isOrderKnown(one, added) || comesBefore(one, added)),
      );
      before = [...applying.flatMap(({ fact, file }) => facts.targetsOf(fact.before, file)), ...before];
      if (router) putBefore(router, !mount?.fact.replacesPrefix, !mount?.fact.replacesName);
      if (mount) putBefore(mount, !isAmong(mount.fact.exceptRoutes), true);
      added = mount ?? added;
    }
    ownPath ??= path;
    const skipped = facts.targetsOf(entry.fact.skips ?? [], entry.file);
    const mounts = steps.flatMap(({ mount }) => mount ?? []);
    return {
      entry,
      routing,
      path: shown(isRooted ? path : join(GAP, path.startsWith("/") || !path ? path : `/${path}`), routing),
      ownPath: shown(ownPath, routing),
      name,
      routers: steps.map(({ id }) => id),
      before: [...new Set(before)].filter((id) => !skipped.includes(id)),
      way: [...mounts, entry],
      isInTestOnly: !entry.isTest && mounts.some(({ isTest }) => isTest),
    };
  }

  private read(content: string, file: WiredFile): string {
    return this.facts.settle(content, file).replace(/^\^|\$$|\\Z$/g, "");
  }

  /** It is set beside every route of its router. */
  private prefixOf(middleware: Entry<"middleware">): readonly string[] {
    return cached(this.prefixes, middleware, () => stepsOf(this.read(middleware.fact.prefix, middleware.file)));
  }

  /** A router that is described more than once, in the same way, is one. */
  private routersOf(id: string): (Entry<"router"> | undefined)[] {
    const all = this.byId.get(id);
    return all ? [...groupBy(all, ({ fact }) => fact.prefix).values()].map((same) => same[0]) : [undefined];
  }
}

/** Many tests may each mount a router in the same way. */
function distinct(mounts: readonly Entry<"mount">[]): Entry<"mount">[] {
  const wayOf = (entry: Entry<"mount">): unknown =>
    entry.isTest && !entry.fact.before.length ? [entry.fact.router, entry.fact.child, entry.fact.prefix].join("\n") : entry;
  return [...groupBy(mounts, wayOf).values()].map(([first]) => first);
}

/** A route that is served both with and without an unknown start has a base path as a setting, which is empty by default. */
function withoutOptionalBases(placed: readonly Placed[]): Placed[] {
  const based = placed.filter(({ isInTestOnly }) => !isInTestOnly).map(({ path }) => UNKNOWN_PART + path.replace(/\/$/, ""));
  return placed.filter(({ path }) => !based.includes(path.replace(/^\/|\/$/g, "")));
}

function extended({ steps, isRooted, frameworks }: Placement, step: Step): Placement {
  return {
    steps: [...steps, step],
    isRooted,
    frameworks: step.router ? [...frameworks, step.router.fact.framework] : frameworks,
  };
}

/** Two functions may run in any order. */
function isOrderKnown(a: Entry, b: Entry): boolean {
  return a.file === b.file && (a.fact.from === b.fact.from || !a.fact.from || !b.fact.from);
}

/** Of two facts in one file. */
export function comesBefore(a: Entry, b: Entry): boolean {
  return (a.fact.line - b.fact.line || a.fact.column - b.fact.column || a.index - b.index) < 0;
}

function joinPaths(prefix: string, rest: string, { concatenates }: Routing): string {
  return concatenates || !prefix || !rest ? prefix + rest : `${prefix.replace(/\/$/, "")}/${rest.replace(/^\//, "")}`;
}

function shown(path: string, { concatenates }: Routing): string {
  const rooted = (path.startsWith(GAP) ? path : `/${path}`).replace(/\/{2,}/g, "/");
  return (concatenates ? rooted : rooted.replace(/(?<=.)\/$/, "")).replace(new RegExp(`${GAP}+`, "g"), UNKNOWN_PART);
}

const stepsOf = (path: string): string[] => path.split("/").filter(Boolean);

/** A star takes all that is left, or with `*.do` what ends so. A parameter takes one step. */
function isUnder(steps: readonly string[], prefix: readonly string[]): boolean {
  return prefix.every((step, index) => {
    if (step === steps[index]) return true;
    if (step[0] === "*") return step[1] !== "." || (steps.at(-1)?.endsWith(step.slice(1)) ?? false);
    return step[0] === ":" || step[0] === "{" ? index < steps.length || /^\{(?!\w+[}:])/.test(step) : false;
  });
}

function isSamePath(a: string, b: string): boolean {
  const [first, second] = [stepsOf(a), stepsOf(b)];
  return /\*/.test(a) ? isUnder(second, stepsOf(a.replace(/\(.*/, ""))) : first.join() === second.join();
}
