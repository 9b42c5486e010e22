// What a language says about the ways in which code is used without a reference. It decides between "unused" and "possible".
import type { Setting } from "../../graph/loose-names.js";

/** How the words of a stretch of text count. In `prose` none does, and in `markup` only one that looks like code. */
export type Region = Exclude<Setting, "label"> | "prose" | "markup";

export interface Conventions {
  /** What a file's text is where nothing else is known. The default is `code`. */
  readonly text?: (path: string) => Region;
  /**
   * Global expressions for what a syntax tree does not tell. A named group gives its match the region of that name, and
   * must be the end of the whole match. They apply in order, after the tree.
   */
  readonly regions?: (path: string) => readonly RegExp[];
  /** Global. Finds the holes of a template that is written in a string. */
  readonly inlineTemplates?: RegExp;
  /** Only for a language whose keywords no syntax tree shows. */
  readonly keywords?: readonly string[];
  /** Whether a name in code may hold hyphens. */
  readonly hasHyphens?: boolean;
  /** What joins the names of fields in a keyword or a string, as in `owner__name`. */
  readonly fieldSeparator?: string;

  /** Global. Finds a look-up by a name that is a value. Group `self` is set for one on the code's own object. */
  readonly reflection?: RegExp;
  /** Global. Finds a call of the own object's method whose whole name is a value. */
  readonly openDispatch?: RegExp;
  /** The other names by which templates and libraries reach a member: `title` for `getTitle`. */
  readonly spellings?: (name: string) => readonly string[];
  /** The other names by which code reaches a method, through a framework that makes them: `popular` for `scopePopular`. */
  readonly aliases?: (name: string) => readonly string[];
  /** Matches the paths of files that only describe code which lies elsewhere, and which may use its own members. */
  readonly descriptions?: RegExp;
  /** Whether a file is a template whose code is lowered, so that such a name in it is a reference. */
  readonly isTemplate?: (path: string) => boolean;

  /** The members that the language or its standard library calls by their names. */
  readonly protocol?: RegExp;
  /** Those of them that only an interactive shell calls, and so no test that does not name them. */
  readonly shellHooks?: RegExp;
  /** The functions and variables that a runtime or a tool looks for. */
  readonly entryPoints?: RegExp;

  /** Matches a line whose indented block runs only when the file is the program, and not when it is imported. */
  readonly programGuard?: RegExp;
  /** Matches the paths of files that a framework runs only when it is asked for them by name. */
  readonly commands?: RegExp;
  /** The constants that a framework reads as its settings, and the paths of the files that it may read them from. */
  readonly settings?: { readonly names: RegExp; readonly files: RegExp };
  /** Matches the end of the text before a class's name, where the class is only tested for. */
  readonly typeTest?: RegExp;

  /** Global. Finds decorators, annotations or attributes before a declaration's name. Group 1 is the name. */
  readonly decorator?: RegExp;
  /** The decorators that hand a declaration to nobody, by the last part of their names. */
  readonly inertDecorators?: RegExp;

  /** Finds, before a member's name, the word that says that it overrides. */
  readonly overrideMark?: RegExp;
  /** Set where a member without that mark overrides nothing. */
  readonly marksEveryOverride?: boolean;
  /** Set where a private member can override. */
  readonly overridesPrivately?: boolean;
  /** The library types that call nothing of a subtype's beyond the protocol. */
  readonly inertBases?: RegExp;
  /** Library types that are known to call only some members of a subtype. `module` is what the subtype's file imports for one. */
  readonly knownBases?: readonly { readonly name: string; readonly module: RegExp; readonly calls: RegExp }[];
  /** Set where declaring a type again adds to it, even to a library's: the types that need no import. */
  readonly openTypes?: RegExp;
  /** Set where a type fits an interface without naming it, and the binder does not link the two. */
  readonly isStructural?: boolean;
}

/** Matches exactly the names in a list that spaces divide. Each may be an expression. */
export function anyOf(names: string): RegExp {
  return new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})$`);
}

/** `{{ name }}` and `{% tag %}`, as Liquid, Twig and Mustache write them. */
export const BRACED_HOLES = /\{[{%][^{}\n]{1,200}\}/g;

export const AT_DECORATOR = /@(?:\w+:)?([A-Za-z_][\w.]*)/g;

/** `title` for `getTitle`, `setTitle` and `isTitle`. */
export function propertySpellings(name: string): string[] {
  const property = /^(?:get|set|is|has)([A-Z].*)/.exec(name)?.[1];
  return property ? [property[0].toLowerCase() + property.slice(1)] : [];
}
