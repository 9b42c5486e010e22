// Fingerprints all that other files can observe of a file, inferred types included, and none of its positions.
// A file that read a key is bound again exactly when the fingerprint under that key changes.
import { hashText, mixHash, rememberingHash } from "../../base/hash.js";
import { CONSTRUCTOR, DECLARATION_KINDS, Flag, isTypeLike, NO_SCOPE, type ScopeId, WILDCARD } from "../facts/facts.js";
import { contentsKey, declarationKey } from "../facts/keys.js";
import { barrelOf } from "./barrels.js";
import type { Binder } from "./binder.js";
import { defaultOf, typeOfDecl } from "./declarations.js";
import { resolve, typeOf } from "./evaluate.js";
import type { Rendering } from "./templates/given.js";
import type { Bindings, Candidate, Type } from "./types.js";
import type { Decl, Unit } from "./unit.js";

const hashOfNamespace = rememberingHash();

/** Pairs of a key and a fingerprint, sorted by key. */
export function surfaceOf(
  binder: Binder,
  unit: Unit,
  more: ReadonlyMap<number, number> = new Map(),
  renderings: readonly Rendering[] = [],
): Int32Array {
  const fingerprints = new Surface(binder, unit).compute(renderings);
  for (const [key, fingerprint] of more) fingerprints.set(key, mixHash(fingerprints.get(key) ?? 0, fingerprint));
  const keys = new Int32Array([...fingerprints.keys()]).sort();
  const pairs = new Int32Array(keys.length * 2);
  keys.forEach((key, i) => {
    pairs[i * 2] = key;
    pairs[i * 2 + 1] = fingerprints.get(key)!;
  });
  return pairs;
}

class Surface {
  private readonly fingerprints = new Map<number, number>();
  /** Grows while it is walked: a local or anonymous declaration joins when a type lets it escape. */
  private readonly observable = new Set<Decl>();
  private readonly typeHashes = new Map<Type, number>();

  constructor(
    private readonly binder: Binder,
    private readonly unit: Unit,
  ) {}

  compute(renderings: readonly Rendering[]): Map<number, number> {
    for (const { keys, context, passesOn = 0 } of renderings) {
      let hash = passesOn;
      for (const [name, type] of context) hash = mixHash(hashText(name, hash), this.hashOfType(type()));
      for (const key of keys) this.add(key, hash);
    }
    for (const decl of this.unit.decls) {
      const isReachable =
        decl.kind === "extension" || decl.is(Flag.extensionMethod) || (!decl.is(Flag.local) && (decl.name !== "" || !decl.index));
      if (isReachable && !isPart(decl)) this.observable.add(decl);
    }
    for (const decl of this.observable) {
      const hash = this.hashOfDecl(decl);
      this.add(decl.key, hash);
      if (decl.kind === "constructor") this.add(declarationKey(this.unit.pathHash, hashText(CONSTRUCTOR)), hash);
      const scopeKind = decl.ownScope === NO_SCOPE ? undefined : this.unit.scopes[decl.ownScope].kind;
      if (scopeKind !== "type" && scopeKind !== "module") continue;
      let contents = decl.identity;
      for (const member of this.unit.declsIn(decl.ownScope)) {
        if (isPart(member) || !member.name) continue;
        contents = mixHash(mixHash(contents, member.identity), member.flags);
        this.observable.add(member);
      }
      this.add(contentsKey(decl.key), contents);
      if (scopeKind === "module" && this.unit.hasWildcards) this.addBarrel(decl.ownScope);
    }
    return this.fingerprints;
  }

  private addBarrel(scope: ScopeId): void {
    const { binder, unit } = this;
    const wildcards = unit.named(scope, WILDCARD);
    const barrel = barrelOf(binder, unit, scope, wildcards);
    if (!barrel) return;
    this.add(wildcards[0].key, barrel.fingerprint);
    for (const [name, hash] of barrel.names()) this.add(declarationKey(unit.pathHash, hashText(name)), hash);
  }

  private add(key: number, hash: number): void {
    this.fingerprints.set(key, mixHash(this.fingerprints.get(key) ?? 0, hash));
  }

  private hashOfDecl(decl: Decl): number {
    const { binder, unit } = this;
    let hash = mixHash(mixHash(this.hashOfShape(decl), decl.identity), decl.owner.identity);
    hash = mixHash(hash, hashOfNamespace(unit.scopes[decl.scope].namespace ?? "-"));
    if (decl.kind === "alias" || decl.kind === "wildcard") {
      const { candidates, type } = resolve(binder, unit, decl.value);
      return candidates.reduce(
        (sum, target) => mixHash(sum, this.hashOfCandidate(target)),
        type ? mixHash(hash, this.hashOfType(type)) : hash,
      );
    }
    if (!isTypeLike(decl) && (decl.type || decl.value || unit.policy.typeOfDecl))
      hash = mixHash(hash, this.hashOfType(typeOfDecl(binder, decl)));
    for (const base of decl.bases) hash = mixHash(hash, this.hashOfType(typeOf(binder, unit, base)));
    if (decl.ownScope === NO_SCOPE) return hash;
    for (const part of unit.declsIn(decl.ownScope)) {
      if (!isPart(part)) continue;
      hash = mixHash(mixHash(hash, part.nameHash), this.hashOfShape(part));
      if (part.type) hash = mixHash(hash, this.hashOfType(typeOfDecl(binder, part)));
      if (part.kind === "type_parameter") hash = mixHash(hash, this.hashOfType(defaultOf(binder, part)));
    }
    return hash;
  }

  private hashOfShape({ kind, flags, meaning, type, symbol, overload, encodedDetails }: Decl): number {
    return hashText(
      encodedDetails,
      hashText(
        overload,
        mixHash(flags, DECLARATION_KINDS.indexOf(kind) * 32 + meaning * 4 + Number(type !== 0) * 2 + Number(symbol >= 0)),
      ),
    );
  }

  private hashOfReference(decl: Decl): number {
    if (decl.unit === this.unit) this.observable.add(isPart(decl) ? decl.owner : decl);
    return mixHash(decl.unit.pathHash, decl.identity);
  }

  private hashOfCandidate({ decl, bindings, self, isBound }: Candidate): number {
    const hash = mixHash(this.hashOfReference(decl), this.hashOfBindings(bindings) + Number(isBound));
    return self ? mixHash(hash, this.hashOfType(self)) : hash;
  }

  private hashOfBindings(bindings: Bindings): number {
    let hash = 0;
    for (let entry = bindings; entry; entry = entry.rest)
      hash = mixHash(mixHash(hash, entry.parameter.identity), this.hashOfType(entry.type));
    return hash;
  }

  private hashOfTypes(types: readonly Type[], seed: number): number {
    return types.reduce((hash, type) => mixHash(hash, this.hashOfType(type)), seed);
  }

  private hashOfType(type: Type): number {
    let hash = this.typeHashes.get(type);
    if (hash === undefined) this.typeHashes.set(type, (hash = hashText(type.kind, this.hashOfContent(type))));
    return hash;
  }

  private hashOfContent(type: Type): number {
    switch (type.kind) {
      case "instance":
        return this.hashOfTypes(
          type.args,
          hashText(type.literal, mixHash(this.hashOfReference(type.decl), this.hashOfBindings(type.outer))),
        );
      case "external":
        return this.hashOfTypes(type.args, hashText(type.name));
      case "static":
        return this.hashOfType(type.of);
      case "self":
        return this.hashOfType(type.bound);
      case "super":
        return this.hashOfType(type.self);
      case "parameter":
        return this.hashOfReference(type.decl);
      case "callable":
        return type.signatures.reduce((hash, signature) => mixHash(hash, this.hashOfCandidate(signature)), 0);
      case "module":
        return this.hashOfReference(type.unit.ownerOf(type.scope));
      case "namespace":
        return hashText(type.name);
      case "deferred":
        return this.hashOfTypes([...type.operands, type.apparent], hashText(type.name));
      case "union":
      case "intersection":
      case "tuple":
        return this.hashOfTypes(type.members, 0);
      default:
        return 0;
    }
  }
}

function isPart(decl: Decl): boolean {
  return decl.kind === "parameter" || decl.kind === "type_parameter";
}
