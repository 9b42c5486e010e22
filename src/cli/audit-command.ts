import type { Command } from "commander";
import { addCommand, print } from "./command.js";
import { withWorkspace } from "./workspace.js";

interface AuditFlags {
  readonly diff?: string;
  readonly since?: string;
  readonly check?: boolean;
  readonly json?: boolean;
}

export function addAuditCommand(program: Command): void {
  addCommand(program, "audit", "Show which callers of the changed symbols were never read, going by the log of `serve --audit`", [
    "audit --diff main --check",
  ])
    .option("--diff <revision>", "a git revision or range (default: HEAD, the uncommitted work)")
    .option("--since <time>", "count the log from this date, or this long ago: 90m, 8h, 2d (default: the revision's time)")
    .option("--check", "exit with 1 if a production caller was never read")
    .option("--json", "print JSON")
    .action(({ diff, since, check, json }: AuditFlags, command: Command) =>
      withWorkspace(command, async (workspace, options) => {
        const ask = (format: string): Promise<string> => workspace.call("audit", { diff, since, format }, options);
        const answer = await ask(json ? "json" : "text");
        if (check && !JSON.parse(json ? answer : await ask("json")).passed) process.exitCode = 1;
        await print(answer);
      }),
    );
}
