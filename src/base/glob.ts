// Globs over workspace paths. They mean the same on every system, and match names that start with a dot.
import picomatch from "picomatch";

export interface GlobOptions {
  readonly ignoresCase?: boolean;
  /** Whether only `*`, `**` and `?` are special, and `[a-z]` and `{a,b}` stand for themselves. */
  readonly hasWildcardsOnly?: boolean;
}

/** No path is longer, and picomatch throws on a pattern that is very long. */
const MAX_LENGTH = 4096;

/** Parentheses, `!` and the like always stand for themselves, as in `app/(shop)/*.tsx`. */
export function globMatcher(glob: string, { ignoresCase, hasWildcardsOnly }: GlobOptions = {}): (path: string) => boolean {
  if (!glob || glob.length > MAX_LENGTH) return () => false;
  const escaped = glob.replace(hasWildcardsOnly ? /[()|!+@"[\]{}]/g : /[()|+@"]|(?<!\[)!/g, "\\$&");
  const options = { dot: true, windows: false, strictSlashes: true, fastpaths: false, posix: true, nocase: ignoresCase };
  const matches = picomatch(escaped, options);
  return (path) => matches(path);
}
