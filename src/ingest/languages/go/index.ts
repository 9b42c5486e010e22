import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { lowerFile } from "./declarations.js";
import { GoExtractor } from "./extractor.js";
import { policy } from "./policy.js";
import { conventions } from "./usage.js";

const go: Language = {
  name: "go",
  family: "go",
  extensions: [".go"],
  stubs: "go",
  extract: async (facts) => lowerFile(new GoExtractor(await parse("go", facts.text), facts)),
  policy,
  conventions,
};

export const languages: readonly Language[] = [go];
