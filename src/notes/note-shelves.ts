// All the notes of a workspace as one set. A member's notes lie in the member and speak of paths from its own top, so they read
// the same when it is opened alone. Here their ids and targets start with the member's path.
import { RequestError } from "../base/errors.js";
import { dataFoldersOf } from "../config/folders.js";
import { memberAt } from "../config/members.js";
import type { Member, Settings } from "../config/settings.js";
import type { NoteContent } from "./note-file.js";
import { NoteFolders } from "./note-folders.js";
import { WorktreeCopies } from "./worktree-copies.js";

/** The notes of one member, or with the path "" the workspace's own. */
interface Shelf {
  readonly path: string;
  readonly files: NoteFolders;
}

export class NoteShelves {
  private readonly own: Shelf;
  private members: Shelf[] = [];
  private arrangement = "";
  private readonly shifted = new WeakMap<NoteContent, NoteContent>();

  /** With no settings, or with `--data-dir`, every note lies in `folders`. */
  constructor(
    folders: readonly string[],
    private readonly settings?: Pick<Settings, "root" | "dataDirGiven">,
  ) {
    const root = settings?.dataDirGiven ? undefined : settings?.root;
    this.own = shelfAt("", typeof root === "string" ? root : undefined, folders);
  }

  get all(): NoteFolders[] {
    return [this.own, ...this.members].map(({ files }) => files);
  }

  /** Returns whether they are others than before. Their notes are read at the next `reload`. */
  setMembers(members: readonly Member[]): boolean {
    const arrangement = members.map(({ path, dataDir }) => `${path}\0${dataDir}`).join("\0");
    if (arrangement === this.arrangement || this.settings?.dataDirGiven) return false;
    this.arrangement = arrangement;
    this.members = members.map((member) => shelfAt(member.path, member.root, dataFoldersOf(member).notes));
    return true;
  }

  /** By id. A content stays the same object until its file changes. */
  contents(): Map<string, NoteContent> {
    const contents = this.own.files.contents();
    for (const { path, files } of this.members) {
      for (const [id, content] of files.contents()) {
        if (!this.shifted.has(content)) this.shifted.set(content, { ...shift(content, (one) => `${path}/${one}`), member: path });
        contents.set(`${path}/${id}`, this.shifted.get(content)!);
      }
    }
    return contents;
  }

  /** The id for a new note about a workspace path. */
  idFor(name: string, about: string): string {
    const shelf = memberAt(this.members, about);
    return shelf ? `${shelf.path}/${name}` : name;
  }

  has(id: string): boolean {
    const [{ files }, inner] = this.find(id);
    return files.has(inner);
  }

  exclusively<Result>(id: string, change: () => Result): Result {
    return this.find(id)[0].files.exclusively(change);
  }

  write(id: string, content: NoteContent): void {
    const [{ path, files }, inner] = this.find(id);
    const unshifted = (one: string): string | undefined => (one.startsWith(`${path}/`) ? one.slice(path.length + 1) : undefined);
    if (path && content.anchor && unshifted(content.anchor.target) === undefined)
      throw new RequestError(`The note ${id} is kept in ${path}, and its new target is not. Add a note there, and delete this.`);
    files.write(inner, path ? shift(content, unshifted) : content);
  }

  remove(id: string): void {
    const [{ files }, inner] = this.find(id);
    files.remove(inner);
  }

  private find(id: string): [Shelf, string] {
    const shelf = this.own.files.has(id) ? undefined : memberAt(this.members, id);
    return shelf ? [shelf, id.slice(shelf.path.length + 1)] : [this.own, id];
  }
}

function shelfAt(path: string, root: string | undefined, folders: readonly string[]): Shelf {
  return { path, files: new NoteFolders(folders, root === undefined ? undefined : WorktreeCopies.at(root, folders[0])) };
}

/** A target without an anchor was written by hand, and need be no path. Ids that `move` has no place for are left out. */
function shift(content: NoteContent, move: (id: string) => string | undefined): NoteContent {
  const { anchor } = content;
  if (!anchor) return content;
  const target = move(anchor.target)!;
  const [twins, lookalikes] = [anchor.twins, anchor.lookalikes].map((ids) => ids.flatMap((id) => move(id) ?? []));
  return { ...content, target, anchor: { ...anchor, target, twins, lookalikes } };
}
