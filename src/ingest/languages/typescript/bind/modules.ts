// What a module specifier stands for.
import type { Binder } from "../../../bind/binder.js";
import { typeOfFound } from "../../../bind/declarations.js";
import { folderOf } from "../../../../base/paths.js";
import { isInstalled } from "../../../bind/installed.js";
import { throughAliases } from "../../../bind/names.js";
import { sees } from "../../../bind/sight.js";
import {
  type Found,
  FOUND_EXTERNAL,
  FOUND_UNKNOWN,
  foundDecls,
  foundType,
  intersection,
  moduleType,
  namespaceType,
  withType,
} from "../../../bind/types.js";
import type { Decl, Site, Unit } from "../../../bind/unit.js";
import { Flag, Meaning, Op } from "../../../facts/facts.js";
import { namespaceKey } from "../../../facts/keys.js";
import { ambientNamespace, FAMILY, Hidden, REQUIRE, WHOLE_TYPE } from "../conventions.js";
import { detailsOf } from "../details.js";
import { STUB_FOR_ALL_PARTS } from "../ecosystems.js";
import { importerAt } from "../resolution/importer.js";
import { installedTypings } from "../resolution/installed.js";
import { isLibrary, resolveSpecifier } from "../resolution/specifiers.js";
import { isGeneratedClient, PRISMA_CLIENT } from "./prisma.js";

export function resolveModule(binder: Binder, written: string, site: Site, mode: string): Found {
  if (isInstalled(site.unit)) return installedModule(binder, written, site, mode);
  const importer = importerAt(binder, site, mode);
  const path = binder.memoByName(site, importer.key, written, null, () =>
    resolveSpecifier({ ...importer, binder, site }, written),
  );
  const unit = typeof path === "string" ? binder.unit(path) : undefined;
  const specifier = isLibrary(path) ? path.library : written;
  const isClient = isGeneratedClient(binder, specifier, unit !== undefined);
  if (unit && !isClient) return moduleIn(binder, unit, mode);
  const stub = isClient ? PRISMA_CLIENT : specifier.replace(STUB_FOR_ALL_PARTS, "$1");
  const name = ambientNamespace(stub);
  const ambient = binder.isPublished(namespaceKey(FAMILY, name), FAMILY) ? binder.globals(FAMILY, "", stub) : [];
  const described = ambient.find(({ kind, meaning, unit }) => kind === "namespace" && !meaning && sees(binder, site.unit, unit));
  if (described) return withType(foundDecls([described]), namespaceType(name));
  // A file that is there but holds no code is as opaque as a library. One that is missing is a gap.
  if (isLibrary(path)) return installedModule(binder, specifier, site, mode);
  return path === null ? FOUND_UNKNOWN : FOUND_EXTERNAL;
}

function installedModule(binder: Binder, specifier: string, site: Site, mode: string): Found {
  const unit = binder.unit(typingsFor(binder, specifier, site, mode) ?? "");
  if (!unit) return FOUND_EXTERNAL;
  // A script describes its module in a block.
  const bare = specifier.replace(/^node:/, "");
  const blocks = [bare, `node:${bare}`].flatMap((name) => binder.declared(unit, 0, name));
  const [block] = blocks.filter(({ kind, meaning }) => kind === "namespace" && !meaning).sort((a, b) => sizeOf(b) - sizeOf(a));
  if (block && !unit.declsIn(0).some((decl) => decl.is(Flag.exportOnly))) return foundType(moduleType(unit, block.ownScope));
  return moduleIn(binder, unit, mode);
}

function moduleIn(binder: Binder, unit: Unit, mode: string): Found {
  return mode === REQUIRE || mode === WHOLE_TYPE ? wholeModule(binder, unit) : foundType(moduleType(unit));
}

const sizeOf = ({ unit, ownScope }: Decl): number => unit.declsIn(ownScope).length;

function typingsFor(binder: Binder, specifier: string, site: Site, mode: string = ""): string | undefined {
  const folder = folderOf(site.unit.path);
  const importer = isInstalled(site.unit) ? undefined : importerAt(binder, site, mode);
  return binder.memo(site, `${FAMILY} typings ${importer?.key ?? folder}\n${specifier}`, undefined, () =>
    installedTypings(binder, site, folder, specifier, importer?.project.customConditions ?? []),
  );
}

/** Whether `export *` passes a name on. A package's barrel may have hundreds, and few of them need be parsed to tell. */
export function wildcardTakes(binder: Binder, wildcard: Decl, name: string): boolean {
  if (name === "default" || name === Hidden.exports) return false;
  const { unit, value } = wildcard;
  const path = isInstalled(unit) && unit.op(value) === Op.module && typingsFor(binder, unit.name(value), wildcard.site);
  if (!path) return true;
  const text = binder.installed.memo(`${FAMILY} text ${path}`, () => binder.files.read(path) ?? "");
  return text.includes(name) || /\bexport\s*(?:type\s*)?[*=]/.test(text);
}

/** What was assigned to `module.exports`, if anything was. */
export function assignedExports(binder: Binder, unit: Unit): Found | undefined {
  const decls = binder.declared(unit, 0, Hidden.exports);
  return decls.length ? throughAliases(binder, decls, Meaning.any) : undefined;
}

/** What `require` gives. */
export function wholeModule(binder: Binder, unit: Unit): Found {
  const assigned = assignedExports(binder, unit);
  if (!assigned) return foundType(moduleType(unit));
  if (!detailsOf(binder.declared(unit, 0, Hidden.exports)[0]).hasNamedExports) return assigned;
  return withType(assigned, intersection([typeOfFound(binder, assigned, Meaning.value), moduleType(unit)]));
}
