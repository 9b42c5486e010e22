// Whether `go build` takes a file for a platform, going by its name and its `//go:build` line.
import { nameOf } from "../../../base/paths.js";
import { isUnix, type Platform } from "../../../config/platform.js";
import { conditionHolds } from "../boolean-conditions.js";

const TOKEN = /[\w.]+|&&|\|\||[!()]/g;
const SYSTEMS =
  "aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9 solaris wasip1 windows zos".split(
    " ",
  );
const ARCHITECTURES = "386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x sparc64 wasm".split(
  " ",
);
const GO_NAMES: Readonly<Record<string, string>> = {
  win32: "windows",
  sunos: "solaris",
  x64: "amd64",
  ia32: "386",
  wasi: "wasip1",
};
/** Systems that also take the files of another. */
const BASE_SYSTEMS: Readonly<Record<string, string>> = { android: "linux", ios: "darwin" };

/** The system and architecture in a file's name: `windows` and `amd64` for `poll_windows_amd64_test.go`. */
export function platformsInName(path: string): string[] {
  const parts = nameOf(path)
    .replace(/(_test)?\.go$/, "")
    .split("_")
    .slice(1);
  const architecture = ARCHITECTURES.includes(parts.at(-1)!) ? [parts.pop()!] : [];
  return SYSTEMS.includes(parts.at(-1)!) ? [parts.at(-1)!, ...architecture] : architecture;
}

/** `header` is the text before the package clause. */
export function isBuilt(path: string, header: string, platform: Platform): boolean {
  const { system, processor } = platform;
  const tags = [
    GO_NAMES[system] ?? system,
    BASE_SYSTEMS[system],
    GO_NAMES[processor] ?? processor,
    "gc",
    isUnix(platform) && "unix",
  ];
  const holds = (tag: string): boolean => tags.includes(tag) || tag.startsWith("go1.");
  if (!platformsInName(path).every(holds)) return false;
  const expression = /^\/\/go:build (.+)$/m.exec(header)?.[1];
  if (expression) return conditionHolds(expression.match(TOKEN) ?? [], { or: "||", and: "&&" }, (tokens) => holds(tokens.next()));
  const isMet = (term: string): boolean => (term.startsWith("!") ? !holds(term.slice(1)) : holds(term));
  return [...header.matchAll(/^\/\/ ?\+build (.+)$/gm)].every(([, line]) =>
    line
      .trim()
      .split(/\s+/)
      .some((option) => option.split(",").every(isMet)),
  );
}
