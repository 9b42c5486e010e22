import type { Command } from "commander";
import { describeRoot } from "../base/paths.js";
import { resolveSettings } from "../config/settings.js";
import { RequestError } from "../base/errors.js";
import { openWorkspace } from "../mcp/open-workspace.js";
import { addCommand, parsePort, print, stopRequested } from "./command.js";
import { settingsFlags } from "./workspace.js";

/** The same port each time, so that bookmarks keep working. */
const DEFAULT_PORT = 7392;

export function addUiCommand(program: Command): void {
  addCommand(program, "ui", "Serve the graph viewer on loopback, and print its address", ["ui", "ui --port 8080"])
    .option("--port <port>", `0 takes a free port (default: ${DEFAULT_PORT}, or a free one if that is taken)`, parsePort)
    .action(async ({ port }: { port?: number }, command: Command) => {
      const { serveViewer } = await import("../ui/server.js");
      const stopped = stopRequested();
      const onNotice = (notice: string): void => console.error(`graphrag: ${notice}`);
      const workspace = openWorkspace(resolveSettings(settingsFlags(command)), { onNotice });
      try {
        const service = await serveViewer(workspace, port ?? DEFAULT_PORT).catch((error) => {
          if (port !== undefined || !(error instanceof RequestError)) throw error;
          return serveViewer(workspace, 0);
        });
        try {
          await print(service.url);
          console.error(`graphrag: the viewer shows ${describeRoot(workspace.settings.root)}; stop it with Ctrl+C`);
          await stopped;
        } finally {
          await service.close();
        }
      } finally {
        await workspace.close();
      }
    });
}
