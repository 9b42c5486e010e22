// The names that stylesheets, markup and scripts share. Their sigils keep the sorts apart: `.card`, `#main`, `--gap`.
import type { Draft, DraftOptions, FactsBuilder } from "../../facts/builder.js";
import type { DeclarationKind, ScopeId } from "../../facts/facts.js";

/** What stylesheets declare. No identifier can spell these namespaces. */
export const STYLES = "/styles";
/** The ids of elements in markup. */
export const ELEMENTS = "/elements";

const WORD = /-?[A-Za-z_][\w-]*/g;
const SELECTOR_NAME = /[.#]-?[A-Za-z_][\w-]*/g;
const scopes = new WeakMap<FactsBuilder, Map<string, ScopeId>>();

/** Declares a name where every file of the family finds it. */
export function declareShared(
  facts: FactsBuilder,
  namespace: string,
  kind: DeclarationKind,
  name: string,
  offset: number,
  options: DraftOptions,
): Draft {
  const known = scopes.get(facts) ?? new Map<string, ScopeId>();
  scopes.set(facts, known);
  if (!known.has(namespace)) {
    const holder = facts.declare("namespace", "", 0, { meaning: 0 });
    facts.inside(holder, () => facts.joinNamespace(namespace));
    known.set(namespace, holder.ownScope);
  }
  return facts.declare(kind, name, offset, { ...options, scope: known.get(namespace), container: facts.owner });
}

/** The words of a `class` attribute that starts at `offset`. */
export function useClasses(facts: FactsBuilder, list: string, offset: number): void {
  for (const word of list.matchAll(WORD)) facts.scattered(STYLES, `.${word[0]}`, offset + word.index);
}

/** A script finds an element by an id that markup gives and that a stylesheet may style. */
export function useId(facts: FactsBuilder, id: string, offset: number): void {
  facts.scattered(ELEMENTS, `#${id}`, offset);
  facts.scattered(STYLES, `#${id}`, offset);
}

export function useSelector(facts: FactsBuilder, selector: string, offset: number): void {
  for (const { 0: name, index } of withoutAttributes(selector).matchAll(SELECTOR_NAME)) {
    if (name[0] === "#") useId(facts, name.slice(1), offset + index);
    else facts.scattered(STYLES, name, offset + index);
  }
}

export function useCustomProperties(facts: FactsBuilder, text: string, offset: number): void {
  for (const { 1: before, 2: name, index } of text.matchAll(/(var\(\s*)(--[\w-]+)/g))
    facts.scattered(STYLES, name, offset + index + before.length);
}

export function withoutAttributes(selector: string): string {
  return selector.replace(/\[[^\]]*\]/g, blank);
}

/** Spaces in place of everything but line breaks, so that positions stay. */
export function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}
