// `exports` and `imports` of package.json: https://nodejs.org/api/esm.html#resolution-algorithm-specification
// Which file a target stands for is the caller's to say, since it may be a source or a declaration file.
import { asObject, asStrings, type Json, matchPattern } from "./files.js";

export type Conditions = (name: string) => boolean;

const FORBIDDEN_STEP = /(?:^|[/\\])(?:\.\.?|node_modules)(?:[/\\]|$)/i;
const MAX_NESTING = 32;

/** Undefined if the package has no `exports`, and so hides nothing. */
export function exportsOf({ exports }: Json): Json | undefined {
  if (exports === undefined || exports === null) return undefined;
  return Object.keys(asObject(exports)).some((key) => key.startsWith(".")) ? asObject(exports) : { ".": exports };
}

/** The targets that the conditions allow, the best first. Node takes only the first, and the compiler the first that is there. */
export function targetsOf(map: Json, name: string, conditions: Conditions): string[] {
  const match = matchPattern(map, name, true);
  if (!match || FORBIDDEN_STEP.test(match.star)) return [];
  const targets: string[] = [];
  /** True once a `null` has closed the entry. */
  const collect = (value: unknown, depth: number): boolean => {
    if (typeof value === "string") {
      const isValid = value.startsWith("./") ? !FORBIDDEN_STEP.test(value.slice(2)) : name[0] === "#" && /^[^./]/.test(value);
      if (isValid) targets.push(match.star ? value.split("*").join(match.star) : value);
      return false;
    }
    if (value === null || depth > MAX_NESTING) return true;
    if (Array.isArray(value)) {
      const before = targets.length;
      const closings = value.map((item) => collect(item, depth + 1));
      return targets.length === before && (!value.length || closings.includes(true));
    }
    return Object.entries(asObject(value)).some(
      ([key, inner]) => (key === "default" || conditions(key)) && collect(inner, depth + 1),
    );
  };
  collect(match.value, 0);
  return targets;
}

/** Where `typesVersions` puts `./subpath`. Only the entry for new compilers is taken: the others serve old ones. */
export function versionedTypings(manifest: Json, subpath: string): string[] {
  const versions = asObject(manifest.typesVersions);
  const mapped = matchPattern(
    asObject(versions[Object.keys(versions).find((range) => /^[*>]/.test(range)) ?? ""]),
    subpath.slice(2),
  );
  return asStrings(mapped?.value).map((target) => target.replace("*", () => mapped!.star));
}
