// The thread of `gatherWords`. It answers each batch in turn, after a first null that says it has started.
import os from "node:os";
import { parentPort, workerData } from "node:worker_threads";
import type { ExtractionSettings } from "./extraction.js";
import { WordGatherer, type WordBatch } from "./word-gatherer.js";

const NICENESS = 8;

const port = parentPort!;
port.postMessage(null);

// Binding takes longer, so it goes first where cores are few. Only on Linux is a priority the calling thread's alone.
if (process.platform === "linux") {
  try {
    os.setPriority(Math.min(os.getPriority() + NICENESS, os.constants.priority.PRIORITY_LOW));
  } catch {
    // A sandbox may forbid it.
  }
}

const gatherer = new WordGatherer(workerData as ExtractionSettings);

port.on("message", (batch: WordBatch) => {
  const words = gatherer.take(batch);
  port.postMessage(words, words.segments.map((segment) => segment.buffer) as ArrayBuffer[]);
});
