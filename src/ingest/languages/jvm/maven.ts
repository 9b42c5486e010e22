// Reads what a pom.xml builds and depends on, with what it inherits from parents in the workspace. Every profile counts.
import type { WorkspaceFiles } from "../../bind/language.js";
import { filesNamed } from "../manifests.js";
import type { Element } from "../msbuild/xml.js";
import type { Artifacts } from "./artifacts.js";
import { childrenOf, linkedPoms, type Pom, textIn } from "./pom.js";

const SOURCE_ELEMENTS = ["sourceDirectory", "testSourceDirectory", "source", "sourceDir"];

function descendants(element: Element, names: readonly string[]): Element[] {
  return element.children.flatMap((child) => (names.includes(child.name) ? [child] : descendants(child, names)));
}

/** Adds the projects, and returns the step that adds their dependencies once every project has its name. */
export function readPoms(files: WorkspaceFiles, artifacts: Artifacts): () => void {
  const paths = filesNamed(files, "pom.xml");
  const poms = linkedPoms(files, paths);
  for (const path of paths) if (!poms.has(path)) artifacts.addUnreadable(path);
  for (const pom of poms.values()) artifacts.publish(artifacts.add(pom.path), pom.expand(pom.group), pom.expand(pom.artifact));
  return () => poms.forEach((pom) => addDependencies(pom, artifacts));
}

function addDependencies(pom: Pom, artifacts: Artifacts): void {
  const project = artifacts.add(pom.path);
  const { lineage } = pom;
  // A parent that should be here and cannot be read may hold dependencies.
  const eldest = lineage.at(-1)!;
  if (eldest.parentElement && artifacts.around(artifacts.add(eldest.path))?.isSeenByAll) project.seesAll = true;
  for (const section of lineage.flatMap(({ sections }) => sections)) {
    const builds = childrenOf(section, "build");
    const declared = childrenOf(childrenOf(section, "dependencies")[0], "dependency");
    for (const dependency of [...declared, ...builds.flatMap((build) => descendants(build, ["artifactItem"]))]) {
      const [group, artifact, scope, optional] = ["groupId", "artifactId", "scope", "optional"].map((name) =>
        pom.expand(textIn(dependency, name)),
      );
      artifacts.require(project, group, artifact, scope !== "test" && scope !== "provided" && optional !== "true");
    }
    for (const { text } of builds.flatMap((build) => descendants(build, SOURCE_ELEMENTS)))
      artifacts.addSources(project, pom.expand(text.trim()));
  }
}
