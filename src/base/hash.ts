export const HASH_SEED = 0x811c9dc5 | 0;
export const FNV_PRIME = 0x01000193;

/** A 32-bit FNV-1a hash. Pass an earlier hash as the seed to hash a sequence. */
export function hashText(text: string, seed: number = HASH_SEED): number {
  let hash = seed;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), FNV_PRIME);
  return endHash(hash);
}

/** The two steps of `hashText`, for characters that are in no string. */
export const foldIntoHash = (hash: number, code: number): number => Math.imul(hash ^ code, FNV_PRIME);
export const endHash = (hash: number): number => Math.imul(hash ^ 0xffff, FNV_PRIME);

/** A `hashText` that keeps its last result, for a caller that asks about one text many times in a row. */
export function rememberingHash(): (text: string) => number {
  let last = "";
  let hash = hashText(last);
  return (text) => (text === last ? hash : (hash = hashText((last = text))));
}

/** Folds a number into a hash. Order matters. */
export function mixHash(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) + Math.imul(value ^ (value >>> 13), 0x297a2d39);
  return (mixed + 0x9e3779b9) | 0;
}
