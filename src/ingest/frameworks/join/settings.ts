// Makes a symbol of each environment variable and key of configuration, and links its readers to it. One that nothing declares
// stands where it is first read.
import { cached } from "../../../base/cached.js";
import { groupBy } from "../../../base/group-by.js";
import { type LinkedFile, SETTING_TAG, settingLabel } from "../../../graph/links.js";
import { ENVIRONMENT } from "../../../graph/wiring.js";
import { foldersUpFrom } from "../../bind/file-tree.js";
import { addTo } from "../../bind/unit.js";
import { hasGap } from "../../bind/values/value.js";
import { type AllFacts, type Entry, Ids } from "./facts.js";

type Use = Entry<"setting">;

interface Setting {
  readonly name: string;
  readonly space: string;
  /** The folder of the application whose key it is. */
  readonly root: string;
  readonly id: string;
  readonly isDeclared: boolean;
}

const VARIABLE = /^[A-Z][A-Z\d_]+$/;

/** Libraries take `max-size`, `maxSize` and `MAX_SIZE` for one key. The environment does not. */
const plainKey = (space: string, key: string): string =>
  `${space} ${space === ENVIRONMENT ? key : key.toLowerCase().replace(/[-_]/g, "").replaceAll(":", ".")}`;
const lettersOf = (key: string): string => key.toLowerCase().replace(/[-_.:]/g, "");
const keyOf = ({ fact }: Use): string => plainKey(fact.space, fact.key);
const placeOf = ({ fact, file }: Use): { path: string; line: number; column: number; from: number } =>
  fact.site ?? { path: file.path, line: fact.line, column: fact.column, from: fact.from };

/** `a.b.c` gives `a.b` and `a`. */
function sectionsOf(key: string): string[] {
  return Array.from(key.matchAll(/\./g), ({ index }) => key.slice(0, index)).reverse();
}

export function joinSettings(facts: AllFacts, fileOf: (path: string) => LinkedFile): void {
  const all = facts.all("setting").filter(({ fact }) => !hasGap(fact.key) && fact.key >= " ");
  // Each repository has an environment and files of settings of its own.
  for (const own of groupBy(all, ({ file }) => file.repository).values()) joinWithin(own, fileOf);
}

function joinWithin(all: readonly Use[], fileOf: (path: string) => LinkedFile): void {
  const uses = all.filter(({ fact }) => fact.access !== "declares");
  const used = new Set(uses.map(keyOf));
  const isUsed = (entry: Use): boolean => [keyOf(entry), ...sectionsOf(keyOf(entry))].some((key) => used.has(key));
  const declarations = all.filter(({ fact }) => fact.access === "declares");
  const usedFiles = new Set(declarations.filter(isUsed).map(({ file }) => file));
  const join = new SettingsJoin(fileOf);
  const counted = declarations.filter(({ fact, file }) => !fact.isWeak || usedFiles.has(file));
  for (const same of groupBy(counted, (entry) => `${keyOf(entry)} ${entry.fact.root ?? ""}`).values())
    join.declare(same.toSorted((a, b) => rankOf(a) - rankOf(b)));
  // A section is a setting of its own only where no key in it is known, so the longer keys come first.
  const depthOf = ({ fact }: Use): number => fact.key.split(/[.:]/).length;
  const strong = uses.filter(({ fact }) => !fact.isWeak);
  for (const use of strong.sort((a, b) => depthOf(b) - depthOf(a) || Number(a.isTest) - Number(b.isTest))) join.declareIfNew(use);
  for (const use of uses) join.link(use);
}

/** The main declaration is the plainest: `application.yml` before `application-dev.yml`. */
function rankOf({ fact, file, isTest }: Use): number {
  return 1e6 * Number(isTest) + 1e3 * (fact.rank ?? 0) + file.path.length;
}

class SettingsJoin {
  private readonly byKey = new Map<string, Setting[]>();
  private readonly bySection = new Map<string, Setting[]>();
  private readonly variablesByLetters = new Map<string, Setting[]>();
  /** By path and line: the keys that are declared there, whose values the line holds. */
  private readonly written = new Map<string, { readonly localId: string; readonly column: number }[]>();
  /** By space. */
  private readonly roots = new Map<string, Set<string>>();
  private readonly newIds = new Ids();
  private readonly places = new Set<string>();

  constructor(private readonly fileOf: (path: string) => LinkedFile) {}

  declare([main, ...others]: readonly Use[], space: string = main.fact.space): void {
    const { key: name, root = "", access } = main.fact;
    const setting = { name, space, root, isDeclared: access === "declares", id: `${placeOf(main).path}#${this.addSymbol(main)}` };
    const key = plainKey(space, name);
    addTo(this.byKey, key, setting);
    if (root) cached(this.roots, space, () => new Set()).add(root);
    if (space === ENVIRONMENT) addTo(this.variablesByLetters, lettersOf(name), setting);
    else for (const section of sectionsOf(key)) addTo(this.bySection, section, setting);
    const seen = new Set([JSON.stringify(placeOf(main))]);
    for (const other of others.filter((one) => seen.size < seen.add(JSON.stringify(placeOf(one))).size)) {
      const { path, line, column } = placeOf(other);
      const link = { kind: "declares", confidence: "exact", label: labelOf(setting), to: setting.id } as const;
      this.fileOf(path).links.push({ ...link, line, column, from: this.addSymbol(other) });
    }
  }

  declareIfNew(use: Use): void {
    const { takesEnvironment, key, space } = use.fact;
    if (!this.meantBy(use).settings.length) this.declare([use], takesEnvironment && VARIABLE.test(key) ? ENVIRONMENT : space);
  }

  link(use: Use): void {
    const { access, takesEnvironment, key } = use.fact;
    const { path, line, column, from } = placeOf(use);
    const { settings, isExact } = this.meantBy(use);
    const overriding =
      takesEnvironment === "alike"
        ? [key, ...settings.map(({ name }) => name)].flatMap((name) => this.variablesByLetters.get(lettersOf(name)) ?? [])
        : [];
    const holder = this.written.get(`${path} ${line}`)?.findLast((one) => one.column <= column)?.localId;
    for (const setting of [...settings, ...overriding]) {
      if (this.places.size === this.places.add(`${path} ${line} ${from} ${access} ${setting.id}`).size) continue;
      this.fileOf(path).links.push({
        kind: access,
        confidence: isExact && settings.includes(setting) ? "exact" : "inferred",
        label: labelOf(setting),
        line,
        column,
        from: holder ?? from,
        to: setting.id,
      });
    }
  }

  /** The key itself, or those in the section that it names, or the one that holds it as a list does its items. */
  private meantBy(use: Use): { settings: Setting[]; isExact: boolean } {
    const key = keyOf(use);
    const own = (found: readonly Setting[] = []): Setting[] =>
      ofApplication(found, use.file.path, this.roots.get(use.fact.space));
    const named = own(this.byKey.get(key));
    if (named.length || use.fact.space === ENVIRONMENT) return { settings: named, isExact: named.length === 1 };
    const variable =
      use.fact.takesEnvironment && VARIABLE.test(use.fact.key) && this.byKey.get(plainKey(ENVIRONMENT, use.fact.key));
    const inner = own(this.bySection.get(key));
    if (variable && !inner.length) return { settings: variable, isExact: true };
    const outer = sectionsOf(key).map((section) => own(this.byKey.get(section)).filter(({ isDeclared }) => isDeclared));
    return { settings: inner.length ? inner : (outer.find((found) => found.length) ?? []), isExact: false };
  }

  private addSymbol(entry: Use): string {
    const { key: name, endLine, access, space } = entry.fact;
    const { path, line, column, from } = placeOf(entry);
    const localId = this.newIds.unused(path, name + SETTING_TAG);
    const hasText = endLine !== undefined;
    const span = { line, column, endLine: endLine ?? line };
    this.fileOf(path).stored.push({ kind: "setting", localId, name, parent: hasText ? from : 0, ...span, hasText });
    if (access === "declares" && space !== ENVIRONMENT) addTo(this.written, `${path} ${line}`, { localId, column });
    return localId;
  }
}

/** Code in an application's folder reads that one's keys. A library that lies beside them may read any's. */
function ofApplication(settings: readonly Setting[], path: string, roots: ReadonlySet<string> | undefined): Setting[] {
  const around = settings.filter(({ root }) => !root || path.startsWith(`${root}/`));
  const deepest = around.reduce((most, { root }) => Math.max(most, root.length), 0);
  const isLibrary = !around.length && !foldersUpFrom(path).some((folder) => roots?.has(folder));
  return isLibrary ? [...settings] : around.filter(({ root }) => root.length === deepest);
}

const labelOf = ({ name, space }: Setting): string => settingLabel(name, space === ENVIRONMENT);
