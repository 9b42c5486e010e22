// Files that are searched and quoted in sections, and have no references but those that linking adds.
import type { Language } from "../../bind/language.js";
import { dockerHeadings, iniHeadings, jsonHeadings, yamlHeadings } from "./configuration.js";
import { markdownHeadings, underlinedHeadings } from "./prose.js";
import { lowerScripts } from "./scripts.js";
import { declareSections, type FindHeadings } from "./sections.js";
import { textConventions } from "./usage.js";

function sectioned(name: string, extensions: string, findHeadings: FindHeadings, fileNames: readonly string[] = []): Language {
  return {
    name,
    family: "text",
    hasNoCode: true,
    extensions: extensions.split(" "),
    fileNames,
    extract(facts) {
      declareSections(facts, findHeadings(facts.text));
      lowerScripts(facts);
    },
    policy: {},
    conventions: textConventions,
  };
}

/** Also reads every file that no other language does. */
export const plainText = sectioned("text", ".txt .rst .adoc", underlinedHeadings);

export const languages: readonly Language[] = [
  plainText,
  sectioned("markdown", ".md .markdown .mdx", markdownHeadings),
  sectioned("json", ".json .jsonc .json5", jsonHeadings),
  sectioned("yaml", ".yaml .yml", yamlHeadings),
  sectioned("toml", ".toml", iniHeadings),
  sectioned("ini", ".ini .cfg .conf .properties", iniHeadings, [".editorconfig"]),
  sectioned("dockerfile", ".dockerfile", dockerHeadings, ["Dockerfile", "Containerfile"]),
];
