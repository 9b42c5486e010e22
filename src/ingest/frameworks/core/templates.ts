// What rules say about templates: who renders which, and what each is given. See docs/frameworks/templates.md.
import { templateFiles } from "../../bind/templates/files.js";
import { sharedKey, templateKey } from "../../bind/templates/given.js";
import type { Decl } from "../../bind/unit.js";
import {
  choice,
  flatten,
  GAP,
  isSupplied,
  optionsOf,
  PARAMETER_GAP,
  text,
  textsOf,
  type Value,
} from "../../bind/values/value.js";
import { type ContextEntry, contextOf, entriesOf, typeOfValue } from "./contexts.js";
import { placeOfDecl, symbolAround } from "./places.js";
import type { Wirer } from "./wirer.js";

export interface Naming {
  /** The ends of the paths that a name may stand for, of which the first that fits a file counts. By default, the name. */
  readonly files?: (name: string) => readonly string[];
  /** A template that extends its own name means another one, which it replaces. */
  readonly skipsOwn?: boolean;
}

export interface Giving {
  /** A record, whose keys are names in the template. */
  readonly values?: Value;
  readonly entries?: readonly ContextEntry[];
  /** The template that the call stands in, if that passes on what it was given. */
  readonly passesOn?: Decl;
  /** The values are given, and no link is made: for a view composer or a default. */
  readonly onlyGives?: boolean;
  /** Set where the link rests on a convention, and not on a name that was written. */
  readonly isGuess?: boolean;
}

/** The code here renders a template. Of a list of names, or of alternatives, each counts. */
export function render(out: Wirer, template: Value | string | undefined, how: Naming & Giving = {}): void {
  const { binder } = out.values;
  const names = flatten(typeof template === "string" ? text(template) : template).flatMap(textsOf);
  for (const written of new Set(names)) {
    const name = written.replaceAll(PARAMETER_GAP, GAP);
    const { paths = [], isGuess = true } =
      (how.files?.(name) ?? [name])
        .map((ending) => templateFiles(binder, ending, out.unit, how.skipsOwn))
        .find((found) => found.paths.length) ?? {};
    const templates = paths.flatMap((path) => binder.unit(path)?.decl(0) ?? []);
    renderFound(out, written, templates, { ...how, isGuess: isGuess || how.isGuess });
  }
}

/** The same for a rule that has found the templates itself: files, or parts of files with names of their own. */
export function renderFound(out: Wirer, name: string, templates: readonly Decl[], how: Giving = {}): void {
  const { values, entries = [], passesOn, onlyGives, isGuess } = how;
  out.renders(name, onlyGives ? [] : templates, isGuess);
  if (!templates.length) return;
  // Each caller then gives its own.
  if (values && optionsOf(values).some(isSupplied)) out.renders(PARAMETER_GAP, []);
  const context = contextOf([...entriesOf(values, out.values, out.reading), ...entries]);
  if (context.size || passesOn)
    out.renderings.push({ keys: templates.map(templateKey), context, passesOn: passesOn && templateKey(passesOn) });
}

/** Every template has these, unless it is given others under the same names. */
export function giveToAll(out: Wirer, entries: readonly ContextEntry[]): void {
  for (const entry of contextOf(entries)) out.renderings.push({ keys: [sharedKey(entry[0])], context: new Map([entry]) });
}

/**
 * Every template reaches this function or class under a key, such as `filter money`. An anonymous function counts as the symbol
 * that it is written in.
 */
export function register(out: Wirer, key: string, code: Value | undefined): void {
  const named = flatten(code).map((one): Value =>
    one.kind === "declared" ? { kind: "declared", decl: symbolAround(one.decl) } : one,
  );
  if (named.some(({ kind }) => kind === "declared")) giveToAll(out, [[key, () => typeOfValue(choice(named), out.values)]]);
}

/** Makes the links of `body` a declaration's own, where they would be those of the symbol around it. */
export function within(out: Wirer, decl: Decl, body: () => void): void {
  if (decl.unit !== out.unit) return body();
  const { line, column } = placeOfDecl(decl);
  out.on({ ...out.current, place: { line, column, from: symbolAround(decl).symbol } }, body);
}
