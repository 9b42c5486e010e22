// Lowers a C# file: its usings, namespaces and top-level statements.
import type { Draft, FactsBuilder } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, Role } from "../../../facts/facts.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import type { Environment } from "../../../bind/language.js";

import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { ARRAY, GLOBAL_USINGS, type ProjectEnvironment, STRING, TYPE_MEANING } from "../vocabulary.js";
import { CSharpExtractor } from "./extractor.js";
import { parseCSharp } from "./grammar.js";
import { lowerMember } from "./members.js";
import { lowerAttributes } from "./modifiers.js";
import { readingsOf } from "./preprocessor.js";
import { lowerStatement } from "./statements.js";
import { lowerType } from "./types.js";

export async function extractCSharp(facts: FactsBuilder, environment: Environment): Promise<void> {
  const { defines = [], usings = [] } = (environment ?? {}) as Partial<ProjectEnvironment>;
  joinProject(facts, environment);
  for (const using of usings) declareProjectUsing(facts, using);
  const earlier = new Map<number, Draft>();
  const onUnread = (offset: number): void => facts.problem(offset, "too many #if branches; this inactive one was not read");
  for (const { text, fresh } of readingsOf(facts.text, defines, onUnread)) {
    const tree = await parseCSharp(text);
    const problemCount = facts.problems.length;
    const cs = new CSharpExtractor(tree, facts, earlier, fresh);
    // No build may take these branches together, so what fails to parse is no fault of the file.
    if (fresh) facts.problems.length = problemCount;
    lowerNamespaceBody(cs, tree.first(tree.root), "");
    cs.runLastSteps();
  }
}

/** Puts the file in the root namespace, and records what binding must know of its project. */
export function joinProject(facts: FactsBuilder, environment: Environment): void {
  const { projects = [], libraries = "" } = (environment ?? {}) as Partial<ProjectEnvironment>;
  facts.joinNamespace("");
  setDetails(facts.file, { libraries, projects });
}

/** What a dotted name means as a type, from the root namespace. */
export function typeNamed(facts: FactsBuilder, path: string): NodeId {
  return path.split(".").reduce((outer, name) => facts.member(outer, name, UNWRITTEN, Meaning.type), facts.namespace(""));
}

export function declareProjectUsing(facts: FactsBuilder, using: string): void {
  const [, isStatic, alias, path] = /^(static )?(?:(\w+)=)?(?:global::)?(.*)$/s.exec(using)!;
  if (alias) facts.alias(alias, typeNamed(facts, path)).meaning = TYPE_MEANING;
  else facts.wildcard(isStatic ? facts.staticOf(typeNamed(facts, path)) : facts.namespace(path));
}

/** Runs `body` in a new scope of a namespace, without changing who owns its declarations. */
export function inNamespace(facts: FactsBuilder, namespace: string, body: () => void, flags: number = 0): Draft {
  const { owner } = facts;
  const draft = facts.declare("namespace", "", 0, { meaning: 0, flags });
  facts.inside(draft, () => {
    facts.joinNamespace(namespace);
    facts.owning(owner, body);
  });
  return draft;
}

function lowerNamespaceBody(cs: CSharpExtractor, first: Syntax, namespace: string): void {
  const { tree, facts } = cs;
  const statements: Syntax[] = [];
  for (let node = first; node; node = tree.next(node)) {
    const type = tree.type(node);
    if (type === "file_scoped_namespace_declaration") {
      lowerNamespace(cs, node, tree.next(node), namespace);
      break;
    }
    if (type === "global_statement") statements.push(tree.first(node));
    else if (!cs.holdsFresh(node)) continue;
    else if (type === "namespace_declaration") lowerNamespace(cs, node, tree.first(tree.field(node, "body")), namespace);
    else if (type === "using_directive") lowerUsing(cs, node);
    else if (type === "global_attribute") lowerAttributes(cs, node);
    else if (type === "ERROR") lowerNamespaceBody(cs, tree.first(node), namespace);
    else if (type !== "extern_alias_directive") lowerMember(cs, node);
  }
  if (!statements.some((statement) => cs.holdsFresh(statement))) return;
  facts.inside(cs.declareAt("lambda", 0, statements[0]), () => {
    facts.declare("parameter", "args", 0, { type: facts.builtin(ARRAY, [facts.builtin(STRING)]) });
    for (const statement of statements) lowerStatement(cs, statement);
  });
}

/** A file's only namespace stands beside its types, which keeps their ids short. Several stand around theirs. */
function lowerNamespace(cs: CSharpExtractor, node: Syntax, first: Syntax, outer: string): void {
  const { tree, facts, earlier } = cs;
  const name = tree.field(node, "name");
  const known = earlier.get(tree.start(name));
  if (known) {
    const namespace = facts.scopeAt(known.ownScope).namespace!;
    return facts.at(known.ownScope, known.container!, () => lowerNamespaceBody(cs, first, namespace));
  }
  const written = tree.text(name).replace(/[\s@]/g, "");
  const isAround = outer !== "" || tree.childrenOfType(tree.root, "namespace_declaration").length > 1;
  const symbol = cs.declareAt("namespace", name, node, { meaning: 0, flags: Flag.fileLocal, signature: `namespace ${written}` });
  symbol.name = written;
  if (!isAround) symbol.end = tree.end(name);
  const open = ([part, ...rest]: readonly string[], around: string): void => {
    const namespace = around ? `${around}.${part}` : part;
    const draft = inNamespace(facts, namespace, () =>
      rest.length ? open(rest, namespace) : lowerNamespaceBody(cs, first, namespace),
    );
    if (!rest.length) earlier.set(tree.start(name), draft);
  };
  facts.owning(isAround ? symbol : facts.owner, () => open(written.split("."), outer));
}

export function lowerUsing(cs: CSharpExtractor, node: Syntax): void {
  const { tree, facts } = cs;
  const written = tree.last(node);
  const alias = tree.child(node, "=") && tree.field(node, "name");
  const isGlobal = tree.child(node, "global") !== 0;
  // Active code is lowered first, so it does not see an alias that is in scope only from here on.
  const flags = (isGlobal ? Flag.exported : Flag.fileLocal) | (cs.isInactive ? Flag.inactive | Flag.sequential : 0);
  const target = facts.withRole(
    alias || tree.child(node, "static") ? lowerType(cs, written) : lowerUsedNamespace(cs, written),
    Role.import,
  );
  const declare = (): void => {
    if (!alias) facts.wildcard(tree.child(node, "static") ? facts.staticOf(target) : target, flags);
    else if (/^[\w.:@\s]+$/.test(tree.text(written))) facts.alias(cs.nameOf(alias), target, flags).meaning = TYPE_MEANING;
    else cs.declareAt("type", alias, node, { type: target, meaning: TYPE_MEANING, flags: flags | Flag.unlisted });
  };
  if (isGlobal) inNamespace(facts, GLOBAL_USINGS, declare);
  else declare();
}

function lowerUsedNamespace({ tree, facts }: CSharpExtractor, written: Syntax): NodeId {
  const name = tree.text(written).replace(/[\s@]/g, "");
  const fromRoot = facts.namespace(name.replace(/^\w+::/, ""));
  return facts.same(facts.custom("namespace", [], name, tree.start(written)), fromRoot);
}
