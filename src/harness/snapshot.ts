// A workspace indexed in memory for measuring: nothing is written, and no note can give an answer away.
import type { Settings } from "../config/settings.js";
import { Indexer } from "../ingest/pipeline/indexer.js";
import type { ContextSource } from "../retrieve/context/build-context.js";
import { Store } from "../store/store.js";
import { SourceLines } from "../workspace/source-lines.js";

export class Snapshot {
  private readonly indexer: Indexer;

  constructor(
    private readonly settings: Settings,
    store: Store = Store.inMemory(),
  ) {
    this.indexer = new Indexer(settings, store);
  }

  /** Indexes what is on disk now. */
  async read(): Promise<ContextSource> {
    await this.indexer.update();
    const { graph, search, ranks } = this.indexer;
    await ranks.refresh();
    const source = new SourceLines(this.settings.root, graph, () => {});
    return {
      settings: this.settings,
      root: this.settings.root,
      graph,
      search,
      ranks,
      lines: (file) => source.of(file),
      notes: { on: () => [], search: () => [] },
    };
  }

  close(): Promise<void> {
    return this.indexer.close();
  }
}
