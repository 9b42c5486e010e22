// What pytest passes to tests and fixtures, so that a client or a URL is known where it comes from one.
// https://docs.pytest.org/en/stable/reference/fixtures.html
import type { Decl } from "../../bind/unit.js";
import { choice, constantsOf, optionsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { fixtureFor, isFilledByPytest } from "../../languages/python/fixtures.js";
import type { Framework } from "../core/framework.js";
import { callsAmong } from "./code.js";
import { linkFetchedFixture } from "./test-setup.js";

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
  rules: [{ on: /^(?:getfixturevalue|lazy_fixture|lfc?|fixture_ref)$/, wire: linkFetchedFixture }],
  argumentFor(parameter, values) {
    if (!isFilledByPytest(values.binder, parameter)) return undefined;
    const given = parametrized(parameter, values);
    const fixture = given ? undefined : fixtureFor(values.binder, parameter);
    return fixture ? values.at(fixture.unit, fixture.value) : given;
  },
};
