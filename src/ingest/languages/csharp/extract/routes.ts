// The routes of ASP.NET: attributes on controllers, and the `Map…` calls of minimal APIs.
import type { Draft } from "../../../facts/builder.js";
import type { NodeId } from "../../../facts/facts.js";
import { ANY_METHOD, declareRoute, HTTP_METHODS } from "../../../facts/routes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { lowerArgument } from "./calls.js";
import type { CSharpExtractor } from "./extractor.js";
import { attributeName, attributesOf } from "./modifiers.js";
import { simpleNameOf } from "./types.js";

/** A base class's `[Route]` is in another file. As it serves several controllers, it ends with the name of each. */
const INHERITED_PREFIX = "…/[controller]";

interface Mapping {
  readonly attribute: Syntax;
  readonly verbs: readonly string[];
  readonly template: string | undefined;
}

export function lowerActionRoutes(cs: CSharpExtractor, method: Syntax, handler: Draft): void {
  const { tree, facts } = cs;
  if (!handler.name) return;
  const controller = tree.parent(tree.parent(method));
  const mappings = mappingsOf(cs, method);
  // A verb without a template of its own restricts the method's `[Route]`s.
  const bare = mappings.filter(({ template }) => template === undefined);
  const routes = mappings.some(({ verbs }) => !verbs.length) ? mappings.filter((mapping) => !bare.includes(mapping)) : mappings;
  if (!routes.length) return;
  const prefixes = mappingsOf(cs, controller).map(({ template }) => template ?? "");
  const area = [method, controller]
    .flatMap((node) => attributesOf(cs, node))
    .find((other) => attributeName(cs, other) === "Area");
  const tokens: Readonly<Record<string, string | undefined>> = {
    controller: tree.text(tree.field(controller, "name")).replace(/Controller$/, ""),
    action: handler.name.replace(/Async$/, ""),
    area: area ? textOf(cs, argumentsOf(cs, area)[0]) : undefined,
  };
  const expand = (part: string): string =>
    part.replace(/\[(controller|action|area)\]/gi, (whole, token: string) => tokens[token.toLowerCase()] ?? whole);
  for (const { attribute, verbs, template } of routes) {
    const own = verbs.length ? verbs : bare.flatMap((mapping) => mapping.verbs);
    // With no template at all, the action is reached by the conventional route.
    const paths = /^~?\//.test(template ?? "")
      ? [[template!.replace(/^~/, "")]]
      : !prefixes.length && inheritsPrefix(cs, controller, template, tokens.controller!)
        ? [[INHERITED_PREFIX, template ?? ""]]
        : prefixes.length
          ? prefixes.map((prefix) => [prefix, template ?? ""])
          : [[template ?? "[controller]/[action]"]];
    for (const path of paths) {
      for (const verb of own.length ? own : [ANY_METHOD]) {
        const route = { method: verb, path: path.map(expand), start: tree.start(attribute), end: tree.end(attribute) };
        declareRoute(facts, route, () => facts.custom("declaration", [facts.declared(handler)], handler.name, handler.offset));
      }
    }
  }
}

/** Whether the controller has a base that is not the framework's, and the template does not look like a whole path. */
function inheritsPrefix(cs: CSharpExtractor, controller: Syntax, template: string | undefined, name: string): boolean {
  const base = cs.nameOf(simpleNameOf(cs, cs.tree.first(cs.tree.child(controller, "base_list"))));
  if (/^(?:Controller(?:Base)?|ApiController|I[A-Z]\w*|)$/.test(base)) return false;
  if (template === undefined) return base.includes("Api");
  return !/^api\/|\[controller]/i.test(template) && !template.toLowerCase().split("/").includes(name.toLowerCase());
}

function mappingsOf(cs: CSharpExtractor, declaration: Syntax): Mapping[] {
  const { tree } = cs;
  return attributesOf(cs, declaration).flatMap((attribute): Mapping[] => {
    const name = attributeName(cs, attribute);
    const texts = (): string[] => argumentsOf(cs, attribute).map((argument) => textOf(cs, argument));
    if (name === "Route" || name === "RoutePrefix") return [{ attribute, verbs: [], template: texts()[0] ?? "" }];
    if (name === "AcceptVerbs") {
      const route = tree.children(tree.last(attribute)).find((argument) => tree.text(tree.field(argument, "name")) === "Route");
      return [{ attribute, verbs: texts(), template: route ? textOf(cs, route) : undefined }];
    }
    const isVerb = name.startsWith("Http") && HTTP_METHODS.has(name.slice(4).toLowerCase());
    return isVerb ? [{ attribute, verbs: [name.slice(4)], template: texts()[0] }] : [];
  });
}

/** Those of the constructor, without the properties that are set. */
function argumentsOf({ tree }: CSharpExtractor, attribute: Syntax): Syntax[] {
  return tree.children(tree.child(attribute, "attribute_argument_list")).filter((argument) => !tree.child(argument, "="));
}

/** A path that is a constant stands as the constant's name. */
function textOf({ tree }: CSharpExtractor, argument: Syntax): string {
  return tree.text(tree.last(argument)).replace(/^[@$]+(?=")|\s*\+\s*|"/g, "");
}

/** Lowers `app.MapGet("/orders", handler)` as a call and a route. Returns 0 for any other call. */
export function lowerMappedRoute(cs: CSharpExtractor, call: Syntax, callee: NodeId): NodeId {
  const { tree, facts } = cs;
  const written = tree.field(call, "function");
  const name = tree.field(written, "name");
  if (!name || !tree.source.startsWith("Map", tree.start(name)) || !cs.isFresh(name)) return 0;
  const verb = tree.text(name).slice(3);
  const args = tree.children(tree.field(call, "arguments"));
  if (args.length !== (verb === "Methods" ? 3 : 2)) return 0;
  const isAny = verb === "" && tree.text(args[0]).startsWith('"/');
  const verbs =
    verb === "Methods"
      ? (tree.text(args[1]).match(/\b(?:get|post|put|patch|delete|head|options)\b/gi) ?? [ANY_METHOD])
      : isAny
        ? [ANY_METHOD]
        : HTTP_METHODS.has(verb.toLowerCase()) && [verb];
  if (!verbs) return 0;
  const path = [groupPath(cs, tree.field(written, "expression")), textOf(cs, args[0])];
  if (path[0] && path[1] === "/") path.pop();
  const values = args.slice(0, -1).map((argument) => lowerArgument(cs, argument));
  for (const method of verbs) {
    declareRoute(
      facts,
      { method, path, start: tree.start(name), end: tree.end(call) },
      () => (values[args.length - 1] = lowerArgument(cs, args.at(-1)!)),
    );
  }
  return facts.call(callee, values);
}

/** Remembers the prefix of `var orders = app.MapGroup("/orders")`. */
export function noteRouteGroup(cs: CSharpExtractor, variable: string, value: Syntax): void {
  const path = groupPath(cs, value);
  if (path) cs.routeGroups.set(variable, path);
  else cs.routeGroups.delete(variable);
}

function groupPath(cs: CSharpExtractor, receiver: Syntax): string {
  const { tree } = cs;
  let path = "";
  let node = receiver;
  for (; tree.type(node) === "invocation_expression"; node = tree.field(tree.field(node, "function"), "expression")) {
    if (tree.text(simpleNameOf(cs, tree.field(node, "function"))) === "MapGroup")
      path = `/${textOf(cs, tree.first(tree.field(node, "arguments")))}${path}`;
  }
  return (tree.type(node) === "identifier" ? (cs.routeGroups.get(cs.nameOf(node)) ?? "") : "") + path;
}
