import type { Language } from "../../bind/language.js";
import { policy } from "./bind/policy.js";
import { FAMILY } from "./conventions.js";
import { lowerScript } from "./lower/file.js";
import { javascriptSiteRules, typescriptSiteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { dependencies } from "./resolution/installed.js";
import { npm } from "./resolution/npm.js";
import { protocols } from "./protocols.js";

export { lowerScript, policy };

export const languages: readonly Language[] = [
  {
    name: "typescript",
    family: FAMILY,
    extensions: [".ts", ".tsx", ".mts", ".cts"],
    interpreters: ["ts-node", "tsx", "deno", "bun"],
    stubs: "typescript",
    buildTool: npm,
    dependencies,
    extract: async (facts) => void (await lowerScript(facts, /\.tsx$/i.test(facts.path) ? "tsx" : "typescript")),
    policy,
    protocols,
    conventions,
    siteRules: typescriptSiteRules,
  },
  {
    name: "javascript",
    family: FAMILY,
    extensions: [".js", ".jsx", ".mjs", ".cjs"],
    interpreters: ["node", "nodejs", "zx"],
    extract: async (facts) => void (await lowerScript(facts, "javascript")),
    dependencies,
    policy,
    protocols,
    conventions,
    siteRules: javascriptSiteRules,
  },
];
