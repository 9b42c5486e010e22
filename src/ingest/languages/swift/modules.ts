// Swift's modules are the targets of the workspace's Package.swift files. All other files make one module, named "".
import type { Binder } from "../../bind/binder.js";
import { joinPath } from "../../bind/file-tree.js";
import { folderOf } from "../../../base/paths.js";
import { nearestFirst } from "../../bind/names.js";
import { type Found, FOUND_EXTERNAL, foundType, moduleType } from "../../bind/types.js";
import type { Decl, Site, Unit } from "../../bind/unit.js";
import { Flag } from "../../facts/facts.js";
import { detailsOf } from "./details.js";
import { REEXPORT } from "./extractor.js";

interface Target {
  readonly name: string;
  /** With its last slash. */
  readonly prefix: string;
}

const TARGET = /\.(?:target|testTarget|executableTarget|macro)\(\s*name:\s*"([^"]+)"/g;

function targetsOf(binder: Binder, site: Site): readonly Target[] {
  return binder.memo<readonly Target[]>(site, "swift targets", [], () =>
    binder.files
      .named("Package.swift")
      .flatMap((file) => targetsIn(binder, file))
      .sort((a, b) => b.prefix.length - a.prefix.length),
  );
}

function targetsIn(binder: Binder, file: string): Target[] {
  const text = binder.files.read(file) ?? "";
  return [...text.matchAll(TARGET)].flatMap(({ 1: name, index }) => {
    let end = text.indexOf("(", index) + 1;
    for (let depth = 1; depth && end < text.length; end++) depth += Number(text[end] === "(") - Number(text[end] === ")");
    const path = /\bpath:\s*"([^"]+)"/.exec(text.slice(index, end))?.[1];
    return (path ? [path] : [`Sources/${name}`, `Source/${name}`, `Tests/${name}`])
      .map((folder) => joinPath(folderOf(file), folder))
      .filter((folder) => binder.files.hasFolder(folder))
      .map((folder) => ({ name: name.replace(/\W/g, "_"), prefix: folder && `${folder}/` }));
  });
}

export function moduleOf(binder: Binder, unit: Unit, site: Site): string {
  return targetsOf(binder, site).find(({ prefix }) => unit.path.startsWith(prefix))?.name ?? "";
}

export function isModule(binder: Binder, name: string, site: Site): boolean {
  return targetsOf(binder, site).some((target) => target.name === name);
}

/** An import leads to one file, which stands for the module: the one named after it, or else the first. */
export function resolveModule(binder: Binder, name: string, site: Site): Found {
  const target = targetsOf(binder, site).find((other) => other.name === name);
  if (!target) return FOUND_EXTERNAL;
  return binder.memo(site, `swift module ${name}`, FOUND_EXTERNAL, () => {
    const paths = binder.files.withSuffix(".swift").filter((path) => path.startsWith(target.prefix));
    const unit = paths.length ? binder.unit(paths.find((path) => path.endsWith(`/${name}.swift`)) ?? paths[0]) : undefined;
    return unit ? foundType(moduleType(unit)) : FOUND_EXTERNAL;
  });
}

/** The site's module, those that its file imports, and those that any of them passes on. */
function modulesInSight(binder: Binder, site: Site): ReadonlySet<string> {
  return binder.memo(site, `swift imports ${site.unit.path}`, new Set<string>(), () => {
    const names = new Set([moduleOf(binder, site.unit, site), ...(detailsOf(site.unit.decl(0)).imports ?? [])]);
    const reexports = binder.globals("swift", "", REEXPORT);
    for (const name of names)
      for (const decl of reexports) if (moduleOf(binder, decl.unit, site) === name) names.add(detailsOf(decl).reexported!);
    return names;
  });
}

/** A public member of an extension is also seen through the imports of other files and modules. */
export function seesExtensionMember(binder: Binder, member: Decl, site: Site): boolean {
  return (
    member.is(Flag.exported) || member.unit.isLibrary || modulesInSight(binder, site).has(moduleOf(binder, member.unit, site))
  );
}

/** Private names come before the module's, and those before imported ones. Functions overload across all of them. */
export function chooseGlobals(binder: Binder, decls: readonly Decl[], site: Site): readonly Decl[] {
  const own = moduleOf(binder, site.unit, site);
  const inSight = modulesInSight(binder, site);
  const isOwn = (decl: Decl): boolean => !decl.unit.isLibrary && moduleOf(binder, decl.unit, site) === own;
  const visible = nearestFirst(decls, site).filter(
    (decl) => decl.unit.isLibrary || (!decl.is(Flag.fileLocal) && inSight.has(moduleOf(binder, decl.unit, site))),
  );
  // The standard library's own code never means the workspace's names.
  const ordered = site.unit.isLibrary
    ? decls.filter((decl) => decl.unit.isLibrary)
    : [...visible.filter(isOwn), ...visible.filter((decl) => !isOwn(decl))];
  return ordered.filter((decl, i) => i === 0 || decl.kind === "function");
}
