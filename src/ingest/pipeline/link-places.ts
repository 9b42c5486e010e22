// Most edits move a file's wiring and change nothing else of it. The join goes by the order of places and never by their numbers,
// so its result then moves in the same way, and no other file need be looked at.
import { fingerprintOf } from "../../base/fingerprint.js";
import type { Link, LinkedFile } from "../../graph/links.js";
import type { WiredFile } from "../frameworks/join/facts.js";

/** The line, the column and the enclosing symbol. */
type Place = readonly [line: number, column: number, from: number];

/** What the last join gave a file. A link's `line` is the number of its place among those of the wiring. */
export interface Joined {
  readonly shape: string;
  readonly links: readonly Link[];
}

export class LinkPlaces {
  /** The same for two wirings that the join cannot tell apart. */
  private readonly shape: string;
  private readonly places: Place[] = [];
  /** Whether it has a place in another file, whose links only a join puts back. */
  private readonly hasPlaceElsewhere: boolean;

  constructor(file: WiredFile) {
    const { places } = this;
    const paths = new Set<unknown>();
    const text = JSON.stringify([file.family, file.project, file.targets, file.facts], function (key: string, value: unknown) {
      const { line, column, from, path, target } = this as Partial<Record<string, unknown>>;
      if (typeof line !== "number" || typeof column !== "number" || typeof from !== "number") return value;
      if (target !== undefined && path !== file.path) return (paths.add(path), value);
      if (key === "line") places.push([line, column, from]);
      return key === "from" ? [file.localId(from), file.isTest(from)] : key === "line" || key === "column" ? 0 : value;
    });
    this.hasPlaceElsewhere = paths.size > 0;
    const ranksBy = (of: (place: Place) => number): number[] => {
      const ranks = new Map([...new Set(places.map(of))].sort((a, b) => a - b).map((number, rank) => [number, rank]));
      return places.map((place) => ranks.get(of(place))!);
    };
    this.shape = fingerprintOf(`${text} ${ranksBy(([line]) => line)} ${ranksBy(([line, column]) => line * 2 ** 24 + column)}`);
  }

  /** Undefined for a result that adds symbols, since other files' links lead to those. */
  detach({ links, ...added }: LinkedFile): Joined | undefined {
    if (this.hasPlaceElsewhere || Object.values(added).some((symbols) => symbols.length)) return undefined;
    const numbers = new Map(this.places.map((place, number) => [place.join(), number]));
    const placed = links.map((link) => ({
      ...link,
      line: numbers.get(`${link.line},${link.column},${link.from}`) ?? -1,
      column: 0,
      from: 0,
    }));
    return placed.every(({ line }) => line >= 0) ? { shape: this.shape, links: placed } : undefined;
  }

  /** Undefined if the wiring has done more than move. */
  attach(joined: Joined | undefined): Link[] | undefined {
    if (joined?.shape !== this.shape) return undefined;
    return joined.links.map((link) => {
      const [line, column, from] = this.places[link.line];
      return { ...link, line, column, from };
    });
  }
}
