// A thread of `bindInThreads`. After a first empty delivery it takes runs of files until none is left, and then ends.
import { parentPort, workerData } from "node:worker_threads";
import { readBlob } from "../../store/blob-file.js";
import { Binder } from "../bind/binder.js";
import { Listing } from "../bind/file-tree.js";
import { Pass } from "../bind/pass.js";
import { Program } from "../bind/program.js";
import type { BoundFile } from "../bound-file.js";
import { languageNamed } from "../languages/registry.js";
import type { Assignment, Delivery } from "./binding-pool.js";
import { Inputs } from "./inputs.js";

/** Neighbours open the same files, so a thread takes this many at a time. */
const FILES_PER_RUN = 256;
const MS_PER_DELIVERY = 30;

const { build, listed, paths, languages, places, publishedEnds, published, descriptor, wanted, taken } = workerData as Assignment;
const inputs = new Inputs(build.root, () => listed);
const room = Buffer.allocUnsafeSlow(1 << 20);
let isDamaged = false;
let files: [string, BoundFile][] = [];
let deliveredAt = 0;

function factsOf(index: number): Uint8Array {
  try {
    return readBlob(descriptor, [places[3 * index], places[3 * index + 1], places[3 * index + 2]], room);
  } catch (error) {
    isDamaged = true;
    throw error;
  }
}

function newPass(): Pass {
  const program = new Program();
  paths.forEach((path, index) => {
    const keys = published.subarray(index && publishedEnds[index - 1], publishedEnds[index]);
    program.set(path, { language: languageNamed(languages[index])!, published: keys, facts: () => factsOf(index) });
  });
  let listing: Listing | undefined;
  return new Pass(() => new Binder(program, inputs, () => (listing ??= new Listing(inputs.paths())), build));
}

function deliver(): void {
  parentPort!.postMessage({ files, inputs: inputs.isUnsaved ? inputs.save() : undefined } satisfies Delivery);
  files = [];
  deliveredAt = performance.now();
}

function bindAll(pass: Pass): void {
  for (let first; (first = Atomics.add(taken, 0, FILES_PER_RUN)) < wanted.length;) {
    for (const path of wanted.slice(first, first + FILES_PER_RUN)) {
      const bound = pass.bind(path);
      // The engine binds what is left, meets the same damage, and deals with it.
      if (isDamaged) return;
      files.push([path, bound]);
      if (performance.now() - deliveredAt > MS_PER_DELIVERY) deliver();
    }
  }
}

deliver();
bindAll(newPass());
deliver();
