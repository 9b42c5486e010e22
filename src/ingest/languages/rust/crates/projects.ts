// The projects that Cargo's packages make. A crate names only its own dependencies, but their types bring the rest.
import { folderOf, nameOf } from "../../../../base/paths.js";
import type { BuildTool } from "../../../bind/project.js";
import { ProjectIndex, readTomlFile, tableOf, textOf } from "../../manifests.js";
import { dependenciesIn } from "./cargo.js";

export const cargo: BuildTool = {
  reads: (path) => nameOf(path) === "Cargo.toml",
  projects(files, build) {
    const index = new ProjectIndex();
    const read = Array.from(files.paths(), (path) => ({ path, manifest: readTomlFile(files, path) }));
    for (const { path, manifest } of read) {
      if (!manifest) index.addUnreadable(path);
      else if (manifest.package) index.name(index.add(path), textOf(tableOf(manifest.package).name) ?? "");
    }
    const manifests = new Map(read.map(({ path, manifest = {} }) => [folderOf(path), manifest]));
    for (const project of index.all) {
      for (const { key, spec, folder, isInherited } of dependenciesIn(manifests, project.root, build)) {
        project.packages.add(textOf(spec.package) ?? key);
        const other = folder === undefined ? undefined : index.at(folder);
        if (other) project.dependOn([other]);
        // The workspace's manifest, which would say where it is, is missing or malformed.
        project.seesAll ||= isInherited && !Object.keys(spec).length && index.around(project)?.seesAll === true;
      }
    }
    return (path) => index.holding(path);
  },
};
