// The strings of one file's facts. Each is hashed once, when it is added, and the hash is stored with it for the binder.
import { scratchIntegers } from "../../base/scratch.js";
import { hashText } from "../../base/hash.js";

/** Numbers distinct strings from 0, which is the empty one. */
export class StringTable {
  readonly texts: string[] = [""];
  readonly hashes: number[] = [hashText("")];
  /** Open addressing. A slot holds a string's number, or 0. */
  private slots: Int32Array;

  constructor(expectedCount: number) {
    this.slots = scratchIntegers(1 << (32 - Math.clz32(2 * expectedCount + 8)));
  }

  /** `hash` is the text's `hashText`. */
  add(text: string, hash: number = hashText(text)): number {
    if (text.length === 0) return 0;
    const { slots, texts, hashes } = this;
    let slot = slotOf(hash, slots);
    for (let id = slots[slot]; id !== 0; id = slots[(slot = (slot + 1) & (slots.length - 1))]) {
      if (hashes[id] === hash && texts[id] === text) return id;
    }
    slots[slot] = texts.length;
    hashes.push(hash);
    if (2 * texts.push(text) > slots.length) this.grow();
    return texts.length - 1;
  }

  private grow(): void {
    const slots = (this.slots = scratchIntegers(4 * this.slots.length));
    for (let id = 1; id < this.hashes.length; id++) {
      let slot = slotOf(this.hashes[id], slots);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = id;
    }
  }
}

const slotOf = (hash: number, slots: Int32Array): number => (hash ^ (hash >>> 15)) & (slots.length - 1);
