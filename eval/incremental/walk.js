// Edits a folder at random, and checks as it goes that the updated index equals a fresh one.
import { resolveSettings } from "#dist/config/settings.js";
import { Indexer } from "#dist/ingest/pipeline/indexer.js";
import { Store } from "#dist/store/store.js";
import { Editor, seededRandom } from "./edits.js";
import { differencesFromFresh } from "./snapshot.js";

const HELD_BYTES = 2000;

/** Changes the files under `root`. Returns the first failure, if any, and how much work the updates did. */
export async function walkAtRandom({ root, indexFolder, seed, steps, checkEvery = 1, restartEvery = 25, onStep = () => {} }) {
  const settings = resolveSettings({ workspace: root, dataDir: indexFolder });
  const random = seededRandom(seed);
  const editor = new Editor(settings.root, random);
  const open = async () => {
    const store = await Store.open(indexFolder);
    // Few blocks stay in memory, as in the largest workspaces, so that most are read again from the store.
    store.graph.blocks.maxBytes = HELD_BYTES;
    return new Indexer(settings, store);
  };
  const totals = { parsed: 0, rebound: 0 };
  const unchecked = [];
  let indexer = await open();
  try {
    await indexer.update("all");
    for (let step = 1; step <= steps; step++) {
      const isRestart = step % restartEvery === 0;
      const { description, paths } = editor.edit(indexer.graph);
      if (isRestart) {
        await indexer.close();
        indexer = await open();
      }
      unchecked.push(`step ${step}: ${description}${isRestart ? ", then a restart" : ""}`);
      const update = await indexer.update(random() < 0.15 ? "all" : paths);
      totals.parsed += update.files.added.length + update.files.changed.length;
      totals.rebound += update.rebound.length;
      onStep(unchecked.at(-1), update);
      const isLast = step === steps;
      const isChecked = isRestart || isLast || step % checkEvery === 0;
      const differences = [
        ...indexer.notices,
        ...(isChecked ? await differencesFromFresh(indexer, settings, { withTables: isRestart || isLast }) : []),
      ];
      if (differences.length) return { ...totals, failure: { steps: unchecked, differences } };
      if (isChecked) unchecked.length = 0;
    }
    return totals;
  } finally {
    await indexer.close();
  }
}
