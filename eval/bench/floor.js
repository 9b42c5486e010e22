// node floor.js LIST: reads and parses the listed files on every core, and does nothing else.
import fs from "node:fs";
import { isMainThread, Worker, workerData } from "node:worker_threads";
import { Language, Parser } from "web-tree-sitter";
import { usableCores } from "#dist/base/cores.js";

const shared = isMainThread ? { list: process.argv[2], next: new Int32Array(new SharedArrayBuffer(4)) } : workerData;
if (isMainThread)
  for (let count = 1; count < usableCores(); count++) new Worker(new URL(import.meta.url), { workerData: shared });

const { parsed } = JSON.parse(fs.readFileSync(shared.list, "utf8"));
const parsers = new Map();
await Parser.init();
for (let index; (index = Atomics.add(shared.next, 0, 1)) < parsed.length;) {
  const [file, grammar] = parsed[index];
  if (!parsers.has(grammar)) parsers.set(grammar, new Parser().setLanguage(await Language.load(grammar)));
  parsers.get(grammar).parse(fs.readFileSync(file, "utf8")).delete();
}
