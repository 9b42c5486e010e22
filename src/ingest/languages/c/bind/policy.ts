// How C and assembly are bound.
import type { Binder } from "../../../bind/binder.js";
import { sameDeclarations, typeOfDecl } from "../../../bind/declarations.js";
import { standardMember } from "../../../bind/members.js";
import type { Policy } from "../../../bind/policy.js";
import { FOUND_NOTHING, FOUND_UNKNOWN, UNKNOWN, withType } from "../../../bind/types.js";
import type { Decl } from "../../../bind/unit.js";
import { Flag, Meaning } from "../../../facts/facts.js";
import { FAMILY } from "../marks.js";
import { resolveInclude } from "./includes.js";
import { definitionOf, lookUpPlainName } from "./names.js";
import { evaluateStorage, pointee } from "./pointers.js";

export const C_POLICY: Policy = {
  resolveModule: resolveInclude,
  lookUpName: lookUpPlainName,
  mainDeclaration: (binder, decl) => definitionOf(binder, decl, namesakesOf(binder, decl)),
  lookUpMember: (binder, receiver, query) => {
    const record = pointee(receiver.kind === "static" ? receiver.of : receiver);
    // What an unknown function gives may well be one of the workspace's structs.
    if (record.kind === "null" || (record.kind === "external" && !record.name)) return FOUND_UNKNOWN;
    const found = standardMember(binder, record, query);
    // `#define d_lock d_lockref.lock` passes for a field.
    const macro = found === FOUND_NOTHING ? lookUpPlainName(binder, { ...query, meaning: Meaning.macro }) : undefined;
    return macro?.candidates.length ? withType(macro, UNKNOWN) : found;
  },
  evaluate: evaluateStorage,
  // There is one signature and no generics, so arguments are not even recorded.
  callResult: (binder, { callee }) => {
    const called = pointee(callee);
    return called.kind === "callable" ? typeOfDecl(binder, called.signatures[0].decl) : UNKNOWN;
  },
  overrides: () => false,
};

/** C has no overloads, so a definition in C++ counts whatever parameters it is listed with. */
function namesakesOf(binder: Binder, decl: Decl): readonly Decl[] {
  return decl.scope === 0 && !decl.is(Flag.fileLocal) ? binder.globals(FAMILY, "", decl.name) : sameDeclarations(binder, decl);
}
