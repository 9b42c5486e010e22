// Integer keys for everything that one file can learn of another. Files publish and look up under the same keys.
// A collision costs a needless look or a needless rebind, and never a wrong answer.
import { hashText, mixHash, rememberingHash } from "../../base/hash.js";
import { type Facts, Flag } from "./facts.js";

const seedOf = (sort: string): number => hashText(sort);
const GLOBAL = seedOf("global");
const NAMESPACE = seedOf("namespace");
const EXTENSION = seedOf("extension");
const EXTENSION_METHOD = seedOf("extension method");
const MEMBER = seedOf("member");
const REQUIREMENT = seedOf("requirement");
const CONFIRMATION = seedOf("confirmation");

/**
 * A file with more keys than this also publishes a second key for each of its global names. Among millions of keys some are
 * bound to collide, and opening a generated header for nothing costs as much as binding fifty files.
 */
export const MAX_UNCONFIRMED_KEYS = 2000;

/** Extensions of every type, such as a blanket `impl<T> Trait for T`, are published under this name. */
export const ANY_TYPE = "*";

/** Keys are asked for by the million, and nearly always in the family and the namespace that were asked about last. */
const hashOfFamily = rememberingHash();
const hashOfNamespace = rememberingHash();

let lastName = "";
let lastNameHash = hashText(lastName);

/** One name is usually asked of several scopes in a row, and comes from facts that know its hash. */
export function hashOfName(name: string): number {
  if (name !== lastName) expectName(name, hashText(name));
  return lastNameHash;
}

export function expectName(name: string, hash: number): void {
  lastName = name;
  lastNameHash = hash;
}

const inFamily = (sort: number, family: string, name: string): number => mixHash(sort ^ hashOfFamily(family), hashOfName(name));

/** A name that is declared directly in a package or namespace. One that starts with a slash belongs to no family, as markup does. */
export const globalKey = (family: string, namespace: string, name: string): number =>
  inFamily(mixHash(GLOBAL, namespace ? hashOfNamespace(namespace) : 0), namespace.startsWith("/") ? "" : family, name);
export const confirmationKey = (name: string): number => hashText(name, CONFIRMATION);
export const namespaceKey = (family: string, namespace: string): number => inFamily(NAMESPACE, family, namespace);
/** An extension, by the name of the type that it extends. */
export const extensionKey = (family: string, typeName: string): number => inFamily(EXTENSION, family, typeName);
export const extensionMethodKey = (family: string, name: string): number => inFamily(EXTENSION_METHOD, family, name);
/** A member of any type. */
export const memberKey = (family: string, name: string): number => inFamily(MEMBER, family, name);
/** A member of an interface. */
export const requirementKey = (family: string, name: string): number => inFamily(REQUIREMENT, family, name);

/** Whether any file publishes a key, which changes far less often than which files do. */
export const existenceKey = (key: number): number => mixHash(key, 1);
/** Whether one file still publishes a key. */
export const publicationKey = (key: number, path: string): number => hashText(path, key);
/** The declarations of one name in one file. */
export const declarationKey = (pathHash: number, nameHash: number): number => mixHash(pathHash, nameHash);
/** The list of what those declarations hold. */
export const contentsKey = (key: number): number => mixHash(key, 2);

export const fileKey = (path: string): number => hashText(path, 1);
export const textKey = (path: string): number => hashText(path, 2);
/** All of a file's nodes and what they are bound to, for a reader whose own types do not rest on them. */
export const readingKey = (path: string): number => hashText(path, 16);
/** The same for one of its pieces. See `bind/pieces.ts`. */
export const pieceKey = (pathHash: number, piece: number): number => mixHash(mixHash(pathHash, 22), piece);
export const folderKey = (folder: string): number => hashText(folder, 3);
export const fileNameKey = (name: string): number => hashText(name, 4);
export const projectsKey = (family: string): number => hashText(family, 6);
export const suffixKey = (suffix: string): number => hashText(suffix, 5);

export function publishedKeys(family: string, { scopes, declarations }: Facts, more: readonly number[]): Int32Array {
  const keys = [...more];
  const globals: string[] = [];
  for (const { namespace } of scopes) {
    if (!namespace) continue;
    keys.push(namespaceKey(family, namespace));
    for (let dot = namespace.indexOf("."); dot > 0; dot = namespace.indexOf(".", dot + 1))
      keys.push(namespaceKey(family, namespace.slice(0, dot)));
  }
  for (const { kind, name, nameHash, flags, scope, symbol } of declarations) {
    const { namespace, kind: scopeKind, owner } = scopes[scope];
    expectName(name, nameHash);
    if (kind === "extension") keys.push(extensionKey(family, name));
    else if (namespace !== undefined && name && isPublic(kind, flags)) {
      keys.push(globalKey(family, namespace, name));
      globals.push(name);
    }
    if (flags & Flag.extensionMethod) keys.push(extensionMethodKey(family, name));
    if (symbol < 0 || (scopeKind !== "type" && !(flags & Flag.extensionMethod))) continue;
    keys.push(memberKey(family, name));
    if (declarations[owner].kind === "interface") keys.push(requirementKey(family, name));
  }
  const published = sortedKeys(keys);
  return published.length > MAX_UNCONFIRMED_KEYS ? sortedKeys(keys.concat(globals.map(confirmationKey))) : published;
}

/** Each once. */
function sortedKeys(keys: readonly number[]): Int32Array {
  const sorted = new Int32Array(keys).sort();
  let count = 0;
  for (let index = 0; index < sorted.length; index++)
    if (!count || sorted[index] !== sorted[count - 1]) sorted[count++] = sorted[index];
  return count < sorted.length ? sorted.slice(0, count) : sorted;
}

/** Whether other files see a declaration that stands in a namespace. Imports are private unless they are exported. */
export function isPublic(kind: string, flags: number): boolean {
  return kind === "alias" || kind === "wildcard" ? (flags & Flag.exported) !== 0 : !(flags & Flag.fileLocal);
}

export function includesKey(sorted: Int32Array, value: number): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}
