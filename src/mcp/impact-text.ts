// The text of an impact answer. It leads with what a reviewer acts on, and summarises what does not fit.
import type { StepKind } from "../retrieve/dependants.js";
import { groupBy } from "../base/group-by.js";
import type { ChangedRow } from "../retrieve/impact/changes.js";
import type { BrokenSite } from "../retrieve/impact/broken/finding.js";
import { takePage, type Paging } from "../retrieve/page.js";
import { count, displayName, heading, joinLines, marks, pageNote, place, shortId, someOf, underFile } from "../retrieve/text.js";
import { type AffectedRow, type FileSort, type Impact, sortOfFile } from "../retrieve/impact/answer.js";

const CHANGED_TOKENS = 400;
const BROKEN_TOKENS = 700;
const MODULES_SHOWN = 10;
const VERBS: Partial<Record<StepKind, string>> = {
  call: "calls",
  use: "uses",
  type: "names",
  import: "imports",
  callback: "passes",
};
const CHANGE_WORDS = {
  added: "added",
  removed: "removed",
  renamed: "renamed",
  moved: "moved",
  signature: "signature changed",
  body: "body changed",
};

export function renderImpact(impact: Impact, { offset = 0, limit, diff }: Paging & { readonly diff?: string }): string {
  const { affected, total, production_by_depth: byDepth } = impact;
  if (diff !== undefined && !impact.changed_total && !impact.files_total && !impact.broken_total)
    return joinLines(`no source file differs in ${diff}`, impact.uncertain);
  const inProduction = byDepth.reduce((sum, amount) => sum + amount, 0);
  const [production, tests] = [affected.filter((row) => !row.is_test), affected.filter((row) => row.is_test)];
  // Tests are summed up by file, unless the request pages through them.
  const listsTests = offset > 0 || limit !== undefined;
  const levels = [...groupBy(production, (row) => row.depth)].flatMap(([depth, rows]) => [
    `${depth === 1 ? "direct callers and users" : `depth ${depth}`} (${byDepth[depth - 1]}):`,
    ...rows.map((row, index) =>
      affectedLine(row, rows[index - 1], impact.changed_total === 1 ? impact.changed[0].id : undefined),
    ),
  ]);
  const rest = listsTests || production.length < inProduction ? pageNote(affected.length, total, offset) : "";
  const list = [
    ...levels,
    ...(listsTests && tests.length ? ["in tests:", ...tests.map((row, index) => affectedLine(row, tests[index - 1]))] : []),
    rest,
  ];
  if (offset > 0) return joinLines(list);
  const spread = byDepth.length > 1 ? ` (by depth: ${byDepth.join(", ")})` : "";
  const reach = total
    ? `affects ${count(inProduction, "production symbol")}${spread} and ${total - inProduction} in tests`
    : "nothing was found to depend on it";
  const entries = impact.entry_points.map((row) => place(row));
  const modules = impact.modules.map(({ name, affected: amount }) => `${name === "." ? "(root)" : name} ${amount}`);
  return joinLines(
    changedLines(impact),
    brokenLines(impact, limit),
    reach,
    list,
    entries.length > 0 && `entry points: ${someOf(entries, entries.length, impact.entry_points_total)}`,
    modules.length > 1 && `modules crossed: ${someOf(modules, MODULES_SHOWN)}`,
    testLines(impact),
    impact.uncertain.map((caveat) => `uncertain: ${caveat}`),
  );
}

/** A plain call of the only changed symbol goes without saying. */
export function affectedLine(row: AffectedRow, previous?: AffectedRow, onlyChange?: string): string {
  const { kind, on, line, via, gone } = row.step;
  const doubt = row.confidence === "name_only" ? "by name only" : row.confidence === "inferred" && "inferred";
  const route = via && `${gone ? "now bound to" : "indirect, via"} ${shortId(via)}`;
  const verb = `${gone && !via ? "still " : ""}${VERBS[kind] ?? kind}`;
  const step = on === onlyChange && verb === "calls" ? "" : ` ${verb} ${shortId(on) === displayName(row) ? on : shortId(on)}`;
  // The key goes without saying beside the route that has it as its name.
  const link = row.link?.replace(` ${row.name}`, "");
  const isKeyed = kind === "requests" && link !== undefined;
  return underFile(
    row,
    previous,
    `${line} ${displayName(row)}${isKeyed ? ` requests ${link}` : step}${marks(!isKeyed && link, route, doubt)}`,
  );
}

function changedLines(impact: Impact): string[] {
  const { changed, changed_total: total, files } = impact;
  const own = changed.filter((row) => !row.carried);
  if (!files) return [someOf(own.map(heading), 8)];
  const shown = takePage(own, {}, (row) => row, changedLine, CHANGED_TOKENS);
  const rows = [...groupBy(shown, (row) => row.file).values()].flat();
  const paths = (sort: FileSort): string =>
    someOf(
      files.flatMap((file) => (sortOfFile(file) === sort ? [file.path] : [])),
      6,
      impact.file_counts![sort],
    );
  const fileLines = {
    "files removed": paths("removed"),
    "top-level code changed": paths("top_level"),
    "imports changed, and not followed": paths("imports"),
  };
  const hidden =
    shown.length < own.length || changed.length < total
      ? `; shows the gravest ${shown.length}, and format "json" has more`
      : own.length < total
        ? `, ${total - own.length} of them inside those below`
        : "";
  return [
    `${count(total, "symbol")} changed in ${count(impact.files_total!, "file")}${hidden}`,
    ...rows.map((row, index) => changedLine(row, rows[index - 1])),
    ...Object.entries(fileLines).map(([title, list]) => list && `${title}: ${list}`),
  ];
}

function changedLine(row: ChangedRow, previous?: ChangedRow): string {
  const was = row.was ? ` from ${row.was.startsWith(`${row.file}#`) ? shortId(row.was) : row.was}` : "";
  return underFile(row, previous, `${row.line} ${displayName(row)}: ${CHANGE_WORDS[row.change ?? "body"]}${was}`);
}

/** Sites with one reason stand together, so that it is said once. */
export function brokenLines(
  { broken = [], broken_total: total = 0 }: Pick<Impact, "broken" | "broken_total">,
  limit?: number,
): string[] {
  if (!total) return [];
  const lineOf = (site: BrokenSite, previous?: BrokenSite): string =>
    `${site.reason === previous?.reason ? "" : `  ${site.reason}\n`}    ${site.file}:${site.line}  ${site.text}`;
  const ordered = [...groupBy(broken, ({ reason }) => reason).values()].flat();
  const shown = takePage(ordered, { limit }, (site) => site, lineOf, BROKEN_TOKENS);
  const more = shown.length < total ? `, ${shown.length} shown; a larger limit shows more` : "";
  return [`broken (${count(total, "site")}${more}):`, ...shown.map((site, index) => lineOf(site, shown[index - 1]))];
}

function testLines({ tests, test_files_total: total, depth }: Impact): string[] {
  if (!total) return [`no test was found within depth ${depth}`];
  const more = tests.length < total ? `, nearest ${tests.length} shown; set tests to list all` : "";
  return [
    `tests to run (${count(total, "file")}${more}):`,
    ...tests.map(
      ({ file, symbols, total: inFile }) =>
        `  ${file}${
          inFile
            ? `: ${someOf(
                symbols.map((row) => (row.kind === "test" ? displayName(row) : row.name)),
                symbols.length,
                inFile,
              )}`
            : ""
        }`,
    ),
  ];
}

export function certaintyNote(certain: number, total: number): string | false {
  return (
    certain < total &&
    `${certain ? `the first ${certain} reach the change by known edges, and the rest` : "these"} may reach it by ways that are in doubt`
  );
}
