// Records what each file has looked up, which is how the linker knows what an edit reaches.
import type { Unit } from "./unit.js";

/** A shared result, with the look-ups that everyone who reads it takes over. */
export interface Recorded<T> {
  readonly value: T;
  readonly keys: readonly number[];
  lastReader: ReadonlySet<number> | undefined;
}

export class LookupLog {
  /** Where look-ups go: to the file whose node or declaration is being worked out, or to a shared result. */
  current = new Set<number>();
  private readonly idle = this.current;

  note(key: number): void {
    this.current.add(key);
  }

  /** Says that what `key` stands for in `unit` is being read. A library changes as a whole, or never. */
  noteIn(unit: Unit, key: number): void {
    if (unit.lookups === this.current) return;
    const noted = unit.library ? unit.library.versionKey : key;
    if (noted !== undefined) this.current.add(noted);
  }

  /** Whether the work in hand is for something other than `unit`. */
  isForAnother(unit: Unit): boolean {
    return unit.lookups !== this.current && this.current !== this.idle;
  }

  /** Runs `body` with its look-ups recorded for `unit`. */
  reading<T>(unit: Unit, body: () => T): T {
    const outer = this.current;
    this.current = unit.lookups;
    const result = body();
    this.current = outer;
    return result;
  }

  takeOver<T>(recorded: Recorded<T>): T {
    const { current } = this;
    if (recorded.lastReader !== current) {
      recorded.lastReader = current;
      const { keys } = recorded;
      for (let index = 0; index < keys.length; index++) current.add(keys[index]);
    }
    return recorded.value;
  }
}
