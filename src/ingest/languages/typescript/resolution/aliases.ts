// The aliases, search folders and conditions that bundlers, transpilers and test runners set up, and the files that they count for.
import { messageOf } from "../../../../base/errors.js";
import { folderOf, nameOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import { addTo, type Site } from "../../../bind/unit.js";
import { FAMILY } from "../conventions.js";
import {
  BABEL,
  CONFIGURES,
  isSpecial,
  JEST,
  SECTIONS,
  type Setting,
  SETTINGS_NAMESPACE,
  SORT,
  type Tool,
  toolOf,
  TOP,
  WORKING_FOLDER,
} from "../tool-settings.js";
import { asObject, firstOf, manifestIn, matchPattern, readJson } from "./files.js";
import { type Asker, packageScope } from "./importer.js";
import { Settings, type Written } from "./settings.js";

/** Where an alias may lead: a path in the workspace, one that starts at the importer, or a package. */
export type Target = { readonly path: string } | { readonly specifier: string };

/** Undefined unless the specifier is this alias's. */
type Alias = (specifier: string) => readonly string[] | undefined;

/** What one configuration sets up for some of the files below it. */
export interface Setup {
  readonly isForTests: boolean;
  /** The folder that it counts for. */
  readonly scope: string;
  readonly targetsOf: (specifier: string) => readonly Target[] | undefined;
  readonly searched: readonly string[];
  readonly conditions: readonly string[];
}

/** The folders in which a project keeps configuration that is run from the folder above. */
const CONFIGURATION_FOLDER = /^\.?(?:conf|configs?|build|webpack|rollup|vite|jest|scripts|tools|tooling|internals|erb)$/;
const JSON_FILES = new Map([
  [".babelrc", BABEL],
  [".babelrc.json", BABEL],
  ["babel.config.json", BABEL],
  ["jest.config.json", JEST],
]);
const MANIFEST_KEYS = new Map([
  ["babel", BABEL],
  ["jest", JEST],
]);
/** electron-vite builds each of these from its folder in `src`. */
const PROCESSES = ["main", "preload", "renderer"];
const JEST_ROOT = "<rootDir>";
const MAX_NESTING = 8;
/** With the limits in `patternOf`, this bounds the time of a match. */
const MAX_SPECIFIER_LENGTH = 200;

/**
 * The setups around a file, the nearest first. Those `isInCharge` are its own package's, of a tool that runs this sort of file.
 * The others only hint at what an import means that nothing else explains.
 */
export function toolsFor({ binder, site, folder, role }: Asker): readonly (Setup & { readonly isInCharge: boolean })[] {
  if (role === "configuration") return [];
  return binder.memoByName(site, `tools ${role}`, folder, [], () => {
    const above = foldersUpFrom(folder);
    const own = packageScope(binder, site, folder) ?? "";
    return above.flatMap((home) =>
      setupsIn(binder, site, home)
        .filter(({ scope }) => above.includes(scope))
        .map((setup) => ({ ...setup, isInCharge: home.length >= own.length && (role === "test" || !setup.isForTests) }))
        .sort((a, b) => Number(b.isForTests) - Number(a.isForTests)),
    );
  });
}

function setupsIn(binder: Binder, site: Site, home: string): readonly Setup[] {
  return binder.memoByName<readonly Setup[]>(site, "setups", home, [], () => {
    const read = (file: string, tool: Tool, find: (settings: Settings) => Written[]): Setup[] => {
      const settings = new Settings(binder);
      return new ConfigurationReader(binder, settings, file, tool, home).setups(find(settings));
    };
    const scripts = (scriptsByHome(binder, site).get(home) ?? []).flatMap((file) =>
      read(file, toolOf(file)!, (settings) => settings.exported(file, ["default"])),
    );
    const manifest = manifestIn(binder, site, home);
    if (!manifest && home) return scripts;
    const data = [
      ...Array.from(JSON_FILES, ([name, tool]) => ({ name, tool, json: readJson(binder, site, joinPath(home, name)) })),
      ...Array.from(MANIFEST_KEYS, ([key, tool]) => ({ name: "package.json", tool, json: manifest?.[key] })),
    ];
    return scripts.concat(
      data.flatMap(({ name, tool, json }) => {
        const file = joinPath(home, name);
        return json ? read(file, tool, () => [{ setting: json as Setting, file }]) : [];
      }),
    );
  });
}

/** The scripts that configure tools, by the folder that each is run in. */
function scriptsByHome(binder: Binder, site: Site): ReadonlyMap<string, readonly string[]> {
  return binder.memo(site, `${FAMILY} configurations`, new Map<string, string[]>(), () => {
    const scripts = new Map<string, string[]>();
    for (const { unit } of binder.globals(FAMILY, SETTINGS_NAMESPACE, CONFIGURES)) {
      const isHome = (folder: string): boolean =>
        !CONFIGURATION_FOLDER.test(nameOf(folder)) || binder.files.has(joinPath(folder, "package.json"));
      addTo(scripts, foldersUpFrom(folderOf(unit.path)).find(isHome)!, unit.path);
    }
    for (const paths of scripts.values()) paths.sort();
    return scripts;
  });
}

class ConfigurationReader {
  constructor(
    private readonly binder: Binder,
    private readonly settings: Settings,
    private readonly file: string,
    private readonly tool: Tool,
    private readonly home: string,
  ) {}

  /** A file may export a list of configurations, which are taken as one. */
  setups(whole: readonly Written[]): Setup[] {
    const { settings, home, tool } = this;
    const isForTests = tool.isForTests === true;
    const apart = ["test", "jest", ...PROCESSES];
    return [
      this.setupOf(whole, apart, { isForTests, scope: home }),
      ...apart.flatMap((key) => {
        const section = settings.member(whole, key);
        const scope = PROCESSES.includes(key) ? joinPath(home, "src", key) : home;
        return section.length ? this.setupOf(section, [], { isForTests: scope === home, scope }) : [];
      }),
    ];
  }

  private setupOf(top: readonly Written[], leftOut: readonly string[], use: Pick<Setup, "isForTests" | "scope">): Setup {
    const { settings, tool, home } = this;
    const sections = settings.flatten(top);
    for (let level = sections, depth = 0; level.length && depth < MAX_NESTING; depth++) {
      const keys = [...SECTIONS].filter((key) => !leftOut.includes(key));
      level = settings.flatten(keys.flatMap((key) => settings.member(level, key)));
      for (const section of level) sections.push(section);
    }
    const all = (...keys: string[]): Written[] => keys.flatMap((key) => settings.member(sections, key));
    const [writtenRoot] = tool.isBabel
      ? []
      : settings.texts([...settings.member(top, "root"), ...settings.member(top, "rootDir")]);
    const start = tool === JEST ? folderOf(this.file) : home;
    const root = writtenRoot === undefined ? start : this.place(start, writtenRoot);
    const [library] = settings.texts(settings.member(all("files"), "lib"));
    const own = { ...tool.ownAliases?.(settings.texts(all("srcDir"))[0]), ...(library ? { $lib: [library] } : {}) };
    const aliases = [
      ...this.entriesOf(all("alias", "entries", "resolveAlias")).flatMap(([key, targets]) => this.aliasOf(key, targets) ?? []),
      ...this.entriesOf(all("moduleNameMapper")).flatMap(([key, targets]) => this.mapperOf(key, targets) ?? []),
      ...Object.entries(own).map(([key, targets]) => byPrefix(key, targets)),
    ];
    const searched = settings.texts(all("modules", "modulePaths", "moduleDirectories", ...(tool.isBabel ? ["root"] : [])));
    const targetsOf = (specifier: string, isWritten: boolean = true): Target[] | undefined =>
      firstOf(aliases, (alias) => alias(specifier))?.flatMap((target): Target[] => {
        if (isAbsolute(target)) return [{ path: this.place(root, target) }];
        // Nuxt's aliases build on its own.
        const further = isWritten && tool.ownAliases ? targetsOf(target, false) : undefined;
        const both = [{ specifier: target }, { path: this.place(root, target) }];
        return further ?? (tool.startsAtRoot ? both.reverse() : target.startsWith(".") ? both : [both[0]]);
      });
    return {
      ...use,
      targetsOf,
      // Nuxt's `modules` are its plugins.
      searched: tool.ownAliases
        ? []
        : searched.filter((path) => !path.includes("node_modules")).map((path) => this.place(root, path)),
      conditions: settings.texts(all("conditions", "conditionNames")),
    };
  }

  private place(root: string, written: string): string {
    if (written[0] === TOP) return joinPath(`.${written.slice(1)}`);
    if (written[0] === WORKING_FOLDER) return joinPath(this.home, `.${written.slice(1)}`);
    return joinPath(root, `./${written.startsWith(JEST_ROOT) ? written.slice(JEST_ROOT.length) : written}`);
  }

  /** From records and from lists of `find` and `replacement`. An entry whose target is unknown is left out. */
  private entriesOf(tables: readonly Written[]): [key: Setting, targets: string[]][] {
    const { settings } = this;
    const entries = new Map<Setting, Written[]>();
    for (const table of settings.flatten(tables)) {
      const field = (name: string): Written[] => settings.member([table], name);
      const [find] = settings.flatten(field("find"));
      const [name] = field("alias").length ? settings.texts(field("name")) : [];
      if (find) entries.set(find.setting, entries.get(find.setting) ?? field("replacement"));
      else if (name) entries.set(name, field("alias"));
      else for (const key of Object.keys(asObject(table.setting))) entries.set(key, field(key));
    }
    return [...entries].flatMap(([key, written]): [Setting, string[]][] => {
      const targets = settings.texts(written);
      // webpack's `false` stands for an empty module.
      return targets.length || written[0]?.setting === false ? [[key, targets]] : [];
    });
  }

  private aliasOf(key: Setting, targets: readonly string[]): Alias | undefined {
    if (isSpecial(key) && key[SORT] === "pattern") {
      const match = this.patternOf(key.source, key.flags);
      return match && ((specifier) => match(specifier)?.replace(targets));
    }
    if (typeof key !== "string") return undefined;
    if (this.tool.isBabel && /^\^|\$$/.test(key))
      return this.mapperOf(
        key,
        targets.map((target) => target.replace(/\\(\d)/g, "$$$1")),
      );
    if (/.\$$/.test(key)) return (specifier) => (specifier === key.slice(0, -1) ? targets : undefined);
    if (!key.includes("*")) return byPrefix(key, targets);
    return (specifier) => {
      const star = matchPattern({ [key]: true }, specifier)?.star;
      return star === undefined ? undefined : targets.map((target) => target.replace("*", () => star));
    };
  }

  /** The target stands for the whole specifier, and not only for the part that matches. */
  private mapperOf(key: Setting, targets: readonly string[]): Alias | undefined {
    const match = typeof key === "string" ? this.patternOf(key, "") : undefined;
    return match && ((specifier) => match(specifier)?.fill(targets));
  }

  private patternOf(source: string, flags: string): ((specifier: string) => Match | undefined) | undefined {
    const signs = String(source).replace(/\\\D|\[(?:\\.|[^\]\\])*\]|\(\?:/g, (part) => (part[0] === "(" ? "(" : "x"));
    const count = (sign: RegExp): number => signs.match(sign)?.length ?? 0;
    try {
      if (/\)[*+{]|\\\d/.test(signs) || count(/[*+{]/g) > 3 || count(/[(?]/g) > 8)
        throw new Error("it may take too long to match");
      const pattern = new RegExp(source, flags.includes("i") ? "i" : "");
      return (specifier) => {
        const groups = specifier.length > MAX_SPECIFIER_LENGTH ? null : pattern.exec(specifier);
        return groups
          ? {
              replace: (targets) => targets.map((target) => specifier.replace(pattern, target)),
              fill: (targets) =>
                targets.map((target) => target.replace(/\$(\d+)/g, (_, index: string) => groups[Number(index)] ?? "")),
            }
          : undefined;
      };
    } catch (error) {
      this.binder.files.report(this.file, `has an alias /${source}/ that is not applied: ${messageOf(error)}`);
      return undefined;
    }
  }
}

type Match = Readonly<Record<"replace" | "fill", (targets: readonly string[]) => string[]>>;

const isAbsolute = (target: string): boolean => ["/", TOP, WORKING_FOLDER].includes(target[0]) || target.startsWith(JEST_ROOT);

/** A name stands for itself and for the paths below it. */
function byPrefix(key: string, targets: readonly string[]): Alias {
  const name = key.replace(/\/$/, "");
  return (specifier) =>
    specifier === key || specifier.startsWith(`${name}/`)
      ? targets.map((target) => target.replace(/(?<=[^.])\/$/, "") + specifier.slice(name.length))
      : undefined;
}
