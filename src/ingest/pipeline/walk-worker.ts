// The thread of `walkInThread`. JSON makes many small objects in half the time that a structured clone takes.
import { parentPort, workerData } from "node:worker_threads";
import type { Settings } from "../../config/settings.js";
import { FileFinder } from "../files/discover.js";

parentPort!.postMessage(JSON.stringify(new FileFinder(workerData as Settings).walk()));
