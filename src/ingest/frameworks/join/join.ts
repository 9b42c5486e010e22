// The second stage of linking. It is a pure function of all files' wiring, so an update gives what a fresh index does.
import { cached } from "../../../base/cached.js";
import { groupBy } from "../../../base/group-by.js";
import { httpLabel, type Link, type LinkedFile, unknownRequestLabel } from "../../../graph/links.js";
import { GAP } from "../../bind/values/value.js";
import type { Framework } from "../core/framework.js";
import { latePartsOf } from "../core/late-text.js";
import { joinData } from "./data.js";
import { joinEvents } from "./events.js";
import { AllFacts, type Entry, type WiredFile, Ids } from "./facts.js";
import { joinInjections } from "./injection.js";
import { joinKeys } from "./keys.js";
import { type Reach, RequestMatcher } from "./requests.js";
import { type Placed, placeRoutes } from "./routes.js";
import { joinSettings } from "./settings.js";
import { joinTemplates } from "./templates.js";

/** The symbol that stands for a placed route. */
interface RouteSymbol {
  readonly id: string;
  readonly label: string;
}

/** Told of each request by a name that no route has. It makes no link, since the name is mostly a library's. */
export type OnUnknownRoute = (path: string, line: number, column: number, name: string) => void;

/** `files` are sorted by path. Only files with something to add are in the result. */
export function joinWiring(
  files: readonly WiredFile[],
  frameworks: readonly Framework[],
  onUnknownRoute?: OnUnknownRoute,
): Map<string, LinkedFile> {
  const facts = new AllFacts(files);
  const routings = new Map(frameworks.map(({ name, routing }) => [name, routing]));
  const routes = placeRoutes(facts, (name) => routings.get(name) ?? {});
  const join = new Join(facts);
  join.addRoutes(routes);
  join.addRequests(new RequestMatcher(facts, routes), onUnknownRoute);
  join.addKeys();
  joinData(facts, [...new Set(files.flatMap(({ project }) => project ?? []))], (path) => join.fileOf({ path }));
  joinSettings(facts, (path) => join.fileOf({ path }));
  return join.linked;
}

class Join {
  readonly linked = new Map<string, LinkedFile>();
  private readonly symbols = new Map<Placed, RouteSymbol>();
  private readonly listeners = new Map<string, string>();
  private readonly newIds = new Ids();

  constructor(private readonly facts: AllFacts) {}

  addRoutes(routes: readonly Placed[]): void {
    // Several rules may find one route, where a receiver's framework is not certain.
    const placeOf = ({ entry: { file, fact } }: Placed): string => `${file.path} ${fact.line} ${fact.column}`;
    for (const together of groupBy(routes, placeOf).values()) {
      const owners = new Map<string, RouteSymbol>();
      const nameOf = ({ entry, path }: Placed): string => `${entry.fact.method} ${path}`;
      for (const [name, same] of groupBy(
        together.filter(({ isInTestOnly }) => !isInTestOnly),
        nameOf,
      )) {
        const inline = JSON.stringify(same[0].entry.fact.inline);
        const symbol = this.addRoute(name, same, same[0].entry.fact.inline.length ? owners.get(inline) : undefined);
        if (!owners.has(inline)) owners.set(inline, symbol);
        for (const route of same) this.symbols.set(route, symbol);
      }
      for (const route of together.filter(({ isInTestOnly }) => isInTestOnly))
        this.symbols.set(route, this.symbols.get(together.find((other) => other.entry === route.entry && !other.isInTestOnly)!)!);
    }
  }

  addRequests(matcher: RequestMatcher, onUnknownRoute: OnUnknownRoute | undefined): void {
    const all = this.facts.all("request");
    const requested = new Set(
      all.flatMap(({ fact, file }) => (fact.isMention ? [] : latePartsOf(fact.url).map((part) => file.path + part))),
    );
    const reaches = all
      .filter(({ fact, file }) => !fact.isMention || !requested.has(file.path + fact.url))
      .map((request) => ({ request, reach: matcher.reachOf(request) }));
    const fillers = groupBy(
      reaches.filter(({ request }) => request.fact.fills),
      ({ request }) => request.fact.fills,
    );
    const isSure = ({ outcome }: Reach): boolean => outcome === "certain" || outcome === "likely";
    // Where a function's callers only fill in an id, the request is the function's own. Otherwise each caller makes its own.
    const settled = new Set<string>();
    for (const { request, reach } of reaches) {
      const { opening } = request.fact;
      const agrees = (other: Reach): boolean => !isSure(other) || other.routes.every((route) => reach.routes.includes(route));
      if (opening && isSure(reach) && (fillers.get(opening) ?? []).every((filler) => agrees(filler.reach))) settled.add(opening);
    }
    for (const { request, reach } of reaches) {
      const { opening, fills, line, column } = request.fact;
      if (reach.unknownName) onUnknownRoute?.(request.file.path, line, column, reach.unknownName);
      const isLeftToCallers = this.facts.isFilled(request) && !settled.has(opening!);
      if (!isLeftToCallers && !(fills && settled.has(fills))) this.addRequest(request, reach);
    }
  }

  addKeys(): void {
    const { facts } = this;
    joinKeys(facts, (entry, link) => this.add(entry, link));
    joinTemplates(facts, (entry, link) => this.add(entry, link));
    joinInjections(facts, (entry, link) => this.add(entry, link));
    joinEvents(
      facts,
      (entry, link) => this.add(entry, link),
      (listener) => this.listenerAt(listener),
    );
    // Of two anonymous functions inside each other, the later symbol gets the references.
    for (const { routes } of this.linked.values())
      routes.sort((a, b) => (a.kind && b.kind ? a.line - b.line || a.column - b.column : Number(!!a.kind) - Number(!!b.kind)));
    for (const entry of facts.all("runs")) {
      for (const to of facts.targetsOf(entry.fact.runners, entry.file))
        this.add(entry, { kind: "runs", confidence: "exact", label: entry.fact.key, to });
    }
  }

  /** `twin` is the route that owns the same anonymous handler. */
  private addRoute(name: string, same: readonly Placed[], twin: RouteSymbol | undefined): RouteSymbol {
    const [{ entry, ownPath }] = same;
    const { fact, file } = entry;
    const localId = this.newId(entry, `${fact.method} ${ownPath}`);
    const { line, column, endLine } = fact;
    this.fileOf(file).routes.push({ localId, name, parent: fact.from, line, column, endLine, inline: twin ? [] : fact.inline });
    const label = httpLabel(name);
    const handlers = new Set(same.flatMap((route) => this.facts.targetsOf(route.entry.fact.handlers, file)));
    if (twin) handlers.add(twin.id);
    for (const to of handlers) this.add(entry, { kind: "handles", confidence: "exact", label, from: localId, to });
    for (const to of new Set(same.flatMap(({ before }) => before)))
      if (!handlers.has(to)) this.add(entry, { kind: "runs", confidence: "exact", label, from: localId, to });
    return { id: `${file.path}#${localId}`, label };
  }

  /** The code around an anonymous listener still hands it on, since senders that are not known may run it too. */
  private listenerAt(entry: Entry<"emits" | "listens">): string {
    const { fact, file } = entry;
    const inline = fact.inline!;
    return cached(this.listeners, `${file.path} ${inline.line} ${inline.column}`, () => {
      const name = this.facts.settle(fact.label, file).replaceAll(GAP, "*");
      const localId = this.newId(entry, name);
      this.fileOf(file).routes.push({ kind: "listener", localId, name, parent: fact.from, ...inline, inline: [inline] });
      this.add(entry, { kind: "use", confidence: "exact", label: name, to: `${file.path}#${localId}` });
      return `${file.path}#${localId}`;
    });
  }

  private newId({ fact, file }: Entry, name: string): string {
    return this.newIds.unused(file.path, [file.localId(fact.from), name].filter(Boolean).join("."));
  }

  private addRequest(request: Entry<"request">, { outcome, routes, others }: Reach): void {
    if (others) this.addRequest(request, { outcome: "doubtful", routes: others });
    if (outcome === "unknown" && !request.fact.isMention)
      this.add(request, { kind: "requests", confidence: "unresolved", label: unknownRequestLabel(request.fact.method) });
    for (const { id, label } of new Set(routes.map((route) => this.symbols.get(route)!))) {
      if (outcome === "doubtful") this.add(request, { kind: "requests", confidence: "name_only", label });
      else this.add(request, { kind: "requests", confidence: outcome === "certain" ? "exact" : "inferred", label, to: id });
    }
  }

  private add({ file, fact }: Entry, link: Omit<Link, "line" | "column" | "from"> & Partial<Link>): void {
    this.fileOf(file).links.push({ line: fact.line, column: fact.column, from: fact.from, ...link });
  }

  fileOf({ path }: Pick<WiredFile, "path">): LinkedFile {
    if (!this.linked.has(path)) this.linked.set(path, { routes: [], stored: [], links: [] });
    return this.linked.get(path)!;
  }
}
