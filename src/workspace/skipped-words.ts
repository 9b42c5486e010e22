// The words of the source files that were too large or too hard to parse. A name in one of them may be a use.
import fs from "node:fs";
import { absolutePathOf } from "../base/paths.js";
import type { Settings } from "../config/settings.js";
import type { SkippedFile } from "../ingest/files/discover.js";
import { readWorkspaceText } from "../ingest/files/read.js";
import { languagesByPath } from "../ingest/languages/registry.js";
import type { SkippedSource } from "../retrieve/view.js";

/** The smallest files are read first, up to this much in all. */
const MOST_BYTES = 32 * 2 ** 20;
/** These files were left out on purpose. */
const NO_SOURCE = /minified|binary|secret|private key|temporary|lock file|^data|outside|regular file/;

export class SkippedWords {
  private known = new Map<string, SkippedSource>();

  of(skipped: readonly SkippedFile[], { root, extensions }: Settings): SkippedSource[] {
    const sources = skipped.flatMap(({ file, reason }) => {
      if (NO_SOURCE.test(reason) || languagesByPath(file, extensions)[0].hasNoCode) return [];
      try {
        const { size, mtimeMs } = fs.statSync(absolutePathOf(root, file));
        return [{ file, size, stamp: `${size} ${mtimeMs} ${file}` }];
      } catch {
        return [];
      }
    });
    let bytes = 0;
    const read = sources.sort((a, b) => a.size - b.size).filter(({ size }) => (bytes += size) <= MOST_BYTES);
    this.known = new Map(
      read.map(({ file, stamp }) => [
        stamp,
        this.known.get(stamp) ?? { file, words: wordsOf(readWorkspaceText(root, file) ?? "") },
      ]),
    );
    return [...this.known.values()];
  }
}

function wordsOf(text: string): Map<string, number> {
  const words = new Map<string, number>();
  let line = 1;
  for (const [word] of text.matchAll(/\n|[\p{L}\p{N}_]+/gu)) {
    if (word === "\n") line++;
    else if (!words.has(word)) words.set(word, line);
  }
  return words;
}
