import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { markupConventions } from "../text/usage.js";
import { lowerFile } from "./declarations.js";
import { erbPolicy, lowerErb } from "./erb.js";
import { RubyExtractor } from "./extractor.js";
import { policy } from "./policy.js";
import { siteRules } from "./site-rules.js";
import { conventions } from "./usage.js";
import { protocols } from "./protocols.js";

const ruby: Language = {
  name: "ruby",
  family: "ruby",
  extensions: [".rb", ".rake", ".gemspec", ".ru", ".jbuilder", ".builder"],
  fileNames: ["Rakefile", "Gemfile", "Guardfile", "Vagrantfile"],
  interpreters: ["ruby", "jruby"],
  extract: async (facts) => lowerFile(new RubyExtractor(await parse("ruby", facts.text), facts)),
  policy,
  protocols,
  conventions,
  siteRules,
};

const erb: Language = {
  ...ruby,
  name: "erb",
  extensions: [".erb"],
  fileNames: undefined,
  interpreters: undefined,
  extract: lowerErb,
  policy: erbPolicy,
  conventions: { ...conventions, ...markupConventions },
};

export const languages: readonly Language[] = [ruby, erb];
