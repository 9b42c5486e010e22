// Lowers one whole script.
import type { FactsBuilder } from "../../../facts/builder.js";
import type { Syntax, SyntaxTree } from "../../../syntax/tree.js";
import { lowerStyleUses } from "../../styles/script-uses.js";
import { finishExports } from "./exports.js";
import { type Grammar, parseScript } from "./grammar.js";
import { declarePulled } from "./imports.js";
import { readJsDoc } from "./jsdoc.js";
import { declareDocumentedTypes } from "./jsdoc-types.js";
import { Script } from "./script.js";
import { declareSettings } from "./settings.js";
import { lowerStatements } from "./statements.js";

export interface ScriptOptions {
  /** What to parse in place of the file's text. It has the same length, with all but the script blanked. */
  readonly text?: string;
  /** Whether top-level names are private to the file. By default, they are if it imports or exports anything. */
  readonly isModule?: boolean;
}

// Runners load these as modules whatever they contain.
const ALWAYS_MODULE = /\.[cm][jt]s$|\.(?:test|spec)\.\w+$|(?:^|\/)(?:tests?|__tests__|(?:__)?fixtures(?:__)?)\//;
/** Without one of these, a declaration file exports all that it declares. */
const LISTS_EXPORTS = /^export\s*(?:[{=*]|default\b|type\s*\{)/m;
const COMMON_JS = /\brequire\s*\(|\bmodule\.exports\b|\bexports\.\w/;

/** Lowers a script into the file's scope. Returns its state, with which more code of that file can be lowered. */
export async function lowerScript(facts: FactsBuilder, grammar: Grammar, options: ScriptOptions = {}): Promise<Script> {
  const tree = await parseScript(grammar, options.text ?? facts.text);
  const script = new Script(tree, facts, grammar === "javascript");
  script.isModule = options.isModule ?? isModule(tree, facts.path);
  // A package's globals would be there or not depending on what had been imported before, so they stay in their file.
  if (facts.isInstalled) script.isAmbient = !LISTS_EXPORTS.test(facts.text);
  else if (!script.isModule) facts.joinNamespace("");
  if (script.isJavaScript) script.jsDoc = await readJsDoc(script);
  declareDocumentedTypes(script);
  lowerStatements(script, tree.root);
  finishExports(script);
  declareSettings(script);
  const code = firstCode(tree);
  declarePulled(script, code ? facts.text.slice(0, tree.start(code)) : facts.text);
  lowerStyleUses(tree, facts);
  return script;
}

/** The first statement that is no import, or 0. */
function firstCode(tree: SyntaxTree): Syntax {
  let node = tree.first(tree.root);
  while (node && /^(?:import_statement|comment|hash_bang_line)$/.test(tree.type(node))) node = tree.next(node);
  return node;
}

function isModule(tree: SyntaxTree, path: string): boolean {
  if (tree.child(tree.root, "import_statement") || tree.child(tree.root, "export_statement")) return true;
  return !path.endsWith(".d.ts") && (ALWAYS_MODULE.test(path) || tree.source.startsWith("#!") || COMMON_JS.test(tree.source));
}
