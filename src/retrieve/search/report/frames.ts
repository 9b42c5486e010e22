// The frames of a stack trace, as the runtimes of the mainstream languages print them.
import type { Graph, GraphFile, SymbolRef } from "../../../graph/graph.js";
import { NO_SYMBOL } from "../../../graph/graph.js";
import { fileAt } from "../places.js";

export interface Frame {
  readonly path?: string;
  readonly line?: number;
  /** As printed, perhaps with its package and type. */
  readonly name?: string;
  /** Its runtime prints the innermost frame last. */
  readonly isCallerFirst: boolean;
}

const PATH = String.raw`(?<path>[^\s"'()<>]{1,300}\.[A-Za-z]\w{0,5})`;
const LINE = String.raw`(?<line>\d+)`;
const NAME = String.raw`(?<name>[\w$.:<>#\\/*\x60+-]{1,300})`;

const callerFirst = (source: string): [RegExp, boolean] => [new RegExp(source), true];
const calleeFirst = (source: string): [RegExp, boolean] => [new RegExp(source), false];
const FORMATS: readonly (readonly [RegExp, boolean])[] = [
  // Python, IPython before and since 8, and pytest.
  callerFirst(String.raw`File "(?<path>[^"]{1,300})", line ${LINE}(?:,? in ${NAME})?`),
  callerFirst(String.raw`^\s*${PATH} in ${NAME}`),
  callerFirst(String.raw`^\s*File ${PATH}:${LINE}, in ${NAME}`),
  callerFirst(String.raw`^\s*${PATH}:${LINE}: (?:in ${NAME}|\w*)\s*$`),
  // Ruby.
  calleeFirst(String.raw`(?:^|\s)${PATH}:${LINE}:in [\x60'](?:[\w ()]+ in )?${NAME}`),
  // The JVM, JavaScript with a name, and .NET.
  calleeFirst(String.raw`^\s*at (?:async |new )?${NAME}(?: \[as \w+\])? ?\(${PATH}:${LINE}`),
  calleeFirst(String.raw`^\s*at ${NAME}(?:\[\w+\])?\([^()]*\)(?: in (?<path>.{1,300}):line ${LINE})?\s*$`),
  // PHP, then gdb and the sanitizers.
  calleeFirst(String.raw`^\s*#\d+ ${PATH}\(${LINE}\): `),
  calleeFirst(String.raw`^\s*#\d+ +(?:0x\w+ in )?${NAME}.{0,300}? ${PATH}:${LINE}`),
  // JavaScript without a name, and the places under the names that Go and Rust print.
  calleeFirst(String.raw`^\s+(?:at (?:async )?)?${PATH}:${LINE}(?::\d+| \+0x\w+)?\s*$`),
  calleeFirst(String.raw`panicked at (?:'.*', )?${PATH}:${LINE}`),
];
/** The line above a place: `main.(*Cart).Total(0xc000)` or `3: shop::cart::Cart::total`. */
const NAME_ABOVE = /^\s*(?:\d+: +(?:0x\w+ - )?(?<rust>\S.*?)(?:::h[0-9a-f]{16})?|(?<go>[\w./-]+\.\S+)\([^()]*\))\s*$/;
const MAY_BE_FRAME = /\.\w+(?:[:("]| in )|^\s*at /;
/** What a compiler or a runtime calls a closure or a file's top level. */
const NO_NAME = /^(?:func\d+|\d+|closure|lambda|anonymous|module|listcomp|genexpr|dictcomp|MoveNext|[bd]__\w+)$/;

export function frameIn(line: string, lineAbove: string): Frame | undefined {
  if (!MAY_BE_FRAME.test(line)) return undefined;
  for (const [format, isCallerFirst] of FORMATS) {
    const found = format.exec(line)?.groups;
    if (!found) continue;
    const above = found.name || isCallerFirst ? undefined : NAME_ABOVE.exec(lineAbove)?.groups;
    return {
      path: found.path,
      line: Number(found.line) || undefined,
      name: found.name ?? above?.rust ?? above?.go,
      isCallerFirst,
    };
  }
  return undefined;
}

/** The workspace's symbol for each frame that has one, in the same order. */
export function symbolsOfFrames(graph: Graph, frames: readonly Frame[]): SymbolRef[] {
  const files = new Map<string, GraphFile | undefined>();
  return frames.flatMap(({ path, line, name = "" }) => {
    const names = (name.match(/[\w$]+/g) ?? []).flatMap((part) => part.split("$")).filter((part) => part && !NO_NAME.test(part));
    // The JVM prints a file's name alone, and its folders as the package.
    const folders = path && !/[\\/]/.test(path) ? name.replace(/^.*\//, "").split(".").slice(0, -2) : [];
    const written = path && [...folders, path].join("/");
    if (written && !files.has(written)) files.set(written, fileAt(graph, written));
    const file = written ? files.get(written) : undefined;
    const symbol = file ? symbolInFile(graph, file, names, line) : symbolByName(graph, names);
    return symbol === NO_SYMBOL ? [] : [symbol];
  });
}

/** A trace may be of another version, so the name counts for more than the line. */
function symbolInFile(graph: Graph, file: GraphFile, names: readonly string[], line = 0): SymbolRef {
  const named = names.length ? graph.symbolsNamed(names.at(-1)!).filter((symbol) => graph.fileOf(symbol) === file) : [];
  if (named.length === 0) return line >= 1 && line <= file.lineCount ? graph.symbolAt(file, line) : file.symbols[0];
  const owned = named.filter((symbol) => graph.name(graph.container(symbol)) === names.at(-2));
  const distance = (symbol: SymbolRef): number => {
    const { startLine, endLine } = graph.symbol(symbol);
    return Math.max(startLine - line, line - endLine, 0);
  };
  return (owned.length ? owned : named).reduce((best, symbol) => (distance(symbol) < distance(best) ? symbol : best));
}

/** For a frame without a file, or with that of a bundle. */
function symbolByName(graph: Graph, names: readonly string[]): SymbolRef {
  if (names.length < 2) return NO_SYMBOL;
  return graph.symbolsNamed(names.at(-1)!).find((symbol) => graph.name(graph.container(symbol)) === names.at(-2)) ?? NO_SYMBOL;
}
