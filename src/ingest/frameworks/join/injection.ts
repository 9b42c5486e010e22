// Settles which binding each place gets from its container. A call is linked to an implementation only where that is certain,
// since queries then rule out the others.
import { groupBy } from "../../../base/group-by.js";
import { injectionLabel } from "../../../graph/links.js";
import { ANY_TOKEN } from "../../../graph/wiring.js";
import { addTo } from "../../bind/unit.js";
import { namedToken, type Wanted } from "../core/injection.js";
import type { AddLink, AllFacts, Entry } from "./facts.js";

type Binding = Entry<"binds">;
type Point = Entry<"injects">;

const MAX_ALIASES = 8;
/** A place that may get more than this, and does not take them all, says too little. */
const MAX_CANDIDATES = 8;
const NAMED = namedToken("");

export function joinInjections(facts: AllFacts, add: AddLink): void {
  if (!facts.all("binds").length) return;
  const bindings = new Bindings(facts);
  const madeByHand = new Set(facts.all("constructs").flatMap(({ fact, isTest }) => (isTest ? [] : fact.type)));
  for (const point of facts.all("injects")) {
    const { holder, isPassed, member, isEvery, name, tokens } = point.fact;
    if (isPassed && holder && madeByHand.has(holder)) continue;
    const candidates = bindings.candidatesFor(point, point.fact);
    const ends = candidates.flatMap((binding) => bindings.behind(binding, point));
    const isOpen = bindings.isOpenFor(point);
    const label = injectionLabel(name);
    if (member) {
      const targets = new Set(ends.map((binding) => implementationIn(binding, point)));
      const [to] = targets;
      if (to && targets.size === 1 && !isOpen && to !== calledAt(point))
        add(point, { kind: "reaches", confidence: "exact", label, to });
      continue;
    }
    const choices = new Set(candidates.map((binding) => makerOf(binding) ?? binding));
    if (choices.size > MAX_CANDIDATES && !isEvery) continue;
    const isCertain = isEvery ? candidates.every(({ fact }) => !fact.isConditional) : choices.size === 1 && !isOpen;
    for (const binding of new Set([...candidates, ...ends])) {
      // Where a class is its own token, the place names it already.
      const to = binding.fact.factory === undefined && binding.fact.self === tokens[0] ? undefined : makerOf(binding);
      if (to) add(point, { kind: "reaches", confidence: isCertain ? "exact" : "inferred", label, to });
    }
  }
}

function makerOf({ fact, file }: Binding): string | undefined {
  const runner = fact.factory ?? fact.type;
  return runner === undefined ? undefined : file.targets[runner];
}

const calledAt = ({ fact, file }: Point): string | undefined => file.targets[fact.member!.runner ?? -1];

/** The method that overrides the one that is called, or else the only one of its name. */
function implementationIn({ fact, file }: Binding, point: Point): string | undefined {
  const named = fact.members.filter(({ name }) => name === point.fact.member!.name);
  const overriding = named.find(({ runners }) => runners.some((one) => file.targets[one] === calledAt(point)));
  const found = overriding ?? (named.length === 1 ? named[0] : undefined);
  return found && file.targets[found.runners[0]];
}

class Bindings {
  private readonly byToken = new Map<string, Binding[]>();
  private readonly scopesOf = new Map<string, Entry<"scope">[]>();

  constructor(facts: AllFacts) {
    for (const binding of facts.all("binds")) for (const token of binding.fact.tokens) addTo(this.byToken, token, binding);
    for (const scope of facts.all("scope")) for (const holder of scope.fact.holds) addTo(this.scopesOf, holder, scope);
  }

  /** Whether the container is also given things that could not be read. */
  isOpenFor(point: Point): boolean {
    return this.offered(ANY_TOKEN, point).length > 0;
  }

  candidatesFor(point: Point, wanted: Omit<Wanted, "name">): Binding[] {
    const { tokens, qualifiers = [], hint, isHintFirst, mode, isEvery } = wanted;
    const byToken = tokens.map((token) =>
      this.offered(token, point).filter(({ fact }) => qualifiers.every((name) => fact.names?.includes(name))),
    );
    if (isEvery) return byToken.flat();
    const near = this.nearest(byToken.find((found) => found.length) ?? [], point);
    const hasMode = mode !== undefined && near.some(({ fact }) => fact.mode === mode);
    const all = hasMode ? near.filter(({ fact }) => (fact.mode ?? mode) === mode) : near;
    const hasHint = ({ fact }: Binding): boolean => hint !== undefined && (fact.names?.includes(hint) ?? false);
    if (isHintFirst && all.some(hasHint)) return all.filter(hasHint);
    const ranks = groupBy(all, ({ fact }) => fact.rank ?? 0);
    const best = ranks.get(Math.max(...ranks.keys())) ?? [];
    if (best.some(({ fact }) => fact.isConditional)) return all;
    const named = best.filter(hasHint);
    return named.length ? named : best;
  }

  /** The bindings at the end of an alias. One that leads nowhere stands for something unknown. */
  behind(binding: Binding, point: Point, depth: number = 0): Binding[] {
    const { alias } = binding.fact;
    const next = alias && depth < MAX_ALIASES ? this.candidatesFor(point, { tokens: alias }) : [];
    const others = next.filter((other) => other.fact.alias?.[0] !== alias![0]);
    return others.length && others.length <= MAX_CANDIDATES
      ? others.flatMap((other) => this.behind(other, point, depth + 1))
      : [binding];
  }

  /** What a test binds is there for tests alone. */
  private offered(token: string, { file, isTest }: Point): Binding[] {
    return (this.byToken.get(token) ?? []).filter(
      (binding) =>
        binding.file.family === file.family &&
        (isTest || !binding.isTest) &&
        (!token.startsWith(NAMED) || binding.file.project === file.project),
    );
  }

  /** A scope's own bindings hide all others, and then come those that its imports export. */
  private nearest(all: Binding[], { fact }: Point): Binding[] {
    // A library may bind its own token, so what only some other scope binds need not be what is given.
    const isHidden = ({ fact: { tokens, scope, isExported } }: Binding): boolean =>
      tokens[0].startsWith(NAMED) && !!scope && !isExported;
    const others = all.every(isHidden) ? [] : all;
    const scopes = fact.holder ? this.scopesOf.get(fact.holder) : undefined;
    const within = ({ fact: { scope, imports } }: Entry<"scope">): Binding[] =>
      [
        all.filter((binding) => binding.fact.scope === scope),
        all.filter((binding) => binding.fact.isExported && imports.includes(binding.fact.scope!)),
      ].find((found) => found.length) ?? others;
    return scopes ? [...new Set(scopes.flatMap(within))] : others;
  }
}
