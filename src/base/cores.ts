import fs from "node:fs";
import os from "node:os";
import { posix } from "node:path";

/** The cores that this process can keep busy. In a container that is its CPU quota, which Node 20 does not look at. */
export function usableCores(read: (file: string) => string = readOrEmpty): number {
  const quotas = [quotaOf(read("/sys/fs/cgroup/cpu/cpu.cfs_quota_us"), read("/sys/fs/cgroup/cpu/cpu.cfs_period_us"))];
  for (let group = /^0::(\/.*)$/m.exec(read("/proc/self/cgroup"))?.[1] ?? "/"; ; group = posix.dirname(group)) {
    const [quota, period] = read(posix.join("/sys/fs/cgroup", group, "cpu.max")).split(" ");
    quotas.push(quotaOf(quota, period));
    if (group === "/") break;
  }
  return Math.min(os.availableParallelism(), ...quotas);
}

function quotaOf(quota: string, period: string | undefined): number {
  const cores = Number(quota) / Number(period);
  return cores > 0 ? Math.ceil(cores) : Infinity;
}

function readOrEmpty(file: string): string {
  try {
    return fs.readFileSync(file, "utf8");
  } catch {
    return "";
  }
}
