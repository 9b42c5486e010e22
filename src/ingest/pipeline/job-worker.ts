// The entry of a large job's threads. A thread does one task at a time, and may be given another.
import { parentPort, workerData } from "node:worker_threads";
import { releaseScratch } from "../../base/scratch.js";
import { releaseParsers } from "../syntax/parse.js";
import { serveBinding } from "./binding-worker.js";
import { serveExtraction } from "./extraction-worker.js";
import type { Task } from "./job-threads.js";
import { serveWords } from "./words-worker.js";

const port = parentPort!;
let handle = take(workerData as Task);

function take(task: Task): (message: never) => void {
  if (task.task === "extract") return serveExtraction(port, task.settings);
  releaseParsers();
  releaseScratch();
  return task.task === "bind" ? serveBinding(port) : serveWords(port, task.settings!);
}

port.on("message", (message: object) => {
  if ("task" in message) handle = take(message as Task);
  else handle(message as never);
});
