// What wink-nlp knows about the words of a question. Its model loads on the first question, and never for a name.
import { createRequire } from "node:module";
import type { WinkMethods } from "wink-nlp";
import { englishModel } from "./english-model.js";

export interface WordSense {
  /** `child` for `children`, `write` for `written`: what no stemmer can tell. */
  readonly lemma: string;
  /** Part of the grammar rather than of the subject. */
  readonly isWeak: boolean;
  readonly isVerb: boolean;
  /** In the dictionary, and so no typo. */
  readonly isEnglish: boolean;
}

const WEAK_PARTS_OF_SPEECH = new Set(["ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "SCONJ"]);
/** The library remembers every word that it has read, so a long-lived server starts it afresh now and then. */
const MAX_WORDS_READ = 100_000;

let nlp: WinkMethods | undefined;
let wordsRead = 0;

/** Takes the lower-case words of a text, in order. */
export function senseOfWords(words: readonly string[]): Map<string, WordSense> {
  if (!nlp || wordsRead > MAX_WORDS_READ) {
    nlp = createRequire(import.meta.url)("wink-nlp")(englishModel(), ["pos"]) as WinkMethods;
    wordsRead = 0;
  }
  wordsRead += words.length;
  const document = nlp.readDoc(words.join(" "));
  const tokens = document.tokens();
  const lemmas = tokens.out(nlp.its.lemma as never) as string[];
  const parts = tokens.out(nlp.its.pos);
  return new Map(
    tokens.out().map((word, i) => [
      word,
      {
        lemma: lemmas[i] ?? word,
        isWeak: WEAK_PARTS_OF_SPEECH.has(parts[i]) && !/\d/.test(word),
        isVerb: parts[i] === "VERB",
        isEnglish: !document.isOOV(word),
      },
    ]),
  );
}
