// The routes of Spring controllers.
import type { Draft } from "../../facts/builder.js";
import { ANY_METHOD, declareRoute } from "../../facts/routes.js";
import type { Syntax } from "../../syntax/tree.js";
import type { JavaExtractor } from "./extractor.js";

const MAPPING = /^(Request|Get|Post|Put|Patch|Delete)Mapping$/;

export function routePrefixOf(java: JavaExtractor, type: Syntax): string {
  const [mapping] = mappingsOf(java, type);
  return mapping ? pathsOf(java, mapping)[0] : "";
}

export function lowerRoutes(java: JavaExtractor, method: Syntax, handler: Draft): void {
  const { tree, facts } = java;
  for (const mapping of mappingsOf(java, method)) {
    const verb = MAPPING.exec(tree.text(tree.field(mapping, "name")))![1];
    const verbs =
      verb === "Request" ? (tree.text(elementOf(java, mapping, "method")).match(/\b[A-Z]{3,}\b/g) ?? [ANY_METHOD]) : [verb];
    for (const path of pathsOf(java, mapping)) {
      for (const name of verbs) {
        const route = { method: name, path: [java.routePrefix, path], start: tree.start(mapping), end: tree.end(mapping) };
        declareRoute(facts, route, () => facts.standIn(handler.name, handler.offset, facts.declared(handler)));
      }
    }
  }
}

function mappingsOf({ tree }: JavaExtractor, declaration: Syntax): Syntax[] {
  return tree
    .children(tree.child(declaration, "modifiers"))
    .filter((annotation) => MAPPING.test(tree.text(tree.field(annotation, "name"))));
}

function elementOf({ tree }: JavaExtractor, annotation: Syntax, key: string): Syntax {
  return tree.field(
    tree.children(tree.field(annotation, "arguments")).find((pair) => tree.text(tree.field(pair, "key")) === key) ?? 0,
    "value",
  );
}

/** A path that is a constant stands as the constant's name. */
function pathsOf(java: JavaExtractor, mapping: Syntax): string[] {
  const { tree } = java;
  const first = tree.first(tree.field(mapping, "arguments"));
  const value =
    tree.type(first) === "element_value_pair" ? elementOf(java, mapping, "value") || elementOf(java, mapping, "path") : first;
  const paths = tree.type(value) === "element_value_array_initializer" ? tree.children(value) : [value];
  return paths.length ? paths.map((path) => tree.text(path).replace(/["\s]|\+/g, "")) : [""];
}
