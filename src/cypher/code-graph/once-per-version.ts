// Keeps what a connection has worked out from the graph until the graph changes.
import type { DuckDBConnection } from "@duckdb/node-api";
import type { Graph } from "../../graph/graph.js";

type Work<Source, Result> = (connection: DuckDBConnection, source: Source) => Promise<Result>;

export function oncePerVersion<Source extends { readonly graph: Graph }, Result>(
  work: Work<Source, Result>,
): Work<Source, Result> {
  const results = new WeakMap<DuckDBConnection, { readonly version: number; readonly done: Promise<Result> }>();
  return (connection, source) => {
    const earlier = results.get(connection);
    const { version } = source.graph;
    if (earlier?.version === version) return earlier.done;
    const done = work(connection, source);
    results.set(connection, { version, done });
    done.catch(() => results.delete(connection));
    return done;
  };
}
