// The tables and columns of `schema.rb` and of migrations.
// https://guides.rubyonrails.org/active_record_migrations.html
import { singularize } from "inflection";
import type { SchemaChange } from "../../../graph/wiring.js";
import { joinPath } from "../../bind/file-tree.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf } from "../../bind/values/value.js";
import { detailsOf } from "../../languages/ruby/details.js";
import { callsIn, callsWithin, callTaking, bodiesAround } from "../core/bodies.js";
import { changeSchema } from "../core/data.js";
import { isFlag } from "../core/options.js";
import { lastLineOf } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
import { blockOf, isBare } from "./blocks.js";

const SNAPSHOT = /(?:^|\/)db\/(?:.*\/)?\w*schema\.rb$/;
const DATED = /^((?:.*\/)?db)\/(?:.*\/)?(\d+)_[^/]*$/;
/** What a table's block takes besides the types of columns. */
const NO_COLUMN = /^(?:index|foreign_key|\w+_constraint|remove_(?:index|foreign_key|\w+_constraint)|rename_index|\w+\?)$/;
/** The calls on a table's name, by the call in its block that does the same. */
const AS_IN_BLOCK: Readonly<Record<string, string>> = {
  add_column: "column",
  add_reference: "references",
  add_belongs_to: "references",
  add_timestamps: "timestamps",
  remove_column: "remove",
  remove_columns: "remove_all",
  remove_reference: "remove_references",
  remove_belongs_to: "remove_references",
  remove_timestamps: "remove_timestamps",
  rename_column: "rename",
  change_column: "change",
  change_column_null: "change",
  change_column_default: "change",
  change_column_comment: "change",
  add_index: "index",
};

export function wireMigration(unit: Unit, out: Wirer): void {
  const isSnapshot = SNAPSHOT.test(unit.path);
  const isMigration = (decl: Decl): boolean => decl.kind === "class" && detailsOf(decl).base === "ActiveRecord::Migration";
  if (!isSnapshot && !(unit.path.includes("migrat") && unit.decls.some(isMigration))) return;
  // A snapshot already holds the outcome, which old migrations that were pruned or edited may no longer lead to.
  const isPast = !isSnapshot && isInSnapshot(unit, out);
  const say = (call: Call, change: SchemaChange): void =>
    out.at(call, () =>
      changeSchema(out, isPast ? { ...change, change: "alter", to: undefined } : change, {
        isSnapshot,
        endLine: lastLineOf(call),
      }),
    );
  for (const call of callsWithin(unit.decl(0), out.values)) {
    if (!isBare(call) || bodiesAround(call).some((body) => callTaking(body, out.values)?.name === "down")) continue;
    for (const [at, change] of changesBy(call)) say(at, change);
  }
}

function isInSnapshot({ path }: Unit, out: Wirer): boolean {
  const { files } = out.values.binder;
  const [, folder, version] = DATED.exec(path) ?? [];
  if (!version) return false;
  // Each further database has `NAME_migrate` and `NAME_schema.rb`.
  const [, prefix = ""] = /\/(?!post_)(\w+_)migrate\//.exec(path) ?? [];
  const latest = /\bversion(?::| =>) *([\d_]+)/.exec(files.read(joinPath(folder, `${prefix}schema.rb`)) ?? "")?.[1];
  if (latest) return Number(version) <= Number(latest.replaceAll("_", ""));
  return files.read(joinPath(folder, `${prefix}structure.sql`))?.includes(`('${version}')`) ?? false;
}

function* changesBy(call: Call): Generator<[Call, SchemaChange]> {
  const { name } = call;
  if (!Object.hasOwn(AS_IN_BLOCK, name) && !/^(?:create|change|drop|rename)_\w*(?:table|view)$|^add_foreign_key$/.test(name))
    return;
  const [[first] = [], ...rest] = call.positional.map(constantsOf);
  if (!first) return;
  if (Object.hasOwn(AS_IN_BLOCK, name)) return yield* columnChanges(call, first, AS_IN_BLOCK[name], rest);
  const pair = name.includes("join") ? [first, ...(rest[0] ?? [])] : [];
  const table = pair.length ? (constantsOf(call.argument(undefined, "table_name"))[0] ?? pair.toSorted().join("_")) : first;
  if (name.startsWith("drop")) return yield [call, { change: "drop", table }];
  if (name.startsWith("rename")) return yield [call, { change: "rename", table, to: rest[0]?.[0] }];
  yield [call, { change: name.startsWith("create") ? "create" : "alter", table }];
  const key = call.argument(undefined, "primary_key");
  const hasKey = name === "create_table" && !isFlag(call.argument(undefined, "id"), false) && key?.kind !== "list";
  const implied = hasKey ? [constantsOf(key)[0] ?? "id"] : pair.map((other) => `${singularize(other)}_id`);
  for (const member of implied) yield [call, { change: "create", table, member }];
  const block = blockOf(call);
  for (const inner of block ? callsIn(block, call.values) : []) {
    const { receiver } = inner;
    const isOnTable = receiver.kind === "opaque" && receiver.holder === block!.parameters[0];
    if (isOnTable)
      yield* columnChanges(inner, table, inner.name === "remove" ? "remove_all" : inner.name, inner.positional.map(constantsOf));
  }
}

function* columnChanges(call: Call, table: string, verb: string, args: readonly string[][]): Generator<[Call, SchemaChange]> {
  const [first = [], second = []] = args;
  const isRemoval = verb.startsWith("remove");
  let members = /^(?:column|remove|rename|change\w*|index|virtual|primary_key)$/.test(verb) ? first : args.flat();
  if (verb.endsWith("timestamps")) members = ["created_at", "updated_at"];
  else if (/references$|belongs_to$/.test(verb)) {
    const isPolymorphic =
      call.argument(undefined, "polymorphic") !== undefined && !isFlag(call.argument(undefined, "polymorphic"), false);
    members = members.flatMap((name) => (isPolymorphic ? [`${name}_id`, `${name}_type`] : [`${name}_id`]));
  } else if (NO_COLUMN.test(verb) && verb !== "index") return;
  const change = isRemoval ? "drop" : verb === "rename" ? "rename" : /^(?:change|index)/.test(verb) ? "alter" : "create";
  for (const member of members) yield [call, { change, table, member, to: verb === "rename" ? second[0] : undefined }];
}
