// Divides a set of files into modules. References decide, but folders weigh in: by references alone, a folder of helpers
// is dealt out among its users, and nobody recognises the result.
import { folderOf } from "../base/paths.js";
import { groupBy } from "../base/group-by.js";
import { type FileGraph, type FileNode, forEachLink, groupOfEach } from "./file-graph.js";
import { commonFolder, FolderSizes, increase, largest, sizeOf, withAncestors } from "./folders.js";
import { findCommunities, WeightedLinks } from "./louvain.js";
import type { Role } from "./roles.js";

/** A folder's tree moves as one if it is at most this share of all the code that is being divided. */
const WHOLE_TREE_SHARE = 0.3;
/** The same for the files that lie directly in a larger tree's folder. */
const WHOLE_FOLDER_SHARE = 0.4;
/** A larger tree stays whole too if it is this many folders, none with more than the second share: plug-ins, say. */
const FAMILY_MEMBERS = 10;
const MEMBER_SHARE = 0.05;
const FAMILY_SHARE = 0.7;
/** So does a folder of so few files, if it is one of this many and they are not slight beside it. */
const FEW_FILES = 15;
const LEAST_SIBLINGS = 3;
const FEW_FILES_SHARE = 0.7;
/** Two folders of at least this share are each a part in their own right, however much they use each other. */
const OWN_PART_SHARE = 0.015;
/** A group with less of the code than this is not a module, and neither is one file with less than the second. */
const SMALLEST_SHARE = 0.006;
const LONE_FILE_SHARE = 0.15;
/** A file is slight when it has a few dozen lines at most, and they are next to nothing of the whole. */
const SLIGHT_SIZE = 10;
const SLIGHT_SHARE = 0.003;
/** A link is firm when it has this share of the strongest weight at one of its ends. */
const FIRM_SHARE = 0.75;
/** How much of its weight a link pulls with when its ends do not lie side by side in one folder. */
const DISTANT_SHARE = 0.25;
/** Plain modularity merges the smaller parts of a large project, so the resolution grows with the number of files. */
const RESOLUTION_PER_TENFOLD = 2.75;
const FILES_AT_PLAIN_RESOLUTION = 20;
const MAX_RESOLUTION = 4;

/** Code beside the product. A Java package such as `com/example` is not that. */
const SIDE_FOLDERS: readonly (readonly [Role, RegExp])[] = [
  ["examples", /(?:^|(?<!(?:^|\/)(?:com|org|net|io))\/)(?:examples?|samples|demos?|docs?)\//gi],
  ["benchmarks", /(?:^|\/)(?:bench|benches|benchmarks?|fuzz|fixtures)\//gi],
  ["copied", /(?:^|\/)(?:vendor|vendored|_vendor|third[_-]?party)\/|^deps\//gi],
];

/** Every file of `scope`, which is sorted, ends in exactly one group. */
export function partition(fileGraph: FileGraph, scope: readonly FileNode[]): FileNode[][] {
  const sides = bySide(fileGraph, scope);
  if (sides.size === 1) return divide(fileGraph, scope);
  // Examples use everything, as tests do, and a large library that was copied in would crowd out the product.
  return [...sides].flatMap(([side, nodes]) => (side ? [nodes] : divide(fileGraph, nodes)));
}

/**
 * The product has no role. Only the folders below the one that holds all of `scope` count, so that examples can be divided in
 * their turn.
 */
export function bySide({ files, roles }: FileGraph, scope: readonly FileNode[]): Map<Role | undefined, FileNode[]> {
  const { root, below } = new FolderSizes(scope.map((node) => files[node]));
  const start = root ? root.length + 1 : 0;
  // Far down and with nothing beside it, as in `org/acme/samples/shop`, a folder is only a step of a package's name.
  const isStep = (folder: string): boolean => folderOf(folder).includes("/") && below.get(folder) === below.get(folderOf(folder));
  return groupBy(scope, (node) => {
    const { path } = files[node];
    const side = SIDE_FOLDERS.find(([role, pattern]) =>
      [...path.slice(start).matchAll(pattern)].some(
        (match) => role !== "examples" || !isStep(path.slice(0, start + match.index + match[0].length - 1)),
      ),
    );
    return side?.[0] ?? roles[node];
  });
}

function divide(fileGraph: FileGraph, scope: readonly FileNode[]): FileNode[][] {
  const { files } = fileGraph;
  const sizes = new FolderSizes(scope.map((node) => files[node]));
  const isWhole = wholeTrees(
    scope.map((node) => files[node].path),
    sizes,
  );
  const units = groupBy(scope, (node) => {
    const folder = folderOf(files[node].path);
    const tree = withAncestors(folder).findLast(isWhole);
    return (
      tree ?? (sizes.direct.get(folder)! > sizes.total * WHOLE_FOLDER_SHARE ? withoutExtension(files[node].path) : `${folder}/`)
    );
  });
  const [names, members] = [[...units.keys()], [...units.values()]];
  const links = new WeightedLinks(units.size);
  const isOwnPart = members.map(
    (nodes, unit) =>
      nodes.length > 1 && !names[unit].endsWith(".") && sizeOf(nodes.map((node) => files[node])) >= sizes.total * OWN_PART_SHARE,
  );
  const isSlight = members.map(
    (nodes) => sizeOf(nodes.map((node) => files[node])) < Math.min(SLIGHT_SIZE, sizes.total * SLIGHT_SHARE),
  );
  forEachFirmLink(linksBetween(fileGraph, members), isSlight, (a, b, weight) => {
    // The smaller the folder that holds both ends, the more a link counts.
    const [here, there] = [folderOf(names[a]), folderOf(names[b])];
    const shared = sizes.below.get(commonFolder(here, there))!;
    const raised = weight * (1 + Math.round(Math.log2(sizes.total / shared))) ** 2;
    // As loops, the two halves leave the degrees as they are and no longer pull.
    const pull = isOwnPart[a] && isOwnPart[b] ? 0 : here === there ? raised : raised * DISTANT_SHARE;
    if (pull) links.add(a, b, pull);
    if (pull < raised) for (const end of [a, b]) links.add(end, end, (raised - pull) / 2);
  });
  const tenfolds = Math.max(0, Math.round(4 * Math.log10(scope.length / FILES_AT_PLAIN_RESOLUTION)) / 4);
  const communities = findCommunities(names, links, Math.min(MAX_RESOLUTION, 1 + tenfolds * RESOLUTION_PER_TENFOLD));
  const groups = [...groupBy(members.keys(), (unit) => communities[unit]).values()];
  return settleSmallGroups(
    fileGraph,
    groups.map((group) => group.flatMap((unit) => members[unit])),
    sizes,
  );
}

/** Tells the folders whose tree moves as one. */
function wholeTrees(paths: readonly string[], { below, total, root }: FolderSizes): (folder: string) => boolean {
  const children = groupBy([...below.keys()].filter(Boolean), folderOf);
  const direct = groupBy(paths, folderOf);
  return (folder) => {
    if (below.get(folder)! <= total * WHOLE_TREE_SHARE) return true;
    if (folder.length <= root.length) return false;
    const inner = children.get(folder);
    if (!inner)
      return (
        direct.get(folder)!.length <= FEW_FILES &&
        children.get(folderOf(folder))!.length >= LEAST_SIBLINGS &&
        below.get(folder)! <= total * FEW_FILES_SHARE
      );
    return (
      inner.length >= FAMILY_MEMBERS &&
      below.get(folder)! <= total * FAMILY_SHARE &&
      inner.every((member) => below.get(member)! <= total * MEMBER_SHARE)
    );
  };
}

/** A header and its source are one unit. The dot stays, to tell it from a folder of that name. */
function withoutExtension(path: string): string {
  return `${path.replace(/\.[^./]*$/, "")}.`;
}

/**
 * Where parts are not sharp, Louvain answers the least change with quite another map. So it sees neither slight files, which are
 * settled afterwards, nor links that are weak for both their ends, and most small edits leave its input as it was.
 */
function forEachFirmLink(
  links: WeightedLinks,
  isSlight: readonly boolean[],
  visit: (a: number, b: number, weight: number) => void,
): void {
  const strongest = new Float64Array(links.nodeCount);
  links.forEach((a, b, weight) => {
    if (a !== b && !isSlight[a] && !isSlight[b]) for (const end of [a, b]) strongest[end] = Math.max(strongest[end], weight);
  });
  links.forEach((a, b, weight) => {
    if (!isSlight[a] && !isSlight[b] && weight >= Math.min(strongest[a], strongest[b]) * FIRM_SHARE) visit(a, b, weight);
  });
}

/** The graph whose nodes are the groups. Links that leave them all are dropped. */
export function linksBetween(fileGraph: FileGraph, groups: readonly (readonly FileNode[])[]): WeightedLinks {
  const groupOf = groupOfEach(fileGraph, groups);
  const links = new WeightedLinks(groups.length);
  forEachLink(fileGraph, groups.flat(), (from, to, link) => {
    if (groupOf[to] >= 0) links.add(groupOf[from], groupOf[to], fileGraph.weights[link]);
  });
  return links;
}

/** A group that is too small joins the module that it has most to do with, or else the one in the nearest folder. */
function settleSmallGroups(fileGraph: FileGraph, groups: FileNode[][], sizes: FolderSizes): FileNode[][] {
  const folderOfNode = (node: FileNode): string => folderOf(fileGraph.files[node].path);
  const isSmall = groups.map(
    (nodes) =>
      sizeOf(nodes.map((node) => fileGraph.files[node])) < sizes.total * (nodes.length > 1 ? SMALLEST_SHARE : LONE_FILE_SHARE),
  );
  const pulls = groups.map(() => new Map<number, number>());
  linksBetween(fileGraph, groups).forEach((a, b, weight) => {
    if (isSmall[a] !== isSmall[b]) increase(pulls[isSmall[a] ? a : b], isSmall[a] ? b : a, weight);
  });
  const homes = groups.map((_, group) => (isSmall[group] ? largest(pulls[group]) : group));

  // For each folder, how many files each module has in it.
  const residents = new Map<string, Map<number, number>>();
  const note = (key: string, home: number, files: number): void => {
    if (!residents.has(key)) residents.set(key, new Map());
    increase(residents.get(key)!, home, files);
  };
  homes.forEach((home, group) => {
    if (home === undefined) return;
    for (const [folder, nodes] of groupBy(groups[group], folderOfNode)) {
      note(`${folder}/*`, home, nodes.length);
      for (const outer of withAncestors(folder)) note(outer, home, nodes.length);
    }
  });

  const homeByFolder = (folder: string): number | string => {
    const outward = withAncestors(folder);
    const settled = outward.findIndex((outer) => outer === sizes.root || residents.has(outer));
    if (settled === 0)
      return largest(residents.get(`${folder}/*`) ?? (folder === sizes.root ? undefined : residents.get(folder))) ?? folder;
    // A whole tree without links, such as translations or scripts, is a module of its own if it is large.
    const [tree, around] = [outward[settled - 1], outward[settled]];
    if (sizes.below.get(tree)! >= sizes.total * SMALLEST_SHARE) return tree;
    if (around !== sizes.root) return largest(residents.get(around))!;
    return (sizes.below.get(tree)! < SLIGHT_SIZE ? largest(residents.get(`${around}/*`)) : undefined) ?? around;
  };
  const placed = groups.flatMap((nodes, group) =>
    nodes.map((node) => ({ node, home: homes[group] ?? homeByFolder(folderOfNode(node)) })),
  );
  return [...groupBy(placed, ({ home }) => home).values()].map((rows) => rows.map(({ node }) => node).sort((a, b) => a - b));
}
