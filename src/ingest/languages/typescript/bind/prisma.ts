// What Prisma would generate from a schema: the client's property for each model, and the models and enums that it exports.
import type { Binder } from "../../../bind/binder.js";
import { apparentType, hierarchyOf } from "../../../bind/hierarchy.js";
import { memberOfNamespace, type Query, queryAt } from "../../../bind/names.js";
import { type Found, foundType, instance, type Type } from "../../../bind/types.js";
import type { Decl, Site } from "../../../bind/unit.js";
import { Meaning } from "../../../facts/facts.js";
import { namespaceKey } from "../../../facts/keys.js";
import { ambientNamespace, FAMILY, PRISMA_NAMESPACE } from "../conventions.js";

export const PRISMA_CLIENT = "@prisma/client";
const CLIENT_NAMESPACE = ambientNamespace(PRISMA_CLIENT);
const GENERATED = /generated\b.*\/prisma\b|\bprisma\b.*generated\b|(?:^|\/)\.prisma\/client|^@prisma\/client\/(?:edge|wasm)$/;
/** These are also the names of other generators' folders, and of the workspace's own files. */
const PERHAPS_GENERATED = /(?:generated(?:__)?|prisma)\/client(?:\.[jt]s)?$/;

/** Whether a module is the client, in a folder of the schema's choosing. That is seldom checked in. */
export function isGeneratedClient(binder: Binder, specifier: string, isThere: boolean): boolean {
  const fits = GENERATED.test(specifier) || (!isThere && PERHAPS_GENERATED.test(specifier));
  return fits && binder.isPublished(namespaceKey(FAMILY, PRISMA_NAMESPACE), FAMILY);
}

/** The model behind a property of the client, such as `orderItem`. */
export function modelNamed(binder: Binder, property: string, site: Site): Decl | undefined {
  const spellings = [property.charAt(0).toUpperCase() + property.slice(1), property];
  const found = spellings.flatMap(
    (name) => memberOfNamespace(binder, PRISMA_NAMESPACE, queryAt(site, name, Meaning.type))?.candidates ?? [],
  );
  return found.find(({ decl }) => decl.kind === "struct")?.decl;
}

export function generatedMember(binder: Binder, receiver: Type, query: Query): Found | undefined {
  if (receiver.kind === "namespace") {
    const found = receiver.name === CLIENT_NAMESPACE ? memberOfNamespace(binder, PRISMA_NAMESPACE, query) : undefined;
    return found?.candidates.length ? found : undefined;
  }
  const type = apparentType(binder, receiver, query);
  const ancestors = type.kind === "instance" ? hierarchyOf(binder, type.decl).ancestors : [];
  if (!ancestors.some(({ decl }) => decl.unit.isStandard && decl.name === "PrismaClient")) return undefined;
  const model = modelNamed(binder, query.name, query);
  return model && foundType(instance(binder.globals(FAMILY, CLIENT_NAMESPACE, "PrismaDelegate")[0], [instance(model)]));
}
