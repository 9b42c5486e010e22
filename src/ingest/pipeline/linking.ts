// Keeps every file's wiring, joins it after a change, and writes the routes and links that differ into the graph.
import { fingerprintOf } from "../../base/fingerprint.js";
import { type Graph, NO_SYMBOL, type SymbolRef } from "../../graph/graph.js";
import { type BoundRows, boundRowsOf, outlineWithLinked, referencesWithLinks } from "../../graph/link-blocks.js";
import type { Link, LinkedFile } from "../../graph/links.js";
import { OutlineBlock } from "../../graph/outline-block.js";
import type { Wiring } from "../../graph/wiring.js";
import { extractTerms } from "../../text/terms.js";
import type { WiredFile } from "../frameworks/join/facts.js";
import { joinWiring } from "../frameworks/join/join.js";
import { FRAMEWORKS } from "../frameworks/registry.js";
import { languageNamed } from "../languages/registry.js";
import { Flowing } from "./flowing.js";
import type { Changes, Holdings } from "./holdings.js";
import { LinkPlaces } from "./link-places.js";

const APPLIED = "links";
const NOTHING: LinkedFile = { routes: [], stored: [], links: [] };

/** By path: the fingerprints of the added symbols and of the links that the graph has. Either is "" once it has been lost. */
type Applied = Record<string, [symbols: string, links: string]>;

/** Puts a file's links, with those of its flow, into the graph. */
type Write = (path: string, linked: LinkedFile, rows?: BoundRows) => void;

export class Linking {
  readonly flowing: Flowing;
  private knownApplied: Map<string, Applied[string]> | undefined = undefined;
  /** The files that have or had wiring, and whose links must be written. */
  private readonly behind = new Set<string>();

  /** `textOf` gives undefined for a file that has changed since it was extracted. */
  constructor(
    private readonly holdings: Holdings,
    private readonly textOf: (path: string) => string | undefined,
  ) {
    this.flowing = new Flowing(holdings);
  }

  /** For a file that has just been bound, and so has lost its links. */
  setWiring(path: string, wiring: Wiring | undefined): void {
    const applied = this.applied.get(path);
    if (applied) applied[1] = "";
    const { graph, archive } = this.holdings;
    if (!wiring && !archive.wiring(path)) return;
    const kept = wiring && {
      ...wiring,
      targets: wiring.targets.map(([file, index]) => graph.symbol(graph.file(file)!.symbols[index]).id),
    };
    archive.putWiring(path, kept);
    if (!kept) archive.putJoined(path, undefined);
    this.behind.add(path);
  }

  /** The files with wiring, by path. */
  wiredFiles(): WiredFile[] {
    const wirings = this.holdings.archive.wirings();
    return [...wirings.keys()].sort().map((path) => wiredFile(this.holdings.graph, path, wirings.get(path)!));
  }

  /** Runs once all files are bound and have their words. */
  run(changes: Changes, mayPutOff: boolean): void {
    for (const path of changes.files.removed) {
      this.setWiring(path, undefined);
      this.flowing.setTerms(path, undefined);
      this.applied.delete(path);
    }
    const { graph } = this.holdings;
    const refs = new Map<string, SymbolRef>();
    const refOf = (id: string | undefined): SymbolRef =>
      id === undefined ? NO_SYMBOL : (refs.get(id) ?? refs.set(id, graph.symbolWithId(id)).get(id)!);
    const unwritten = this.flowing.run(changes, mayPutOff);
    const write: Write = (path, { links: wired, ...added }, rows) => {
      const file = graph.file(path)!;
      const links = [...wired, ...this.flowing.linksOf(path)];
      const targets = links.map(({ to }) => refOf(to));
      graph.setPackedReferences(file, referencesWithLinks(file, rows ?? boundRowsOf(file), { ...added, links }, targets));
      this.holdings.saveReferences(path);
      unwritten.delete(path);
    };
    for (const path of unwritten) {
      const applied = this.applied.get(path);
      if (!applied) continue;
      applied[1] = "";
      this.behind.add(path);
    }
    if (!this.move(write)) this.join(changes, refOf, write);
    this.behind.clear();
    for (const path of unwritten) write(path, NOTHING);
  }

  /** Puts back the links of the last join, if no wiring has done more than move. */
  private move(write: Write): boolean {
    const { graph, archive } = this.holdings;
    const moved = new Map<string, Link[]>();
    for (const path of this.behind) {
      const wiring = archive.wiring(path);
      const links = wiring && new LinkPlaces(wiredFile(graph, path, wiring)).attach(archive.joined(path));
      if (!links) return false;
      moved.set(path, links);
    }
    for (const [path, links] of moved) if (links.length) write(path, { ...NOTHING, links });
    return true;
  }

  private join(changes: Changes, refOf: (id: string | undefined) => SymbolRef, write: Write): void {
    const { archive } = this.holdings;
    const files = this.wiredFiles();
    const linked = joinWiring(files, FRAMEWORKS);
    const paths = [...new Set([...linked.keys(), ...this.applied.keys()])];
    const boundRows = new Map(paths.flatMap((path) => this.setSymbols(path, linked.get(path) ?? NOTHING, changes)));
    for (const path of paths) {
      const own = linked.get(path) ?? NOTHING;
      const targets = own.links.map(({ to }) => refOf(to));
      const applied = this.applied.get(path)!;
      const fingerprint = fingerprintOf(JSON.stringify([own.links, targets]));
      if (own === NOTHING) this.applied.delete(path);
      if (applied[1] === fingerprint && !boundRows.has(path)) continue;
      applied[1] = fingerprint;
      this.behind.add(path);
      write(path, own, boundRows.get(path));
    }
    for (const file of files.filter(({ path }) => this.behind.has(path)))
      archive.putJoined(file.path, new LinkPlaces(file).detach(linked.get(file.path) ?? NOTHING));
    archive.putValue(APPLIED, Object.fromEntries(this.applied));
  }

  /** If the file's outline is replaced, it gives the references that went with the old one. */
  private setSymbols(path: string, { routes, stored }: LinkedFile, changes: Changes): [string, BoundRows][] {
    const { graph, archive, derived } = this.holdings;
    const file = graph.file(path)!;
    if (!this.applied.has(path)) this.applied.set(path, ["", ""]);
    const applied = this.applied.get(path)!;
    const fingerprint = fingerprintOf(JSON.stringify([routes, stored]));
    const present = file.outline.count - file.outline.extractedCount;
    if (present === routes.length + stored.length && (!present || applied[0] === fingerprint)) return [];
    applied[0] = fingerprint;
    const rows = boundRowsOf(file);
    const text = this.textOf(path);
    if (text === undefined) this.holdings.distrust(path);
    const outline = new OutlineBlock(outlineWithLinked(file.outline, { routes, stored }, text ?? ""));
    graph.setFile(file, outline, changes);
    archive.putOutline(path, outline.bytes);
    derived.setTerms(path, extractTerms(path, text ?? "", outline.unpack()));
    return [[path, rows]];
  }

  private get applied(): Map<string, Applied[string]> {
    return (this.knownApplied ??= new Map(Object.entries(this.holdings.archive.value<Applied>(APPLIED) ?? {})));
  }
}

export function wiredFile(graph: Graph, path: string, wiring: Wiring<string>): WiredFile {
  const { language, symbols } = graph.file(path)!;
  const localId = (index: number): string => graph.symbol(symbols[index]).id.slice(path.length + 1);
  return { ...wiring, path, family: languageNamed(language)!.family, isTest: (index) => graph.isTest(symbols[index]), localId };
}
