// What `exclude` and `include` in graphrag.json say of a path. A member's patterns start at the member's folder.
import { folderOf, nameOf } from "../../base/paths.js";
import type { Member, Settings } from "../../config/settings.js";
import { reasonToLeaveOutName } from "./folder-kinds.js";
import { extendRules, matches, type Rules } from "./ignore-rules.js";

interface Layer {
  /** A workspace path with a slash at its end, or "". */
  readonly start: string;
  readonly excluded: Rules;
  readonly included: Rules;
  readonly include: readonly string[];
}

export class Choices {
  private readonly layers: readonly Layer[];

  constructor({ members, ...own }: Settings) {
    const layerOf = (start: string, { exclude, include }: Pick<Member, "exclude" | "include">): Layer => ({
      start,
      excluded: extendRules(null, "", exclude),
      included: extendRules(null, "", include),
      include,
    });
    const layers = [layerOf("", own), ...members.map((member) => layerOf(`${member.path}/`, member))];
    this.layers = layers.filter(({ excluded, include }) => excluded || include.length);
  }

  excludes(file: string, isFolder: boolean): boolean {
    return this.some(file, ({ excluded }, inner) => matches(excluded, inner, isFolder));
  }

  includes(file: string, isFolder: boolean): boolean {
    return this.some(file, ({ included }, inner) => matches(included, inner, isFolder));
  }

  /** Whether a path is included only along with a folder above it, and is not itself named. */
  isInIncludedFolder(file: string): boolean {
    const isNamed = this.some(file, ({ include }) => include.some((one) => nameOf(one.replace(/\/$/, "")) === nameOf(file)));
    return !isNamed && file.includes("/") && this.includes(folderOf(file), true);
  }

  /** Whether a pattern of `include` spells out the way through this folder. */
  leadsToIncluded(folder: string): boolean {
    return this.some(folder, ({ include }, inner) =>
      include.some((pattern) => {
        const [way] = pattern.replace(/^\//, "").split(/[*?[]/);
        return (
          way.startsWith(`${inner}/`) ||
          (pattern.includes("**") && way !== "" && inner.startsWith(way) && !reasonToLeaveOutName(inner))
        );
      }),
    );
  }

  private some(file: string, test: (layer: Layer, inner: string) => boolean): boolean {
    for (const layer of this.layers) if (file.startsWith(layer.start) && test(layer, file.slice(layer.start.length))) return true;
    return false;
  }
}
