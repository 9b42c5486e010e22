// Finds the fixture that a name means, as pytest does: in the class and its bases, the module, each conftest.py upwards, and the
// plugins. https://docs.pytest.org/en/stable/reference/fixtures.html
import { folderOf } from "../../../base/paths.js";
import type { Binder } from "../../bind/binder.js";
import { builtinType, typeOfDecl } from "../../bind/declarations.js";
import { resolve, typeOf, unwrap } from "../../bind/evaluate.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { hierarchyOf } from "../../bind/hierarchy.js";
import { type Type, union, UNKNOWN, widen } from "../../bind/types.js";
import type { Decl, Unit } from "../../bind/unit.js";
import { Flag, isFunctionLike, isTypeLike } from "../../facts/facts.js";
import { isTestPath } from "../../files/conventions.js";
import { detailsOf } from "./details.js";
import { resolveModule } from "./modules.js";
import { MANIFESTS } from "./projects.js";
import { PYTEST_FILES } from "./pytest-settings.js";

/** By the names that ask for them. */
export type Fixtures = ReadonlyMap<string, Decl>;

export const CONFTEST = "conftest.py";
/** The `name = module` pairs after the group's name, as pyproject.toml, setup.cfg and setup.py each write them. */
const ENTRY_POINTS = /\bpytest11["'\]\s=:[{(]+((?:[\w.-]+["']?[ \t]*=[ \t]*["']?[\w.:]+[\s,"']*)+)/g;
const PLUGIN_OPTION = /(?<![\w-])-p["',\s]*(?!no:)([A-Za-z_][\w.]*)/g;
const ADDED_OPTIONS = /^addopts\s*=.*(?:\r?\n[ \t].*)*/m;
const NO_FIXTURES: Fixtures = new Map();

export function isFixture(binder: Binder, decl: Decl): boolean {
  binder.touch(decl);
  return detailsOf(decl).isFixture === true;
}

export function isTestFunction(decl: Decl): boolean {
  if (!decl.name.startsWith("test") || !isFunctionLike(decl)) return false;
  const isInTests = isTestPath(decl.unit.path);
  return decl.isMember ? isInTests || /Test|Mixin/.test(decl.owner.name) : isInTests && !decl.owner.index;
}

/** Whether pytest gives a parameter its value, from a fixture or from a mark. */
export function isFilledByPytest(binder: Binder, parameter: Decl): boolean {
  const { owner } = parameter;
  return !parameter.is(Flag.optional | Flag.rest | Flag.receiver) && (isTestFunction(owner) || isFixture(binder, owner));
}

/** Whether a mark on a test, or on what holds it, gives the name its values. */
export function isSupplied(binder: Binder, name: string, test: Decl): boolean {
  binder.touch(test);
  return !!detailsOf(test).suppliedNames?.includes(name) || (test.index > 0 && isSupplied(binder, name, test.owner));
}

export function fixtureFor(binder: Binder, parameter: Decl): Decl | undefined {
  const { name, owner } = parameter;
  if (!isFilledByPytest(binder, parameter) || isSupplied(binder, name, owner)) return undefined;
  return fixtureNamed(fixturesAround(binder, owner.owner), name, owner);
}

/** A fixture that asks for its own name gets the one that it overrides. */
export function fixtureNamed(levels: readonly Fixtures[], name: string, asker?: Decl): Decl | undefined {
  const found = levels.flatMap((level) => level.get(name) ?? []);
  return found[asker ? found.lastIndexOf(asker) + 1 : 0];
}

/** What the code in a class or a module can ask for, nearest first. */
export function fixturesAround(binder: Binder, holder: Decl): readonly Fixtures[] {
  const { unit } = holder;
  const levelsOf = (holders: readonly Decl[]): Fixtures[] =>
    holders.map((one) => fixturesIn(binder, one)).filter(({ size }) => size);
  if (holder.index) return [...levelsOf(classesOf(binder, holder)), ...fixturesAround(binder, holder.owner)];
  return binder.memoByName<readonly Fixtures[]>(holder, "python fixtures around", unit.path, [], () =>
    levelsOf([holder, ...sharedFilesOf(binder, unit).map((file) => file.decl(0))]),
  );
}

/** A class and its bases in the workspace. */
export function classesOf(binder: Binder, type: Decl): Decl[] {
  return isTypeLike(type) ? hierarchyOf(binder, type).ancestors.flatMap(({ decl }) => (decl.unit.isLibrary ? [] : decl)) : [];
}

/** The conftest.py files and the plugins that pytest loads for a file, nearest first. */
export function sharedFilesOf(binder: Binder, unit: Unit): Unit[] {
  const folders = foldersUpFrom(folderOf(unit.path));
  const files = new Set([unit, ...folders.flatMap((folder) => binder.unit(joinPath(folder, CONFTEST)) ?? [])]);
  const load = (names: readonly string[], from: Unit): void => {
    for (const name of names) {
      const { type } = resolveModule(binder, name, from.site(0));
      if (type?.kind === "module" && !type.unit.isLibrary) files.add(type.unit);
    }
  };
  load([...folders.flatMap((folder) => optionPlugins(binder, unit, folder)), ...installedPlugins(binder, unit)], unit);
  for (const file of files) {
    binder.touch(file.decl(0));
    load(detailsOf(file.decl(0)).plugins ?? [], file);
  }
  return [...files].slice(1);
}

function optionPlugins(binder: Binder, unit: Unit, folder: string): readonly string[] {
  return binder.memo<readonly string[]>({ unit }, `python plugin options ${folder}`, [], () =>
    PYTEST_FILES.map((name) => joinPath(folder, name))
      .filter((path) => binder.files.has(path))
      .flatMap((path) => [...(ADDED_OPTIONS.exec(binder.files.read(path) ?? "")?.[0] ?? "").matchAll(PLUGIN_OPTION)])
      .map(([, name]) => name),
  );
}

function installedPlugins(binder: Binder, unit: Unit): readonly string[] {
  return binder.memo<readonly string[]>({ unit }, "python installed plugins", [], () =>
    MANIFESTS.flatMap((name) => binder.files.named(name))
      .flatMap((path) => [...(binder.files.read(path) ?? "").matchAll(ENTRY_POINTS)])
      .flatMap(([, pairs]) => [...pairs.matchAll(/=[ \t"']*([\w.]+)/g)].map(([, module]) => module)),
  );
}

function fixturesIn(binder: Binder, holder: Decl): Fixtures {
  return binder.memo(holder, `python fixtures in ${holder.unit.path} ${holder.index}`, NO_FIXTURES, () => {
    const fixtures = functionsIn(binder, holder).filter(([, decl]) => isFixture(binder, decl));
    return fixtures.length ? new Map(fixtures.map(([name, decl]) => [detailsOf(decl).fixtureName ?? name, decl])) : NO_FIXTURES;
  });
}

/** The functions that a class or a module declares or imports, with their names there. A later one replaces an earlier one. */
export function functionsIn(binder: Binder, holder: Decl, seen: Set<Decl> = new Set()): (readonly [string, Decl])[] {
  if (seen.has(holder) || holder.unit.isLibrary) return [];
  seen.add(holder);
  return binder.contents(holder).flatMap((member): (readonly [string, Decl])[] => {
    if (member.kind !== "alias" && member.kind !== "wildcard") return isFunctionLike(member) ? [[member.name, member]] : [];
    binder.touch(member);
    if (member.kind === "alias") {
      const target = resolve(binder, member.unit, member.value).candidates.at(-1)?.decl;
      return target?.isTarget && isFunctionLike(target) ? [[member.name, target]] : [];
    }
    const source = typeOf(binder, member.unit, member.value);
    return source.kind === "module" ? functionsIn(binder, source.unit.decl(0), seen) : [];
  });
}

/** The type of a parameter that names a fixture: what that returns or yields. */
export function typeFromFixture(binder: Binder, parameter: Decl): Type | undefined {
  const fixture = fixtureFor(binder, parameter);
  const type = fixture && union([fixture, ...overriding(binder, parameter)].map((one) => typeGivenBy(binder, one)));
  return type?.kind === "unknown" || type?.kind === "null" ? undefined : type;
}

/** A method also runs with the fixtures of its file's subclasses, and a shared fixture with those of the folders under it. */
function overriding(binder: Binder, { name, owner, unit }: Decl): Decl[] {
  if ((detailsOf(owner).fixtureName ?? owner.name) === name) return [];
  const holders: Decl[] = [];
  if (isFixture(binder, owner) || owner.isMember) {
    const types = binder.contents(unit.decl(0)).filter(isTypeLike);
    holders.push(...types.filter((type) => !owner.isMember || classesOf(binder, type).includes(owner.owner)));
  }
  if (`/${unit.path}`.endsWith(`/${CONFTEST}`)) {
    const below = binder.files.named(CONFTEST).filter((path) => path.startsWith(unit.path.slice(0, -CONFTEST.length)));
    holders.push(...below.flatMap((path) => binder.unit(path)?.decl(0) ?? []));
  }
  return holders.flatMap((holder) => fixturesIn(binder, holder).get(name) ?? []);
}

function typeGivenBy(binder: Binder, fixture: Decl): Type {
  const { site, unit } = fixture;
  const result = typeOfDecl(binder, fixture);
  if (detailsOf(fixture).yields) {
    // Some write the type of what they yield as the result.
    const isPlain = result.kind === "instance" && !result.decl.unit.isLibrary;
    return isPlain ? result : widen(unit.policy.elementOf!(binder, result, 0, site) ?? UNKNOWN);
  }
  return widen(
    fixture.is(Flag.async) ? unwrap(binder, result, builtinType(binder, "_Awaitable", [], site), 0, true, site) : result,
  );
}
