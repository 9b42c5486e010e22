/** Turns offsets into lines, which count from 1. */
export class LineIndex {
  private readonly starts: number[] = [0];
  /** Offsets mostly come in order, so the last answer is the best first guess. */
  private lastLine: number = 1;

  constructor(text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
    this.starts.push(text.length + 1);
  }

  startOf(line: number): number {
    return this.starts[line - 1];
  }

  lineAt(offset: number): number {
    const { starts, lastLine } = this;
    if (offset >= starts[lastLine - 1] && offset < starts[lastLine]) return lastLine;
    if (offset >= starts[lastLine] && lastLine + 1 < starts.length && offset < starts[lastLine + 1]) return ++this.lastLine;
    let low = 1;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (offset < starts[middle]) high = middle;
      else low = middle + 1;
    }
    return (this.lastLine = low);
  }

  columnAt(offset: number): number {
    return offset - this.startOf(this.lineAt(offset)) + 1;
  }
}
