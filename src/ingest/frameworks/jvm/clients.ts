// The JDK's client, OkHttp, Retrofit, plain Feign, Apache's client and REST Assured.
// https://square.github.io/retrofit/  https://github.com/rest-assured/rest-assured/wiki/Usage
import type { Decl, Unit } from "../../bind/unit.js";
import { assignmentsNamed } from "../../bind/values/assignments.js";
import type { Call } from "../../bind/values/call.js";
import { choice, GAP, join, named, namesOf, text, textsOf, UNKNOWN_VALUE, type Value } from "../../bind/values/value.js";
import { Flag } from "../../facts/facts.js";
import { callsOnSame, withBuilders } from "../core/builders.js";
import { callsOf } from "../core/calls.js";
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
import { type Framework, HTTP_METHODS, members, SAME } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import { idOfDecl } from "../core/places.js";
import type { Given, Wirer } from "../core/wirer.js";
import { blocksAround, isPlain, ownCallee } from "./blocks.js";
import { urlIn } from "./urls.js";

const VERBS = HTTP_METHODS.map((verb) => verb.toUpperCase());
const JDK = "java.net.http.HttpRequest";
const REQUEST_BUILDERS = [`${JDK}.Builder`, "okhttp3.Request.Builder"];
const RETROFIT = "retrofit2.Retrofit";
const FEIGN = "feign.Feign";
const APACHE = ["org.apache.http.client.methods", "org.apache.hc.client5.http.classic.methods"];
const ASSURED = ["io.restassured.RestAssured", "io.restassured.module.mockmvc.RestAssuredMockMvc"];
const SPECIFICATIONS = [
  "io.restassured.specification.RequestSpecification",
  "io.restassured.module.mockmvc.specification.MockMvcRequestSpecification",
];

/** A builder's method is GET unless it is set, which is known only where the builder is finished in plain sight. */
function build(call: Call, out: Wirer): void {
  const url = call.argument(0);
  // What a test's own stand-in for a server answers is no route's work.
  if (!url || namesOf(url).some((name) => name.includes(".MockWebServer."))) return;
  const setters = callsOnSame(call, [...HTTP_METHODS, ...VERBS, "method"]);
  const isFinished = callsOnSame(call, ["build"]).length > 0 && !callsOnSame(call, ["apply", "also", "let", "run"]).length;
  const method: Given = setters.length
    ? setters.map((set) => (set.name === "method" ? set.argument(0) : set.name))
    : isFinished
      ? "GET"
      : undefined;
  requestUnder(out, UNKNOWN_BASE, method, urlIn(url, call.values));
}

/** A request that an annotation declares on a method of an interface. */
function declared(out: Wirer, method: Given, url: Value | undefined): void {
  const { annotated } = out;
  if (!annotated) return;
  const base = definedBase(idOfDecl(annotated.owner));
  const isGiven = annotated.parameters.some((parameter) =>
    out.values.annotationsOf(parameter).some((call) => isAnyOf(call, ["retrofit2.http.Url"])),
  );
  const [annotation] = out.values.annotationsOf(annotated);
  const paths = isGiven ? [] : textsOf(withoutVariables(url ?? text("")));
  out.at(annotation, () => {
    if (isGiven) out.request({ method, url: undefined });
    for (const path of paths) out.request({ method, url: path, base: path.startsWith("/") ? base.rooted : base.whole });
  });
}

function implement(out: Wirer, types: readonly Decl[], base: Base): void {
  for (const type of types) defineBase(out, idOfDecl(type), base);
}

/** From the chain, or from the static field that the file sets. */
function assuredSetting(call: Call, method: string, field: string): Value | undefined {
  const { unit, values } = call;
  const assigned = assignmentsNamed(unit, field).map(({ value }) => values.at(unit, value));
  return (
    makersOf(call.receiver)
      .find(({ name }) => name === method)
      ?.argument(0) ?? (assigned.length ? choice(assigned) : undefined)
  );
}

function assure(call: Call, out: Wirer, method: Given, [url, ...variables]: readonly Value[]): void {
  const host = assuredSetting(call, "baseUri", "baseURI");
  const path = assuredSetting(call, "basePath", "basePath");
  const start = join([host ?? text(path ? "http://localhost" : GAP), path ? join([text("/"), path]) : text("")]);
  requestUnder(out, appendedTo(start), method, withoutVariables(url ?? text("/"), variables));
}

/** In Kotlin, REST Assured's requests are plain calls in a `When` block. */
function readBlocks(unit: Unit, out: Wirer): void {
  if (!unit.decls.some((decl) => decl.is(Flag.receiver))) return;
  for (const node of callsOf(unit).all) {
    const call = out.values.callAt(unit, node);
    if (!HTTP_METHODS.includes(call.name) || !isPlain(call) || ownCallee(call)) continue;
    const [block] = blocksAround(call).takers;
    if (block?.name === "When" && !ownCallee(block)) out.at(call, () => assure(call, out, call.name, call.positional));
  }
}

export const clients: Framework = {
  name: "jvm-clients",
  families: ["jvm"],
  signs: [
    "HttpRequest",
    "okhttp3",
    "retrofit2",
    "feign",
    "restassured",
    "io.restassured",
    "HttpGet",
    "HttpPost",
    "HttpPut",
    "HttpDelete",
  ],
  file: readBlocks,
  ...withBuilders(
    [...REQUEST_BUILDERS, `${RETROFIT}.Builder`, `${FEIGN}.Builder`, ...SPECIFICATIONS],
    [
      { on: `${JDK}.newBuilder`, gives: `${JDK}.Builder`, wire: build },
      { on: members(REQUEST_BUILDERS, ["uri", "url"]), gives: SAME, wire: build },
      { on: members(REQUEST_BUILDERS, "build"), value: () => named(JDK) },
      {
        on: members(APACHE, ["HttpGet", "HttpPost", "HttpPut", "HttpPatch", "HttpDelete", "HttpHead"]),
        wire: (call, out) => requestUnder(out, UNKNOWN_BASE, call.name.slice("Http".length), call.argument(0)),
      },
      { on: members("retrofit2.http", VERBS), wire: (call, out) => declared(out, call.name, call.argument(0, "value")) },
      { on: "retrofit2.http.HTTP", wire: (call, out) => declared(out, call.argument(0, "method"), call.argument(1, "path")) },
      { on: `${RETROFIT}.Builder.baseUrl`, gives: `${RETROFIT}.Builder` },
      { on: `${RETROFIT}.Builder.build`, gives: RETROFIT },
      {
        on: `${RETROFIT}.create`,
        wire(call, out) {
          const base = makersOf(call.receiver).find(({ name }) => name === "baseUrl");
          if (base)
            implement(
              out,
              typesIn(call.argument(0) ?? call.typeArguments[0]),
              resolvedAgainst(urlIn(base.argument(0), call.values)),
            );
        },
      },
      {
        on: "feign.RequestLine",
        wire(call, out) {
          for (const line of textsOf(call.argument(0, "value") ?? UNKNOWN_VALUE)) {
            const [method, path = ""] = line.split(/\s+/);
            declared(out, method, text(path));
          }
        },
      },
      { on: `${FEIGN}.builder`, gives: `${FEIGN}.Builder` },
      {
        on: `${FEIGN}.Builder.target`,
        wire: (call, out) => implement(out, typesIn(call.argument(0)), appendedTo(call.argument(1) ?? GAP)),
      },
      {
        on: [...members(ASSURED, ["given", "with", "when"]), ...members(SPECIFICATIONS, ["baseUri", "basePath"])],
        gives: SPECIFICATIONS[0],
      },
      {
        on: members([...ASSURED, ...SPECIFICATIONS], HTTP_METHODS),
        wire: (call, out) => assure(call, out, call.name, call.positional),
      },
      {
        on: members([...ASSURED, ...SPECIFICATIONS], "request"),
        wire: (call, out) => assure(call, out, call.argument(0), call.positional.slice(1)),
      },
    ],
  ),
};
