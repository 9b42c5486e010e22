// node eval/replay/main.js REPOSITORY...: prints every alarm that `check` raises on real commits, and fails if there is one.
import { Command } from "commander";
import { wholeNumber } from "../bench/support.js";
import { replay } from "./replay.js";

const command = new Command()
  .description("Run `check` on the latest commits that take lines out of code, in a scratch clone of each repository.")
  .argument("<repositories...>", "clones, which may be bare; REPOSITORY@REVISION starts there")
  .option("--commits <n>", "how many of each repository", wholeNumber, 20)
  .option("--half", "also check each commit with only the file applied that loses the most lines, which should raise alarms")
  .parse();
const options = command.opts();

function report(title, broken) {
  if (broken.length) console.log(title);
  for (const { file, line, text, reason } of broken) console.log(`  ${file}:${line}  ${reason}\n    ${text}`);
}

for (const named of command.args) {
  const [, repository, from] = /^(.+?)(?:@([^@/]+))?$/.exec(named);
  const results = [];
  for await (const result of replay(repository, { ...options, from })) {
    const { commit, whole, half } = result;
    if (half) report(`half of ${commit.slice(0, 10)}, ${half.file}`, half.broken);
    report(`ALARM on ${commit.slice(0, 10)}`, whole);
    results.push(result);
  }
  const alarms = results.filter(({ whole }) => whole.length).length;
  const halves = results.flatMap(({ half }) => half ?? []);
  const control = options.half ? `; ${halves.filter(({ broken }) => broken.length).length} of ${halves.length} halves` : "";
  console.log(
    `${named}: alarms on ${alarms} of ${results.length} commits up to ${results.at(-1)?.commit.slice(0, 10)}${control}\n`,
  );
  if (alarms || !results.length) process.exitCode = 1;
}
