// Describes a symbol of an installed package in the terms of the workspace's own.
import type { SymbolOutline } from "../graph/extracted-file.js";
import { Modifier, modifierNames } from "../graph/vocabulary.js";
import type { InstalledPackage } from "../ingest/bind/installed.js";
import { type InstalledSymbol, installedSymbolsAt, installedSymbolsNamed } from "../ingest/pipeline/installed/questions.js";
import type { Description } from "./describe.js";
import { findSymbols, unboundReferenceAt } from "./naming/resolve.js";
import { parseName } from "./naming/written-name.js";
import type { OutlineRow } from "./outline.js";
import type { WorkspaceView } from "./view.js";

export interface InstalledDescription {
  readonly description: Description;
  readonly members: readonly OutlineRow[];
  /** The lines of its declaration. */
  readonly lines: readonly string[];
  readonly library: InstalledPackage & {
    /** The ids of what else the name means in packages that the workspace uses. */
    readonly namesakes: readonly string[];
  };
}

const NAMESAKES_SHOWN = 4;

/** Undefined if the name is the workspace's, or no installed package has it. */
export async function describeInstalled(view: WorkspaceView, written: string): Promise<InstalledDescription | undefined> {
  if (findSymbols(view, written).length) return undefined;
  const base = view.revisionBase();
  const at = unboundReferenceAt(view, written);
  const { segments } = parseName(written);
  const [first, ...others] = at ? installedSymbolsAt(base, at.file, at.line, at.name) : installedSymbolsNamed(base, segments);
  if (!first) return undefined;
  const { text, symbols } = await first.read();
  const symbol = symbols[first.index];
  // The file may have been replaced since the index was brought up to date.
  if (!symbol) return undefined;
  const namesakes: string[] = [];
  for (const other of others.slice(0, NAMESAKES_SHOWN)) namesakes.push(idOf(other, (await other.read()).symbols[other.index]));
  const rowOf = (one: SymbolOutline): Omit<OutlineRow, "depth"> => {
    const { name, kind, line, endLine, signature } = one;
    return { id: idOf(first, one), name, kind, file: first.file, line, end_line: endLine, signature };
  };
  const declarations = [symbol.line, ...symbol.otherLines].map((line) => ({ file: first.file, line }));
  const isPublic = ({ modifiers }: SymbolOutline): boolean => !(modifiers & (Modifier.private | Modifier.local));
  return {
    description: {
      ...rowOf(symbol),
      qualified_name: symbol.localId,
      language: first.language,
      column: symbol.column,
      start_line: symbol.startLine,
      doc: symbol.doc,
      modifiers: modifierNames(symbol.modifiers),
      is_test: false,
      container: symbol.parent > 0 ? idOf(first, symbols[symbol.parent]) : null,
      declarations,
      declarations_total: declarations.length,
      ...UNRELATED,
    },
    members: symbols
      .filter((other) => other.parent === first.index && isPublic(other))
      .map((member) => ({ ...rowOf(member), depth: 0 })),
    lines: text.split("\n").slice(symbol.startLine - 1, symbol.endLine),
    library: { ...first.package, namesakes },
  };
}

const UNRELATED = {
  supertypes: [],
  external_supertypes: [],
  subtypes: [],
  subtypes_total: 0,
  callers: 0,
  callees: 0,
  other_references: 0,
  name_only: 0,
} as const;

function idOf(symbol: InstalledSymbol, outline: SymbolOutline | undefined): string {
  return outline?.localId ? `${symbol.package.name}#${outline.localId}` : symbol.package.name;
}
