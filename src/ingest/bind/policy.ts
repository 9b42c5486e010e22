// Where languages differ in binding. Everything is optional, and a hook that returns undefined leaves the standard rule
// in force. A rule that only one language has so far names that language.
// Hooks read other files through the Binder and the functions of this folder, which record what was read.
import type { NodeId } from "../facts/facts.js";
import type { BuildSettings, WorkspaceFiles } from "./language.js";
import type { Argument } from "./arguments.js";
import type { Binder } from "./binder.js";
import type { CallChoice } from "./calls.js";
import type { FlowRules } from "./flow/rules.js";
import type { Access } from "./members.js";
import type { Query } from "./names.js";
import type { Overload } from "./overloads.js";
import type { Catalog } from "./program.js";
import type { ReferenceWriter } from "./reference-writer.js";
import type { Candidate, Found, Type } from "./types.js";
import type { Decl, Site, Unit } from "./unit.js";

export interface Policy {
  // Names

  /** What a module node stands for: usually `foundType(moduleType(unit))`, FOUND_EXTERNAL or FOUND_UNKNOWN. */
  readonly resolveModule?: (binder: Binder, specifier: string, site: Site, mode: string) => Found;
  /** Whether other files reach a module's declarations and imports without the `exported` flag, as in Python. */
  readonly exportsAll?: boolean;
  /** Who sees a type's members by plain name: all its code, only code directly in its body, or (by default) nobody. */
  readonly membersInScope?: "everywhere" | "body";
  /** Whether a name that nothing declares comes from a library, as in a language that would not compile otherwise. */
  readonly unknownNamesAreExternal?: boolean;
  /** Runs in place of `lookUpLexically`, which it may call. */
  readonly lookUpName?: (binder: Binder, query: Query) => Found | undefined;
  /** The namespaces that a file sees without importing them, for the full names of libraries' things. */
  readonly impliedNamespaces?: (binder: Binder, unit: Unit) => readonly string[];
  /** The full name of a library's module or of its member, where that is not just as it was written. */
  readonly fullName?: (written: string) => string;
  /** Whether a wildcard brings in a name. */
  readonly wildcardTakes?: (binder: Binder, wildcard: Decl, name: string) => boolean;
  /** Of several wildcards that have a name, the last one counts and not the first, as in Python. */
  readonly lastWildcardWins?: boolean;
  /** Which of a namespace's declarations of one name, from all files, the site means, best first. See `nearestFirst`. */
  readonly chooseGlobals?: (binder: Binder, decls: readonly Decl[], site: Site) => readonly Decl[];
  /**
   * The libraries of this machine, with what is still needed of the stubs. Asked once a pass, for the first file of the family that
   * is opened. What it reads is not recorded, so whatever it depends on belongs in the environment of every file.
   */
  readonly libraries?: (unit: Unit, stubs: Catalog, files: WorkspaceFiles, build: BuildSettings) => Catalog;
  /** The declaration that references to `decl` lead to. See `mainDeclaration`. */
  readonly mainDeclaration?: (binder: Binder, decl: Decl) => Decl | undefined;

  // Members

  /** The standard types behind the binder's own: dotted names, as for builtin nodes. `root` is every type's last base. */
  readonly builtins?: { readonly root?: string; readonly tuple?: string; readonly callable?: string; readonly static?: string };
  /** The order in which bases are searched: depth first with shared bases last (the default), or level by level as in Go. */
  readonly memberOrder?: "linearized" | "shallowest";
  /** Whether instances cannot reach static members, nor the class the others. */
  readonly separatesStatics?: boolean;
  /** Whether a method's overloads include those of its bases. */
  readonly inheritsOverloads?: boolean;
  /** Whether declarations of kind `extension` occur. */
  readonly hasExtensions?: boolean;
  /** Whether a look-up may find a member. One that it may not, such as a private one, hides nothing further up or out. */
  readonly seesMember?: (binder: Binder, member: Decl, query: Query, access: Access) => boolean;
  /** Runs in place of `standardMember`, which it may call. */
  readonly lookUpMember?: (binder: Binder, receiver: Type, query: Query) => Found | undefined;
  /** Asked when the standard rule settled nothing. */
  readonly missingMember?: (binder: Binder, receiver: Type, query: Query) => Found | undefined;
  /** Turns on extension methods that are tried only when no own method fits, as in C#, and says whether one is in scope. */
  readonly seesExtensionMethod?: (binder: Binder, method: Decl, site: Site) => boolean;

  // Types

  /** Works out a custom node. A Found makes it a name that can be called and referred to. */
  readonly evaluate?: (binder: Binder, operator: string, operands: readonly NodeId[], site: Site) => Type | Found;
  /** Custom operators that infer nothing, such as C++'s `->`: their type is as declared as their first operand's. */
  readonly declaredOperators?: ReadonlySet<string>;
  /** Runs in place of `standardTypeOfDecl`, which it may call. For a function, this is its result. */
  readonly typeOfDecl?: (binder: Binder, decl: Decl) => Type | undefined;
  /** Runs in place of `standardApply` for a generic with written type arguments. */
  readonly apply?: (binder: Binder, generic: Found, args: readonly Type[], site: Site) => Type | undefined;
  /** What `pick` gives for anything but a tuple. */
  readonly elementOf?: (binder: Binder, type: Type, index: number, site: Site) => Type | undefined;
  /** The standard type that holds a rest parameter's arguments, and the one for named arguments. */
  readonly restType?: (binder: Binder, element: Type, parameter: Decl) => Type;
  /** The type that the code around a node wants it to have. Asked first. */
  readonly expectedType?: (binder: Binder, site: Site) => Type | undefined;
  /** Whether an object satisfies an interface by having its members. */
  readonly isStructural?: boolean;

  // Calls

  /** The member that calling an instance runs. */
  readonly callMember?: string;
  /** The member that `new` on an instance runs, as TypeScript's construct signatures do. */
  readonly constructMember?: string;
  readonly inheritsConstructors?: boolean;
  /** Whether `T(x)` converts a value as in Go, and so is a use of the type and not a call. */
  readonly typeCallsConvert?: boolean;
  /** Whether a lambda can stand for an interface with one abstract method. */
  readonly hasFunctionalInterfaces?: boolean;
  /**
   * Among functions of one name that fit: the first (the default), the one that fits best, or the latest, where a later
   * definition replaces an earlier one. Overload signatures are then still tried in order.
   */
  readonly overloads?: "first" | "best" | "latest";
  /** Whether an overload with a rest parameter loses to any other that fits, as in Java, and not only to one that fits as well. */
  readonly restIsLastResort?: boolean;
  /** An array that is given alone for a rest parameter holds its arguments, without being spread. */
  readonly passesArrayAsRest?: boolean;
  /** Runs in place of `standardCost`, which it may call. `argument` is there for a call's own arguments. */
  readonly conversionCost?: (
    binder: Binder,
    from: Type,
    to: Type,
    site: Site,
    argument?: Argument,
    parameter?: Decl,
  ) => number | undefined;
  /** Adds to or narrows the signatures that a call chooses among. */
  readonly signaturesFor?: (
    binder: Binder,
    signatures: readonly Candidate[],
    args: readonly Argument[],
    site: Site,
  ) => readonly Candidate[];
  /** Runs in place of `chooseOverload`, for a language with a ranking of its own. Undefined means that none is called. */
  readonly chooseOverload?: (
    binder: Binder,
    signatures: readonly Candidate[],
    args: readonly Argument[],
    site: Site,
  ) => Overload | undefined;
  /** Runs in place of `standardResult`, which it may call. */
  readonly callResult?: (binder: Binder, choice: CallChoice, site: Site) => Type | undefined;

  /** How values are followed after binding. See docs/flow.md. */
  readonly flow?: FlowRules;

  // References

  /** Whether `member` overrides `inherited`, which has its name. See `standardOverrides`. */
  readonly overrides?: (binder: Binder, member: Decl, inherited: Candidate) => boolean | undefined;
  /**
   * For a name that leads into a library: the dotted names, with spaces between, of the types or namespace that it is known
   * to belong to, as .NET's assemblies tell. `call` is the node that calls it, or 0.
   */
  readonly libraryOwners?: (binder: Binder, found: Found, site: Site, call: NodeId) => string | undefined;
  /** Adds the references that no node makes, such as the interfaces that a type satisfies without saying so. */
  readonly moreReferences?: (binder: Binder, unit: Unit, out: ReferenceWriter) => void;
}
