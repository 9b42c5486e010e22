// Expansions are appended to the file's text, so that they read like any other code. This leads their offsets back.
import type { Expansion } from "./macro-rules.js";

/** The offsets of its first character, its opening bracket and its last character. */
type Invocation = Readonly<Record<"start" | "bracket" | "end", number>>;

interface Appended extends Expansion {
  readonly offset: number;
  readonly invocation: Invocation;
}

export class Origins {
  private readonly fileLength: number;
  private readonly appended: Appended[] = [];

  constructor(
    /** The file's text, then the expansions. */
    public text: string,
  ) {
    this.fileLength = text.length;
  }

  get addedLength(): number {
    return this.text.length - this.fileLength;
  }

  /** Gives the offset of the expansion's text. */
  append({ text, copies }: Expansion, invocation: Invocation): number {
    const offset = this.text.length + 1;
    this.text += `\n${text}`;
    this.appended.push({ text, copies, offset, invocation });
    return offset;
  }

  /** Where a character was written: in the arguments, or else it stands for that side of the invocation. */
  of(offset: number, side: keyof Invocation = "start"): number {
    if (offset <= this.fileLength) return offset;
    const expansion = this.appended[lastAtOrBefore(this.appended, (one) => one.offset, offset)];
    const inside = offset - expansion.offset;
    const copy = expansion.copies[lastAtOrBefore(expansion.copies, ({ at }) => at, inside)];
    const isCopied = copy !== undefined && inside >= copy.at && inside < copy.at + copy.length;
    return this.of(isCopied ? copy.from + inside - copy.at : expansion.invocation[side], side);
  }
}

function lastAtOrBefore<T>(items: readonly T[], positionOf: (item: T) => number, position: number): number {
  let low = 0;
  for (let high = items.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (positionOf(items[middle]) <= position) low = middle;
    else high = middle - 1;
  }
  return low;
}
