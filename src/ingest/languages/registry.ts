// Every language, and which one reads a file.
import { posix } from "node:path";
import type { Language } from "../bind/language.js";
import type { SiteRules } from "../bind/site-rules.js";
import { languages as typescript } from "./typescript/index.js";
import { languages as python } from "./python/index.js";
import { languages as go } from "./go/index.js";
import { languages as rust } from "./rust/index.js";
import { languages as java } from "./java/index.js";
import { languages as c } from "./c/index.js";
import { languages as csharp } from "./csharp/index.js";
import { languages as web } from "./web/index.js";
import { lowerTemplates } from "./web/templates/index.js";
import { languages as text, plainText } from "./text/index.js";
import { languages as php } from "./php/index.js";
import { languages as ruby } from "./ruby/index.js";
import { languages as bash } from "./bash/index.js";
import { languages as lua } from "./lua/index.js";
import { languages as kotlin } from "./kotlin/index.js";
import { languages as scala } from "./scala/index.js";
import { languages as swift } from "./swift/index.js";
import { languages as dart } from "./dart/index.js";
import { languages as protobuf } from "./protobuf/index.js";
import { languages as graphql, lowerTexts } from "./graphql/index.js";
import { languages as prisma } from "./prisma/index.js";
import { languages as sql, lowerTexts as lowerSql } from "./sql/index.js";

export const LANGUAGES: readonly Language[] = [
  ...typescript,
  ...python,
  ...go,
  ...rust,
  ...java,
  ...c,
  ...csharp,
  ...web,
  ...text,
  ...php,
  ...ruby,
  ...bash,
  ...lua,
  ...kotlin,
  ...scala,
  ...swift,
  ...dart,
  ...protobuf,
  ...graphql,
  ...sql,
  ...prisma,
];

/** Each finds its own language in the texts of a file that has been lowered. */
export const EMBEDDED: readonly (typeof lowerTexts)[] = [lowerTexts, lowerSql, lowerTemplates];

const BY_NAME = new Map(LANGUAGES.map((language) => [language.name, language]));
const BY_EXTENSION = new Map<string, Language[]>();
for (const language of [...LANGUAGES].sort((a, b) => Number(!a.claims) - Number(!b.claims))) {
  for (const key of [...language.extensions, ...(language.fileNames ?? [])])
    BY_EXTENSION.set(key, [...(BY_EXTENSION.get(key) ?? []), language]);
}
const UNLISTED: readonly Language[] = [plainText];
const SHEBANG = /^#!\s*(?:\S*\/)?(?:env\s+(?:-\S+\s+)*)?([a-z-]+)/;

export function languageNamed(name: string): Language | undefined {
  return BY_NAME.get(name);
}

const NO_SITE_RULES: SiteRules = { isDynamic: true };

export function siteRulesOf(name: string): SiteRules {
  return languageNamed(name)?.siteRules ?? NO_SITE_RULES;
}

/** The languages that a file may be in, going by its path. `extra` maps the user's own `.inc` or `api/*.inc` to a language. */
export function languagesByPath(path: string, extra: Readonly<Record<string, string>> = {}): readonly Language[] {
  const name = posix.basename(path);
  const lowerName = name.toLowerCase();
  for (const [key, languageName] of Object.entries(extra)) {
    const star = key.lastIndexOf("*");
    const [folder, extension] = [key.slice(0, Math.max(star, 0)), key.slice(star + 1)];
    const language = path.startsWith(folder) && lowerName.endsWith(extension.toLowerCase()) && BY_NAME.get(languageName);
    if (language) return [language];
  }
  return BY_EXTENSION.get(name) ?? BY_EXTENSION.get(posix.extname(lowerName)) ?? UNLISTED;
}

/** The language of a file. One that no other language reads is plain text. */
export function languageFor(path: string, text: string, extra?: Readonly<Record<string, string>>): Language {
  const listed = languagesByPath(path, extra);
  const interpreter = listed === UNLISTED ? SHEBANG.exec(text.slice(0, 200))?.[1] : undefined;
  const scripted = interpreter ? LANGUAGES.find((language) => language.interpreters?.includes(interpreter)) : undefined;
  return scripted ?? listed.find((language) => language.claims?.(text) ?? true) ?? listed[listed.length - 1];
}
