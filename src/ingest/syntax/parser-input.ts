// Stands in for the two callbacks through which the parser reads its text and asks whether to go on. The library's own copy a
// character at a time and make objects on every call, which costs a tenth as much as the parsing.
import type { Parser, Tree } from "web-tree-sitter";
import type { WorkLimit } from "../../base/work-limit.js";

/** The parser's buffer holds 5,120. It asks again whenever it steps back over a chunk's start. */
const CHUNK_LENGTH = 4096;
/** The parser asks after every hundred steps. */
const ASKS_PER_CLOCK_READING = 16;

export class ParserInput {
  private source = "";
  private limit: WorkLimit | undefined = undefined;
  private asks = 0;
  private heap: Buffer = Buffer.alloc(0);

  constructor(private readonly memory: { readonly buffer: ArrayBuffer }) {}

  /** Under the names by which the pinned runtime imports them. */
  readonly callbacks = {
    tree_sitter_parse_callback: (address: number, start: number, _row: number, _column: number, lengthAddress: number): void => {
      // A memory that grows empties its old buffer.
      if (this.heap.length === 0) this.heap = Buffer.from(this.memory.buffer);
      const chunk = chunkAt(this.source, start);
      this.heap.write(chunk, address >>> 0, chunk.length * 2, "utf16le");
      this.heap.writeInt32LE(chunk.length, lengthAddress >>> 0);
    },
    tree_sitter_progress_callback: (): number => (this.asks++ % ASKS_PER_CLOCK_READING === 0 && this.limit?.isSpent() ? 1 : 0),
  };

  /** Null when the limit is spent. */
  feed(parser: Parser, source: string, limit?: WorkLimit): Tree | null {
    this.source = source;
    this.limit = limit;
    this.asks = 0;
    const tree = parser.parse(source);
    this.source = "";
    return tree;
  }
}

/** Never ends between the halves of a surrogate pair, which the parser would take for two broken characters. */
function chunkAt(source: string, start: number): string {
  const end = start + CHUNK_LENGTH;
  return source.slice(start, (source.charCodeAt(end) & 0xfc00) === 0xdc00 ? end + 1 : end);
}
