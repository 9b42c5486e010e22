// Reads a .NET documentation-comment id: `T:Shop.Box`1`, `M:Shop.Cart.Add(System.Int32)`.
import type { ForeignId, IdNotation, MemberId, TypePath } from "../../../graph/foreign-id.js";
import { countTypeArguments, splitParameters, withoutTypeArguments } from "../../../text/brackets.js";
import { INDEXER, OPERATOR_METHODS } from "./vocabulary.js";

/** A path on a drive has a slash after its colon. */
const PREFIX = /^[NTMPFE]:(?=[\p{L}_])/u;
/** The compiler puts the members of an `extension` block into a type with a made-up name. */
const EXTENSION_BLOCK = /\.<G>\$\w+(?:`\d+)?/;
const CONVERSION = /^op_(?:Checked)?(?:Im|Ex)plicit$/;
const CONVERSION_NAME = "operator ";

export const documentationIds: IdNotation = { prefix: PREFIX, read };

function read(id: string): ForeignId {
  const [written, result = ""] = id.replace(PREFIX, "").replace(EXTENSION_BLOCK, "").split("~");
  if (id[0] === "N") return { sort: "namespace", name: written };
  if (id[0] === "T") return { sort: "type", type: segmentsOf(written).map(stepOf) };
  const { head, parameters } = splitParameters(written);
  const segments = segmentsOf(head);
  const member = segments.pop()!;
  const type = segments.map(stepOf);
  if (member === "#ctor" || member === "#cctor")
    return { sort: "constructor", type, isStatic: member === "#cctor", parameters: parameters ?? [] };
  // An explicit implementation has its interface in front, with `#` for each dot: `System#IDisposable#Dispose`.
  const around = member.split("#");
  const { name, arity } = stepOf(around.pop()!);
  return {
    sort: "member",
    type,
    hasName: nameTest(OPERATOR_METHODS.get(name) ?? name, result, parameters !== undefined),
    arity,
    implemented: around.join("."),
    // A method's id with no parentheses names the overload with no parameters.
    parameters: parameters ?? (id[0] === "M" ? [] : undefined),
  };
}

function segmentsOf(dotted: string): string[] {
  return dotted.split(/\.(?![^{}]*\})/);
}

/** From `Box`1` or `Box{T}`. */
function stepOf(segment: string): TypePath[number] {
  const name = withoutTypeArguments(segment).replace(/`+\d+$/, "");
  return { name, arity: Number(/`(\d+)$/.exec(segment)?.[1] ?? countTypeArguments(segment)) };
}

/** An id has the name that the compiler gives a member, which for some is not the one in the source. */
function nameTest(name: string, result: string, hasParameters: boolean): MemberId["hasName"] {
  if (CONVERSION.test(name)) {
    return (declared, isSameType) =>
      declared.startsWith(CONVERSION_NAME) && (!result || isSameType(result, declared.slice(CONVERSION_NAME.length)));
  }
  return (declared) =>
    declared === name ||
    (name === "Finalize" && declared[0] === "~") ||
    (name === "Item" && hasParameters && declared === INDEXER);
}
