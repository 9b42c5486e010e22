// Finds what an assigned member belongs to.
import type { Draft } from "../../../facts/builder.js";
import { Flag, Meaning } from "../../../facts/facts.js";
import type { Syntax } from "../../../syntax/tree.js";
import { GLOBAL_OBJECTS } from "../conventions.js";
import { type Holder, newObject } from "./members.js";
import type { Script } from "./script.js";

/** Whether an expression is `module.exports`, `exports`, a wrapper's parameter of that name, or a variable set to one. */
export function isExportsObject(script: Script, node: Syntax): boolean {
  const path = script.pathAt(node);
  if (path === "module.exports") return true;
  if (path !== "exports" && !script.exports.variables.size) return false;
  const known = script.lookUp(path);
  return known ? script.exports.variables.has(known) || (path === "exports" && known.kind === "parameter") : path === "exports";
}

/** Whether what is assigned to a member of it is a global. In a module that is a mock or a patch, and no declaration. */
export function isGlobalObject(script: Script, node: Syntax): boolean {
  const path = script.pathAt(node);
  return script.isJavaScript && !script.isModule && GLOBAL_OBJECTS.has(path);
}

/** The holder that `receiver.name = value` declares in, if it declares. Functions are worth declaring in more places. */
export function holderAt(script: Script, receiver: Syntax, holdsCode: boolean): Holder | undefined {
  const { tree } = script;
  const node = script.bare(receiver);
  if (tree.type(node) === "this") {
    const { self } = script.frame;
    return script.isJavaScript && self?.draft.kind !== "extension" ? self : undefined;
  }
  if (tree.text(tree.field(node, "property")) === "prototype") return prototypeHolder(script, tree.first(node), holdsCode);
  const draft = draftNamedBy(script, node);
  if (!draft || draft.kind === "parameter") return undefined;
  // Assignments that run later, in some function, change a value rather than describe it.
  if (!holdsCode && !isInCurrentFrame(script, draft)) return undefined;
  if (draft.kind === "function") return draft.bases.length ? undefined : propertiesOf(script, draft);
  if (!script.isJavaScript || (draft.type && draft.kind !== "method")) return undefined;
  const known = script.holders.get(draft);
  const isOpen = holdsCode && !script.isLocalVariable(draft) && (draft.kind === "variable" || draft.kind === "constant");
  return known ?? (isOpen ? extrasOf(script, draft, node) : undefined);
}

function draftNamedBy(script: Script, node: Syntax): Draft | undefined {
  const { tree } = script;
  if (tree.type(node) === "identifier") return script.lookUp(tree.text(node));
  if (tree.type(node) !== "member_expression") return undefined;
  const outer = draftNamedBy(script, tree.first(node));
  const scope = isExportsObject(script, tree.first(node)) ? 0 : outer && script.holders.get(outer)?.draft.ownScope;
  return scope === undefined ? undefined : script.declaredIn(scope, tree.text(tree.last(node)))[0];
}

function isInCurrentFrame({ facts, frame }: Script, draft: Draft): boolean {
  let { scope } = draft;
  while (facts.scopeAt(scope).kind === "block" || facts.scopeAt(scope).kind === "type") scope = facts.scopeAt(scope).parent;
  return scope === frame.scope;
}

function prototypeHolder(script: Script, type: Syntax, holdsCode: boolean): Holder | undefined {
  const { tree, facts } = script;
  if (!script.isJavaScript) return undefined;
  const known = draftNamedBy(script, type);
  if (known?.kind === "class") return { ...script.holders.get(known)!, flags: 0 };
  if (!holdsCode || tree.type(type) !== "identifier" || (known && known.kind !== "alias")) return undefined;
  // The class is another file's, or a standard one.
  const name = tree.text(type);
  const draft = facts.declare("extension", name, tree.start(type), { flags: Flag.unlisted });
  draft.type = facts.name(name, tree.start(type), Meaning.type);
  return { draft, container: draft, flags: 0, listsData: true };
}

/** A function's properties are a namespace of its name. */
function propertiesOf(script: Script, owner: Draft): Holder {
  const { facts } = script;
  let holder = script.holders.get(owner);
  if (holder) return holder;
  const flags = Flag.unlisted | (owner.flags & (Flag.exported | Flag.exportOnly | Flag.fileLocal));
  const draft = script.register(
    facts.declare("namespace", owner.name, owner.offset, { scope: owner.scope, flags, meaning: Meaning.value }),
  );
  holder = { draft, container: owner, flags: Flag.exported | Flag.exportOnly, listsData: !owner.scope };
  script.holders.set(owner, holder);
  return holder;
}

/** A variable that holds something made elsewhere gets an object beside that for what is added to it. */
function extrasOf(script: Script, variable: Draft, at: Syntax): Holder {
  const { facts } = script;
  const holder = newObject(script, at, variable, true);
  variable.value = facts.intersection([variable.value, facts.declared(holder.draft)]);
  script.holders.set(variable, holder);
  return holder;
}
