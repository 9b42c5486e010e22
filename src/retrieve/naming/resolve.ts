// From the way a request names a symbol to that symbol: an id, a position, a path, or a name with or without a signature.
import { nameOfRoot } from "../../base/paths.js";
import { RequestError } from "../../base/errors.js";
import { NO_SYMBOL, type Graph, type GraphFile, type Reference, type SymbolRef } from "../../graph/graph.js";
import { isStoredKind, Modifier, TYPE_KINDS, isKeyedKind } from "../../graph/vocabulary.js";
import { notationOf } from "../../ingest/languages/id-registry.js";
import type { WorkspaceView } from "../view.js";
import { isStandIn, modelsOf, storedAs } from "../data.js";
import { constructorsOf, inheritedMembers } from "../hierarchy.js";
import { routesFitting } from "../links.js";
import { holdersOf } from "../settings.js";
import { nearest } from "../../base/nearest.js";
import { compareText } from "../../graph/rows.js";
import { containerNames, endsWith, namespaceNames } from "./containers.js";
import { symbolsWithForeignId } from "./foreign-id.js";
import { pickOverloads } from "./overloads.js";
import { filesNamed, requireFile } from "./paths.js";
import { parseName, type WrittenName } from "./written-name.js";

type Scope = Pick<WorkspaceView, "root" | "graph">;

/** runTool answers with the candidates, and not with an error. */
export class AmbiguousSymbol extends RequestError {
  constructor(
    readonly written: string,
    readonly candidates: readonly SymbolRef[],
  ) {
    super(`"${written}" names ${candidates.length} symbols. Pass an id or a position.`);
  }
}

export class NoSuchSymbol extends RequestError {
  constructor(
    message: string,
    /** Ids, or else names. */
    readonly nearest: readonly string[],
  ) {
    super(message);
  }
}

/** Whether it has the form of an id, and no symbol has it. What findSymbols finds for it may be another symbol than was meant. */
export function isUnknownId(graph: Graph, written: string): boolean {
  const [, path, rest] = /^([^#]+)#(.+)$/s.exec(written.trim().normalize("NFC")) ?? [];
  // `shop.Cart#add` is a name as Java's documentation writes it, and `GET /a#top` a request.
  const isPath =
    path !== undefined && (graph.file(path) !== undefined || /^\S+\.[a-z][a-z\d]*$|^\S+\/(?:.+\.\w+|\S+)$/.test(path));
  return (
    isPath &&
    !notationOf(written) &&
    graph.symbolWithId(`${path}#${rest}`) === NO_SYMBOL &&
    graph.symbolWithId(written) === NO_SYMBOL
  );
}

/** The main declaration of the one symbol that `written` names. Throws AmbiguousSymbol, or RequestError with the nearest names. */
export function requireSymbol(scope: Scope, written: string): SymbolRef {
  const found = findSymbols(scope, written);
  if (found.length > 1) throw new AmbiguousSymbol(written, found);
  if (!found.length) throw noSuchSymbol(scope, written);
  return found[0];
}

/** The main declarations that `written` may name, likeliest first. A position outside its file throws RequestError. */
export function findSymbols(scope: Scope, written: string): SymbolRef[] {
  const { graph } = scope;
  const found = [...new Set(lookUp(scope, written.trim().normalize("NFC")).map((symbol) => graph.mainDeclaration(symbol)))];
  return found.length > 1 ? likeliestFirst(graph, found) : found;
}

function lookUp(scope: Scope, written: string): SymbolRef[] {
  const { graph } = scope;
  const byId = graph.symbolWithId(written);
  if (byId !== NO_SYMBOL) return [byId];
  const notation = notationOf(written);
  if (notation) return symbolsWithForeignId(graph, notation.read(written));
  const position = parsePosition(scope, written);
  if (position) return symbolsAtPosition(graph, position);
  const inFile = splitAtPath(scope, written);
  if (inFile) {
    const byFullId = inFile.files.map((file) => graph.symbolWithId(`${file.path}#${inFile.rest}`)).filter((s) => s !== NO_SYMBOL);
    const found = byFullId.length ? byFullId : symbolsWithName(graph, inFile.rest, new Set(inFile.files));
    if (found.length) return found;
  }
  const named = symbolsWithName(graph, written);
  if (named.length) return named;
  const files = [...filesNamed(scope, written).map((file) => file.symbols[0]), ...modulesNamed(graph, written)];
  if (files.length) return files;
  const routes = routesFitting(graph, written);
  if (routes.length) return routes;
  // The package at the root is in no path, but the workspace's folder is usually named after it.
  const [, outermost, rest] = /^(\w+)(?:\.|::)(.+)$/.exec(written) ?? [];
  const isRootPackage = outermost && `_${nameOfRoot(scope.root).replace(/\W/g, "_")}_`.includes(`_${outermost}_`);
  return isRootPackage ? symbolsWithName(graph, rest) : [];
}

/** `cart.ts#Cart.total`, `src/cart.ts:total`, or a test runner's `tests/cart.py::TestCart::test_total`. */
function splitAtPath(scope: Scope, written: string): { files: GraphFile[]; rest: string } | undefined {
  const parts = /^(.+?\.\w+)(?:#|::?)(.+)$/.exec(written);
  const files = parts ? filesNamed(scope, parts[1]) : [];
  return parts && files.length ? { files, rest: parts[2] } : undefined;
}

interface Position {
  readonly file: GraphFile;
  readonly line: number;
  readonly column?: number;
}

function parsePosition(scope: Scope, written: string): Position | undefined {
  const parts = /^(.+?):(\d+)(?:-\d+|:(\d+))?$/.exec(written);
  if (!parts) return undefined;
  const file = requireFile(scope, parts[1]);
  const line = Number(parts[2]);
  if (line < 1 || line > Math.max(1, file.lineCount)) {
    throw new RequestError(`${file.path} has no line ${line}. Give a line from 1 to ${file.lineCount}, or a name.`);
  }
  return { file, line, column: parts[3] === undefined ? undefined : Number(parts[3]) };
}

/** A declaration wins over the references on its line. With neither, the position names the symbol around it. */
function symbolsAtPosition(graph: Graph, position: Position): SymbolRef[] {
  const { file, line, column } = position;
  const declared = [...file.symbols]
    .slice(1)
    .filter((symbol) => !isStandIn(graph, symbol))
    .map((symbol) => graph.symbol(symbol))
    .filter((symbol) => symbol.line === line || symbol.otherLines.includes(line));
  const named = declared.filter((symbol) => symbol.line === line && !isKeyedKind(symbol.kind) && covers(symbol, column));
  if (column !== undefined && named.length) return [named[0].ref];
  const references = referencesAt(graph, position);
  if (column === undefined || !references.length) {
    const outermost = declared.filter((symbol) => !declared.some((other) => other.ref === graph.parent(symbol.ref)));
    // A handler may stand on its route's line.
    const written = outermost.filter(({ kind }) => !isKeyedKind(kind));
    if (outermost.length) return (written.length ? written : outermost).map((symbol) => symbol.ref);
  }
  const bound = references.filter((reference) => reference.to !== NO_SYMBOL && reference.kind !== "stores");
  if (bound.length) return bound.map((reference) => reference.to);
  return column !== undefined && references.length ? [] : [graph.symbolAt(file, line)];
}

function referencesAt(graph: Graph, { file, line, column }: Position): Reference[] {
  return graph.referencesIn(file).filter((reference) => reference.line === line && !reference.link && covers(reference, column));
}

function covers(named: { readonly column: number; readonly name: string }, column: number | undefined): boolean {
  return column === undefined || (column >= named.column && column < named.column + named.name.length);
}

/** The reference with no target that a position stands on, if `written` is such a position. */
export function unboundReferenceAt(scope: Scope, written: string): Reference | undefined {
  const position = parsePosition(scope, written.trim());
  return position && referencesAt(scope.graph, position).find((reference) => reference.to === NO_SYMBOL);
}

function symbolsWithName(graph: Graph, written: string, files?: ReadonlySet<GraphFile>): SymbolRef[] {
  const named = (name: string): SymbolRef[] => graph.symbolsNamed(name).filter((s) => !files || files.has(graph.fileOf(s)));
  // Test titles, routes, operators and style names hold any character, so the text is tried whole first.
  const whole = named(written);
  if (whole.length) return withoutShadows(graph, whole);
  const name = parseName(written);
  const last = name.segments.at(-1);
  if (!last) return [];
  const qualifiers = name.segments.slice(0, -1);
  let found = name.isConstructor ? [] : qualified(graph, named(last), qualifiers);
  if (name.isConstructor || name.parameters?.length)
    found = found.concat(qualified(graph, named(last), qualifiers).flatMap((type) => constructorsOf(graph, type)));
  if (!found.length && qualifiers.length && !name.isConstructor) {
    const owners = qualified(graph, named(qualifiers[qualifiers.length - 1]), qualifiers.slice(0, -1));
    found = owners.flatMap((owner) =>
      inheritedMembers(graph, graph.mainDeclaration(owner)).filter((s) => graph.name(s) === last),
    );
    // Some models declare no fields, and have their table's columns.
    const tables = found.length ? [] : owners.flatMap((owner) => storedAs(graph, graph.mainDeclaration(owner)));
    found = found.concat(tables.flatMap((table) => graph.members(table).filter((s) => graph.name(s) === last)));
  }
  return narrow(graph, found, name);
}

function narrow(graph: Graph, found: SymbolRef[], name: WrittenName): SymbolRef[] {
  if (name.parameters) found = pickOverloads(graph, found, name.parameters, name.suffix);
  return withoutShadows(graph, found);
}

/**
 * A class's name does not also mean its constructors, nor a model's its table, nor a setting's the constant that holds it. A local
 * gives way to anything that can be named from outside.
 */
function withoutShadows(graph: Graph, found: SymbolRef[]): SymbolRef[] {
  const mains = new Set(found.map((symbol) => graph.mainDeclaration(symbol)));
  const isShadowed = (symbol: SymbolRef): boolean =>
    isStoredKind(graph.kind(symbol))
      ? modelsOf(graph, graph.mainDeclaration(symbol)).some((model) => mains.has(graph.mainDeclaration(model)))
      : graph.kind(symbol) === "constructor" && mains.has(graph.container(symbol));
  const holders = new Set([...mains].flatMap((symbol) => holdersOf(graph, symbol)));
  const kept = found.filter((symbol) => !isShadowed(symbol) && !holders.has(symbol));
  const visible = kept.filter((symbol) => !(graph.modifiers(symbol) & Modifier.local) && graph.kind(symbol) !== "section");
  return visible.length ? visible : kept;
}

/**
 * The symbols that lie under `qualifiers`. Those whose containers end with them are best. Otherwise the qualifiers may also
 * be folders and the file, with gaps, which is how modules, packages and re-exports are written.
 */
function qualified(graph: Graph, symbols: SymbolRef[], qualifiers: readonly string[]): SymbolRef[] {
  if (!qualifiers.length) return symbols;
  const tiers: SymbolRef[][] = [[], [], []];
  for (const symbol of symbols) {
    const containers = containerNames(graph, symbol);
    const file = graph.fileOf(symbol);
    const path = [...moduleSegments(file.path), ...containers];
    const inNamespace = [...namespaceNames(graph, file), ...containers];
    if (endsWith(containers, qualifiers)) tiers[0].push(symbol);
    else if (endsWith(path, qualifiers) || endsWith(inNamespace, qualifiers)) tiers[1].push(symbol);
    else if (!TYPE_KINDS.has(graph.kind(graph.container(symbol))) || containers.at(-1) === qualifiers.at(-1)) {
      if (holdsInOrder(path, qualifiers) || holdsInOrder(inNamespace, qualifiers)) tiers[2].push(symbol);
    }
  }
  return tiers.find((tier) => tier.length) ?? [];
}

function moduleSegments(path: string): string[] {
  return path
    .replace(/\.[^./]+$/, "")
    .replaceAll("-", "_")
    .split(/[/.]/);
}

/** `shop.cart` for shop/cart.py. */
function modulesNamed(graph: Graph, written: string): SymbolRef[] {
  if (!/^[\p{L}\w]+((\.|::)[\p{L}\w]+)+$/u.test(written)) return [];
  const segments = written.split(/\.|::/);
  const last = segments[segments.length - 1];
  return graph
    .files()
    .flatMap((file) => (file.path.includes(last) && endsWith(moduleSegments(file.path), segments) ? [file.symbols[0]] : []));
}

function holdsInOrder(names: readonly string[], wanted: readonly string[]): boolean {
  let next = 0;
  for (const name of names) if (name === wanted[next]) next++;
  return next >= wanted.length;
}

/** Production code before tests, and then the most referred to. */
function likeliestFirst(graph: Graph, symbols: SymbolRef[]): SymbolRef[] {
  const scored = symbols.map((symbol) => {
    let references = 0;
    graph.forEachIncoming(symbol, () => references++);
    return { ...graph.symbol(symbol), references, isTest: Number(graph.isTest(symbol)) };
  });
  scored.sort((a, b) => a.isTest - b.isTest || b.references - a.references || compareText(a.file, b.file) || a.line - b.line);
  return scored.map((symbol) => symbol.ref);
}

const NEAREST_NAMES = 5;

/** The error for a name that findSymbols did not find. */
export function noSuchSymbol(scope: Scope, written: string): RequestError {
  const { graph } = scope;
  const unbound = unboundReferenceAt(scope, written);
  if (unbound) {
    return new RequestError(
      `"${unbound.name}" at ${written} has no target in the workspace (${unbound.confidence}). find_references lists its other uses.`,
    );
  }
  const local = splitAtPath(scope, written)?.rest ?? written.slice(written.indexOf("#") + 1);
  const { segments } = parseName(local);
  const last = segments.at(-1) ?? written;
  const owners = segments.length > 1 ? graph.symbolsNamed(segments[segments.length - 2]) : [];
  const members = owners.flatMap((owner) => graph.members(graph.mainDeclaration(owner)));
  const nearMembers = nearest(last, new Set(members.map((member) => graph.name(member))), NEAREST_NAMES);
  const sameOwner = nearMembers.flatMap((name) => members.filter((member) => graph.name(member) === name));
  const near = sameOwner.length ? sameOwner : likeliestFirst(graph, graph.symbolsNamed(last));
  const hints = near.length
    ? [...new Set(near.map((symbol) => graph.symbol(graph.mainDeclaration(symbol)).id))].slice(0, NEAREST_NAMES)
    : nearest(last, graph.names(), NEAREST_NAMES);
  const next = hints.length ? `Nearest: ${hints.join(", ")}.` : "Try search_code with words that describe it.";
  const isUsed = !near.length && graph.unboundReferences(last).length > 0;
  const library = isUsed ? ` "${last}" is used here but declared elsewhere; find_references lists the uses.` : "";
  return new NoSuchSymbol(`No symbol is named "${written.slice(0, 200)}". ${next}${library}`, hints);
}
