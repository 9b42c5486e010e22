// Lowers Go's packages, imports, functions, types, variables and constants.
import type { Platform } from "../../../config/platform.js";
import { folderOf } from "../../../base/paths.js";
import type { Draft } from "../../facts/builder.js";
import { commentAbove } from "../../facts/comments.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";
import { isBuilt } from "./constraints.js";
import { setDetails } from "./details.js";
import { lowerValues } from "./expressions.js";
import type { GoExtractor } from "./extractor.js";
import { BUILTIN_STUB, FILE_MODE, packageNamespace, usualPackageName } from "./packages.js";
import { lowerBlock, lowerStatement } from "./statements.js";
import { lowerMembers, lowerSignature, lowerType, lowerTypeParameters } from "./types.js";

/** The member through which a value of a named function type is called. */
export const CALL_MEMBER = "()";

export function lowerFile(go: GoExtractor, platform: Platform): void {
  const { tree, facts } = go;
  const clause = tree.child(tree.root, "package_clause");
  facts.joinNamespace(facts.path === BUILTIN_STUB ? "" : packageNamespace(folderOf(facts.path), tree.text(tree.first(clause))));
  facts.file.doc = commentAbove(tree, clause);
  if (!isBuilt(facts.path, facts.text.slice(0, tree.start(clause)), platform)) facts.file.flags = go.fileFlags = Flag.inactive;
  for (const node of tree.children(tree.root)) if (node !== clause) lowerStatement(go, node);
}

export function lowerImports(go: GoExtractor, node: Syntax): void {
  const { tree, facts } = go;
  for (const spec of tree.childrenOfType(tree.child(node, "import_spec_list") || node, "import_spec")) {
    const written = tree.field(spec, "path");
    const path = go.stringAt(written) ?? "";
    const name = tree.text(tree.field(spec, "name"));
    facts.module(path, tree.start(written) + 1, FILE_MODE);
    const target = facts.module(path, UNWRITTEN);
    if (name === ".") facts.wildcard(target);
    else if (name !== "_") setDetails(facts.alias(name || usualPackageName(path), target), { isUnnamed: !name });
  }
}

export function lowerFunction(go: GoExtractor, node: Syntax): void {
  const { tree, facts } = go;
  const name = tree.field(node, "name");
  const body = tree.field(node, "body");
  const receiver = tree.first(tree.field(node, "receiver"));
  const declare = (): void => {
    const draft = go.declareAt(receiver ? "method" : "function", name, node, {
      flags: go.flagsOf(name),
      signature: go.textBefore(node, body),
      doc: commentAbove(tree, node),
    });
    markDeprecated(draft);
    // Nothing can name these, and a package may have many.
    if (!receiver && (draft.name === "init" || draft.name === "_")) draft.flags |= Flag.fileLocal;
    facts.inside(draft, () => {
      lowerTypeParameters(go, node);
      if (receiver)
        go.declareAt("parameter", tree.field(receiver, "name"), receiver, {
          flags: Flag.receiver,
          type: lowerType(go, tree.field(receiver, "type")),
        }).name ||= "_";
      lowerSignature(go, node, draft);
      if (!facts.isInstalled) lowerBlock(go, body);
    });
  };
  if (receiver) facts.inside(declareReceiver(go, tree.field(receiver, "type")), declare);
  else declare();
}

/** A method extends its receiver's type, and names that type's parameters anew. */
function declareReceiver(go: GoExtractor, written: Syntax): Draft {
  const { tree, facts } = go;
  let type = written;
  while (tree.type(type) === "pointer_type" || tree.type(type) === "parenthesized_type") type = tree.first(type);
  const block = go.declareAt("extension", tree.field(type, "type") || type, type, { flags: Flag.unlisted | go.fileFlags });
  facts.inside(block, () => {
    const parameters = tree
      .children(tree.field(type, "type_arguments"))
      .map((parameter) => go.declareAt("type_parameter", parameter, parameter));
    const named = (name: string): NodeId => facts.name(name, UNWRITTEN, Meaning.type);
    block.type = facts.apply(
      named(block.name),
      parameters.map(({ name }) => named(name)),
    );
  });
  return block;
}

/** A function literal. With `name`, it is the value that a variable is declared with, and is a function like any other. */
export function lowerLiteral(go: GoExtractor, node: Syntax, name: Syntax = 0, whole: Syntax = node): NodeId {
  const { tree, facts } = go;
  const body = tree.field(node, "body");
  const draft = go.declareAt(
    name ? "function" : "lambda",
    name,
    whole,
    name ? { flags: go.flagsOf(name), signature: go.textBefore(whole, body), doc: docOf(go, whole) } : {},
  );
  facts.inside(draft, () => {
    lowerSignature(go, node, draft);
    if (!facts.isInstalled) lowerBlock(go, body);
  });
  return facts.declared(draft);
}

export function lowerTypeDeclaration(go: GoExtractor, node: Syntax): void {
  const { tree, facts } = go;
  for (const spec of tree.children(node)) {
    const name = tree.field(spec, "name");
    const written = tree.field(spec, "type");
    const isAlias = tree.type(spec) === "type_alias";
    const kind = isAlias
      ? "type"
      : tree.type(written) === "struct_type"
        ? "struct"
        : tree.type(written) === "interface_type"
          ? "interface"
          : "type";
    const draft = go.declareAt(kind, name, tree.child(node, "(") ? spec : node, {
      flags: (go.flagsOf(name) & ~Flag.sequential) | (kind === "type" && !isAlias ? Flag.distinct : 0),
      meaning: Meaning.value | Meaning.type,
      signature: `type ${go.textBefore(spec, kind === "type" ? 0 : tree.nextToken(tree.firstToken(written)))}`,
      doc: docOf(go, spec),
    });
    markDeprecated(draft);
    facts.inside(draft, () => {
      lowerTypeParameters(go, spec);
      if (kind !== "type") return lowerMembers(go, written, draft);
      const type = lowerType(go, written);
      if (isAlias) draft.type = type;
      else if (tree.type(written) === "function_type") facts.declare("field", CALL_MEMBER, 0, { flags: Flag.unlisted, type });
      else draft.bases = [type];
    });
  }
}

/** `var` and `const`, alone or in a group. */
export function lowerValueDeclaration(go: GoExtractor, node: Syntax): void {
  const { tree } = go;
  const kind = tree.type(node) === "const_declaration" ? "constant" : "variable";
  let previous: Draft | undefined;
  for (const spec of tree.children(tree.child(node, "var_spec_list") || node)) {
    const names = tree.fields(spec, "name").filter((name) => tree.isNamed(name));
    const values = tree.children(tree.field(spec, "value"));
    const drafts = declareValues(go, kind, names, tree.field(spec, "type"), values, spec);
    // A constant with no value repeats the one before it.
    for (const draft of kind === "constant" && !values.length && previous ? drafts : [])
      [draft.type, draft.value] = [previous!.type, previous!.value];
    previous = drafts[0] ?? previous;
  }
}

export function declareValues(
  go: GoExtractor,
  kind: "variable" | "constant",
  names: readonly Syntax[],
  type: Syntax,
  values: readonly Syntax[],
  whole: Syntax,
): Draft[] {
  const { tree, facts } = go;
  if (names.length === 1 && !type && tree.type(values[0] ?? 0) === "func_literal")
    return (lowerLiteral(go, values[0], names[0], whole), []);
  const declare = (name: Syntax): Draft => {
    const draft = go.declareAt(kind, name, whole, { flags: go.flagsOf(name) });
    if (draft.name === "_") draft.flags |= Flag.unlisted | Flag.fileLocal;
    if (!go.isTopLevel) return draft;
    draft.signature = `${kind === "constant" ? "const" : "var"} ${tree.text(whole).slice(0, 200).split("\n", 1)[0]}`;
    draft.doc = docOf(go, whole);
    return draft;
  };
  // A package's variable owns its initialiser, while a local one is not in scope until after it.
  const early = go.isTopLevel ? names.map(declare) : undefined;
  const [written, lowered] = facts.owning(
    early?.[0] ?? facts.owner,
    () => [lowerType(go, type), lowerValues(go, values, names.length)] as const,
  );
  const drafts = early ?? names.map(declare);
  drafts.forEach((draft, i) => ([draft.type, draft.value] = [written, lowered[i] ?? 0]));
  return drafts;
}

/** The comment above a spec, or above the declaration that holds only that spec. */
function docOf({ tree }: GoExtractor, spec: Syntax): string {
  const declaration = tree.parent(spec);
  return (
    commentAbove(tree, spec) ||
    (tree.type(declaration).endsWith("_declaration") && !tree.child(declaration, "(") ? commentAbove(tree, declaration) : "")
  );
}

function markDeprecated(draft: Draft): void {
  if (/^Deprecated:/m.test(draft.doc)) draft.flags |= Flag.deprecated;
}
