// https://docs.djangoproject.com/en/stable/howto/custom-management-commands/
import { constantsOf } from "../../bind/values/value.js";
import { typesIn } from "../core/classes.js";
import type { Decl } from "../../bind/unit.js";
import type { Framework } from "../core/framework.js";
import { onBehalfOf } from "../core/run-for.js";
import type { Wirer } from "../core/wirer.js";
import { declared, methodsNamed } from "./code.js";

const COMMAND_FILE = /(?:^|\/)management\/commands\/([^_/][^/]*)\.py$/;
const HOOKS = ["__init__", "add_arguments", "execute", "handle", "handle_label", "handle_app_config"];

const codeOf = (command: Decl, { values }: Wirer): Decl[] => [command, ...methodsNamed(command, HOOKS, values)];

export const djangoCommands: Framework = {
  name: "django-commands",
  families: ["python"],
  signs: ["django.core.management"],
  file(unit, out) {
    const name = COMMAND_FILE.exec(unit.path)?.[1];
    for (const command of name ? typesIn(out.values.member(declared(unit.decl(0)), "Command")) : []) {
      const code = codeOf(command, out);
      out.serve(`command ${name}`, code.map(declared));
      for (const method of code.filter((decl) => decl.unit === unit && decl.name.startsWith("handle")))
        onBehalfOf(out, method, () => out.runs(`command ${name}`, declared(method)));
    }
  },
  rules: [
    {
      on: "django.core.management.call_command",
      wire(call, out) {
        const given = call.argument(0, "command_name");
        for (const name of constantsOf(given)) out.consume(`command ${name}`, { as: "triggers" });
        for (const command of typesIn(given)) out.consume("command", { targets: codeOf(command, out).slice(1), as: "triggers" });
      },
    },
  ],
};
