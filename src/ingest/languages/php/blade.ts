// Lowers a Blade template: what it echoes is PHP, and the rest is markup with links and forms. https://laravel.com/docs/blade
import type { FactsBuilder } from "../../facts/builder.js";
import type { NodeId } from "../../facts/facts.js";
import { parse } from "../../syntax/parse.js";
import { blank } from "../styles/names.js";
import { readTags } from "../web/markup.js";
import { type Hole, lowerRequests } from "../web/requests.js";
import { lowerFile } from "./declarations.js";
import { PhpExtractor } from "./extractor.js";

/** An opening with no end takes the rest, so that no text is searched twice. */
const NOT_RUN = /\{\{--.*?(?:--\}\}|$)|@verbatim\b.*?(?:@endverbatim|$)|@\{\{.*?(?:\}\}|$)/gs;
const ECHO = /\{\{.*?(?:\}\}|$)|\{!!.*?(?:!!\}|$)|<\?(?:php|=).*?(?:\?>|$)/gs;
const DIRECTIVE =
  /(?<![\w@])@(?:if|else|end|unless|isset|for|auth|guest|can|php|class|include)\w*(?: ?\((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*\))?/g;
const METHOD = /(?:@method|\bmethod_field)\(\s*['"](\w+)['"]/g;

export async function lowerBlade(facts: FactsBuilder): Promise<void> {
  const run = facts.text.replace(NOT_RUN, blank);
  const php = new PhpExtractor(await parse("php", run.replace(ECHO, asPhp)), facts);
  const statements = (php.statements = new Map<number, NodeId>());
  lowerFile(php);
  // Directives are left out, so what remains need not be whole.
  facts.problems.length = 0;
  const markup = run.replace(ECHO, blank);
  const echoes = [...run.matchAll(ECHO)].map(({ 0: code, index: start }): Hole => {
    const value = statements.get(start + /^(?:\{\{|\{!!|<\?=|)\s*/.exec(code)![0].length);
    return { start, end: start + code.length, value };
  });
  const directives = [...markup.matchAll(DIRECTIVE)].map(({ 0: code, index: start }): Hole => ({
    start,
    end: start + code.length,
    isStatement: true,
  }));
  const text = markup.replace(DIRECTIVE, blank);
  const methods = [...run.matchAll(METHOD)].map(({ 1: method, index: start }) => ({ start, method }));
  lowerRequests(
    facts,
    text,
    readTags(text),
    [...echoes, ...directives].sort((a, b) => a.start - b.start),
    methods,
  );
}

/** PHP's own tags are as long as Blade's, so positions stay. */
function asPhp(code: string): string {
  return code[0] === "<" ? code : code.replace(/^\{\{(.*)\}\}$/s, "<?$1?>").replace(/^\{!!(.*)!!\}$/s, "<?=$1 ?>");
}
