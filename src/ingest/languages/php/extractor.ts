// The state of lowering one PHP file.
import type { Draft } from "../../facts/builder.js";
import type { NodeId, ScopeId } from "../../facts/facts.js";
import { Locals } from "../../facts/locals.js";
import { Lowering } from "../../facts/lowering.js";
import { UNWRITTEN } from "../../facts/nodes.js";
import type { Syntax } from "../../syntax/tree.js";

export class PhpExtractor extends Lowering {
  /** What a pipe hands to the call on its right. */
  readonly piped = new Map<Syntax, NodeId>();
  locals: Locals = new Locals(this.facts, this.facts.file);
  /** Dotted. */
  namespace: string = "";
  /** The names that `use` has brought into the namespace that is open, each with the full name that it stands for. */
  readonly imported = new Map<string, string>();
  /** By namespace: the scopes of the keys that a framework looks up. */
  readonly keyScopes = new Map<string, ScopeId>();
  /** The properties of the class that is open that have no type, with what its methods assign to each. */
  untypedProperties = new Map<string, { readonly draft: Draft; readonly values: NodeId[] }>();
  yields: NodeId[] = [];
  /** For a template: lowers a statement that is one expression. */
  lowerInTemplate: ((expression: Syntax) => void) | undefined = undefined;

  /** Of a class, with backslashes and none at the start. */
  fullName(written: string): string {
    if (written[0] === "\\") return written.slice(1);
    const [first, ...rest] = written.split("\\");
    const own = [...this.namespace.split("."), first === "namespace" ? "" : first];
    return [this.imported.get(first) ?? own, rest].flat().filter(Boolean).join("\\");
  }

  /** A name as PHP writes it: `Cart`, `Shop\Cart` or `\Shop\Cart`. With `isAbsolute`, it starts at the root regardless. */
  qualifiedName(written: string, offset: number, meaning: number, isAbsolute: boolean = false): NodeId {
    const { facts } = this;
    const parts = written.replace(/^\\/, "").split("\\");
    const last = parts.pop()!;
    // Laravel makes a facade of any class whose full name is given after `Facades`.
    if (isAbsolute && parts.length > 1 && parts[0] === "Facades") parts.shift();
    const at = offset === UNWRITTEN ? offset : offset + written.length - last.length;
    if (isAbsolute || written[0] === "\\") return facts.member(facts.namespace(parts.join(".")), last, at, meaning);
    if (!parts.length) return facts.name(last, at, meaning);
    // What comes before the last name is a namespace, even where a class has the same name.
    const holder = facts.namespace(this.fullName(parts.join("\\")).replaceAll("\\", "."));
    return facts.member(holder, last, at, meaning);
  }
}
