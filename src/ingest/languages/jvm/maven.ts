// Reads what a pom.xml builds and depends on, with what it inherits from parents in the workspace. Every profile counts.
import { folderOf } from "../../../base/paths.js";
import { joinPath } from "../../bind/file-tree.js";
import type { WorkspaceFiles } from "../../bind/language.js";
import { addTo } from "../../bind/unit.js";
import { filesNamed } from "../manifests.js";
import { type Element, readElement } from "../msbuild/xml.js";
import type { Artifacts } from "./artifacts.js";

/** Properties may be defined by each other in a circle, or grow at each step. */
const MAX_EXPANSIONS = 8;
const MAX_EXPANDED_LENGTH = 1000;
const SOURCE_ELEMENTS = ["sourceDirectory", "testSourceDirectory", "source", "sourceDir"];

const childrenOf = (element: Element | undefined, name: string): Element[] =>
  element?.children.filter((child) => child.name === name) ?? [];
const textIn = (element: Element | undefined, name: string): string => childrenOf(element, name)[0]?.text.trim() ?? "";

function descendants(element: Element, names: readonly string[]): Element[] {
  return element.children.flatMap((child) => (names.includes(child.name) ? [child] : descendants(child, names)));
}

class Pom {
  readonly root: string;
  readonly parentElement: Element | undefined;
  parent: Pom | undefined = undefined;
  /** The project's own element, and each profile's. */
  readonly sections: readonly Element[];
  private readonly properties = new Map<string, string>();

  constructor(
    readonly path: string,
    readonly element: Element,
  ) {
    this.root = folderOf(path);
    this.parentElement = childrenOf(element, "parent")[0];
    this.sections = [element, ...childrenOf(childrenOf(element, "profiles")[0], "profile")];
    for (const { name, text } of childrenOf(element, "properties").flatMap(({ children }) => children))
      this.properties.set(name, text.trim());
  }

  get group(): string {
    return textIn(this.element, "groupId") || textIn(this.parentElement, "groupId");
  }

  get artifact(): string {
    return textIn(this.element, "artifactId");
  }

  /** Itself, then its ancestors. */
  get lineage(): Pom[] {
    const poms = new Set<Pom>([this]);
    for (const { parent } of poms) if (parent) poms.add(parent);
    return [...poms];
  }

  /** Leaves the properties that it does not know, and those that a profile may change, as they are written. */
  expand(written: string): string {
    let text = written;
    for (let round = 0; round < MAX_EXPANSIONS && text.includes("${") && text.length < MAX_EXPANDED_LENGTH; round++)
      text = text.replace(/\$\{([^${}]*)\}/g, (whole, name: string) => this.property(name) ?? whole);
    return text;
  }

  private property(name: string): string | undefined {
    const own = name.replace(/^(?:project|pom)\./, "");
    if (own === "groupId") return this.group;
    if (own === "artifactId") return this.artifact;
    if (own === "basedir") return ".";
    if (own === "parent.groupId" || own === "parent.artifactId") return textIn(this.parentElement, own.slice("parent.".length));
    const { lineage } = this;
    const isSwitched = ({ sections }: Pom): boolean =>
      sections.slice(1).some((profile) => textIn(childrenOf(profile, "properties")[0], name));
    return lineage.some(isSwitched) ? undefined : lineage.find(({ properties }) => properties.has(name))?.properties.get(name);
  }
}

/** Adds the projects, and returns the step that adds their dependencies once every project has its name. */
export function readPoms(files: WorkspaceFiles, artifacts: Artifacts): () => void {
  const poms = new Map<string, Pom>();
  const byArtifact = new Map<string, Pom[]>();
  for (const path of filesNamed(files, "pom.xml")) {
    const element = readElement(files, path);
    const pom = element && new Pom(path, element);
    if (!pom?.artifact) artifacts.addUnreadable(path);
    else addTo(byArtifact, pom.artifact, poms.set(path, pom).get(path)!);
  }
  for (const pom of poms.values()) {
    if (!pom.parentElement) continue;
    const place = joinPath(pom.root, textIn(pom.parentElement, "relativePath") || "..");
    const named = byArtifact.get(textIn(pom.parentElement, "artifactId")) ?? [];
    pom.parent =
      named.find(({ path, root }) => place === path || place === root) ??
      named.find((other) => other !== pom && other.group === textIn(pom.parentElement, "groupId"));
  }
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
