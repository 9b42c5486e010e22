// The flags that every command takes, and the workspace that they name.
import type { Command } from "commander";
import { printable } from "../base/printable.js";
import { resolveSettings, type SettingsFlags } from "../config/settings.js";
import { openWorkspace } from "../mcp/open-workspace.js";
import type { CallOptions, Workspace } from "../workspace/workspace.js";
import { collect } from "./command.js";
import { clearProgress, drawProgress } from "./progress-bar.js";

export function addWorkspaceOptions(program: Command): void {
  program
    .option(
      "-w, --workspace <path>",
      "a folder, compile_commands.json, solution or project (default: GRAPHRAG_WORKSPACE, else the repository around this folder); repeatable",
      collect,
    )
    .option("--data-dir <folder>", "where the index and the notes live (default: .graphrag in the workspace)")
    .option("--no-watch", "do not watch for changes; check the disk before each answer")
    .option("--no-gitignore", "do not apply .gitignore files")
    .option("--include-path <folder>", "an include folder for C and C++; repeatable", collect)
    .option("--define <name[=value]>", "a macro for C, C++ and C#; repeatable", collect)
    .option("--configuration <name>", "the MSBuild configuration (default: Debug)")
    .option("--platform <name>", "what conditional code is read for, such as windows or linux-arm64 (default: this machine)");
}

export function settingsFlags(command: Command): SettingsFlags {
  const { workspace, dataDir, watch, gitignore, includePath, define, configuration, platform } = (
    command.parent ?? command
  ).opts();
  return { workspace, dataDir, watch, gitignore, includePaths: includePath, defines: define, configuration, platform };
}

/** Opens the workspace for one job and closes it. Passing `options` to its calls draws a progress bar while they wait. */
export async function withWorkspace<Result>(
  command: Command,
  job: (workspace: Workspace, options: CallOptions) => Promise<Result>,
): Promise<Result> {
  const onNotice = (notice: string): void => {
    clearProgress();
    console.error(`graphrag: ${printable(notice)}`);
  };
  const workspace = openWorkspace(resolveSettings(settingsFlags(command)), { oneShot: true, onNotice });
  try {
    return await job(workspace, { onProgress: drawProgress });
  } finally {
    clearProgress();
    await workspace.close();
  }
}
