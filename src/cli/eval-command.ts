// `graphrag eval`: how well search and context do on the user's own repository.
import { type Command, InvalidArgumentError } from "commander";
import { addCommand, print } from "./command.js";
import { clearProgress, drawProgress } from "./progress-bar.js";
import { settingsFlags } from "./workspace.js";
import { resolveSettings } from "../config/settings.js";
import { UsageError } from "../base/errors.js";

export interface EvalFlags {
  readonly commits?: number;
  readonly budgets?: readonly number[];
  readonly signals?: boolean;
  readonly misses?: boolean;
  readonly json?: boolean;
}

const DEFAULT_COMMITS = 30;

export function addEvalCommand(program: Command): void {
  const command = addCommand(
    program,
    "eval",
    "Measure search and context, on your questions or on tasks mined from git history",
    ["eval --commits 50", "eval questions.json --signals"],
  ).argument("[suite]", "a file of questions or issues, or a suite's folder (default: mine the git history)");
  addEvalOptions(command)
    .option("--commits <count>", `how many tasks to mine (default: ${DEFAULT_COMMITS})`, (value) => wholeNumber(value, 1, 10_000))
    .action(async (suite: string | undefined, flags: EvalFlags) => {
      if (suite && flags.commits) throw new UsageError("--commits mines the history. Leave out either it or the suite.");
      const { evaluateHistory, evaluateSuite, renderReport } = await import("../harness/evaluate.js");
      const settings = resolveSettings(settingsFlags(command));
      const total = flags.commits ?? DEFAULT_COMMITS;
      const report = await (
        suite
          ? evaluateSuite(settings, suite, flags)
          : evaluateHistory(settings, total, flags, (done) => drawProgress({ phase: "mining", done, total }))
      ).finally(clearProgress);
      await print(flags.json ? JSON.stringify(report) : renderReport(report, flags.misses ?? false));
    });
}

export function addEvalOptions(command: Command): Command {
  const budgets = (list: string): number[] => list.split(",").map((budget) => wholeNumber(budget, 100, 20_000));
  return command
    .option("--budgets <tokens,...>", "the context budgets to measure (default: 1000,4000, and 8000 for issues)", budgets)
    .option("--signals", "also measure with each ranking signal turned off")
    .option("--misses", "list the questions that were answered poorly")
    .option("--json", "print JSON");
}

function wholeNumber(value: string, least: number, most: number): number {
  if (/^\d+$/.test(value.trim()) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
}
