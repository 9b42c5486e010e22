// The strings by which a test names what it replaces. Each is a use of that, since a rename breaks the test.
// https://docs.python.org/3/library/unittest.mock.html#the-patchers https://docs.pytest.org/en/stable/how-to/monkeypatch.html
import type { Call } from "../../bind/values/call.js";
import { constantsOf, type Value } from "../../bind/values/value.js";
import { type Framework, members } from "../core/framework.js";
import { declarationsOf, useMembers } from "../core/replaced.js";
import type { Wirer } from "../core/wirer.js";
import { declared, declsOf, moduleNamed } from "./code.js";

const MOCKER = "pytest_mock.MockerFixture";
const MONKEYPATCH = "pytest.MonkeyPatch";
const PATCHERS = members(["unittest.mock", "mock", "mock.mock", "asynctest", MOCKER], "patch");
const MONKEYPATCHES = [MONKEYPATCH, `${MONKEYPATCH}.context`, "_pytest.monkeypatch.MonkeyPatch"];

export const patches: Framework = {
  name: "patch",
  families: ["python"],
  signs: ["unittest.mock", "mock", "asynctest", "mocker", "monkeypatch", "MonkeyPatch", "pytest_mock"],
  argumentFor({ name }) {
    const type = name === "monkeypatch" ? MONKEYPATCH : /^(?:(?:class|module|package|session)_)?mocker$/.test(name) && MOCKER;
    return type ? { kind: "opaque", names: [type] } : undefined;
  },
  rules: [
    {
      on: [...PATCHERS, ...members(PATCHERS, "dict")],
      wire: (call, out) => void useDotted(call.argument(0, "target", "in_dict"), call, out),
    },
    {
      on: [...members(PATCHERS, "object"), `${MOCKER}.spy`],
      wire: (call, out) => useMembers(call.argument(0, "target", "obj"), constantsOf(call.argument(1, "attribute", "name")), out),
    },
    {
      on: members(PATCHERS, "multiple"),
      wire(call, out) {
        const target = call.argument(0, "target");
        for (const holder of [target, ...useDotted(target, call, out)]) useMembers(holder, call.keywords.keys(), out);
      },
    },
    {
      on: members(MONKEYPATCHES, ["setattr", "delattr"]),
      wire(call, out) {
        const target = call.argument(0, "target");
        if (constantsOf(target).length) useDotted(target, call, out);
        else useMembers(target, constantsOf(call.argument(1, "name")), out);
      },
    },
  ],
};

/** Links to what a dotted name means, or else to the last part of it that is the workspace's, and returns the former. */
function useDotted(written: Value | undefined, { unit, values }: Call, out: Wirer): Value[] {
  return constantsOf(written).flatMap((dotted) => {
    const parts = dotted.split(/[.:]/);
    for (let length = parts.length; length > 0; length--) {
      let holder = moduleNamed(parts.slice(0, length).join("."), unit, values);
      if (!holder) continue;
      for (const name of parts.slice(length)) {
        const targets = declarationsOf(holder, name, values);
        if (!targets.length || length + 1 === parts.length) {
          out.consume(`patch ${dotted}`, { targets: targets.length ? targets : declsOf(holder), as: "use" });
          return targets.map(declared);
        }
        holder = values.member(holder, name);
        length++;
      }
      out.consume(`patch ${dotted}`, { targets: declsOf(holder), as: "use" });
      return [holder];
    }
    return [];
  });
}
