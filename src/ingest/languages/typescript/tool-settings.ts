// The configuration of bundlers and test runners as plain data. The extractor works it out from files that are code, without running
// them, and module resolution reads it just as it reads the files that are JSON.
import { nameOf } from "../../../base/paths.js";

/** `null` is whatever could not be worked out. */
export type Setting = string | boolean | null | readonly Setting[] | Special | { readonly [key: string]: Setting };

/** No key that people write is this. */
export const SORT = "\0";

export type Special =
  | { readonly [SORT]: "pattern"; readonly source: string; readonly flags: string }
  /** Records that are laid over each other, the last on top. */
  | { readonly [SORT]: "merged"; readonly parts: readonly Setting[] }
  /** Texts in a row, some of which are another file's. */
  | { readonly [SORT]: "joined"; readonly parts: readonly Setting[] }
  | { readonly [SORT]: "imported"; readonly from: string; readonly members: readonly string[] };

/** An absolute path starts with one of these: the top of the workspace, or the folder that the tool is run in. */
export const TOP = "\u0001";
export const WORKING_FOLDER = "\u0002";

/** Here each such file declares what it exports under its own path, and those that configure a tool also declare CONFIGURES. */
export const SETTINGS_NAMESPACE = "<settings>";
export const CONFIGURES = "<configures>";

export interface Tool {
  /** Whether it runs the tests only. */
  readonly isForTests?: boolean;
  /** Whether a relative target starts from the project, and not from the file that imports. */
  readonly startsAtRoot?: boolean;
  /** Whether a key between `^` and `$` is a regular expression, and `root` lists folders to search. */
  readonly isBabel?: boolean;
  /** The aliases that it has without being told, given the `srcDir` that is set. */
  readonly ownAliases?: (source: string | undefined) => Readonly<Record<string, readonly string[]>>;
}

const BUNDLERS = "vite electron.vite astro rollup rolldown tsdown webpack rspack vue craco quasar".split(" ");
export const JEST: Tool = { isForTests: true };
export const BABEL: Tool = { startsAtRoot: true, isBabel: true };

const TOOLS = new Map<string, Tool>([
  ...BUNDLERS.map((name): [string, Tool] => [name, {}]),
  ...["svelte", "next", "rsbuild", "wxt"].map((name): [string, Tool] => [name, { startsAtRoot: true }]),
  ["vitest", { isForTests: true }],
  ["jest", JEST],
  ["babel", BABEL],
  [
    "nuxt",
    {
      startsAtRoot: true,
      ownAliases(source) {
        const sources = source === undefined ? ["./app", "./"] : [source];
        return { "~": sources, "@": sources, "~~": ["./"], "@@": ["./"], "#shared": ["./shared"], "#server": ["./server"] };
      },
    },
  ],
]);

const TOOL_FILE =
  /^\.?(electron\.vite|[a-z]+?)(?:rc|(?:[.-][\w-]+)*\.conf(?:ig)?(?:[.-][\w-]+)*|(?<=webpack)(?:\.[\w-]+)+)\.[cm]?[jt]s$/;

/** The tool that a script configures, by its name. */
export function toolOf(path: string): Tool | undefined {
  return TOOLS.get(TOOL_FILE.exec(nameOf(path))?.[1] ?? "");
}

/** The keys under which tools nest the settings that bear on imports. */
export const SECTIONS: ReadonlySet<string> = new Set(
  `resolve test vite kit webpack configureWebpack configure build plugins source turbopack experimental turbo jest env overrides
  main preload renderer`.split(/\s+/),
);

/** Those settings. */
export const OPTIONS: ReadonlySet<string> = new Set(
  `alias entries resolveAlias moduleNameMapper modules modulePaths moduleDirectories conditions conditionNames root rootDir srcDir
  files`.split(/\s+/),
);

export function isSpecial(setting: unknown): setting is Special {
  return typeof setting === "object" && setting !== null && SORT in setting;
}
