// What reads one value of graphrag.json, and the words of its complaints.
import type { Node } from "jsonc-parser";

/** Takes the node at fault, and the rest of a sentence that starts with the key. */
export type Fail = (at: Node, complaint: string) => never;
export type Reader<Value> = (node: Node, fail: Fail, root: string) => Value;

export const flag: Reader<boolean> = (node, fail) =>
  node.type === "boolean" ? node.value : fail(node, "must be true or false, without quotes");

export const text: Reader<string> = (node, fail) =>
  node.type === "string" && node.value.trim() ? node.value : fail(node, "takes text in double quotes, and not an empty one");

export function listOf<Item>(item: Reader<Item>): Reader<Item[]> {
  return (node, fail, root) => (node.type === "array" ? node.children! : [node]).map((child) => item(child, fail, root));
}

/** The key that shares the most pairs of letters, when that is at least half of them. */
export function suggestKey(unknown: string, keys: readonly string[]): string {
  const pairsOf = (word: string): string[] => {
    const letters = ` ${word.toLowerCase().replace(/[^a-z]/g, "")} `;
    return Array.from(letters.slice(1), (letter, i) => letters[i] + letter);
  };
  const given = new Set(pairsOf(unknown));
  const likeness = (key: string): number =>
    (2 * pairsOf(key).filter((pair) => given.has(pair)).length) / (given.size + key.length + 1);
  const nearest = keys.reduce((best, key) => (likeness(key) > likeness(best) ? key : best));
  return likeness(nearest) >= 0.45 ? `Did you mean "${nearest}"?` : `The keys are ${keys.join(", ")}.`;
}
