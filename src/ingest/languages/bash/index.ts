import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { BashExtractor, withTestsAsFunctions } from "./extractor.js";
import { policy } from "./policy.js";
import { conventions } from "./usage.js";

const bash: Language = {
  name: "bash",
  family: "bash",
  extensions: [".sh", ".bash", ".bats", ".ksh"],
  fileNames: [".bashrc", ".bash_profile", ".profile"],
  interpreters: ["sh", "bash", "dash", "ksh", "bats"],
  extract: async (facts) => new BashExtractor(await parse("bash", withTestsAsFunctions(facts.text)), facts).lowerFile(),
  policy,
  conventions,
};

export const languages: readonly Language[] = [bash];
