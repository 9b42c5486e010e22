// wink-nlp's English model, cut down to tagging and lemmas, and with its lexicon as the build has packed it.
import fs from "node:fs";
import { createRequire } from "node:module";
import { integersOf, unpackSections } from "../../graph/packing.js";
import { StringTable } from "../../text/string-table.js";

interface Feature {
  list: unknown[];
  hash?: object;
}

const NO_MACHINES = (): object => ({ machines: [], transformers: [] });
/** Where the library insists on one. */
const EMPTY_MACHINE = (): object => ({ machines: ["[0,0,{},{},{},{}]"] });

export function englishModel(): object {
  const part = (name: string): unknown => createRequire(import.meta.url)(`wink-eng-lite-web-model/dist/${name}.js`);
  return {
    core: loadCore,
    pos: part("load-pos-model"),
    featureFn: part("feature"),
    addons: { lemmatize: part("lemmatize") },
    sbd: NO_MACHINES,
    ner: NO_MACHINES,
    metaCER: NO_MACHINES,
    negation: EMPTY_MACHINE,
    sa: EMPTY_MACHINE,
  };
}

function loadCore(): object {
  const [words, lexicon, xpansions, rest] = unpackSections(fs.readFileSync(new URL("../../tables/english.bin", import.meta.url)));
  const model = JSON.parse(rest.toString()) as { features: Record<string, Feature> };
  const { lexeme, posClusters } = model.features;
  for (const { hash } of Object.values(model.features)) if (hash) Object.setPrototypeOf(hash, null);
  posClusters.list = posClusters.list.map((tags) => new Set(tags as number[]));
  // The library reads an array and an object, and adds the words that it has not met before. Only those are really in them.
  const table = new StringTable(words);
  lexeme.list = new Proxy(new Array<string>(table.count), {
    get: (added, key) => Reflect.get(added, key) ?? table.at(Number(key)),
  });
  lexeme.hash = new Proxy(Object.create(null) as Record<string, number>, {
    get: (added, word: string): number | undefined => {
      const index = table.indexOf(word);
      return index < 0 ? added[word] : index;
    },
  });
  // The library takes bits out of these, so their sign is of no account.
  return { ...model, lexicon: integersOf(lexicon), xpansions: integersOf(xpansions) };
}
