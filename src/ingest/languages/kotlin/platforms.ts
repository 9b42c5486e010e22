// Multiplatform code: an `expect` declaration, and the `actual` one that each platform has for it.
import type { Binder } from "../../bind/binder.js";
import type { ReferenceWriter } from "../../bind/reference-writer.js";
import { sees } from "../../bind/sight.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { isTypeLike } from "../../facts/facts.js";
import { detailsOf } from "./details.js";

/** A call of what is expected runs one of the actual declarations, as a call of an interface runs an implementation. */
export function addActuals(binder: Binder, unit: Unit, out: ReferenceWriter): void {
  for (const decl of unit.decls) {
    const expected = detailsOf(decl).isActual ? expectedBy(binder, decl) : undefined;
    if (expected) out.relate(isTypeLike(expected) ? "implements" : "overrides", "exact", decl, expected);
  }
}

function expectedBy(binder: Binder, actual: Decl): Decl | undefined {
  const { unit, name } = actual;
  const holder = actual.isMember ? expectedBy(binder, actual.owner) : undefined;
  const peers = holder
    ? binder.declared(holder.unit, holder.ownScope, name)
    : binder
        .globals(unit.language.family, unit.scopes[0].namespace!, name)
        .filter((peer) => !actual.isMember && detailsOf(peer).isExpected && sees(binder, unit, peer.unit));
  return peers.find((peer) => peer.overload === actual.overload && (peer.meaning & actual.meaning || peer.kind === actual.kind));
}
