// https://laravel.com/docs/configuration
import type { Call } from "../../../bind/values/call.js";
import { flatten, GAP, PARAMETER_GAP, textsOf } from "../../../bind/values/value.js";
import { declaredFor } from "../../../languages/php/laravel/container.js";
import { SETTINGS } from "../../../languages/php/laravel/settings.js";
import type { Rule } from "../../core/framework.js";
import type { Wirer } from "../../core/wirer.js";
import { service } from "./classes.js";

const REPOSITORY = ["config", "Illuminate.Config.Repository", "Illuminate.Contracts.Config.Repository"];

export const settingRules: readonly Rule[] = [
  {
    on: [
      "config",
      "Illuminate.Container.Attributes.Config",
      ...service("Config", REPOSITORY, "get getMany has string integer float boolean array collection"),
    ],
    // `config(['a.b' => 1])` sets the key.
    wire: (call, out) => access(call, call.name === "config" && call.argument(0)?.kind === "fields" ? "writes" : "reads", out),
  },
  { on: service("Config", REPOSITORY, "set push prepend"), wire: (call, out) => access(call, "writes", out) },
];

/** A key that is not all known, or that no file spells out, counts as the longest start of it that one does. */
function access(call: Call, as: "reads" | "writes", out: Wirer): void {
  const given = call.argument(0, "key");
  const keys = given?.kind === "fields" ? given.keys() : flatten(given).flatMap(textsOf);
  for (const key of keys) {
    // The callers of the function around it say which.
    if (key.includes(PARAMETER_GAP)) out.consume(`setting ${key}`, { as });
    const parts = key.replaceAll(PARAMETER_GAP, GAP).split(".");
    for (; parts.length > 1; parts.pop()) {
      const name = parts.join(".");
      const targets = declaredFor(out.values.binder, SETTINGS, name, out.unit.site(0));
      if (!targets.length) continue;
      out.consume(`setting ${name}`, { targets, as });
      break;
    }
  }
}
