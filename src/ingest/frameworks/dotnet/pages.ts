// Razor Pages: a page's path is its file's, and its handlers are the `On…` methods of the class behind it.
// https://learn.microsoft.com/aspnet/core/razor-pages/
import type { Unit } from "../../bind/unit.js";
import { Flag } from "../../facts/facts.js";
import { annotationsOn, isConcrete, lineageOf, methodsOf } from "../core/classes.js";
import type { Framework } from "../core/framework.js";
import type { Wirer } from "../core/wirer.js";
import { filtersOf } from "./filters.js";
import { applicationOf, typesNamed, VERBS } from "./names.js";

const MODELS = typesNamed("Microsoft.AspNetCore.Mvc.RazorPages", "PageModel");
const PAGE_FILE = /(?:^|\/)(?:Areas\/([^/]+)\/)?Pages\/(.+)\.cshtml\.cs$/;
const DIRECTIVE = /^\s*@page\b[ \t]*(?:"([^"\n]*)")?/m;
const HANDLER = new RegExp(`^On(${VERBS.join("|")})(\\w*?)(?:Async)?$`);

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  const [, area = "", page] = PAGE_FILE.exec(unit.path) ?? [];
  const directive = page && DIRECTIVE.exec(values.binder.files.read(unit.path.slice(0, -".cs".length)) ?? "");
  if (!directive) return;
  const template = directive[1] ?? "";
  const names = new Set([page, page.replace(/(?:^|\/)Index$/, "")]);
  const paths = /^~?\//.test(template) ? [template.replace(/^~/, "")] : [...names].map((name) => `${area}/${name}/${template}`);
  for (const type of unit.decls) {
    if (!isConcrete(type) || !values.library.basesOf(type).some((base) => MODELS.includes(base))) continue;
    const before = filtersOf(
      type,
      lineageOf(type, values).flatMap((decl) => annotationsOn(decl, values)),
      values,
    );
    const methods = methodsOf(type, values).flatMap(([method]) =>
      method.is(Flag.exported) && HANDLER.test(method.name) ? [method] : [],
    );
    for (const verb of VERBS) {
      // Handlers with a name share the path, and are told apart by the query.
      const own = methods.filter(({ name }) => HANDLER.exec(name)![1] === verb);
      // A page with no handler for GET is still shown.
      if (!own.length && verb !== "Get") continue;
      const handler = own.map((method) => values.ofDecl(method));
      out.at(own.find((method) => method.unit === unit) ?? type, () =>
        out.route(applicationOf(out), { method: verb, path: paths, handler, before }),
      );
    }
  }
}

export const pages: Framework = {
  name: "razor-pages",
  families: ["dotnet"],
  signs: ["PageModel"],
  routing: { ignoresCase: true },
  file: readFile,
};
