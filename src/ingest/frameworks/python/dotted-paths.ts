// The functions that import what a string such as `shop.mail.send` or `shop.main:app` names.
import type { Decl, Unit } from "../../bind/unit.js";
import { constantsOf } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { type Framework, members } from "../core/framework.js";
import { declarationsOf } from "../core/replaced.js";
import { declared, declsOf, moduleNamed } from "./code.js";

/** Empty unless every part of the path is the workspace's. */
export function namedByPath(path: string, unit: Unit, values: Values): Decl[] {
  const parts = path.split(/[.:]/);
  for (let length = parts.length; length > 0; length--) {
    const found = declsOf(moduleNamed(parts.slice(0, length).join("."), unit, values));
    if (found.length)
      return parts
        .slice(length)
        .reduce((holders, name) => holders.flatMap((one) => declarationsOf(declared(one), name, values)), found);
  }
  return [];
}

const IMPORTERS = [
  ...members(["django.utils.module_loading", "werkzeug.utils", "werkzeug", "pydantic"], "import_string"),
  ...members(["importlib", "django.utils.module_loading"], "import_module"),
  ...members(["celery.utils.imports", "kombu.utils.imports"], "symbol_by_name"),
  ...members(["celery.Celery", "flask.Flask.config"], ["config_from_object", "from_object"]),
  "pkgutil.resolve_name",
  "uvicorn.run",
  "uvicorn.Config",
];

export const dottedPaths: Framework = {
  name: "dotted-paths",
  families: ["python"],
  signs: ["import_string", "import_module", "symbol_by_name", "resolve_name", "config_from_object", "from_object", "uvicorn"],
  rules: [
    {
      on: IMPORTERS,
      wire(call, out) {
        for (const path of constantsOf(call.argument(0, "dotted_path", "name", "app")))
          out.consume(`path ${path}`, { targets: namedByPath(path, call.unit, call.values), as: "use" });
      },
    },
  ],
};
