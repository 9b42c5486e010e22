// Scores routes against the table that an application's own router printed: a list of { method, path, file, line }.
import { mean } from "#dist/harness/metrics.js";

/** Routers add these by themselves. */
const UNSCORED_METHODS = new Set(["HEAD", "OPTIONS"]);
const PARAMETERS = [/\(\?P?<\w+>[^)]*\)/g, /<[^>]*>/g, /\{[^}]*\}/g, /\[\[?[^\]]*\]\]?/g, /(?::\w+|\*\w*)\??/g];
const QUERY = `MATCH (route:Route {is_test: false}) OPTIONAL MATCH (route)-[:HANDLES]->(handler)
  RETURN route.name, handler.file, handler.line ORDER BY route.id, handler.id`;

export async function scoreRoutes(workspace, table) {
  const handlersByName = new Map();
  for (let offset = 0, isCut = true; isCut;) {
    const { rows, truncated } = await workspace.json("query_graph", { query: QUERY, limit: 10_000, offset });
    for (const [name, file, line] of rows) handlersByName.set(name, [...(handlersByName.get(name) ?? []), `${file}:${line}`]);
    [offset, isCut] = [offset + rows.length, truncated && rows.length > 0];
  }
  const isScored = ({ method }) => !UNSCORED_METHODS.has(method);
  const shown = [...handlersByName].map(([name, handlers]) => ({ ...routeNamed(name), handlers })).filter(isScored);
  const real = table.filter(isScored).map(({ method, path, file, line }) => {
    const route = routeNamed(`${method} ${path}`);
    const fits = (other) =>
      (method === "ANY" || method === other.method) && other.shapes.some((shape) => route.shapes.includes(shape));
    return { ...route, handler: file && `${file}:${line}`, found: shown.filter(fits) };
  });
  const right = new Set(real.flatMap(({ found }) => found));
  const handled = real.filter(({ handler, found }) => handler && found.length);
  const isHandledRightly = ({ handler, found }) => found.some(({ handlers }) => handlers.includes(handler));
  return {
    size: `${real.length} routes`,
    scores: {
      "route precision": shown.length && right.size / shown.length,
      "route recall": mean(real.map(({ found }) => Number(found.length > 0))),
      ...(handled.length && { handlers: mean(handled.map((route) => Number(isHandledRightly(route)))) }),
    },
    misses: [
      ...shown.filter((route) => !right.has(route)).map(({ name }) => `not the router's: ${name}`),
      ...real.filter(({ found }) => !found.length).map(({ name }) => `not shown: ${name}`),
      ...handled.filter((route) => !isHandledRightly(route)).map(({ name, handler }) => `not led to ${handler}: ${name}`),
    ],
  };
}

function routeNamed(name) {
  const [, method, path] = /^(\S+) ?(.*)$/s.exec(name);
  const plain = PARAMETERS.reduce((text, parameter) => text.replace(parameter, "\0"), path.replace("(.:format)", ""));
  return { name, method, shapes: withAndWithout(plain).map((shape) => shape.replace(/\/$/, "")) };
}

/** `/top(/:length)` is two paths. */
function withAndWithout(path) {
  const [, before, optional, after] = /^(.*)\(([^()]*)\)(.*)$/s.exec(path) ?? [];
  return optional === undefined ? [path] : [before + after, before + optional + after].flatMap(withAndWithout);
}
