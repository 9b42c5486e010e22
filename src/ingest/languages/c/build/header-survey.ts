// Finds what the workspace's headers define that other files need in order to parse: macros that stand for syntax,
// switches that conditions test, and the names of namespaces. Any change to the result has every file extracted again,
// so it holds nothing else; and it runs whenever a file comes or goes, so of a large workspace it reads a small part.
import { nameOf } from "../../../../base/paths.js";
import type { WorkspaceFiles } from "../../../bind/language.js";
import { Branches } from "../prepare/branches.js";
import type { Macro } from "../prepare/definitions.js";
import { reachOf } from "../prepare/macros.js";
import { directivesOf, Sort } from "../prepare/tokens.js";
import { isHeader } from "./file-names.js";
import { Fit, fitOf } from "./platform.js";
import { type Configuration, surroundingsOf } from "./surroundings.js";

export interface Survey {
  /** One definition a line. */
  readonly macros: string;
  readonly namespaces: string;
  readonly isComplete: boolean;
}

const MAX_HEADERS = 400;
/** A larger header is generated, or a whole library in one file, which then defines its own macros. */
const MAX_HEADER_LENGTH = 600_000;
const MAX_SWITCH_TOKENS = 24;
const MAX_SYNTAX_TOKENS = 200;
const CONFIGURING =
  /config|compiler|export|macro|attribute|annotation|platform|port|def|api|global|common|base|core|linkage|visib|namespace/i;

export function surveyHeaders(files: WorkspaceFiles, paths: readonly string[], configuration: Configuration): Survey {
  const headers = paths.filter(isHeader);
  const isComplete = headers.length <= MAX_HEADERS;
  const chosen = (isComplete ? headers : likeliest(headers)).filter(
    (path) => fitOf(path, configuration.platform) !== Fit.foreign,
  );
  const unread = new Set(chosen);
  const defined = new Map<string, Macro[]>();
  const switches = new Set<string>();
  const namespaces = new Set<string>();
  const lookUp = (name: string): Macro | undefined => defined.get(name)?.[0];
  const given = surroundingsOf(configuration, true, true);
  const read = (path: string | undefined): void => {
    const text = path !== undefined && unread.delete(path) ? files.read(path) : undefined;
    if (!text || text.length > MAX_HEADER_LENGTH) return;
    const own = new Set<string>();
    const { tested } = new Branches(text, directivesOf(text), {
      ...given,
      know: (name, isOwn) => (lookUp(name) && !isOwn ? { macro: lookUp(name), isSure: false } : given.know(name, isOwn)),
      onInclude: ({ specifier }) => read(chosen.find((other) => unread.has(other) && `/${other}`.endsWith(`/${specifier}`))),
      onDefine: (macro, isConditional) => {
        const others = defined.get(macro.name) ?? [];
        defined.set(macro.name, own.has(macro.name) ? [...others.slice(0, -1), macro] : [...others, macro]);
        own.add(macro.name);
        if (isConditional && /HA[SV]E?_|USE_|ENABLE|WITH_|CONFIG_/.test(macro.name)) switches.add(macro.name);
      },
    });
    for (const { text: name } of tested) switches.add(name);
    for (const [, names] of text.matchAll(/^[ \t]*(?:inline )?namespace ([\w:]+)\s*\{/gm))
      for (const name of names.split("::")) namespaces.add(name);
  };
  chosen.forEach(read);
  const isNeeded = (macro: Macro): boolean => {
    if (macro.isPlain && macro.bodyStart < macro.end) return switches.has(macro.name);
    const isSwitch = macro.body.length <= MAX_SWITCH_TOKENS && !macro.body.some(({ sort }) => sort === Sort.string);
    return (
      (switches.has(macro.name) && isSwitch) ||
      (!/_H(?:PP)?_*$|_INCLUDED_*$/.test(macro.name) && macro.body.length <= MAX_SYNTAX_TOKENS && reachOf(macro, lookUp) > 0)
    );
  };
  // Where two headers disagree about what a name is, neither can speak for a third file.
  const kept = [...defined.values()].filter((all) => all.every(isNeeded)).map(([macro]) => macro.spelling);
  return { macros: kept.sort().join("\n"), namespaces: [...namespaces].sort().join(" "), isComplete };
}

/** Those with telling names, in whole levels of the tree, so that a new header seldom pushes another out. */
function likeliest(headers: readonly string[]): string[] {
  const named = headers.filter((path) => CONFIGURING.test(nameOf(path)));
  let chosen: string[] = [];
  for (let depth = 1; chosen.length < named.length; depth++) {
    const wider = named.filter((path) => path.split("/").length <= depth);
    if (wider.length > MAX_HEADERS) break;
    chosen = wider;
  }
  return chosen;
}
