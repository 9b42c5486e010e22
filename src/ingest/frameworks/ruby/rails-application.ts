// The Rails application that a file belongs to: where it lies, and the words that it inflects in its own way.
import { pluralize, singularize } from "inflection";
import { joinPath } from "../../bind/file-tree.js";
import { rootMarkedBy } from "../../bind/sight.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { callsOf } from "../core/calls.js";

export class Application {
  readonly root: string;
  /** Pairs of a singular and its plural. */
  private irregulars: readonly (readonly string[])[] | undefined = undefined;

  constructor(
    unit: Unit,
    private readonly values: Values,
  ) {
    this.root = rootMarkedBy(values.binder, unit, "config/routes.rb");
  }

  inflected(word: string, isToPlural: boolean): string {
    this.irregulars ??= this.callsOfFile("config/initializers/inflections.rb").flatMap((call) => {
      const words = call.positional.flatMap(constantsOf);
      return call.name === "irregular" ? [words] : call.name === "uncountable" ? words.map((one) => [one, one]) : [];
    });
    const [from, to] = isToPlural ? [0, 1] : [1, 0];
    const own = this.irregulars.find((pair) => `_${word}`.endsWith(`_${pair[from]}`));
    if (own) return word.slice(0, -own[from].length) + own[to];
    return isToPlural ? pluralize(word) : singularize(word);
  }

  fileAt(path: string): Unit | undefined {
    return this.values.binder.unit(joinPath(this.root, path));
  }

  callsOfFile(path: string): Call[] {
    const unit = this.fileAt(path);
    if (unit) this.values.enter(unit);
    return unit ? callsOf(unit).all.map((node) => this.values.callAt(unit, node)) : [];
  }
}

/** `APIKey` is `api_key`. */
export function underscored(name: string): string {
  return name.replace(/(?<=[A-Z])(?=[A-Z][a-z])|(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();
}
