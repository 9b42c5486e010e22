// Which Razor file an action, a page or a view component renders, and which files a view does.
// https://learn.microsoft.com/aspnet/core/mvc/views/overview, /partial and /view-components
import { folderOf, nameOf } from "../../../base/paths.js";
import { enclosingType } from "../../bind/declarations.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { projectRootOf } from "../../bind/sight.js";
import type { Decl, Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { Razor } from "../../languages/csharp/razor/extract.js";
import { isConcrete, methodsOf, typesIn } from "../core/classes.js";
import type { Framework } from "../core/framework.js";
import { symbolAround } from "../core/places.js";
import { render, within } from "../core/templates.js";
import type { Wirer } from "../core/wirer.js";

const EXTENSION = ".cshtml";
const SHARED = ["Views/Shared", "Pages/Shared"];

const isView = ({ path }: Unit): boolean => path.endsWith(EXTENSION);
const componentKey = (name: string): string => `view component ${name.replace(/ViewComponent$|-/g, "").toLowerCase()}`;

/** `folders` come first, from the file's own, and `inRoots` are under its area and its project. */
function renderView(out: Wirer, name: Value | string, folders: readonly string[], inRoots: readonly string[]): void {
  const { unit, values } = out;
  const root = projectRootOf(values.binder, unit);
  const area = /^(?:.*\/)?Areas\/[^/]+/.exec(unit.path)?.[0];
  const all = [...folders, ...(area ? [area, root] : [root]).flatMap((base) => inRoots.map((folder) => joinPath(base, folder)))];
  const files = (written: string): string[] => {
    const file = written.endsWith(EXTENSION) ? written : written + EXTENSION;
    return /^~?\//.test(file)
      ? [`/${joinPath(root, file.replace(/^~?\//, ""))}`]
      : all.map((folder) => `/${joinPath(folder, file)}`);
  };
  render(out, name, { files });
}

function renderPartial(call: Call, out: Wirer): void {
  const folder = folderOf(out.unit.path);
  const name = call.argument(0);
  if (name) renderView(out, name, out.unit.path.includes("Pages/") ? foldersUpFrom(folder) : [folder], SHARED);
}

/** `View()` and `View(model)` render the view that is named after the action. */
function renderResult(call: Call, out: Wirer): void {
  const type = enclosingType(call.unit.site(call.node));
  if (!type || !type.bases.length) return;
  const first = call.argument(0, "viewName");
  const isNamed = flatten(first).some(({ kind }) => kind === "text") || isTextParameter(first);
  if (isViewComponent(type, out)) {
    const folder = `Components/${componentName(type, out)}`;
    return renderView(
      out,
      isNamed ? first! : "Default",
      [],
      SHARED.map((shared) => `${shared}/${folder}`),
    );
  }
  const action = symbolAround(call.unit.ownerOf(call.unit.scope(call.node)));
  const [alias] = out.values
    .annotationsOf(action)
    .flatMap((one) => (one.name.startsWith("ActionName") ? constantsOf(one.argument(0)) : []));
  const name = isNamed ? first! : (alias ?? action.name.replace(/Async$/, ""));
  renderView(out, name, [], [`Views/${type.name.replace(/Controller$/, "")}`, ...SHARED]);
}

function isTextParameter(value: Value | undefined): boolean {
  const holder = value?.kind === "opaque" ? value.holder : undefined;
  return holder?.kind === "parameter" && holder.type !== 0 && /String$/.test(holder.unit.name(holder.type));
}

function isViewComponent(type: Decl, { values }: Wirer): boolean {
  return type.name.endsWith("ViewComponent") || values.library.basesOf(type).some((base) => base.endsWith("ViewComponent"));
}

function componentName(type: Decl, { values }: Wirer): string {
  const [given] = values
    .annotationsOf(type)
    .flatMap((call) => (call.name.startsWith("ViewComponent") ? constantsOf(call.argument(undefined, "Name")) : []));
  return given ?? type.name.replace(/ViewComponent$/, "");
}

function invokeComponent(call: Call, out: Wirer): void {
  const types = [call.argument(0), ...call.typeArguments].flatMap(typesIn);
  for (const name of [...constantsOf(call.argument(0)), ...types.map((type) => componentName(type, out))])
    out.consume(componentKey(name), { as: "runs" });
}

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  if (isView(unit)) {
    // Every view that is no partial starts with the nearest of these, which names its layout.
    if (!nameOf(unit.path).startsWith("_") && !unit.path.includes("/Components/"))
      renderView(out, "_ViewStart", foldersUpFrom(folderOf(unit.path)), []);
    return;
  }
  const isPage = unit.path.endsWith(`${EXTENSION}.cs`);
  if (!isPage && !unit.path.includes("Component")) return;
  for (const type of unit.decls.filter((decl) => isConcrete(decl) && !decl.isMember)) {
    const methods = methodsOf(type, values).map(([method]) => method);
    if (isPage && type.bases.length) {
      const handlers = methods.filter((method) => method.unit === unit && /^On[A-Z]/.test(method.name));
      for (const from of handlers.length ? handlers : [type])
        within(out, from, () =>
          render(out, nameOf(unit.path).replace(/\.cs$/, ""), { files: () => [`/${unit.path.replace(/\.cs$/, "")}`] }),
        );
    } else if (isViewComponent(type, out)) {
      for (const method of methods.filter(({ name }) => /^Invoke(?:Async)?$/.test(name)))
        out.serve(componentKey(componentName(type, out)), values.ofDecl(method));
    }
  }
}

export const views: Framework = {
  name: "razor",
  families: ["dotnet"],
  signs: ["View", "PartialView", "PageModel", "ViewComponent", ...Object.values(Razor)],
  file: readFile,
  rules: [
    { on: /^(?:Partial)?View$/, wire: renderResult },
    { on: Razor.partial, wire: renderPartial },
    { on: /^(?:Render)?Partial(?:Async)?$/, wire: renderPartial },
    { on: Razor.component, wire: invokeComponent },
    {
      on: /^(?:InvokeAsync|ViewComponent)$/,
      wire: (call, out) => void ((isView(call.unit) || call.name !== "InvokeAsync") && invokeComponent(call, out)),
    },
  ],
};
