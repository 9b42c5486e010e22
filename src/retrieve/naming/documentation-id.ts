// Finds the symbol of a .NET documentation-comment id: `T:Shop.Box`1`, `M:Shop.Cart.Add(System.Int32)`.
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { Modifier, TYPE_KINDS } from "../../graph/vocabulary.js";
import { INDEXER, OPERATOR_METHODS } from "../../ingest/languages/csharp/vocabulary.js";
import { constructorsOf, inheritedMembers } from "../hierarchy.js";
import { containerNames, endsWith, namespaceNames } from "./containers.js";
import { pickOverloads, plainType, sameType } from "./overloads.js";
import { DOCUMENTATION_ID, splitList, splitParameters, withoutTypeArguments } from "./written-name.js";

/** The compiler puts the members of an `extension` block into a type with a made-up name. */
const EXTENSION_BLOCK = /\.<G>\$\w+(?:`\d+)?/;
const CONVERSION = /^op_(?:Checked)?(?:Im|Ex)plicit$/;

export function symbolsWithDocumentationId(graph: Graph, id: string): SymbolRef[] {
  const [written, result = ""] = id.replace(DOCUMENTATION_ID, "").replace(EXTENSION_BLOCK, "").split("~");
  if (id[0] === "N") return graph.symbolsNamed(written).filter((symbol) => graph.kind(symbol) === "namespace");
  const found = id[0] === "T" ? typesAt(graph, pathOf(written)) : membersAt(graph, written, result, id[0] === "M");
  return preferring(found, (symbol) => !(graph.modifiers(symbol) & Modifier.inactive));
}

function pathOf(dotted: string): string[] {
  return dotted.split(/\.(?![^{}]*\})/);
}

function membersAt(graph: Graph, written: string, result: string, isMethod: boolean): SymbolRef[] {
  const { head, parameters } = splitParameters(written);
  const path = pathOf(head);
  const member = path.pop()!;
  return typesAt(graph, path).flatMap((type) => {
    if (member === "#ctor" || member === "#cctor")
      return constructorsWith(graph, type, member === "#cctor" ? ["static"] : (parameters ?? []));
    const own = membersNamed(graph, graph.members(type), member, result, parameters !== undefined);
    const found = own.length ? own : membersNamed(graph, inheritedMembers(graph, type), member, result, parameters !== undefined);
    // A method's id with no parentheses names the overload with no parameters.
    return parameters || isMethod ? pickOverloads(graph, found, parameters ?? [], "") : found;
  });
}

/** The outer namespaces may be left out, and so may the number of type parameters where that leaves no doubt. */
function typesAt(graph: Graph, path: readonly string[]): SymbolRef[] {
  const names = path.map(nameOf);
  const wholeName = (type: SymbolRef): string[] => {
    const around = containerNames(graph, type);
    const beside = namespaceNames(graph, graph.fileOf(type));
    return [...(isInNamespaceSymbol(graph, type) ? [] : beside), ...around, graph.name(type)];
  };
  const types = graph
    .symbolsNamed(names.at(-1) ?? "")
    .filter((type) => TYPE_KINDS.has(graph.kind(type)) && endsWith(wholeName(type), names));
  const hasArities = (type: SymbolRef, at: number): boolean =>
    at < 0 || !TYPE_KINDS.has(graph.kind(type)) || (hasArity(graph, type, path[at]) && hasArities(graph.container(type), at - 1));
  const exact = preferring(types, (type) => wholeName(type).length === names.length);
  return [...new Set(preferring(exact, (type) => hasArities(type, path.length - 1)).map((type) => graph.mainDeclaration(type)))];
}

function isInNamespaceSymbol(graph: Graph, symbol: SymbolRef): boolean {
  const parent = graph.parent(symbol);
  return graph.kind(parent) !== "file" && (graph.kind(parent) === "namespace" || isInNamespaceSymbol(graph, parent));
}

/** A constructor that is implicit or primary has no symbol, and its calls lead to the type. */
function constructorsWith(graph: Graph, type: SymbolRef, parameters: readonly string[]): SymbolRef[] {
  const all = constructorsOf(graph, type);
  const own = all.filter((symbol) => graph.symbol(symbol).signature.includes("static ") === (parameters[0] === "static"));
  const found = pickOverloads(graph, own, parameters, "");
  const isPrimary = graph.declarations(type).some((part) => graph.symbol(part).signature.includes("("));
  if (found.length && (parameters.length || found.length === 1)) return found;
  return isPrimary || (!own.length && !parameters.length) ? [type] : found;
}

/** An explicit implementation has its interface in front, with `#` for each dot: `System#IDisposable#Dispose`. */
function membersNamed(graph: Graph, members: SymbolRef[], written: string, result: string, hasParameters: boolean): SymbolRef[] {
  const cut = written.lastIndexOf("#");
  const own = written.slice(cut + 1);
  const name = OPERATOR_METHODS.get(own) ?? nameOf(own);
  const fits = (member: SymbolRef): boolean => {
    const declared = graph.name(member);
    if (CONVERSION.test(name))
      return declared.startsWith("operator ") && (!result || sameType(plainType(result), plainType(declared.slice(9))));
    return (
      declared === name ||
      (name === "Finalize" && declared[0] === "~") ||
      (name === "Item" && hasParameters && declared === INDEXER)
    );
  };
  const wanted = plainType(written.slice(0, Math.max(cut, 0)).replaceAll("#", "."));
  const interfaceOf = (member: SymbolRef): string => plainType(localIdOf(graph, member).split("@")[1] ?? "");
  const found = members.filter(
    (member) => fits(member) && (!wanted || withoutTypeArguments(interfaceOf(member)) === withoutTypeArguments(wanted)),
  );
  const ofInterface = preferring(found, (member) => interfaceOf(member).replaceAll("?", "") === wanted.replaceAll("?", ""));
  return preferring(ofInterface, (member) => hasArity(graph, member, own));
}

function nameOf(segment: string): string {
  return withoutTypeArguments(segment).replace(/`+\d+$/, "");
}

/** Whether the symbol has as many type parameters as `Box`1` or `Box{T}` says. */
function hasArity(graph: Graph, symbol: SymbolRef, segment: string): boolean {
  const listed = (text: string): number => splitList(/[<{]([^<>{}]*)[>}]$/.exec(text)?.[1] ?? "").length;
  const declared = listed(splitParameters(localIdOf(graph, symbol).split("@")[0]).head);
  return declared === Number(/`(\d+)$/.exec(segment)?.[1] ?? listed(segment));
}

function localIdOf(graph: Graph, symbol: SymbolRef): string {
  const { id, file } = graph.symbol(symbol);
  return id.slice(file.length + 1);
}

function preferring(symbols: SymbolRef[], isPreferred: (symbol: SymbolRef) => boolean): SymbolRef[] {
  const preferred = symbols.filter(isPreferred);
  return preferred.length ? preferred : symbols;
}
