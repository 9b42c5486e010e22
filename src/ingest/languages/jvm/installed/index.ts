// Finds classes in the jars of a project's class path: in their source where that was downloaded too, and else compiled.
import { folderOf } from "../../../../base/paths.js";
import type { Binder } from "../../../bind/binder.js";
import { type Dependencies, INSIDE_ARCHIVE, type InstalledFiles, isInstalled } from "../../../bind/installed.js";
import { projectOf } from "../../../bind/sight.js";
import type { Site } from "../../../bind/unit.js";
import { Flag } from "../../../facts/facts.js";
import { type ClassFile, readClassFile } from "./class-file.js";
import { allProjects, classPathOf, type Jar, pomsOf } from "./class-path.js";
import { spellClass } from "./class-source.js";
import { coordinatesOf, fileOf, keyOf } from "./stores.js";

const CLASS = ".class";
const NO_JARS: readonly Jar[] = [];

export const dependencies: Dependencies = {
  installer: "mvn dependency:resolve, or a Gradle build",
  isPackage(binder, name, site) {
    const [group, artifact] = name.split(":");
    return !pomsOf(binder, site).building({ group, artifact });
  },
  isInstalled: (binder, name, site) => jarsAt(binder, site).some((jar) => keyOf(jar) === name),
  packageOf(binder, { path }) {
    const coordinates = coordinatesOf(binder.installed, path);
    return coordinates && { name: keyOf(coordinates), version: coordinates.version };
  },
  hasNamespace: (binder, namespace, site) => jarsWith(binder, namespace, site).length > 0,
  declaring(binder, namespace, name, site) {
    for (const jar of jarsWith(binder, namespace, site)) {
      const entry = `${folderIn("", namespace)}/${name}`;
      const compiled = jar.path + entry + CLASS;
      if (!binder.files.has(compiled)) continue;
      const sources = fileOf(binder.installed, jar, "-sources.jar");
      const unit = (sources && binder.unit(`${sources}${entry}.java`)) || binder.unit(compiled);
      // A wildcard import does not bring what is private to a package.
      const isReached = unit && (isInstalled(site.unit) || unit.named(0, name).some((decl) => decl.is(Flag.exported)));
      return isReached ? [unit] : [];
    }
    return [];
  },
};

/** For the language that compiled classes are spelled in. */
export const withClassFiles: Dependencies = {
  ...dependencies,
  compiledExtension: CLASS,
  sourceOf(installed, path) {
    const text = path.endsWith(CLASS) ? spelled(installed, path) : installed.read(path);
    return text === undefined ? undefined : { text };
  },
};

function spelled(installed: InstalledFiles, path: string): string | undefined {
  const load = (file: string): ClassFile | undefined => {
    const bytes = installed.bytes(file);
    return bytes && readClassFile(bytes);
  };
  const top = load(path);
  if (!top || top.isForeign) return undefined;
  return spellClass(top, (name) => load(`${folderOf(path)}/${name.slice(name.lastIndexOf("/") + 1)}${CLASS}`));
}

const folderIn = (jar: string, namespace: string): string => `${jar}${INSIDE_ARCHIVE}/${namespace.replaceAll(".", "/")}`;

function jarsWith(binder: Binder, namespace: string, site: Site): readonly Jar[] {
  const jars = namespace && !namespace.startsWith("java.") ? jarsAt(binder, site) : NO_JARS;
  if (!jars.length) return jars;
  const { unit } = site;
  const home = projectOf(binder, unit)?.manifest ?? unit.path.split(`${INSIDE_ARCHIVE}/`)[0];
  return binder.memoByName(site, `jars of ${home}`, namespace, NO_JARS, () =>
    jars.filter(({ path }) => binder.files.hasFolder(folderIn(path, namespace))),
  );
}

/** A library's class has one meaning for the whole workspace: that which it has in the first project that uses its jar. */
function jarsAt(binder: Binder, site: Site): readonly Jar[] {
  const { unit } = site;
  if (!isInstalled(unit)) {
    const project = projectOf(binder, unit);
    return project ? classPathOf(binder, project, site) : NO_JARS;
  }
  return binder.memoByName(site, "jars around", unit.path.split(`${INSIDE_ARCHIVE}/`)[0], NO_JARS, () => {
    const own = coordinatesOf(binder.installed, unit.path);
    const isOwn = (jar: Jar): boolean => jar.artifact === own?.artifact && jar.version === own.version;
    const project = allProjects(binder, site).find((one) => classPathOf(binder, one, site).some(isOwn));
    const jars = project ? classPathOf(binder, project, site) : NO_JARS;
    return [...jars.filter(isOwn), ...jars.filter((jar) => !isOwn(jar))];
  });
}
