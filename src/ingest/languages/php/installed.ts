// Finds classes and functions in Composer's vendor folder, by the rules that its class loader follows.
import { folderOf } from "../../../base/paths.js";
import type { Binder } from "../../bind/binder.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { type Dependencies, type InstalledFiles, type InstalledPackage, isInstalled } from "../../bind/installed.js";
import { addTo, type Site } from "../../bind/unit.js";
import { readJsonFile, tableOf, textOf, textsIn } from "../manifests.js";

const VENDOR = "vendor";
const PACKAGE_LIST = "composer/installed.json";
const MAPPED_CLASS = /^\s*'([^']+)' => \$vendorDir \. '([^']+)'/gm;
const NAMESPACE_OR_DECLARATION =
  /^(?:<\?php)?[ \t]*(?:namespace\s+([\w\\]+)|(?:function\s+&?|const\s+|(?:final |abstract )?class\s+)(\w+))/gm;

export const dependencies: Dependencies = {
  installer: "composer install",
  // The others are PHP itself and its extensions.
  isPackage: (_binder, name) => name.includes("/"),
  isInstalled: (binder, name, site) => vendorsOf(binder, site).some(({ packages }) => packages.has(name)),
  packageOf(binder, unit) {
    const [vendor] = vendorsOf(binder, unit.decl(0).site);
    return vendor?.packages.get(
      unit.path
        .slice(vendor.folder.length + 1)
        .split("/", 2)
        .join("/")
        .toLowerCase(),
    );
  },
  hasNamespace: (binder, namespace, site) => vendorsOf(binder, site).some((vendor) => vendor.hasNamespace(namespace)),
  declaring(binder, namespace, name, site) {
    for (const vendor of vendorsOf(binder, site)) {
      for (const path of vendor.filesFor(namespace, name)) {
        const unit = binder.unit(path);
        if (unit) return [unit];
      }
    }
    return [];
  },
};

/** The nearest first. A package of a monorepo is often loaded by the vendor folder at its top. */
function vendorsOf(binder: Binder, site: Site): readonly Vendor[] {
  const { unit } = site;
  if (unit.isStandard) return [];
  return binder.memoByName(site, "vendors", folderOf(unit.path), [], () => {
    const { files, installed } = binder;
    const above = foldersUpFrom(folderOf(unit.path));
    const folders = isInstalled(unit)
      ? above.filter((folder) => files.has(`${folder}/${PACKAGE_LIST}`)).slice(-1)
      : above.flatMap((root) => (files.has(joinPath(root, "composer.json")) && vendorFolder(binder, root, site)) || []);
    return folders.map((folder) => installed.memo(`php vendor ${folder}`, () => new Vendor(installed, folder)));
  });
}

function vendorFolder(binder: Binder, root: string, site: Site): string | undefined {
  return binder.memoByName(site, "vendor folder", root, "", () => {
    const { config } = readJsonFile(binder.files, joinPath(root, "composer.json"))?.value ?? {};
    const place = joinPath(root, textOf(tableOf(config)["vendor-dir"]) ?? VENDOR);
    return binder.installed.locate({ place, mark: PACKAGE_LIST, within: VENDOR }) ?? "";
  });
}

/** Names are dotted. */
class Vendor {
  readonly packages = new Map<string, InstalledPackage>();
  /** From a namespace to the folders that hold its classes, and those of the namespaces in it. */
  private readonly roots = new Map<string, string[]>();
  /** The files of the names that no folder tells: those of class maps, and of the files that are always loaded. */
  private readonly listed = new Map<string, string[]>();
  /** Those that lead to the two above. */
  private readonly namespaces = new Set<string>();

  constructor(
    private readonly installed: InstalledFiles,
    readonly folder: string,
  ) {
    for (const entry of packagesIn(installed.read(`${folder}/${PACKAGE_LIST}`))) this.addPackage(entry);
    for (const [, name, path] of (installed.read(`${folder}/composer/autoload_classmap.php`) ?? "").matchAll(MAPPED_CLASS))
      this.list(dotted(name), folder + path);
  }

  hasNamespace(namespace: string): boolean {
    return this.namespaces.has(namespace) || this.foldersOf(namespace).some((folder) => this.installed.entries(folder).size);
  }

  filesFor(namespace: string, name: string): readonly string[] {
    return (
      this.listed.get(namespace ? `${namespace}.${name}` : name) ??
      this.foldersOf(namespace).map((folder) => `${folder}/${name}.php`)
    );
  }

  private foldersOf(namespace: string): string[] {
    const path = namespace.replaceAll(".", "/");
    return foldersUpFrom(path).flatMap((prefix) =>
      (this.roots.get(prefix.replaceAll("/", ".")) ?? []).map((root) => joinPath(root, path.slice(prefix.length))),
    );
  }

  private addPackage(entry: unknown): void {
    const { name, version, autoload } = tableOf(entry);
    if (typeof name !== "string") return;
    this.packages.set(name.toLowerCase(), { name, version: textOf(version) });
    const inPackage = (paths: unknown): string[] =>
      textsIn(paths)
        .map((path) => joinPath(this.folder, name, path))
        .filter((path) => path.startsWith(`${this.folder}/`));
    for (const standard of ["psr-4", "psr-0"]) {
      for (const [prefix, paths] of Object.entries(tableOf(tableOf(autoload)[standard]))) {
        const namespace = dotted(prefix);
        this.addNamespace(namespace);
        // The older standard spells the whole namespace in folders.
        for (const root of inPackage(paths)) addTo(this.roots, standard === "psr-4" ? namespace : "", root);
      }
    }
    for (const path of inPackage(tableOf(autoload).files)) {
      let namespace = "";
      for (const [, opened, declared] of (this.installed.read(path) ?? "").matchAll(NAMESPACE_OR_DECLARATION)) {
        if (opened) namespace = `${dotted(opened)}.`;
        else this.list(namespace + declared, path);
      }
    }
  }

  private list(name: string, path: string): void {
    addTo(this.listed, name, path);
    this.addNamespace(name.slice(0, Math.max(name.lastIndexOf("."), 0)));
  }

  private addNamespace(namespace: string): void {
    for (let name = namespace; name && !this.namespaces.has(name); name = name.slice(0, Math.max(name.lastIndexOf("."), 0)))
      this.namespaces.add(name);
  }
}

const dotted = (written: string): string => written.split("\\").filter(Boolean).join(".");

/** Composer 1 wrote the bare list. A list that is being written has nothing yet. */
function packagesIn(text: string = ""): unknown[] {
  try {
    const list = tableOf(JSON.parse(text));
    return Object.values(tableOf(list.packages ?? list));
  } catch {
    return [];
  }
}
