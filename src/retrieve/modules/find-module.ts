// From the way a request names a module to that module: a name, a label, a folder or a file, or several with ` > ` between.
import { RequestError } from "../../base/errors.js";
import type { GraphFile } from "../../graph/graph.js";
import { someOf } from "../text.js";
import { lineage, type Module, type ModuleTree } from "../../rank/modules.js";
import type { WorkspaceView } from "../view.js";
import { filesNamed, workspacePath } from "../naming/paths.js";
import { nearest } from "../../base/nearest.js";

type Scope = Pick<WorkspaceView, "root" | "graph">;

const STEP = " > ";
const NAMES_SHOWN = 8;

/** Names one module in the whole tree, which a name alone may not. */
export function addressOf(module: Module): string {
  return lineage(module)
    .map(({ name }) => name)
    .join(STEP);
}

export function requireModule(view: Scope, tree: ModuleTree, written: string): Module {
  let module = tree.workspace;
  for (const step of written.split(STEP))
    module = findInside(view, tree, module, step.trim()) ?? noSuchModule(view, tree, module, step);
  return module;
}

/** The smallest module that holds a file, or for a test the file that it uses most. */
export function moduleAround(tree: ModuleTree, file: GraphFile): Module | undefined {
  const node = tree.fileGraph.subjects.get(file) ?? tree.fileGraph.files.indexOf(file);
  const inside = (outer: Module): Module => {
    const inner = tree.divide(outer).modules.find(({ nodes }) => nodes.includes(node));
    return inner ? inside(inner) : outer;
  };
  return node < 0 ? undefined : inside(tree.workspace);
}

function findInside(view: Scope, tree: ModuleTree, outer: Module, written: string): Module | undefined {
  const { modules } = tree.divide(outer);
  const direct = modules.find(({ name }) => name === written) ?? modules.find(({ label }) => label === written);
  if (direct) return direct;
  const folder = workspacePath(view.root, written);
  if (!folder) return outer;
  const files = filesNamed(view, written);
  if (files.length === 1) return moduleAround(tree, files[0]);
  const under = outer.nodes.filter((node) => tree.fileGraph.files[node].path.startsWith(`${folder}/`));
  // A name starts with a folder, and only the modules with files there need to be divided to find it.
  const lead = written.replace(/(?:\/\*)?(?: [(+].*)?$/, "").replace(/^[.*]$/, "");
  const named = descend(
    tree,
    outer,
    ({ name }) => name === written,
    ({ nodes }) => nodes.some((node) => tree.fileGraph.files[node].path.startsWith(lead)),
  );
  if (named) return named;
  if (under.length) return tree.moduleOf({ name: folder, label: folder, unnamed: [] }, under, outer);
  const partly = modules.filter(({ name }) => name.toLowerCase().includes(written.toLowerCase()));
  if (partly.length === 1) return partly[0];
  // Labels repeat further down, and looking there would divide the whole workspace.
  return modules.flatMap((module) => tree.divide(module).modules).find(({ label }) => label === written);
}

/** The outermost module that fits. */
function descend(
  tree: ModuleTree,
  outer: Module,
  fits: (module: Module) => boolean,
  mayHold: (module: Module) => boolean,
): Module | undefined {
  for (let level = [outer]; level.length;) {
    level = level.flatMap((module) => tree.divide(module).modules).filter(mayHold);
    const found = level.find(fits);
    if (found) return found;
  }
  return undefined;
}

function noSuchModule(view: Scope, tree: ModuleTree, outer: Module, written: string): never {
  const { modules } = tree.divide(outer);
  const folder = `${workspacePath(view.root, written)}/`;
  if (filesNamed(view, written).length === 1 || view.graph.files().some(({ path }) => path.startsWith(folder)))
    throw new RequestError(
      `"${written}" is in no module: tests, documents and configuration are not on the map. Leave module out to list the modules.`,
    );
  const near = nearest(
    written,
    modules.flatMap(({ name, label }) => (name === label ? [name] : [name, label])),
    NAMES_SHOWN,
  );
  const names = (near.length ? near : modules.map(({ name }) => name)).map((name) => `"${name}"`);
  const hint = names.length ? ` ${near.length ? "Nearest" : "There are"}: ${someOf(names, NAMES_SHOWN)}.` : "";
  throw new RequestError(
    `No module${outer.parent ? ` in "${outer.name}"` : ""} is named "${written}".${hint} A folder or a file works too.`,
  );
}
