// A file in the graph. Its digests stay in memory, and its two blocks come and go.
import { KEPT_SIZE, type Kept } from "./digests.js";
import type { Problem } from "./extracted-file.js";
import type { GraphFile } from "./graph.js";
import { OutlineBlock } from "./outline-block.js";
import { ReferenceBlock } from "./reference-block.js";

export type FileDescription = Omit<GraphFile, "symbols">;

/** A block must be there before the graph is given, or asked for, one of another file, and until its own file is replaced. */
export interface BlockSource {
  outline(path: string): Uint8Array;
  references(path: string): Uint8Array;
}

const MAX_HELD_BYTES = 256 << 20;
/** Of the most, after room has been made. */
const SHARE_LEFT = 0.9;

/** A file as it was parsed once. Parsing it again makes a new entry. */
export class FileEntry implements GraphFile {
  readonly path: string;
  readonly language: string;
  readonly hasNoCode: boolean;
  readonly isTest: boolean;
  readonly isGenerated: boolean;
  readonly lineCount: number;
  readonly fingerprint: string;
  readonly encoding?: string;
  readonly problems: readonly Problem[];
  readonly revision: number;
  /** Missing only in the middle of an update, until the file is bound. */
  referenceDigest: Int32Array | undefined = undefined;
  /** Whether a block has been asked for since the cache last looked. */
  isInUse = true;
  private heldOutline: OutlineBlock | undefined = undefined;
  private heldReferences: ReferenceBlock | undefined = undefined;

  constructor(
    description: FileDescription,
    readonly symbols: Int32Array,
    readonly outlineDigest: Int32Array,
    private readonly cache: BlockCache,
  ) {
    this.path = description.path;
    this.language = description.language;
    this.hasNoCode = description.hasNoCode;
    this.isTest = description.isTest;
    this.isGenerated = description.isGenerated;
    this.lineCount = description.lineCount;
    this.fingerprint = description.fingerprint;
    this.encoding = description.encoding;
    this.problems = description.problems;
    this.revision = description.revision;
  }

  get outline(): OutlineBlock {
    this.isInUse = true;
    return this.heldOutline ?? this.holdOutline(new OutlineBlock(this.cache.source!.outline(this.path)));
  }

  /** Missing with its digest. */
  get references(): ReferenceBlock | undefined {
    this.isInUse = true;
    if (this.heldReferences || !this.referenceDigest) return this.heldReferences;
    return this.holdReferences(new ReferenceBlock(this.path, this.cache.source!.references(this.path)));
  }

  get heldBytes(): number {
    return (this.heldOutline?.bytes.length ?? 0) + (this.heldReferences?.bytes.length ?? 0);
  }

  kept(index: number, field: Kept): number {
    return this.outlineDigest[index * KEPT_SIZE + field];
  }

  holdOutline(outline: OutlineBlock): OutlineBlock {
    this.heldOutline = outline;
    this.cache.note(this);
    return outline;
  }

  holdReferences(references: ReferenceBlock | undefined): ReferenceBlock | undefined {
    this.heldReferences = references;
    this.cache.note(this);
    return references;
  }

  release(): void {
    this.heldOutline = this.heldReferences = undefined;
  }
}

/** Bounds the blocks in memory. Those that have been there longest go first, unless they have been used meanwhile. */
export class BlockCache {
  /** Without one, every block stays. */
  source: BlockSource | undefined = undefined;
  maxBytes = MAX_HELD_BYTES;
  private readonly sizes = new Map<FileEntry, number>();
  private bytes = 0;

  /** For a file that now holds other blocks, which it keeps for the moment. */
  note(file: FileEntry): void {
    const size = file.heldBytes;
    this.bytes += size - (this.sizes.get(file) ?? 0);
    this.sizes.set(file, size);
    if (this.bytes > this.maxBytes) this.shrinkTo(this.maxBytes * SHARE_LEFT, file);
  }

  /** The file keeps what it holds. */
  forget(file: FileEntry): void {
    this.bytes -= this.sizes.get(file) ?? 0;
    this.sizes.delete(file);
  }

  shrinkTo(bytes: number, spared?: FileEntry): void {
    if (!this.source) return;
    // A file that is put back at the end comes round again.
    for (const [file, size] of this.sizes) {
      if (this.bytes <= bytes) return;
      if (file === spared) continue;
      this.sizes.delete(file);
      if (file.isInUse) this.sizes.set(file, size);
      else {
        this.bytes -= size;
        file.release();
      }
      file.isInUse = false;
    }
  }

  clear(): void {
    this.sizes.clear();
    this.bytes = 0;
  }
}
