// The platform that the workspace is read for, its predefined macros, and the files that are meant for another one.
import { HOST, isUnix, type Platform } from "../../../../config/platform.js";

/** The macros that a compiler defines for a platform, and the words by which paths name it. */
interface Target {
  readonly macros: string;
  readonly words: string;
}

const SYSTEMS: Readonly<Record<string, Target>> = {
  win32: { macros: "_WIN32 _WIN64 WIN32 _MSC_VER=1930", words: "win win32 win64 windows msvc iocp" },
  darwin: { macros: "__APPLE__ __MACH__", words: "darwin macos macosx osx apple fsevents kqueue bsd" },
  ios: { macros: "__APPLE__ __MACH__", words: "ios iphone darwin apple kqueue bsd" },
  android: { macros: "__ANDROID__ __linux__", words: "android linux epoll inotify" },
  linux: { macros: "__linux__ __linux __gnu_linux__", words: "linux epoll inotify" },
  freebsd: { macros: "__FreeBSD__", words: "freebsd bsd kqueue" },
  openbsd: { macros: "__OpenBSD__", words: "openbsd bsd kqueue" },
  netbsd: { macros: "__NetBSD__", words: "netbsd bsd kqueue" },
  sunos: { macros: "__sun __sun__", words: "sunos solaris illumos evport" },
  wasi: { macros: "__wasi__", words: "wasi" },
  js: { macros: "__EMSCRIPTEN__", words: "emscripten" },
  aix: { macros: "_AIX", words: "aix" },
  other: {
    macros:
      "__MVS__ __PASE__ __CYGWIN__ __MSYS__ __MINGW32__ __MINGW64__ __HAIKU__ __QNX__ __QNXNTO__ __DragonFly__ __GNU__ " +
      "__FreeBSD_kernel__ __Fuchsia__ __hpux __VMS __OS2__ _WIN32_WCE __BORLANDC__ __OS400__ __sgi __osf__ __TANDEM __WATCOMC__ __DJGPP__ __MSDOS__ __amigaos__ __BEOS__ __SYMBIAN32__",
    words:
      "os390 os400 zos ibmi cygwin mingw haiku qnx hurd dragonfly fuchsia hpux vxworks vms os2 msdos amiga beos netware symbian wince",
  },
};
const PROCESSORS: Readonly<Record<string, Target>> = {
  x64: { macros: "__x86_64__ __x86_64 __amd64__ _M_X64 _M_AMD64", words: "x86 x86_64 x64 amd64" },
  arm64: { macros: "__aarch64__ _M_ARM64", words: "arm64 aarch64" },
  ia32: { macros: "__i386__ __i386 _M_IX86", words: "x86 i386 ia32" },
  arm: { macros: "__arm__ _M_ARM", words: "arm armv7" },
  ppc64: { macros: "__powerpc__ __powerpc64__ __ppc__ __PPC__", words: "powerpc ppc ppc64" },
  riscv64: { macros: "__riscv", words: "riscv riscv64" },
  riscv32: { macros: "__riscv", words: "riscv riscv32" },
  s390x: { macros: "__s390__ __s390x__", words: "s390 s390x" },
  loong64: { macros: "__loongarch__", words: "loongarch" },
  other: {
    macros: "__mips__ __sparc__ __sparc __ia64__ __alpha__ __hppa__ __m68k__",
    words: "mips sparc ia64 parisc m68k xtensa",
  },
};
const UNIX_WORDS = ["unix", "posix"];
const FALLBACK_WORDS = new Set(["no", "stub", "stubs", "dummy", "fallback", "generic", "mock", "fake"]);

const namesOf = ({ macros }: Target): string[] => macros.split(" ").map((macro) => macro.split("=")[0]);
const wordsOf = (targets: readonly Target[]): Set<string> => new Set(targets.flatMap(({ words }) => words.split(" ")));
const SYSTEM_WORDS = new Set([...wordsOf(Object.values(SYSTEMS)), ...UNIX_WORDS]);
const PROCESSOR_WORDS = wordsOf(Object.values(PROCESSORS));

/** Macros that are surely undefined unless the platform is theirs. */
export const PLATFORM_MACROS: ReadonlySet<string> = new Set([
  ...[...Object.values(SYSTEMS), ...Object.values(PROCESSORS)].flatMap(namesOf),
  "__unix__",
  "__unix",
]);

/** `usual`, unless a define such as `_WIN32` or `__aarch64__` names another platform. */
export function platformFor(defines: readonly string[], usual: Platform = HOST): Platform {
  const names = defines.map((define) => define.split("=")[0]);
  const choose = (targets: Readonly<Record<string, Target>>, host: string): string => {
    const named = Object.keys(targets).filter((key) => namesOf(targets[key]).some((name) => names.includes(name)));
    const fitting = named.filter((key) => names.includes(namesOf(targets[key])[0]));
    return (fitting.includes(host) ? host : fitting[0]) ?? (named.includes(host) ? host : named.at(-1)) ?? host;
  };
  return { system: choose(SYSTEMS, usual.system), processor: choose(PROCESSORS, usual.processor) };
}

/** As `NAME` or `NAME=VALUE`. */
export function predefinedMacros(platform: Platform): string[] {
  const { system, processor } = platform;
  const own = (targets: Readonly<Record<string, Target>>, key: string): string[] =>
    key === "other" ? [] : (targets[key]?.macros.split(" ") ?? []);
  const isWindows = system === "win32";
  return [
    ...own(SYSTEMS, system),
    ...own(PROCESSORS, processor).filter((name) => name.startsWith("_M_") === isWindows),
    ...(!isUnix(platform) || system === "darwin" || system === "ios" ? [] : ["__unix__", "__unix"]),
  ];
}

/** How well a file suits the platform, best first. */
export const Fit = { own: 0, neutral: 1, fallback: 2, foreign: 3 } as const;

/** Goes by the words in a path: `src/win/core.c`, `env_posix.cc`, `arch/arm64/`. */
export function fitOf(path: string, { system, processor }: Platform): number {
  const parts = path.toLowerCase().split("/");
  const nameWords = parts
    .pop()!
    .replace(/\.\w+$/, "")
    .replace("x86_64", "x64")
    .split(/[-_.]/);
  // The folder under `include` is a library's name: include/linux/ is no platform's.
  const folders = parts.filter((_, i) => parts[i - 1] !== "include" && parts[i - 1] !== "uapi");
  const systemWords = [...(SYSTEMS[system]?.words.split(" ") ?? []), ...(system === "win32" ? [] : UNIX_WORDS)];
  const processorWords = PROCESSORS[processor]?.words.split(" ") ?? [];
  const architecture = parts[parts.indexOf("arch") + 1];
  if (parts.includes("arch") && architecture && /^[a-z\d]+$/.test(architecture) && !processorWords.includes(architecture))
    return /^(?:include|common|generic)$/.test(architecture) ? Fit.neutral : Fit.foreign;
  const systems = [folders, nameWords].map((words) => words.filter((word) => SYSTEM_WORDS.has(word)));
  const processors = folders.filter((word) => PROCESSOR_WORDS.has(word));
  const excludes = (named: readonly string[], own: readonly string[]): boolean =>
    named.length > 0 && !named.some((word) => own.includes(word));
  if (systems.some((named) => excludes(named, systemWords)) || excludes(processors, processorWords)) return Fit.foreign;
  // "arm" in a file's name may be a verb, so there a processor only ranks the file.
  const namedProcessors = nameWords.filter((word) => PROCESSOR_WORDS.has(word));
  if (excludes(namedProcessors, processorWords) || nameWords.some((word) => FALLBACK_WORDS.has(word))) return Fit.fallback;
  const isOwn = [...systems.flat(), ...processors, ...namedProcessors].some((word) => !UNIX_WORDS.includes(word));
  return isOwn ? Fit.own : Fit.neutral;
}
