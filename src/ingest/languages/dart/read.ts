// Parses Dart, after blanking what the grammar misreads. Every offset is kept.
import { parse } from "../../syntax/parse.js";
import type { SyntaxTree } from "../../syntax/tree.js";

export interface ParsedDart {
  readonly tree: SyntaxTree;
  /** The offsets at which blanked type arguments start, by the offset of the parenthesis or dot after them. */
  readonly blankedTypeArguments: ReadonlyMap<number, number>;
}

/** An unnamed library, an abstract field, a loop's label, and an annotation that would take a record type for arguments. */
const UNREADABLE =
  /^library;|(?<=^[ \t]+)abstract (?!.*\bclass\b)|(?<=^[ \t]+)(?!default)\w+:(?=\s+(?:for|while|do)\b)|@\w+(?=\s+\()/gm;
const TYPE_ARGUMENTS = /<\w[\w.<>, ]*>(?=[(.])/y;

export async function read(source: string): Promise<ParsedDart> {
  const text = source.replace(UNREADABLE, (match) => " ".repeat(match.length));
  const tree = await parse("dart", text);
  const blankedTypeArguments = new Map<number, number>();
  let blanked = "";
  // The grammar often takes `a.f<T>(b)` or `A<T>.f()` for two comparisons, which in Dart it never is.
  for (let node = tree.root; node < tree.limit; node++) {
    const start = (TYPE_ARGUMENTS.lastIndex = tree.start(node));
    if (tree.type(node) !== "relational_operator" || start < blanked.length || !TYPE_ARGUMENTS.test(text)) continue;
    blanked = (blanked + text.slice(blanked.length, start)).padEnd(TYPE_ARGUMENTS.lastIndex);
    blankedTypeArguments.set(blanked.length, start);
  }
  return { tree: blanked ? await parse("dart", blanked + text.slice(blanked.length)) : tree, blankedTypeArguments };
}
