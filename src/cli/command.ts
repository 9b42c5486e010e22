// What the commands share: their help, their flag parsers and their output.
import { InvalidArgumentError, type Command } from "commander";
import { clearProgress } from "./progress-bar.js";

/** Every command's help ends with examples, given here without the leading `graphrag`. */
export function addCommand(program: Command, name: string, description: string, examples: readonly string[]): Command {
  const lines = examples.map((example) => `  graphrag ${example}`);
  return program
    .command(name)
    .description(description)
    .addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`);
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65535) throw new InvalidArgumentError("A port is a number from 0 to 65535.");
  return Number(value);
}

/** Writes to stdout, and settles once the text has been taken, so that a slow reader slows the writer. */
export function write(text: string): Promise<void> {
  clearProgress();
  return new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject(error) : resolve())));
}

export function print(text: string): Promise<void> {
  return write(text && `${text}\n`);
}

/** Resolves when the process is asked to stop. A second signal ends it at once. */
export function stopRequested(): Promise<void> {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"];
  return new Promise((resolve) => {
    const stop = (): void => {
      for (const signal of signals) process.off(signal, stop);
      resolve();
    };
    for (const signal of signals) process.on(signal, stop);
  });
}
