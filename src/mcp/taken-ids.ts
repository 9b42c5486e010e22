// What any tool says when a request gave an id that no symbol has, and a looser reading of it found one.
import { isUnknownId, findSymbols } from "../retrieve/naming/resolve.js";
import type { WorkspaceView } from "../retrieve/view.js";

export interface TakenId {
  readonly written: string;
  readonly id: string;
}

/** The arguments that name symbols, in whichever tool has them. */
const NAMING_ARGUMENTS = ["symbol", "symbols", "from", "to", "target"];

export function takenIds(view: WorkspaceView, request: Readonly<Record<string, unknown>>): TakenId[] {
  return NAMING_ARGUMENTS.flatMap((name) => request[name]).flatMap((written) => {
    if (typeof written !== "string" || !isUnknownId(view.graph, written)) return [];
    return findSymbols(view, written).map((symbol) => ({ written, id: view.graph.symbol(symbol).id }));
  });
}

export function takenIdLine({ written, id }: TakenId): string {
  return `no symbol has the id ${written}; taken for ${id}`;
}
