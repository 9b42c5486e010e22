// Turns extracted files into segments of the search index. It reads each file again, so that nobody has to keep the texts.
import { OutlineBlock } from "../../graph/outline-block.js";
import { SegmentBatch } from "../../text/segment-batch.js";
import { extractTerms } from "../../text/terms.js";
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
}

export interface WordBatch {
  readonly jobs: readonly (WordJob & { readonly outline: Uint8Array })[];
  readonly isLast: boolean;
}

export interface Words {
  /** Those that are full, and after the last batch the rest. */
  readonly segments: readonly Uint8Array[];
  /** Files whose text is no longer the extracted one, or whose words could not be found. They get no words from their bodies. */
  readonly changed: readonly string[];
}

export class WordGatherer {
  private readonly sealed: Uint8Array[] = [];
  private readonly batch = new SegmentBatch(({ blob }) => this.sealed.push(blob));
  private readonly plainFolders = new Set<string>();

  constructor(private readonly settings: ExtractionSettings) {}

  take({ jobs, isLast }: WordBatch): Words {
    const changed: string[] = [];
    for (const { path, diskPath, fingerprint, outline } of jobs) {
      const text = readWorkspaceText(this.settings.root, diskPath, this.plainFolders);
      const symbols = new OutlineBlock(outline).unpack();
      const whole = text !== null && fingerprintOf(text) === fingerprint ? tryTerms(path, text, symbols) : undefined;
      if (!whole) changed.push(path);
      const terms = whole ?? tryTerms(path, "", symbols);
      if (terms) this.batch.set(path, terms);
    }
    if (isLast) this.batch.seal();
    return { segments: this.sealed.splice(0), changed };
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
