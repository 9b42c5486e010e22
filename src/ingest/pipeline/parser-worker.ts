// A thread that parses for one thread of the extraction pool.
import { type MessagePort, workerData } from "node:worker_threads";
import { parse } from "../syntax/parse.js";
import { serveParser } from "../syntax/remote-parser.js";

serveParser(workerData as MessagePort, parse);
