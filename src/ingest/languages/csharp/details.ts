// What the C# extractor and the reader of assemblies record about a declaration for the policy.
import { defineDetails } from "../../facts/details.js";

export interface CSharpDetails {
  /** Of an explicit implementation, which is no member by name: the interface's name. */
  implemented: string;
  isOverride: boolean;
  /** A class that nothing derives from. */
  isSealed: boolean;
  /** A type from an assembly, all of whose members are known. */
  isComplete: boolean;
  /** A record's property that is written as a parameter. */
  isPositional: boolean;
  /** A property with neither `set` nor `init`. */
  isGetOnly: boolean;
  /** A member of an `extension` block that is reached through the extended type. */
  isStaticExtension: boolean;
  /** Of a conversion operator. */
  conversion: "implicit" | "explicit";
  /** Of a parameter: `in`, `out` or `ref`, as the mode of an argument has it. */
  mode: string;
  /** Of a type parameter. */
  variance: "in" | "out";
  isValueTypeOnly: boolean;
  isReferenceTypeOnly: boolean;
  /** Of a lambda whose body shows whether it gives a value. */
  gives: "value" | "void";
  /** An anonymous method that leaves out its parameters. */
  takesAnyParameters: boolean;
  /** Of a file: what binding must know of its ProjectEnvironment. */
  libraries: string;
  projects: readonly string[];
}

export const { detailsOf, setDetails } = defineDetails<CSharpDetails>();
