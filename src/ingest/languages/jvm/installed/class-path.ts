// The jars that a project is compiled against, direct ones first, at the versions that its build tool would choose.
import { folderOf, nameOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../../bind/file-tree.js";
import type { InstalledFiles } from "../../../bind/installed.js";
import type { Project } from "../../../bind/project.js";
import type { Site } from "../../../bind/unit.js";
import { bearsOnGradle } from "../gradle.js";
import { linkedPoms } from "../pom.js";
import { versionsIn, type Written } from "./gradle-versions.js";
import { Poms, type Requirement } from "./poms.js";
import { type Coordinates, fileOf, hasStore, isExact, keyOf, onlyVersion } from "./stores.js";

export interface Jar extends Coordinates {
  readonly path: string;
}

const BUILD_FILES = [".gradle", ".kts", ".toml", ".properties"];
const BOM = /(?:^|-)(?:bom|dependencies|platform)(?:-|$)/;
const NO_JARS: readonly Jar[] = [];

export function classPathOf(binder: Binder, project: Project, site: Site): readonly Jar[] {
  return binder.memoByName(site, "class path", project.manifest, NO_JARS, () => {
    const { installed } = binder;
    if (!hasStore(installed)) return NO_JARS;
    const poms = pomsOf(binder, site);
    const pom = poms.inFolder(project.root);
    if (pom) return resolved(installed, poms, poms.requirementsOf(pom), poms.managedBy(pom), "nearest");
    const { requirements, managed } = gradleRequirements(binder, poms, project, site);
    return resolved(installed, poms, requirements, managed, "highest");
  });
}

export function pomsOf(binder: Binder, site: Site): Poms {
  const { files } = binder;
  return binder.memo(site, "jvm poms", undefined, () => new Poms(binder.installed, linkedPoms(files, files.named("pom.xml"))))!;
}

/** In the order of their manifests. */
export function allProjects(binder: Binder, site: Site): readonly Project[] {
  return binder.memo(site, "jvm projects", [], () => {
    const manifests = [...binder.files.named("pom.xml"), ...gradleFiles(binder, site)];
    const projects = binder.projects(site.unit);
    return [...new Set(manifests.flatMap((path) => projects?.of(joinPath(folderOf(path), "src/main")) ?? []))];
  });
}

function gradleFiles(binder: Binder, site: Site): readonly string[] {
  return binder.memo(site, "jvm gradle files", [], () =>
    BUILD_FILES.flatMap((suffix) => binder.files.withSuffix(suffix)).filter(bearsOnGradle),
  );
}

function gradleRequirements(
  binder: Binder,
  poms: Poms,
  project: Project,
  site: Site,
): { requirements: Requirement[]; managed: Map<string, Requirement> } {
  const isTop = (folder: string): boolean =>
    ["", ".kts"].some((end) => binder.files.has(joinPath(folder, `settings.gradle${end}`)));
  const top = foldersUpFrom(project.root).find(isTop) ?? project.root;
  const written = binder.memoByName<readonly Written[]>(site, "gradle versions", top, [], () =>
    versionsIn(
      binder.files,
      gradleFiles(binder, site).filter((path) => !top || path.startsWith(`${top}/`)),
    ).filter(({ version }) => isExact(version)),
  );
  const managed = new Map<string, Requirement>();
  for (const bom of written.filter(({ artifact }) => BOM.test(artifact)).flatMap((one) => poms.of(one) ?? []))
    for (const [key, requirement] of poms.managedBy(bom)) if (!managed.has(key)) managed.set(key, requirement);
  const seen = allProjects(binder, site).filter((other) => project.sees(other));
  const requirements = [project, ...seen].flatMap(({ root, packages }) =>
    Array.from(packages, (key) => {
      const [group, artifact] = key.split(":");
      const all = written.filter((one) => one.artifact === artifact && one.group === group);
      // What another project's script writes is for that project.
      const own = all.filter(({ path }) => folderOf(path) === root);
      const shared = all.filter(({ path }) => folderOf(path) === top || !nameOf(path).startsWith("build."));
      const [version = managed.get(key)?.version ?? "", other] = new Set((own.length ? own : shared).map((one) => one.version));
      return { group, artifact, version: other ? "" : version };
    }),
  );
  return { requirements, managed };
}

/** Of several versions of an artifact, Maven takes the nearest and Gradle the highest. */
function resolved(
  installed: InstalledFiles,
  poms: Poms,
  direct: readonly Requirement[],
  managed: ReadonlyMap<string, Requirement>,
  winner: "nearest" | "highest",
): Jar[] {
  const chosen = new Map<string, Requirement>();
  const queue = [...direct];
  for (const asked of queue) {
    const key = `${keyOf(asked)}:${asked.classifier ?? ""}`;
    const earlier = chosen.get(key);
    if (earlier && (winner === "nearest" || !isExact(asked.version) || !isHigher(asked.version, earlier.version))) continue;
    const requirement = isExact(asked.version) ? asked : { ...asked, version: onlyVersion(installed, asked) };
    chosen.set(key, requirement);
    const pom = poms.of(requirement);
    const { exclusions = [] } = requirement;
    for (const next of pom ? poms.requirementsOf(pom) : []) {
      const isExcluded = [keyOf(next), `${next.group}:*`, `*:${next.artifact}`, "*:*"].some((name) => exclusions.includes(name));
      if (next.isKeptBack || isExcluded) continue;
      const version = managed.get(keyOf(next))?.version || next.version;
      queue.push({ ...next, version, exclusions: [...exclusions, ...(next.exclusions ?? [])] });
    }
  }
  return [...chosen.values()].flatMap((requirement) => {
    const { group, artifact, version, classifier } = requirement;
    const path = poms.building(requirement)
      ? undefined
      : fileOf(installed, requirement, classifier ? `-${classifier}.jar` : ".jar");
    return path ? { group, artifact, version, path } : [];
  });
}

/** A word after the numbers, as in `2.0-rc1`, comes before the release. */
function isHigher(version: string, other: string): boolean {
  if (version.startsWith(`${other}-`) || other.startsWith(`${version}-`)) return version.length < other.length;
  return version.localeCompare(other, "en", { numeric: true }) > 0;
}
