// The entry point of the thread that holds the index: takes the lock when told to, then hands requests to the engine.
import { openStore } from "../workspace/first-store.js";
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { toolRunner } from "../mcp/run-tool.js";
import { TOOLS } from "../mcp/registry.js";
import { auditTool } from "../mcp/tools/audit.js";
import { checkTool } from "../mcp/tools/check.js";
import { IndexLockedError } from "../store/location.js";
import type { Store } from "../store/store.js";
import { viewerTool } from "../ui/viewer-tool.js";
import { Engine } from "../workspace/engine.js";
import { toPlainError, type EngineCommand, type EngineEvent, type EngineSetup } from "../workspace/protocol.js";

const SIGN_OF_LIFE_MS = 1000;
const LAST_WORDS_MS = 5000;

const port = parentPort!;
let isDying = false;
const post = (event: EngineEvent): void => void (isDying || port.postMessage(event));
let opening: Promise<Engine | undefined> = Promise.resolve(undefined);

port.on("message", async (command: EngineCommand) => {
  if (command.kind === "own") {
    opening = open(command.folder, command.notices);
    return;
  }
  const engine = await opening;
  if (isDying) return;
  if (command.kind === "close") await close(engine);
  else if (command.kind === "notice") engine?.announce(command.text);
  else if (command.kind === "cancel") engine?.cancel(command.id);
  else if (engine?.isIndexDeleted()) post({ kind: "deleted" });
  else await engine?.answer(command);
});

// DuckDB aborts the whole process when a thread ends under one of its running calls, so a dying thread first lets go of it.
// Its clients hear nothing more, and send their requests again to the next engine.
process.on("uncaughtException", async (error) => {
  if (isDying) return;
  isDying = true;
  await Promise.race([opening.then((engine) => engine?.close()).catch(() => {}), sleep(LAST_WORDS_MS)]);
  process.removeAllListeners("uncaughtException");
  throw error;
});

async function open(folder: string, notices: readonly string[]): Promise<Engine | undefined> {
  let store: Store;
  try {
    store = await openStore(folder);
  } catch (error) {
    post(error instanceof IndexLockedError ? { kind: "elected", won: false } : { kind: "failed", error: toPlainError(error) });
    return undefined;
  }
  post({ kind: "elected", won: true });
  return new Engine(
    workerData as EngineSetup,
    store,
    [...notices],
    post,
    toolRunner([...TOOLS, auditTool, checkTool, viewerTool]),
  );
}

async function close(engine: Engine | undefined): Promise<void> {
  setInterval(post, SIGN_OF_LIFE_MS, { kind: "closing" });
  await engine?.close();
  // In a worker this ends the thread alone.
  process.exit();
}
