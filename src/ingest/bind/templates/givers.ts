// Which files give values to which templates. That shows only once those files are bound, and a binder's input must not
// change under it, so what binding finds waits here until the linker starts afresh.
import { hashText } from "../../../base/hash.js";
import { includesKey } from "../../facts/keys.js";

/** By a template's key: paths, sorted. */
export type GiversByKey = ReadonlyMap<number, readonly string[]>;

/** Stands for the whole list of a file's keys. */
export const giverKey = (path: string): number => hashText(path, 21);

const NO_KEYS = new Int32Array();

export class Givers {
  private readonly waiting: { readonly path: string; readonly key: number; readonly gives: boolean }[] = [];

  constructor(readonly byKey: Map<number, readonly string[]> = new Map()) {}

  copy(): Givers {
    return new Givers(new Map(this.byKey));
  }

  restore(path: string, keys: Int32Array): void {
    for (const key of keys) this.byKey.set(key, [...(this.byKey.get(key) ?? []), path].sort());
  }

  /** Both are sorted. */
  noteChange(path: string, before: Int32Array = NO_KEYS, after: Int32Array = NO_KEYS): void {
    for (const key of before) if (!includesKey(after, key)) this.waiting.push({ path, key, gives: false });
    for (const key of after) if (!includesKey(before, key)) this.waiting.push({ path, key, gives: true });
  }

  /** Lets binders see the changes so far, and returns the keys that they bear on. */
  settle(): number[] {
    const changed = new Map<number, Set<string>>();
    const givers = new Set<number>();
    for (const { path, key, gives } of this.waiting.splice(0)) {
      givers.add(giverKey(path));
      if (!changed.has(key)) changed.set(key, new Set(this.byKey.get(key)));
      changed.get(key)![gives ? "add" : "delete"](path);
    }
    for (const [key, paths] of changed) {
      if (paths.size) this.byKey.set(key, [...paths].sort());
      else this.byKey.delete(key);
    }
    return [...changed.keys(), ...givers];
  }
}
