// What pytest and unittest run for a test without a call: its fixtures, the conftest.py files and plugins above it, and hooks.
// https://docs.pytest.org/en/stable/how-to/fixtures.html
import { nameOf } from "../../../base/paths.js";
import type { Binder } from "../../bind/binder.js";
import { anyOf } from "../../bind/conventions.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, GAP, PARAMETER_GAP, textsOf } from "../../bind/values/value.js";
import { isFunctionLike, isTypeLike } from "../../facts/facts.js";
import { Form } from "../../facts/forms.js";
import { isNamedAsTest, isTestPath } from "../../files/conventions.js";
import { detailsOf } from "../../languages/python/details.js";
import {
  classesOf,
  CONFTEST,
  fixtureNamed,
  type Fixtures,
  fixturesAround,
  functionsIn,
  isFilledByPytest,
  isFixture,
  isSupplied,
  isTestFunction,
  sharedFilesOf,
} from "../../languages/python/fixtures.js";
import type { Framework } from "../core/framework.js";
import { symbolAround } from "../core/places.js";
import { loadFirst, runFor } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { callsAmong, declared } from "./code.js";

const PYTEST_HOOK = /^pytest_\w+$/;
const MODULE_HOOK = anyOf("(?:setUp|tearDown)Module (?:setup|teardown)_(?:module|function) load_tests");
const ANY_GAP = new RegExp(`[${GAP}${PARAMETER_GAP}]`);

export const pythonTestSetup: Framework = {
  name: "pytest",
  families: ["python"],
  file(unit, out) {
    const { binder } = out.values;
    const file = unit.decl(0);
    const isConftest = nameOf(unit.path) === CONFTEST;
    const isTestCode = isTestPath(unit.path);
    // A plugin may lie anywhere, and does not say that it is one.
    const functions = isTestCode
      ? functionsIn(binder, file)
      : unit.declsIn(file.ownScope).map((decl) => [decl.name, decl] as const);
    for (const [name, decl] of functions)
      if (isFunctionLike(decl) && (PYTEST_HOOK.test(name) || (isTestCode && MODULE_HOOK.test(name))))
        runFor(out, file, `hook ${name}`, [decl]);
    const members = membersOf(file);
    for (const decl of members) if (isTestFunction(decl) || isFixture(binder, decl)) linkAsked(out, decl, decl, asked(out, decl));
    if (!isTestCode || isConftest || !(isNamedAsTest(unit.path) || members.some(isTestFunction))) return;
    loadFirst(
      out,
      sharedFilesOf(binder, unit).map((shared) => shared.decl(0)),
    );
    for (const holder of [file, ...members.filter(isTypeLike)]) linkHolder(out, holder);
    // A test that is imported is collected again, with this file's fixtures.
    for (const [name, test] of functions) {
      if (test.unit === unit || !name.startsWith("test") || !isTestFunction(test)) continue;
      runFor(out, file, `test ${name}`, [test]);
      linkAsked(out, file, test, asked(out, test));
    }
  },
};

/** The functions and classes of a module, and those of its classes. */
function membersOf(holder: Decl): Decl[] {
  return holder.unit
    .declsIn(holder.ownScope)
    .flatMap((decl) => (isTypeLike(decl) ? [decl, ...membersOf(decl)] : isFunctionLike(decl) ? decl : []));
}

/** What runs for all the tests of a module or a class: the automatic fixtures, and those of the tests that it inherits. */
function linkHolder(out: Wirer, holder: Decl): void {
  const { binder } = out.values;
  const levels = fixturesAround(binder, holder);
  if (!levels.length) return;
  const outer = holder.index ? fixturesAround(binder, holder.owner) : [];
  const automatic = levels.flatMap((level) =>
    [...level].flatMap(([name, fixture]) => (detailsOf(fixture).isAutouse ? name : [])),
  );
  const classes = classesOf(binder, holder);
  const marked = (holder.index ? classes : [holder]).flatMap((one) => usedByMarks(out, one));
  // A class needs a link only where it adds to what runs for its module.
  if (levels.length > outer.length || marked.length)
    linkAsked(out, holder, undefined, [...marked, ...(levels.length > outer.length ? automatic : [])]);
  for (const test of classes.slice(1).flatMap((base) => binder.contents(base).filter(isTestFunction))) {
    const own = fixturesAround(binder, test.owner);
    if (own.length !== levels.length || own.some((level, index) => level !== levels[index]))
      linkAsked(out, holder, test, asked(out, test));
  }
}

/**
 * Links `from` to the fixtures of these names. A fixture has links of its own to what it asks for, so of those only the ones
 * are added that are overridden where `from` stands.
 */
function linkAsked(out: Wirer, from: Decl, asker: Decl | undefined, names: readonly string[]): void {
  if (!names.length) return;
  const { binder } = out.values;
  const levels = fixturesAround(binder, isFunctionLike(from) ? from.owner : from);
  const reached = new Set<Decl>();
  const follow = (name: string, user: Decl | undefined): void => {
    const fixture = asker && isSupplied(binder, name, asker) ? undefined : fixtureNamed(levels, name, user);
    if (!fixture) return;
    const isLinkedAlready = user && user !== from && fixture === fixtureNamed(fixturesAround(binder, user.owner), name, user);
    if (!isLinkedAlready) runFor(out, from, `fixture ${name}`, [fixture]);
    reached.add(fixture);
  };
  for (const name of new Set(names)) follow(name, asker);
  for (const fixture of reached) for (const name of parameterNames(binder, fixture)) follow(name, fixture);
}

function parameterNames(binder: Binder, decl: Decl): string[] {
  binder.touch(decl);
  return decl.parameters.filter((parameter) => isFilledByPytest(binder, parameter)).map(({ name }) => name);
}

function asked(out: Wirer, decl: Decl): string[] {
  const { binder } = out.values;
  return [...parameterNames(binder, decl), ...(decl.unit === out.unit ? usedByMarks(out, decl) : [])];
}

/** The names in `usefixtures`, as a decorator or in `pytestmark`. */
function usedByMarks({ values }: Wirer, decl: Decl): string[] {
  values.binder.touch(decl);
  const variables = isFunctionLike(decl) ? [] : values.binder.declared(decl.unit, decl.ownScope, "pytestmark");
  const marks = [
    ...values.annotationsOf(decl).map(({ unit, node }) => values.at(unit, node)),
    ...(variables.length ? [values.member(declared(decl), "pytestmark")] : []),
  ];
  return marks
    .flatMap((mark) => callsAmong(mark, ["pytest.mark.usefixtures"]))
    .flatMap((call) => call.positional.flatMap(constantsOf));
}

/** `request.getfixturevalue(name)`. A name of which nothing is known is taken for any that the file has in a string. */
export function linkFetchedFixture(call: Call, out: Wirer): void {
  const { binder } = out.values;
  const { unit } = call;
  const user = symbolAround(unit.ownerOf(unit.scope(call.node)));
  const holder = isFunctionLike(user) ? user.owner : user;
  const levels = fixturesAround(binder, holder);
  const written = flatten(call.argument(0, "argname")).flatMap(textsOf);
  for (const name of new Set(written.flatMap((pattern) => namesFitting(pattern, levels, unit)))) {
    const fixture = fixtureNamed(levels, name, user);
    if (fixture) out.consume(`fixture ${name}`, { targets: [fixture], as: "runs" });
  }
}

function namesFitting(pattern: string, levels: readonly Fixtures[], unit: Unit): string[] {
  const parts = pattern.split(ANY_GAP);
  if (parts.length === 1) return parts;
  const names = levels.flatMap((level) => [...level.keys()]);
  if (parts.some(Boolean)) return names.filter((name) => name.startsWith(parts[0]) && name.endsWith(parts.at(-1)!));
  const texts = new Set(unit.nodesOfForm(Form.text).map((node) => unit.string(unit.form(node).operand)));
  return names.filter((name) => texts.has(name));
}
