// From a place to its scene, and the state that tells the page when to ask again.
import { nameOfRoot } from "../base/paths.js";
import { RequestError, UsageError } from "../base/errors.js";
import { hashText } from "../base/hash.js";
import { compareAll } from "../git/repositories.js";
import { repositoriesOf } from "../retrieve/impact/diff.js";
import { filesNamed } from "../retrieve/naming/paths.js";
import { findSymbols, isUnknownId } from "../retrieve/naming/resolve.js";
import type { WorkspaceView } from "../retrieve/view.js";
import type { ToolCall } from "../workspace/workspace.js";
import type { Place, Scene, State } from "./scene.js";
import { diffScene } from "./scenes/diff-scene.js";
import { entriesScene } from "./scenes/entries-scene.js";
import { fileScene } from "./scenes/file-scene.js";
import { flowScene } from "./scenes/flow-scene.js";
import { mapScene } from "./scenes/map-scene.js";
import { goneScene, noFileScene, noSymbolScene } from "./scenes/missing-scene.js";
import { searchScene } from "./scenes/search-scene.js";
import { symbolScene } from "./scenes/symbol-scene.js";

const DEFAULT_ROWS = 200;

export async function pageOf(workspace: WorkspaceView, place: Place, call: ToolCall): Promise<Scene> {
  const most = place.rows ?? DEFAULT_ROWS;
  const scene = await sceneOf(workspace, place, call, most);
  return { ...scene, sections: scene.sections.map((section) => ({ ...section, rows: section.rows.slice(0, most) })) };
}

async function sceneOf(workspace: WorkspaceView, place: Place, call: ToolCall, most: number): Promise<Scene> {
  const { view, id, line, rows } = place;
  if (view === "map") return mapScene(workspace, place, most);
  if (view === "diff") return diffScene(workspace, id, call, most);
  if (view === "entries") return entriesScene(workspace, id);
  if (!id)
    throw new UsageError(`The link names no ${view === "search" ? "query" : view}. Search for one, or start from the map.`);
  if (view === "search") return searchScene(workspace, id, call, rows);
  if (view === "file") {
    const files = filesNamed(workspace, id);
    return files.length === 1 ? fileScene(workspace, files[0], line) : noFileScene(workspace, id, call);
  }
  if (isUnknownId(workspace.graph, id)) return goneScene(workspace, id, call);
  const symbols = findSymbols(workspace, id);
  if (symbols.length > 1) return searchScene(workspace, id, call, rows);
  if (!symbols.length) return noSymbolScene(workspace, id);
  return view === "flow" ? flowScene(workspace, symbols[0], most) : symbolScene(workspace, symbols[0], line, most);
}

export async function stateOf(workspace: WorkspaceView, revision: string, { signal }: ToolCall): Promise<State> {
  const notes = workspace.notes.all().reduce((hash, note) => hashText(`${note.id}${note.state}${note.text}`, hash), 0);
  const commits =
    revision &&
    (await compareAll(repositoriesOf(workspace), revision, signal).then(
      ({ compared }) => JSON.stringify(compared.map(({ comparison }) => comparison)),
      // The page of that revision gives the reason.
      (error) => (error instanceof RequestError ? "" : Promise.reject(error)),
    ));
  return { workspace: nameOfRoot(workspace.root), stamp: `${workspace.graph.version} ${notes} ${commits}` };
}
