import path from "node:path";
import { type Command, Option } from "commander";
import { folderAroundAll } from "../base/paths.js";
import { NoWorkspaceError, resolveSettings, type Settings, type SettingsFlags } from "../config/settings.js";
import { RequestError, UsageError } from "../base/errors.js";
import { addCommand, print, write } from "./command.js";
import { clientName, CLIENTS } from "./setup/clients.js";
import type { Edit } from "./setup/files.js";
import type { Part, Target } from "./setup/parts.js";
import { settingsFlags } from "./workspace.js";

type SetupFlags = Partial<
  Record<"write" | "remove" | "user" | "portable" | "audit" | "instructions" | "skill" | "hook", boolean>
>;

export function addSetupCommand(program: Command): void {
  addCommand(program, "setup", "Print a client's configuration, or merge it into the client's files", [
    "setup claude-code --write --instructions --hook",
    "setup claude-desktop --workspace ~/code/shop",
  ])
    .argument("<client>", Object.keys(CLIENTS).join(", "))
    .option("--write", "merge it into the client's files, and keep the rest of them")
    .option("--instructions", "also say in the client's instructions file when to use which tool")
    .option("--skill", "also say that in a skill")
    .option("--hook", "also run `check` after each of the agent's edits")
    .addOption(new Option("--portable", "use no path of this machine, so that a team can commit the files").conflicts("user"))
    .option("--remove", "take out all that setup wrote, or only the parts that are named")
    .option("--user", "configure the client for every project, and not for this one")
    .option("--audit", "start the server with --audit")
    .action((name: string, flags: SetupFlags, command: Command) =>
      setUp(targetOf(clientName(name), flags, settingsFlags(command)), flags),
    );
}

async function setUp(target: Target, flags: SetupFlags): Promise<void> {
  const [{ EXTRAS, partOf }, { editFiles }] = [await import("./setup/parts.js"), await import("./setup/files.js")];
  const { title, next } = CLIENTS[target.client];
  const named = EXTRAS.filter((name) => flags[name]);
  const lacking = named.find((name) => !partOf(name, target));
  if (lacking) throw new UsageError(`setup knows no place for --${lacking} in ${title}${flags.user ? " with --user" : ""}.`);
  const names = flags.remove && named.length ? named : (["server", ...(flags.remove ? EXTRAS : named)] as const);
  const parts = names.flatMap((name) => partOf(name, target) ?? []);
  if (flags.remove) {
    const changed = editFiles(
      parts.flatMap(({ files, root, remove }: Part): Edit[] => files.map((file) => ({ file, root, change: remove }))),
    );
    return print(
      changed.length ? `Took graphrag out of ${changed.join(", ")}.` : `${title} has nothing of graphrag's to take out.`,
    );
  }
  if (flags.write) {
    const changed = editFiles(parts.map(({ files: [file], root, add }) => ({ file, root, change: add })));
    return print(
      `${changed.length ? `Wrote graphrag into ${changed.join(", ")}.` : `${title} already has this configuration.`} ${next}`,
    );
  }
  for (const { files, add } of parts) {
    console.error(`For ${title}, in ${files[0]} (--write merges it there):`);
    await write(add(files[0], ""));
  }
}

/** An entry for every project names no workspace: the server then takes the folder that it starts in, or offers load_workspace. */
function targetOf(client: string, { user, audit = false, portable = false }: SetupFlags, given: SettingsFlags): Target {
  let settings: Settings | undefined;
  try {
    if (!user || given.workspace !== undefined) settings = resolveSettings(given);
  } catch (error) {
    if (!(error instanceof NoWorkspaceError)) throw error;
    if (!user && CLIENTS[client].servers.project) throw new RequestError(`${error.message} For every project, pass --user.`);
  }
  const flags = settings?.flags ?? { ...given, dataDir: given.dataDir && path.resolve(given.dataDir) };
  // Of several folders, the client is opened in the one that was named first.
  const first = settings && !user ? resolveSettings({ ...given, workspace: [given.workspace].flat()[0] }) : undefined;
  return { client, root: first && folderAroundAll(first.root), flags, isPortable: portable, audits: audit };
}
