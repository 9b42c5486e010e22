// Reads a text of SQL: it finds each statement, also in a routine's body or where no semicolon ends the one before.
import { type Access, QUERY_WORDS, QueryReader } from "./queries.js";
import { changesOf, type WrittenChange } from "./schema.js";
import { schemaOf, after, nameOf, split, statementsOf, type Token, wordSet } from "./tokens.js";

export interface Sql {
  readonly accesses: readonly Access[];
  readonly changes: readonly WrittenChange[];
}

const SCHEMA_WORDS = wordSet("create alter drop rename");
const OBJECTS = wordSet("table view index materialized");
/** After these, a verb names an event or a right, or goes on with the same statement. */
const NO_START_AFTER = wordSet("on for do key after before or of grant revoke ,");
const BEFORE_TRUNCATED = wordSet("truncate table only");
const MAX_BODY_DEPTH = 2;

/** `offset` is added to every position. */
export function readSql(text: string, offset: number = 0): Sql {
  const reader = new QueryReader();
  const changes: WrittenChange[] = [];
  let used: string | undefined;
  const read = (start: number, end: number, depth: number): void => {
    for (const tokens of statementsOf(text.slice(start - offset, end - offset), start).flatMap(separated)) {
      const verb = tokens[0].word;
      if (verb === "use") used = nameOf(tokens[1]);
      if (SCHEMA_WORDS.has(verb)) for (const change of inDatabases(changesOf(tokens), tokens, used)) changes.push(change);
      if (verb === "truncate") readTruncation(tokens, reader.accesses);
      const first = QUERY_WORDS.has(verb)
        ? 0
        : tokens.findIndex(({ word, inner }) => word === "select" || inner[0]?.word === "select");
      if (first >= 0)
        reader.read(tokens[first - 1]?.word === "as" || !first ? tokens.slice(first) : withTemporaries(tokens, first));
      for (const body of depth < MAX_BODY_DEPTH && (verb === "create" || verb === "do") ? tokens : []) {
        const quote = body.sort === "text" ? /^\$\w*\$/.exec(text.slice(body.start - offset, body.end - offset))?.[0] : undefined;
        if (quote) read(body.start + quote.length, body.end - quote.length, depth + 1);
      }
    }
  };
  read(offset, offset + text.length, 0);
  return { accesses: reader.accesses, changes };
}

/** A condition, an order or a join, or with `set` a list of assignments. See `QueryReader.readFragment`. */
export function readFragment(text: string, clause: "where" | "set", name?: string): readonly Access[] {
  const reader = new QueryReader();
  for (const tokens of statementsOf(text)) reader.readFragment(tokens, clause, name);
  return reader.accesses;
}

/** A table lies in the schema that the statement first writes it with, or else in the database that is in use. */
function inDatabases(changes: readonly WrittenChange[], tokens: readonly Token[], used: string | undefined): WrittenChange[] {
  const names = [...tokens, ...tokens.flatMap(({ inner }) => inner.filter((_, at) => inner[at - 1]?.word === "references"))];
  const schemas = new Map(names.toReversed().map((token) => [nameOf(token), schemaOf(token)]));
  return changes.map((change) => ({ ...change, database: schemas.get(change.table) ?? used }));
}

function withTemporaries(tokens: readonly Token[], first: number): readonly Token[] {
  const start = tokens.findIndex(({ word }, at) => word === "with" && tokens[at - 1]?.word === "as");
  return tokens.slice(start >= 0 && start < first ? start : first);
}

function readTruncation(tokens: readonly Token[], accesses: Access[]): void {
  for (const [name] of split(after(tokens, BEFORE_TRUNCATED)))
    if (nameOf(name)) accesses.push({ access: "writes", tables: [nameOf(name)!], path: [], start: name.start });
}

function separated(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [];
  let isOpen = false;
  tokens.forEach((token, at) => {
    const { word } = token;
    const next = tokens[at + 1] as Token | undefined;
    const isChange = ["insert", "update", "delete", "truncate"].includes(word) && next?.sort === "name";
    const starts =
      word === "create" ||
      (SCHEMA_WORDS.has(word) && OBJECTS.has(next?.word ?? "") && (next!.word !== "index" || !at)) ||
      (isChange && !isOpen && !NO_START_AFTER.has(tokens[at - 1]?.word));
    if (starts || !at) statements.push([]);
    statements.at(-1)!.push(token);
    // `WITH` waits for its statement, and `MERGE` holds several verbs.
    if (starts || !at) isOpen = word === "with" || word === "merge";
    else if (isChange && statements.at(-1)![0].word === "with") isOpen = false;
  });
  return statements;
}
