// Lowers the requests that markup makes: links, forms and htmx attributes. It knows no template language. Each of those says
// where its own syntax stands, and what that writes.
import type { FactsBuilder } from "../../facts/builder.js";
import type { NodeId } from "../../facts/facts.js";
import { attributeOf, type Span, type Tag } from "./markup.js";

/** A piece of template syntax. */
export interface Hole extends Span {
  /** What it writes, where that is known. */
  readonly value?: NodeId;
  /** Whether it steers and writes nothing itself, as an `if` does. */
  readonly isStatement?: boolean;
}

const HTMX = /^(?:data-)?hx-(get|post|put|patch|delete)$/;
const FETCHED: Readonly<Record<string, string>> = { a: "href", area: "href", iframe: "src", img: "src" };

/** The URL of the route with that name. */
export function routeNamed(facts: FactsBuilder, name: string, offset: number): NodeId {
  return facts.implied("markup.route", [facts.constant(0, name)], offset);
}

/** `text` has the holes blanked, and they are in order. `overrides` are where template syntax gives a form another method. */
export function lowerRequests(
  facts: FactsBuilder,
  text: string,
  tags: readonly Tag[],
  holes: readonly Hole[],
  overrides: readonly { start: number; method: string }[] = [],
): void {
  let formMethod = "GET";
  let next = 0;
  tags.forEach((tag, index) => {
    const tagName = tag.name.toLowerCase();
    if (tagName === "form") {
      const override = overrides.find(({ start }) => start > tag.start);
      const isInside = override && !/<\/?form\b/i.test(text.slice(tag.end, override.start));
      formMethod =
        (isInside ? override.method : undefined) ?? overriddenMethod(text, tags, index) ?? methodIn(text, tag, "method") ?? "GET";
    }
    for (const attribute of tag.attributes) {
      const name = attribute.name.toLowerCase();
      let method = name === FETCHED[tagName] ? (methodIn(text, tag, "data-method") ?? "GET") : HTMX.exec(name)?.[1];
      if (name === "formaction" || (name === "action" && tagName === "form"))
        method = methodIn(text, tag, "formmethod") ?? formMethod;
      if (method === undefined || !attribute.start) continue;
      while (holes[next]?.start < attribute.start) next++;
      const first = next;
      while (holes[next]?.start < attribute.end) next++;
      for (const url of urlsIn(facts, text, attribute, holes.slice(first, next)))
        facts.implied("markup.request", [method ? facts.constant(0, method) : 0, url], attribute.offset);
    }
  });
}

/** Empty where the template works it out. */
function methodIn(text: string, tag: Tag, attribute: string): string | undefined {
  return attributeOf(text, tag, attribute)?.replace(/^.*\s.*$/s, "");
}

/** Browsers send only GET and POST, so a hidden field may name another method. */
function overriddenMethod(text: string, tags: readonly Tag[], form: number): string | undefined {
  for (let at = form + 1; at < tags.length && tags[at].name.toLowerCase() !== "form"; at++)
    if (attributeOf(text, tags[at], "name") === "_method") return methodIn(text, tags[at], "value");
  return undefined;
}

/** None for a URL with a host, for one that is relative to a page whose own is not known, and for one with no known part. */
function urlsIn(facts: FactsBuilder, text: string, { start, end }: Span, holes: readonly Hole[]): NodeId[] {
  const branch = holes.findIndex(({ isStatement }) => isStatement);
  const plain = branch < 0 ? holes : holes.slice(0, branch);
  const inBranches = holes.slice(plain.length).flatMap(({ value }) => value || []);
  const parts: (string | NodeId)[] = [];
  let at = start;
  for (const hole of plain) {
    parts.push(text.slice(at, hole.start).trim(), hole.value ?? 0);
    at = hole.end;
  }
  parts.push(text.slice(at, holes[plain.length]?.start ?? end).trim(), branch < 0 ? "" : 0);
  const written = parts.filter((part) => part !== "");
  const known = written.find(Boolean);
  if (!known) return inBranches;
  if (typeof known === "string" && !/^\/(?!\/)/.test(known)) return [];
  const nodes = written.map((part) => (typeof part === "string" ? facts.constant(0, part) : part));
  return [nodes.length > 1 ? facts.joined(0, nodes) : nodes[0]];
}
