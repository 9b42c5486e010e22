// The modules and members that a test of JavaScript names in a string, to replace them or to spy on them.
// https://jestjs.io/docs/jest-object, https://vitest.dev/api/vi.html and https://sinonjs.org/releases/latest/
import { folderOf, nameOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, namesOf } from "../../bind/values/value.js";
import { Op } from "../../facts/facts.js";
import { receiverNodeOf } from "../core/bodies.js";
import type { Framework } from "../core/framework.js";
import { useMembers } from "../core/replaced.js";
import type { Wirer } from "../core/wirer.js";
import { families } from "../javascript/scripts.js";
import { moduleAt } from "./script-settings.js";

const MOCKER = /^(?:jest|vi|vitest|sinon|sandbox|mock|cy)$/;
const MODULE_CALL =
  /^(?:mock|doMock|unmock|doUnmock|unstable_mockModule|createMockFromModule|(?:require|import)(?:Actual|Mock))$/;

export const scriptMocks: Framework = {
  name: "mock",
  families,
  signs: ["jest", "vi", "vitest", "sinon", "spyOn", "node:test"],
  rules: [
    { on: MODULE_CALL, wire: useModule },
    {
      on: /^(?:spyOn|spyOnProperty|replaceProperty|stub|spy|replace|method)$/,
      wire(call, out) {
        if (call.name.startsWith("spyOn") || isOfMocker(call)) useMembers(call.argument(0), constantsOf(call.argument(1)), out);
      },
    },
  ],
};

/** These libraries are mostly globals, so they go by how they are written. */
function isOfMocker(call: Call): boolean {
  const { unit } = call;
  const receiver = receiverNodeOf(call);
  const op = unit.op(receiver);
  if ((op === Op.name || op === Op.member) && MOCKER.test(unit.name(receiver))) return true;
  return call.name !== "replace" && namesOf(call.callee).some((name) => /^(?:sinon|vitest|@jest\/globals)\./.test(name));
}

function useModule(call: Call, out: Wirer): void {
  const { unit, node, values } = call;
  const { binder } = values;
  for (const specifier of isOfMocker(call) ? constantsOf(call.argument(0)) : []) {
    const { type } = unit.policy.resolveModule!(binder, specifier, unit.site(node), "");
    const real = type?.kind === "module" && !type.unit.isLibrary ? type.unit : undefined;
    if (real) out.consume(`patch ${specifier}`, { targets: [real.decl(0)], as: "use" });
    if (call.argument(1) || !/mock/i.test(call.name) || /unmock/i.test(call.name)) continue;
    // With no factory, a file in `__mocks__` stands in: beside the module, or at the root for a package.
    const places = real
      ? [joinPath(folderOf(real.path), "__mocks__", nameOf(real.path).replace(/\.\w+$/, ""))]
      : foldersUpFrom(folderOf(unit.path)).map((folder) => joinPath(folder, "__mocks__", specifier));
    const [standIn] = places.flatMap((path) => moduleAt(binder, path) ?? []);
    const symbols = standIn ? binder.contents(standIn.decl(0)).filter(({ isTarget }) => isTarget) : [];
    if (standIn) out.consume(`patch ${specifier}`, { targets: [standIn.decl(0), ...symbols], as: "runs" });
  }
}
