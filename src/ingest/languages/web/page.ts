// Lowers an HTML page, or a server-side template of one.
import type { FactsBuilder } from "../../facts/builder.js";
import { lowerScript } from "../typescript/index.js";
import { EmbeddedScript } from "./embedded-script.js";
import { attributeOf, lowerMarkup, readTags } from "./markup.js";
import { blank } from "../styles/names.js";
import { type Hole, lowerRequests } from "./requests.js";
import { lowerHoles, TEMPLATE_SYNTAX } from "./template-holes.js";
import { URL_MODE } from "./urls.js";

const TEMPLATE_IMPORT = /(\{%-?\s*(?:extends|include|import|from)\s+["'])([^"'\n]+)/g;
const SCRIPT_TYPE = /^(?:|module|(?:text|application)\/(?:javascript|babel))$/i;

/** The code of another language in a page, which that language lowers itself. */
export interface PageCode {
  /** Global. */
  readonly tags: RegExp;
  readonly lower: () => Promise<Hole[]>;
}

export async function lowerPage(facts: FactsBuilder, _environment?: unknown, code?: PageCode): Promise<void> {
  const text = (code ? facts.text.replace(code.tags, blank) : facts.text).replace(TEMPLATE_SYNTAX, blank);
  const tags = readTags(text);
  const script = new EmbeddedScript(text);
  for (const tag of tags) {
    if (tag.name.toLowerCase() === "script" && SCRIPT_TYPE.test(attributeOf(text, tag, "type") ?? ""))
      script.addStatements(tag.content);
    for (const attribute of tag.attributes) if (/^on[a-z]+$/i.test(attribute.name)) script.addStatements(attribute);
  }
  if (!script.isEmpty) await lowerScript(facts, "javascript", { text: script.toString(), isModule: true });
  // A script with template syntax cut out of it has holes that its author did not make.
  if (text !== facts.text) facts.problems.length = 0;
  for (const { 1: before, 2: path, index } of facts.text.matchAll(TEMPLATE_IMPORT))
    facts.module(path, index + before.length, URL_MODE);
  lowerMarkup(facts, text, tags);
  lowerRequests(facts, text, tags, code ? await code.lower() : lowerHoles(facts));
}
