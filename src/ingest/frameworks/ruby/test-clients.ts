// The requests of Rails' integration, request and controller tests, of rack-test and of Capybara. Their methods are mixed into
// a test as it runs, so a call counts by standing in a test with no receiver and no method of the workspace behind it.
// https://guides.rubyonrails.org/testing.html, https://github.com/rack/rack-test, https://github.com/teamcapybara/capybara
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { choice, constantsOf, optionsOf, text, type Value } from "../../bind/values/value.js";
import type { NodeId } from "../../facts/facts.js";
import { isTestPath } from "../../files/conventions.js";
import { bodiesAround, callsIn, callTaking, previousCall } from "../core/bodies.js";
import type { Framework } from "../core/framework.js";
import { urlOfRoute } from "../core/late-text.js";
import type { Wirer } from "../core/wirer.js";
import { blockOf, isBare } from "./blocks.js";
import { actionAlias, nestedName } from "./rails-controllers.js";
import { drawnBy } from "./rails-routes.js";

const LET = /^(?:let!?|let_it_be|given!?)$/;
const SESSION = /^(?:page|driver|browser|current_session|integration_session|open_session)$/;
/** By body. Each call of a spec asks for those around it. */
const lets = new WeakMap<Decl, readonly NodeId[]>();

export const testClients: Framework = {
  name: "rack-test",
  families: ["ruby"],
  signs: ["Rails", "ActionDispatch", "Rack", "Sinatra", "sinatra", "Capybara", "capybara"],
  rules: [
    { on: /^(?:get|post|put|patch|delete|head|options|visit)$/, wire: request },
    {
      on: /^[a-z_]\w*$/,
      value(call) {
        const block = letFor(call);
        return block && call.values.at(call.unit, block.value);
      },
    },
  ],
};

/** The block of the nearest `let` that gives a name its value. */
export function letFor(call: Call): Decl | undefined {
  if (!isBare(call) || !isTestPath(call.unit.path)) return undefined;
  for (const body of bodiesAround(call)) {
    if (!lets.has(body))
      lets.set(
        body,
        callsIn(body, call.values).flatMap(({ name, node }) => (LET.test(name) ? node : [])),
      );
    const written = lets.get(body)!.map((node) => call.values.callAt(call.unit, node));
    const found = written.findLast((other) => constantsOf(other.argument(0))[0] === call.name);
    if (found) return blockOf(found);
  }
  return undefined;
}

function request(call: Call, out: Wirer): void {
  if (!isTestPath(call.unit.path) || !(isBare(call) || SESSION.test(previousCall(call)?.name ?? ""))) return;
  const url = call.argument(0);
  const bodies = bodiesAround(call);
  const isRoute = (body: Decl): boolean => {
    const taker = callTaking(body, call.values);
    return taker !== undefined && (taker.name === "draw" || drawnBy(taker) !== undefined);
  };
  if (!url || blockOf(call) || bodies.some(isRoute)) return;
  const actions = constantsOf(url).filter((word) => /^\w+$/.test(word));
  const controller = actions.length && call.name !== "visit" ? controllerUnderTest(bodies, call) : undefined;
  // A controller test runs the action with whatever method it is given, which only tells the two routes of `update` apart.
  const method = actions[0] === "update" && /^(?:patch|put)$/.test(call.name) ? call.name : undefined;
  if (controller) out.request({ method, url: actions.map((action) => urlOfRoute(actionAlias(controller, action))) });
  else out.request({ method: call.name === "visit" ? "GET" : call.name, url: rooted(url), app: appUnderTest(call) });
}

/** These clients take `about` for `/about`. */
function rooted(url: Value): Value {
  return choice(optionsOf(url).map((one) => (one.kind === "text" && /^\w[^:]*$/.test(one.text) ? text(`/${one.text}`) : one)));
}

/** As `Admin::Users`: by `describe`, by `tests`, or by the name of the test's class. */
function controllerUnderTest(bodies: readonly Decl[], { values }: Call): string | undefined {
  for (const body of bodies) {
    const named =
      body.kind === "class"
        ? callsIn(body, values)
            .find(({ name }) => name === "tests")
            ?.argument(0)
        : undefined;
    const outer = body.kind === "test" && body.owner.kind === "class" ? `${nestedName(body.owner)}::` : "";
    const title =
      named?.kind === "declared" ? nestedName(named.decl) : body.kind === "class" ? nestedName(body) : outer + body.name;
    const controller = /^([\w:]+)Controller(?:Test)?$/.exec(title)?.[1];
    if (controller) return controller;
  }
  return undefined;
}

/** What the file's `app` gives, which rack-test sends its requests to. */
function appUnderTest({ unit, values }: Call): Value | undefined {
  const apps = unit.declsWithName("app").filter(({ kind }) => kind === "method" || kind === "function");
  const app = apps.length === 1 ? values.at(unit, apps[0].value) : undefined;
  return app?.kind === "declared" || app?.kind === "instance" ? { kind: "declared", decl: app.decl } : undefined;
}
