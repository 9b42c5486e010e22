// HttpClient with its JSON extensions and its factories, the clients of tests, and Refit.
// https://learn.microsoft.com/dotnet/fundamentals/networking/http/httpclient  https://github.com/reactiveui/refit
import { enclosingType } from "../../bind/declarations.js";
import { projectRootOf } from "../../bind/sight.js";
import type { Unit } from "../../bind/unit.js";
import { assignmentsNamed } from "../../bind/values/assignments.js";
import type { Call } from "../../bind/values/call.js";
import { choice, constantsOf, flatten, isSupplied, mapOptions, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import type { Values } from "../../bind/values/values.js";
import { type NodeId, Op } from "../../facts/facts.js";
import { callTaking } from "../core/bodies.js";
import { isAnyOf, typesIn } from "../core/classes.js";
import {
  appendedTo,
  type Base,
  defineBase,
  definedBase,
  requestUnder,
  resolvedAgainst,
  UNKNOWN_BASE,
  withoutVariables,
} from "../core/client-bases.js";
import { type Framework, members } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import { idOfDecl } from "../core/places.js";
import type { Wirer } from "../core/wirer.js";
import { typesNamed, VERBS } from "./names.js";

const HTTP = "System.Net.Http";
const CLIENTS = typesNamed(HTTP, "HttpClient");
const TEST_HOSTS = [
  ...typesNamed("Microsoft.AspNetCore.Mvc.Testing", "WebApplicationFactory"),
  ...typesNamed("Microsoft.AspNetCore.TestHost", "TestServer"),
];
const TEST_CLIENT_MAKERS = [
  ...members(TEST_HOSTS, ["CreateClient", "CreateDefaultClient"]),
  ...members(typesNamed("Microsoft.Extensions.Hosting", "IHost"), "GetTestClient"),
];
const NAMED_CLIENT_MAKERS = members(typesNamed(HTTP, "IHttpClientFactory"), "CreateClient");
const REGISTRARS = ["AddHttpClient", "AddRefitClient"];
const REFIT = members(
  "Refit",
  VERBS.map((verb) => `${verb}Attribute`),
);
const SENDERS = [
  ...["Get", "Post", "Put", "Patch", "Delete", "GetString", "GetStream", "GetByteArray"],
  ...["GetFromJson", "DeleteFromJson", "PostAsJson", "PutAsJson", "PatchAsJson"],
].map((name) => `${name}Async`);

/** `new("…")` is a Uri where one is wanted. */
const urlIn = (value: Value | undefined): Value =>
  mapOptions(value ?? UNKNOWN_VALUE, (option) => {
    const maker = option.kind === "opaque" ? option.origin : undefined;
    return (maker && !maker.name && maker.argument(0)) || option;
  });

/** What an object's initialiser gives a property, or the file assigns to it. */
function propertyOf(object: Value, name: string, { unit, values, frame }: Call): Value | undefined {
  const isSame = (a: Value, b: Value): boolean =>
    a.kind === "opaque" &&
    b.kind === "opaque" &&
    (a.origin
      ? a.origin.unit === b.origin?.unit && a.origin.node === b.origin.node
      : a.holder !== undefined && a.holder === b.holder);
  const isOn = (target: NodeId): boolean =>
    unit.op(target) === Op.member &&
    flatten(values.at(unit, unit.b(target), frame)).some((a) => flatten(object).some((b) => isSame(a, b)));
  const assigned = assignmentsNamed(unit, name).flatMap(({ target, value }) =>
    isOn(target) ? [values.at(unit, value, frame)] : [],
  );
  const found = assigned.length
    ? assigned
    : flatten(object).flatMap((one) => (one.kind === "opaque" && one.fields?.get(name)) || []);
  return found.length ? choice(found) : undefined;
}

const keyOfName = (name: string, { binder }: Values, unit: Unit): string => `client ${projectRootOf(binder, unit)} ${name}`;

function baseOf(call: Call): Base {
  const { receiver, unit, values } = call;
  const written = propertyOf(receiver, "BaseAddress", call);
  if (written) return resolvedAgainst(urlIn(written));
  const [maker] = makersOf(receiver);
  if (maker && isAnyOf(maker, TEST_CLIENT_MAKERS)) return appendedTo("/");
  const [name] = maker && isAnyOf(maker, NAMED_CLIENT_MAKERS) ? constantsOf(maker.argument(0)) : [];
  if (name) return definedBase(keyOfName(name, values, unit));
  const type = maker ? undefined : enclosingType(unit.site(call.node));
  return type ? definedBase(idOfDecl(type)) : UNKNOWN_BASE;
}

function sendMessage(call: Call, out: Wirer): void {
  for (const message of flatten(call.argument(0, "request"))) {
    const [maker] = makersOf(message);
    const isNew = maker?.unit.op(maker.node) === Op.new;
    const property = (name: string): Value | undefined => propertyOf(message, name, isNew ? maker : call);
    const method = property("Method") ?? (isNew ? (maker.argument(0, "method") ?? "GET") : undefined);
    const url = property("RequestUri") ?? (isNew ? maker.argument(1, "requestUri") : isSupplied(message) ? message : undefined);
    const made = typeof method === "object" ? makersOf(method)[0]?.argument(0) : undefined;
    requestUnder(out, baseOf(call), made ?? method, urlIn(url));
  }
}

/** The addresses that are set where typed and named clients are registered, and the methods of Refit's interfaces. */
function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  for (const { node, value } of assignmentsNamed(unit, "BaseAddress")) {
    const taker = callTaking(unit.ownerOf(unit.scope(node)), values);
    const registrar = taker && [taker, ...makersOf(taker.receiver)].find(({ name }) => REGISTRARS.includes(name));
    if (!registrar) continue;
    const address = urlIn(values.at(unit, value));
    const base = registrar.name === "AddRefitClient" ? appendedTo(address) : resolvedAgainst(address);
    for (const type of registrar.typeArguments.flatMap(typesIn)) defineBase(out, idOfDecl(type), base);
    for (const name of constantsOf(registrar.argument(0))) defineBase(out, keyOfName(name, values, unit), base);
  }
  for (const decl of unit.decls) {
    if (decl.kind !== "method" || decl.owner.kind !== "interface") continue;
    for (const call of values.annotationsOf(decl)) {
      const verb = call.names.find((name) => REFIT.includes(name))?.replace(/^Refit\.|Attribute$/g, "");
      if (verb)
        out.at(call, () =>
          requestUnder(out, definedBase(idOfDecl(decl.owner)), verb, withoutVariables(call.argument(0, "path"))),
        );
    }
  }
}

export const clients: Framework = {
  name: "dotnet-clients",
  families: ["dotnet"],
  signs: [
    "HttpClient",
    "IHttpClientFactory",
    "WebApplicationFactory",
    "TestServer",
    "GetTestClient",
    "AddRefitClient",
    "RestService",
    "GetAttribute",
    "PostAttribute",
  ],
  file: readFile,
  rules: [
    { on: [...TEST_CLIENT_MAKERS, ...NAMED_CLIENT_MAKERS], gives: CLIENTS[0] },
    { on: members(TEST_HOSTS, "WithWebHostBuilder"), gives: TEST_HOSTS[0] },
    {
      on: members(CLIENTS, [...SENDERS, "GetFromJsonAsAsyncEnumerable"]),
      wire: (call, out) =>
        requestUnder(
          out,
          baseOf(call),
          VERBS.find((verb) => call.name.startsWith(verb)),
          urlIn(call.argument(0, "requestUri")),
        ),
    },
    { on: members(CLIENTS, ["SendAsync", "Send"]), wire: sendMessage },
    {
      on: "Refit.RestService.For",
      wire(call, out) {
        for (const type of typesIn(call.typeArguments[0]))
          defineBase(out, idOfDecl(type), appendedTo(call.argument(0) ?? UNKNOWN_VALUE));
      },
    },
  ],
};
