// What was extracted of files' earlier versions, for a return to a branch. Those bytes lie in the blob file until its next
// compaction anyway, so the shelf only gives them names.
import { unsqueezed } from "../../base/squeeze.js";
import { packSections, SectionReader } from "../../graph/packing.js";
import type { FileDescription } from "../../graph/file-entry.js";
import { type Blobs, SHELF } from "../../store/blob-pack.js";
import { addTo } from "../bind/unit.js";
import type { Extraction } from "./extraction.js";

const HEAD = `${SHELF}head:`;

export class Shelf {
  constructor(private readonly blobs: Blobs) {}

  /** The keys of the versions, by path. */
  list(): Map<string, string[]> {
    const keys = new Map<string, string[]>();
    for (const name of this.blobs.names(HEAD)) {
      const [path, key] = name.slice(HEAD.length).split("\0");
      addTo(keys, path, key);
    }
    return keys;
  }

  /** Takes the file's outline and facts from the archive. */
  put(key: string, description: FileDescription, published: Int32Array): void {
    const { path } = description;
    this.blobs.put(`${HEAD}${path}\0${key}`, packSections([Buffer.from(JSON.stringify(description)), published]));
    for (const part of ["outline", "facts"]) this.blobs.rename(`${part}:${path}`, `${SHELF}${part}:${path}\0${key}`);
  }

  get(path: string, key: string): Extraction {
    const part = (name: string): Uint8Array => this.blobs.get(`${SHELF}${name}:${path}\0${key}`)!;
    const head = new SectionReader(part("head"));
    const description = JSON.parse(Buffer.from(head.bytes()).toString()) as FileDescription;
    return {
      kind: "extracted",
      description,
      published: head.integers(),
      outline: unsqueezed(part("outline")),
      facts: part("facts"),
    };
  }
}
