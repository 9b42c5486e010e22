// Where each note's symbol was last seen, and how it looked. This lets a note follow many small changes that add up to more
// than its own anchor would recognise. It is part of the cache: following never rewrites a note's file.
import fs from "node:fs";
import path from "node:path";
import { replaceFile } from "../base/replace-file.js";
import { makeCacheFolder } from "../config/folders.js";
import type { Anchor } from "./anchor.js";
import { anchorFields, anchorFrom, type NoteContent } from "./note-file.js";

const FOLDER = "notes";
const FILE = "trails-1.json";

export class Trails {
  private loaded?: Map<string, Anchor>;
  private hasChanged = false;

  constructor(private readonly cache: string) {}

  /** A trail belongs to one state of a note, so that an update or a change of branch starts a new one. */
  static keyOf(id: string, { target, anchor, updated }: NoteContent): string {
    return `${id} ${updated} ${anchor?.hash} ${target}`;
  }

  get(key: string): Anchor | undefined {
    return this.anchors().get(key);
  }

  set(key: string, anchor: Anchor): void {
    if (JSON.stringify(anchor) === JSON.stringify(this.get(key))) return;
    this.anchors().set(key, anchor);
    this.hasChanged = true;
  }

  save(liveKeys: ReadonlySet<string>): void {
    if (!this.hasChanged) return;
    this.hasChanged = false;
    const rows = [...this.anchors()]
      .filter(([key]) => liveKeys.has(key))
      .map(([key, anchor]) => [key, anchor.target, anchorFields(anchor)]);
    try {
      const file = path.join(makeCacheFolder(this.cache, FOLDER), FILE);
      fs.writeFileSync(`${file}.draft`, JSON.stringify(rows));
      replaceFile(`${file}.draft`, file);
    } catch {
      // Without it, the next start follows each note from its file alone.
    }
  }

  private anchors(): Map<string, Anchor> {
    if (this.loaded) return this.loaded;
    this.loaded = new Map();
    try {
      const rows = JSON.parse(fs.readFileSync(path.join(this.cache, FOLDER, FILE), "utf8")) as [string, string, unknown][];
      for (const [key, target, fields] of rows) {
        const anchor = anchorFrom(fields, target);
        if (anchor) this.loaded.set(key, anchor);
      }
    } catch {
      // Missing or damaged, as any part of the cache may be.
    }
    return this.loaded;
  }
}
