// Lowers the scripts and entry points of manifests to implied calls, each with a name and what it runs.
import { nameOf } from "../../../base/paths.js";
import type { FactsBuilder } from "../../facts/builder.js";
import { SETTINGS_FILES } from "../../files/settings-files.js";
import { iniKeys, jsonKeys, type Key } from "./keys.js";

export const Script = {
  /** A line for a shell. */
  command: "script.command",
  /** The path of a file. */
  program: "script.program",
  /** `module:function` */
  object: "script.object",
} as const;

const OBJECT_TABLES = /^(?:project\.(?:scripts|gui-scripts|entry-points)|tool\.(?:poetry\.(?:scripts|plugins)|flit\.scripts))\./;
const TASK_TABLES = /^tool\.(?:pdm\.scripts|poe\.tasks|taskipy\.tasks|rye\.scripts|hatch\.envs\.[^.]+\.scripts)\.([^.]+)/;
const QUOTED = /"((?:[^"\\]|\\.)+)"|'([^']+)'/g;
const OBJECT = /^[\w.]+:[\w.]+/;
const NAMED_OBJECT = /([\w.-]+)["']?[ \t]*=[ \t]*["']?([\w.]+(?::[\w.]+)?)/g;

export function lowerScripts(facts: FactsBuilder): void {
  const { text, path } = facts;
  const name = nameOf(path);
  if (name === "package.json") lowerPackage(facts);
  else if (name === "pyproject.toml") iniKeys(text).forEach((key) => lowerProjectKey(facts, key));
  else if (name === "setup.cfg") {
    for (const key of iniKeys(text)) if (key.path[1] === "entry_points") lowerNamedObjects(facts, key);
  } else if (/^Procfile(?:\.\w+)?$/.test(name)) {
    for (const { 1: type, 2: line, index } of text.matchAll(/^([\w-]+):(.+)/gm)) note(facts, Script.command, [type, line], index);
  } else if (SETTINGS_FILES.dockerfile.test(name)) {
    for (const { 1: word, 2: line, index } of text.matchAll(/^(CMD|ENTRYPOINT)[ \t]+((?:.*\\\n)*.*)/gm))
      note(facts, Script.command, [word, line.startsWith("[") ? line.replace(/[[\],]/g, " ") : line], index);
  }
}

/** An implied call of texts, which belongs to the section that it stands in. */
function note(facts: FactsBuilder, name: string, texts: readonly string[], offset: number): void {
  const constantOf = (content: string): number => facts.constant(0, content);
  facts.at(0, facts.ownerAt(offset), () => facts.implied(name, texts.map(constantOf), offset));
}

function lowerPackage(facts: FactsBuilder): void {
  const keys = jsonKeys(facts.text);
  const own = nameOf(keys.find(({ path }) => path.join() === "name")?.texts[0] ?? "bin");
  for (const { path, offset, texts } of keys) {
    const [table, name = own] = path;
    if (texts.length && (table === "bin" || table === "scripts"))
      note(facts, table === "bin" ? Script.program : Script.command, [name, texts[0]], offset);
  }
}

function lowerProjectKey(facts: FactsBuilder, key: Key): void {
  const dotted = key.path.join(".");
  const task = TASK_TABLES.exec(dotted)?.[1];
  if (OBJECT_TABLES.test(`${dotted}.`) && !OBJECT_TABLES.test(dotted)) return lowerNamedObjects(facts, key);
  if (!task && !OBJECT_TABLES.test(dotted)) return;
  for (const [, double, single] of key.texts[0].matchAll(QUOTED)) {
    const written = (double ?? single).trim();
    const isObject = task ? OBJECT.test(written) : !written.includes("/");
    const target = isObject ? written.replace(/\s*[[(].*| /g, "") : written;
    note(facts, isObject ? Script.object : Script.command, [task ?? key.path.at(-1)!, target], key.offset);
    // What follows in Poetry's table is the reference's type.
    if (!task) break;
  }
}

/** A value that lists `name = module:function`. */
function lowerNamedObjects(facts: FactsBuilder, { end, texts: [value] }: Key): void {
  for (const { 1: name, 2: object, index } of value.matchAll(NAMED_OBJECT))
    note(facts, Script.object, [name, object], end - value.length + index);
}
