import type { Command } from "commander";
import { UsageError } from "../base/errors.js";
import { Session } from "../mcp/session.js";
import { addCommand, parsePort, stopRequested } from "./command.js";
import { settingsFlags } from "./workspace.js";

interface ServeFlags {
  readonly http?: number;
  readonly host?: string;
  readonly audit?: boolean;
}

export function addServeCommand(program: Command): void {
  addCommand(program, "serve", "Serve MCP over stdio until the input closes, or over HTTP", [
    "serve --workspace ~/code/shop",
    "serve --http 7391",
  ])
    .option("--http <port>", "serve Streamable HTTP at /mcp instead; 0 takes a free port", parsePort)
    .option("--host <address>", "the address for --http (default: 127.0.0.1); any but loopback needs GRAPHRAG_TOKEN")
    .option("--audit", "log which symbols are looked at, for `graphrag audit`")
    .action(async (flags: ServeFlags, command: Command) => {
      const serve = flags.http === undefined ? overStdio(flags) : await overHttp(flags.http, flags);
      const session = new Session(settingsFlags(command), flags.audit === true);
      try {
        await serve(session);
      } finally {
        await session.close();
      }
    });
}

function overStdio({ host }: ServeFlags): (session: Session) => Promise<void> {
  if (host !== undefined) throw new UsageError("--host goes with --http. Add --http PORT, or leave --host out.");
  return async (session) => {
    // The protocol loads while the session's own thread opens the index.
    const { serveOverStdio } = await import("../mcp/stdio.js");
    await serveOverStdio(session, stopRequested());
    process.stdin.destroy();
  };
}

async function overHttp(port: number, { host = "127.0.0.1" }: ServeFlags): Promise<(session: Session) => Promise<void>> {
  const { checkHttpOptions, serveOverHttp } = await import("../mcp/http.js");
  const options = { port, host, token: process.env.GRAPHRAG_TOKEN || undefined };
  checkHttpOptions(options);
  return async (session) => {
    const stopped = stopRequested();
    const service = await serveOverHttp(session, options);
    console.error(`graphrag: serving MCP at ${service.url}`);
    await stopped;
    await service.close();
  };
}
