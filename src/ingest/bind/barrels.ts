// A barrel is a module that passes on the names of many others through wildcards. Going through all of them for each name
// would cost, and record, the square of a package. So the barrel works out once where its names come from, and shows that in
// its own surface: a reader depends on the barrel alone.
import { hashText, mixHash } from "../../base/hash.js";
import { Flag, type ScopeId, WILDCARD } from "../facts/facts.js";
import type { Binder } from "./binder.js";
import type { Table } from "./cycle-cache.js";
import { typeOf } from "./evaluate.js";
import { isInstalled } from "./installed.js";
import { addTo, type Decl, type Unit } from "./unit.js";

/** Fewer wildcards than this are simply tried in turn. */
const MANY_WILDCARDS = 64;
/** Stand for the names of a source that cannot list its own. No declaration is called so. */
const ANY_NAME = " any";
const ANY_EXTERNAL_NAME = " external";

const barrels = new WeakMap<Unit, Table<Barrel | null>>();

/** Of a module's scope and all its wildcards. */
export function barrelOf(binder: Binder, unit: Unit, scope: ScopeId, wildcards: readonly Decl[]): Barrel | null {
  // Of a package, only the files that a name leads to are read.
  if (wildcards.length < MANY_WILDCARDS || isInstalled(unit)) return null;
  let table = barrels.get(unit);
  if (!table) barrels.set(unit, (table = []));
  return binder.cached(unit, table, scope, null, () => new Barrel(binder, unit.ownerOf(scope), wildcards), scope);
}

export function isExported(decl: Decl): boolean {
  return decl.unit.policy.exportsAll || decl.is(Flag.exported);
}

export class Barrel {
  /** Of which wildcard leads where. */
  readonly fingerprint: number;
  /** By name: the modules that declare it. A source that is no module is stood for by its wildcard. */
  private readonly holders = new Map<string, Decl[]>();
  /** By module: the wildcards that lead straight to it. */
  private readonly importers = new Map<Decl, Decl[]>();
  private readonly leads = new Map<string, readonly Decl[]>();

  constructor(
    binder: Binder,
    private readonly module: Decl,
    wildcards: readonly Decl[],
  ) {
    let fingerprint = 0;
    const open = wildcards.filter(isExported);
    for (const wildcard of open) {
      binder.touch(wildcard);
      const source = typeOf(binder, wildcard.unit, wildcard.value);
      const target = source.kind === "module" ? source.unit.ownerOf(source.scope) : wildcard;
      fingerprint = hashText(source.kind, mixHash(hashOf(fingerprint, wildcard.owner), hashOf(0, target)));
      if (source.kind === "unknown" || target === module) continue;
      const isNew = !this.importers.has(target);
      addTo(this.importers, target, wildcard);
      if (source.kind !== "module") addTo(this.holders, source.kind === "external" ? ANY_EXTERNAL_NAME : ANY_NAME, target);
      if (source.kind !== "module" || !isNew) continue;
      for (const decl of binder.contents(target)) {
        if (!isExported(decl)) continue;
        if (decl.name === WILDCARD) open.push(decl);
        else if (decl.name) addTo(this.holders, decl.name, target);
      }
    }
    this.fingerprint = fingerprint;
  }

  /** The barrel's own wildcards that may lead to a declaration of a name, in their order. */
  wildcardsFor(name: string): readonly Decl[] {
    return this.wildcardsTo(this.holders.has(name) ? name : ANY_NAME);
  }

  /** Those that lead outside the workspace, where any name may be. */
  get externalWildcards(): readonly Decl[] {
    return this.wildcardsTo(ANY_EXTERNAL_NAME);
  }

  /** Each name, with a fingerprint of the modules that declare it. */
  *names(): Generator<[name: string, fingerprint: number]> {
    for (const [name, holders] of this.holders) yield [name, holders.reduce(hashOf, 0)];
  }

  private wildcardsTo(name: string): readonly Decl[] {
    const known = this.leads.get(name);
    if (known) return known;
    const own: Decl[] = [];
    const reached = new Set([name, ANY_NAME].flatMap((each) => this.holders.get(each) ?? []));
    for (const target of reached) {
      for (const wildcard of this.importers.get(target)!) {
        if (wildcard.owner === this.module) own.push(wildcard);
        else reached.add(wildcard.owner);
      }
    }
    this.leads.set(
      name,
      own.sort((a, b) => a.index - b.index),
    );
    return own;
  }
}

function hashOf(seed: number, decl: Decl): number {
  return mixHash(mixHash(seed, decl.unit.pathHash), decl.identity);
}
