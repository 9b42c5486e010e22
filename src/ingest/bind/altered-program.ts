// Another program with some files replaced, added or taken away. It costs as much as the files that differ.
import { Program, type SourceFile } from "./program.js";

export class AlteredProgram extends Program {
  /** The paths for which the base no longer speaks. */
  private readonly replaced = new Set<string>();
  /** What the base's files at those paths publish. */
  private readonly withdrawnKeys = new Set<number>();
  private readonly stillPublished = new Map<number, boolean>();

  constructor(private readonly base: Program) {
    super();
  }

  override get(path: string): SourceFile | undefined {
    return this.replaced.has(path) ? super.get(path) : this.base.get(path);
  }

  override *entries(): Generator<[path: string, source: SourceFile]> {
    for (const entry of this.base.entries()) if (!this.replaced.has(entry[0])) yield entry;
    yield* super.entries();
  }

  /** Setting a file deletes it first. */
  override delete(path: string): void {
    this.replaced.add(path);
    for (const key of this.base.get(path)?.published ?? []) this.withdrawnKeys.add(key);
    this.stillPublished.clear();
    super.delete(path);
  }

  override isPublished(key: number): boolean {
    if (super.isPublished(key)) return true;
    if (!this.withdrawnKeys.has(key)) return this.base.isPublished(key);
    if (!this.stillPublished.has(key)) this.stillPublished.set(key, this.publishers(key).length > 0);
    return this.stillPublished.get(key)!;
  }

  override findPublisher(key: number, fits: (path: string) => boolean): string | undefined {
    return this.publishers(key).find(fits);
  }

  override publishers(key: number): string[] {
    const kept = this.base.publishers(key).filter((path) => !this.replaced.has(path));
    return [...kept, ...super.publishers(key)].sort();
  }
}
