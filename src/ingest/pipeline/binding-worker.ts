// What a thread of the binding pool does: it waits for its assignment, takes runs of files until none is left, and then ends.
import type { MessagePort } from "node:worker_threads";
import { readBlob } from "../../store/blob-file.js";
import { Binder } from "../bind/binder.js";
import { Pass } from "../bind/pass.js";
import { Sources } from "../bind/sources.js";
import type { BoundFile } from "../../graph/bound-file.js";
import { wire } from "../frameworks/registry.js";
import { languageNamed, LANGUAGES } from "../languages/registry.js";
import type { Assignment, Delivery } from "./binding-pool.js";
import { Inputs } from "./inputs.js";

/** Neighbours open the same files, so a thread takes this many at a time. */
const FILES_PER_RUN = 256;
const MS_PER_DELIVERY = 30;

const room = Buffer.allocUnsafeSlow(1 << 20);
let isDamaged = false;

function factsOf({ descriptor, places }: Assignment, index: number): Uint8Array {
  try {
    return readBlob(descriptor, [places[3 * index], places[3 * index + 1], places[3 * index + 2]], room);
  } catch (error) {
    isDamaged = true;
    throw error;
  }
}

function newPass(assignment: Assignment, inputs: Inputs): Pass {
  const { build, paths, languages, publishedEnds, published } = assignment;
  const sources = new Sources(LANGUAGES, inputs, build);
  for (const [key, givers] of assignment.givers ?? []) sources.givers.byKey.set(key, givers);
  paths.forEach((path, index) => {
    const keys = published.subarray(index && publishedEnds[index - 1], publishedEnds[index]);
    sources.program.set(path, {
      language: languageNamed(languages[index])!,
      published: keys,
      facts: () => factsOf(assignment, index),
    });
  });
  return new Pass(() => new Binder(sources, wire), wire, paths.length);
}

function bindAll(port: MessagePort, assignment: Assignment): void {
  const { build, listed, links, wanted, taken } = assignment;
  const inputs = new Inputs(build.mounts ?? build.root, () => listed, undefined, links && (() => links));
  const pass = newPass(assignment, inputs);
  const files: [string, BoundFile][] = [];
  let deliveredAt = performance.now();
  const deliver = (): void => {
    port.postMessage({ files: files.splice(0), inputs: inputs.isUnsaved ? inputs.save() : undefined } satisfies Delivery);
    deliveredAt = performance.now();
  };
  for (let first; (first = Atomics.add(taken, 0, FILES_PER_RUN)) < wanted.length;) {
    for (const path of wanted.slice(first, first + FILES_PER_RUN)) {
      const bound = pass.bind(path);
      // The engine binds what is left, meets the same damage, and deals with it.
      if (isDamaged) return deliver();
      files.push([path, bound]);
      if (performance.now() - deliveredAt > MS_PER_DELIVERY) deliver();
    }
  }
  deliver();
}

export function serveBinding(port: MessagePort): (assignment: Assignment) => void {
  return (assignment) => {
    bindAll(port, assignment);
    // In a worker this ends the thread alone.
    process.exit();
  };
}
