import type { Language } from "../../bind/language.js";
import { parse } from "../../syntax/parse.js";
import { LuaExtractor } from "./extractor.js";
import { policy } from "./policy.js";
import { conventions } from "./usage.js";
import { protocols } from "./protocols.js";

const lua: Language = {
  name: "lua",
  family: "lua",
  extensions: [".lua"],
  interpreters: ["lua", "luajit"],
  extract: async (facts) => new LuaExtractor(await parse("lua", facts.text), facts).lowerFile(),
  policy,
  protocols,
  conventions,
};

export const languages: readonly Language[] = [lua];
