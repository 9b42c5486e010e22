// What Drizzle's queries give, for all of its modules. A row has the type of its table's columns, so that its members lead to them.
declare module "drizzle-orm" {
  interface DrizzleTable<C> { $inferSelect: C; $inferInsert: C }
  interface TableMaker {
    <C>(name: string, columns: (types: any) => C, more?: (columns: C) => any): C & DrizzleTable<C>;
    <C>(name: string, columns: C, more?: (columns: C) => any): C & DrizzleTable<C>;
  }
  const pgTable: TableMaker; const mysqlTable: TableMaker; const sqliteTable: TableMaker; const singlestoreTable: TableMaker;
  function pgTableCreator(rename: any): TableMaker; function mysqlTableCreator(rename: any): TableMaker; function sqliteTableCreator(rename: any): TableMaker;
  function pgSchema(name: string): { table: TableMaker }; function mysqlSchema(name: string): { table: TableMaker };
  function alias<T>(table: T, name: string): T;
  type InferSelectModel<T> = T extends DrizzleTable<infer C> ? C : never;
  type InferInsertModel<T> = InferSelectModel<T>;
  interface DrizzleQuery<R> extends Promise<R[]> {
    where(condition: any): this; orderBy(...order: any[]): this; groupBy(...columns: any[]): this; having(condition: any): this;
    limit(count: any): this; offset(count: any): this; for(...lock: any[]): this; $dynamic(): this;
    values(values: any): this; set(values: any): this; onConflictDoNothing(target?: any): this; onConflictDoUpdate(change: any): this;
    returning(): this; returning<F>(fields: F): DrizzleQuery<F>;
    execute(values?: any): Promise<R[]>; all(): R[]; get(): R;
  }
  interface DrizzleSelection<F> extends DrizzleQuery<F> {
    from(source: any): this;
    leftJoin(table: any, on: any): this; rightJoin(table: any, on: any): this; innerJoin(table: any, on: any): this; fullJoin(table: any, on: any): this;
  }
  interface DrizzleOptions<T> { where?: (table: T, operators: any) => any; orderBy?: (table: T, operators: any) => any }
  interface DrizzleFinder<T> {
    findMany(options?: DrizzleOptions<T>): Promise<InferSelectModel<T>[]>;
    findFirst(options?: DrizzleOptions<T>): Promise<InferSelectModel<T>>;
  }
  interface DrizzleDatabase<S> {
    query: { [K in keyof S]: DrizzleFinder<S[K]> };
    select(): { from<C>(table: DrizzleTable<C>): DrizzleQuery<C> }; select<F>(fields: F): DrizzleSelection<F>;
    selectDistinct(): { from<C>(table: DrizzleTable<C>): DrizzleQuery<C> }; selectDistinct<F>(fields: F): DrizzleSelection<F>;
    insert<C>(table: DrizzleTable<C>): DrizzleQuery<C>; update<C>(table: DrizzleTable<C>): DrizzleQuery<C>; delete<C>(table: DrizzleTable<C>): DrizzleQuery<C>;
    transaction<R>(work: (database: this) => R, options?: any): R;
  }
  type NodePgDatabase<S> = DrizzleDatabase<S>; type PostgresJsDatabase<S> = DrizzleDatabase<S>; type NeonHttpDatabase<S> = DrizzleDatabase<S>;
  type MySql2Database<S> = DrizzleDatabase<S>; type LibSQLDatabase<S> = DrizzleDatabase<S>; type BetterSQLite3Database<S> = DrizzleDatabase<S>;
  type DrizzleD1Database<S> = DrizzleDatabase<S>;
  function drizzle<S>(client: any, options: { schema?: S }): DrizzleDatabase<S>;
  function drizzle<S>(options: { schema?: S }): DrizzleDatabase<S>;
}
