// Makes the table of calls that score-calls.js reads, by running a command under a tracer or a compiler with a plugin.
// A row is [file, line, the name that is called, the callee's own name, its file, its line], with no file for a library's.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PHP_FLAGS } from "./tracers.js";

const beside = (name) => path.join(import.meta.dirname, name);

/** By how a program's name starts. `start` gives the command to run, and `read` the rows of what that wrote. */
const RECORDERS = {
  ruby: { start: (program) => [program, "-r", beside("sites.rb")], read: (written) => JSON.parse(written) },
  php: { start: (program) => [program, ...PHP_FLAGS], read: (written) => JSON.parse(written) },
  lua: { start: (program) => [program, "-e", `dofile(${JSON.stringify(beside("sites.lua"))})`], read: readRows },
  bash: { start: (program) => ["env", `BASH_ENV=${beside("sites.bash")}`, program], read: readCommands },
  dart: { start: (program) => [process.execPath, beside("compilers/dart.js"), program], read: readRows },
  kotlinc: {
    start(program, scratch) {
      const compiler = path.join(fs.realpathSync(program), "../../lib/kotlin-compiler.jar");
      execFileSync("javac", ["-proc:none", "-cp", compiler, "-d", scratch, beside("compilers/Sites.java")], { stdio: "inherit" });
      const service = "META-INF/services/org.jetbrains.kotlin.compiler.plugin.CompilerPluginRegistrar";
      return [program, `-Xplugin=${packPlugin(scratch, service, "Sites")}`, "-nowarn", "-d", scratch];
    },
    read: readRows,
  },
  scalac: {
    start(program, scratch) {
      execFileSync(program, ["-d", scratch, beside("compilers/Sites.scala")], { stdio: "inherit" });
      const plugin = packPlugin(scratch, "scalac-plugin.xml", "<plugin><name>sites</name><classname>Sites</classname></plugin>");
      return [program, `-Xplugin:${plugin}`, "-Ystop-after:sites", "-nowarn", "-d", scratch];
    },
    read: readRows,
  },
};

export function recordCalls(root, code, [program, ...args]) {
  const recorder = Object.entries(RECORDERS).find(([name]) => path.basename(program).startsWith(name))?.[1];
  if (!recorder) throw new Error(`${program} is none of ${Object.keys(RECORDERS).join(", ")}`);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "graphrag-trace-"));
  try {
    const env = { ...process.env, TRACE_CODE: path.join(code, "/"), TRACE_OUT: path.join(scratch, "calls") };
    const [command, ...flags] = recorder.start(program, scratch);
    const { error } = spawnSync(command, [...flags, ...args], { cwd: root, env, stdio: "inherit" });
    if (error) throw error;
    if (!fs.existsSync(env.TRACE_OUT)) throw new Error(`${program} recorded no call`);
    const written = fs.readFileSync(env.TRACE_OUT, "utf8");
    return recorder.read(written, fs.realpathSync(root));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

function packPlugin(folder, descriptor, text) {
  fs.mkdirSync(path.dirname(path.join(folder, descriptor)), { recursive: true });
  fs.writeFileSync(path.join(folder, descriptor), text);
  execFileSync("jar", ["cf", "plugin.jar", ...fs.readdirSync(folder)], { cwd: folder });
  return path.join(folder, "plugin.jar");
}

/** From lines of five fields, with tabs between: file, line, name, and the callee's file and line. */
function readRows(written, root) {
  const inRoot = (file) => {
    const whole = path.resolve(root, file);
    return file && whole.startsWith(`${root}/`) && fs.existsSync(whole) ? path.relative(root, whole) : null;
  };
  return [...new Set(written.split("\n").filter(Boolean))]
    .map((row) => row.split("\t"))
    .map(([file, line, name, toFile, toLine]) => [inRoot(file), Number(line), name, name, inRoot(toFile), Number(toLine)])
    .filter(([file]) => file);
}

/** Bash tells which function a command lies in, and not where that starts: at the last definition of its name above. */
function readCommands(written, root) {
  const rows = [...new Set(written.match(/(?<=^\++\t)(?:[^\t\n]*\t){5}\S+/gm))].flatMap((row) => {
    const [file, line, around, from, at, command] = row.split("\t");
    const whole = path.resolve(root, file);
    const lines =
      around && fs.statSync(whole, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(whole, "utf8").split("\n") : [];
    const defines = (text) => /^\s*(?:function\s+([^\s({]+)|([^\s(=]+)\s*\(\))/.exec(text)?.slice(1).includes(around);
    const start = lines.slice(0, Number(line)).findLastIndex(defines) + 1;
    return [[file, line, command, "", 0], ...(start ? [[from, at, around, file, start]] : [])];
  });
  return readRows(rows.map((row) => row.join("\t")).join("\n"), root);
}
