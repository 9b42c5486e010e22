// The bounds of following values. Past one, edges are missing; the references keep their `name_only` or `unresolved`.

/** A variable that is given more kinds of object is a general helper's, and says nothing about any one use. */
export const MAX_OBJECTS = 32;
/** A router's one field holds every handler of an application, and most of those have no name. */
export const MAX_ANONYMOUS_FUNCTIONS = 4096;
/**
 * More of them than this are a crowd. Where crowds flow into a great many variables, general combinators have mixed all that
 * the workspace passes around, and those variables say nothing.
 */
export const CROWD = 64;
export const MAX_CROWDED = 1000;
/** Lists and tables past this many are left out, and so are object literals. The rest still count. */
export const MAX_COLLECTIONS = 12;
export const MAX_LITERALS = 64;
/** The symbols that one place may lead to. The largest visitors and tables of filters stay below this. */
export const MAX_TARGETS = 256;
/** A class with more is a framework's root, whose code is not about any of them. */
export const MAX_SUBCLASSES = 64;
/** The shortest known part of a computed name. */
export const MIN_KNOWN_LETTERS = 2;
/** How deep one expression, with the variables in it, is read. */
export const MAX_DEPTH = 100;
/** For one family of languages: the size of what is solved at all, and the steps for each term of it. */
export const MAX_TERMS = 3_000_000;
export const MAX_STEPS_PER_TERM = 40;
export const MIN_STEPS = 2_000_000;
/** A server solves a larger family beside its answers, since that takes longer than the edit itself. */
export const MAX_TERMS_AT_ONCE = 20_000;
