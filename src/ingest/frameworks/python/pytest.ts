// What pytest passes to tests and fixtures, so that a client or a URL is known where it comes from one.
// https://docs.pytest.org/en/stable/reference/fixtures.html
import { folderOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { choice, constantsOf, optionsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { isFunctionLike } from "../../facts/facts.js";
import type { Framework } from "../core/framework.js";
import { callsAmong, declared, declsOf, functionsOf, moduleNamed } from "./code.js";

const FIXTURE = ["pytest.fixture", "pytest_asyncio.fixture", "pytest.yield_fixture"];

function fixtureMark(decl: Decl, values: Values): Call | undefined {
  return decl.annotations.length
    ? values.annotationsOf(decl).find(({ names }) => names.some((name) => FIXTURE.includes(name)))
    : undefined;
}

export function isFilledByPytest({ owner, value }: Decl, values: Values): boolean {
  return (
    !value &&
    ((owner.name.startsWith("test") && /(?:^|\/)test|_tests?\.py$/.test(owner.unit.path)) ||
      fixtureMark(owner, values) !== undefined)
  );
}

/** The nearest one. A fixture that asks for its own name gets the one that it overrides. */
function fixtureFor({ name, owner, unit }: Decl, values: Values): Decl | undefined {
  const { binder } = values;
  const conftests = foldersUpFrom(folderOf(unit.path)).flatMap((folder) => binder.unit(joinPath(folder, "conftest.py")) ?? []);
  const plugins = (): Decl[] =>
    conftests.flatMap((conftest) =>
      constantsOf(values.member(declared(conftest.decl(0)), "pytest_plugins")).flatMap((plugin) =>
        declsOf(moduleNamed(plugin, conftest, values)),
      ),
    );
  const isWanted = (decl: Decl): boolean => {
    const mark = decl !== owner && isFunctionLike(decl) ? fixtureMark(decl, values) : undefined;
    return mark !== undefined && (constantsOf(mark.argument(undefined, "name"))[0] ?? decl.name) === name;
  };
  const firstIn = (holders: readonly Decl[]): Decl | undefined => {
    for (const holder of holders) {
      // Any function of the file may take the name through its decorator.
      values.enter(holder.unit);
      const found = [...functionsOf(values.member(declared(holder), name)), ...binder.contents(holder)].find(isWanted);
      if (found) return found;
    }
    return undefined;
  };
  return (
    firstIn([...(owner.isMember ? [owner.owner] : []), ...[unit, ...conftests].map((file) => file.decl(0))]) ?? firstIn(plugins())
  );
}

function parametrized({ name, owner }: Decl, values: Values): Value | undefined {
  for (const mark of [owner, ...(owner.isMember ? [owner.owner] : [])].flatMap((decl) => values.annotationsOf(decl))) {
    if (!mark.names.includes("pytest.mark.parametrize")) continue;
    const names = constantsOf(mark.argument(0, "argnames")).flatMap((written) => written.match(/\w+/g) ?? []);
    const position = names.indexOf(name);
    if (position < 0) continue;
    const rows = mark.argument(1, "argvalues");
    if (rows?.kind !== "list" || mark.argument(undefined, "indirect")) return UNKNOWN_VALUE;
    const cellOf = (row: Value): Value | undefined => {
      const [param] = row.kind === "opaque" ? callsAmong(row, ["pytest.param"]) : [];
      return param
        ? param.argument(position)
        : names.length === 1
          ? row
          : row.kind === "list"
            ? row.items()[position]
            : undefined;
    };
    return choice(
      rows
        .items()
        .flatMap(optionsOf)
        .map((row) => cellOf(row) ?? UNKNOWN_VALUE),
    );
  }
  return undefined;
}

export const pytest: Framework = {
  name: "pytest",
  families: ["python"],
  signs: ["pytest", "pytest_asyncio"],
  argumentFor(parameter, values) {
    if (!isFilledByPytest(parameter, values)) return undefined;
    const given = parametrized(parameter, values);
    const fixture = given ? undefined : fixtureFor(parameter, values);
    return fixture ? values.at(fixture.unit, fixture.value) : given;
  },
};
