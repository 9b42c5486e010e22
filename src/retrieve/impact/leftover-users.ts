// Who still uses a symbol that is gone. Nothing is bound to it any more, so its users are found by its old name.
import { posix } from "node:path";
import { NO_SYMBOL, type Graph, type Reference, type SymbolRef } from "../../graph/graph.js";
import { Modifier, TYPE_KINDS } from "../../graph/vocabulary.js";
import type { Code } from "../dispatch.js";
import { constructorsOf, inheritedMembers } from "../hierarchy.js";
import { siteOf, type Site } from "../references.js";
import type { SymbolVersion } from "./versions.js";

export interface LeftoverUsers {
  readonly sites: readonly Site[];
  /** References with the old name and nothing else to connect them. */
  readonly doubtful: number;
}

const LINES_ABOVE_IMPORTED_NAME = 12;

export function leftoverUsers(code: Code, gone: SymbolVersion): LeftoverUsers {
  const { graph } = code;
  const isMember = TYPE_KINDS.has(gone.parent!.kind);
  const canSee = visibilityTest(code, gone);
  const sites: Site[] = [];
  let doubtful = 0;
  for (const reference of gone.kind === "constructor" ? [] : graph.unboundReferences(gone.name)) {
    const { confidence, file } = reference;
    if (confidence === "unresolved") sites.push({ reference, confidence: canSee(file) ? "inferred" : "name_only" });
    else if (confidence === "external" ? !isMember && importsOldModule(code, file, gone) : canSee(file)) {
      sites.push({ reference, confidence: confidence === "external" ? "inferred" : "name_only" });
    } else if (confidence === "name_only") doubtful++;
  }
  const renamed = sites.flatMap((site) => usesUnderAlias(code, site.reference).map((reference) => ({ ...site, reference })));
  const rebound = standIns(graph, gone).flatMap((through) =>
    graph
      .referencesTo(through)
      .filter(({ kind }) => kind === "call" || kind === "use")
      .map((use): Site => ({ ...siteOf(use), confidence: "inferred", through })),
  );
  return { sites: [...sites, ...renamed, ...rebound], doubtful };
}

/** Whether a file is near enough to have meant the symbol: beside it, or referring to its file. */
function visibilityTest(code: Code, gone: SymbolVersion): (file: string) => boolean {
  const { graph } = code;
  const referring = new Set<string>();
  for (const symbol of graph.file(gone.file)?.symbols ?? [])
    graph.forEachIncoming(symbol, (from) => referring.add(graph.fileOf(from).path));
  const isPrivate = (gone.modifiers & Modifier.private) !== 0;
  return (file) =>
    file === gone.file ||
    (!isPrivate &&
      (referring.has(file) || posix.dirname(file) === posix.dirname(gone.file) || importsOldModule(code, file, gone)));
}

/** An import of a module that no longer exists looks like one of a library, so its text is all that is left to go by. */
function importsOldModule({ graph, lines }: Code, path: string, gone: SymbolVersion): boolean {
  const { name, dir } = posix.parse(gone.file);
  const words = [name, ...(/^(index|__init__|mod|lib)$/.test(name) ? [posix.basename(dir)] : [])];
  const imports = graph.referencesIn(graph.file(path)!).filter(({ kind, to }) => kind === "import" && to === NO_SYMBOL);
  return imports.some(({ line, name: imported }) => {
    const first = imported === gone.name ? Math.max(0, line - LINES_ABOVE_IMPORTED_NAME) : line - 1;
    return lines(path)
      .slice(first, line)
      .some((text) => text.split(/[^\p{L}\w-]+/u).some((word) => words.includes(word)));
  });
}

/** After `import { taxFor as tax }`, the uses say `tax`. */
function usesUnderAlias({ graph, lines }: Code, { kind, file, line, column, name }: Reference): Reference[] {
  const alias =
    kind === "import" &&
    /^(?:\s+as|\s*:)\s+([\p{L}\w$]+)/u.exec(lines(file)[line - 1]?.slice(column - 1 + name.length) ?? "")?.[1];
  return alias ? graph.unboundReferences(alias).filter((use) => use.file === file) : [];
}

/** Calls of a removed override or overload do not break: they now run the base's member, or another overload. */
function standIns(graph: Graph, gone: SymbolVersion): SymbolRef[] {
  const container = graph.symbolWithId(gone.parent!.id);
  if (container === NO_SYMBOL) return [];
  const members = [
    ...graph.members(container),
    ...(TYPE_KINDS.has(graph.kind(container)) ? inheritedMembers(graph, container) : []),
  ];
  const namesakes = members.filter((member) => graph.name(member) === gone.name);
  return gone.kind === "constructor" && !constructorsOf(graph, container).length ? [container, ...namesakes] : namesakes;
}
