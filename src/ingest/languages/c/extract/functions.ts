// Lowers functions, methods, lambdas, and the functions that macros define.
import type { Draft } from "../../../facts/builder.js";
import { type DeclarationKind, Flag, Meaning, type NodeId } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Syntax } from "../../../syntax/tree.js";
import { detailsOf, setDetails } from "../details.js";
import { TEST_MACRO } from "../ecosystems.js";
import { Custom } from "../marks.js";
import { argumentsBetween, Sort, type Token } from "../prepare/tokens.js";
import { hasSpecifier, lowerDeclaration } from "./declarations.js";
import {
  type Declarator,
  declaredType,
  isConst,
  lowerParameters,
  overloadOf,
  readDeclarator,
  recordQualifiers,
  referenceWritten,
  withoutQualifiers,
} from "./declarators.js";
import { lowerArguments, lowerExpression, lowerValue } from "./expressions.js";
import { inQualifiers, linkageOf, lowerTemplateParameters, type Templates } from "./scopes.js";
import { type Source, spell } from "./source.js";
import { lowerStatement, lowerStatements } from "./statements.js";
import { impliedType, lowerName, lowerTemplateArguments, lowerType, specialName } from "./types.js";

const NUMBER_TYPE = /\d|int|size|len|off|bool/i;
const MAX_IDLE_LENGTH = 200;
const IDLE_WORDS = new Set("( ) { } ; - return void true false nullptr".split(" "));

export interface FunctionSyntax {
  /** The definition or declaration. */
  readonly node: Syntax;
  readonly outermost: Syntax;
  readonly declarator: Declarator;
  readonly templates: Templates;
  /** The type among the specifiers, if it has been lowered already. */
  readonly base: NodeId | undefined;
}

export function lowerFunction(source: Source, syntax: FunctionSyntax): void {
  const { tree, facts } = source;
  const { node, outermost, declarator, templates } = syntax;
  const body = tree.field(node, "body") || tree.child(node, "try_statement");
  const { invocation } = source.token(declarator.name);
  if (invocation) return lowerMacroFunction(source, invocation, node, body);
  const list = tree.field(declarator.function, "parameters");
  inQualifiers(source, declarator.name, templates, (written, own) => {
    const draft = declareFunction(source, syntax, written, body);
    const { parameters, callbacks } = source;
    facts.inside(draft, () =>
      source.scoped(() => {
        lowerTemplateParameters(source, own);
        if (detailsOf(draft).isSpecialization)
          draft.value = facts.tuple(lowerTemplateArguments(source, tree.field(written, "arguments")));
        const isConversion = tree.type(written) === "operator_cast";
        const base = syntax.base ?? lowerType(source, tree.field(isConversion ? written : node, "type"));
        const result = declaredType(
          source,
          isConversion ? tree.field(written, "declarator") : outermost,
          base,
          declarator.function,
        );
        source.parameters = lowerParameters(source, list, source.isCpp || body !== 0);
        // One in a source file is linked like any other, and is what a build without the feature calls.
        if (body && source.isHeader && draft.kind === "function" && doesNothing(source, body)) source.outside.noteStandIn(draft);
        source.callbacks = source.isCpp || !body ? [] : callbacksIn(source, list);
        const trailing = tree.first(tree.child(declarator.function, "trailing_return_type"));
        draft.type = trailing ? lowerType(source, trailing) : result;
        if (trailing)
          recordQualifiers(source, draft, trailing, readDeclarator(source, tree.field(trailing, "declarator")).reference);
        lowerExpression(source, tree.child(declarator.function, "requires_clause"));
        lowerExpression(source, tree.first(tree.child(node, "explicit_function_specifier")));
        for (const old of source.isCpp ? [] : tree.childrenOfType(node, "declaration")) lowerDeclaration(source, old);
        lowerInitializers(source, tree.child(node, "field_initializer_list"));
        if (tree.type(body) === "compound_statement") lowerStatements(source, body);
        else lowerStatement(source, body);
        source.outside.catchUp(draft.end);
      }),
    );
    source.parameters = parameters;
    source.callbacks = callbacks;
  });
}

/** Whether a body only mentions its parameters and gives a constant, as `{ (void) key; return -ENOSYS; }` does. */
function doesNothing(source: Source, body: Syntax): boolean {
  if (source.end(body) - source.start(body) > MAX_IDLE_LENGTH) return false;
  return source.tokensOf(body).every(({ sort, text }, i, tokens) => {
    if (sort === Sort.number || IDLE_WORDS.has(text)) return true;
    if (tokens[i + 1]?.text === "(") return /unused/i.test(text);
    return source.parameters.includes(text) || (sort === Sort.name && text === text.toUpperCase());
  });
}

/** The parameters that are written as functions, or with a type's name that is no number's. */
function callbacksIn(source: Source, list: Syntax): string[] {
  const { tree } = source;
  return tree.children(list).flatMap((parameter, position) => {
    const [type, declarator] = [tree.field(parameter, "type"), tree.field(parameter, "declarator")];
    const isAliased = tree.type(type) === "type_identifier" && !NUMBER_TYPE.test(source.word(type));
    return isAliased || tree.type(declarator) === "function_declarator" ? [source.parameters[position]] : [];
  });
}

function declareFunction(source: Source, { node, declarator, templates }: FunctionSyntax, written: Syntax, body: Syntax): Draft {
  const { tree, facts, isCpp } = source;
  const type = tree.type(written);
  const isSpecialization = type === "template_function" || type === "template_method";
  const nameNode = isSpecialization ? tree.field(written, "name") : written;
  const name = /^(?:operator|destructor)_/.test(tree.type(nameNode)) ? specialName(source, nameNode) : source.word(nameNode);
  const isFriend = tree.type(tree.parent(node)) === "friend_declaration";
  const isMember = facts.scopeAt().kind === "type" && !isFriend;
  const isStatic = hasSpecifier(source, node, "static") || (!isCpp && source.internalNames.has(name));
  if (isStatic && !isMember) source.internalNames.add(name);
  const kind: DeclarationKind = !isMember ? "function" : name === facts.scopeOwner().name ? "constructor" : "method";
  const isPure = Boolean(tree.child(node, "pure_virtual_clause") || (isMember && tree.field(node, "default_value")));
  const isDeleted = Boolean(tree.child(node, "delete_method_clause")) || source.word(declarator.value) === "delete";
  const isDefined = body !== 0 || isDeleted || isPure || Boolean(tree.child(node, "default_method_clause"));
  let flags = (isDefined ? 0 : Flag.prototype) | (isPure ? Flag.abstract : 0) | (isStatic ? Flag.static : 0);
  let scope = facts.scope;
  if (isFriend || source.isInCode) while (facts.scopeAt(scope).kind !== "module") scope = facts.scopeAt(scope).parent;
  if (source.isInCode && !body) flags |= Flag.unlisted | Flag.fileLocal;
  else flags |= isFriend ? Flag.exported : linkageOf(source, isStatic);
  const isExplicitTemplate = templates.lists.length > 0 && !tree.first(templates.lists.at(-1)!) && !isMember;
  const end = tree.child(node, "field_initializer_list") || body;
  const draft = source.declare(kind, name, nameNode, templates.whole || node, end, { flags, scope });
  if (isSpecialization || isExplicitTemplate) setDetails(draft, { isSpecialization: true }).meaning = 0;
  // A library's `main` under a condition that nothing meets is its self-test, and no entry point.
  if (name === "main" && draft.flags & Flag.conditional && !(facts.file.flags & Flag.conditional)) draft.flags |= Flag.inactive;
  if (!isCpp) return draft;
  const qualifier = source.word(tree.child(declarator.function, "ref_qualifier"));
  const isConstMethod = isConst(source, declarator.function);
  const isVirtual = Boolean(tree.child(node, "virtual") || tree.child(declarator.function, "virtual_specifier"));
  draft.overload =
    (isSpecialization ? spell(source.tokensOf(tree.field(written, "arguments")), ",") : "") +
    overloadOf(source, tree.field(declarator.function, "parameters")) +
    (isConstMethod ? "const" : "") +
    qualifier +
    conditionOf(templates.whole ? source.tokensOf(templates.whole, body) : []);
  recordQualifiers(source, draft, node, declarator.reference);
  return setDetails(draft, {
    isConstMethod,
    receiverReference: qualifier ? referenceWritten(qualifier) : undefined,
    isVirtual,
    isExplicit: tree.child(node, "explicit_function_specifier") !== 0,
  });
}

/** Templates with the same parameters are different functions if `enable_if` tells them apart. */
function conditionOf(tokens: readonly Token[]): string {
  const start = tokens.findIndex(({ text }) => text === "enable_if" || text === "enable_if_t") + 2;
  let end = start;
  for (let depth = 0; start > 1 && end < tokens.length; end++) {
    const { text } = tokens[end];
    depth += text === "<" || text === "(" ? 1 : text === ">" || text === ")" ? -1 : text === ">>" ? -2 : 0;
    if (depth < 0 || (depth === 0 && text === ",")) break;
  }
  return end > start ? ` if ${spell(withoutQualifiers(tokens.slice(start, end)), ",").replace(/>value\b/g, ">")}` : "";
}

/** `: field(a), Base(b)` */
function lowerInitializers(source: Source, list: Syntax): void {
  const { tree, facts } = source;
  for (const initializer of tree.children(list)) {
    const name = tree.first(initializer);
    const isField =
      tree.type(name) === "field_identifier" && (source.isLocal(source.word(name)) || source.word(name).endsWith("_"));
    const target = isField ? source.member(facts.this(), name) : lowerName(source, name, Meaning.value);
    facts.custom(Custom.construct, [target, ...lowerArguments(source, tree.next(name))], source.word(name), source.place(name));
  }
}

/** `TEST(suite, name) { … }` is the test `suite.name`, and `DEFINE_X(name, …) { … }` a function that nothing calls by name. */
function lowerMacroFunction(source: Source, invocation: readonly Token[], node: Syntax, body: Syntax): void {
  const { facts, outside } = source;
  const [macro] = invocation;
  const given = argumentsBetween(invocation, 1, invocation.length - 1);
  const isName = (tokens: readonly Token[] | undefined): boolean => tokens?.length === 1 && tokens[0].sort <= Sort.string;
  const isTest = TEST_MACRO.test(macro.text);
  const suite = isTest && isName(given[0]) && isName(given[1]) && given[1][0].sort !== Sort.string ? given[0][0] : undefined;
  const title = (suite ? given[1] : (given.find((tokens) => isName(tokens) && tokens[0].sort !== Sort.primitive) ?? [macro]))[0];
  const isQuoted = title.sort === Sort.string;
  const declare = (): void => {
    const draft = source.declare(isTest ? "test" : "function", isQuoted ? title.text.slice(1, -1) : title.text, 0, node, body, {
      flags: Flag.fileLocal | (isTest ? Flag.test : 0),
      meaning: 0,
      signature: spell(invocation),
    });
    draft.offset = title.start + Number(isQuoted);
    facts.inside(draft, () =>
      source.scoped(() => {
        facts.call(facts.name(macro.text, macro.isWritten ? macro.start : UNWRITTEN));
        // What follows the name is parameters, in a form that only the macro knows.
        for (const tokens of isTest ? [] : given.filter((tokens) => tokens[0] !== title)) {
          const last = tokens.at(-1);
          const isParameter = last?.sort === Sort.name && tokens.at(-2)?.sort !== Sort.tag && !/_t$/.test(last.text);
          outside.lowerTokens(isParameter ? tokens.slice(0, -1) : tokens);
          if (isParameter) source.locals.push(facts.declare("parameter", last.text, last.start).name);
        }
        lowerStatements(source, body);
      }),
    );
  };
  if (!suite) return declare();
  const hasFixture = source.isCpp && macro.text !== "TEST";
  const block = facts.declare(hasFixture ? "extension" : "namespace", suite.text, suite.start, {
    flags: Flag.unlisted | Flag.fileLocal,
    meaning: 0,
  });
  if (hasFixture) block.type = impliedType(source, suite.text);
  facts.inside(block, declare);
}

export function lowerLambda(source: Source, node: Syntax): NodeId {
  const { tree, facts } = source;
  const draft = facts.declare("lambda", "", source.start(node));
  const declarator = tree.field(node, "declarator");
  const captures = tree.children(tree.field(node, "captures")).flatMap((capture) => {
    const left = tree.field(capture, "left");
    return left ? [{ name: source.word(left), value: lowerValue(source, tree.field(capture, "right")) }] : [];
  });
  facts.inside(draft, () =>
    source.scoped(() => {
      lowerTemplateParameters(source, tree.field(node, "template_parameters"));
      for (const { name, value } of captures)
        source.locals.push(facts.declare("variable", name, source.start(node), { value }).name);
      lowerParameters(source, tree.field(declarator, "parameters"), true);
      draft.type = lowerType(source, tree.first(tree.child(declarator, "trailing_return_type")));
      lowerStatements(source, tree.field(node, "body"));
    }),
  );
  return facts.declared(draft);
}
