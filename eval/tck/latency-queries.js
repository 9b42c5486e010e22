// The Cypher queries that the benchmark times on django, with the most milliseconds that each may take.
export const LATENCY_QUERIES = [
  { name: "one hop", targetMs: 15, query: "MATCH (a)-[:CALLS]->(b:Function {name: 'get_object_or_404'}) RETURN a.id" },
  {
    name: "dead code",
    targetMs: 150,
    query: "MATCH (f:Function|Method) WHERE f.usage = 'unused' RETURN f.id ORDER BY f.id",
  },
  { name: "five hops", targetMs: 150, query: "MATCH (a)-[:CALLS*1..5]->(b:Function {name: 'force_str'}) RETURN DISTINCT a.id" },
];
