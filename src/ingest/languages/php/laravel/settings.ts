// The keys of the arrays that the files of a `config` folder return, as symbols with their dotted names. No value is kept but a
// class. https://laravel.com/docs/configuration
import { Flag, Meaning } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import type { PhpExtractor } from "../extractor.js";
import { argumentsOf, classAt, entriesAt, keyAt, publish } from "./notes.js";

export const SETTINGS = "<settings>";

const SETTINGS_FILE = /(?:^|\/)config\/((?:[\w-]+\/)*[a-z][\w-]*)\.php$/i;
/** More keys than this in one array are a table of data. */
const MAX_KEYS = 200;
const MAX_DEPTH = 6;

export function lowerSettings(php: PhpExtractor): void {
  const { tree, facts } = php;
  const name = facts.isInstalled ? undefined : SETTINGS_FILE.exec(facts.path)?.[1];
  if (name) declareKeys(php, name.replaceAll("/", "."), tree.first(tree.child(tree.root, "return_statement")), 0);
}

function declareKeys(php: PhpExtractor, prefix: string, array: Syntax, depth: number): void {
  const { tree } = php;
  const entries = entriesAt(php, array);
  for (const [key, value] of depth < MAX_DEPTH && entries.length <= MAX_KEYS ? entries : []) {
    const word = tree.type(key).endsWith("string") && keyAt(php, key);
    if (!word) continue;
    const name = `${prefix}.${word}`;
    if (name === "app.aliases") declareAliases(php, value);
    const isDefault = tree.text(tree.field(value, "function")) === "env";
    publish(php, SETTINGS, "setting", name, tree.start(key) + 1, {
      value: classAt(php, isDefault ? argumentsOf(php, value)[1] : value),
      flags: Flag.exported,
      start: tree.start(key),
      end: tree.end(value),
      signature: name,
    });
    declareKeys(php, name, value, depth + 1);
  }
}

/** They are classes of the root namespace. Newer applications merge theirs into the framework's, in a chain of calls. */
function declareAliases(php: PhpExtractor, value: Syntax): void {
  const { tree, facts } = php;
  for (let part = value; part; part = tree.type(part).endsWith("call_expression") ? tree.first(part) : 0) {
    for (const [key, target] of [part, ...argumentsOf(php, part)].flatMap((array) => entriesAt(php, array))) {
      const type = keyAt(php, target).startsWith("Illuminate\\") ? 0 : classAt(php, target);
      if (type) facts.alias(keyAt(php, key), type, Flag.exported).meaning = Meaning.value | Meaning.type;
    }
  }
}
