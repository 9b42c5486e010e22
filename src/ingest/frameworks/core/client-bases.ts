// Requests of clients that have a base URL, which another file may give them.
import { choice, GAP, PARAMETER_GAP, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { late } from "./late-text.js";
import type { Given, Wirer } from "./wirer.js";

/** What goes before a relative path, and before one that starts with a slash. */
export interface Base {
  readonly whole: Given;
  readonly rooted: Given;
}

export const UNKNOWN_BASE: Base = { whole: GAP, rooted: GAP };

/** Every path is added to its end. */
export const appendedTo = (base: Given): Base => ({ whole: base, rooted: base });

/** As a browser resolves a link: a path that starts with a slash keeps only the host. */
export function resolvedAgainst(base: Value): Base {
  const texts = textsOf(base).map((content) => content.replace(/^https\+http:/, "https:"));
  return { whole: texts, rooted: texts.map((content) => /^[a-z]+:\/\/[^/]*/i.exec(content)?.[0] ?? GAP) };
}

export function defineBase(out: Wirer, key: string, { whole, rooted }: Base): void {
  out.define(`base ${key}`, whole);
  out.define(`host ${key}`, rooted);
}

export const definedBase = (key: string): Base => ({ whole: late(`base ${key}`), rooted: late(`host ${key}`) });

/** A URL that starts with an unknown part brings its own base. */
export function requestUnder(out: Wirer, base: Base, method: Given, url: Value | undefined): void {
  for (const own of textsOf(url ?? UNKNOWN_VALUE)) {
    const hasOwnBase = own.startsWith(GAP) || own.startsWith(PARAMETER_GAP);
    out.request({ method, url: own, base: hasOwnBase ? undefined : own.startsWith("/") ? base.rooted : base.whole });
  }
}

const QUERY_VARIABLES = /\{[?&][^{}]*\}/g;
const VARIABLE = /\{(?:[^{}]|\{[^{}]*\})*\}/g;

/** A URL template, with each variable such as `{id}` filled in order if its value is one plain step, and otherwise a gap. */
export function withoutVariables(template: Value | undefined, variables: readonly Value[] = []): Value {
  const fill = (content: string): string => {
    const left = [...variables];
    return content.replace(QUERY_VARIABLES, "?").replace(VARIABLE, () => {
      const value = left.shift();
      return value?.kind === "text" && /^[\w.-]+$/.test(value.text) ? value.text : GAP;
    });
  };
  return choice(textsOf(template ?? UNKNOWN_VALUE).map((content) => text(fill(content))));
}
