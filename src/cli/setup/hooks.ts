// Puts the hook that runs `check` into a client's file, and takes it out again.
import { isDeepStrictEqual } from "node:util";
import type { ListedHook } from "./clients.js";
import { JsonFile, refusal } from "./json-file.js";

const OWN_COMMAND = /(?:graphrag|main\.js)['"]? check --hook /;

interface Group {
  readonly command?: string;
  readonly hooks?: readonly Group[];
}

interface OwnHook {
  readonly path: (string | number)[];
  readonly command: string;
  /** False where the user has put more hooks under its matcher. */
  readonly isAlone: boolean;
}

export function withHook(file: string, text: string, { event, entry, header = {} }: ListedHook, command: string): string {
  const json = new JsonFile(file, text);
  const own = ownHookIn(file, json, event);
  if (own) json.set([...own.path, "command"], command);
  else json.insert(["hooks", event, 0], entry(command));
  for (const [key, value] of Object.entries(header)) if (json.get(key) === undefined) json.set([key], value);
  return own?.command === command ? text : json.text;
}

export function withoutHook(file: string, text: string, { event, header = {} }: ListedHook): string {
  const json = new JsonFile(file, text);
  const own = ownHookIn(file, json, event);
  if (!own) return text;
  json.remove(own.isAlone ? own.path.slice(0, 3) : own.path);
  if (isDeepStrictEqual(json.get(), header)) for (const key of Object.keys(header)) json.remove([key]);
  return json.text;
}

function ownHookIn(file: string, json: JsonFile, event: string): OwnHook | undefined {
  const groups = json.get("hooks", event) ?? [];
  if (!Array.isArray(groups)) throw refusal(file, `"${event}" must be a list`);
  for (const [index, group] of (groups as (Group | null)[]).entries()) {
    const inner: readonly (Group | null)[] = Array.isArray(group?.hooks) ? group.hooks : [group];
    const at = inner.findIndex((hook) => OWN_COMMAND.test(String(hook?.command)));
    if (at < 0) continue;
    const path = ["hooks", event, index, ...(inner[at] === group ? [] : ["hooks", at])];
    return { path, command: inner[at]!.command!, isAlone: inner.length === 1 };
  }
  return undefined;
}
