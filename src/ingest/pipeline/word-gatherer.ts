// Turns extracted files into segments of the search index. It reads each file again, so that nobody has to keep the texts.
import { OutlineBlock } from "../../graph/outline-block.js";
import { MAX_SEGMENT_POSTINGS, Segment } from "../../text/segment.js";
import { extractTerms, type FileTerms, readTerms } from "../../text/terms.js";
import type { SymbolOutline } from "../../graph/extracted-file.js";
import { fingerprintOf } from "../../base/fingerprint.js";
import { readWorkspaceText } from "../files/read.js";
import type { ExtractionSettings } from "./extraction.js";

export interface WordJob {
  readonly path: string;
  readonly diskPath: string;
  readonly size: number;
  /** Of the text that was extracted. */
  readonly fingerprint: string;
  readonly outline: Uint8Array;
}

export interface WordBatch {
  readonly jobs: readonly WordJob[];
  readonly isLast: boolean;
}

export interface Words {
  /** Those that are full, and after the last batch the rest. */
  readonly segments: readonly Uint8Array[];
  /** Files whose text is no longer the extracted one, or whose words could not be found. They are indexed without their bodies. */
  readonly changed: readonly string[];
}

export class WordGatherer {
  private readonly files = new Map<string, FileTerms>();
  private readonly plainFolders = new Set<string>();
  private postings = 0;

  constructor(private readonly settings: ExtractionSettings) {}

  take({ jobs, isLast }: WordBatch): Words {
    const segments: Uint8Array[] = [];
    const changed: string[] = [];
    for (const { path, diskPath, fingerprint, outline } of jobs) {
      const text = readWorkspaceText(this.settings.root, diskPath, this.plainFolders);
      const symbols = new OutlineBlock(outline).unpack();
      const whole = text !== null && fingerprintOf(text) === fingerprint ? tryTerms(path, text, symbols) : undefined;
      if (!whole) changed.push(path);
      const terms = readTerms(whole ?? extractTerms(path, "", symbols));
      this.files.set(path, terms);
      if ((this.postings += terms.terms.length) >= MAX_SEGMENT_POSTINGS) segments.push(this.seal());
    }
    if (isLast && this.files.size) segments.push(this.seal());
    return { segments, changed };
  }

  private seal(): Uint8Array {
    const { blob } = Segment.of(this.files);
    this.files.clear();
    this.postings = 0;
    return blob;
  }
}

/** A failure costs this file alone: it is extracted again, which reports the reason. */
function tryTerms(path: string, text: string, symbols: readonly SymbolOutline[]): Uint8Array | undefined {
  try {
    return extractTerms(path, text, symbols);
  } catch {
    return undefined;
  }
}
