// The answer of module_map, and its text. Loads nothing heavy.
import { clip, count, joinLines, place, someOf } from "../text.js";
import { groupBy } from "../../base/group-by.js";
import type { SymbolRow } from "../../graph/rows.js";
import type { Role } from "../../rank/roles.js";

export interface ModuleRow {
  /** At the level of files, a path. */
  readonly name: string;
  /** A short form of the name. */
  readonly label: string;
  /** Set for what is not the product's own code. */
  readonly role?: Role;
  readonly files: number;
  readonly lines: number;
  /** Test files that use this module more than any other. They are not among its files. */
  readonly test_files: number;
  /** Its files in places that its name leaves out. `src/*` stands for files directly in `src`. */
  readonly also: readonly { readonly path: string; readonly files: number }[];
  readonly also_total: number;
  readonly key_symbols: readonly SymbolRow[];
  readonly entry_points: readonly SymbolRow[];
  readonly entry_points_total: number;
}

/** `count` is in references. */
export interface Dependency {
  readonly from: string;
  readonly to: string;
  readonly count: number;
}

export interface Neighbour {
  readonly name: string;
  readonly label: string;
  readonly count: number;
}

export interface EntryGroup {
  /** A listener is any code that an event, a message or a queued job starts. */
  readonly kind: "route" | "command" | "schedule" | "listener" | "script";
  readonly count: number;
  /** Routes by their resource, and the others by their names. */
  readonly groups: readonly { readonly name: string; readonly count: number }[];
  readonly groups_total: number;
}

/** A model, or a table that has none. */
export interface ModelRow extends SymbolRow {
  readonly table: string;
  readonly refers_to: readonly string[];
}

/** Each list has the few that weigh most. */
export interface Flow {
  readonly kind: EntryGroup["kind"];
  readonly name: string;
  /** Of entry points. */
  readonly count: number;
  /** The types, files or folder where they begin. */
  readonly handler: string;
  /** The types and files that query for them. */
  readonly through: readonly string[];
  readonly writes: readonly string[];
  readonly reads: readonly string[];
  readonly triggers: readonly string[];
}

export interface Application {
  readonly entry_points: readonly EntryGroup[];
  /** The most queried first. */
  readonly models: readonly ModelRow[];
  readonly models_total: number;
  readonly flows: readonly Flow[];
  readonly flows_total: number;
}

export interface ModuleMap {
  /** The module that is shown, after those around it; null for the workspace. */
  readonly module: string | null;
  readonly level: "modules" | "files";
  readonly files: number;
  readonly lines: number;
  /** The product before those with a role, and the largest first. */
  readonly modules: readonly ModuleRow[];
  readonly modules_total: number;
  /** Set where there are routes, commands, schedules, listeners or tables. */
  readonly application?: Application;
  /** The strongest first. */
  readonly dependencies: readonly Dependency[];
  readonly dependencies_total: number;
  /** Sets of modules in which each depends on every other, directly or not. */
  readonly cycles: readonly (readonly string[])[];
  readonly modularity: number;
  /** Files that are in no module. Only for the workspace. */
  readonly left_out?: { readonly tests: number; readonly documents: number };
  readonly outside?: { readonly uses: readonly Neighbour[]; readonly used_by: readonly Neighbour[] };
  /** The pairs that use each other most. Set by fitting, as is `brief`. */
  readonly mutual?: readonly (Dependency & { readonly back: number })[];
  /** Set when the budget has room for names and sizes only. */
  readonly brief?: boolean;
}

const NEIGHBOURS_SHOWN = 6;
const CYCLES_SHOWN = 3;
const LONGEST_CYCLE_SPELLED = 6;

export function renderMap(map: ModuleMap): string {
  const labels = new Map(map.modules.map(({ name, label }) => [name, label]));
  const labelOf = (name: string): string => labels.get(name) ?? name;
  const uses = groupBy(map.dependencies, ({ from }) => from);
  const rows = map.modules.flatMap((row) => {
    const size = map.level === "files" ? count(row.lines, "line") : sizeOf(row);
    if (map.brief) return [`${row.name}  ${map.level === "files" ? size : count(row.files, "file")}`];
    const folders = row.also.map(({ path, files }) => (files > 1 ? `${path} ${files}` : path));
    return [
      `${row.name}  ${row.role && !row.name.includes(row.role) ? `${row.role}, ` : ""}${size}${row.test_files ? `, ${count(row.test_files, "test file")}` : ""}`,
      listLine("  also", folders, row.also_total),
      listLine(
        "  key",
        row.key_symbols.map((symbol) => clip(symbol.name, 60)),
      ),
      listLine("  entry", row.entry_points.map(place), row.entry_points_total),
      listLine(
        "  uses",
        (uses.get(row.name) ?? []).map(({ to, count }) => `${labelOf(to)} ${count}`),
      ),
    ];
  });
  if (map.brief) return joinLines(rows, cutNote(map, false) || "raise budget_tokens for more than names");
  const neighbours = (title: string, list: readonly Neighbour[] = []): string =>
    listLine(
      title,
      list.slice(0, NEIGHBOURS_SHOWN).map(({ label, count }) => `${label} ${count}`),
      list.length,
    );
  const cycles = map.cycles.map((cycle) =>
    cycle.length > LONGEST_CYCLE_SPELLED ? `${cycle.length} ${map.level} reach each other` : cycle.map(labelOf).join(" <> "),
  );
  return joinLines(
    headline(map),
    rows,
    map.application && applicationLines(map.application),
    neighbours("uses outside", map.outside?.uses),
    neighbours("used from outside by", map.outside?.used_by),
    listLine("cycles", cycles.slice(0, CYCLES_SHOWN), cycles.length),
    listLine(
      "most mutual",
      (map.mutual ?? []).map((pair) => `${labelOf(pair.from)} <> ${labelOf(pair.to)} ${pair.count}/${pair.back}`),
    ),
    cutNote(map),
    map.modules.length > 0 && map.level === "modules" && "uses counts references; pass a name or a folder as module to zoom in",
  );
}

function applicationLines({ entry_points: entries, models, models_total: tables, ...rest }: Application): string[] {
  const starts = entries.map(({ kind, count: total, groups, groups_total: groupsTotal }) => {
    const names = groups.map(({ name, count }) => `${clip(name, 60)}${count > 1 ? ` ${count}` : ""}`);
    return listLine(count(total, kind), names, groupsTotal) || count(total, kind);
  });
  const data = models.map(({ name, refers_to: others }) => (others.length ? `${name} (${others.join(" ")})` : name));
  const isRelated = models.some(({ refers_to: others }) => others.length);
  const flows = rest.flows.map((flow) => {
    const start = flow.kind === "route" ? flow.name : `${flow.kind} ${clip(flow.name, 60)}`;
    return `  ${[start, ...stagesOf(flow)].join(" -> ")}`;
  });
  return [
    ...starts,
    ...(tables
      ? [
          listLine(`${count(tables, "table")}${isRelated ? " (what each refers to)" : ""}`, data, tables) ||
            count(tables, "table"),
        ]
      : []),
    ...(flows.length ? [`main flows, ${flows.length} of ${rest.flows_total}:`, ...flows] : []),
  ];
}

/** What follows a flow's entry point: its handlers, the code that queries for them, and the data and jobs. */
export function stagesOf({ name, handler, through, writes, reads, triggers }: Flow): string[] {
  const ends = Object.entries({ writes, reads, triggers }).flatMap(([verb, names]) =>
    names.length ? `${verb} ${names.join(", ")}` : [],
  );
  return [handler === name ? "" : handler, through.join(", "), ends.join("; ")].filter(Boolean);
}

function headline(map: ModuleMap): string {
  const parts =
    map.level === "modules" ? ` in ${count(map.modules_total, "module")}, modularity ${map.modularity.toFixed(2)}` : "";
  const { tests = 0, documents = 0 } = map.left_out ?? {};
  const others = [tests > 0 && count(tests, "test file"), documents > 0 && count(documents, "text or configuration file")].filter(
    Boolean,
  );
  return `${map.module === null ? "" : `${map.module}: `}${sizeOf(map)}${parts}${others.length ? `; not on the map: ${others.join(", ")}` : ""}`;
}

function sizeOf({ files, lines }: Pick<ModuleRow, "files" | "lines">): string {
  return `${count(files, "file")}, ${lines < 2000 ? count(lines, "line") : `${Math.round(lines / 1000)}k lines`}`;
}

function listLine(title: string, items: readonly string[], total = items.length): string {
  return items.length ? `${title}: ${someOf(items, items.length, total)}` : "";
}

function cutNote(map: ModuleMap, withDependencies = true): string {
  const cuts = [
    map.modules.length < map.modules_total && `${map.modules.length} of ${map.modules_total} ${map.level}`,
    withDependencies &&
      map.dependencies.length < map.dependencies_total &&
      `${map.dependencies.length} of ${map.dependencies_total} dependencies`,
  ].filter(Boolean);
  return cuts.length ? `shows ${cuts.join(" and ")}; raise budget_tokens for more` : "";
}

/** Nodes have numbers for ids, and every sign in a name that Mermaid or HTML could read is written as an entity. */
export function renderMermaid(map: ModuleMap): string {
  const ids = new Map(map.modules.map(({ name }, index) => [name, `m${index}`]));
  const escaped = (text: string): string => text.replace(/[^\p{L}\p{N} ,./+()-]/gu, (sign) => `#${sign.codePointAt(0)};`);
  const cut = cutNote(map);
  return joinLines(
    "flowchart LR",
    map.modules.map(
      (row) =>
        `  ${ids.get(row.name)}["${escaped(row.name)}<br>${map.level === "files" ? count(row.lines, "line") : count(row.files, "file")}"]`,
    ),
    map.dependencies.map(({ from, to, count }) => `  ${ids.get(from)} -->|${count}| ${ids.get(to)}`),
    cut && `%% ${cut}`,
  );
}
