// Recognises dependency, build and cache folders. A name that source folders also have, such as `build`, `target`,
// `vendor` or `bin`, is never enough: it takes a file that the tool leaves inside, or its manifest next door.
import { folderOf, nameOf } from "../../base/paths.js";

const DEPENDENCIES = "dependencies";
const BUILD_OUTPUT = "build output";
const TOOL_STATE = "a tool's own files";

const named = (reason: string, names: string): [string, string][] => names.split(/\s+/).map((name) => [name, reason]);

const BY_NAME: ReadonlyMap<string, string> = new Map([
  ...named(
    DEPENDENCIES,
    "node_modules bower_components jspm_packages site-packages __pypackages__ .eggs .yarn .pnpm-store .venv",
  ),
  ...named(BUILD_OUTPUT, ".next .nuxt .output .svelte-kit .angular .docusaurus .stack-work .zig-cache CMakeFiles DerivedData"),
  ...named(
    TOOL_STATE,
    `.git .hg .svn .jj .graphrag .codegraph .idea .vs .gradle .cache .turbo .parcel-cache .nyc_output .dart_tool .terraform .tox .nox
    .mypy_cache .pytest_cache .ruff_cache .hypothesis .ipynb_checkpoints .sass-cache .history __pycache__ __MACOSX`,
  ),
  ...named("may hold secrets", ".ssh .aws .gnupg .kube"),
]);

/** Files that tools leave in their folders, whatever those are called. */
const BY_CONTENT: ReadonlyMap<string, string> = new Map([
  ...named(DEPENDENCIES, "pyvenv.cfg conda-meta .cargo-checksum.json"),
  ...named(BUILD_OUTPUT, "CACHEDIR.TAG CMakeCache.txt meson-private .buildinfo lcov-report"),
]);

/** How git itself knows a repository, such as `.bare` or `mirror.git`. */
const BARE_REPOSITORY = ["HEAD", "objects", "refs"];

interface Evidence {
  readonly name: RegExp;
  readonly reason: string;
  /** Each that is given must match the name of some entry. */
  readonly beside?: RegExp;
  readonly inside?: RegExp;
}

const EVIDENCE: readonly Evidence[] = [
  { name: /^vendor$/, reason: DEPENDENCIES, inside: /^(?:modules\.txt|autoload\.php)$/ },
  { name: /^vendor$/, reason: DEPENDENCIES, beside: /^Gemfile$/, inside: /^bundle$/ },
  { name: /^Pods$/, reason: DEPENDENCIES, beside: /^Podfile$/ },
  { name: /^Carthage$/, reason: DEPENDENCIES, beside: /^Cartfile$/ },
  { name: /^(?:deps|_build)$/, reason: DEPENDENCIES, beside: /^(?:mix\.exs|rebar\.config)$/ },
  {
    name: /^target$/,
    reason: BUILD_OUTPUT,
    beside: /^(?:Cargo\.toml|pom\.xml|build\.sbt|project\.clj)$/,
    inside: /^(?:debug|release|classes|maven-\w+|generated-sources|scala-.+|streams)$/,
  },
  { name: /^obj$/i, reason: BUILD_OUTPUT, beside: /\.(?:cs|fs|vb|vcx)proj$/ },
  {
    name: /^bin$/i,
    reason: BUILD_OUTPUT,
    beside: /\.(?:(?:cs|fs|vb|vcx)proj|slnx?)$/,
    inside: /^(?:Debug|Release|x64|x86)$|\.dll$/,
  },
  { name: /^(?:Debug|Release|x64)$/, reason: BUILD_OUTPUT, inside: /\.(?:tlog|pdb|obj)$/ },
  {
    name: /^build$/,
    reason: BUILD_OUTPUT,
    beside: /^(?:(?:build|settings)\.gradle(?:\.kts)?|pubspec\.yaml)$/,
    inside: /^(?:classes|tmp|generated|intermediates|libs|reports|kotlin|flutter_assets)$/,
  },
  { name: /^build$/, reason: BUILD_OUTPUT, beside: /^(?:setup\.py|pyproject\.toml)$/, inside: /^(?:lib$|(?:lib|bdist|temp)\.)/ },
  { name: /^\.build$/, reason: BUILD_OUTPUT, beside: /^Package\.swift$/ },
  {
    name: /^dist(?:-\w+)?$/,
    reason: BUILD_OUTPUT,
    beside: /^package\.json$/,
    inside: /\.(?:[cm]?js|css|html|map|d\.ts)$|^(?:cjs|esm|es|types|assets|src|node|browser)$/,
  },
  {
    name: /^(?:build|out)$/,
    reason: BUILD_OUTPUT,
    beside: /^package\.json$/,
    inside: /\.js\.map$|\.tsbuildinfo$|^(?:asset-manifest\.json|_next)$/,
  },
  { name: /^coverage$/, reason: BUILD_OUTPUT, inside: /^(?:lcov\.info|coverage-final\.json|\.resultset\.json)$/ },
  { name: /^htmlcov$|\.(?:egg|dist)-info$/, reason: BUILD_OUTPUT },
  { name: /^_build$/, reason: BUILD_OUTPUT, beside: /^(?:conf\.py|dune-project)$/ },
  { name: /^_site$/, reason: BUILD_OUTPUT, beside: /^_config\.yml$/ },
];

/** Why a folder is left out on its name alone, if so. */
export function reasonToLeaveOutName(folder: string): string | undefined {
  return BY_NAME.get(nameOf(folder));
}

/** Why a folder is left out, given the names of its entries and of its parent's, if so. */
export function reasonToLeaveOutFolder(folder: string, inside: readonly string[], beside: readonly string[]): string | undefined {
  const marker = inside.find((entry) => BY_CONTENT.has(entry));
  // A build made among the sources leaves its cache beside them.
  if (marker && !inside.includes("CMakeLists.txt")) return BY_CONTENT.get(marker);
  if (BARE_REPOSITORY.every((entry) => inside.includes(entry))) return TOOL_STATE;
  // `cargo vendor` marks each crate, and not the folder around them.
  if (inside.includes(".cargo-checksum.json") && nameOf(folderOf(folder)) === "vendor") return DEPENDENCIES;
  const name = nameOf(folder);
  const shows = (pattern: RegExp | undefined, entries: readonly string[]): boolean =>
    !pattern || entries.some((entry) => pattern.test(entry));
  return EVIDENCE.find((rule) => rule.name.test(name) && shows(rule.beside, beside) && shows(rule.inside, inside))?.reason;
}
