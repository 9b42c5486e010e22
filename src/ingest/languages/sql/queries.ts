// Which tables and columns a query reads and writes. It needs no schema: a name that may be a column is given with the tables
// in its scope, and linking keeps those that exist.
import { schemaOf, after, nameOf, split, type Token, wordSet } from "./tokens.js";

export interface Access {
  readonly access: "reads" | "writes";
  /** The first of these that has the column is meant. */
  readonly tables: readonly string[];
  /** For each table, the schema that it is written with or "". Missing where none has one. */
  readonly databases?: readonly string[];
  /** Empty for the table itself. A language of objects, such as JPQL, leads on through relations. */
  readonly path: readonly string[];
  /** Set where it takes every column without naming them. */
  readonly isWhole?: boolean;
  readonly start: number;
}

/** The table that a fragment is about. */
export const OWN_TABLE = "";

interface Source {
  /** Missing for a subquery, a function or a gap. */
  readonly table?: string;
  readonly database?: string;
  readonly path: readonly string[];
  readonly alias: string;
}

interface Scope {
  readonly sources: Source[];
  /** The names that `WITH` gives anywhere in the statement. */
  readonly temporary: Set<string>;
  readonly outer?: Scope;
}

interface Clause {
  readonly word: string;
  readonly tokens: Token[];
}

export const QUERY_WORDS = wordSet("select insert update delete with merge replace");
const CLAUSE_WORDS = wordSet(
  "select insert update delete merge into from join using on set where group order having values returning output limit offset window",
);
const SET_OPERATORS = wordSet("union intersect except");
const RESERVED = wordSet(
  "all and any array as asc between by case collate conflict cross current_date current_time current_timestamp default desc " +
    "distinct do duplicate else end escape exists fetch filter full ilike in inner interval is lateral left like matched natural " +
    "new not nothing only or outer over partition right some then top when with",
);
const BEFORE_TABLE = wordSet("only lateral fetch ignore or replace rollback abort fail low_priority");
/** The rows that a statement is about to write, or has written. */
const OWN_ROWS = ["excluded", "inserted", "deleted"];

// No database joins more, and each column is set beside all of them.
const MAX_SOURCES = 64;

export class QueryReader {
  readonly accesses: Access[] = [];

  read(tokens: readonly Token[], outer?: Scope): void {
    const scope: Scope = { sources: [], temporary: outer?.temporary ?? new Set(), outer };
    const rest = tokens[0]?.word === "with" ? this.readTemporaries(tokens, scope) : tokens;
    const clauses = clausesOf(rest, "");
    const verb = clauses.find(({ word }) => word)?.word;
    if (verb === "insert" || rest[0]?.word === "replace") return this.readInsert(rest, scope);
    for (const part of split(rest, ({ word }) => SET_OPERATORS.has(word)))
      this.readClauses(clausesOf(part, ""), { ...scope, sources: [] });
  }

  /** A part of a query on OWN_TABLE, which goes by `name`. It starts within the clause `word`. */
  readFragment(tokens: readonly Token[], word: "where" | "set", name: string = ""): void {
    const own: Source = { table: OWN_TABLE, path: [], alias: name.toLowerCase() };
    this.readClauses(clausesOf(tokens, word), { sources: [own], temporary: new Set() }, own);
  }

  /** Returns the statement after them. */
  private readTemporaries(tokens: readonly Token[], scope: Scope): readonly Token[] {
    let name = "";
    for (let at = 1; at < tokens.length; at++) {
      const token = tokens[at];
      if (QUERY_WORDS.has(token.word)) return tokens.slice(at);
      if (token.sort === "name" && (at === 1 || [",", "recursive"].includes(tokens[at - 1].word)))
        name = token.parts[0].toLowerCase();
      if (!isQuery(token)) continue;
      // Unless it is recursive, its own query means the table of that name.
      if (tokens[1].word === "recursive") scope.temporary.add(name);
      this.read(token.inner, scope);
      scope.temporary.add(name);
    }
    return [];
  }

  private readInsert(tokens: readonly Token[], scope: Scope): void {
    const [name, ...more] = after(
      tokens.slice(1).filter(({ word }, index) => word !== "into" || index > 3),
      BEFORE_TABLE,
    );
    if (!name) return;
    const table = nameOf(name);
    const [alias, rest] = more[0]?.word === "as" ? [nameOf(more[1]), more.slice(2)] : [table, more];
    const target: Source = { table, database: schemaOf(name), path: [], alias: alias?.toLowerCase() ?? "" };
    const listed = rest[0]?.sort === "group" && !isQuery(rest[0]) ? rest[0].inner : undefined;
    const isWhole = listed ? listed.some(({ sort }) => sort === "gap") : rest[0]?.word !== "set";
    this.add("writes", [target], [], name, isWhole);
    for (const column of listed ?? []) this.write(column, target);
    const isTail = ({ word }: Token, at: number): boolean =>
      word === "returning" || word === "set" || (word === "on" && ["conflict", "duplicate"].includes(rest[at + 1]?.word));
    const tail = rest.some(isTail) ? rest.findIndex(isTail) : rest.length;
    this.read(rest.slice(listed ? 1 : 0, tail), scope);
    // After a conflict, `UPDATE` names no table.
    const clauses = clausesOf(rest.slice(tail), "").map((clause) =>
      clause.word === "update" ? { ...clause, word: "set" } : clause,
    );
    this.readClauses(clauses, { ...scope, sources: [target] }, target);
  }

  private readClauses(clauses: readonly Clause[], scope: Scope, given?: Source): void {
    const verb = clauses.find(({ word }) => word)?.word;
    const named = new Map<Source, Token>();
    const isSource = ({ word, tokens }: Clause): boolean =>
      ["from", "join", "update"].includes(word) ||
      (word === "using" && (tokens[0]?.sort !== "group" || isQuery(tokens[0]))) ||
      (verb === "merge" && (word === "into" || word === "merge"));
    for (const clause of clauses.filter(isSource))
      for (const item of split(clause.tokens)) this.addSource(after(item, BEFORE_TABLE), scope, named);
    const isChange = verb === "update" || verb === "delete" || verb === "merge";
    // `UPDATE o … FROM orders o` and `DELETE o FROM orders o` name their table by its alias.
    const first = verb === "delete" ? nameOf(clauses.find(({ word }) => word)!.tokens[0]) : scope.sources[0]?.table;
    const aliased = isChange
      ? scope.sources.findLast(({ alias, table }) => alias === first?.toLowerCase() && table !== first)
      : undefined;
    const target = given ?? aliased ?? (isChange ? scope.sources[0] : undefined);
    for (const [source, token] of named) this.add(source === target ? "writes" : "reads", [source], [], token);
    const results = new Set<string>();
    for (const clause of clauses) {
      const { word, tokens } = clause;
      if (isSource(clause) || word === "into" || word === "delete") continue;
      if (word === "set" && target) for (const item of split(tokens)) this.readAssignment(item, scope, target);
      else if (word === "insert" && target) for (const column of tokens[0]?.inner ?? []) this.write(column, target);
      else this.readExpression(tokens, scope, results, word === "order");
    }
  }

  private addSource(tokens: readonly Token[], scope: Scope, named: Map<Source, Token>): void {
    const [first, second] = tokens;
    if (!first || scope.sources.length === MAX_SOURCES) return;
    const isFunction = first.sort === "name" && second?.sort === "group";
    const aliasToken = tokens.slice(isFunction ? 2 : 1).find(({ word }) => word !== "as");
    const written = aliasToken && !RESERVED.has(aliasToken.word) ? nameOf(aliasToken) : undefined;
    const alias = (written ?? nameOf(first) ?? "").toLowerCase();
    const holder = first.parts.length > 1 ? sourceNamed(first.parts[0], scope) : undefined;
    if (first.sort === "group" && !isQuery(first)) return this.readClauses(clausesOf(first.inner, "from"), scope);
    if (first.sort === "group") this.read(first.inner, { ...scope, sources: [], outer: scope.outer });
    else if (isFunction) this.readExpression(second.inner, scope);
    const isTable = first.sort === "name" && !isFunction && !scope.temporary.has(first.parts.join(".").toLowerCase());
    const source: Source = holder
      ? { table: holder.table, path: [...holder.path, ...first.parts.slice(1)], alias }
      : { table: isTable ? nameOf(first) : undefined, database: schemaOf(first), path: [], alias };
    scope.sources.push(source);
    named.set(source, first);
  }

  private readAssignment(tokens: readonly Token[], scope: Scope, target: Source): void {
    const sign = tokens.findIndex(({ word }) => word[0] === "=");
    const left = tokens[sign - 1] as Token | undefined;
    for (const column of !left ? [] : left.sort === "group" ? left.inner : [left])
      this.write(column, (column.parts.length > 1 ? sourceNamed(column.parts[0], scope) : undefined) ?? target);
    if (tokens.length === 1 && tokens[0].sort === "gap") this.add("writes", [target], [], tokens[0], true);
    this.readExpression(tokens.slice(sign + 1), scope);
  }

  private write(column: Token, target: Source): void {
    if (column.sort === "name") this.add("writes", [target], column.parts.slice(-1), column);
  }

  /** `results` gathers the names that the query gives to its results, which only `ORDER BY` prefers to columns. */
  private readExpression(
    tokens: readonly Token[],
    scope: Scope,
    results = new Set<string>(),
    seesResults: boolean = false,
  ): void {
    tokens.forEach((token, at) => {
      const before = tokens[at - 1] as Token | undefined;
      if (isQuery(token)) return this.read(token.inner, scope);
      if (token.sort === "group") {
        if (token.inner.length !== 1 || token.inner[0].word !== "*") this.readExpression(token.inner, scope);
        return;
      }
      if (token.word === "*" && (!before || before.word === "," || before.word === "distinct"))
        for (const source of scope.sources) this.add("reads", [source], [], token, true);
      const next = tokens[at + 1] as Token | undefined;
      if (token.sort !== "name" || isKeyword(token) || next?.sort === "group" || next?.sort === "text") return;
      if (before && (before.word === "as" || endsValue(before))) results.add(token.parts[0]);
      else if (!seesResults || !results.has(token.parts.join("."))) this.readColumn(token, scope);
    });
  }

  private readColumn(token: Token, scope: Scope): void {
    const { parts } = token;
    if (parts.length === 1) {
      const sources: Source[] = [];
      // What a subquery or a gap supplies is not known, so it hides the scopes around it.
      for (let at: Scope | undefined = scope; at && sources.every(({ table }) => table !== undefined); at = at.outer)
        sources.push(...at.sources.filter(({ path }) => !path.length));
      return this.add("reads", sources, parts, token);
    }
    const isOwnRow = OWN_ROWS.includes(parts[0].toLowerCase());
    const at = parts.findIndex((part, index) => index < parts.length - 1 && sourceNamed(part, scope));
    // A fragment may name any table that the rest of its query joins.
    const isFragment = scope.sources[0]?.table === OWN_TABLE;
    const source =
      at >= 0
        ? sourceNamed(parts[at], scope)
        : isFragment && !isOwnRow
          ? { table: parts.at(-2), path: [], alias: "" }
          : undefined;
    const path = parts.slice(at >= 0 ? at + 1 : -1);
    if (source) this.add("reads", [source], path[0] === "*" ? [] : path, token, path[0] === "*");
  }

  private add(
    access: Access["access"],
    sources: readonly Source[],
    path: readonly string[],
    { start }: Token,
    isWhole = false,
  ): void {
    const tables = sources.flatMap(({ table }) => table ?? []);
    if (!tables.length) return;
    const databases = sources.flatMap(({ table, database = "" }) => (table === undefined ? [] : database));
    const more = { ...(isWhole && { isWhole }), ...(databases.some(Boolean) && { databases }) };
    this.accesses.push({ access, tables, path: [...sources[0].path, ...path], start, ...more });
  }
}

function clausesOf(tokens: readonly Token[], first: string): Clause[] {
  const clauses: Clause[] = [{ word: first, tokens: [] }];
  tokens.forEach((token, at) => {
    const { word } = token;
    const next = tokens[at + 1]?.word ?? "";
    // Some of these words are also names of columns.
    const isName = next[0] === "=" || next === "," || ((word === "group" || word === "order") && next !== "by");
    if (CLAUSE_WORDS.has(word) && !isName) clauses.push({ word, tokens: [] });
    else if (word === "when" && (next === "matched" || tokens[at + 2]?.word === "matched")) clauses.push({ word, tokens: [] });
    else clauses.at(-1)!.tokens.push(token);
  });
  return clauses;
}

function sourceNamed(name: string, scope: Scope | undefined): Source | undefined {
  const wanted = name.toLowerCase();
  return scope && name ? (scope.sources.findLast(({ alias }) => alias === wanted) ?? sourceNamed(name, scope.outer)) : undefined;
}

function isQuery({ sort, inner }: Token): boolean {
  const [first, second] = inner;
  return (
    sort === "group" &&
    first !== undefined &&
    QUERY_WORDS.has(first.word) &&
    (first.word !== "replace" || second?.sort !== "group")
  );
}

const isKeyword = ({ word }: Token): boolean =>
  RESERVED.has(word) || (CLAUSE_WORDS.has(word) && word !== "output" && word !== "offset");

/** A name right after a value is an alias or a unit. */
function endsValue(token: Token): boolean {
  return token.word === "end" || token.sort === "text" || (token.sort === "name" && !isKeyword(token) && token.word !== "key");
}
