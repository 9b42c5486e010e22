import { Cell, DECLARATION_SIZE } from "../facts/codec.js";
import { decodeDetails, type Details } from "../facts/details.js";
import { type Declaration, DECLARATION_KINDS, type DeclarationKind, Flag, type NodeId, type ScopeId } from "../facts/facts.js";
import { declarationKey } from "../facts/keys.js";
import type { Table } from "./cycle-cache.js";
import type { Recorded } from "./lookup-log.js";
import type { Found, Type } from "./types.js";
import type { Site, Unit } from "./unit.js";

/** What the binder works out about a declaration, and shares between files. */
export enum Finding {
  hierarchy,
  extensions,
  parts,
  main,
}

const NONE: readonly never[] = [];

/** A declaration in its file. There is one object for each, so they compare by identity. */
export class Decl implements Readonly<Declaration> {
  readonly kind: DeclarationKind;
  readonly name: string;
  readonly nameHash: number;
  readonly flags: number;
  readonly meaning: number;
  readonly scope: ScopeId;
  readonly ownScope: ScopeId;
  readonly type: NodeId;
  readonly value: NodeId;
  readonly bases: readonly NodeId[];
  readonly annotations: readonly NodeId[];
  readonly overload: string;
  readonly encodedDetails: string;
  readonly visibleFrom: NodeId;
  readonly symbol: number;
  readonly identity: number;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  /** Its instance with no arguments, or the type that it is as a type parameter. */
  plainType: Type | undefined = undefined;
  /** On the first of the declarations that share a name and a scope: all of them. */
  namesakes: readonly Decl[] | undefined = undefined;
  private knownFindings: Table<Recorded<unknown>> | undefined = undefined;
  private knownDetails: Details | undefined = undefined;
  private knownKey: number = 0;
  private knownFound: Found | undefined = undefined;
  private knownParameters: readonly Decl[] | undefined = undefined;
  private knownTypeParameters: readonly Decl[] | undefined = undefined;
  private knownOuterTypeParameters: readonly Decl[] | undefined = undefined;

  constructor(
    readonly unit: Unit,
    readonly index: number,
    cells: Int32Array,
  ) {
    const row = index * DECLARATION_SIZE;
    this.kind = DECLARATION_KINDS[cells[row + Cell.kind]];
    this.name = unit.string(cells[row + Cell.name]);
    this.nameHash = unit.hashOf(cells[row + Cell.name]);
    this.flags = cells[row + Cell.flags];
    this.meaning = cells[row + Cell.meaning];
    this.scope = cells[row + Cell.scope];
    this.ownScope = cells[row + Cell.ownScope] - 1;
    this.type = cells[row + Cell.type];
    this.value = cells[row + Cell.value];
    this.bases = unit.list(cells[row + Cell.bases]);
    this.annotations = unit.list(cells[row + Cell.annotations]);
    this.overload = unit.string(cells[row + Cell.overload]);
    this.encodedDetails = unit.string(cells[row + Cell.details]);
    this.visibleFrom = cells[row + Cell.visibleFrom];
    this.symbol = cells[row + Cell.symbol] - 1;
    this.identity = cells[row + Cell.identity];
    this.line = cells[row + Cell.line];
    this.column = cells[row + Cell.column];
    this.endLine = cells[row + Cell.endLine];
  }

  /** By `Finding`. */
  findings<T>(): Table<Recorded<T>> {
    return (this.knownFindings ??= [undefined, undefined, undefined, undefined]) as Table<Recorded<T>>;
  }

  /** Whether it has any of these bits of Flag. */
  is(flags: number): boolean {
    return (this.flags & flags) !== 0;
  }

  get details(): Details {
    return (this.knownDetails ??= decodeDetails(this.encodedDetails));
  }

  /** The declaration in whose scope it stands. */
  get owner(): Decl {
    return this.unit.ownerOf(this.scope);
  }

  /** Whether a reference can lead to it: whether it is a symbol of the workspace. */
  get isTarget(): boolean {
    return this.symbol >= 0 && !this.unit.isLibrary;
  }

  get isMember(): boolean {
    return this.unit.scopes[this.scope].kind === "type";
  }

  /** Where it is declared, after everything in its file. */
  get site(): Site {
    return { unit: this.unit, scope: this.scope, node: 0 };
  }

  /** What a file that reads this declaration depends on. Parameters count as part of their owner. */
  get key(): number {
    const isPart = this.kind === "parameter" || this.kind === "type_parameter";
    return (this.knownKey ||= isPart ? this.owner.key : declarationKey(this.unit.pathHash, this.nameHash));
  }

  /** The result of a look-up that came to this declaration alone. */
  get found(): Found {
    return (this.knownFound ??= { candidates: [{ decl: this, bindings: undefined, self: undefined, isBound: false }] });
  }

  get parameters(): readonly Decl[] {
    return (this.knownParameters ??= this.unit.declsOfKind(this.ownScope, "parameter"));
  }

  get typeParameters(): readonly Decl[] {
    return (this.knownTypeParameters ??= this.unit.declsOfKind(this.ownScope, "type_parameter"));
  }

  /** The type parameters of the declarations around it. */
  get outerTypeParameters(): readonly Decl[] {
    if (!this.knownOuterTypeParameters) {
      const { owner } = this;
      const outer = owner.index ? owner.outerTypeParameters : NONE;
      this.knownOuterTypeParameters = owner.typeParameters.length ? [...owner.typeParameters, ...outer] : outer;
    }
    return this.knownOuterTypeParameters;
  }

  get receiverParameter(): Decl | undefined {
    const { parameters } = this;
    return parameters.length && parameters[0].is(Flag.receiver) ? parameters[0] : undefined;
  }
}
