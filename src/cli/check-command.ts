// `check`, for a person, a pull request or a client's hook.
import path from "node:path";
import { type Command, Option } from "commander";
import { UsageError } from "../base/errors.js";
import { absolutePathOf, isInside, type Root } from "../base/paths.js";
import { printable } from "../base/printable.js";
import { resolveSettings } from "../config/settings.js";
import { brokenLines, certaintyNote } from "../mcp/impact-text.js";
import type { Check } from "../retrieve/impact/check.js";
import { count, joinLines } from "../retrieve/text.js";
import { addCommand, print } from "./command.js";
import { clientName, CLIENTS } from "./setup/clients.js";
import { settingsFlags, withWorkspace } from "./workspace.js";

interface CheckFlags {
  readonly diff: string;
  readonly format: "text" | "json" | "github";
  readonly hook?: string;
}

/** What clients write to a hook's input. */
interface HookEvent {
  readonly cwd?: string;
  readonly workspace_roots?: readonly string[];
  readonly tool_name?: string;
}

const TESTS_SHOWN = 20;

export function addCheckCommand(program: Command): void {
  addCommand(program, "check", "Print what a diff leaves broken, and the tests to run; exit with 1 if anything is broken", [
    "check",
    "check --diff origin/main... --format github",
  ])
    .option("--diff <revision>", "a git revision or range; HEAD is the uncommitted work", "HEAD")
    .addOption(new Option("--format <format>", "github gives annotations").choices(["text", "json", "github"]).default("text"))
    .addOption(new Option("--json", "print JSON").implies({ format: "json" }))
    .addOption(new Option("--hook <client>", "answer as that client's hook, which `setup --hook` writes").conflicts("format"))
    .action(async ({ diff, format, hook }: CheckFlags, command: Command) => {
      if (hook !== undefined) return answerHook(hook, diff, command);
      const check = await ask(command, diff, true);
      if (check.broken.length) process.exitCode = 1;
      if (format === "json") return print(JSON.stringify(check));
      const annotations = format === "github" && annotationsOf(check, resolveSettings(settingsFlags(command)).root);
      return print(printable(annotations ? annotations.join("\n") : textOf(check, diff)));
    });
}

function ask(command: Command, diff: string, tests: boolean): Promise<Check> {
  return withWorkspace(command, async (workspace, options) =>
    JSON.parse(await workspace.call("check", { diff, tests }, options)),
  );
}

function textOf({ broken, test_files: tests, certain, uncertain }: Check, diff: string): string {
  const more = tests.length > TESTS_SHOWN ? `, ${TESTS_SHOWN} shown; \`impact --diff ${diff} --tests\` lists all` : "";
  return joinLines(
    broken.length ? brokenLines({ broken, broken_total: broken.length }, broken.length) : "nothing was found broken",
    tests.length ? `tests to run (${count(tests.length, "file")}${more}):` : "no test was found to run",
    tests.slice(0, TESTS_SHOWN).map((file) => `  ${file}`),
    certaintyNote(certain, tests.length),
    uncertain.map((caveat) => `uncertain: ${caveat}`),
  );
}

/** https://docs.github.com/actions/reference/workflows-and-actions/workflow-commands */
function annotationsOf({ broken, test_files: tests, uncertain }: Check, root: Root): string[] {
  const data = (text: string): string => text.replace(/[%\r\n]/g, encodeURIComponent);
  const top = process.env.GITHUB_WORKSPACE;
  const fromTop = (file: string): string =>
    top && isInside(top, absolutePathOf(root, file)) ? path.relative(top, absolutePathOf(root, file)) : file;
  const property = (file: string): string => data(fromTop(file).replaceAll(path.sep, "/")).replace(/[:,]/g, encodeURIComponent);
  return [
    ...broken.map(({ file, line, reason }) => `::error file=${property(file)},line=${line},title=graphrag::${data(reason)}`),
    ...uncertain.map((caveat) => `::notice title=graphrag::${data(caveat)}`),
    ...(tests.length ? [`::notice title=Tests to run::${data(tests.join("\n"))}`] : []),
  ];
}

/** It says nothing while nothing is broken, and never stops the agent, who may be in the middle of a rename. */
async function answerHook(written: string, diff: string, command: Command): Promise<void> {
  const { hook, title } = CLIENTS[clientName(written)];
  if (!hook) throw new UsageError(`graphrag has no hook for ${title}.`);
  const { json } = process.getBuiltinModule("node:stream/consumers");
  const event = process.stdin.isTTY ? {} : await json(process.stdin).catch(() => ({}));
  // A hook for every project may be started anywhere, and is told where the agent works.
  const { cwd, workspace_roots: roots, tool_name: tool } = (event ?? {}) as HookEvent;
  if (tool && hook.editTools?.test(tool) === false) return;
  const folder = cwd || roots?.[0];
  if (folder && settingsFlags(command).workspace === undefined) process.chdir(folder);
  const { broken } = await ask(command, diff, false);
  if (!broken.length) return;
  const text = joinLines("graphrag check, on the uncommitted work:", brokenLines({ broken, broken_total: broken.length }));
  const { output, exitCode } = hook.reply(printable(text));
  process.exitCode = exitCode;
  return exitCode ? console.error(output) : print(output);
}
