// Finds what a Gradle script says about dependencies, in Groovy or Kotlin, without running it.

export interface Mention {
  /** `project`: a path such as `:a:b`. `accessor`: `a.b` of `projects.a.b`. `catalog`: `libs.a.b`. `artifact`: `group:name`. */
  readonly kind: "project" | "accessor" | "catalog" | "artifact" | "sources" | "computed";
  readonly text: string;
  readonly isPassedOn: boolean;
  /** What stands before the outermost brace around it, such as `dependencies` or `project(':a')`. */
  readonly block: string;
}

const STRING_OR_COMMENT = /"""[^]*?"""|'''[^]*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(\/\/.*|\/\*[^]*?(?:\*\/|$))/g;
const MENTION = new RegExp(
  [
    /(?<![\w$])(?:project|findProject)\s*(?:\(\s*(?:path\s*[:=]\s*)?(?:["'](?<project>[^"'$\n]*)["']\s*(?=[,)])|(?<computed>(?!\s*\))))|["'](?<bare>:[^"'$\n]*)["'])/,
    /(?<![\w.$])projects\.(?<accessor>\w+(?:\.\w+)*)/,
    /(?<![\w$])(?<catalog>\w*[lL]ibs\.\w+(?:\.\w+)*)/,
    /\bgroup\s*[:=]\s*["'](?<group>[^"'\n]+)["']\s*,\s*name\s*[:=]\s*["'](?<name>[^"'\n]+)["']/,
    /["'](?<artifact>[\w.${}-]+:[\w.${}-]+)(?::[^"'\n]*)?["']/,
    /\b(?:srcDirs?|setSrcDirs)\b(?<sources>[^\n{}]*(?:\$\{[^\n{}]*\}[^\n{}]*)*)/,
    // A configuration that is given every project, or one that a loop runs over.
    /\b(?:\w*(?:[aA]pi|[iI]mplementation|[cC]ompile(?:Only)?))[ (]+(?<looped>it|(?:sub|all)?projects?|subproject|rootProject|parent)\b(?!\s*[.("'])/,
    /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<brace>[{}])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
/** The word before a dependency, as in `api(`, `add("api", ` or `api platform(`. */
const CONFIGURATION = /(\w+)["',\s(]*(?:(?:testFixtures|platform)\s*\(\s*)?$/;
const FOR_COMPILING = /(?:api|implementation|compile|Only)$/i;
/** These stay off the class path of those who depend on the project. */
const KEPT_BACK = /(?:implementation|compileOnly|runtimeOnly)$/i;
/** These hand a project to a tool, and not to the compiler. */
const FOR_TOOLS = /^(?:dokka|kover|jacoco|kapt|ksp|detekt|lint|classpath$)|(?:Aggregation|[aA]nnotationProcessor)$/;
const LONGEST_HEAD = 120;

export function withoutComments(script: string): string {
  return script.replace(STRING_OR_COMMENT, (text, comment?: string) => (comment ? " " : text));
}

export function stringsIn(code: string): string[] {
  return Array.from(code.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g), (match) => match[1] ?? match[2]);
}

/** `code` has no comments. */
export function mentionsIn(code: string): Mention[] {
  const mentions: Mention[] = [];
  let depth = 0;
  let block = "";
  for (const { groups, index, 0: whole } of code.matchAll(MENTION)) {
    const { project, bare, computed, looped, accessor, catalog, group, name, artifact, sources, brace } = groups!;
    const head = (): string =>
      code
        .slice(Math.max(0, index - LONGEST_HEAD), index)
        .trimEnd()
        .split("\n")
        .at(-1)!
        .trim();
    const configuration = (): string => CONFIGURATION.exec(head())?.[1] ?? "";
    const add = (kind: Mention["kind"], text: string): void => {
      const given = configuration();
      // Much else is written with a colon.
      const isDoubtful = kind === "artifact" && !/^[\w-]+\.[\w.-]+:[\w-]/.test(text) && !FOR_COMPILING.test(given);
      if (!isDoubtful && !FOR_TOOLS.test(given))
        mentions.push({ kind, text, isPassedOn: !KEPT_BACK.test(given), block: depth ? block : "" });
    };
    if (brace === "{" && !depth++) block = head();
    else if (brace === "}") depth = Math.max(depth - 1, 0);
    else if ((project ?? bare) !== undefined) {
      // `project(':a') { … }` configures that project, and depends on nothing.
      if (depth || !/^\s*\)\s*\{/.test(code.slice(index + whole.length, index + whole.length + LONGEST_HEAD)))
        add("project", project ?? bare);
    } else if ((computed ?? looped) !== undefined) add("computed", "");
    else if (accessor) add("accessor", accessor);
    else if (catalog) add("catalog", catalog);
    else if (artifact || group) add("artifact", artifact ?? `${group}:${name}`);
    else if (sources) {
      for (const folder of stringsIn(sources))
        add("sources", /\broot(?:Project|Dir)\b(?!\}?\/)/.test(sources) ? `$root/${folder}` : folder);
      if (/\bproject\s*\(/.test(sources)) add("computed", "");
    }
  }
  return mentions;
}
