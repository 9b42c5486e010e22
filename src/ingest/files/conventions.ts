// What the conventions of the mainstream languages say about a file or a name: is it a test, and did a program write it?
import { folderOf, nameOf } from "../../base/paths.js";

/** Other words go with "test" in production code too, as in `ab_test_service.py` and `test_runner/`. */
const SORTS = "e2e|unit|integration|functional|acceptance|system|smoke|browser|regression";
/** `tests_e2e/`, `test-unit/`, `e2e_test_login.py` */
const FOLDER_OF_SORT = new RegExp(`(?:^|/)(?:tests?|specs?)[._-](?:${SORTS})(?:/|$)`, "i");
const FILE_OF_SORT = new RegExp(`^(?:${SORTS})[_-]tests?[_-].+\\.(?:py|rb|lua|sh|[cm]?js)$`, "i");
const TEST_FOLDER =
  /(?:^|\/)(?:tests?|specs?|__(?:tests?|mocks|fixtures|snapshots)__|e2e|cypress|testdata|testsuites?|selftests|unittests?|(?:[^/]+[._-])(?:tests?|specs)|tests?[_-](?:data|utils?|helpers?|support|fixtures))(?:\/|$)/i;
/** `androidTest`, `commonTest`, `Shop.UnitTests`. Case matters, or `latest` would count. */
const CAMEL_CASE_TEST_FOLDER = /[a-z\dI](?:Tests?|TestFixtures)(?:\/|$)|(?:^|\/)testFixtures(?:\/|$)/;
const TEST_FILE =
  /[._-](?:test|tests|unittest|test-d|e2e|e2e-spec)\.[^.]+$|\.(?:spec|cy)\.[^.]+$|_spec\.(?:rb|lua|[jt]s)$|^test[_-].+\.(?:py|rb|lua|sh|c|cc|cpp|[cm]?js)$|^(?:tests\.(?:py|rs)|test\.[cm]?[jt]s|conftest\.py)$|\.bats$/i;
const CAMEL_CASE_TEST_FILE = /[a-z\d](?:Tests?|IT)\.(?:java|kt|scala|groovy|cs|fs|vb|php|swift|m|mm|cpp|cc)$/;
/** Maven and Gradle say outright that this is production code, whatever its packages and classes are called. */
const MAIN_SOURCE_SET = /(?:^|\/)src\/main\/(?:java|kotlin|scala|groovy)\//;
/** Looser than TEST_FILE, for a file that is already known to be test code. */
const TEST_WORD_IN_NAME = /(?:^|[._-])(?:tests?|specs?)(?:[._-]|$)|(?:Tests?|Spec|IT)\./;
const SETUP_FILE = /^(?:(?:spec|test)_helper\.rb|(?:test[.-]setup|setupTests)\.[cm]?[jt]sx?)$/;

const MANIFEST =
  /^(?:(?:package|composer|deno|vcpkg)\.json|(?:pyproject|Cargo|libs\.versions)\.toml|requirements.*\.(?:txt|in)|setup\.(?:cfg|py)|Pipfile|go\.mod|pom\.xml|Gemfile|pubspec\.yaml|Package\.swift|CMakeLists\.txt|meson\.build|packages\.config)$|\.(?:gradle(?:\.kts)?|sbt|csproj|props|gemspec|rockspec)$/;

const RUNNER_SETTINGS =
  /^(?:pytest\.ini|tox\.ini|phpunit\.xml.*|\.rspec|\.mocharc\..*|tsconfig.*\.json|go\.(?:sum|work)|.*[.-]lock(?:\.json|\.yaml)?)$/;
const PROSE_OR_MEDIA =
  /(?:^|\/)(?:\.[^/]+(?:\/|$)|docs?\/|(?:LICEN[CS]E|COPYING|NOTICE|AUTHORS|CHANGES|CODEOWNERS)[^/]*$)|\.(?:md|mdx|rst|adoc|png|jpe?g|gif|svg|ico|webp|woff2?|ttf)$/i;

const GENERATED_FOLDER = /(?:^|\/)(?:generated|__generated__|_generated|generated-sources|autogen)\//i;
const GENERATED_FILE =
  /\.(?:pb|pb\.gw|g|g\.i|gen|generated|designer|freezed|pbenum|pbgrpc|pbjson|pb-c)\.[^.]+$|_(?:pb2|pb2_grpc|pb|generated)\.(?:d\.)?[^.]+$|^zz_generated|^(?:moc|qrc)_.+\.cpp$|^lex\.yy\.c$|\.tab\.[ch]$/i;
const GENERATED_MARK =
  /@generated\b|<auto-?generated|\bcode generated\b|\bgenerated\b.*\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b.*\bgenerated\b|\bthis (?:\w+ ){0,2}(?:is|was|has been) (?:an? )?(?:auto-?|automatically |machine[- ])?generated\b|^\W*(?:(?:auto-?|automatically |machine[- ])generated (?:by|file|from|code)|generated (?:automatically )?(?:by|from|file)\b)/i;
const HEADER_LENGTH = 3000;
const COMMENT_LINE = /^\s*(?:\/[/*]|\*|#(?!\s*(?:include|define|if))|--|<!--|;|"""|''')/;

export function isTestPath(file: string): boolean {
  const mainSourceSet = MAIN_SOURCE_SET.exec(file);
  const folder = mainSourceSet ? file.slice(0, mainSourceSet.index) : folderOf(file);
  if (TEST_FOLDER.test(folder) || FOLDER_OF_SORT.test(folder) || CAMEL_CASE_TEST_FOLDER.test(folder)) return true;
  return !mainSourceSet && (TEST_FILE.test(nameOf(file)) || FILE_OF_SORT.test(nameOf(file)) || CAMEL_CASE_TEST_FILE.test(file));
}

/** Whether a file says which libraries a project depends on. */
export function isManifest(file: string): boolean {
  return MANIFEST.test(nameOf(file));
}

/** Whether a file pins dependencies, or tells a test runner or a compiler how to work. */
export function isRunnerSettings(file: string): boolean {
  return RUNNER_SETTINGS.test(nameOf(file));
}

/** Whether a file outside the tests is for people or for a forge's tools, so that no test is expected to read it. */
export function isProseOrMedia(file: string): boolean {
  return PROSE_OR_MEDIA.test(file) && !isTestPath(file) && !nameOf(file).startsWith(".env");
}

/** Among test code, whether a file's name says that it holds tests, and is no helper or fixture. */
export function isNamedAsTest(file: string): boolean {
  return TEST_WORD_IN_NAME.test(nameOf(file)) && !SETUP_FILE.test(nameOf(file));
}

/** Whether a runner starts a function of this name, when it stands in test code. */
export function isTestFunctionName(name: string): boolean {
  return /^(?:[tT]est|Benchmark|Fuzz|main$)/.test(name);
}

/** The same, or the name of an example, a fixture's hook or a class of tests, which a runner may start too. */
export function isRunnerName(name: string): boolean {
  return isTestFunctionName(name) || /^(?:Example|(?:set|tear)_?(?:[uU]p|[dD]own))|Tests?$/.test(name);
}

export function isAssertionName(name: string): boolean {
  return /assert|expect|equal|^(?:ok|test|it|describe)$/i.test(name);
}

export function isMainName(name: string): boolean {
  return name === "main" || name === "Main";
}

/** For the languages that have no keyword for it. */
export function isPrivateName(name: string): boolean {
  return name.startsWith("_");
}

/** Only the comments before the first code count, because a generator's own source holds the same words in strings. */
export function isGenerated(file: string, text: string): boolean {
  if (GENERATED_FOLDER.test(file) || GENERATED_FILE.test(nameOf(file))) return true;
  let inBlock = false;
  for (const line of text.slice(0, HEADER_LENGTH).split("\n")) {
    if (inBlock || COMMENT_LINE.test(line)) {
      if (GENERATED_MARK.test(line)) return true;
      inBlock = (inBlock || /^\s*(?:\/\*|<!--)/.test(line)) && !/\*\/|-->/.test(line);
    } else if (!/^\s*(?:$|<\?|package\b|#|["']use )/.test(line)) return false;
  }
  return false;
}
