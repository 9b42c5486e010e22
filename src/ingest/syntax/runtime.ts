// One instance of tree-sitter's WebAssembly runtime, with the grammars loaded into it.
import fs from "node:fs";
import { createRequire } from "node:module";
import type * as TreeSitter from "web-tree-sitter";
import { withoutOptimising } from "../../base/compiler-tuning.js";
import type { WorkLimit } from "../../base/work-limit.js";
import { readWithCursor } from "./cursor-reader.js";
import { type Productions, readDirectly, readProductions } from "./direct-reader.js";
import { ParseLimitError } from "./limits.js";
import { ParserInput } from "./parser-input.js";
import { Lexer } from "./quick/lexer.js";
import { QuickParser } from "./quick/parser.js";
import { ParseTables } from "./quick/tables.js";
import { type Machine, TextReader } from "./quick/text-reader.js";
import type { GrammarTables, SyntaxTree } from "./tree.js";

// Node has this global, and its types come only with the browser's.
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => Memory;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { readonly exports: Record<string, unknown> };
};
interface Memory {
  readonly buffer: ArrayBuffer;
}
interface Imports {
  readonly env: { readonly __indirect_function_table: Machine["functions"] };
}

const MEMORY_PAGES = { initial: 512, maximum: 32768 };
/** In any grammar this gives nodes of many sorts, errors among them. */
const PROBE = `class A { int f(a, b) { return a.b(1, "é") + [c]; } }\n/* c */ // d\n# e\ndef g(x):\n  x = h(${"y".repeat(300)}\n`;

/**
 * Their lexers are each one large function. Bash's takes V8 a second to optimise and Swift's, on Node 24, half a gigabyte,
 * which one short file sets off and hardly any workspace earns back.
 */
const PLAIN_GRAMMARS: ReadonlySet<string> = new Set(["bash", "swift"]);

export interface Grammar {
  readonly language: TreeSitter.Language;
  readonly tables: GrammarTables;
  readonly productions: Productions;
  /** Tried first, for text that has no error. */
  readonly quick: QuickParser;
}

interface LibraryParser {
  readonly parser: TreeSitter.Parser;
  /** The cursor, if the direct reader failed its check. */
  reader: "direct" | "cursor";
}

export class Runtime {
  private readonly grammars = new Map<string, Promise<Grammar>>();
  private readonly parsers = new Map<Grammar, LibraryParser>();
  private reader: TextReader | undefined = undefined;

  private constructor(
    private readonly library: typeof TreeSitter,
    private readonly machine: Machine,
    private readonly input: ParserInput,
  ) {}

  /** The library keeps its instance in a module variable, so each runtime gets its own copy of the module. */
  static async start(): Promise<Runtime> {
    const require = createRequire(import.meta.url);
    const library = require("web-tree-sitter") as typeof TreeSitter;
    delete require.cache[require.resolve("web-tree-sitter")];
    const memory = new WebAssembly.Memory(MEMORY_PAGES);
    // An abort is reported as the reason for skipping a file, and standard output may be carrying the protocol.
    const silence = (): void => {};
    const input = new ParserInput(memory);
    const module = new WebAssembly.Module(fs.readFileSync(require.resolve("web-tree-sitter/web-tree-sitter.wasm")));
    let machine!: Machine;
    const instantiateWasm = (imports: Imports, receive: (instance: object, module: object) => void): void => {
      Object.assign(imports.env, input.callbacks);
      const instance = new WebAssembly.Instance(module, imports);
      const { malloc, free } = instance.exports as Pick<Machine, "malloc" | "free">;
      const instantiate: Machine["instantiate"] = (code, own) => new WebAssembly.Instance(new WebAssembly.Module(code), own);
      machine = { memory, functions: imports.env.__indirect_function_table, malloc, free, instantiate };
      receive(instance, module);
    };
    await library.Parser.init({ wasmMemory: memory, print: silence, printErr: silence, instantiateWasm });
    return new Runtime(library, machine, input);
  }

  get memoryBytes(): number {
    return this.machine.memory.buffer.byteLength;
  }

  grammar(name: string): Promise<Grammar> {
    if (!this.grammars.has(name)) this.grammars.set(name, this.load(name));
    return this.grammars.get(name)!;
  }

  /** Null when the limit is spent. Anything thrown but a ParseLimitError leaves the runtime unfit for use. */
  parse(grammar: Grammar, source: string, limit: WorkLimit): SyntaxTree | null {
    return grammar.quick.parse(source, limit) ?? this.parseWithLibrary(grammar, source, limit);
  }

  parseWithLibrary(grammar: Grammar, source: string, limit?: WorkLimit): SyntaxTree | null {
    const { parser, reader } = this.libraryParser(grammar);
    const tree = this.input.feed(parser, source, limit);
    if (!tree) {
      parser.reset();
      return null;
    }
    try {
      const { tables, productions } = grammar;
      return reader === "direct"
        ? readDirectly(tree, source, tables, productions, this.machine.memory.buffer)
        : readWithCursor(tree, source, tables);
    } finally {
      tree.delete();
    }
  }

  /** Made on first use, since warming it up costs a thread as much as parsing many files that have no error. */
  libraryParser(grammar: Grammar): LibraryParser {
    let known = this.parsers.get(grammar);
    if (!known) {
      this.parsers.set(grammar, (known = { parser: new this.library.Parser().setLanguage(grammar.language), reader: "cursor" }));
      if (this.readsDirectly(grammar, known.parser)) known.reader = "direct";
    }
    return known;
  }

  /** Left alone, the parsers' finalizers would run later, in memory that may be damaged, where nobody can catch the error. */
  close(): void {
    for (const { parser } of this.parsers.values()) {
      try {
        parser.delete();
      } catch {
        // The finalizer is unregistered first, which is all that matters.
      }
    }
    this.parsers.clear();
  }

  private async load(name: string): Promise<Grammar> {
    const code = fs.readFileSync(new URL(`../../grammars/${name}.wasm`, import.meta.url));
    const language = PLAIN_GRAMMARS.has(name)
      ? this.library.Language.loadSync(withoutOptimising(() => new WebAssembly.Module(code)))
      : await this.library.Language.load(code);
    const tables = tablesOf(language);
    const productions = readProductions(this.machine.memory.buffer, language);
    const parseTables = new ParseTables(this.machine.memory, language);
    const lexer = new Lexer(this.machine, (this.reader ??= new TextReader(this.machine)), parseTables);
    return { language, tables, productions, quick: new QuickParser(parseTables, lexer, tables, productions) };
  }

  /** Both readers get one tree, since a grammar's scanner may carry state from one parse to the next. */
  private readsDirectly({ tables, productions }: Grammar, parser: TreeSitter.Parser): boolean {
    const tree = this.input.feed(parser, PROBE)!;
    const expected = readWithCursor(tree, PROBE, tables).nodes;
    try {
      const { nodes } = readDirectly(tree, PROBE, tables, productions, this.machine.memory.buffer);
      return nodes.length === expected.length && nodes.every((value, i) => value === expected[i]);
    } catch (error) {
      if (error instanceof RangeError || error instanceof ParseLimitError) return false;
      throw error;
    } finally {
      tree.delete();
    }
  }
}

function tablesOf(language: TreeSitter.Language): GrammarTables {
  const names = Array.from({ length: language.nodeTypeCount }, (_, id) => (id && language.nodeTypeForId(id)) || "");
  const typeNames = [...names, "ERROR"].map(intern);
  const isNamed = Uint8Array.from(typeNames, (name, id) =>
    Number(name === "ERROR" || (id > 0 && language.nodeTypeIsNamed(id) && !name.endsWith("comment"))),
  );
  return { typeNames, isNamed, fieldIds: new Map(language.fields.flatMap((name, id) => (name ? [[intern(name), id]] : []))) };
}

/** V8 interns property keys, and compares interned strings by address, which makes a `switch` on a type cheap. */
function intern(text: string): string {
  return Object.keys({ [text]: 0 })[0];
}
