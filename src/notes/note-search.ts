import { FILLER_WORDS, splitWords, stem } from "../text/words.js";
import type { Note } from "../retrieve/note.js";

const MIN_PREFIX = 4;
const stemsOfNotes = new WeakMap<Note, readonly string[]>();

/** The notes that have a word of the query, or a word that starts with one. Rare words weigh more. */
export function searchNotes(notes: readonly Note[], query: string): Note[] {
  const words = splitWords(query);
  const telling = words.filter((word) => !FILLER_WORDS.has(word));
  const scores = new Map<Note, number>();
  for (const wanted of new Set((telling.length ? telling : words).map(stem))) {
    const fits = (word: string): boolean => word === wanted || (wanted.length >= MIN_PREFIX && word.startsWith(wanted));
    const found = notes.filter((note) => stemsOf(note).some(fits));
    for (const note of found) scores.set(note, (scores.get(note) ?? 0) + Math.log(1 + notes.length / found.length));
  }
  const phrase = query.trim().toLowerCase();
  if (phrase && words.length !== 1) {
    for (const note of notes) if (note.text.toLowerCase().includes(phrase)) scores.set(note, 2 * (scores.get(note) ?? 1));
  }
  return notes.filter((note) => scores.has(note)).sort((a, b) => scores.get(b)! - scores.get(a)!);
}

function stemsOf(note: Note): readonly string[] {
  let stems = stemsOfNotes.get(note);
  if (!stems) {
    stems = [...new Set(splitWords(`${note.text} ${note.tags.join(" ")} ${note.target ?? ""}`).map(stem))];
    stemsOfNotes.set(note, stems);
  }
  return stems;
}
