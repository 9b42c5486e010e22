// The routes of Flask, FastAPI and Django, and of the frameworks that are written like them.
import type { NodeId } from "../../facts/facts.js";
import { ANY_METHOD, declareRoute, HTTP_METHODS } from "../../facts/routes.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerExpression } from "./expressions.js";
import type { PythonExtractor } from "./extractor.js";
import { keywordArgument, stringAt } from "./literals.js";

const PREFIX_ARGUMENTS: ReadonlyMap<string, string> = new Map([
  ["Blueprint", "url_prefix"],
  ["APIRouter", "prefix"],
]);
const DJANGO_FUNCTIONS: ReadonlySet<string> = new Set(["path", "re_path", "url"]);

export function noteRouter(python: PythonExtractor, name: string, call: Syntax): void {
  const { tree } = python;
  const argument = PREFIX_ARGUMENTS.get(python.lastNameOf(tree.firstToken(call)));
  if (argument) python.routePrefixes.set(name, stringAt(tree, keywordArgument(tree, call, argument)) ?? "");
}

/** `@app.route("/orders", methods=["POST"])` or `@router.post("/orders")`. */
export function lowerRouteDecorator(python: PythonExtractor, call: Syntax, handler: Syntax): void {
  const { tree } = python;
  const verb =
    tree.type(call) === "call" && tree.type(tree.firstToken(call)) === "attribute"
      ? python.lastNameOf(tree.firstToken(call))
      : "";
  if (verb === "route" || verb === "api_route" || verb === "websocket" || HTTP_METHODS.has(verb)) {
    declareOnRouter(python, call, verb.endsWith("route") ? undefined : verb, () => python.nameAt(handler));
  }
}

/** Lowers a call that registers a route, and says whether it was one. */
export function lowerRouteCall(python: PythonExtractor, call: Syntax, name: string, args: readonly Syntax[]): boolean {
  const { tree, facts } = python;
  const isDjango =
    DJANGO_FUNCTIONS.has(name) && tree.type(tree.firstToken(call)) === "identifier" && tree.type(tree.parent(call)) === "list";
  if (!isDjango && name !== "add_url_rule" && name !== "add_api_route") return false;
  const positional = args.filter((argument) => tree.type(argument) !== "keyword_argument");
  const view = keywordArgument(tree, call, "view_func") || positional[name === "add_url_rule" ? 2 : 1];
  const path = stringAt(tree, args[0] ?? 0);
  if (!view || path === undefined || (tree.type(view) === "call" && python.lastNameOf(tree.firstToken(view)) === "include"))
    return false;
  const lowerView = (): NodeId => {
    const isClassView = tree.type(view) === "call" && python.lastNameOf(tree.firstToken(view)) === "as_view";
    if (!isClassView) return lowerExpression(python, view);
    lowerExpression(python, tree.field(view, "arguments"));
    return lowerExpression(python, tree.firstToken(tree.firstToken(view)));
  };
  if (isDjango)
    declareRoute(
      facts,
      { method: ANY_METHOD, path: [path.replace(/^\^|\$$/g, "")], start: tree.start(call), end: tree.end(call) },
      lowerView,
    );
  else if (!declareOnRouter(python, call, undefined, lowerView)) return false;
  facts.call(lowerExpression(python, tree.firstToken(call)));
  for (const argument of args) if (argument !== view && argument !== tree.parent(view)) lowerExpression(python, argument);
  return true;
}

function declareOnRouter(python: PythonExtractor, call: Syntax, verb: string | undefined, handler: () => NodeId): boolean {
  const { tree } = python;
  const path = stringAt(tree, tree.first(tree.field(call, "arguments")));
  const prefix = python.routePrefixes.get(tree.text(tree.firstToken(tree.firstToken(call))));
  // `@mock.patch("a.b")` is no route.
  if (path === undefined || !(path.startsWith("/") || (!path && prefix !== undefined))) return false;
  const listed = tree.children(keywordArgument(tree, call, "methods")).flatMap((method) => stringAt(tree, method) ?? []);
  for (const method of verb ? [verb] : listed.length ? listed : ["GET"]) {
    declareRoute(python.facts, { method, path: [prefix ?? "", path], start: tree.start(call), end: tree.end(call) }, handler);
  }
  return true;
}
