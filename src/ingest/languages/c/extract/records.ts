// Lowers structs, unions, classes and enums.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning, type NodeId, type ScopeId } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { setDetails } from "../details.js";
import { Sort } from "../prepare/tokens.js";
import { lowerDeclarations } from "./declarations.js";
import { withoutQualifiers } from "./declarators.js";
import { lowerExpression } from "./expressions.js";
import { inQualifiers, linkageOf, lowerTemplateParameters, NO_TEMPLATES, type Templates } from "./scopes.js";
import { type Source, spell } from "./source.js";
import { lowerName, lowerTemplateArguments } from "./types.js";

/** `alias` is the name of a typedef that names this type itself, in which case the two are one symbol. */
export function lowerRecord(source: Source, node: Syntax, templates: Templates = NO_TEMPLATES, alias: Syntax = 0): NodeId {
  const { tree, facts } = source;
  return inQualifiers(source, tree.field(node, "name") || alias, templates, (written, own) => {
    const body = tree.field(node, "body");
    const specialized = tree.type(written) === "template_type" ? tree.field(written, "arguments") : 0;
    const name = specialized ? tree.field(written, "name") : written;
    const keyword = source.word(node);
    const kind = keyword === "enum" ? "enum" : !name ? "object" : keyword === "class" ? "class" : "struct";
    const whole = templates.whole || (alias ? tree.parent(node) : node);
    // A source file's type may be the one that a header keeps opaque, so other files can find it too.
    const draft = source.declare(kind, source.word(name), name, whole, body, {
      flags: linkageOf(source, false) & ~(source.isHeader ? 0 : Flag.exported),
      scope: source.isCpp || !name ? facts.scope : scopeOutsideRecords(source),
      meaning: specialized || !name ? 0 : source.isCpp || alias ? Meaning.value | Meaning.type : Meaning.type,
      overload: specialized ? spell(withoutQualifiers(source.tokensOf(specialized)), ",") : "",
    });
    setDetails(draft, {
      isSpecialization: specialized !== 0,
      isForQualifiers: specialized !== 0 && isForQualifiers(source, specialized, own),
    });
    if (alias && !tree.field(node, "name")) draft.signature += ` ${draft.name}`;
    if (kind === "enum") lowerEnumerators(source, draft, node, body);
    else {
      facts.inside(draft, () => {
        lowerTemplateParameters(source, own);
        if (specialized) {
          draft.value = facts.tuple(lowerTemplateArguments(source, specialized));
          facts.alias(draft.name, facts.declared(draft, Meaning.type)).meaning = Meaning.value | Meaning.type;
        }
        for (const base of tree.children(tree.child(node, "base_class_clause")))
          if (tree.type(base) !== "access_specifier") facts.addBase(draft, lowerName(source, base, Meaning.type));
        const outerAccess = source.access;
        source.access = keyword === "class" ? Flag.private : 0;
        lowerDeclarations(source, body);
        source.access = outerAccess;
      });
    }
    return facts.declared(draft, Meaning.type);
  });
}

/** Whether a specialisation is for `const T`, `T&` or their like, where `T` is one of its own parameters. */
function isForQualifiers(source: Source, args: Syntax, parameters: Syntax): boolean {
  const names = source.tokensOf(parameters).map(({ text }) => text);
  return source.tree.children(args).some((argument) => {
    const tokens = source.tokensOf(argument);
    const rest = tokens.filter(({ text }) => !/^(?:const|volatile|&&?)$/.test(text));
    return tokens.length > 1 && rest.length === 1 && rest[0].sort === Sort.name && names.includes(rest[0].text);
  });
}

/** In C, a struct is no scope for the tags and enumerators that are declared inside it. */
function scopeOutsideRecords({ facts }: Source): ScopeId {
  let scope = facts.scope;
  while (facts.scopeAt(scope).kind === "type") scope = facts.scopeAt(scope).parent;
  return scope;
}

/** Those of an unscoped enum are names of the scope around it, though they are listed under the enum. */
function lowerEnumerators(source: Source, draft: Draft, node: Syntax, body: Syntax): void {
  const { tree, facts } = source;
  const isScoped = Boolean(tree.child(node, "class") || tree.child(node, "struct"));
  const outer = source.isCpp ? facts.scope : scopeOutsideRecords(source);
  const isPrivate = !source.isHeader && facts.scopeAt(outer).kind === "module";
  const flags = isPrivate ? Flag.fileLocal : draft.flags & Flag.exported;
  setDetails(draft, { isUnscoped: !isScoped });
  facts.inside(draft, () => {
    const type = facts.declared(draft, Meaning.type);
    for (const enumerator of tree.childrenOfType(body, "enumerator")) {
      const name = tree.field(enumerator, "name");
      source.outside.catchUp(source.start(name));
      const member = source.declare("enum_member", source.word(name), name, enumerator, 0, {
        flags,
        type,
        scope: isScoped ? facts.scope : outer,
        container: draft,
        meaning: source.isCpp ? Meaning.value | Meaning.type : Meaning.value,
      });
      facts.at(isScoped ? facts.scope : outer, member, () => lowerExpression(source, tree.field(enumerator, "value")));
    }
  });
}
