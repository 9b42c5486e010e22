// Lowers declarations, wherever they stand: variables, fields, typedefs, and the way to functions, records and namespaces.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { Custom } from "../marks.js";
import { Sort } from "../prepare/tokens.js";
import { type Declarator, declaredType, isConst, readDeclarator, recordQualifiers } from "./declarators.js";
import { lowerArguments, lowerExpression, lowerValue } from "./expressions.js";
import { lowerFunction } from "./functions.js";
import { lowerInitializer } from "./initializers.js";
import { lowerRecord } from "./records.js";
import {
  inQualifiers,
  linkageOf,
  lowerNamespace,
  lowerTemplateParameters,
  lowerUsing,
  NO_TEMPLATES,
  type Templates,
} from "./scopes.js";
import type { Source } from "./source.js";
import { lowerStatement } from "./statements.js";
import { lowerName, lowerTemplateArgument, lowerType, RECORDS } from "./types.js";

const ACCESS_FLAGS: Readonly<Record<string, number>> = { public: 0, private: Flag.private, protected: Flag.protected };
const TEXT_VALUES = new Set(["string_literal", "concatenated_string", "identifier", "qualified_identifier", "binary_expression"]);
const TEXT_TYPE = /char|string/i;
const TYPE_MEANING = Meaning.value | Meaning.type;

export function lowerDeclarations(source: Source, parent: Syntax): void {
  const { tree, outside } = source;
  for (let node = tree.first(parent); node; node = tree.next(node)) {
    outside.catchUp(source.start(node));
    if (!lowerDeclaration(source, node)) lowerStatement(source, node);
  }
  if (parent) outside.catchUp(source.end(parent));
}

/** Returns false if the node is no declaration. */
export function lowerDeclaration(source: Source, node: Syntax, templates: Templates = NO_TEMPLATES): boolean {
  const { tree } = source;
  const type = tree.type(node);
  switch (type) {
    case "function_definition":
    case "declaration":
    case "field_declaration":
      lowerDeclarators(source, node, templates);
      break;
    case "type_definition":
      lowerTypedef(source, node);
      break;
    case "struct_specifier":
    case "union_specifier":
    case "class_specifier":
    case "enum_specifier":
      lowerLoneRecord(source, node, templates);
      break;
    case "template_declaration":
      lowerDeclaration(source, tree.last(node), {
        lists: [...templates.lists, tree.field(node, "parameters")],
        whole: templates.whole || node,
      });
      break;
    case "alias_declaration":
    case "concept_definition":
      lowerAlias(source, node, templates);
      break;
    case "friend_declaration":
      if (tree.type(tree.last(node)) === "function_definition") lowerDeclaration(source, tree.last(node), templates);
      else if (!templates.whole && tree.type(tree.last(node)) !== "declaration") lowerName(source, tree.last(node), Meaning.type);
      break;
    case "namespace_definition":
      lowerNamespace(source, node);
      break;
    case "using_declaration":
    case "namespace_alias_definition":
      lowerUsing(source, node);
      break;
    case "linkage_specification":
      lowerDeclarations(source, tree.field(node, "body"));
      break;
    case "access_specifier":
      source.access = ACCESS_FLAGS[source.word(node)] ?? 0;
      break;
    default:
      return type === "template_instantiation";
  }
  return true;
}

export function hasSpecifier({ tree }: Source, node: Syntax, keyword: string): boolean {
  for (let child = tree.first(node); child; child = tree.next(child)) {
    const type = tree.type(child);
    if ((type === "storage_class_specifier" || type === "type_qualifier") && tree.type(tree.firstToken(child)) === keyword)
      return true;
  }
  return false;
}

/** A record with no declarator: a definition, a forward declaration, or an anonymous member. */
function lowerLoneRecord(source: Source, node: Syntax, templates: Templates): void {
  const { tree, facts } = source;
  const body = tree.field(node, "body");
  const name = tree.field(node, "name");
  if (body && !name && facts.scopeAt().kind === "type" && tree.type(node) !== "enum_specifier") lowerDeclarations(source, body);
  else if (body) lowerRecord(source, node, templates);
  else if (templates.whole && tree.type(name) === "type_identifier" && facts.scopeAt().kind === "module") {
    // A template that is only ever specialised has no other declaration, and default arguments are written here.
    const draft = source.declare("struct", source.word(name), name, templates.whole, 0, {
      flags: Flag.prototype | linkageOf(source, false),
    });
    facts.inside(draft, () => lowerTemplateParameters(source, templates.lists.at(-1)!));
  } else if (!templates.whole && tree.type(name) === "type_identifier") {
    // Hundreds of headers may announce one struct. That makes no symbol, but it does say that the name is the workspace's.
    facts.declare("struct", source.word(name), source.start(name), {
      flags: Flag.prototype | Flag.unlisted | Flag.fileLocal,
      meaning: 0,
    });
    source.name(name, Meaning.type);
  }
}

function lowerDeclarators(source: Source, node: Syntax, templates: Templates): void {
  const { tree } = source;
  const written = tree.field(node, "type");
  const all = tree.fields(node, "declarator");
  const isRecord = RECORDS.has(tree.type(written));
  if (!all.length) return isRecord ? lowerLoneRecord(source, written, templates) : undefined;
  let base = isRecord && tree.field(written, "body") ? lowerType(source, written) : undefined;
  for (const outermost of all) {
    const declarator = readDeclarator(source, outermost);
    if (!declarator.name) continue;
    if (declarator.function && !isConstruction(source, node, declarator))
      lowerFunction(source, { node, outermost, declarator, templates, base });
    else if (tree.type(node) === "function_definition") lowerStatement(source, tree.field(node, "body"));
    else {
      const lowerBase = (): NodeId => (base ??= lowerType(source, written));
      if (source.isInCode && !hasSpecifier(source, node, "extern")) lowerLocal(source, node, outermost, declarator, lowerBase());
      else lowerVariable(source, node, outermost, declarator, templates, lowerBase);
    }
  }
}

/** In a function, `Lock guard(mutex);` reads like a prototype, and is a variable. */
function isConstruction(source: Source, node: Syntax, { function: called }: Declarator): boolean {
  const { tree } = source;
  if (!source.isCpp || !source.isInCode || tree.type(node) !== "declaration" || hasSpecifier(source, node, "extern"))
    return false;
  return source.word(tree.field(node, "type")) !== "void" && tree.first(tree.field(called, "parameters")) !== 0;
}

/** Declares a function's variable. `implied` is the value of one that has no initialiser of its own. */
export function lowerLocal(
  source: Source,
  node: Syntax,
  outermost: Syntax,
  declarator: Declarator,
  base: NodeId,
  implied: NodeId = 0,
): void {
  const { tree, facts } = source;
  const written = tree.field(node, "type");
  const value = declarator.value || (implied ? 0 : tree.field(node, "value"));
  const declare = (name: Syntax, type: NodeId, initial: NodeId): Draft => {
    const options = { flags: Flag.sequential, type, value: initial };
    const variable = facts.declare("variable", source.word(name), source.start(name), options);
    recordQualifiers(source, variable, node, declarator.reference);
    source.locals.push(variable.name);
    return variable;
  };
  if (tree.type(written) === "placeholder_type_specifier" || /^(?:auto|__auto_type)$/.test(source.word(written))) {
    const isEnclosed = tree.type(value) === "argument_list" || tree.type(value) === "initializer_list";
    const initial = implied || (isEnclosed ? (lowerArguments(source, value)[0] ?? 0) : lowerValue(source, value));
    if (source.token(value || node).sort === Sort.string) source.texts.add(source.word(declarator.name));
    if (tree.type(declarator.name) !== "structured_binding_declarator") declare(declarator.name, 0, initial);
    else tree.children(declarator.name).forEach((name, i) => declare(name, 0, facts.pick(initial, i)));
    return;
  }
  const type = declaredType(source, outermost, base, declarator.function);
  const variable = declare(declarator.name, type, 0);
  if (declarator.function) {
    const given = tree
      .children(tree.field(declarator.function, "parameters"))
      .map((argument) => lowerMisreadArgument(source, argument));
    construct(source, type, given, declarator.name);
  } else if (!implied && !initializeText(source, variable, node, value)) initialize(source, type, value, declarator, outermost);
}

/** Gives a constant text its value. Returns false for any other variable, which a pointer to it may change unseen. */
function initializeText(source: Source, variable: Draft, node: Syntax, value: Syntax): boolean {
  const { tree } = source;
  if (!TEXT_VALUES.has(tree.type(value)) || !(isConst(source, node) || hasSpecifier(source, node, "constexpr"))) return false;
  if (!source.tokensOf(tree.field(node, "type") || node).some(({ text }) => TEXT_TYPE.test(text))) return false;
  variable.value = lowerValue(source, value);
  source.texts.add(variable.name);
  return true;
}

function lowerMisreadArgument(source: Source, parameter: Syntax): NodeId {
  const { tree, facts } = source;
  const declarator = tree.field(parameter, "declarator");
  if (tree.type(declarator) !== "abstract_function_declarator") {
    if (!declarator) return lowerName(source, tree.field(parameter, "type"), Meaning.value);
    source.outside.lowerTokens(source.tokensOf(parameter));
    return 0;
  }
  const given = tree.children(tree.field(declarator, "parameters")).map((argument) => lowerMisreadArgument(source, argument));
  return facts.call(lowerName(source, tree.field(parameter, "type"), Meaning.value), given);
}

function construct(source: Source, type: NodeId, given: readonly NodeId[], name: Syntax): void {
  if (type) source.facts.custom(Custom.construct, [type, ...given], source.word(name), source.place(name));
}

function initialize(source: Source, type: NodeId, value: Syntax, { name, reference }: Declarator, outermost: Syntax): void {
  const { tree } = source;
  if (tree.type(value) === "argument_list") construct(source, type, lowerArguments(source, value), name);
  else if (value) {
    const items = lowerInitializer(source, value, type);
    if (items && source.isCpp && !reference) construct(source, type, items, name);
  } else if (source.isCpp && outermost === name && source.isInCode) construct(source, type, [], name);
}

function lowerVariable(
  source: Source,
  node: Syntax,
  outermost: Syntax,
  declarator: Declarator,
  templates: Templates,
  base: () => NodeId,
): void {
  const { tree, facts } = source;
  inQualifiers(source, declarator.name, templates, (written, own) => {
    const value = declarator.value || tree.field(node, "default_value");
    const isMember = facts.scopeAt().kind === "type";
    const isStatic = hasSpecifier(source, node, "static");
    const isExtern = hasSpecifier(source, node, "extern");
    const isFixed =
      hasSpecifier(source, node, "constexpr") ||
      (isConst(source, node) && !/pointer/.test(tree.type(tree.field(outermost, "declarator") || outermost)));
    let flags = source.isInCode ? Flag.unlisted | Flag.fileLocal : linkageOf(source, isStatic);
    if (isStatic) flags |= Flag.static;
    if (!value && (isExtern || (isStatic && isMember))) flags |= Flag.prototype;
    const isConstant = isFixed && (!isMember || isStatic || facts.scopeOwner().kind === "extension");
    const kind = isConstant ? "constant" : isMember ? "field" : "variable";
    const name = tree.type(written) === "template_function" ? tree.field(written, "name") : written;
    const isShort = value && source.end(value) - source.start(value) < 80 && tree.type(value) !== "initializer_list";
    const draft = source.declare(kind, source.word(name), name, templates.whole || node, isShort ? 0 : value, {
      flags,
      scope: source.isInCode ? 0 : facts.scope,
      // A constant can stand among template arguments, where names are looked up as types.
      meaning: name !== written ? 0 : isConstant && source.isCpp ? TYPE_MEANING : Meaning.value,
    });
    recordQualifiers(source, draft, node, declarator.reference);
    if (isMember && source.isCpp) setDetails(draft, { isMutable: hasSpecifier(source, node, "mutable") });
    const record = tree.field(tree.field(node, "type"), "body");
    if (record) draft.signature = `${source.signatureOf(node, record)} {…} ${draft.name}`;
    const lower = (): void => {
      lowerTemplateParameters(source, own);
      draft.type = declaredType(source, outermost, base());
      const isTrait = isConstant && source.isCpp && /^(?:bool|int|size_t)$/.test(source.word(tree.field(node, "type")));
      if (isTrait) draft.value = lowerTemplateArgument(source, tree.type(value) === "initializer_list" ? 0 : value);
      else if (tree.type(tree.field(node, "type")) === "placeholder_type_specifier") draft.value = lowerValue(source, value);
      else if (!initializeText(source, draft, node, value)) initialize(source, draft.type, value, declarator, outermost);
      lowerExpression(source, tree.child(node, "bitfield_clause"));
      source.outside.catchUp(draft.end);
    };
    if (own) facts.inside(draft, lower);
    else facts.owning(draft, lower);
  });
}

function typeFlags(source: Source): number {
  return linkageOf(source, true);
}

function lowerTypedef(source: Source, node: Syntax): void {
  const { tree, facts } = source;
  const written = tree.field(node, "type");
  let all = tree.fields(node, "declarator");
  let base: NodeId | undefined;
  if (RECORDS.has(tree.type(written))) {
    const tag = tree.field(written, "name");
    const same = all.find((name) => !tree.first(name) && (!tag || source.word(name) === source.word(tag)));
    all = all.filter((declarator) => declarator !== same);
    if (tree.field(written, "body")) base = lowerRecord(source, written, NO_TEMPLATES, same);
    else if (same) source.declare("struct", source.word(same), same, node, 0, { flags: Flag.prototype | typeFlags(source) });
    else if (tree.type(tag) === "type_identifier")
      facts.declare("struct", source.word(tag), source.start(tag), {
        flags: Flag.prototype | Flag.unlisted | Flag.fileLocal,
        meaning: 0,
      });
  }
  for (const outermost of all) {
    const { name, reference } = readDeclarator(source, outermost);
    const draft = source.declare("type", source.word(name), name, node, 0, {
      flags: typeFlags(source),
      meaning: TYPE_MEANING,
    });
    recordQualifiers(source, draft, node, reference);
    const record = tree.field(written, "body");
    if (record) draft.signature = `${source.signatureOf(node, record)} {…} ${source.signatureOf(outermost, 0)}`;
    draft.type = facts.owning(draft, () => declaredType(source, outermost, (base ??= lowerType(source, written))));
  }
}

/** `using Name = …`, or a concept. */
function lowerAlias(source: Source, node: Syntax, { lists, whole }: Templates): void {
  const { tree, facts } = source;
  const name = tree.field(node, "name");
  const isConcept = tree.type(node) === "concept_definition";
  const options = { flags: typeFlags(source), meaning: TYPE_MEANING };
  const draft: Draft = source.declare(isConcept ? "interface" : "type", source.word(name), name, whole || node, 0, options);
  const lower = (): void => {
    lowerTemplateParameters(source, lists.at(-1) ?? 0);
    if (isConcept) facts.block(() => lowerExpression(source, tree.last(node)));
    else {
      const written = tree.field(node, "type");
      draft.type = lowerType(source, written);
      recordQualifiers(source, draft, written, readDeclarator(source, tree.field(written, "declarator")).reference);
    }
  };
  if (lists.length) facts.inside(draft, lower);
  else facts.owning(draft, lower);
}
