// Finds the symbol that an id from a language's own tools describes.
import type { ForeignId, MemberId, TypePath } from "../../graph/foreign-id.js";
import type { Graph, SymbolRef } from "../../graph/graph.js";
import { Modifier, TYPE_KINDS } from "../../graph/vocabulary.js";
import { countTypeArguments, splitParameters, withoutTypeArguments } from "../../text/brackets.js";
import { constructorsOf, inheritedMembers } from "../hierarchy.js";
import { containerNames, endsWith, namespaceNames } from "./containers.js";
import { pickOverloads, plainType, sameType } from "./overloads.js";

export function symbolsWithForeignId(graph: Graph, id: ForeignId): SymbolRef[] {
  if (id.sort === "namespace") return graph.symbolsNamed(id.name).filter((symbol) => graph.kind(symbol) === "namespace");
  const found = typesAt(graph, id.type).flatMap((type) => {
    if (id.sort === "type") return [type];
    return id.sort === "member" ? membersOf(graph, type, id) : constructorsWith(graph, type, id.isStatic, id.parameters);
  });
  return preferring(found, (symbol) => !(graph.modifiers(symbol) & Modifier.inactive));
}

function membersOf(graph: Graph, type: SymbolRef, id: MemberId): SymbolRef[] {
  const own = membersNamed(graph, graph.members(type), id);
  const found = own.length ? own : membersNamed(graph, inheritedMembers(graph, type), id);
  return id.parameters ? pickOverloads(graph, found, id.parameters, "") : found;
}

/** The outer namespaces may be left out, and so may the number of type parameters where that leaves no doubt. */
function typesAt(graph: Graph, path: TypePath): SymbolRef[] {
  const names = path.map(({ name }) => name);
  const wholeName = (type: SymbolRef): string[] => {
    const around = containerNames(graph, type);
    const beside = namespaceNames(graph, graph.fileOf(type));
    return [...(isInNamespaceSymbol(graph, type) ? [] : beside), ...around, graph.name(type)];
  };
  const types = graph
    .symbolsNamed(names.at(-1) ?? "")
    .filter((type) => TYPE_KINDS.has(graph.kind(type)) && endsWith(wholeName(type), names));
  const hasArities = (type: SymbolRef, at: number): boolean =>
    at < 0 ||
    !TYPE_KINDS.has(graph.kind(type)) ||
    (arityOf(graph, type) === path[at].arity && hasArities(graph.container(type), at - 1));
  const exact = preferring(types, (type) => wholeName(type).length === names.length);
  return [...new Set(preferring(exact, (type) => hasArities(type, path.length - 1)).map((type) => graph.mainDeclaration(type)))];
}

function isInNamespaceSymbol(graph: Graph, symbol: SymbolRef): boolean {
  const parent = graph.parent(symbol);
  return graph.kind(parent) !== "file" && (graph.kind(parent) === "namespace" || isInNamespaceSymbol(graph, parent));
}

/** A constructor that is implicit or primary has no symbol, and its calls lead to the type. */
function constructorsWith(graph: Graph, type: SymbolRef, isStatic: boolean, parameters: readonly string[]): SymbolRef[] {
  const all = constructorsOf(graph, type);
  const own = all.filter((symbol) => graph.symbol(symbol).signature.includes("static ") === isStatic);
  const found = isStatic ? own : pickOverloads(graph, own, parameters, "");
  const isPrimary = graph.declarations(type).some((part) => graph.symbol(part).signature.includes("("));
  if (found.length && (parameters.length || found.length === 1)) return found;
  return isPrimary || (!own.length && !isStatic && !parameters.length) ? [type] : found;
}

function membersNamed(graph: Graph, members: SymbolRef[], { hasName, implemented, arity }: MemberId): SymbolRef[] {
  const fits = (member: SymbolRef): boolean => hasName(graph.name(member), (a, b) => sameType(plainType(a), plainType(b)));
  const wanted = plainType(implemented);
  const interfaceOf = (member: SymbolRef): string => plainType(localIdOf(graph, member).split("@")[1] ?? "");
  const found = members.filter(
    (member) => fits(member) && (!wanted || withoutTypeArguments(interfaceOf(member)) === withoutTypeArguments(wanted)),
  );
  const ofInterface = preferring(found, (member) => interfaceOf(member).replaceAll("?", "") === wanted.replaceAll("?", ""));
  return preferring(ofInterface, (member) => arityOf(graph, member) === arity);
}

function arityOf(graph: Graph, symbol: SymbolRef): number {
  return countTypeArguments(splitParameters(localIdOf(graph, symbol).split("@")[0]).head);
}

function localIdOf(graph: Graph, symbol: SymbolRef): string {
  const { id, file } = graph.symbol(symbol);
  return id.slice(file.length + 1);
}

function preferring(symbols: SymbolRef[], isPreferred: (symbol: SymbolRef) => boolean): SymbolRef[] {
  const preferred = symbols.filter(isPreferred);
  return preferred.length ? preferred : symbols;
}
