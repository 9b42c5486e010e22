// Turns a file into text that the grammar can parse. Every token of that text knows its place in the file, so positions
// stay as they were written, however much was dropped, expanded or moved.
import { Activity, activityAt, Branches, type Surroundings } from "./branches.js";
import { Cursor } from "./cursor.js";
import { copyDeclarations } from "./declarations.js";
import type { Macro } from "./definitions.js";
import { Expander, type MacroLookUp } from "./macros.js";
import { type Spelling, spellTokens } from "./spelling.js";
import { type Token, tokenize } from "./tokens.js";

export interface Prepared extends Spelling {
  readonly tokens: readonly Token[];
  readonly isBalanced: boolean;
  readonly branches: Branches;
  /** The start and end of each comment in the file. */
  readonly comments: readonly number[];
  /** Each list of attributes that was taken out, with its brackets. */
  readonly attributes: readonly (readonly Token[])[];
}

export function prepare(source: string, surroundings: Surroundings): Prepared {
  const comments: number[] = [];
  const branches = new Branches(source, tokenize(source, surroundings.isCpp, 0, source.length, comments), surroundings);
  const expander = branches.code.length
    ? new Expander(macrosIn(branches, surroundings), branches.loose, surroundings.isCpp)
    : undefined;
  const expanded = expander?.run(branches.code) ?? [];
  const cursor = new Cursor(expanded, surroundings.isCpp, branches.loose);
  copyDeclarations(cursor, 0, expanded.length);
  const { out: tokens, isBalanced } = cursor;
  // Indentation tells the parser's repair where a bracket was meant to close, and is only worth its length then.
  const spelling = spellTokens(tokens, surroundings.isCpp, isBalanced ? undefined : source);
  return { ...spelling, tokens, isBalanced, branches, comments, attributes: expander?.attributes ?? [] };
}

/** The file's own last definition that the build takes, else one from the headers, else the first that it does not take. */
function macrosIn({ macros, stretches }: Branches, surroundings: Surroundings): MacroLookUp {
  const own = new Map<string, Macro[]>();
  for (const { macro } of macros) own.set(macro.name, [...(own.get(macro.name)?.slice(-8) ?? []), macro]);
  const activities = new Map<Macro, number>();
  const isActive = (macro: Macro): boolean => {
    if (!activities.has(macro)) activities.set(macro, activityAt(stretches, macro.offset));
    return activities.get(macro) === Activity.active;
  };
  return (name, offset) => {
    const all = own.get(name);
    if (!all) return surroundings.know(name, false).macro;
    const earlier = all.length > 1 ? all.filter((macro) => macro.offset < offset) : all;
    return earlier.findLast(isActive) ?? surroundings.know(name, false).macro ?? earlier[0];
  };
}
