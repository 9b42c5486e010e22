// Names a module after the folders that it holds, or, where it shares a folder, after the words that set its files apart.
import type { GraphFile } from "../graph/graph.js";
import { folderOf, nameOf } from "../base/paths.js";
import { groupBy } from "../base/group-by.js";
import { compareText } from "../graph/rows.js";
import { LAYOUT_WORDS } from "../text/path-words.js";
import { FILLER_WORDS, splitWords } from "../text/words.js";
import { FolderSizes, increase, sizeOf, withAncestors } from "./folders.js";

/** Some of a module's files: most of a folder's tree, or files that lie directly in a folder. */
export interface Holding {
  readonly folder: string;
  readonly extent: "tree" | "direct" | "some";
  readonly files: readonly GraphFile[];
}

export interface Naming {
  /** `django/db`, `django/template + templatetags`, `src (cluster, replication)` */
  readonly name: string;
  /** A short form that tells it from its siblings: `db`, `template+templatetags`, `cluster+replication`. */
  readonly label: string;
  /** What the name leaves out, the largest first. */
  readonly unnamed: readonly Holding[];
}

/** A module stands for a folder when it has this share of the folder's code. */
const OWNING_SHARE = 0.8;
/** A holding or a word is in the name if it has this share of the largest one's size. */
const NAMED_SHARE = 0.3;
const MOST_NAMED = 3;
const MOST_WORDS = 2;
const STEMS_PER_COMMON_WORD = 3;

export interface Group {
  readonly files: readonly GraphFile[];
  /** The files with which it may share folders. */
  readonly among: FolderSizes;
}

/** Names the modules of one division. `outerNames` are those of the modules around them. */
export function nameModules(groups: readonly Group[], outerNames: readonly string[]): Naming[] {
  const scope = new FolderSizes(groups.flatMap(({ files }) => files));
  const groupsWith = new Map<string, number>();
  for (const { files } of groups) for (const word of wordsOf(files).keys()) increase(groupsWith, word);
  const taken = new Set(outerNames);
  const namings = groups.map(({ files, among }) => {
    // A folder that siblings share stands for none of them, so that no part is named like the whole.
    const holdings = holdingsOf(files, among, (folder) => groups.length === 1 || scope.below.get(folder)! < scope.total);
    const least = sizeOf(holdings[0].files) * NAMED_SHARE;
    const named = holdings.filter((holding) => sizeOf(holding.files) >= least).slice(0, MOST_NAMED);
    const lead = folderOf(named[0].folder);
    const spellAll = (words: string[][]): string =>
      named.map((holding, index) => spell(holding, words[index], index ? lead : "")).join(" + ");
    let words = named.map(({ files }) => distinctiveWords(files, groupsWith, []));
    // The largest part of a module tends to have the same best words.
    if (taken.has(spellAll(words)))
      words = named.map(({ files }, index) => distinctiveWords(files, groupsWith, words[index].slice(1)));
    const base = spellAll(words);
    let name = base;
    for (let number = 2; taken.has(name); number++) name = `${base} ${number}`;
    taken.add(name);
    const shortly = (steps: number): string =>
      named
        .slice(0, 2)
        .map((holding, index) => {
          if (holding.extent === "some" || holding.files.length === 1)
            return words[index].slice(0, named.length > 1 ? 1 : 2).join("+");
          return (
            holding.folder
              .split("/")
              .filter((step) => !LAYOUT_WORDS.has(step))
              .slice(-steps)
              .join("/") || holding.folder
          );
        })
        .filter(Boolean)
        .join("+");
    return { name, unnamed: holdings.slice(named.length), labels: [shortly(1), shortly(2), name].filter(Boolean) };
  });
  return namings.map(({ name, unnamed, labels }, index) => {
    const isOwn = (label: string): boolean => namings.every((other, at) => at === index || !other.labels.includes(label));
    return { name, unnamed, label: labels.find(isOwn) ?? name };
  });
}

/** Without the folder `lead`, if it lies in that. */
function spell({ folder, extent, files }: Holding, words: readonly string[], lead: string): string {
  const shortened = (path: string): string => (lead && path.startsWith(`${lead}/`) ? path.slice(lead.length + 1) : path);
  if (files.length === 1) return shortened(files[0].path);
  if (extent === "tree") return shortened(folder) || ".";
  if (extent === "direct") return `${shortened(folder) || "."}/*`;
  return folder ? `${shortened(folder)} (${words.join(", ")})` : words.join(", ");
}

/** Best first, and none that repeats a better one. */
function distinctiveWords(
  files: readonly GraphFile[],
  groupsWith: ReadonlyMap<string, number>,
  avoided: readonly string[],
): string[] {
  const ranked = [...wordsOf(files)]
    .filter(([word]) => !avoided.includes(word))
    .map(([word, size]) => ({ word, score: (LAYOUT_WORDS.has(word) ? 0.1 : 1) * (size / groupsWith.get(word)!) }))
    .sort((a, b) => b.score - a.score || compareText(a.word, b.word));
  const chosen: string[] = [];
  for (const { word } of ranked.filter(({ score }) => score >= ranked[0].score * NAMED_SHARE)) {
    const lower = word.toLowerCase();
    if (!chosen.some((better) => lower.includes(better.toLowerCase()) || better.toLowerCase().includes(lower))) chosen.push(word);
    if (chosen.length === MOST_WORDS) break;
  }
  return chosen;
}

function holdingsOf(files: readonly GraphFile[], all: FolderSizes, mayOwn: (folder: string) => boolean): Holding[] {
  const own = new FolderSizes(files);
  const owns = (folder: string): boolean => mayOwn(folder) && own.below.get(folder)! >= all.below.get(folder)! * OWNING_SHARE;
  const places = new Map([...own.direct.keys()].map((folder) => [folder, withAncestors(folder).findLast(owns)]));
  const holdings = [...groupBy(files, ({ path }) => places.get(folderOf(path)) ?? folderOf(path))].map(
    ([folder, held]): Holding => {
      // Folders that hold nothing but another folder say nothing.
      if (owns(folder)) return { folder: new FolderSizes(held).root, extent: "tree", files: held };
      const hasAll = sizeOf(held) >= all.direct.get(folder)! * OWNING_SHARE && all.below.get(folder)! > all.direct.get(folder)!;
      return { folder, extent: hasAll && folder !== all.root ? "direct" : "some", files: held };
    },
  );
  const sizes = new Map(holdings.map((holding) => [holding, sizeOf(holding.files)]));
  return holdings.sort((a, b) => sizes.get(b)! - sizes.get(a)! || compareText(a.folder, b.folder));
}

/** The names of the files, and the words that several of those have in common, each with the size of its files. */
function wordsOf(files: readonly GraphFile[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const file of files) increase(sizes, nameOf(file.path).replace(/(?<=.)\..*/s, ""), sizeOf([file]));
  const uses = [...sizes].flatMap(([stem, size]) => [...new Set(splitWords(stem))].map((word) => ({ word, size })));
  for (const [word, stems] of groupBy(uses, ({ word }) => word)) {
    if (stems.length >= STEMS_PER_COMMON_WORD && /^\D{3}/.test(word) && !FILLER_WORDS.has(word))
      sizes.set(
        word,
        stems.reduce((sum, { size }) => sum + size, 0),
      );
  }
  return sizes;
}
