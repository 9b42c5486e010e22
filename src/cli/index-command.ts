import type { Command } from "commander";
import { describeRoot, folderAroundAll } from "../base/paths.js";
import { noSourceFiles } from "../mcp/empty-workspace.js";
import { count, joinLines } from "../retrieve/text.js";
import { addCommand, print } from "./command.js";
import { withWorkspace } from "./workspace.js";

export function addIndexCommand(program: Command): void {
  addCommand(program, "index", "Build or update the index", ["index --workspace ~/code/shop"])
    .option("--json", "print JSON")
    .action((flags: { json?: boolean }, command: Command) =>
      withWorkspace(command, async (workspace, options) => {
        // Asked together, they share one look at the disk.
        const [summary, status] = await Promise.all([workspace.index(options), workspace.call("status", { format: "json" })]);
        const { files, symbols, references, skipped, parsed, indexFolder } = summary;
        if (!JSON.parse(status).has_source) throw noSourceFiles(workspace.settings, skipped);
        const seconds = Number(process.uptime().toFixed(1));
        const root = folderAroundAll(workspace.settings.root);
        if (flags.json)
          return print(JSON.stringify({ root, files, symbols, references, skipped, parsed, seconds, index_folder: indexFolder }));
        return print(
          joinLines(
            `${describeRoot(workspace.settings.root)}: ${count(files, "file")}, ${count(symbols, "symbol")}, ${count(references, "reference")}`,
            `parsed ${count(parsed, "file")} in ${seconds} s; the index is in ${indexFolder}`,
            skipped > 0 && `skipped ${count(skipped, "file")}; \`graphrag status\` says why`,
          ),
        );
      }),
    );
}
