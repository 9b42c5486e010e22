// Appends rows by filling DuckDB's vectors with raw bytes: one native call per column and 2,048 rows, where the appender
// takes one per value. Strings go from UTF-8 to UTF-8 and are never decoded.
import { type DuckDBAppender, type DuckDBConnection, DuckDBDataChunk, DuckDBTypeId } from "@duckdb/node-api";
import duckdb from "@duckdb/node-bindings";

const CHUNK_ROWS = duckdb.vector_size();
/** The C API's `duckdb_string_t`: a length, then up to 12 bytes in place, or else a prefix of 4 and a pointer. */
const STRING_BYTES = 16;
const INLINE_BYTES = 12;
/** For short runs a loop beats making a view to copy from. */
const MAX_LOOPED_BYTES = 40;

export class TextColumn {
  private bytes = new Uint8Array(1 << 16);
  private size = 0;
  private readonly starts = new Int32Array(CHUNK_ROWS);
  private readonly lengths = new Int32Array(CHUNK_ROWS);
  private readonly words = new Uint32Array((CHUNK_ROWS * STRING_BYTES) / 4);
  private readonly slots = new Uint8Array(this.words.buffer);

  /** The bytes must be whole UTF-8 characters. */
  set(row: number, source: Uint8Array, start: number = 0, end: number = source.length): void {
    this.starts[row] = this.size;
    this.lengths[row] = 0;
    this.extend(row, source, start, end);
  }

  /** Adds to the value that was set last. */
  extend(row: number, source: Uint8Array, start: number, end: number): void {
    let { bytes, size } = this;
    if (size + end - start + STRING_BYTES > bytes.length) {
      bytes = new Uint8Array(2 * (size + end - start + STRING_BYTES));
      bytes.set(this.bytes);
      this.bytes = bytes;
    }
    if (end - start > MAX_LOOPED_BYTES) bytes.set(new Uint8Array(source.buffer, source.byteOffset + start, end - start), size);
    else for (let at = start; at < end; at++) bytes[size++] = source[at];
    this.lengths[row] += end - start;
    this.size += end - start;
  }

  repeatPrevious(row: number): void {
    this.starts[row] = this.starts[row - 1];
    this.lengths[row] = this.lengths[row - 1];
  }

  /** Hands DuckDB all the text as one string, which the vector then owns, and points each row into it. */
  copyTo(vector: duckdb.Vector, rowCount: number): void {
    const { bytes, words, slots } = this;
    bytes.fill(0x20, this.size, this.size + STRING_BYTES);
    duckdb.vector_assign_string_element_len(vector, 0, bytes.subarray(0, this.size + STRING_BYTES));
    const whole = Buffer.from(duckdb.vector_get_data(vector, STRING_BYTES));
    if (whole.readUInt32LE(0) !== this.size + STRING_BYTES) throw new Error("DuckDB refused the text of a column.");
    const [low, high] = [whole.readUInt32LE(8), whole.readUInt32LE(12)];
    words.fill(0);
    for (let row = 0; row < rowCount; row++) {
      const start = this.starts[row];
      const length = (words[row * 4] = this.lengths[row]);
      const inPlace = length > INLINE_BYTES ? 4 : length;
      for (let i = 0; i < inPlace; i++) slots[row * STRING_BYTES + 4 + i] = bytes[start + i];
      if (length <= INLINE_BYTES) continue;
      words[row * 4 + 2] = low + start;
      words[row * 4 + 3] = low + start > 0xffffffff ? high + 1 : high;
    }
    duckdb.copy_data_to_vector(vector, 0, words.buffer, 0, rowCount * STRING_BYTES);
    this.size = 0;
  }
}

type NumberColumn = Int32Array<ArrayBuffer> | Uint8Array<ArrayBuffer> | Float64Array<ArrayBuffer>;

/** Fill each column at `row`, call `endRow`, and at last `close`. Booleans are 0 or 1, and an enum's value is its index. */
export class BulkWriter {
  row = 0;
  private readonly columns: (NumberColumn | TextColumn)[];
  private readonly chunk: DuckDBDataChunk;

  static async open(connection: DuckDBConnection, table: string): Promise<BulkWriter> {
    return new BulkWriter(await connection.createAppender(table));
  }

  private constructor(private readonly appender: DuckDBAppender) {
    const types = Array.from({ length: appender.columnCount }, (_, index) => appender.columnType(index));
    this.chunk = DuckDBDataChunk.create(types);
    this.columns = types.map(({ typeId }) => {
      if (typeId === DuckDBTypeId.VARCHAR) return new TextColumn();
      if (typeId === DuckDBTypeId.INTEGER) return new Int32Array(CHUNK_ROWS);
      return typeId === DuckDBTypeId.DOUBLE ? new Float64Array(CHUNK_ROWS) : new Uint8Array(CHUNK_ROWS);
    });
  }

  /** The table's columns of each sort, in their order. */
  get numbers(): NumberColumn[] {
    return this.columns.filter((column): column is NumberColumn => !(column instanceof TextColumn));
  }

  get texts(): TextColumn[] {
    return this.columns.filter((column) => column instanceof TextColumn);
  }

  endRow(): void {
    if (++this.row === CHUNK_ROWS) this.flush();
  }

  close(): void {
    if (this.row) this.flush();
    this.appender.closeSync();
  }

  private flush(): void {
    this.columns.forEach((column, index) => {
      const vector = duckdb.data_chunk_get_vector(this.chunk.chunk, index);
      if (column instanceof TextColumn) column.copyTo(vector, this.row);
      else duckdb.copy_data_to_vector(vector, 0, column.buffer, 0, this.row * column.BYTES_PER_ELEMENT);
    });
    this.chunk.rowCount = this.row;
    this.appender.appendDataChunk(this.chunk);
    this.chunk.reset();
    this.row = 0;
  }
}
