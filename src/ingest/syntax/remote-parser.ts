// Parsing in another thread. Each thread compiles the JavaScript that it runs, while WebAssembly is compiled once for all. So
// on few cores, one thread that parses and one that extracts warm up in half the time of two that do both.
import type { MessagePort } from "node:worker_threads";
import { messageOf } from "../../errors.js";
import { ParseLimitError } from "./limits.js";
import type { Parse, ParseOptions } from "./parse.js";
import { type GrammarTables, internTables, SyntaxTree } from "./tree.js";

interface Request {
  readonly id: number;
  readonly grammarName: string;
  readonly source: string;
  readonly options: ParseOptions | undefined;
}

type Reply =
  | {
      readonly id: number;
      readonly nodes: Int32Array;
      readonly errors: readonly number[];
      /** With the first tree of each grammar. */
      readonly tables: GrammarTables | undefined;
    }
  | { readonly id: number; readonly failure: string; readonly isLimit: boolean };

/** Answers the `remoteParser` at the port's other end. */
export function serveParser(port: MessagePort, parse: Parse): void {
  const described = new Set<string>();
  port.on("message", async ({ id, grammarName, source, options }: Request) => {
    try {
      const { nodes, errors, tables } = await parse(grammarName, source, options);
      const reply: Reply = { id, nodes, errors, tables: described.has(grammarName) ? undefined : tables };
      port.postMessage(reply, [nodes.buffer as ArrayBuffer]);
      described.add(grammarName);
    } catch (error) {
      port.postMessage({ id, failure: messageOf(error), isLimit: error instanceof ParseLimitError } satisfies Reply);
    }
  });
}

export function remoteParser(port: MessagePort): Parse {
  const waiting = new Map<number, (reply: Reply) => void>();
  const tablesByGrammar = new Map<string, GrammarTables>();
  let lastId = 0;
  port.on("message", (reply: Reply) => waiting.get(reply.id)!(reply));
  return async (grammarName, source, options) => {
    const id = ++lastId;
    port.postMessage({ id, grammarName, source, options } satisfies Request);
    const reply = await new Promise<Reply>((resolve) => waiting.set(id, resolve));
    waiting.delete(id);
    if ("failure" in reply) throw new (reply.isLimit ? ParseLimitError : Error)(reply.failure);
    if (reply.tables) tablesByGrammar.set(grammarName, internTables(reply.tables));
    return new SyntaxTree(source, reply.nodes, tablesByGrammar.get(grammarName)!, reply.errors);
  };
}
