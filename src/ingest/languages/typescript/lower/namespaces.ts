// Namespaces and ambient declarations.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { ambientNamespace, NAMESPACE_MEANING } from "../conventions.js";
import { signatureOf } from "./functions.js";
import { moduleAt } from "./imports.js";
import type { Head, Script } from "./script.js";
import { lowerDeclaration, lowerStatements } from "./statements.js";

export function lowerAmbient(script: Script, node: Syntax, head: Head): void {
  const { tree, facts, isAmbient } = script;
  const inner = tree.first(node);
  script.isAmbient = true;
  if (tree.type(inner) === "statement_block") lowerBody(script, facts.declare("namespace", "", tree.start(node)), inner, "");
  else lowerDeclaration(script, inner, head);
  script.isAmbient = isAmbient;
}

export function lowerNamespace(script: Script, node: Syntax, head: Head): void {
  const { tree } = script;
  const name = tree.field(node, "name");
  if (tree.type(name) === "string") return lowerAmbientModule(script, node, head);
  const names: Syntax[] = [];
  for (let part = name; part; part = tree.first(part)) names.unshift(tree.first(part) ? tree.last(part) : part);
  lowerNested(script, node, names, head);
}

/** `namespace A.B {}` is `namespace A { export namespace B {} }`. */
function lowerNested(script: Script, node: Syntax, [at, ...inner]: readonly Syntax[], head: Head): void {
  const { tree, facts } = script;
  const name = tree.text(at);
  const body = tree.field(node, "body");
  const earlier = script.declaredIn(facts.scope, name).find(({ kind }) => kind === "namespace");
  const meaning = NAMESPACE_MEANING | (inner.length || holdsValues(script, body) ? Meaning.value : 0);
  const draft = script.declare("namespace", name, at, head, {
    signature: signatureOf(script, node),
    meaning: earlier ? 0 : meaning,
  });
  if (earlier) {
    draft.ownScope = earlier.ownScope;
    earlier.meaning |= meaning;
  }
  const outer = facts.scopeAt().namespace;
  const joined = outer === undefined ? undefined : outer ? `${outer}.${name}` : name;
  if (!inner.length) return lowerBody(script, draft, body, joined);
  facts.inside(draft, () => {
    if (joined !== undefined) facts.joinNamespace(joined);
    lowerNested(script, node, inner, { outer: head.outer, flags: Flag.exported });
  });
}

function holdsValues({ tree }: Script, body: Syntax): boolean {
  return tree.children(body).some((statement) => {
    const type = tree.type(tree.field(statement, "declaration") || statement);
    return type !== "interface_declaration" && type !== "type_alias_declaration";
  });
}

/** In a module, it adds to another module. In a script, it describes one that has no source. */
function lowerAmbientModule(script: Script, node: Syntax, head: Head): void {
  const { tree } = script;
  const at = tree.field(node, "name");
  const specifier = script.stringAt(at)!;
  const draft = script.declare("namespace", specifier, at, head, { signature: signatureOf(script, node), meaning: 0 });
  script.augmented = script.isModule ? moduleAt(script, at) : 0;
  lowerBody(script, draft, tree.field(node, "body"), script.isModule ? undefined : ambientNamespace(specifier));
  script.augmented = 0;
}

function lowerBody(script: Script, draft: Draft, body: Syntax, joined: string | undefined): void {
  const { facts, isAmbient } = script;
  script.isAmbient ||= facts.path.endsWith(".d.ts") || facts.isInstalled;
  facts.inside(draft, () => {
    if (joined !== undefined && !facts.isInstalled) facts.joinNamespace(joined);
    if (script.augmented) facts.wildcard(script.augmented);
    script.inFrame(undefined, () => lowerStatements(script, body));
  });
  script.isAmbient = isAmbient;
}
