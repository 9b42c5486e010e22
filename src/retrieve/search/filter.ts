// The `kind`, `language` and `path` arguments of a search. A value that nothing could match is an error, not an empty list.
import ignore from "ignore";
import { RequestError, UsageError } from "../../base/errors.js";
import type { GraphFile, SymbolRef } from "../../graph/graph.js";
import { SYMBOL_KINDS, type SymbolKind, TYPE_KINDS } from "../../graph/vocabulary.js";
import type { WorkspaceView } from "../view.js";
import { workspacePath } from "../naming/paths.js";

export interface FilterRequest {
  readonly kind?: string;
  readonly language?: string;
  readonly path?: string;
}

export interface Filter {
  readonly files: readonly GraphFile[];
  /** Undefined when everything is accepted. */
  readonly accepts?: (symbol: SymbolRef) => boolean;
}

/** What some languages call a kind, and the kinds that a caller would not tell apart. */
const KIND_GROUPS: Readonly<Record<string, readonly string[]>> = {
  type: [...TYPE_KINDS],
  trait: ["interface"],
  module: ["namespace", "file"],
  field: ["field", "property"],
  property: ["field", "property"],
};

export function filterOf({ graph, root }: Pick<WorkspaceView, "graph" | "root">, request: FilterRequest): Filter {
  let files = graph.files();
  if (request.language) files = inLanguages(files, request.language);
  if (request.path) files = onPath(files, workspacePath(root, request.path), request.path);
  const kinds = request.kind ? new Set(listOf(request.kind).flatMap(kindsNamed)) : undefined;
  const chosen = request.language || request.path ? new Set(files) : undefined;
  if (!kinds && !chosen) return { files };
  return {
    files,
    accepts: (symbol) => (!kinds || kinds.has(graph.kind(symbol))) && (!chosen || chosen.has(graph.fileOf(symbol))),
  };
}

function listOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/[\s,|]+/)
    .filter(Boolean);
}

function kindsNamed(kind: string): readonly string[] {
  if (Object.hasOwn(KIND_GROUPS, kind)) return KIND_GROUPS[kind];
  if (SYMBOL_KINDS.includes(kind as SymbolKind)) return [kind];
  throw new UsageError(`There is no kind "${kind}". The kinds are: ${SYMBOL_KINDS.join(", ")}.`);
}

/** A language goes by its name or by the extension of any of its files. */
function inLanguages(files: readonly GraphFile[], written: string): GraphFile[] {
  const present = new Set(files.map((file) => file.language));
  const wanted = listOf(written).map((name) => {
    const spelled = name.replace("++", "pp").replace("#", "sharp");
    const language = present.has(spelled) ? spelled : files.find((file) => file.path.endsWith(`.${spelled}`))?.language;
    if (language) return language;
    throw new RequestError(`No indexed file has the language "${name}". The workspace has: ${[...present].sort().join(", ")}.`);
  });
  return files.filter((file) => wanted.includes(file.language));
}

/** A file or folder from the root; else one anywhere; else a pattern as in .gitignore; else any part of a path. */
function onPath(files: readonly GraphFile[], path: string, written: string): readonly GraphFile[] {
  if (path === "") return files;
  const pattern = ignore({ allowRelativePaths: true }).add(expandBraces(path));
  const tests: ((file: string) => boolean)[] = [
    (file) => `${file}/`.startsWith(`${path}/`),
    (file) => `/${file}/`.includes(`/${path}/`),
    (file) => pattern.ignores(file),
    (file) => file.includes(path),
  ];
  for (const test of tests) {
    const found = files.filter((file) => test(file.path));
    if (found.length > 0) return found;
  }
  throw new RequestError(`No indexed file matches the path "${written}". Give a folder, a file or a glob such as src/**/*.ts.`);
}

function expandBraces(pattern: string): string[] {
  const [, before, choices, after] = /^([^{]*)\{([^}]*)\}(.*)$/.exec(pattern) ?? [];
  return choices === undefined ? [pattern] : choices.split(",").map((choice) => before + choice + after);
}
