import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { dependencies } from "./environment.js";
import { PythonExtractor } from "./extractor.js";
import { policy } from "./policy.js";
import { siteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { pyproject } from "./projects.js";
import { protocols } from "./protocols.js";

const python: Language = {
  name: "python",
  family: "python",
  extensions: [".py", ".pyi", ".pyw", ".ipynb"],
  interpreters: ["python", "pypy"],
  stubs: "python",
  buildTool: pyproject,
  dependencies,
  extract: async (facts) => new PythonExtractor(await parse("python", facts.text), facts).lowerFile(),
  policy,
  protocols,
  conventions,
  siteRules,
};

export const languages: readonly Language[] = [python];
