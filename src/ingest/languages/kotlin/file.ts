// Lowers a Kotlin file's package and imports, and the class under which Java sees its functions.
import type { Draft } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { lowerFunction, revealBackingFields } from "./declarations.js";
import type { KotlinExtractor } from "./extractor.js";
import { lowerStatement } from "./statements.js";

export function lowerFile(kotlin: KotlinExtractor): void {
  const { tree, facts } = kotlin;
  const header = tree.child(tree.root, "package_header");
  const packageName = tree.children(tree.first(header)).map((part) => kotlin.identifier(part));
  facts.joinNamespace(packageName.join("."));
  revealBackingFields(kotlin, tree.root);
  const functions: Draft[] = [];
  for (const node of tree.children(tree.root)) {
    if (tree.type(node) === "import") lowerImport(kotlin, node);
    else if (tree.type(node) === "function_declaration") functions.push(lowerFunction(kotlin, node));
    else if (node !== header && tree.type(node) !== "file_annotation") lowerStatement(kotlin, node);
  }
  declareFacade(kotlin, functions);
  kotlin.runLastSteps();
}

function lowerImport(kotlin: KotlinExtractor, node: Syntax): void {
  const { tree, facts } = kotlin;
  const path = tree.first(node);
  const parts = tree.first(path) ? tree.children(path) : [path];
  const isWildcard = tree.child(node, "*") !== 0;
  const target = parts.reduce(
    (outer: NodeId, part, i) =>
      kotlin.memberAt(facts.withRole(outer, Role.none), part, isWildcard || i < parts.length - 1 ? Meaning.type : Meaning.any),
    facts.namespace(""),
  );
  facts.withRole(target, Role.import);
  if (isWildcard) facts.wildcard(target);
  else facts.alias(kotlin.identifier(kotlin.after(node, "as") || parts.at(-1)!), target);
}

/** Java calls the functions of `Shop.kt` as static methods of `ShopKt`. */
function declareFacade({ tree, facts }: KotlinExtractor, functions: readonly Draft[]): void {
  const fileName = /(\w+)\.kt$/.exec(facts.path)?.[1];
  if (!functions.length || !fileName || facts.path.startsWith("stub:")) return;
  const annotations = tree.childrenOfType(tree.root, "file_annotation").map((node) => tree.text(node));
  const name = /JvmName\("(\w+)"/.exec(annotations.join())?.[1] ?? `${fileName[0].toUpperCase()}${fileName.slice(1)}Kt`;
  const facade = facts.declare("class", name, 0, { flags: Flag.unlisted | Flag.partial, meaning: Meaning.type });
  facts.inside(facade, () => {
    for (const draft of functions) if (!(draft.flags & Flag.private)) facts.alias(draft.name, facts.declared(draft));
  });
}
