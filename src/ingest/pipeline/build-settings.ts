// What the settings mean for extraction and binding.
import path from "node:path";
import { folderAroundAll, type Root, workspacePathOf } from "../../base/paths.js";
import type { Member, Settings } from "../../config/settings.js";
import type { BuildSettings } from "../bind/language.js";
import { checkoutNameOf } from "../files/checkout-name.js";

/** The settings that every stored fact may depend on. The others only decide which files are found. */
export function settingsKeyOf(settings: Settings): string {
  const { root, members } = settings;
  const keyOf = (own: Settings | Member): unknown[] => {
    const { extensions, maxFileBytes, includePaths, defines, configuration, platform, projectFile, rules } = own;
    return [extensions, maxFileBytes, includePaths, defines, configuration, platform, projectFile, rules];
  };
  return JSON.stringify([nameOf(root), keyOf(settings), members.map((member) => [member.path, keyOf(member)])]);
}

export function buildSettingsOf(settings: Settings): BuildSettings {
  const { root, members } = settings;
  const mounts = typeof root === "string" ? undefined : root;
  const ownRules = ({ rules: written, path: folder }: Member): Settings["rules"] =>
    written.map((rule) => ({ ...rule, on: rule.on.map((name) => (name.includes("#") ? path.posix.join(folder, name) : name)) }));
  const rules = [...settings.rules, ...members.flatMap(ownRules)];
  const ofMember = (member: Member): BuildSettings & { path: string } => {
    const mount = mounts?.find(({ name }) => `${member.path}/`.startsWith(`${name}/`));
    return { ...ownSettings(root, member), ...(mount && { root: path.dirname(mount.folder) }), path: member.path };
  };
  return { ...ownSettings(root, settings), mounts, members: members.map(ofMember), rules };
}

/** What lies outside the workspace is never read, so include paths that lead there are dropped. */
function ownSettings(
  root: Root,
  { projectFile, includePaths, defines, configuration, platform }: Settings | Member,
): BuildSettings {
  return {
    root: folderAroundAll(root),
    name: nameOf(root),
    platform: platform ?? undefined,
    projectFile: (projectFile && workspacePathOf(root, projectFile)) ?? undefined,
    includePaths: includePaths.flatMap((folder) => workspacePathOf(root, folder) ?? []),
    defines,
    configuration,
  };
}

const nameOf = (root: Root): string => (typeof root === "string" ? checkoutNameOf(root) : "");
