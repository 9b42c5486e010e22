// Finds the file that a template's name stands for. Only the running program knows the search path, so a name is the end of
// a path, and the folders above that end say how likely it is.
import { posix } from "node:path";
import { nameOf } from "../../../base/paths.js";
import type { Binder } from "../binder.js";
import { sharedFolders } from "../names.js";
import type { Unit } from "../unit.js";
import { GAP } from "../values/value.js";

export interface FoundFiles {
  readonly paths: readonly string[];
  /** Set unless the name is whole, and one file fits it best. */
  readonly isGuess: boolean;
}

const ROOT = /(?:^|\/)_?(?:templates?|views|jinja2|Views|Pages)\//;
const ENDS_IN_ROOT = new RegExp(`${ROOT.source}$`);
/** A name that fits more files than this says too little. */
const MAX_FITTING_FILES = 100;

/** An ending that starts with a slash is a whole path in the workspace. One with gaps stands for every file that fits. */
export function templateFiles(binder: Binder, ending: string, from: Unit, skipsOwn: boolean = false): FoundFiles {
  const isPattern = ending.includes(GAP);
  const suffix = posix.extname(ending).toLowerCase();
  const known = (suffix ? ending.slice(0, -suffix.length) : ending).replace(/\.\w+$/, "");
  if (isPattern && !/\w/.test(known.replace(ROOT, ""))) return { paths: [], isGuess: true };
  const name = nameOf(ending);
  const listed = name.includes(GAP) ? binder.files.withSuffix(suffix) : binder.files.named(name);
  const tail = new RegExp(`^(${ending[0] === "/" ? "" : "(?:.*/)?"})(${patternOf(ending.replace(/^\//, ""))})$`);
  const fitting = listed.flatMap((path) => {
    const [, above, own] = (skipsOwn && path === from.path ? undefined : tail.exec(path)) ?? [];
    if (own === undefined) return [];
    const isRooted = ending[0] === "/" || ENDS_IN_ROOT.test(above) || ROOT.test(ending);
    // `base.html` is not `templates/admin/base.html`.
    return isRooted || !ROOT.test(above) ? [{ path, own, rank: 1000 * Number(isRooted) + sharedFolders(path, from.path) }] : [];
  });
  const best = new Map<string, number>();
  for (const { own, rank } of fitting) best.set(own, Math.max(rank, best.get(own) ?? 0));
  const hasRooted = fitting.some(({ rank }) => rank >= 1000);
  const paths = fitting.filter(({ own, rank }) => rank === best.get(own) && (rank >= 1000 || !hasRooted)).map(({ path }) => path);
  return { paths: paths.length > MAX_FITTING_FILES ? [] : paths, isGuess: isPattern || paths.length > 1 || !hasRooted };
}

/** A gap stays within one folder. */
function patternOf(ending: string): string {
  return ending.replace(/[^\w/\0-]/g, "\\$&").replace(/\0+/g, "[^/]*");
}
