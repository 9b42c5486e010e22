// What the settings mean for extraction and binding.
import { workspacePathOf } from "../../base/paths.js";
import type { Settings } from "../../config/settings.js";
import type { BuildSettings } from "../bind/language.js";
import { checkoutNameOf } from "../files/checkout-name.js";

/** The settings that every stored fact may depend on. The others only decide which files are found. */
export function settingsKeyOf(settings: Settings): string {
  const { root, extensions, maxFileBytes, includePaths, defines, configuration, platform, projectFile } = settings;
  return JSON.stringify([
    checkoutNameOf(root),
    extensions,
    maxFileBytes,
    includePaths,
    defines,
    configuration,
    platform,
    projectFile,
  ]);
}

/** What lies outside the workspace is never read, so include paths that lead there are dropped. */
export function buildSettingsOf({ root, projectFile, includePaths, defines, configuration, platform }: Settings): BuildSettings {
  return {
    root,
    name: checkoutNameOf(root),
    platform: platform ?? undefined,
    projectFile: (projectFile && workspacePathOf(root, projectFile)) ?? undefined,
    includePaths: includePaths.flatMap((folder) => workspacePathOf(root, folder) ?? []),
    defines,
    configuration,
  };
}
