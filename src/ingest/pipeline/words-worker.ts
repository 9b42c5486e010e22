// The thread of `gatherWords`. It answers each batch in turn.
import { parentPort, workerData } from "node:worker_threads";
import type { ExtractionSettings } from "./extraction.js";
import { WordGatherer, type WordBatch } from "./word-gatherer.js";

const port = parentPort!;
const gatherer = new WordGatherer(workerData as ExtractionSettings);

port.on("message", (batch: WordBatch) => {
  const words = gatherer.take(batch);
  port.postMessage(words, words.segments.map((segment) => segment.buffer) as ArrayBuffer[]);
});
