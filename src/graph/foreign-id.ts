// The ids that a language's own tools give to symbols, in a form that every language shares.
// A language reads its notation into this, and retrieve/naming finds what it describes.

export interface IdNotation {
  /** How such an id starts. */
  readonly prefix: RegExp;
  readonly read: (id: string) => ForeignId;
}

export type ForeignId =
  | { readonly sort: "namespace"; readonly name: string }
  | { readonly sort: "type"; readonly type: TypePath }
  | { readonly sort: "constructor"; readonly type: TypePath; readonly isStatic: boolean; readonly parameters: readonly string[] }
  | ({ readonly sort: "member"; readonly type: TypePath } & MemberId);

/** Namespaces and types, the outermost first. `arity` counts type parameters. */
export type TypePath = readonly { readonly name: string; readonly arity: number }[];

export interface MemberId {
  /** Whether a member that is declared with this name is meant. `isSameType` compares two written types. */
  readonly hasName: (declared: string, isSameType: (a: string, b: string) => boolean) => boolean;
  readonly arity: number;
  /** The interface that it implements explicitly, or "". */
  readonly implemented: string;
  /** Undefined where any overload will do. */
  readonly parameters: readonly string[] | undefined;
}
