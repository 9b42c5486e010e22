// What each repository provides to others and consumes from them: routes and requests, topics, procedures and packages.
import { groupBy } from "../base/group-by.js";
import { nameOfRoot } from "../base/paths.js";
import { memberAt } from "../config/members.js";
import { compareText } from "../graph/rows.js";
import type { Project } from "../ingest/bind/project.js";
import { type Half, halvesOf, namedHalf } from "../ingest/frameworks/join/interfaces.js";
import { FRAMEWORKS } from "../ingest/frameworks/registry.js";
import type { WorkspaceView } from "./view.js";

export function interfaceRows(view: WorkspaceView): (Half & { readonly repository: string })[] {
  const { members, root } = view.settings;
  const repositoryOf = (file: string): string => memberAt(members, file)?.path ?? nameOfRoot(root);
  const halves = [...halvesOf(view.revisionBase().wiredFiles(), FRAMEWORKS), ...packagesOf(view)];
  return halves
    .sort((a, b) => compareText(a.file, b.file) || (a.line ?? 0) - (b.line ?? 0))
    .map((half) => ({ repository: repositoryOf(half.file), ...half }));
}

/** Of the projects that have any code but tests, which leaves out the manifests of fixtures. */
function packagesOf(view: WorkspaceView): Half[] {
  const { linker } = view.revisionBase();
  const files = view.graph.files().filter((file) => !file.isTest && !file.hasNoCode);
  return [...groupBy(files, (file): Project | undefined => linker.projectOf(file.path))].flatMap(([project, [file]]) => {
    const rows = (role: Half["role"], names: Iterable<string> = []): Half[] =>
      [...names].map((name) => ({
        ...namedHalf(role, "package", view.languageOf(file).family, name.toLowerCase()),
        file: project!.manifest,
      }));
    return [...rows("provides", project?.names), ...rows("consumes", project?.packages)];
  });
}
