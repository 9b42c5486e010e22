// What each method of a query does to its table and its columns. https://laravel.com/docs/queries
import type { Call } from "../../../bind/values/call.js";
import { constantsOf, flatten, optionsOf, type Value } from "../../../bind/values/value.js";
import { snake } from "../../../languages/php/laravel/spellings.js";
import { type Access, query, queryField, queryFragment, type Subject } from "../../core/data.js";
import type { Wirer } from "../../core/wirer.js";
import { settingOf } from "./classes.js";

/** A call on a query, with what it is about. */
export interface Step {
  readonly call: Call;
  readonly subject: Subject;
  readonly isInferred: boolean;
  readonly out: Wirer;
}

export interface Method {
  readonly names: RegExp;
  readonly read: (step: Step) => void;
  /** Set where it runs the query, so that what follows is on its result. */
  readonly isLast?: boolean;
  readonly writes?: boolean;
}

const CONDITION =
  /^(?:(?:or)?(?:[wW]here|[hH]aving)(?:Not)?(?:In|Null|Between|Date|Time|Day|Month|Year|Like|Any|All|None|FullText|Json\w+|Integer\w+)?|orderBy(?:Desc)?|latest|oldest)$/;
const DYNAMIC_WHERE = /^(?:or)?[wW]here(?=[A-Z])/;

/** The first that fits counts. */
const METHODS: readonly Method[] = [
  { names: CONDITION, read: (step) => readColumns(step, [step.call.argument(0)]) },
  { names: /^(?:select|addSelect|groupBy|(?:or)?[wW]hereColumn)$/, read: (step) => readColumns(step, step.call.positional) },
  {
    names: /^(?:(?:or)?(?:[wW]here|[hH]aving)|select|orderBy|groupBy)Raw$/,
    read: ({ call, subject, out }) => queryFragment(out, subject, call.argument(0)),
  },
  {
    names: DYNAMIC_WHERE,
    read: (step) =>
      touch(
        step,
        "reads",
        step.call.name
          .replace(DYNAMIC_WHERE, "")
          .split(/(?:And|Or)(?=[A-Z])/)
          .map(snake),
      ),
  },
  { names: /^(?:left|right|cross)?[jJ]oin$/, read: join },
  {
    names: /^(?:get|all|first|firstOrFail|firstWhere|value|sum|min|max|avg)$/,
    read: (step) => fetch(step, [step.call.argument(0)]),
    isLast: true,
  },
  { names: /^pluck$/, read: (step) => fetch(step, step.call.positional), isLast: true },
  {
    names:
      /^(?:firstOr(?:New)?|find(?:Many|Or(?:Fail|New)?)?|sole|(?:simpleP|cursorP|p)aginate|cursor|(?:lazy|chunk|each)(?:ById)?|exists|doesntExist|count)$/,
    read: (step) => fetch(step, []),
    isLast: true,
  },
  {
    names:
      /^(?:update(?:OrFail|Quietly|OrCreate|OrInsert)?|(?:forceC|c)reate(?:Quietly|One|Many|OrFirst)?|firstOrCreate|insert(?:GetId|OrIgnore|Using)?|upsert|(?:forceF|f)ill)$/,
    read: writeRecords,
    writes: true,
  },
  { names: /^(?:in|de)crement$/, read: (step) => write(step, constantsOf(step.call.argument(0))), writes: true },
  { names: /^(?:save(?:OrFail|Quietly|Many)?|push)$/, read: (step) => write(step, [], true), writes: true },
  {
    names: /^(?:delete(?:OrFail|Quietly)?|destroy|forceDelete|restore|truncate|touch)$/,
    read: (step) => write(step, []),
    writes: true,
  },
];
const ANY_METHOD = new RegExp(METHODS.map(({ names }) => names.source).join("|"));

export function queryMethod(name: string): Method | undefined {
  return ANY_METHOD.test(name) ? METHODS.find(({ names }) => names.test(name)) : undefined;
}

export const keysOf = (record: Value | undefined): readonly string[] => (record?.kind === "fields" ? record.keys() : []);

function touch({ subject, isInferred, out }: Step, access: Access, columns: readonly string[]): void {
  for (const written of columns) {
    const [column, table] = written
      .split(/ as |->/i)[0]
      .split(".")
      .toReversed();
    if (column !== "*") queryField(out, access, table ? { table } : subject, column, isInferred);
  }
}

/** Each is a name, a record of conditions, raw SQL, or a list of those or of conditions. */
function readColumns(step: Step, given: readonly (Value | undefined)[]): void {
  const items = given
    .flatMap((value) => (value ? optionsOf(value) : []))
    .flatMap((value) => (value.kind === "list" ? value.items() : value));
  for (const item of items.map((one) => (one.kind === "list" ? one.items()[0] : one))) {
    touch(step, "reads", [...constantsOf(item), ...(/elect$/.test(step.call.name) ? [] : keysOf(item))]);
    if (item?.kind === "opaque" && item.origin?.name === "raw") queryFragment(step.out, step.subject, item.origin.argument(0));
  }
}

function fetch(step: Step, columns: readonly (Value | undefined)[]): void {
  query(step.out, "reads", step.subject, [], { isInferred: step.isInferred });
  readColumns(step, columns);
}

function join(step: Step): void {
  const [tables, ...columns] = step.call.positional.map(constantsOf);
  for (const table of tables ?? []) query(step.out, "reads", { table: table.split(" ")[0] });
  touch(
    step,
    "reads",
    columns.flat().filter((column) => column.includes(".")),
  );
}

function write(step: Step, columns: readonly string[], isWhole: boolean = false): void {
  query(step.out, "writes", step.subject, [], { isWhole, isInferred: step.isInferred });
  touch(step, "writes", columns);
}

function writeRecords(step: Step): void {
  const { call, subject, out } = step;
  const { name } = call;
  const hasMatch = /Or(?:Create|Insert|First)$/.test(name);
  const records = [call.argument(0), hasMatch ? call.argument(1) : undefined].flatMap((value) => flatten(value));
  const known = records.map((record) =>
    record.kind === "opaque" && record.origin?.name === "only" ? record.origin.positional.flatMap(constantsOf) : keysOf(record),
  );
  const isPartial = records.some((record, index) => record.kind !== "fields" && !known[index].length);
  // Where the record is not known, mass assignment sets only what the model lists.
  const isGuarded = isPartial && /^(?:fill|update|create)$/.test(name) && typeof subject === "object" && "unit" in subject;
  const fillable = isGuarded ? settingOf(subject, "fillable", out.values).flatMap(({ value }) => constantsOf(value)) : [];
  const isWhole = isPartial && !fillable.length;
  // Filling a model writes nothing to the table yet.
  if (name.endsWith("ill") && !isWhole) touch(step, "writes", known.flat());
  else write(step, known.flat(), isWhole);
  touch({ ...step, isInferred: true }, "writes", fillable);
  if (hasMatch) readColumns(step, [call.argument(0)]);
}
