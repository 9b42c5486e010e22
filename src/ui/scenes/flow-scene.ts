// One entry point from end to end: clients, middleware, handler, services, templates and tables, and the tests that cover it.
import { nameOf } from "../../base/paths.js";
import type { SymbolRef } from "../../graph/graph.js";
import { type SymbolRow, symbolRow } from "../../graph/rows.js";
import { startsOf } from "../../retrieve/entry-points.js";
import { chooseTests } from "../../retrieve/impact/tests/choose-tests.js";
import { doubtfulRequests } from "../../retrieve/links.js";
import { count } from "../../retrieve/text.js";
import type { WorkspaceView } from "../../retrieve/view.js";
import type { Row, Scene, SceneEdge, SceneNode, Section } from "../scene.js";
import { MOST_CALLS, type Step, targetsOf, walkFlow } from "./flow-walk.js";
import { fileRow, nodeOf, placeOf, rowOf, section, titleOf } from "./parts.js";

const MOST_PER_COLUMN = 12;

export function flowScene(view: WorkspaceView, entry: SymbolRef, most: number): Scene {
  const { graph } = view;
  const own = symbolRow(graph, entry);
  const isRoute = own.kind === "route";
  const clients = graph
    .referencesTo(entry)
    .filter(({ kind, from }) => ["requests", "triggers", "runs"].includes(kind) && from !== entry && !graph.isTest(from));
  const middleware = isRoute ? targetsOf(graph, entry, "runs") : [];
  const handlers = isRoute ? targetsOf(graph, entry, "handles") : [];
  // The references of an anonymous handler are the route's own.
  const { steps, isCut } = walkFlow(graph, [...handlers, entry], middleware);
  const stepsOf = (role: Step["role"]): Step[] => steps.filter((step) => step.role === role);
  const [services, templates, tables] = [stepsOf("service"), stepsOf("template"), stepsOf("table")];
  const { tests } = chooseTests(view, {
    changes: [{ row: own, seeds: [entry, ...handlers], bindsOverrides: false }],
    files: [],
    otherPaths: [],
  });

  const nodes = new Map<SymbolRef, SceneNode>();
  const edges: SceneEdge[] = [];
  const columns: number[] = [];
  const draw = (symbol: SymbolRef, column: number, detail: string, tone: SceneNode["tone"]): void => {
    if (!nodes.has(symbol) && (columns[column] = (columns[column] ?? 0) + 1) <= MOST_PER_COLUMN)
      nodes.set(symbol, { ...nodeOf(symbolRow(graph, symbol)), column, detail, tone });
  };
  const join = (from: SymbolRef, to: SymbolRef, isDashed = false): void => {
    if (nodes.has(from) && nodes.has(to)) edges.push({ from: nodes.get(from)!.id, to: nodes.get(to)!.id, isDashed });
  };
  draw(entry, 1, own.kind, "focus");
  for (const symbol of [...handlers, ...middleware]) {
    const isHandler = handlers.includes(symbol);
    draw(symbol, 2, isHandler ? "handler" : "middleware", isHandler ? 0 : 3);
    join(entry, symbol, !isHandler);
  }
  // Services share a column, so only those that a handler calls are drawn, and each stands for what it calls in turn.
  const byTarget = new Map(steps.map((step) => [step.symbol, step]));
  const standIn = (symbol: SymbolRef): SymbolRef =>
    byTarget.has(symbol) && nodes.get(symbol)?.column !== 3 ? standIn(byTarget.get(symbol)!.from) : symbol;
  for (const { symbol, role, users, depth, marks } of steps) {
    if (role === "service" && depth > 1) continue;
    if (role === "service") draw(symbol, 3, nameOf(graph.fileOf(symbol).path), 0);
    // What only a handler uses stands beside it, or its line would cross the services.
    else
      draw(symbol, [...users].some((user) => byTarget.has(user)) ? 4 : 3, [role, ...marks].join(", "), role === "table" ? 2 : 1);
    for (const from of new Set([...users].map(standIn))) join(from, symbol, !users.has(from) || marks.has("indirect"));
  }
  // A template that the flow renders may also link back to it.
  for (const from of new Set(clients.map((client) => client.from).filter((from) => !nodes.has(from)))) {
    draw(from, 0, "client", 5);
    join(from, entry);
  }
  const used = [...columns.keys()].filter((column) => columns[column]);

  const symbolRows = (symbols: readonly SymbolRef[]): Row[] => symbols.map((symbol) => rowOf(symbolRow(graph, symbol)));
  const stepRow = ({ symbol, users, marks }: Step): Row => ({
    ...rowOf(symbolRow(graph, symbol), ...marks),
    detail: `from ${[...users].map((user) => titleOf(symbolRow(graph, user))).join(", ")}`,
  });
  const doubtful = isRoute ? doubtfulRequests(graph, entry).length : 0;
  return {
    title: titleOf(own),
    kind: "flow",
    crumbs: [
      { text: "entry points", place: { view: "entries", id: "" } },
      { text: titleOf(own), place: { view: "flow", id: own.id } },
    ],
    facts: [`${own.file}:${own.line}`, ...startsOf(graph, entry).map(({ kind, name }) => `${kind} ${name}`)],
    notes: view.notes.on([entry, ...handlers]),
    sections: [
      section(
        "Clients",
        clients.map(({ from, line, confidence }) => {
          const row = { ...symbolRow(graph, from), line };
          return { ...rowOf(row, confidence !== "exact" && confidence), place: placeOf(row, line) };
        }),
        clients.length,
        doubtful ? `${count(doubtful, "more request")} may mean this route or another.` : undefined,
      ),
      section("Middleware", symbolRows(middleware)),
      isRoute && !handlers.length ? unnamedHandler(own) : section("Handler", symbolRows(isRoute ? handlers : [entry])),
      section(
        "Services",
        services.map(stepRow),
        services.length,
        isCut ? `Calls are followed ${MOST_CALLS} deep, and these lead further.` : undefined,
      ),
      section("Templates", templates.map(stepRow)),
      section("Tables", tables.map(stepRow)),
      section(
        "Tests",
        tests
          .slice(0, most)
          .map(({ file, isCertain, reason }) => ({ ...fileRow(file), marks: isCertain ? [] : ["possibly"], detail: reason() })),
        tests.length,
        tests.length ? undefined : "No test is known to reach it.",
      ),
    ],
    nodes: [...nodes.values()].map((node) => ({ ...node, column: used.indexOf(node.column!) })),
    edges,
    caption: `From clients on the left to templates and tables on the right. Dashes are middleware, or a way through other code, which the panel lists.${columns.some((amount) => amount > MOST_PER_COLUMN) ? ` A column keeps to ${MOST_PER_COLUMN}.` : ""}`,
  };
}

function unnamedHandler(route: SymbolRow): Section {
  const row = { ...rowOf(route), text: "Where the route is written", node: undefined };
  return section(
    "Handler",
    [row],
    1,
    "No named function of the workspace handles it. Its handler is written in place, is a library's, or is not known.",
  );
}
