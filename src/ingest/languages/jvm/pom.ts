// A pom.xml, with its parents and its properties.
import { folderOf } from "../../../base/paths.js";
import { joinPath } from "../../bind/file-tree.js";
import type { WorkspaceFiles } from "../../bind/language.js";
import { addTo } from "../../bind/unit.js";
import { type Element, readElement } from "../msbuild/xml.js";

/** Properties may be defined by each other in a circle, or grow at each step. */
const MAX_EXPANSIONS = 8;
const MAX_EXPANDED_LENGTH = 1000;

export const childrenOf = (element: Element | undefined, name: string): Element[] =>
  element?.children.filter((child) => child.name === name) ?? [];
export const textIn = (element: Element | undefined, name: string): string => childrenOf(element, name)[0]?.text.trim() ?? "";

export class Pom {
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
    if (name !== own && own === "version") return textIn(this.element, own) || textIn(this.parentElement, own);
    if (/^parent\.(?:groupId|artifactId|version)$/.test(own)) return textIn(this.parentElement, own.slice("parent.".length));
    const { lineage } = this;
    const isSwitched = ({ sections }: Pom): boolean =>
      sections.slice(1).some((profile) => textIn(childrenOf(profile, "properties")[0], name));
    return lineage.some(isSwitched) ? undefined : lineage.find(({ properties }) => properties.has(name))?.properties.get(name);
  }
}

/** Those that can be read, by path, each with its parent if that is among them. */
export function linkedPoms(files: Pick<WorkspaceFiles, "read" | "report">, paths: readonly string[]): Map<string, Pom> {
  const poms = new Map<string, Pom>();
  const byArtifact = new Map<string, Pom[]>();
  for (const path of paths) {
    const element = readElement(files, path);
    const pom = element && new Pom(path, element);
    if (pom?.artifact) addTo(byArtifact, pom.artifact, poms.set(path, pom).get(path)!);
  }
  for (const pom of poms.values()) {
    if (!pom.parentElement) continue;
    const place = joinPath(pom.root, textIn(pom.parentElement, "relativePath") || "..");
    const named = byArtifact.get(textIn(pom.parentElement, "artifactId")) ?? [];
    pom.parent =
      named.find(({ path, root }) => place === path || place === root) ??
      named.find((other) => other !== pom && other.group === textIn(pom.parentElement, "groupId"));
  }
  return poms;
}
