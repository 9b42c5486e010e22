// Holds the direction of imports, which docs/architecture.md explains. Imports of types count like any other.

/** The folders of `src`. Each may import only those before it. */
const FOLDERS = [
  ...["base", "config", "git", "graph", "text", "store", "rank"],
  ...["files", "syntax", "facts", "bind", "languages", "frameworks", "pipeline"].map((stage) => `ingest/${stage}`),
  ...["retrieve", "notes", "cypher", "audit", "workspace", "mcp", "ui", "harness", "cli"],
];

/** The folders of `languages` that others build on. Each may import only those before it, and any other folder all of them. */
const FOUNDATIONS = ["msbuild", "styles", "text", "jvm", "java", "typescript", "web"];

const LANGUAGES = "^src/ingest/languages/";
/** The tables with a row for each language. Only they may import any language, and no language may import them. */
const REGISTRY = "(?:registry|id-registry)\\.ts";
const inAnyOf = (root, folders) => `${root}(?:${folders.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    ...FOLDERS.map((folder, place) =>
      forbid(
        "imports-run-one-way",
        { path: inAnyOf("^src/", [folder]) },
        { path: "^src/", pathNot: inAnyOf("^src/", FOLDERS.slice(0, place + 1)) },
      ),
    ),
    forbid("every-folder-has-a-place", { pathNot: [inAnyOf("^src/", FOLDERS), "^src/index\\.ts$"] }, {}),
    ...FOUNDATIONS.map((folder, place) =>
      forbid(
        "no-circle-between-languages",
        { path: inAnyOf(LANGUAGES, [folder]) },
        { path: inAnyOf(LANGUAGES, FOUNDATIONS), pathNot: inAnyOf(LANGUAGES, FOUNDATIONS.slice(0, place + 1)) },
      ),
    ),
    forbid(
      "no-circle-between-languages",
      { path: `${LANGUAGES}([^/]+)/` },
      { path: `${LANGUAGES}(?:[^/]+/|${REGISTRY})`, pathNot: [`${LANGUAGES}$1/`, inAnyOf(LANGUAGES, FOUNDATIONS)] },
    ),
    forbid(
      "what-languages-share-knows-no-language",
      { path: `${LANGUAGES}[^/]+$`, pathNot: `${LANGUAGES}${REGISTRY}` },
      { path: `${LANGUAGES}(?:[^/]+/|${REGISTRY})` },
    ),
  ],
  options: { tsPreCompilationDeps: true, includeOnly: "^src/", exclude: "/stubs/", skipAnalysisNotInRules: true },
};
