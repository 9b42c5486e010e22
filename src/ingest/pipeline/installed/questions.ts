// What answers ask of the installed packages, which the graph does not hold.
import type { SymbolOutline } from "../../../graph/extracted-file.js";
import type { Binder } from "../../bind/binder.js";
import { byModule, byUse } from "../../bind/installed-names.js";
import { type InstalledPackage, placeOf, sourceOf } from "../../bind/installed.js";
import type { Pass } from "../../bind/pass.js";
import { projectOf } from "../../bind/sight.js";
import { addTo, type Decl, type Unit } from "../../bind/unit.js";
import { extractFile } from "../extract-file.js";
import type { RevisionBase } from "../revision.js";

export interface InstalledSymbol {
  readonly package: InstalledPackage;
  readonly language: string;
  /** Absolute. */
  readonly file: string;
  readonly index: number;
  /** The file's text, and all its symbols. */
  read(): Promise<{ readonly text: string; readonly symbols: readonly SymbolOutline[] }>;
}

export interface Uninstalled {
  readonly manifest: string;
  readonly packages: number;
  readonly installer: string;
}

/** Each is opened and bound anew for one answer. */
const MAX_FILES_ASKED = 40;

/** What a name may mean: as a module's member, or else as the workspace uses it, likeliest first. */
export function installedSymbolsNamed(base: RevisionBase, names: readonly string[]): InstalledSymbol[] {
  const pass = base.linker.newPass();
  const ask = (paths: Iterable<string>, find: (binder: Binder, unit: Unit) => readonly Decl[]): InstalledSymbol[] =>
    mostOftenFirst([...paths].slice(0, MAX_FILES_ASKED).flatMap((path) => symbolsFrom(pass, path, find)));
  const inModules = (): InstalledSymbol[] =>
    ask(oneFileOfEachProject(base, pass), (binder, unit) => [byModule(binder, unit, names) ?? []].flat());
  let found = names.length > 1 ? inModules() : [];
  for (let index = names.length - 1; index >= 0 && !found.length; index--) {
    const uses = base.graph.unboundReferences(names[index]).filter(({ confidence }) => confidence === "external");
    found = ask(new Set(uses.map(({ file }) => file)), (binder, unit) => byUse(binder, unit, names, index));
  }
  return found.length || names.length > 1 ? found : inModules();
}

export function installedSymbolsAt(base: RevisionBase, file: string, line: number, name: string): InstalledSymbol[] {
  return symbolsFrom(base.linker.newPass(), file, (binder, unit) => byUse(binder, unit, [name], 0, line));
}

/** The packages that the projects' manifests declare, and the projects of whose packages not one is installed. */
export function packagesOf(base: RevisionBase): { declared: string[]; uninstalled: Uninstalled[] } {
  const pass = base.linker.newPass();
  const names = new Set<string>();
  const uninstalled: Uninstalled[] = [];
  const read = (binder: Binder, unit: Unit): void => {
    const { installer, isInstalled, isPackage, declared } = unit.language.dependencies!;
    const { site } = unit.decl(0);
    const { manifest = "", packages = [] } = projectOf(binder, unit) ?? declared?.(binder, site) ?? {};
    const isOwn = (name: string): boolean => {
      const type = unit.policy.resolveModule?.(binder, name, site, "").type;
      return type?.kind === "module" && !type.unit.isLibrary;
    };
    for (const name of packages) names.add(name);
    if ([...packages].some((name) => isInstalled(binder, name, site))) return;
    const count = [...packages].filter((name) => isPackage?.(binder, name, site) ?? !isOwn(name)).length;
    if (count) uninstalled.push({ manifest, packages: count, installer });
  };
  for (const path of oneFileOfEachProject(base, pass)) pass.read(path, read);
  return { declared: [...names], uninstalled: uninstalled.sort((a, b) => b.packages - a.packages) };
}

/** Of the languages that have packages. The largest projects come first. */
function oneFileOfEachProject({ linker }: RevisionBase, pass: Pass): string[] {
  const byFamily = new Map<string, string[]>();
  for (const [path, { language }] of linker.sources()) if (language.dependencies) addTo(byFamily, language.family, path);
  const groups = [...byFamily.values()].flatMap((paths) => {
    const byManifest = new Map<string | undefined, string[]>();
    pass.read(paths.sort()[0], (binder, unit) => {
      for (const path of paths) addTo(byManifest, binder.projects(unit)?.of(path)?.manifest, path);
    });
    return [...byManifest.values()];
  });
  return groups
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_FILES_ASKED)
    .map((paths) => paths[paths.length >> 1]);
}

function symbolsFrom(pass: Pass, path: string, find: (binder: Binder, unit: Unit) => readonly Decl[]): InstalledSymbol[] {
  const describe = (binder: Binder, { unit, symbol }: Decl): InstalledSymbol => {
    const { language, path: file } = unit;
    const { installed } = binder;
    return {
      package: language.dependencies?.packageOf(binder, unit) ?? { name: "" },
      language: language.name,
      file: placeOf(file),
      index: symbol,
      async read() {
        const { text = "", environment } = sourceOf(installed, file, language) ?? {};
        return { text, symbols: (await extractFile(file, text, language, environment)).symbols };
      },
    };
  };
  return pass.read(path, (binder, unit) => find(binder, unit).map((decl) => describe(binder, decl))) ?? [];
}

function mostOftenFirst(symbols: readonly InstalledSymbol[]): InstalledSymbol[] {
  const alike = new Map<string, InstalledSymbol[]>();
  for (const symbol of symbols) addTo(alike, `${symbol.index} ${symbol.file}`, symbol);
  return [...alike.values()].sort((a, b) => b.length - a.length).map(([first]) => first);
}
