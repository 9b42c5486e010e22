// Lowers `import`, `export`, `part` and `part of`.
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import type { Draft } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../facts/facts.js";
import type { Syntax } from "../../syntax/tree.js";
import { type DartDetails, setDetails } from "./details.js";
import { type DartExtractor, PARTS } from "./extractor.js";

export function lowerDirectives(dart: DartExtractor): void {
  const { tree } = dart;
  const prefixes = new Map<string, Draft>();
  for (const node of tree.children(tree.root)) {
    const type = tree.type(node);
    if (type === "import_or_export") lowerImport(dart, tree.last(node), prefixes);
    else if (type === "part_directive") lowerPart(dart, tree.child(node, "uri"));
    else if (type === "part_of_directive") lowerUri(dart, tree.child(node, "uri"));
  }
}

function uriAt({ tree }: DartExtractor, node: Syntax): string {
  return tree.text(node).replace(/^r?["']+|["']+$/g, "");
}

function lowerUri(dart: DartExtractor, node: Syntax): NodeId {
  return node && dart.facts.module(uriAt(dart, node), dart.tree.start(node));
}

/** Of a conditional import, names come from the first library, and the others are only imported. */
function lowerImport(dart: DartExtractor, directive: Syntax, prefixes: Map<string, Draft>): void {
  const { tree, facts } = dart;
  const node = tree.child(directive, "import_specification") || directive;
  const uris = tree.child(node, "configurable_uri") || node;
  const library = lowerUri(dart, tree.child(uris, "uri"));
  for (const other of tree.childrenOfType(uris, "configuration_uri")) lowerUri(dart, tree.child(other, "uri"));
  const combinators = tree.childrenOfType(node, "combinator").map((combinator) => dart.tokens(combinator));
  const taken: Partial<DartDetails> = {};
  for (const [word, ...tokens] of combinators) {
    const written = tokens.filter((token) => tree.isNamed(token));
    const names = written.map((name) => tree.text(name));
    if (tree.type(word) === "show") {
      for (const name of written) facts.withRole(dart.memberAt(library, name, Meaning.any), Role.import);
      taken.shown = taken.shown?.filter((name) => names.includes(name)) ?? names;
    } else taken.hidden = [...(taken.hidden ?? []), ...names];
  }
  const prefix = tree.text(tree.child(node, "identifier"));
  if (!prefix) return void setDetails(facts.wildcard(library, tree.type(node) === "library_export" ? Flag.exported : 0), taken);
  // Several imports may share a prefix.
  if (!prefixes.has(prefix)) prefixes.set(prefix, facts.declare("namespace", prefix, 0, { flags: Flag.unlisted }));
  facts.inside(prefixes.get(prefix)!, () => setDetails(facts.wildcard(library, Flag.exported), taken));
}

/** A part may know its library by name alone, so the library says which parts are its own. */
function lowerPart(dart: DartExtractor, uri: Syntax): void {
  const { facts } = dart;
  setDetails(facts.wildcard(lowerUri(dart, uri), Flag.exported), { isPart: true });
  facts.inside(facts.declare("namespace", PARTS, 0, { flags: Flag.unlisted }), () => {
    facts.joinNamespace(PARTS);
    facts.declare("constant", joinPath(folderOf(facts.path), uriAt(dart, uri)), 0, { flags: Flag.unlisted });
  });
}
