// Reads the settings that the extractor found in configuration files, through what they import from each other.
import { folderOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { joinPath } from "../../../bind/file-tree.js";
import { FAMILY } from "../conventions.js";
import { detailsOf } from "../details.js";
import { isSpecial, type Setting, SETTINGS_NAMESPACE, SORT } from "../tool-settings.js";
import { asObject, fileAt, indexIn } from "./files.js";

/** A setting, with the file whose imports it may refer to. */
export interface Written {
  readonly setting: Setting;
  readonly file: string;
}

// Files may import each other in a circle.
const MAX_IMPORTS = 5000;
const MAX_IMPORT_DEPTH = 16;

/** Serves one configuration. */
export class Settings {
  private readonly parsed = new Map<string, Readonly<Record<string, Setting>>>();
  private imports: number = 0;
  private depth: number = 0;

  constructor(private readonly binder: Binder) {}

  /** The single values that a script exports under a path of names. */
  exported(file: string, members: readonly string[]): Written[] {
    if (++this.imports > MAX_IMPORTS || this.depth >= MAX_IMPORT_DEPTH) return [];
    const [decl] = this.binder.globals(FAMILY, SETTINGS_NAMESPACE, file);
    if (!decl) return [];
    this.binder.touch(decl);
    if (!this.parsed.has(file)) this.parsed.set(file, JSON.parse(detailsOf(decl).settings!) as Record<string, Setting>);
    const all = this.parsed.get(file)!;
    // `require` gives the default export, and so do its members.
    const path = Object.hasOwn(all, members[0]) ? members : ["default", ...members];
    this.depth++;
    const found = this.flatten(path.reduce<Written[]>((holders, name) => this.member(holders, name), [{ setting: all, file }]));
    this.depth--;
    return found;
  }

  /** The single values in lists, in merged records and behind imports. */
  flatten(all: readonly Written[]): Written[] {
    return all.flatMap(({ setting, file }) => {
      const each = (parts: readonly Setting[]): Written[] => this.flatten(parts.map((part) => ({ setting: part, file })));
      if (Array.isArray(setting)) return each(setting as Setting[]);
      if (!isSpecial(setting) || setting[SORT] === "pattern") return [{ setting, file }];
      if (setting[SORT] === "merged") return each(setting.parts);
      if (setting[SORT] === "joined") {
        const texts = setting.parts.map((part) => each([part]).at(-1)?.setting);
        return [{ setting: texts.every((text) => typeof text === "string") ? texts.join("") : null, file }];
      }
      const path = setting.from.startsWith(".") ? joinPath(folderOf(file), setting.from) : undefined;
      const source = path === undefined ? undefined : (fileAt(this.binder, path) ?? indexIn(this.binder, path));
      return source ? this.exported(source, setting.members) : [];
    });
  }

  /** The values of a key in each of the records. */
  member(holders: readonly Written[], name: string): Written[] {
    return this.flatten(holders).flatMap(({ setting, file }) =>
      Object.hasOwn(asObject(setting), name) ? { setting: asObject(setting)[name] as Setting, file } : [],
    );
  }

  texts(all: readonly Written[]): string[] {
    return this.flatten(all).flatMap(({ setting }) => (typeof setting === "string" ? setting : []));
  }
}
