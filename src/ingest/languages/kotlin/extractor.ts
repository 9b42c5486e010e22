// The state of lowering one Kotlin file.
import type { Draft, DraftOptions } from "../../facts/builder.js";
import { type DeclarationKind, Meaning, type NodeId } from "../../facts/facts.js";
import { Lowering } from "../../facts/lowering.js";
import type { Syntax } from "../../syntax/tree.js";

export class KotlinExtractor extends Lowering {
  /** Steps that must wait until the nodes they read have their places in calls. */
  readonly lastSteps: (() => void)[] = [];
  /** By name or dotted path: the type that a value is known to have here. The map is replaced, never changed. */
  smartCasts: ReadonlyMap<string, NodeId> = new Map();
  /** The types that `is` expressions test for. */
  readonly testedTypes = new Map<Syntax, NodeId>();
  /** Whether `this` may be something else than the receiver of the function or class around it. */
  isThisOpen: boolean = false;
  /** The path of the class that is being lowered, if it is a web controller. */
  routePrefix: string = "";

  /** A name without its backticks. */
  identifier(node: Syntax): string {
    const text = this.tree.text(node);
    return text.startsWith("`") ? text.slice(1, -1) : text;
  }

  override nameAt(node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.name(this.identifier(node), this.tree.start(node), meaning);
  }

  override memberAt(receiver: NodeId, node: Syntax, meaning: number = Meaning.value): NodeId {
    return node && this.facts.member(receiver, this.identifier(node), this.tree.start(node), meaning);
  }

  override declareAt(kind: DeclarationKind, name: Syntax, whole: Syntax, options?: DraftOptions): Draft {
    const draft = super.declareAt(kind, name, whole, options);
    draft.name = this.identifier(name);
    return draft;
  }

  /** Runs `body`, and then forgets what it learned of types. */
  branch<T>(body: () => T): T {
    const { smartCasts, isThisOpen } = this;
    const result = body();
    this.smartCasts = smartCasts;
    this.isThisOpen = isThisOpen;
    return result;
  }

  /** The named child that follows a token, such as the value after `=`. */
  after(node: Syntax, token: string): Syntax {
    return this.tree.next(this.tree.child(node, token));
  }
}
