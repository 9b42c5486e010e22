// https://github.com/forwardemail/supertest, https://playwright.dev/docs/api-testing and https://docs.cypress.io/api/commands/request
import type { Decl } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, named, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { Op } from "../../facts/facts.js";
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { argument, CALLED_NAME, makersOf } from "../core/picks.js";
import { fetchMethod } from "./clients.js";
import { visit } from "./file-routes.js";
import { methodOf } from "./handler-chains.js";
import { families, hasText, option } from "./scripts.js";

const AGENTS = [
  "supertest",
  "supertest/lib/agent",
  "supertest/lib/agent.js",
  ...members("supertest", ["agent", "Agent", "SuperTest", "SuperAgentTest"]),
  ...["chai.request", "chai.request.agent", "chai.request.execute", "chai-http.request.execute"],
];

const supertest: Framework = {
  name: "supertest",
  families,
  signs: ["supertest", "chai-http"],
  rules: [
    { on: members(AGENTS, ["keepOpen", "set", "auth"]), gives: SAME },
    {
      on: members(AGENTS, [...HTTP_METHODS, "del"]),
      wire(call, out) {
        const server = makersOf(call.receiver)[0]?.argument(0);
        out.request({ method: methodOf(call), url: call.argument(0), ...(hasText(server) ? { base: server } : { app: server }) });
      },
    },
  ],
};

const PLAYWRIGHT = "@playwright/test";
const FIXTURES = `${PLAYWRIGHT}.PlaywrightTestArgs`;
const PAGES = [`${PLAYWRIGHT}.Page`, `${FIXTURES}.page`];
const CONTEXTS = [
  `${PLAYWRIGHT}.APIRequestContext`,
  ...members([PLAYWRIGHT, `${FIXTURES}.playwright`], "request.newContext"),
  ...members([FIXTURES, `${FIXTURES}.context`, ...PAGES], "request"),
];

/** A test's or a hook's function gets the fixtures, which it must take apart. */
function argumentFor(parameter: Decl, values: Values): Value | undefined {
  const { owner, unit } = parameter;
  if (parameter.name !== "<0>" || owner.kind !== "lambda") return undefined;
  const user = unit.userOf(unit.nodeOf(owner));
  const isTest = typeof user === "number" && unit.op(user) === Op.call && values.callAt(unit, user).names.some(isRunner);
  return isTest ? named(FIXTURES) : undefined;
}

const isRunner = (name: string): boolean => name.startsWith(`${PLAYWRIGHT}.test`);
const baseOf = (call: Call): Value | undefined => option(call, makersOf(call.receiver)[0]?.argument(0), "baseURL");

const playwright: Framework = {
  name: "playwright",
  families,
  signs: [PLAYWRIGHT],
  argumentFor,
  rules: [
    { on: members(CONTEXTS, HTTP_METHODS), request: { method: CALLED_NAME, url: argument(0), base: baseOf } },
    { on: members(CONTEXTS, "fetch"), request: { method: fetchMethod, url: argument(0), base: baseOf } },
    { on: members(PAGES, "goto"), wire: (call, out) => visit(call, out, call.argument(0)) },
  ],
};

const cypress: Framework = {
  name: "cypress",
  families,
  signs: ["cy"],
  rules: [
    { on: "cy.visit", wire: (call, out) => visit(call, out, call.argument(0)) },
    {
      on: "cy.request",
      wire(call, out) {
        const [first, second] = call.positional;
        if (first?.kind === "fields") out.request({ method: first.get("method") ?? "GET", url: first.get("url") });
        else if (constantsOf(first).some((word) => HTTP_METHODS.includes(word.toLowerCase())))
          out.request({ method: first, url: second });
        else out.request({ method: "GET", url: first });
      },
    },
  ],
};

export const testClients: readonly Framework[] = [supertest, playwright, cypress];
