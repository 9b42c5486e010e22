// Whether a value leaves for code that the graph cannot see. References do not say where a value goes, so its line is read.
import { NO_SYMBOL, type Reference, type SymbolRef } from "../../graph/graph.js";
import { constructions } from "../references.js";
import type { Source } from "./mentions.js";

const AROUND = 200;

/** A use of the value as a whole, and not of a member of it. */
export function wholeUse({ graph, lines }: Source, symbol: SymbolRef): Reference | undefined {
  return graph.referencesTo(symbol).find(({ kind, file, line, column, name }) => {
    if (kind !== "use" && kind !== "type") return false;
    const after = lines(file)[line - 1]?.slice(column - 1 + name.length, column + AROUND) ?? "";
    return /^(?:::|\.)class\b/.test(after) || (kind === "use" && !/^\??[.:]/.test(after));
  });
}

/** Where a type is built in the arguments of a library's function. */
export function constructionForLibrary({ graph }: Source, type: SymbolRef): Reference | undefined {
  const built = [...constructions(graph, type), ...graph.referencesTo(type).filter(({ kind }) => kind === "call")];
  return built.find(({ from, line, column }) =>
    graph
      .referencesFrom(from)
      .some((call) => call.kind === "call" && call.to === NO_SYMBOL && call.line === line && call.column < column),
  );
}

/** Whether a variable is set to the result of a call, so that what is written in it went to that call. */
export function isResultOfCall({ graph, lines }: Source, variable: SymbolRef): boolean {
  const { file, line, column } = graph.symbol(variable);
  return /=\s*(?:new |await )?[\w$.]+(?:<.*>)?\(/.test(lines(file)[line - 1]?.slice(column - 1, column + AROUND) ?? "");
}

/** A function with a name of its own that is written as an argument, a result or an element. */
export function isFunctionExpression({ graph, lines }: Source, symbol: SymbolRef): boolean {
  const { file, line, column } = graph.symbol(symbol);
  const [above = "", own = ""] = [lines(file)[line - 2], lines(file)[line - 1]];
  const before = `${above.slice(-AROUND)}\n${own.slice(Math.max(0, column - AROUND), column - 1)}`;
  return /(?:[(,=:?[|&]|=>|\breturn)\s*(?:async )?function\b[ *]*$/.test(before);
}
