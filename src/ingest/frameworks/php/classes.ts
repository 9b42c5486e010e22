// Finds what PHP's frameworks name by a string: classes, their methods, and files.
import { folderOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { GAP, hasGap, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike } from "../../facts/facts.js";
import { classNamed as typeNamed, keyOf } from "../../languages/php/laravel/container.js";

/** `name` is like `App\Http\Kernel`. */
export function classNamed(name: string, from: Unit, { binder }: Values): Decl | undefined {
  const type = typeNamed(binder, name, from.site(0));
  return type?.kind === "class" ? type : undefined;
}

export const fullName: (type: Decl) => string = keyOf;

export function methodOf(type: Decl | undefined, name: string, values: Values): Value | undefined {
  const member = type && values.member({ kind: "instance", decl: type }, name);
  return member?.kind === "declared" && isFunctionLike(member.decl) ? member : undefined;
}

export function classesIn(unit: Unit): Decl[] {
  return unit.decls.filter(({ kind }) => kind === "class");
}

/** A path that starts at the file's own folder, as after `__DIR__`, or at one above it, such as the project's. */
export function fileAt(written: string, from: Unit, { binder }: Values): string | undefined {
  const path = written.startsWith(GAP) ? written.slice(1) : written;
  if (hasGap(path)) return undefined;
  return foldersUpFrom(folderOf(from.path))
    .map((folder) => joinPath(folder, path.replace(/^\//, "")))
    .find((candidate) => binder.files.has(candidate));
}
