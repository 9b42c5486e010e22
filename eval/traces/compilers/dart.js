// Asks Dart's analysis server where each called name under TRACE_CODE is declared, and writes that to TRACE_OUT, as recorders.js reads it.
// https://github.com/dart-lang/sdk/blob/main/pkg/analysis_server/doc/api.html
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";

const CALLABLE = new Set(["FUNCTION", "METHOD", "CONSTRUCTOR"]);
const code = path.resolve(process.env.TRACE_CODE);
const server = spawn(process.argv[2], ["--suppress-analytics", "language-server", "--protocol=analyzer"], {
  stdio: ["pipe", "pipe", "inherit"],
});
const replies = readline.createInterface({ input: server.stdout })[Symbol.asyncIterator]();

async function ask(method, params) {
  server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
  for (;;) {
    const { id, result, error } = JSON.parse((await replies.next()).value);
    if (error) throw new Error(error.message);
    if (id === method) return result;
  }
}

await ask("analysis.setAnalysisRoots", { included: [code], excluded: [] });
for (const entry of fs.readdirSync(code, { recursive: true }).filter((name) => name.endsWith(".dart"))) {
  const file = path.join(code, entry);
  const text = fs.readFileSync(file, "utf8");
  const { files, targets, regions } = await ask("analysis.getNavigation", { file, offset: 0, length: text.length });
  for (const { offset, length, targets: indexes } of regions) {
    const target = targets[indexes[0]];
    const lines = text.slice(0, offset).split("\n");
    const isCalled = /^(?:<(?:[^<>]|<(?:[^<>]|<[^<>]*>)*>)*>)?\(/.test(text.slice(offset + length));
    const isDeclaration = files[target.fileIndex] === file && target.startLine === lines.length;
    if (!CALLABLE.has(target.kind) || !isCalled || isDeclaration || lines.at(-1).trim().startsWith("//")) continue;
    const row = [file, lines.length, text.slice(offset, offset + length), files[target.fileIndex], target.startLine];
    fs.appendFileSync(process.env.TRACE_OUT, `${row.join("\t")}\n`);
  }
}
await ask("server.shutdown");
