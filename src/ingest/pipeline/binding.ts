// Binds the files that the linker asks for: in this thread, or in others where there are many.
import type { BoundFile } from "../../graph/bound-file.js";
import { type Allocator, lastingBytes } from "../../graph/packing.js";
import type { BuildSettings } from "../bind/language.js";
import { bindInThreads, bindingThreadsFor, type Delivery, snapshotOf, type Spare } from "./binding-pool.js";
import type { Changes, Holdings } from "./holdings.js";
import type { Inputs } from "./inputs.js";
import type { Inventory } from "./inventory.js";
import type { Linking } from "./linking.js";
import type { Pace } from "./pace.js";

/** From this many files on, a job is worth threads and tuning. */
export const MANY_FILES = 100;

export class Binding {
  constructor(
    private readonly holdings: Holdings,
    private readonly linking: Linking,
    private readonly inputs: Inputs,
    private readonly build: BuildSettings,
    private readonly inventory: () => Inventory,
  ) {}

  async run(changes: Changes, pace: Pace, spare: Spare = {}): Promise<void> {
    const { holdings } = this;
    const { linker } = holdings;
    let hasBegun = false;
    for (const { paths, pass, accept } of linker.rounds()) {
      if (!hasBegun) pace.begin("binding", paths.length);
      hasBegun = true;
      const left = new Set(paths);
      const take = (path: string, bound: BoundFile, allocate?: Allocator): boolean => {
        left.delete(path);
        holdings.takeBinding(path, accept(path, bound), allocate);
        this.linking.setWiring(path, bound.wiring);
        this.linking.flowing.setTerms(path, bound.flow);
        changes.rebound.add(path);
        return pace.step(linker.pendingCount);
      };
      if (paths.length >= MANY_FILES) {
        await this.runElsewhere(paths, spare, pace.signal, async ({ files, inputs }) => {
          if (inputs) this.inputs.merge(inputs);
          for (const [path, bound] of files) if (take(path, bound, lastingBytes)) await pace.pause();
        });
      }
      for (const path of left) {
        const bound = pass.bind(path);
        if (holdings.damage) throw holdings.damage;
        if (take(path, bound)) await pace.pause();
      }
    }
  }

  /** Delivers all of the files, or some, or none where threads would not pay. */
  private async runElsewhere(
    wanted: readonly string[],
    spare: Spare,
    signal: AbortSignal,
    onDelivery: (delivery: Delivery) => Promise<void>,
  ): Promise<void> {
    const { archive, linker } = this.holdings;
    const facts = archive.shareFacts();
    const threadCount = facts ? bindingThreadsFor(wanted.reduce((bytes, path) => bytes + facts.placeOf(path)[1], 0)) : 0;
    if (!facts || !threadCount) return;
    const files = Array.from(linker.sources(), ([path, { language, published }]) => {
      return { path, language: language.name, published, place: facts.placeOf(path) };
    });
    const { files: found, links } = this.inventory();
    const snapshot = snapshotOf(files, {
      build: this.build,
      listed: [...found.keys()],
      links,
      givers: linker.givers,
      descriptor: facts.descriptor,
    });
    await bindInThreads({ snapshot, wanted, threadCount, spare, onDelivery, signal });
    signal.throwIfAborted();
  }
}
