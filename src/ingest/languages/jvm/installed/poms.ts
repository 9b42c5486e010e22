// What a pom requires, with the versions that its parents and the BOMs that they import give.
import { folderOf } from "../../../../base/paths.js";
import type { InstalledFiles } from "../../../bind/installed.js";
import { type Element, readElement } from "../../msbuild/xml.js";
import { childrenOf, Pom, textIn } from "../pom.js";
import { type Coordinates, fileOf, keyOf } from "./stores.js";

export interface Requirement extends Coordinates {
  readonly classifier?: string;
  /** Set if those who use the artifact that requires it do not get it. */
  readonly isKeptBack?: boolean;
  /** `group:artifact`, where either may be `*`. */
  readonly exclusions?: readonly string[];
}

/** These parts are most of a published pom, and say nothing of its dependencies. */
const UNNEEDED = /<!--[^]*?-->|<(build|reporting|developers|contributors|profiles)>[^]*?<\/\1>/g;

/** The poms of the workspace, and behind them those of the stores. */
export class Poms {
  private readonly own = new Map<string, Pom>();
  private readonly stored = new Map<string, Pom | undefined>();
  private readonly managed = new Map<Pom, ReadonlyMap<string, Requirement>>();
  private readonly required = new Map<Pom, readonly Requirement[]>();

  constructor(
    private readonly installed: InstalledFiles,
    private readonly byPath: ReadonlyMap<string, Pom>,
  ) {
    for (const pom of byPath.values())
      this.own.set(keyOf({ group: pom.expand(pom.group), artifact: pom.expand(pom.artifact) }), pom);
    for (const pom of byPath.values()) pom.parent ??= this.parentOf(pom);
  }

  inFolder(folder: string): Pom | undefined {
    return [...this.byPath.values()].find(({ path }) => folderOf(path) === folder);
  }

  /** The module of the workspace that builds an artifact. A copy of it in a store is out of date. */
  building(artifact: Pick<Coordinates, "group" | "artifact">): Pom | undefined {
    return this.own.get(keyOf(artifact));
  }

  of(coordinates: Coordinates): Pom | undefined {
    return this.building(coordinates) ?? this.inStore(coordinates);
  }

  requirementsOf(pom: Pom): readonly Requirement[] {
    if (!this.required.has(pom)) {
      const written = pom.lineage.flatMap(({ sections }) => sections).flatMap((section) => dependenciesIn(section));
      const requirements = written.map((element) => {
        const own = requirementOf(pom, element);
        const managed = own.version ? undefined : this.managedBy(pom).get(keyOf(own));
        const isKeptBack = own.isKeptBack || (!textIn(element, "scope") && managed?.isKeptBack);
        return { ...own, version: managed?.version ?? own.version, isKeptBack };
      });
      this.required.set(pom, requirements);
    }
    return this.required.get(pom)!;
  }

  /** What is written wins over what is imported, and otherwise the nearest and first. */
  managedBy(pom: Pom): ReadonlyMap<string, Requirement> {
    if (this.managed.has(pom)) return this.managed.get(pom)!;
    const managed = new Map<string, Requirement>();
    this.managed.set(pom, new Map());
    const written = pom.lineage.flatMap(({ element }) => dependenciesIn(childrenOf(element, "dependencyManagement")[0]));
    const isImport = (element: Element): boolean => textIn(element, "scope") === "import";
    const boms = written.filter(isImport).flatMap((element) => this.of(requirementOf(pom, element)) ?? []);
    for (const requirement of [
      ...written.filter((element) => !isImport(element)).map((element) => requirementOf(pom, element)),
      ...boms.flatMap((bom) => [...this.managedBy(bom).values()]),
    ])
      if (!managed.has(keyOf(requirement))) managed.set(keyOf(requirement), requirement);
    this.managed.set(pom, managed);
    return managed;
  }

  private parentOf(pom: Pom): Pom | undefined {
    return pom.parentElement && this.inStore(requirementOf(pom, pom.parentElement));
  }

  private inStore(coordinates: Coordinates): Pom | undefined {
    const { installed } = this;
    const path = fileOf(installed, coordinates, ".pom");
    if (path === undefined) return undefined;
    if (!this.stored.has(path)) {
      const element = installed.memo(`jvm pom ${path}`, () =>
        readElement({ read: () => installed.read(path)?.replace(UNNEEDED, "") }, path),
      );
      const pom = element && new Pom(path, element);
      this.stored.set(path, pom);
      if (pom) pom.parent = this.parentOf(pom);
    }
    return this.stored.get(path);
  }
}

function dependenciesIn(section: Element | undefined): Element[] {
  return childrenOf(childrenOf(section, "dependencies")[0], "dependency");
}

function requirementOf(pom: Pom, element: Element): Requirement {
  const valueOf = (name: string, holder: Element = element): string => pom.expand(textIn(holder, name));
  return {
    group: valueOf("groupId"),
    artifact: valueOf("artifactId"),
    version: valueOf("version"),
    classifier: valueOf("classifier") || (valueOf("type") === "test-jar" ? "tests" : ""),
    isKeptBack: ["test", "provided", "system"].includes(valueOf("scope")) || valueOf("optional") === "true",
    exclusions: childrenOf(childrenOf(element, "exclusions")[0], "exclusion").map(
      (excluded) => `${valueOf("groupId", excluded)}:${valueOf("artifactId", excluded)}`,
    ),
  };
}
