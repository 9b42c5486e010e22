// What each source of broken sites gives, and what they all ask of a site's surroundings.
import { clip } from "../../text.js";
import type { WorkspaceView } from "../../view.js";
import type { ChangedUse } from "../changed-uses.js";
import type { Diff } from "../diff.js";

export interface BrokenSite {
  readonly file: string;
  readonly line: number;
  readonly text: string;
  readonly reason: string;
}

export interface Finding extends BrokenSite {
  /** What might make the site right after all. A finding that has this is a caveat, and never an alarm. */
  readonly doubt?: string;
  /** Set where another alarm on its line would be of the same fault, as a model's field and its column are. */
  readonly isSpare?: boolean;
}

export type BrokenSource = (view: WorkspaceView, diff: Diff) => Iterable<Finding>;

export const LONGEST_TEXT = 160;
const LINES_AROUND = 3;
/** Code that names one of these, or silences its compiler, is ready for the use to fail. */
const EXPECTS_FAILURE =
  /\b(?:except|rescue|catch|\w*[rR]aises?\w*|expectException)\b.*\b(?:Type|Attribute|Import|ModuleNotFound|NoMethod|Argument|ArgumentCount|Name|Load)Error\b|\bsuppress\(.*Error/;
const SILENCED = /@ts-(?:expect-error|ignore)/;
const PROBES = /\b(?:hasattr|respond_to|defined|typeof|isset|is_callable|\w+_exists)\b/;

export function findingAt({ file, lines, site }: ChangedUse, reason: string, doubt: string | undefined): Finding {
  return { file, line: site.line, text: clip(lines[site.line - 1]?.trim() ?? "", LONGEST_TEXT), reason, ...(doubt && { doubt }) };
}

export function isGuarded({ lines, site }: ChangedUse): boolean {
  const above = lines.slice(Math.max(0, site.line - 1 - LINES_AROUND), site.line);
  const around = [...above, ...lines.slice(site.line, site.line + LINES_AROUND)];
  return (
    around.some((text) => EXPECTS_FAILURE.test(text.slice(0, 300))) ||
    above.slice(-2).some((text) => SILENCED.test(text)) ||
    above.some((text) => PROBES.test(text) && wordsIn(text).has(site.name)) ||
    lines.slice(0, 10).some((text) => text.includes("@ts-nocheck"))
  );
}

export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[\p{L}\w]+/gu));
}

/** Whether a declaration's text says that it overrides something, or calls what it overrides. */
export function saysOverride(name: string, text: string): boolean {
  const head = text.slice(0, Math.max(0, text.indexOf(name)));
  return /\boverride\b/i.test(head) || /\bsuper\b|\bparent::|\bbase\./.test(text);
}
