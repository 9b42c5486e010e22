/** From integer keys to the numbers of the files that publish them. Flat arrays, as a large tree has millions of keys. */
export class KeyIndex {
  private heads: Int32Array = new Int32Array(1024);
  /** Three integers an entry: the key, the file, and the next entry of its bucket. Entry 0 is unused. */
  private entries: Int32Array = new Int32Array(3 * 1024);
  private count: number = 1;

  add(keys: Int32Array, file: number): void {
    this.reserve(keys.length);
    for (let index = 0; index < keys.length; index++) this.link(this.count++, keys[index], file);
  }

  remove(keys: Int32Array, file: number): void {
    const { heads, entries } = this;
    for (const key of keys) {
      const bucket = this.bucketOf(key);
      for (let previous = 0, entry = heads[bucket]; entry; previous = entry, entry = entries[entry * 3 + 2]) {
        if (entries[entry * 3] !== key || entries[entry * 3 + 1] !== file) continue;
        if (previous) entries[previous * 3 + 2] = entries[entry * 3 + 2];
        else heads[bucket] = entries[entry * 3 + 2];
        entries[entry * 3 + 1] = -1;
        break;
      }
    }
  }

  has(key: number): boolean {
    let entry = this.heads[this.bucketOf(key)];
    while (entry && this.entries[entry * 3] !== key) entry = this.entries[entry * 3 + 2];
    return entry !== 0;
  }

  files(key: number): number[] {
    const files: number[] = [];
    for (let entry = this.heads[this.bucketOf(key)]; entry; entry = this.entries[entry * 3 + 2]) {
      if (this.entries[entry * 3] === key) files.push(this.entries[entry * 3 + 1]);
    }
    return files;
  }

  private bucketOf(key: number): number {
    return (key ^ (key >>> 15)) & (this.heads.length - 1);
  }

  private link(entry: number, key: number, file: number): void {
    const bucket = this.bucketOf(key);
    this.entries[entry * 3] = key;
    this.entries[entry * 3 + 1] = file;
    this.entries[entry * 3 + 2] = this.heads[bucket];
    this.heads[bucket] = entry;
  }

  /** Rebuilds the table when it is full, which also reclaims removed entries. */
  reserve(more: number): void {
    if (this.count + more <= this.heads.length) return;
    const { entries, count } = this;
    let live = 1;
    for (let entry = 1; entry < count; entry++) live += Number(entries[entry * 3 + 1] >= 0);
    const size = 2 ** Math.ceil(Math.log2((live + more) * 1.25));
    this.heads = new Int32Array(size);
    this.entries = new Int32Array(3 * size);
    this.count = 1;
    for (let entry = 1; entry < count; entry++) {
      if (entries[entry * 3 + 1] >= 0) this.link(this.count++, entries[entry * 3], entries[entry * 3 + 1]);
    }
  }
}
