// Lowers Scala's packages, imports and exports.
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { setDetails } from "./details.js";
import type { ScalaExtractor } from "./extractor.js";
import { TERM } from "./marks.js";
import { lowerStatement } from "./statements.js";
import { baseTypesOf, lowerType } from "./types.js";

const SELECTORS = /^(?:namespace_|as_renamed|arrow_renamed)/;

export function lowerFile(scala: ScalaExtractor): void {
  scala.facts.joinNamespace("");
  lowerPackageMembers(scala, scala.tree.first(scala.tree.root));
}

/** Each clause opens a scope, since `package a; package b` sees the members of `a` and `package a.b` does not. */
function lowerPackageMembers(scala: ScalaExtractor, first: Syntax): void {
  const { tree, facts } = scala;
  for (let node = first; node; node = tree.next(node)) {
    const type = tree.type(node);
    if (type !== "package_clause" && type !== "package_object") {
      lowerStatement(scala, node);
      continue;
    }
    const name = tree.field(node, "name");
    const parts = (tree.first(name) ? tree.children(name) : [name]).map((part) => scala.identifier(part));
    const namespace = [facts.scopeAt().namespace, ...parts].filter(Boolean).join(".");
    const body = tree.field(node, "body");
    const takesRest = !body && type === "package_clause";
    // A package has what its package object inherits.
    const bases = baseTypesOf(scala, tree.field(node, "extend")).map((base) => lowerType(scala, base));
    facts.inside(scala.declareAt("namespace", 0, node), () => {
      facts.joinNamespace(namespace);
      for (const base of bases) facts.wildcard(base, Flag.exported);
      lowerPackageMembers(scala, takesRest ? tree.next(node) : tree.first(body));
    });
    if (takesRest) return;
  }
}

/** An import is in force from where it stands. An export adds members. */
export function lowerImport(scala: ScalaExtractor, node: Syntax): void {
  const { tree, facts } = scala;
  const flags = tree.type(node) === "export_declaration" ? Flag.exported : Flag.sequential;
  let path = 0;
  for (const part of tree.children(node)) {
    if (tree.type(tree.nextToken(part)) === ".") {
      const isRoot = tree.text(part) === "_root_";
      const step = path ? scala.memberAt(path, part, TERM) : tree.text(part) === "this" ? facts.this() : scala.nameAt(part, TERM);
      facts.withRole(step, Role.none);
      path = isRoot ? facts.namespace("") : step;
    } else {
      lowerSelectors(scala, path, tree.type(part) === "namespace_selectors" ? tree.children(part) : [part], flags);
      path = 0;
    }
  }
}

function lowerSelectors(scala: ScalaExtractor, path: NodeId, selectors: readonly Syntax[], flags: number): void {
  const { tree, facts } = scala;
  const renamed: string[] = [];
  for (const selector of selectors) {
    if (tree.type(selector) === "namespace_wildcard") {
      if (tree.text(selector) !== "given")
        setDetails(facts.wildcard(facts.withRole(path, Role.import), flags), { hidden: [...renamed] });
      continue;
    }
    const isRenamed = SELECTORS.test(tree.type(selector));
    const name = isRenamed ? tree.field(selector, "name") : selector;
    const alias = isRenamed ? tree.field(selector, "alias") : selector;
    if (isRenamed) renamed.push(scala.identifier(name));
    if (tree.type(alias) === "wildcard") continue;
    const target = path ? scala.memberAt(path, name, Meaning.any) : scala.nameAt(name, Meaning.any);
    facts.alias(scala.identifier(alias), facts.withRole(target, Role.import), flags);
  }
}
