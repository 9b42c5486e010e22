// What `setup` can write for a client, each part as two functions of one file's text.
import fs from "node:fs";
import path from "node:path";
import { UsageError } from "../../base/errors.js";
import type { SettingsFlags } from "../../config/settings.js";
import { CLIENTS, type Location } from "./clients.js";
import { hasGuidance, SKILL, withGuidance, withoutGuidance } from "./guidance.js";
import { withHook, withoutHook } from "./hooks.js";
import { refusal } from "./json-file.js";
import { argumentsOf, ownProgram, portablePath, portableProgram, shellLine } from "./launch.js";
import { mergeEntry, removeEntry } from "./merge.js";
import { PLUGIN_MARK } from "./plugin.js";

export const EXTRAS = ["instructions", "skill", "hook"] as const;
export type PartName = "server" | (typeof EXTRAS)[number];

export interface Part {
  readonly name: PartName;
  /** It is written into the first, and may have been written into any. */
  readonly files: readonly string[];
  /** The folder that its files may not leave, if they are a project's. */
  readonly root?: string;
  readonly add: (file: string, text: string) => string;
  /** A file that is left empty goes. */
  readonly remove: (file: string, text: string) => string;
}

export interface Target {
  readonly client: string;
  /** Missing for the user's files. */
  readonly root?: string;
  readonly flags: SettingsFlags;
  readonly isPortable: boolean;
  readonly audits: boolean;
}

/** Undefined where the client has no place for it. */
export function partOf(name: PartName, target: Target): Part | undefined {
  const client = CLIENTS[target.client];
  const location = { server: client.servers, instructions: client.instructions, skill: client.skills, hook: client.hook }[name];
  const root = location?.project && target.root;
  const files = filesAt(location, root);
  if (!files.length) return undefined;
  if (target.isPortable && !root) throw new UsageError(`--portable is for a project's files, and ${files[0]} is the user's.`);
  const common = { name, files, root };
  if (name === "instructions")
    return { ...common, add: (_, text) => withGuidance(text), remove: (_, text) => withoutGuidance(text) };
  if (name === "skill")
    return { ...common, ...SKILL_EDITS, files: files.map((folder) => path.join(folder, "graphrag", "SKILL.md")) };
  if (name === "server") {
    const { section, folderVariable } = client;
    const flags = { ...target.flags, workspace: target.flags.workspace ?? folderVariable };
    const [command, ...args] = [
      ...wordsOf({ ...target, flags }, ["serve"], folderVariable),
      ...(target.audits ? ["--audit"] : []),
    ];
    return {
      ...common,
      add: (file, text) => mergeEntry(file, text, section, client.entry?.(command, args) ?? { command, args }),
      remove: (file, text) => removeEntry(file, text, section),
    };
  }
  const hook = client.hook!;
  const variable = hook.folderVariable && `$${hook.folderVariable}`;
  // With no variable for the project's folder, a portable hook goes by the folder that the agent works in.
  const flags = target.isPortable && !variable ? { ...target.flags, workspace: undefined } : target.flags;
  const words = wordsOf({ ...target, flags }, ["check", "--hook", target.client], variable);
  const { form } = hook;
  if ("source" in form) return { ...common, ...pluginEdits(form.source(words)) };
  const personal = root && hook.personal ? [path.join(root, hook.personal)] : [];
  return {
    ...common,
    files: target.isPortable ? [...files, ...personal] : [...personal, ...files],
    add: (file, text) => withHook(file, text, form, shellLine(words, variable)),
    remove: (file, text) => withoutHook(file, text, form),
  };
}

const SKILL_EDITS: Pick<Part, "add" | "remove"> = {
  add(file, text) {
    if (text && !hasGuidance(text)) throw refusal(file, "it is a skill of your own");
    return text ? withGuidance(text) : SKILL;
  },
  remove: (_, text) => (withoutGuidance(text) === withoutGuidance(SKILL) ? "" : withoutGuidance(text)),
};

function pluginEdits(source: string): Pick<Part, "add" | "remove"> {
  const isOurs = (text: string): boolean => text.trimStart().startsWith(PLUGIN_MARK);
  return {
    add(file, text) {
      if (text && !isOurs(text)) throw refusal(file, "it is a plug-in of your own");
      return text.replaceAll("\r\n", "\n") === source ? text : source;
    },
    remove: (_, text) => (isOurs(text) ? "" : text),
  };
}

function filesAt(location: Location | undefined, root: string | undefined): string[] {
  if (!root) return [location?.user?.() ?? []].flat();
  const { project = [], fresh = project[0] } = location!;
  // A folder under the name of a file, as `.clinerules` may be, is nothing that the client would read there.
  const present = project.filter((file) => fs.statSync(path.join(root, file), { throwIfNoEntry: false })?.isFile());
  const absent = project.filter((file) => !fs.existsSync(path.join(root, file)));
  return [...new Set([...present, fresh, ...absent])].map((file) => path.join(root, file));
}

/** `folder` is what the client fills in with the project's. One without it starts its servers there. */
function wordsOf({ root, flags, isPortable }: Target, command: readonly string[], folder: string | undefined): string[] {
  if (!isPortable) return [...ownProgram(), ...command, ...argumentsOf(flags)];
  return [...portableProgram(root!, folder), ...command, ...argumentsOf(flags, (file) => portablePath(root!, folder, file))];
}
