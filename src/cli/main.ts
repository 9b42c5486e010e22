#!/usr/bin/env node
// The one entry point. Exit codes: 0 done, 1 failed, 2 wrong usage.
import { Command, CommanderError } from "commander";
import { RequestError, UsageError } from "../base/errors.js";
import { addEvalCommand } from "./eval-command.js";
import { printable } from "../base/printable.js";
import { VERSION } from "../base/version.js";
import { allowCompilerTuning } from "../base/compiler-tuning.js";
import { addAuditCommand } from "./audit-command.js";
import { addCheckCommand } from "./check-command.js";
import { addExportCommand } from "./export-command.js";
import { addIndexCommand } from "./index-command.js";
import { addServeCommand } from "./serve-command.js";
import { addSetupCommand } from "./setup-command.js";
import { addToolCommands } from "./tool-commands.js";
import { addUiCommand } from "./ui-command.js";
import { addWorkspaceOptions } from "./workspace.js";

/** Each adds its commands to the program. They all load before any runs, so each imports what is heavy inside its action. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  addServeCommand,
  addIndexCommand,
  addToolCommands,
  addCheckCommand,
  addAuditCommand,
  addExportCommand,
  addUiCommand,
  addSetupCommand,
  addEvalCommand,
];

function createProgram(): Command {
  const program = new Command("graphrag")
    .description("A code graph for coding agents: search, context, references and impact, with no model and no network.")
    .version(VERSION)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help for the usage and an example.")
    .addHelpText("after", '\nExample:\n  graphrag search "where is the tax rounded" --workspace ~/code/shop')
    .exitOverride();
  addWorkspaceOptions(program);
  for (const add of COMMANDS) add(program);
  return program;
}

function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  console.error(error instanceof RequestError ? `graphrag: ${printable(error.message)}` : error);
  return error instanceof UsageError ? 2 : 1;
}

allowCompilerTuning();
// A reader that has had enough, such as `head`, is no failure. Whoever writes learns of other errors through `print`.
process.stdout.on("error", () => {});
process.stderr.on("error", () => {});
createProgram()
  .parseAsync()
  .catch((error: NodeJS.ErrnoException | undefined) => (process.exitCode = error?.code === "EPIPE" ? 0 : report(error)));
