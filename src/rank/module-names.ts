// Names a module after the folders that it holds, or, where it shares a folder, after the words that set its files apart.
import type { GraphFile } from "../graph/graph.js";
import { folderOf, nameOf } from "../ingest/files/paths.js";
import { groupBy } from "../retrieve/group-by.js";
import { compareText } from "../retrieve/rows.js";
import { FILLER_WORDS, splitWords } from "../retrieve/search/words.js";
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
  /** The name without the folders in front, where that still tells it from the others. */
  readonly label: string;
  /** The largest first. */
  readonly holdings: readonly Holding[];
}

/** A module stands for a folder when it has this share of the folder's code. */
const OWNING_SHARE = 0.8;
/** A holding is in the name if it has this share of the largest one's size. */
const NAMED_SHARE = 0.3;
const MOST_NAMED = 3;
const DULL_WORDS: ReadonlySet<string> = new Set(["index", "init", "mod", "lib", "base", "impl", "min"]);

/** Names the modules of one division. `all` measures every file on the map; `outerNames` are those of the modules around. */
export function nameModules(
  groups: readonly (readonly GraphFile[])[],
  all: FolderSizes,
  outerNames: readonly string[],
): Naming[] {
  const scope = new FolderSizes(groups.flat());
  const words = groups.map(wordsOf);
  const groupsWith = new Map<string, number>();
  for (const found of words) for (const word of found.keys()) increase(groupsWith, word);
  const distinctive = (files: readonly GraphFile[]): string[] =>
    [...wordsOf(files)]
      .map(([word, size]) => ({ word, score: size / groupsWith.get(word)! }))
      .sort((a, b) => b.score - a.score || compareText(a.word, b.word))
      .slice(0, MOST_NAMED)
      .map(({ word }) => word);

  const taken = new Set(outerNames);
  const namings = groups.map((files) => {
    // A folder that siblings share stands for none of them, so that no part is named like the whole.
    const holdings = holdingsOf(files, all, (folder) => groups.length === 1 || scope.below.get(folder)! < scope.total);
    const named = holdings.filter((it) => sizeOf(it.files) >= sizeOf(holdings[0].files) * NAMED_SHARE).slice(0, MOST_NAMED);
    const [first, ...others] = named;
    const lead = folderOf(first.folder);
    const spell = ({ folder, extent, files }: Holding, without: string): string => {
      const path = without && folder.startsWith(`${without}/`) ? folder.slice(without.length + 1) : folder;
      if (files.length === 1) return path ? `${path}/${nameOf(files[0].path)}` : nameOf(files[0].path);
      if (extent === "tree") return path || ".";
      if (extent === "direct") return path ? `${path}/*` : "*";
      return `${path || "."} (${
        distinctive(files)
          .slice(0, others.length ? 2 : MOST_NAMED)
          .join(", ") || nameOf(files[0].path)
      })`;
    };
    const rest = others.map((holding) => ` + ${spell(holding, lead)}`).join("");
    const base = spell(first, "") + rest;
    let name = base;
    for (let number = 2; taken.has(name); number++) name = `${base} ${number}`;
    taken.add(name);
    const short = first.extent === "some" ? distinctive(first.files).slice(0, 2).join("/") : spell(first, lead);
    return { name, holdings, labels: [short, spell(first, folderOf(lead)), name].filter((label) => label && label !== "src") };
  });
  return namings.map(({ name, holdings, labels }, index) => {
    const isOwn = (label: string): boolean => namings.every((other, at) => at === index || !other.labels.includes(label));
    return { name, holdings, label: labels.find(isOwn) ?? name };
  });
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

function wordsOf(files: readonly GraphFile[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const file of files) {
    const words = splitWords(nameOf(file.path).replace(/(?<=.)\..*/, ""));
    for (const word of new Set(words))
      if (word.length > 1 && !/^\d/.test(word) && !DULL_WORDS.has(word) && !FILLER_WORDS.has(word))
        increase(sizes, word, sizeOf([file]));
  }
  return sizes;
}
