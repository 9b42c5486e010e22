// Runs a program to its end, and measures it with all the processes that it starts.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";

const HAS_PROC = fs.existsSync("/proc/self/status");
const SAMPLE_MS = HAS_PROC ? 50 : 250;
const TICKS_PER_SECOND = 100;

/** CPU time is known on Linux only, and memory everywhere but on Windows. */
export async function measureProcess([command, ...args], options = {}) {
  const cpuBefore = childCpuSeconds();
  const started = performance.now();
  const child = spawn(command, args, { stdio: ["ignore", "ignore", "pipe"], ...options });
  let complaint = "";
  child.stderr.on("data", (chunk) => (complaint = (complaint + chunk).slice(-1000)));
  let peakBytes = 0;
  const sampler = setInterval(() => (peakBytes = Math.max(peakBytes, residentBytes(child.pid, "peak"))), SAMPLE_MS);
  const [code, signal] = await once(child, "exit").finally(() => clearInterval(sampler));
  if (code !== 0) throw new Error(`${[command, ...args].join(" ")} ended with ${code ?? signal}: ${complaint.trim()}`);
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: childCpuSeconds() - cpuBefore,
    peakBytes: peakBytes || NaN,
  };
}

/** Of a process and its descendants. The kernel's own record of each peak catches what falls between two samples. */
export function residentBytes(pid, which = "now") {
  if (process.platform === "win32") return NaN;
  if (!HAS_PROC) return residentBytesByPs(pid);
  const status = readOrEmpty(`/proc/${pid}/status`);
  const kilobytes = Number((which === "peak" ? /VmHWM:\s*(\d+)/ : /VmRSS:\s*(\d+)/).exec(status)?.[1] ?? 0);
  const children = readOrEmpty(`/proc/${pid}/task/${pid}/children`).split(" ").filter(Boolean);
  return children.reduce((sum, child) => sum + residentBytes(child, which), kilobytes * 1024);
}

function residentBytesByPs(root) {
  const listing = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" });
  const rows = listing.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const bytesOf = (wanted) =>
    rows.reduce(
      (sum, [pid, parent, kilobytes]) => sum + (pid === wanted ? kilobytes * 1024 : parent === wanted ? bytesOf(pid) : 0),
      0,
    );
  return bytesOf(root);
}

function childCpuSeconds() {
  const fields = readOrEmpty("/proc/self/stat").split(") ").at(-1).split(" ");
  return (Number(fields[13]) + Number(fields[14])) / TICKS_PER_SECOND;
}

function readOrEmpty(file) {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
