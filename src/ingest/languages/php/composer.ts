// The projects that composer.json files make.
import { nameOf } from "../../../base/paths.js";
import { joinPath } from "../../bind/file-tree.js";
import type { BuildTool, Project } from "../../bind/project.js";
import { ProjectIndex, readJsonFile, type Table, tableOf, textOf, textsIn } from "../manifests.js";

/** A package of any other type is a plugin, which uses its host's classes without requiring them. */
const SELF_CONTAINED = ["library", "project", "metapackage", "symfony-bundle"];

const namesIn = (...tables: unknown[]): string[] =>
  tables.flatMap((table) => Object.keys(tableOf(table))).map((name) => name.toLowerCase());

export const composer: BuildTool = {
  reads: (path) => nameOf(path) === "composer.json",
  importsByPath: true,
  seesNested: true,
  projects(files) {
    const index = new ProjectIndex();
    const manifests = new Map<Project, Table>();
    for (const path of files.paths()) {
      const { value = {}, isWhole = false } = readJsonFile(files, path) ?? {};
      const project = isWhole ? index.add(path) : index.addUnreadable(path);
      for (const name of [...textsIn(value.name), ...namesIn(value.replace, value.provide)])
        index.name(project, name.toLowerCase());
      manifests.set(project, value);
    }
    for (const [project, manifest] of manifests) {
      project.seesAll ||= !SELF_CONTAINED.includes(textOf(manifest.type) ?? "library");
      for (const name of namesIn(manifest.require, manifest["require-dev"])) project.packages.add(name);
      for (const name of namesIn(manifest.require, manifest.suggest)) project.dependOn(index.nearest(name, project));
      for (const name of namesIn(manifest["require-dev"])) project.dependOn(index.nearest(name, project), false);
      const outer = index.around(project);
      if (outer) project.dependOn([outer]);
      // One class loader serves all that the manifest loads or merges, whatever their own manifests say.
      const loaded = textsIn([manifest.autoload, manifest["autoload-dev"], tableOf(manifest.extra)["merge-plugin"]]).map((path) =>
        joinPath(project.root, path.replace(/[^/]*\*.*/, "")),
      );
      const below = [...index.all].filter(({ root }) => loaded.some((folder) => !folder || `${root}/`.startsWith(`${folder}/`)));
      project.dependOn([...index.holdingAny(loaded), ...below]);
    }
    return (path) => index.holding(path);
  },
};
