// What the thread of `gatherWords` does: it answers each batch in turn.
import type { MessagePort } from "node:worker_threads";
import type { ExtractionSettings } from "./extraction.js";
import { WordGatherer, type WordBatch } from "./word-gatherer.js";

export function serveWords(port: MessagePort, settings: ExtractionSettings): (batch: WordBatch) => void {
  const gatherer = new WordGatherer(settings);
  return (batch) => {
    const words = gatherer.take(batch);
    port.postMessage(words, words.segments.map((segment) => segment.buffer) as ArrayBuffer[]);
  };
}
