// The platform that conditional code is read for. Its parts have Node's names, and each language spells them its own way.

export interface Platform {
  readonly system: string;
  readonly processor: string;
}

export const HOST: Platform = { system: process.platform, processor: process.arch };

/** Each with the words that users, Go and target triples have for it. In a triple such as `linux-android`, the first here wins. */
const SYSTEMS: Readonly<Record<string, RegExp>> = {
  android: /^android(?:eabi)?$/,
  ios: /^ios$/,
  linux: /^linux$/,
  win32: /^win(?:dows|32)?$/,
  darwin: /^(?:macos|mac|osx|darwin)$/,
  freebsd: /^freebsd$/,
  openbsd: /^openbsd$/,
  netbsd: /^netbsd$/,
  sunos: /^(?:solaris|sunos)$/,
  aix: /^aix$/,
  wasi: /^wasi(?:p\d)?$/,
  js: /^js$/,
  none: /^none$/,
};
const PROCESSORS: Readonly<Record<string, RegExp>> = {
  x64: /^(?:x64|x86_64|amd64)$/,
  arm64: /^(?:arm64|aarch64)$/,
  ia32: /^(?:x86|ia32|i?[3-6]86)$/,
  arm: /^(?:arm|(?:arm|thumb)v\d[\w.]*)$/,
  ppc64: /^(?:ppc|powerpc)64(?:le)?$/,
  riscv32: /^riscv32[a-z]*$/,
  riscv64: /^riscv64[a-z]*$/,
  s390x: /^s390x$/,
  loong64: /^loong(?:arch)?64$/,
  wasm: /^wasm(?:32)?$/,
};
/** The vendors and C libraries of target triples, which say nothing that is kept. */
const FILLER = /^(?:unknown|pc|apple|sun|ibm|msvc|elf|sim|(?:gnu|musl)\w*|eabi(?:hf)?)$/;

export const PLATFORM_FORMS =
  "a system (linux, windows, macos, android, ios, freebsd, openbsd, netbsd, solaris, aix, wasi, js, none), a processor " +
  "(x64, arm64, x86, arm, ppc64, riscv32, riscv64, s390x, loong64, wasm) or both, such as windows-arm64";

/** Reads `windows`, `linux/arm64` or `aarch64-apple-darwin`. What is not said is the host's. Undefined if it is no platform. */
export function parsePlatform(written: string): Platform | undefined {
  const words = written.trim().toLowerCase().split(/[-/]/);
  const [systems, processors] = [SYSTEMS, PROCESSORS].map((table) =>
    Object.keys(table).filter((name) => words.some((word) => table[name].test(word))),
  );
  const patterns = [...Object.values(SYSTEMS), ...Object.values(PROCESSORS), FILLER];
  const isKnown = words.every((word) => patterns.some((pattern) => pattern.test(word)));
  const isClear = processors.length <= 1 && (systems.length <= 1 || systems.join() === "android,linux");
  if (!isKnown || !isClear || !(systems.length + processors.length)) return undefined;
  const system = systems[0] ?? (processors[0] === "wasm" ? "js" : HOST.system);
  return { system, processor: processors[0] ?? (system === "js" || system === "wasi" ? "wasm" : HOST.processor) };
}

export function isUnix({ system }: Platform): boolean {
  return !["win32", "wasi", "js", "none"].includes(system);
}
