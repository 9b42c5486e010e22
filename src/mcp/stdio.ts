import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createServer } from "./server.js";
import type { Session } from "./session.js";

/** Serves one client, and resolves when it closes either pipe or `stopped` resolves. */
export async function serveOverStdio(session: Session, stopped: Promise<void>): Promise<void> {
  const connection = serveStdio(() => createServer(session), { onerror: (error) => console.error(`graphrag: ${error.message}`) });
  const clientLeft = new Promise((resolve) => {
    // The transport pauses its input when it gives up on a connection.
    for (const event of ["end", "close", "pause"]) process.stdin.once(event, resolve);
    process.stdout.once("error", resolve);
  });
  await Promise.race([clientLeft, stopped]);
  await connection.close();
}
