// Says which paths are ignored. In a working tree git is asked. Where it has no say, the ignore files are matched here: in a
// plain folder, in a workspace that its repository ignores whole, and when git cannot be run.
import fs from "node:fs";
import path from "node:path";
import { messageOf } from "../../base/errors.js";
import { absolutePathOf, nameOf, type Root } from "../../base/paths.js";
import { Checkout, foldersAround, GitRefusal, mayBeInRepository } from "../../git/checkout.js";
import { globalIgnoreFile, stampsOf, type Steering } from "../../git/steering.js";
import { excludeFileOf, extendRules, linesOf, matches, type Rules } from "./ignore-rules.js";
import { readWorkspaceText } from "./read.js";

const BY_GITIGNORE = "ignored by .gitignore";
/** How the reason starts for a path that git failed on. */
export const UNANSWERED = "git could not say whether it is ignored";

/** The verdict on a path that git has yet to be asked about. */
export const UNASKED: unique symbol = Symbol("unasked");

/** What is ignored in one folder. It takes paths from the workspace's root. */
export interface Ignoring {
  /** Why a path, in NFC, is ignored, if it is. */
  reasonFor(file: string, isFolder: boolean): string | undefined | typeof UNASKED;
  /** Settles disk paths that were UNASKED. It never throws. */
  ask(diskPaths: readonly string[]): void;
  /** The same for a folder inside, with these entries, that is no repository of its own. */
  below(diskPath: string, names: readonly string[]): Ignoring;
  /** Whether the folder is part of a working tree. */
  readonly isCheckout: boolean;
}

/** The ignoring that starts at the workspace's root, or at a repository inside it. */
export interface IgnoringStart {
  readonly ignoring: Ignoring;
  readonly steering: Steering;
  /** Why git was not asked although there is a repository. */
  readonly refusal?: string;
}

export const NO_IGNORING: Ignoring = {
  reasonFor: () => undefined,
  ask() {},
  below: () => NO_IGNORING,
  isCheckout: false,
};

/** `outer` is that of the folder above, if the workspace has one. */
export function startIgnoring(root: Root, diskPath: string, names: readonly string[], outer?: Ignoring): IgnoringStart {
  const folder = absolutePathOf(root, diskPath);
  const around = outer ? [folder] : foldersAround(folder);
  // A repository may yet be made, or finished.
  const stamps = stampsOf(around.map((above) => path.join(above, ".git", "config")));
  let checkout: Checkout | undefined;
  let refusal: string | undefined;
  try {
    checkout = mayBeInRepository(folder) ? Checkout.open(folder) : undefined;
    // A `.git` that is no repository leaves the folder to the one above.
    if (checkout && outer && !checkout.isWholeTree) return { ignoring: outer.below(diskPath, names), steering: { stamps } };
    if (checkout && !checkout.isHiddenWhole())
      return { ignoring: new AskingGit(checkout, diskPath), steering: joined(stamps, checkout.steering) };
  } catch (error) {
    if (!(error instanceof GitRefusal)) throw error;
    refusal = error.message;
  }
  const top = (refusal && around.find((above) => fs.existsSync(path.join(above, ".git")))) || folder;
  const general = [...(checkout || refusal ? [globalIgnoreFile()] : []), excludeFileOf(top)];
  const above = around.slice(1, around.indexOf(top) + 1).reverse();
  const steering = joined(stamps, checkout?.steering, stampsOf([...general, ...above.map(ignoreFileIn)]));
  const fromTop = (inner: string): string => path.relative(top, inner).replaceAll(path.sep, "/");
  let rules = extendRules(null, "", general.flatMap(linesOf));
  for (const outside of above) rules = extendRules(rules, fromTop(outside), linesOf(ignoreFileIn(outside)));
  if (top !== folder && matches(rules, fromTop(folder), true)) rules = null;
  const patterns = new Matching({ root, start: diskPath.normalize("NFC"), fromTop: fromTop(folder), checkout }, rules);
  return { ignoring: patterns.below(diskPath, names), steering, refusal };
}

const ignoreFileIn = (folder: string): string => path.join(folder, ".gitignore");

function joined(stamps: Steering["stamps"], steering?: Steering, more?: Steering["stamps"]): Steering {
  return { ...steering, stamps: { ...steering?.stamps, ...more, ...stamps } };
}

const within = (start: string, file: string): string => (start ? file.slice(start.length + 1) : file);

class AskingGit implements Ignoring {
  readonly isCheckout = true;
  private readonly start: string;
  /** "" for what is not ignored. A folder's key ends in a slash, since other patterns match it than a file in its place. */
  private readonly reasons = new Map<string, string>();
  private readonly unasked = new Map<string, string>();

  constructor(
    private readonly checkout: Checkout,
    private readonly diskStart: string,
  ) {
    this.start = diskStart.normalize("NFC");
  }

  reasonFor(file: string, isFolder: boolean): string | undefined | typeof UNASKED {
    if (this.checkout.isTracked(within(this.start, file))) return undefined;
    const key = isFolder ? `${file}/` : file;
    const reason = this.reasons.get(key);
    if (reason !== undefined) return reason || undefined;
    this.unasked.set(file, key);
    return UNASKED;
  }

  ask(diskPaths: readonly string[]): void {
    let reasons: string[];
    try {
      reasons = this.checkout.hiddenBy(diskPaths.map((diskPath) => within(this.diskStart, diskPath))).map(reasonOf);
    } catch (error) {
      // They stay out, since they may be what the user wants hidden.
      reasons = diskPaths.map(() => `${UNANSWERED} (${messageOf(error)})`);
    }
    diskPaths.forEach((diskPath, index) => this.reasons.set(this.unasked.get(diskPath.normalize("NFC"))!, reasons[index]));
    for (const diskPath of diskPaths) this.unasked.delete(diskPath.normalize("NFC"));
  }

  below(): Ignoring {
    return this;
  }
}

function reasonOf(ignoreFile: string): string {
  if (!ignoreFile) return "";
  return nameOf(ignoreFile) === ".gitignore" && !path.isAbsolute(ignoreFile) ? BY_GITIGNORE : `ignored by ${ignoreFile}`;
}

interface Place {
  readonly root: Root;
  /** The workspace path at which the matching starts. */
  readonly start: string;
  /** The path of the same folder as the patterns spell it. */
  readonly fromTop: string;
  readonly checkout?: Checkout;
}

class Matching implements Ignoring {
  readonly isCheckout = false;

  constructor(
    private readonly place: Place,
    private readonly rules: Rules,
  ) {}

  reasonFor(file: string, isFolder: boolean): string | undefined {
    if (!this.rules || this.place.checkout?.isTracked(within(this.place.start, file))) return undefined;
    return matches(this.rules, this.spelled(file), isFolder) ? BY_GITIGNORE : undefined;
  }

  ask(): void {}

  below(diskPath: string, names: readonly string[]): Ignoring {
    if (!names.includes(".gitignore")) return this;
    const lines = readWorkspaceText(this.place.root, ignoreFileIn(diskPath))?.split("\n") ?? [];
    return new Matching(this.place, extendRules(this.rules, this.spelled(diskPath.normalize("NFC")), lines));
  }

  private spelled(file: string): string {
    const { start, fromTop } = this.place;
    const inner = within(start, file);
    return fromTop && inner ? `${fromTop}/${inner}` : fromTop || inner;
  }
}
