// What templates say of each other, as `languages/web/templates` lowers it: includes, layouts, named parts and macros.
import { resolve } from "../bind/evaluate.js";
import { sharedFolders } from "../bind/names.js";
import { folderOf } from "../../base/paths.js";
import { argumentsOf } from "../bind/arguments.js";
import { joinPath } from "../bind/file-tree.js";
import type { Decl } from "../bind/unit.js";
import type { Call } from "../bind/values/call.js";
import { constantsOf } from "../bind/values/value.js";
import { FAMILY } from "../languages/typescript/conventions.js";
import { Implied, PARTS } from "../languages/web/templates/writer.js";
import type { Framework } from "./core/framework.js";
import { type Giving, render, renderFound } from "./core/templates.js";
import type { Wirer } from "./core/wirer.js";

/** A page is in the family of scripts, and any other template is plain text. */
const FAMILIES = [FAMILY, "text"];
/** Code that runs a part by its name may mean any of so many. */
const MAX_LAYOUTS = 4;

/** Twig writes `@Shop/cart.html.twig` for a folder that its settings name. */
export const withoutNamespace = (name: string): string[] => [name.replace(/^@!?\w+\/|^\//, "")];

function givingOf(call: Call): Giving {
  const passes = call.argument(2);
  const passesOn = passes?.kind === "flag" && passes.isSet ? call.unit.ownerOf(call.unit.scope(call.node)) : undefined;
  return { values: call.argument(1), passesOn };
}

function include(call: Call, out: Wirer): void {
  const files = (name: string): string[] =>
    /^\.\.?\//.test(name) ? [`/${joinPath(folderOf(call.unit.path), name)}`] : withoutNamespace(name);
  render(out, call.argument(0), { ...givingOf(call), files, skipsOwn: call.name === "extend" });
}

/**
 * Renders the part that some file defines under a name, or else the file with that name. Where each page defines its own, as
 * for a layout's hole, none is meant by the name alone.
 */
export function renderPart(out: Wirer, name: string, how: Giving): void {
  const { binder } = out.values;
  const all = binder.globals(FAMILY, PARTS, name);
  if (!all.length) return render(out, name, how);
  const nearness = ({ unit }: Decl): number => sharedFolders(unit.path, out.unit.path);
  const most = all.reduce((best, part) => Math.max(best, nearness(part)), 0);
  const near = all.filter((part) => nearness(part) === most);
  const isOwn = near[0].unit === out.unit;
  if (near.length > (FAMILIES.includes(out.unit.language.family) ? 1 : MAX_LAYOUTS) && !isOwn) return;
  renderFound(out, name, near, { ...how, onlyGives: true });
  const files = near.map(({ unit }) => unit.decl(0));
  if (!isOwn) renderFound(out, name, files, { isGuess: near.length > 1 });
}

function callMacro({ unit, node, values }: Call, out: Wirer): void {
  const [named, given] = argumentsOf(unit, node);
  const macros = resolve(values.binder, unit, named.node).candidates.map(({ decl }) => decl);
  renderFound(out, "", macros, { values: values.at(unit, given.node), onlyGives: true });
}

export const templates: Framework = {
  name: "templates",
  families: FAMILIES,
  signs: Object.values(Implied),
  rules: [
    { on: [Implied.include, Implied.extend], wire: include },
    { on: Implied.part, wire: (call, out) => renderPart(out, constantsOf(call.argument(0))[0] ?? "", givingOf(call)) },
    { on: Implied.macro, wire: callMacro },
  ],
};
