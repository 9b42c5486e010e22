// Which files hold settings, going by their paths. Their keys become symbols, and their secret values are never read.

export const SETTINGS_FILES = {
  /** Only the examples among these are indexed, unless the user names another. */
  dotenv: /(?:^|\/)(?:\.env(?:[._-][\w.-]+)?|[\w.-]*env[._-](?:example|sample|template|dist)[\w-]*)(?<!\.(?:[cm]?[jt]s|py|md))$/i,
  compose: /(?:^|\/)(?:[\w.-]+[.-])?compose(?:[.-][\w.-]+)?\.ya?ml$/i,
  dockerfile: /(?:^|[/.])(?:Docker|Container)file(?:[.-][\w.-]+)?(?<!\.(?:[cm]?[jt]s|py|go|rs|rb|md))$/i,
  properties: /(?:^|\/)(?:application|bootstrap|microprofile-config)(?:-[\w.-]+)?\.(?:properties|ya?ml)$/,
  appsettings: /(?:^|\/)appsettings(?:\.[\w.-]+)?\.json$/i,
  launchSettings: /(?:^|\/)launchSettings\.json$/,
  /** Whose these are shows only by the library that the workspace uses. */
  other:
    /(?:^|\/)(?:(?:configs?|conf)\/(?!locales?\/|i18n\/|lang\/)(?:[\w.-]+\/){0,2}[\w.-]+|(?:config|settings|values)(?:[._-][\w.-]+)?)\.(?:ya?ml|json[5c]?|toml|ini|properties)(?:\.(?:example|sample|dist))?$/i,
} as const;

/** It spares most files the patterns above. */
const MAY_HOLD_SETTINGS = /env|file|\.(?:ya?ml|json[5c]?|toml|ini|properties)\b/i;

export type SettingsFile = keyof typeof SETTINGS_FILES;

export function sortOfSettings(file: string): SettingsFile | undefined {
  if (!MAY_HOLD_SETTINGS.test(file)) return undefined;
  return (Object.keys(SETTINGS_FILES) as SettingsFile[]).find((sort) => SETTINGS_FILES[sort].test(file));
}
