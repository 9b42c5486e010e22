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
    .option("--http <port>", "serve Streamable HTTP at /mcp instead, behind a token; 0 takes a free port", parsePort)
    .option("--host <address>", "the address for --http (default: 127.0.0.1)")
    .option("--audit", "log which symbols are looked at, for `graphrag audit`")
    .action(async (flags: ServeFlags, command: Command) => {
      const serve = flags.http === undefined ? overStdio(flags) : overHttp(flags.http, flags);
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

function overHttp(port: number, { host = "127.0.0.1" }: ServeFlags): (session: Session) => Promise<void> {
  return async (session) => {
    const stopped = stopRequested();
    const [{ serveOverHttp }, { accessToken, withToken }] = await Promise.all([
      import("../mcp/http.js"),
      import("../mcp/token.js"),
    ]);
    const token = accessToken(session.root);
    const service = await serveOverHttp(session, { port, host, token });
    // Whoever chose a token knows it, and does not expect it in a service's log.
    console.error(`graphrag: serving MCP at ${process.env.GRAPHRAG_TOKEN ? service.url : withToken(service.url, token)}`);
    await stopped;
    await service.close();
  };
}
