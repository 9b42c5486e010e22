// https://symfony.com/doc/current/templates.html and https://twig.symfony.com/doc/3.x/advanced.html
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, type Value } from "../../bind/values/value.js";
import { typesIn } from "../core/classes.js";
import { argumentType, entriesOf, returnedEntries } from "../core/contexts.js";
import { type Framework, members, type Rule, SAME } from "../core/framework.js";
import { argument } from "../core/picks.js";
import { giveToAll, register, render, within } from "../core/templates.js";
import { chainFrom } from "../core/uses.js";
import type { Wirer } from "../core/wirer.js";
import { withoutNamespace as files } from "../templates.js";
import { methodOf } from "./classes.js";

const CONTROLLERS = members("Symfony.Bundle.FrameworkBundle.Controller", ["AbstractController", "Controller"]);
const ENVIRONMENTS = ["Twig.Environment", "Twig_Environment"];
const EMAILS = members("Symfony.Bridge.Twig.Mime", ["TemplatedEmail", "NotificationEmail"]);
const ATTRIBUTES = ["Symfony.Bridge.Twig.Attribute.Template", "Sensio.Bundle.FrameworkExtraBundle.Configuration.Template"];
/** What goes before the names of each sort. */
const SORTS = { Filter: "filter ", Test: "test ", Function: "" };

const rendering = (on: readonly string[], namePosition: number, valuesPosition: number): Rule => ({
  on,
  renders: { template: argument(namePosition, "view", "name"), values: argument(valuesPosition, "parameters", "context"), files },
});

/** A function, or a class and the name of its method. */
function callableIn(call: Call): Value | undefined {
  const given = call.argument(1, "callable");
  const [type] = given?.kind === "list" ? typesIn(given.items()[0]) : [];
  const [name] = constantsOf(given);
  return type && name ? methodOf(type, name, call.values) : flatten(given).at(-1);
}

function extensionRules([sort, prefix]: [string, string]): Rule[] {
  const add = (call: Call, code: Value | undefined, out: Wirer): void => {
    for (const name of constantsOf(call.argument(0, "name"))) register(out, prefix + name, code);
  };
  return [
    { on: [`Twig.Twig${sort}`, `Twig_Simple${sort}`], wire: (call, out) => add(call, callableIn(call), out) },
    {
      on: `Twig.Attribute.AsTwig${sort}`,
      wire: (call, out) => add(call, out.annotated && out.values.ofDecl(out.annotated), out),
    },
  ];
}

export const twig: Framework = {
  name: "twig",
  families: ["php"],
  signs: ["Twig", "Twig_Environment", "Symfony.Bundle.FrameworkBundle", "Symfony.Bridge.Twig", "Slim.Views"],
  rules: [
    rendering(members(CONTROLLERS, ["render", "renderView", "renderForm", "stream"]), 0, 1),
    rendering(members(CONTROLLERS, ["renderBlock", "renderBlockView"]), 0, 2),
    rendering(members(ENVIRONMENTS, ["render", "display", "load"]), 0, 1),
    rendering(["Slim.Views.Twig.render"], 1, 2),
    { on: members(EMAILS, ["from", "to", "cc", "bcc", "replyTo", "subject", "context", "locale"]), gives: SAME },
    {
      on: members(EMAILS, ["htmlTemplate", "textTemplate"]),
      gives: SAME,
      wire(call, out) {
        const given = chainFrom(call).filter(({ name }) => name === "context");
        render(out, call.argument(0), { files, entries: given.flatMap((one) => entriesOf(one.argument(0), out.values, one)) });
      },
    },
    {
      on: ATTRIBUTES,
      wire(call, out) {
        const { annotated, values } = out;
        if (annotated)
          within(out, annotated, () =>
            render(out, call.argument(0, "template"), { files, entries: returnedEntries(annotated, values) }),
          );
      },
    },
    {
      on: members(ENVIRONMENTS, "addGlobal"),
      wire: (call, out) =>
        giveToAll(
          out,
          constantsOf(call.argument(0)).map((name) => [name, argumentType(call, 1)]),
        ),
    },
    ...Object.entries(SORTS).flatMap(extensionRules),
  ],
};
