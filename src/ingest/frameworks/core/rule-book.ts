// The rules that are on for one family of languages in a workspace, by the names that they match.
import { flatMap } from "../../../base/arrays.js";
import { hashText } from "../../../base/hash.js";
import type { Binder } from "../../bind/binder.js";
import { addTo, type Decl, type Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { namesOf, type Opaque, optionsOf, type Value } from "../../bind/values/value.js";
import type { Models, Values } from "../../bind/values/values.js";
import { type Framework, type Rule, SAME } from "./framework.js";
import { ownNamesOf } from "./own-names.js";

export interface Match {
  readonly framework: Framework;
  readonly rule: Rule;
}

export const NO_MATCHES: readonly Match[] = [];

/** What a file publishes when it shows a sign of the framework. */
export const signKey = (framework: Framework): number => hashText(framework.name, 17);

export function ruleBookFor(binder: Binder, unit: Unit, frameworks: readonly Framework[]): RuleBook {
  const { family } = unit.language;
  return binder.memo(unit.site(0), `frameworks ${family}`, EMPTY, () => {
    const isOn = (framework: Framework): boolean =>
      (!framework.signs || binder.isPublished(signKey(framework))) && !framework.isWorkspace?.(binder);
    return new RuleBook(frameworks.filter((framework) => framework.families.includes(family) && isOn(framework)));
  });
}

export class RuleBook implements Models {
  /** Those with a rule that says more than what a call gives. */
  private readonly readers = new Set<Framework>();
  private readonly readsAllCalls: boolean;
  private readonly byName = new Map<string, Match[]>();
  private readonly lastNames = new Set<string>();
  private readonly ownLastNames = new Set<string>();
  private readonly withPatterns: Match[] = [];
  private readonly byWrittenName = new Map<string, readonly Match[]>();
  /** By last name: the rules for methods of routers, which a receiver of unknown type may be. */
  private readonly ofRouters = new Map<string, Match[]>();
  private readonly routerTypes = new Map<string, { readonly framework: Framework; readonly isApp: boolean }>();

  constructor(readonly frameworks: readonly Framework[]) {
    for (const framework of frameworks) {
      for (const [type, role] of Object.entries(framework.routers ?? {}))
        this.routerTypes.set(type, { framework, isApp: role === "app" });
      for (const rule of framework.rules ?? []) this.add({ framework, rule });
    }
    this.readsAllCalls = [...this.readers].some(({ onlyWhere }) => !onlyWhere);
  }

  /** Whether a file's calls are worth reading. */
  readsCallsOf(unit: Unit): boolean {
    if (this.readsAllCalls) return true;
    for (const { onlyWhere } of this.readers) if (unit.writes(onlyWhere!)) return true;
    return false;
  }

  /** Whether a rule may wire a call with that last name. */
  knows(lastName: string): boolean {
    return this.lastNames.has(lastName);
  }

  matches(names: readonly string[]): readonly Match[] {
    if (names.length <= 1) return this.byName.get(names[0]) ?? NO_MATCHES;
    return [...new Set(flatMap(names, (name) => this.byName.get(name) ?? NO_MATCHES))];
  }

  /** The rules that name one of the workspace's own functions or classes. A constructor goes by its class. */
  ownMatches(named: Decl, values: Values): readonly Match[] {
    const decl = this.ownLastNames.size && named.kind === "constructor" ? named.owner : named;
    if (!this.ownLastNames.size || !this.ownLastNames.has(decl.name)) return NO_MATCHES;
    return this.matches(ownNamesOf(decl, values)).filter(({ framework }) => framework.namesOwnCode);
  }

  ownResultOf(callee: Decl, call: Call): Value | undefined {
    const gives = this.ownMatches(callee, call.values).find(({ rule }) => rule.gives)?.rule.gives;
    return gives === SAME ? call.receiver : gives ? { kind: "opaque", names: [gives], origin: call } : undefined;
  }

  /** The rules whose patterns fit a call's written name. */
  patternMatches(name: string): readonly Match[] {
    if (!this.withPatterns.length) return NO_MATCHES;
    let matches = this.byWrittenName.get(name);
    if (!matches)
      this.byWrittenName.set(name, (matches = this.withPatterns.filter(({ rule }) => (rule.on as RegExp).test(name))));
    return matches;
  }

  wiringPatternMatches(name: string): readonly Match[] {
    const matches = this.patternMatches(name);
    return matches.length ? matches.filter(({ rule }) => rule.wire) : matches;
  }

  tentativeMatches(lastName: string): readonly Match[] {
    return this.ofRouters.get(lastName) ?? NO_MATCHES;
  }

  routerType(value: Value, values: Values): { readonly framework: Framework; readonly isApp: boolean } | undefined {
    const names = value.kind === "instance" ? values.library.basesOf(value.decl) : namesOf(value);
    return names.map((name) => this.routerTypes.get(name)).find(Boolean);
  }

  resultOf(call: Call): Value | undefined {
    for (const { rule } of [...this.matches(call.names), ...this.patternMatches(call.name)]) {
      const value = rule.value?.(call);
      if (value) return value;
      if (rule.gives === SAME) return call.receiver;
      if (rule.gives) return { kind: "opaque", names: [rule.gives], origin: call };
    }
    return undefined;
  }

  memberValue(member: Opaque): Value | undefined {
    for (const framework of this.frameworks) {
      const value = framework.memberValue?.(member);
      if (value) return value;
    }
    return undefined;
  }

  fieldValue(field: Decl, values: Values): Value | undefined {
    return this.frameworks.map((framework) => framework.fieldValue?.(field, values)).find(Boolean);
  }

  argumentFor(parameter: Decl, values: Values): Value | undefined {
    for (const framework of this.frameworks) {
      const value = framework.argumentFor?.(parameter, values);
      if (value)
        return optionsOf(value).length === 1 && value.kind === "opaque" && !value.origin
          ? { holder: parameter, ...value }
          : value;
    }
    return undefined;
  }

  private add(match: Match): void {
    const { on } = match.rule;
    const wires = Object.keys(match.rule).some((field) => !["on", "gives", "value"].includes(field));
    if (wires || on instanceof RegExp) this.readers.add(match.framework);
    if (on instanceof RegExp) return void this.withPatterns.push(match);
    for (const name of [on].flat()) {
      addTo(this.byName, name, match);
      if (match.framework.namesOwnCode) this.ownLastNames.add(name.replace(/^.*[.#]/, ""));
      if (!wires) continue;
      const dot = name.lastIndexOf(".");
      const last = name.slice(dot + 1);
      this.lastNames.add(last);
      const isOfRouter = dot > 0 && match.framework.routers?.[name.slice(0, dot)] && !match.rule.request;
      if (isOfRouter && !this.ofRouters.get(last)?.includes(match)) addTo(this.ofRouters, last, match);
    }
  }
}

const EMPTY = new RuleBook([]);
