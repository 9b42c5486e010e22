// What a module exports, by `export` and by assigning to `exports` and `module.exports`.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { Hidden, Operator } from "../conventions.js";
import { setDetails } from "../details.js";
import { lowerExpression } from "./expressions.js";
import { isFunction } from "./functions.js";
import { isExportsObject } from "./holders.js";
import { importedMember, lowerEntity, lowerRequired, moduleAt } from "./imports.js";
import { documentedType } from "./jsdoc-types.js";
import { define, type Holder, newObject, objectLiteralIn } from "./members.js";
import { lowerObject } from "./objects.js";
import { alone, type Head, type Script } from "./script.js";
import { lowerDeclaration } from "./statements.js";

const EXPORT_ONLY = Flag.exported | Flag.exportOnly;

export class ExportTable {
  /** The file's own names that are exported by some other statement than their declaration. */
  readonly locals = new Set<string>();
  /** The aliases that export a name under that same name. */
  readonly unrenamed = new Map<string, Draft>();
  /** The variables that were set to `module.exports`. */
  readonly variables = new Set<Draft>();
  /** The object literal that `module.exports` is. */
  literal: Draft | undefined = undefined;
  /** Whether anything is assigned to `exports.name`. */
  hasNamed: boolean = false;
  hasWildcard: boolean = false;
}

export function lowerExport(script: Script, node: Syntax): void {
  const { tree, facts } = script;
  const head = alone(node, Flag.exported);
  const declaration = tree.field(node, "declaration");
  if (declaration && !tree.child(node, "default")) return void lowerDeclaration(script, declaration, head);
  if (declaration) return lowerDefaultDeclaration(script, declaration, node);
  if (tree.field(node, "value")) return exportAs(script, "default", tree.child(node, "default"), head, tree.field(node, "value"));
  if (tree.child(node, "=")) return exportWhole(script, node, head, tree.first(node));
  const module = moduleAt(script, tree.field(node, "source"));
  const renamed = tree.child(node, "namespace_export");
  if (renamed) facts.alias(script.keyAt(tree.first(renamed)) || "default", module, EXPORT_ONLY);
  else if (tree.child(node, "*")) exportAll(script, module);
  for (const specifier of tree.children(tree.child(node, "export_clause"))) {
    const name = tree.field(specifier, "name");
    const exported = script.keyAt(tree.field(specifier, "alias") || name);
    if (module) script.register(facts.alias(exported, importedMember(script, module, name), EXPORT_ONLY));
    else exportLocal(script, exported, tree.text(name), facts.withRole(script.nameAt(name, Meaning.any), Role.import));
  }
}

function lowerDefaultDeclaration(script: Script, declaration: Syntax, statement: Syntax): void {
  const { tree, facts } = script;
  const name = tree.text(tree.field(declaration, "name")) || "default";
  lowerDeclaration(script, declaration, alone(statement));
  // Each overload repeats the `export default`.
  if (!script.declaredIn(facts.scope, "default").some(({ kind }) => kind === "alias"))
    exportLocal(script, "default", name, facts.name(name, UNWRITTEN, Meaning.any));
}

/** Exports are declared at the top of the file, from however deep in a wrapper they are assigned. */
function exportScope({ facts }: Script): number {
  return facts.scopeAt().kind === "module" ? facts.scope : 0;
}

function declareExport(script: Script, name: string, value: NodeId): Draft {
  return script.register(script.facts.declare("alias", name, 0, { value, flags: EXPORT_ONLY, scope: exportScope(script) }));
}

export function exportLocal(script: Script, exported: string, local: string, value: NodeId): void {
  const alias = declareExport(script, exported, value);
  if (script.facts.scope) return;
  script.exports.locals.add(local);
  if (exported === local) script.exports.unrenamed.set(local, alias);
}

export function exportAll(script: Script, source: NodeId): void {
  script.facts.declare("wildcard", "*", 0, { value: source, flags: Flag.exported, scope: exportScope(script) });
  script.exports.hasWildcard = true;
}

/** Exports an expression under a name. A name or an import is passed on, and anything else is a new symbol. */
export function exportAs(
  script: Script,
  name: string,
  at: Syntax,
  head: Head,
  written: Syntax,
  whole: Syntax = head.outer,
): void {
  const { tree } = script;
  const value = script.bare(written);
  script.exports.hasNamed ||= name !== Hidden.exports;
  const path = script.pathAt(value);
  if (path && !path.startsWith("this")) return exportLocal(script, name, path, lowerEntity(script, value));
  const required = lowerRequired(script, value);
  if (required !== undefined) return void declareExport(script, name, required);
  // Nothing else tells a default export from those of other files.
  const isWhole = name === Hidden.exports;
  const ownName = (name === "default" || isWhole) && isDefinition(script, value) ? tree.field(value, "name") : 0;
  const shown = tree.text(ownName) || (isWhole ? "exports" : name);
  const draft = define(script, {
    kind: "constant",
    name: shown,
    at: ownName || at,
    head: { outer: head.outer, flags: EXPORT_ONLY },
    whole,
    value: written,
    scope: exportScope(script),
  });
  if (shown !== name) declareExport(script, name, script.facts.declared(draft, Meaning.any));
}

function isDefinition(script: Script, node: Syntax): boolean {
  return isFunction(script, node) || script.tree.type(node) === "class";
}

/** `module.exports = value`, `export = value` */
export function exportWhole(script: Script, whole: Syntax, head: Head, value: Syntax): void {
  const { facts, exports } = script;
  if (isExportsObject(script, value)) return;
  const literal = objectLiteralIn(script, value);
  if (literal) {
    const holder = newObject(script, literal, facts.file, true, Flag.exported);
    exports.literal = holder.draft;
    script.lowered[literal] = lowerObject(script, literal, holder);
    facts.cast(lowerExpression(script, value), documentedType(script, head.outer) ?? 0);
    declareExport(script, Hidden.exports, facts.declared(holder.draft));
  } else exportAs(script, Hidden.exports, whole, head, value, whole);
}

/** Notes a name that is the value of a key, which is exported if the object is `module.exports`. */
export function exportValueOf(script: Script, holder: Holder, value: Syntax): void {
  if (holder.draft === script.exports.literal && !script.tree.first(value)) script.exports.locals.add(script.tree.text(value));
}

/** Marks the declarations that other statements export, unless that would put one in the place of another export. */
export function finishExports(script: Script): void {
  const { locals, unrenamed, hasNamed, hasWildcard } = script.exports;
  for (const name of locals) {
    const all = script.declaredIn(0, name);
    const own = all.filter(({ flags }) => !(flags & Flag.exportOnly));
    const alias = unrenamed.get(name);
    if (!own.length || own.some(({ kind }) => kind === "alias")) continue;
    if (!alias && (hasWildcard || own.length < all.length)) continue;
    for (const draft of own) setDetails(draft, { forwards: false }).flags |= Flag.exported;
    if (alias) alias.flags &= ~Flag.exported;
  }
  const [whole] = script.declaredIn(0, Hidden.exports);
  if (!whole) return;
  if (hasNamed || hasWildcard) setDetails(whole, { hasNamedExports: true });
  exportAll(script, script.facts.custom(Operator.assignedExports, []));
}
