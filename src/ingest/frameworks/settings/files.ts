// The keys and variables that files of settings declare, and the variables that their values are filled from. No value is kept.
import { folderOf, nameOf } from "../../../base/paths.js";
import type { Unit } from "../../bind/unit.js";
import { LineIndex } from "../../facts/line-index.js";
import { type SettingsFile, sortOfSettings } from "../../files/settings-files.js";
import { iniKeys, jsonKeys, type Key, propertyKeys, yamlKeys } from "../../languages/text/keys.js";
import type { Framework } from "../core/framework.js";
import { signKey } from "../core/rule-book.js";
import { type Access, OF_ENVIRONMENT, setting } from "../core/settings.js";
import type { Wirer } from "../core/wirer.js";
import { APPSETTINGS, NODE_CONFIG, PLACEHOLDER, PROPERTIES, RAILS, rails, VIPER, viper } from "./libraries.js";

/** A longer file is data. */
const MAX_LENGTH = 200_000;
/** An example often shows an optional variable in a comment. */
const DOTENV_LINE = /^[ \t]*(?:export[ \t]+|#[ \t]?(?=[A-Z][A-Z\d_]*=))?([A-Za-z_]\w*)[ \t]*=.*/dgm;
const DOCKER_LINE = /^[ \t]*(?:ENV|ARG)[ \t]+((?:.*\\\n)*.*)/dgim;
const DOCKER_NAME = /"(?:[^"\\]|\\.)*"|'[^']*'|(?:^|(?<=\s)(?=\w+=))([A-Za-z_]\w*)/dg;
const INTERPOLATION = /^[ \t]*#.*|\$\$|\$\{?([A-Za-z_]\w*)/dgm;
/** In Ruby's templates, in Symfony's and Prisma's forms, and as a shell writes it. */
const VARIABLE_IN_VALUE =
  /^[ \t]*(?:#|\/\/).*|(?:\bENV(?:\.fetch[( ]|\[)["']|%env\((?:\w*:)*|\benv\("|\$\{(?=[A-Z][A-Z\d_]+[:}]))(\w+)/dgm;
const PROPERTY_IN_VALUE = new RegExp(String.raw`^[ \t]*#.*|${PLACEHOLDER.source}`, "dgm");
const NODE_CONFIG_FILE =
  /(?:^|\/)config\/(?:default|local|development|test|staging|production|custom-environment-variables)[\w-]*\.\w+$/;
const RAILS_STAGE = /^(?:defaults?|shared|development|test|staging|production)$/;
const RANKS: Partial<Record<SettingsFile, number>> = { compose: 1, dockerfile: 2, launchSettings: 3 };

class Reader {
  private readonly lines: LineIndex;
  private readonly path: string;

  constructor(
    private readonly out: Wirer,
    private readonly text: string,
    private readonly sort: SettingsFile | undefined,
  ) {
    this.lines = new LineIndex(text);
    this.path = out.unit.path;
  }

  read(): void {
    const { text, path } = this;
    switch (this.sort) {
      case "dotenv":
        for (const { 1: name, indices } of text.matchAll(DOTENV_LINE)) this.declareVariable(name, indices![1]![0]);
        return this.readAll(VARIABLE_IN_VALUE, OF_ENVIRONMENT);
      case "dockerfile":
        for (const { 1: names, indices } of text.matchAll(DOCKER_LINE))
          for (const match of names.matchAll(DOCKER_NAME))
            if (match[1]) this.declareVariable(match[1], indices![1]![0] + match.index);
        return this.readAll(INTERPOLATION, { ...OF_ENVIRONMENT, isWeak: true });
      case "compose":
        this.readCompose();
        return this.readAll(INTERPOLATION, OF_ENVIRONMENT);
      case "launchSettings":
        for (const key of jsonKeys(text))
          if (key.path[2] === "environmentVariables") this.declareVariable(key.path[3], key.offset);
        return;
      case "appsettings":
        return this.declareKeys(jsonKeys(text), ":", { ...APPSETTINGS, root: folderOf(path).replace(/(?:^|\/)wwwroot$/, "") });
      case "properties": {
        const root = /^(.*?)\/?src\/\w+\/resources\//.exec(path)?.[1];
        if (root === undefined && !path.endsWith(".properties")) return this.readOther();
        // Quarkus writes a profile before the key.
        const keys = this.keys().map((key) => ({ ...key, path: key.path.slice(Number(key.path[0].startsWith("%"))) }));
        this.declareKeys(keys, ".", { ...PROPERTIES, root });
        return this.readAll(PROPERTY_IN_VALUE, PROPERTIES);
      }
      default:
        this.readOther();
    }
  }

  private readCompose(): void {
    for (const { path, offset, texts } of yamlKeys(this.text, true)) {
      const [name, holder] = path.toReversed();
      if (holder !== "environment" && !(holder === "args" && path.at(-3) === "build") && !/^x-.*env/.test(holder)) continue;
      const variable = /^[A-Za-z_][\w.]*/.exec(/^\d+$/.test(name) ? texts[0] : name)?.[0];
      if (variable) this.declareVariable(variable, offset);
    }
  }

  /** These count only where code reads one of their keys. */
  private readOther(): void {
    const { path } = this;
    const { binder } = this.out.values;
    this.readAll(VARIABLE_IN_VALUE, OF_ENVIRONMENT);
    if (!this.sort) return;
    const how = { isWeak: true, root: path.replace(/(?:^|\/)(?:configs?\/.*|[^/]*)$/, "") };
    const stem = nameOf(path).replace(/\..*/, "");
    if (binder.isPublished(signKey(viper))) this.declareKeys(this.keys(), ".", { ...VIPER, isWeak: true });
    else if (binder.isPublished(signKey(rails)) && /(?:^|\/)config\//.test(path)) {
      const named = (key: Key): string[] =>
        /\/settings[./]/.test(path)
          ? ["Settings", ...key.path]
          : RAILS_STAGE.test(key.path[0])
            ? [stem, ...key.path.slice(1)]
            : [];
      const keys = this.keys().map((key) => ({ ...key, path: named(key) }));
      this.declareKeys(
        keys.filter((key) => key.path.length > 1),
        ".",
        { ...RAILS, ...how },
      );
    } else if (NODE_CONFIG_FILE.test(path)) {
      const isMapping = stem === "custom-environment-variables";
      const keys = this.keys().filter((key) => key.path.at(-1) !== "__format");
      const plain = keys.map((key) => ({ ...key, path: key.path.filter((step) => step !== "__name") }));
      this.declareKeys(plain, ".", { ...NODE_CONFIG, ...how, rank: Number(stem !== "default") });
      for (const { texts, offset } of isMapping ? keys : []) this.add(texts[0], offset, OF_ENVIRONMENT);
    }
  }

  private keys(): Key[] {
    const { text, path } = this;
    if (/\.ya?ml\b/.test(path)) return yamlKeys(text);
    return /\.json/.test(path) ? jsonKeys(text) : path.includes(".properties") ? propertyKeys(text) : iniKeys(text);
  }

  private declareKeys(keys: readonly Key[], separator: string, how: Access): void {
    for (const { path, offset, end } of keys)
      this.add(path.join(separator), offset, {
        ...how,
        access: "declares",
        endLine: this.lines.lineAt(Math.max(offset, end - 1)),
      });
  }

  private declareVariable(name: string, offset: number): void {
    const endLine = this.lines.lineAt(offset);
    this.add(name, offset, { ...OF_ENVIRONMENT, access: "declares", endLine, rank: RANKS[this.sort!] });
  }

  private readAll(pattern: RegExp, how: Access): void {
    for (const { 1: name, indices } of this.text.matchAll(pattern)) if (name) this.add(name, indices![1]![0], how);
  }

  private add(key: string | undefined, offset: number, how: Access): void {
    const { out, lines } = this;
    const line = lines.lineAt(offset);
    const around = out.unit.decls.findLast((decl) => decl.symbol > 0 && decl.line <= line);
    const place = { line, column: lines.columnAt(offset), from: around?.symbol ?? 0 };
    out.on({ ...out.current, place }, () => setting(out, key, how));
  }
}

function readFile({ path }: Unit, out: Wirer, sort: SettingsFile | undefined): void {
  const { files } = out.values.binder;
  const text = files.read(path) ?? "";
  if (text.length <= MAX_LENGTH) new Reader(out, text, sort).read();
  else files.report(path, `has over ${MAX_LENGTH} characters, so its keys are not listed as settings`);
}

export const files: readonly Framework[] = [
  {
    name: "files of settings",
    families: ["text"],
    file(unit, out) {
      const sort = sortOfSettings(unit.path);
      if (sort) readFile(unit, out, sort);
    },
  },
  {
    name: "prisma settings",
    families: ["typescript"],
    file: (unit, out) =>
      unit.path.endsWith(".prisma") && new Reader(out, out.values.binder.files.read(unit.path) ?? "", undefined).read(),
  },
];
