import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { folderAroundAll } from "../base/paths.js";
import { NoWorkspaceError, resolveSettings, type Settings, type SettingsFlags } from "../config/settings.js";
import { messageOf, RequestError, UsageError } from "../base/errors.js";
import { replaceFile } from "../base/replace-file.js";
import { addCommand, write } from "./command.js";
import { CLIENT_ALIASES, CLIENTS, type Client } from "./setup/clients.js";
import { settingsFlags } from "./workspace.js";

interface SetupFlags {
  readonly write?: boolean;
  readonly user?: boolean;
  readonly audit?: boolean;
}

export function addSetupCommand(program: Command): void {
  addCommand(program, "setup", "Print a client's configuration, or merge it into the client's file", [
    "setup claude-code --write",
    "setup claude-desktop --workspace ~/code/shop",
  ])
    .argument("<client>", Object.keys(CLIENTS).join(", "))
    .option("--write", "merge it into the client's file, and keep the rest of that file")
    .option("--user", "configure the client for every project, and not for this one")
    .option("--audit", "start the server with --audit")
    .action(async (name: string, flags: SetupFlags, command: Command) => {
      const { mergeEntry } = await import("./setup/merge.js");
      const client = clientNamed(name);
      const { file, args } = plan(client, flags, settingsFlags(command));
      // Absolute paths, because desktop clients start without the shell's PATH, and the registry's `graphrag` is another program.
      const script = fileURLToPath(new URL("main.js", import.meta.url));
      const entry = {
        ...(client.namesTransport && { type: "stdio" }),
        command: process.execPath,
        args: [script, "serve", ...args],
      };
      if (!flags.write) {
        console.error(`For ${client.title}, in ${file} (--write merges it there):`);
        return write(mergeEntry(file, "", client.section, entry));
      }
      const changed = editFile(file, (text) => mergeEntry(file, text, client.section, entry));
      return write(`${changed ? `Wrote graphrag into ${file}.` : `${file} already has this configuration.`} ${client.next}\n`);
    });
}

function clientNamed(written: string): Client {
  const name = Object.hasOwn(CLIENT_ALIASES, written) ? CLIENT_ALIASES[written] : written.toLowerCase();
  if (Object.hasOwn(CLIENTS, name)) return CLIENTS[name];
  throw new UsageError(`There is no client "${written}". Choose one of: ${Object.keys(CLIENTS).join(", ")}.`);
}

/** An entry for every project names no workspace: the server then takes the folder that it starts in, or offers load_workspace. */
function plan(client: Client, { user, audit }: SetupFlags, given: SettingsFlags): { file: string; args: string[] } {
  const projectFile = user ? undefined : client.projectFile;
  let settings: Settings | undefined;
  try {
    if (!user || given.workspace !== undefined) settings = resolveSettings(given);
  } catch (error) {
    if (!(error instanceof NoWorkspaceError)) throw error;
    if (projectFile) throw new RequestError(`${error.message} For every project, pass --user.`);
  }
  const flags = settings?.flags ?? { ...given, dataDir: given.dataDir && path.resolve(given.dataDir) };
  const valued = (flag: string, values: readonly (string | undefined)[] = []): string[] =>
    values.flatMap((value) => (value ? [flag, value] : []));
  const args = [
    ...valued("--workspace", [flags.workspace].flat()),
    ...valued("--data-dir", [flags.dataDir]),
    ...valued("--include-path", flags.includePaths),
    ...valued("--define", flags.defines),
    ...valued("--configuration", [flags.configuration]),
    ...valued("--platform", [flags.platform]),
    ...(flags.watch === false ? ["--no-watch"] : []),
    ...(flags.gitignore === false ? ["--no-gitignore"] : []),
    ...(audit ? ["--audit"] : []),
  ];
  if (!projectFile) return { file: client.userFile(), args };
  // Of several folders, the client is opened in the one that was named first.
  const { root } = resolveSettings({ ...given, workspace: [given.workspace].flat()[0] });
  return { file: path.join(folderAroundAll(root), projectFile), args };
}

/** Replaces the file in one step, keeping its mode, and its link if it is one. Returns whether anything changed. */
function editFile(file: string, edit: (text: string) => string): boolean {
  const exists = fs.existsSync(file);
  const target = exists ? fs.realpathSync(file) : file;
  const draft = `${target}.${process.pid}.tmp`;
  try {
    const before = exists ? new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(target)) : "";
    const after = edit(before);
    if (after === before) return false;
    fs.mkdirSync(path.dirname(target), { recursive: true });
    fs.writeFileSync(draft, after, { mode: exists ? fs.statSync(target).mode : undefined });
    replaceFile(draft, target);
    return true;
  } catch (error) {
    if (error instanceof RequestError) throw error;
    if (fs.existsSync(draft)) fs.rmSync(draft);
    throw new RequestError(`${file} cannot be edited (${messageOf(error)}). Run without --write and add the entry yourself.`);
  }
}
