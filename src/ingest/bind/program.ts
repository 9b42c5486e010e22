// The extracted files of a workspace, or of a standard library, and who publishes what.
import type { Language } from "./language.js";
import { KeyIndex } from "./key-index.js";
import type { Library } from "./library.js";

export interface SourceFile {
  readonly language: Language;
  readonly published: Int32Array;
  /** Called when the binder first needs the file. The bytes may be written over at the next call for any file. */
  readonly facts: () => Uint8Array;
  /** Where it comes from, if not from the workspace. */
  readonly library?: Library;
}

/** Files by path and by the keys that they publish. One catalog holds all the libraries of a family. */
export type Catalog = Pick<Program, "get" | "isPublished" | "publishers">;

export class Program {
  private readonly files = new Map<string, { readonly number: number; readonly source: SourceFile }>();
  private readonly paths: string[] = [];
  private readonly freeNumbers: number[] = [];
  /** Built on first use, so that a restart with nothing to bind does not pay for it. */
  private keys: KeyIndex | undefined = undefined;

  get(path: string): SourceFile | undefined {
    return this.files.get(path)?.source;
  }

  *entries(): Generator<[path: string, source: SourceFile]> {
    for (const [path, { source }] of this.files) yield [path, source];
  }

  set(path: string, source: SourceFile): void {
    this.delete(path);
    const number = this.freeNumbers.pop() ?? this.paths.length;
    this.paths[number] = path;
    this.files.set(path, { number, source });
    this.keys?.add(source.published, number);
  }

  delete(path: string): void {
    const file = this.files.get(path);
    if (!file) return;
    this.keys?.remove(file.source.published, file.number);
    this.freeNumbers.push(file.number);
    this.files.delete(path);
  }

  isPublished(key: number): boolean {
    return this.index.has(key);
  }

  /** Sorted, so that no result depends on the order in which files came. */
  publishers(key: number): string[] {
    const paths = this.index.files(key).map((number) => this.paths[number]);
    return paths.length > 1 ? paths.sort() : paths;
  }

  /** Any one that fits. */
  findPublisher(key: number, fits: (path: string) => boolean): string | undefined {
    const number = this.index.files(key).find((file) => fits(this.paths[file]));
    return number === undefined ? undefined : this.paths[number];
  }

  private get index(): KeyIndex {
    if (!this.keys) {
      this.keys = new KeyIndex();
      this.keys.reserve([...this.files.values()].reduce((count, { source }) => count + source.published.length, 0));
      for (const { number, source } of this.files.values()) this.keys.add(source.published, number);
    }
    return this.keys;
  }
}
