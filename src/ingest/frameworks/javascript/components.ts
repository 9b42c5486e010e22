// The components, directives and pipes that templates name without importing them.
// https://angular.dev/guide/components/selectors and https://vuejs.org/guide/components/registration
import { folderOf } from "../../../base/paths.js";
import { joinPath } from "../../bind/file-tree.js";
import { ownInstance } from "../../bind/hierarchy.js";
import { SELF } from "../../bind/templates/given.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, namesOf, type Value } from "../../bind/values/value.js";
import { componentKey, pascalCase } from "../../languages/web/component.js";
import { type Framework, members } from "../core/framework.js";
import { register, render, within } from "../core/templates.js";
import type { Wirer } from "../core/wirer.js";
import { siteFileOf, SITES } from "./file-routes.js";
import { exportOf, families, option, returnedBy } from "./scripts.js";

const CORE = "@angular/core";

/** `app-badge`, `[appTooltip]` and `button[appRipple]`. Of several attributes, the last tells the most. */
function keyOfSelector(selector: string): string | undefined {
  const [, element = "", attribute] = /^([\w-]+)?(?:.*\[([\w-]+)[^[\]]*\])?/.exec(
    selector.replace(/:not\([^()]*\)/g, "").trim(),
  )!;
  return attribute ? `attribute ${element}[${attribute}]` : element ? `element ${element}` : undefined;
}

function addDecorated(call: Call, out: Wirer): void {
  const { annotated: type, values } = out;
  if (!type) return;
  const setting = (key: string): string[] => constantsOf(option(call, call.argument(0), key));
  for (const key of setting("selector").flatMap((all) => all.split(",").flatMap((one) => keyOfSelector(one) ?? [])))
    register(out, key, values.ofDecl(type));
  for (const name of call.name === "Pipe" ? setting("name") : [])
    register(out, `pipe ${name}`, values.member({ kind: "instance", decl: type }, "transform"));
  const files = (url: string): string[] => [`/${joinPath(folderOf(type.unit.path), url)}`];
  for (const url of setting("templateUrl"))
    within(out, type, () => render(out, url, { files, entries: [[SELF, () => ownInstance(values.binder, type)]] }));
}

export const angularTemplates: Framework = {
  name: "angular-templates",
  families,
  signs: [CORE],
  rules: [{ on: members(CORE, ["Component", "Directive", "Pipe"]), wire: addDecorated }],
};

/** Through `defineAsyncComponent(() => import(…))` and a module's default export. */
function componentIn(value: Value | undefined, out: Wirer): Value | undefined {
  const isLazy = value?.kind === "opaque" && value.origin?.name === "defineAsyncComponent";
  const made = isLazy ? returnedBy(value.origin!.argument(0), out.values) : value;
  return made?.kind === "declared" && made.decl.kind === "file" ? exportOf(out.values, made.decl.unit, "default") : made;
}

/** Nuxt names each file under `components` by its path, where a folder that the name repeats counts once. */
function readNuxtComponent(unit: Unit, out: Wirer): void {
  if (!unit.path.endsWith(".vue") || !unit.path.includes("components/")) return;
  const path = /^(?:app\/|src\/)?components\/(.+)/.exec(siteFileOf(unit, out, SITES.nuxt)?.path ?? "")?.[1];
  if (!path) return;
  const steps = path
    .replace(/(?:\/index)?(?:\.(?:client|server|global|vue))*$/, "")
    .split("/")
    .map(pascalCase);
  const name = steps.reduceRight((rest, folder) => (rest.startsWith(folder) ? rest : folder + rest));
  for (const spelling of [name, `Lazy${name}`]) register(out, componentKey(spelling), exportOf(out.values, unit, "default"));
}

export const vueComponents: Framework = {
  name: "vue-components",
  families,
  signs: ["vue"],
  rules: [
    {
      // A plugin's `install` is handed the application, which has no type there.
      on: /^component$/,
      wire(call, out) {
        const isApplication = namesOf(call.receiver).every((name) => /^vue\b|^Vue$|nuxtApp/i.test(name));
        for (const name of isApplication ? constantsOf(call.argument(0)) : [])
          register(out, componentKey(name), componentIn(call.argument(1), out));
      },
    },
  ],
};

export const nuxtComponents: Framework = {
  name: "nuxt-components",
  families,
  signs: ["defineNuxtConfig"],
  file: readNuxtComponent,
};
