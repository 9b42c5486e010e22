import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { lowerBlade } from "./blade.js";
import { lowerFile } from "./declarations.js";
import { PhpExtractor } from "./extractor.js";
import { policy } from "./policy.js";
import { siteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { composer } from "./composer.js";
import { protocols } from "./protocols.js";
import { dependencies } from "./installed.js";

const php: Language = {
  name: "php",
  family: "php",
  extensions: [".php", ".phtml"],
  interpreters: ["php"],
  stubs: "php",
  buildTool: composer,
  dependencies,
  extract: async (facts) =>
    facts.path.endsWith(".blade.php") ? lowerBlade(facts) : lowerFile(new PhpExtractor(await parse("php", facts.text), facts)),
  policy,
  protocols,
  conventions,
  siteRules,
};

export const languages: readonly Language[] = [php];
