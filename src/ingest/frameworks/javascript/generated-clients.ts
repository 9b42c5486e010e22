// Clients that are made from an OpenAPI document. A generator copies its runtime into the workspace, so its calls are known by
// the shape of its output: https://heyapi.dev/openapi-ts/output, https://openapi-generator.tech/docs/generators and
// https://openapi-ts.dev/openapi-fetch/. Orval's and Angular's output calls an ordinary client.
import { resolve } from "../../bind/evaluate.js";
import type { Unit } from "../../bind/unit.js";
import type { Call } from "../../bind/values/call.js";
import { constantsOf, flatten, GAP, text, type Value } from "../../bind/values/value.js";
import { callsOf } from "../core/calls.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { makersOf } from "../core/picks.js";
import type { Given, Wirer } from "../core/wirer.js";
import { families, option } from "./scripts.js";

const HEY_API_FILE = /(?:^|\/)(?:(?:sdk|services)\.gen|services|services\/\w+Service)\.[jt]s$/;
const RUNTIME_CLASSES = ["BaseAPI", "HttpClient", "BaseHttpRequest"];

/** The base is set while the program runs, unless it is given. */
function request(out: Wirer, method: Given, template: Value | undefined, base: Value = text(GAP)): void {
  const paths = flatten(template).flatMap((path) => (path.kind === "text" && path.text.startsWith("/") ? [path.text] : []));
  if (paths.length) out.request({ method, url: paths.map((path) => path.replace(/\{[^{}]*\}/g, GAP)), base });
}

function readCall(call: Call, out: Wirer, isSdk: boolean): void {
  const { name, unit, values } = call;
  const isVerb = isSdk && unit.path.includes(".gen.") && HTTP_METHODS.includes(name);
  const isOfRuntime = (): boolean =>
    RUNTIME_CLASSES.includes(resolve(values.binder, unit, call.nameNode).candidates[0]?.decl.owner.name ?? "");
  if (!isVerb && !(isSdk && name === "__request") && !(name === "request" && isOfRuntime())) return;
  const options = call.argument(name === "__request" ? 1 : 0);
  const method = isVerb ? name : constantsOf(option(call, options, "method"))[0];
  if (method && options?.kind === "fields") out.at(call, () => request(out, method, option(call, options, "url", "path")));
}

function readFile(unit: Unit, out: Wirer): void {
  const { values } = out;
  const isSdk = HEY_API_FILE.test(unit.path);
  for (const node of callsOf(unit).all) readCall(values.callAt(unit, node), out, isSdk);
  for (const path of unit.declsWithName("localVarPath")) {
    const [options] = unit.named(path.scope, "localVarRequestOptions");
    const fields = options && values.ofDecl(options);
    if (fields?.kind !== "fields") continue;
    out.at(path, () => request(out, constantsOf(fields.get("method"))[0], values.ofDecl(path)));
  }
}

const copied: Framework = {
  name: "openapi",
  families,
  signs: ["@hey-api", "TDataShape", "__request", "localVarPath", "RequestParams", "BaseAPI", "BaseHttpRequest"],
  file: readFile,
};

const baseOf = (call: Call, client: Value | undefined): Value | undefined =>
  option(call, makersOf(client).at(-1)?.argument(0), "baseUrl");

const typed: Framework = {
  name: "openapi-fetch",
  families,
  signs: ["openapi-fetch"],
  rules: [
    {
      on: members(
        ["openapi-fetch", "openapi-fetch.Client"],
        HTTP_METHODS.map((method) => method.toUpperCase()),
      ),
      wire: (call, out) => request(out, call.name, call.argument(0), baseOf(call, call.receiver)),
    },
    {
      on: members("openapi-react-query", ["useQuery", "useSuspenseQuery", "useInfiniteQuery", "useMutation", "queryOptions"]),
      wire: (call, out) =>
        request(out, call.argument(0), call.argument(1), baseOf(call, makersOf(call.receiver)[0]?.argument(0))),
    },
  ],
};

export const generatedClients: readonly Framework[] = [copied, typed];
