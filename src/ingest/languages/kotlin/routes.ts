// The routes of Spring controllers. They are read from the text, since the grammar may cut an annotation's arguments off.
import type { Draft } from "../../facts/builder.js";
import { ANY_METHOD, declareRoute } from "../../facts/routes.js";
import type { Syntax } from "../../syntax/tree.js";
import type { KotlinExtractor } from "./extractor.js";

const MAPPING = /@(?:[\w.]+\.)?(Request|Get|Post|Put|Patch|Delete)Mapping\b(?:\(((?:"[^"]*"|\([^()]*\)|[^"()])*)\))?/y;
const PATHS = /(?:^\s*|\b(?:value|path)\s*=\s*)(?:(?:\[|arrayOf\()((?:"[^"]*"|[^"\])])*)|("[^"]*"|[\w.]+(?=\s*(?:,|$))))/;

interface Mapping {
  readonly verbs: readonly string[];
  readonly paths: readonly string[];
  readonly start: number;
  readonly end: number;
}

export function routePrefixOf(kotlin: KotlinExtractor, type: Syntax): string {
  return mappingsOf(kotlin, type)[0]?.paths[0] ?? "";
}

export function lowerRoutes(kotlin: KotlinExtractor, method: Syntax, handler: Draft): void {
  const { facts } = kotlin;
  for (const { verbs, paths, start, end } of mappingsOf(kotlin, method)) {
    for (const route of paths.flatMap((path) =>
      verbs.map((verb) => ({ method: verb, path: [kotlin.routePrefix, path], start, end })),
    ))
      declareRoute(facts, route, () => facts.standIn(handler.name, handler.offset, facts.declared(handler)));
  }
}

/** A path that is a constant stands as the constant's name. */
function mappingsOf({ tree }: KotlinExtractor, declaration: Syntax): Mapping[] {
  return tree.childrenOfType(tree.child(declaration, "modifiers"), "annotation").flatMap((annotation) => {
    const start = (MAPPING.lastIndex = tree.start(annotation));
    const [whole, verb, args = ""] = MAPPING.exec(tree.source) ?? [];
    if (!whole) return [];
    const [, several, one] = PATHS.exec(args) ?? [];
    const paths = (several ?? one ?? "").match(/"[^"]*"|[\w.]+/g)?.map((path) => path.replaceAll('"', "")) ?? [""];
    const methods = /\bmethod\s*=\s*(?:\[[^\]]*|arrayOf\([^)]*)/.exec(args)?.[0].match(/\b[A-Z]{3,}\b/g);
    return { verbs: verb === "Request" ? (methods ?? [ANY_METHOD]) : [verb], paths, start, end: start + whole.length };
  });
}
