// A thread of the extraction pool. It answers each batch in turn, after a first empty answer that says it has started.
import { parentPort, workerData } from "node:worker_threads";
import type { Environment } from "../language.js";
import { delegateParsing } from "../syntax/parse.js";
import { remoteParser } from "../syntax/remote-parser.js";
import type { Request, WorkerSetup } from "./extraction-pool.js";
import { extract, type ExtractionJob, type Outcome } from "./extraction.js";

const port = parentPort!;
const { settings, parserPort } = workerData as WorkerSetup;
const environments = new Map<string, Environment>();
let queue = Promise.resolve();

const extractOne = (job: ExtractionJob): Promise<Outcome> => extract(job, settings, environments);

async function extractInTurn(jobs: readonly ExtractionJob[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const job of jobs) outcomes.push(await extractOne(job));
  return outcomes;
}

function answer(outcomes: readonly Outcome[]): void {
  const moved = outcomes.flatMap((outcome) =>
    outcome.kind === "extracted" ? [outcome.outline.buffer, outcome.facts.buffer] : [],
  );
  port.postMessage(outcomes, moved as ArrayBuffer[]);
}

if (parserPort) delegateParsing(remoteParser(parserPort));
port.on("message", (request: Request) => {
  for (const [key, environment] of request.environments) environments.set(key, environment);
  // With a parser in another thread, all files start at once, so that it never waits for work.
  const started = parserPort && Promise.all(request.jobs.map(extractOne));
  queue = queue.then(() => started ?? extractInTurn(request.jobs)).then(answer);
});
port.postMessage([]);
