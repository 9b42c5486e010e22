// What a statement does to the schema: the tables, views and columns that it creates, alters, renames or drops.
import type { SchemaChange } from "../../../graph/wiring.js";
import { after, nameOf, split, type Token, wordSet } from "./tokens.js";

export interface WrittenChange extends SchemaChange {
  readonly start: number;
  readonly end: number;
}

const OPTIONS = wordSet("or replace alter global local unique unlogged virtual materialized foreign clustered nonclustered");
const CONDITIONS = wordSet("if not exists only concurrently");
const BEFORE_COLUMN = wordSet("column if not exists");
const CONSTRAINTS = wordSet("constraint primary foreign unique check exclude like fulltext spatial");

export function changesOf(tokens: readonly Token[]): WrittenChange[] {
  const verb = tokens[0].word;
  const [object, ...more] = after(tokens.slice(1), OPTIONS);
  const rest = after(more, CONDITIONS);
  const isTable = object?.word === "table" || object?.word === "view";
  const whole = (change: SchemaChange): WrittenChange => ({ ...change, start: rest[0].start, end: tokens.at(-1)!.end });
  if (verb === "create" && object?.word === "index") return mentionsAfter("on", rest);
  const table = nameOf(rest[0]);
  if (!isTable || !table) return [];
  if (verb === "drop") return split(rest).flatMap(([name]) => changeAt(name, "drop"));
  if (verb === "rename")
    return split(rest).flatMap(([name, , to]) =>
      nameOf(to) ? [{ ...whole({ change: "rename", table: nameOf(name) ?? "" }), to: nameOf(to) }] : [],
    );
  if (verb === "alter") {
    const actions = split(rest.slice(1)).map((action, index, all) => withVerb(action, all[index - 1]));
    return [whole({ change: "alter", table }), ...actions.flatMap((action) => alterations(table, action))];
  }
  const listed = rest[1]?.sort === "group" ? split(rest[1].inner) : undefined;
  const columns = listed ? listed.flatMap((column) => definition(table, column)) : resultsOf(table, rest);
  const isFilled = rest.some(({ word, inner }) => word === "select" || inner[0]?.word === "select");
  // A message may start like a statement.
  if (!columns.length && !isFilled && rest[1]?.word !== "using") return [];
  return [whole({ change: "create", table }), ...columns];
}

/** SQL Server says `ADD` once for several columns. */
function withVerb(action: Token[], previous: Token[] | undefined): Token[] {
  const isVerb = ["add", "drop", "alter", "modify", "change", "rename"].includes(action[0].word);
  if (!isVerb && previous && ["add", "drop"].includes(previous[0].word) && action[1]?.word !== "=") action.unshift(previous[0]);
  return action;
}

function alterations(table: string, [{ word: verb }, ...more]: readonly Token[]): WrittenChange[] {
  const rest = after(more, BEFORE_COLUMN);
  const [first, second, third] = rest;
  if (!first) return [];
  if (verb === "add")
    return (first.sort === "group" ? split(first.inner) : [rest]).flatMap((column) => definition(table, column));
  if (verb === "rename" && (first.word === "to" || first.word === "as")) return renaming(table, undefined, second);
  if (more[0].word !== "column" && (CONSTRAINTS.has(first.word) || first.word === "index" || first.word === "key")) return [];
  if (verb === "rename") return second?.word === "to" ? renaming(table, nameOf(first), third) : renaming(table, undefined, first);
  if (verb === "change" && nameOf(first) !== nameOf(second)) return renaming(table, nameOf(first), second);
  if (verb === "drop") return changeAt(first, "drop", table);
  return ["alter", "modify", "change"].includes(verb) ? changeAt(first, "alter", table) : [];
}

function renaming(table: string, member: string | undefined, name: Token | undefined): WrittenChange[] {
  const to = nameOf(name);
  return to ? [{ change: "rename", table, member, to, start: name!.start, end: name!.end }] : [];
}

/** A column or a constraint, and what it refers to. */
function definition(table: string, tokens: readonly Token[]): WrittenChange[] {
  const [first] = tokens;
  const listed = tokens.slice(1, 3).find(({ sort }) => sort === "group");
  // `KEY by_name (name)` is an index, and `key varchar(20)` a column.
  const isIndex = (first.word === "key" || first.word === "index") && listed?.inner[0]?.sort === "name";
  const own = isIndex || CONSTRAINTS.has(first.word) ? [] : changeAt(first, "create", table);
  return [...own.map((change) => ({ ...change, end: tokens.at(-1)!.end })), ...mentionsAfter("references", tokens)];
}

/** The table after a word, and the columns in the parentheses after that. */
function mentionsAfter(word: string, tokens: readonly Token[]): WrittenChange[] {
  const at = tokens.findIndex((token) => token.word === word);
  const [name, ...rest] = at < 0 ? [] : after(tokens.slice(at + 1), CONDITIONS);
  const table = nameOf(name);
  if (!table) return [];
  const listed = rest[rest[0]?.word === "using" ? 2 : 0]?.inner ?? [];
  return [...changeAt(name, "alter"), ...split(listed).flatMap(([column]) => changeAt(column, "alter", table))];
}

/** The columns of a view, or of a table that a query fills. */
function resultsOf(table: string, tokens: readonly Token[]): WrittenChange[] {
  const start = tokens.findIndex(({ word }) => word === "select");
  const [results = []] = start < 0 ? [] : split(tokens.slice(start + 1), ({ word }) => word === "from");
  return split(results).flatMap((result) => {
    const last = result.at(-1)!;
    return nameOf(last) === "*" || last.word === "end" || result.at(-2)?.sort === "sign" ? [] : changeAt(last, "create", table);
  });
}

/** With `table`, the name is a column's. */
function changeAt(name: Token, change: SchemaChange["change"], table?: string): WrittenChange[] {
  const own = nameOf(name);
  return own ? [{ change, table: table ?? own, member: table && own, start: name.start, end: name.end }] : [];
}
