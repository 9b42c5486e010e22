// The halves of links that may cross to a workspace that is not open, left unjoined and in a form that plain SQL can join.
import { UNKNOWN_PART } from "../../../graph/links.js";
import { outlinesOfPath } from "../../../graph/route-paths.js";
import { GAP } from "../../bind/values/value.js";
import type { Framework } from "../core/framework.js";
import { latePartsOf } from "../core/late-text.js";
import { REMOTE_KEY } from "../schemas/remote-keys.js";
import { AllFacts, type Entry, type WiredFile } from "./facts.js";
import { placeRoutes } from "./routes.js";
import { hostOf, splitUrl } from "./urls.js";

/** A link points from what consumes to what provides, so a listener provides and a sender consumes. */
export interface Half {
  readonly role: "provides" | "consumes";
  readonly kind: "http" | "topic" | "rpc" | "package";
  /** The rule's word, such as `kafka`. */
  readonly protocol: string;
  readonly name: string;
  readonly method?: string;
  readonly host?: string;
  /** Of what is provided: the names that it takes, for `LIKE … ESCAPE '!'`. */
  readonly pattern?: string;
  /** Of a path. Where both sides have as many, no `%` can take a slash. Missing for a route that takes any rest. */
  readonly steps?: number;
  /** Two halves that fit have the same, which gives a join something to partition by. */
  readonly bucket?: string;
  readonly file: string;
  readonly line?: number;
  readonly symbol?: string;
}

export function halvesOf(files: readonly WiredFile[], frameworks: readonly Framework[]): Half[] {
  const facts = new AllFacts(files);
  const halves = [...routesOf(facts, frameworks), ...requestsOf(facts), ...topicsOf(facts), ...proceduresOf(facts)];
  return [...new Map(halves.map((half) => [JSON.stringify(half), half])).values()];
}

/** One that fits by its name alone. */
export function namedHalf(role: Half["role"], kind: Half["kind"], protocol: string, name: string): Omit<Half, "file"> {
  const pattern = role === "provides" ? patternOf(name) : undefined;
  // A listener's pattern may start with a gap.
  return { role, kind, protocol, name: shown(name), pattern, bucket: kind === "topic" ? "" : name };
}

function routesOf(facts: AllFacts, frameworks: readonly Framework[]): Half[] {
  const routings = new Map(frameworks.map(({ name, routing }) => [name, routing]));
  const routes = placeRoutes(facts, (name) => routings.get(name) ?? {}).filter(({ way }) => !way.some(({ isTest }) => isTest));
  return routes.flatMap(({ entry, path, routing }) =>
    outlinesOfPath(routing.hasSubtrees ? path.replace(/\/$/, "/*") : path).map(({ steps, isOpen }): Half => {
      return {
        role: "provides",
        kind: "http",
        protocol: "http",
        name: path,
        method: entry.fact.method,
        pattern: patternOf(`/${steps.join("/")}`),
        steps: isOpen ? undefined : steps.length,
        bucket: steps[0]?.includes(GAP) ? undefined : steps[0],
        ...placeOf(entry, facts.targetsOf(entry.fact.handlers, entry.file)),
      };
    }),
  );
}

function requestsOf(facts: AllFacts): Half[] {
  return facts.final("request").flatMap((entry): Half[] => {
    const { url, method, apps, isMention, isOffer } = entry.fact;
    const settled = facts.settle(url, entry.file);
    // These go to the application's own routes.
    if (entry.isTest || apps.length || isMention || isOffer || latePartsOf(settled).length) return [];
    const { origin, path } = splitUrl(settled);
    const steps = (path.startsWith(GAP) ? path.slice(1) : path).split("/").filter(Boolean);
    if (!steps.join("").replaceAll(GAP, "")) return [];
    const name = shown(`/${steps.join("/")}`);
    const half = { name, method, host: hostOf(origin), steps: steps.length, bucket: shown(steps[0]) };
    return [{ role: "consumes", kind: "http", protocol: "http", ...half, ...placeOf(entry) }];
  });
}

function topicsOf(facts: AllFacts): Half[] {
  return [...facts.final("listens"), ...facts.final("emits")].flatMap((entry) => {
    const { kind, keys, isRemote, runners } = entry.fact;
    const named = (isRemote && !entry.isTest ? keys : []).map((key) => wordAndName(facts.settle(key, entry.file)));
    // A symbol's id means nothing in another workspace.
    return named
      .filter(([, name]) => /\w/.test(name) && !name.includes("#"))
      .map((key) => ({
        ...namedHalf(kind === "listens" ? "provides" : "consumes", "topic", ...key),
        ...placeOf(entry, facts.targetsOf(runners, entry.file)),
      }));
  });
}

/** A schema provides nothing, since clients keep copies of it. */
function proceduresOf(facts: AllFacts): Half[] {
  const inCode = facts.all("declares").filter(({ fact }) => fact.isCode);
  return [...facts.all("serves"), ...inCode, ...facts.all("consumes")].flatMap((entry) => {
    const { kind, key, members = [], runners } = entry.fact;
    const whole = [facts.settle(key, entry.file), ...members.slice(0, 1)].join(".");
    if (entry.isTest || !REMOTE_KEY.test(whole)) return [];
    const servers = kind === "consumes" ? [] : facts.targetsOf(runners, entry.file);
    const half = namedHalf(kind === "consumes" ? "consumes" : "provides", "rpc", ...wordAndName(whole));
    return { ...half, ...placeOf(entry, servers) };
  });
}

/** The symbol is the code that runs, or else the one around the fact. */
function placeOf({ file, fact }: Entry, [runner]: readonly string[] = []): Pick<Half, "file" | "line" | "symbol"> {
  return {
    file: file.path,
    line: fact.line,
    symbol: runner ?? (fact.from ? `${file.path}#${file.localId(fact.from)}` : file.path),
  };
}

const wordAndName = (key: string): [string, string] => [key.slice(0, key.indexOf(" ")), key.slice(key.indexOf(" ") + 1)];
const patternOf = (name: string): string => name.replace(/[!%_]/g, "!$&").replaceAll(GAP, "%");
const shown = (name: string): string => name.replaceAll(GAP, UNKNOWN_PART);
