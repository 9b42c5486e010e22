// A place lives in the address's fragment, as in `#symbol=src/cart.ts%23Cart.total&line=44`, and the server is asked for it.
import { type Place, VIEWS } from "../scene.js";
import { type Child, element } from "./dom.js";

export function currentPlace(): Place {
  const fields = new URLSearchParams(location.hash.slice(1));
  const view = VIEWS.find((name) => fields.has(name)) ?? "map";
  const [line, rows] = ["line", "rows"]
    .map((name) => Number(fields.get(name)))
    .map((n) => (Number.isInteger(n) && n > 0 ? n : undefined));
  return { view, id: fields.get(view) ?? "", line, rows, around: fields.get("around") ?? undefined };
}

function fieldsOf(fields: Readonly<Record<string, string | number | undefined>>): string[][] {
  return Object.entries(fields).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
}

function fragmentOf({ view, id, ...rest }: Place): string {
  if (view === "map" && !id && !rest.rows) return "#";
  return `#${new URLSearchParams([[view, id], ...fieldsOf(rest)])}`.replaceAll("%2F", "/");
}

export function goTo(place: Place): void {
  location.hash = fragmentOf(place);
}

export function linkTo(place: Place, className: string, ...children: Child[]): HTMLAnchorElement {
  return Object.assign(element("a", className, ...children), { href: fragmentOf(place) });
}

/** The server's own words for a request that it could not answer. */
export class Refusal extends Error {}

export async function ask<Answer>(place: Place | { view: "state"; id?: string }, signal?: AbortSignal): Promise<Answer> {
  const query = new URLSearchParams(fieldsOf({ ...place }));
  query.set("token", new URLSearchParams(location.search).get("token") ?? "");
  const response = await fetch(`api?${query}`, { signal });
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

export function explain(error: unknown): string {
  return error instanceof Refusal ? error.message : "The server does not answer. Start it again with: graphrag ui";
}
