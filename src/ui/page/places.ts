// A place lives in the address's fragment, as in `#symbol=src/cart.ts%23Cart.total&line=44`, and the server is asked for it.
import { type Place, VIEWS } from "../scene.js";
import { type Child, element } from "./dom.js";

export function currentPlace(): Place {
  const fields = new URLSearchParams(location.hash.slice(1));
  const view = VIEWS.find((name) => fields.has(name)) ?? "map";
  const line = Number(fields.get("line"));
  return { view, id: fields.get(view) ?? "", line: Number.isInteger(line) && line > 0 ? line : undefined };
}

function fragmentOf({ view, id, line }: Place): string {
  if (view === "map" && !id) return "#";
  return `#${new URLSearchParams({ [view]: id, ...(line && { line: String(line) }) })}`.replaceAll("%2F", "/");
}

export function goTo(place: Place): void {
  location.hash = fragmentOf(place);
}

export function linkTo(place: Place, className: string, ...children: Child[]): HTMLAnchorElement {
  return Object.assign(element("a", className, ...children), { href: fragmentOf(place) });
}

/** The server's own words for a request that it could not answer. */
export class Refusal extends Error {}

export async function ask<Answer>(
  { view, id, line }: Place | { view: "state"; id?: never; line?: never },
  signal?: AbortSignal,
): Promise<Answer> {
  const query = new URLSearchParams({ view, ...(id && { id }), ...(line && { line: String(line) }) });
  query.set("token", new URLSearchParams(location.search).get("token") ?? "");
  const response = await fetch(`api?${query}`, { signal });
  if (!response.ok) throw new Refusal(await response.text());
  return response.json();
}

export function explain(error: unknown): string {
  return error instanceof Refusal ? error.message : "The server does not answer. Start it again with: graphrag ui";
}
