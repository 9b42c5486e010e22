// https://fastapi.tiangolo.com/tutorial/bigger-applications/
import type { Call } from "../../bind/values/call.js";
import { type Framework, HTTP_METHODS, members } from "../core/framework.js";
import { ANNOTATED, argument, CALLED_NAME, keyword, madeWith } from "../core/picks.js";

const ROUTERS = ["fastapi.FastAPI", "fastapi.APIRouter"];
const CLIENTS = ["fastapi.testclient.TestClient", "starlette.testclient.TestClient"];
const before = keyword("dependencies");

export const fastapi: Framework = {
  name: "fastapi",
  families: ["python"],
  signs: ["fastapi"],
  routers: { "fastapi.FastAPI": "app", "fastapi.APIRouter": "part" },
  runs: ["__call__"],
  routing: { takesFirst: true, concatenates: true },
  rules: [
    { on: ROUTERS, router: { prefix: keyword("prefix"), before } },
    { on: members(ROUTERS, "include_router"), mount: { child: argument(0, "router"), prefix: keyword("prefix"), before } },
    {
      on: members(ROUTERS, HTTP_METHODS),
      route: { method: CALLED_NAME, path: argument(0, "path"), handler: ANNOTATED, before, name: keyword("name") },
    },
    {
      on: members(ROUTERS, ["api_route", "add_api_route"]),
      route: {
        method: [keyword("methods"), "GET"],
        path: argument(0, "path"),
        handler: [ANNOTATED, argument(1, "endpoint")],
        before,
      },
    },
    { on: members("fastapi", ["Depends", "Security"]), value: (call: Call) => call.argument(0, "dependency") },
    {
      on: members(CLIENTS, HTTP_METHODS),
      request: { method: CALLED_NAME, url: argument(0, "url"), app: madeWith(argument(0, "app")) },
    },
  ],
};
