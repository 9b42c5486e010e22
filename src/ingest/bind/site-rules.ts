// What a language says about when a use is certainly wrong. Binding forgives; these rules are for judging a change.
import type { Argument, Matching } from "./arguments.js";
import type { Binder } from "./binder.js";
import type { Candidate } from "./types.js";

export interface SiteRules {
  /** What a call may not get wrong. A language that takes any arguments has none. */
  readonly arguments?: {
    /** Runs in place of `matchArguments`. */
    readonly match?: (binder: Binder, signature: Candidate, args: readonly Argument[]) => Matching;
    /** Whether a call finds its function by the arguments' labels too, so that with other labels it finds none. */
    readonly labelsAreInName?: boolean;
    /** Whether one written argument may be a macro for several, so that only a change of the signature proves a fault. */
    readonly hasMacros?: boolean;
    /** Whether only a definition that has parameters says what a function takes. */
    readonly needsDefinition?: boolean;
    /** A callee's word that passes the caller's own arguments on without writing them. */
    readonly forwardingWord?: string;
    /** Whether every type can be made from another of its kind. */
    readonly copiesImplicitly?: boolean;
    /** Whether an argument may be left out where its type turns out to be `void`. */
    readonly omitsVoid?: boolean;
    /** Matches the text before a name that counts as a call, though its arguments are not written there. */
    readonly onlyNames?: RegExp;
    /** Whether arguments that no parameter takes are let through. */
    readonly allowsExtra?: boolean;
    /** Whether a call as the only argument may stand for several values. */
    readonly spreadsResults?: boolean;
    /** Whether an argument of a type that does not convert is refused. */
    readonly checksTypes?: boolean;
    /** The decorators known to keep a function's parameters. Set where any other may replace them. */
    readonly plainDecorators?: RegExp;
  };
  /** Whether members are found as the program runs, so that a subtype or an assignment may supply one. */
  readonly isDynamic?: boolean;
  /** A type or module with one of these members answers to any name. */
  readonly catchAll?: readonly string[];
  /** Whether a project brings libraries' names into a file that imports nothing. */
  readonly importsUnasked?: boolean;
  /** The files that only describe code. A module or a global that leaves one may still be a package's, with types of its own. */
  readonly descriptions?: RegExp;
  /** Names that the language or its platform may supply, though no stub lists them. */
  readonly supplied?: RegExp;
}
