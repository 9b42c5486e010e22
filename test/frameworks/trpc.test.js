import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

const SERVER = `
  // file: base.ts
  import { initTRPC } from "@trpc/server";
  const t = initTRPC.context<{}>().create();
  export const { router, mergeRouters, createCallerFactory, procedure } = t;
  function checkUser() {}
  export const guarded = procedure.use(t.middleware(checkUser));
  // file: root.ts
  import { guarded, mergeRouters, procedure, router } from "./base";
  function addBook() {}
  const remove = procedure.mutation(() => null);
  const books = router({ list: procedure.query(() => []), add: guarded.input(shape).mutation(addBook), remove });
  export const app = mergeRouters(router({ books }), router({ films: router({ list: procedure.query(() => []) }) }));
  export const admin = router({ books: { list: procedure.query(() => []) } });
  export type App = typeof app;
`;

const requestsIn = async (code) => (await linksIn(SERVER + code)).requests.filter((line) => !line.includes("[runs]"));

test("a procedure leads to its handler and its middleware", async () => {
  const { requests, handlers } = await linksIn(SERVER);
  assert.deepEqual(handlers, ["trpc add -> addBook"]);
  assert.deepEqual(requests, ["books.add -> trpc add = checkUser [runs]"]);
});

test("a client follows the router that it was made for", async () =>
  assert.deepEqual(
    await requestsIn(`
    // file: web.ts
    import { createTRPCClient } from "@trpc/client";
    import { createTRPCReact } from "@trpc/react-query";
    import { createTRPCContext } from "@trpc/tanstack-react-query";
    import type { admin, App } from "./root";
    const api = createTRPCReact<App>();
    const { useTRPC } = createTRPCContext<App>();
    function hook() { api.books.list.useQuery(); }
    function refresh() { const { films } = api.useUtils(); films.list.invalidate(); }
    function options() { const trpc = useTRPC(); trpc.books.remove.mutationOptions(); }
    function other() { createTRPCClient<typeof admin>({}).books.list.query(); }
    function decoy(db) { db.books.list.query(); api.books.gone.useQuery(); }`),
    [
      "hook -> trpc books.list = books.list",
      "options -> trpc books.remove = remove",
      "other -> trpc books.list = admin.list",
      "refresh -> trpc films.list = app.films.list",
    ],
  ));

test("callers on the server", async () =>
  assert.deepEqual(
    await requestsIn(`
    // file: page.ts
    import { createServerSideHelpers } from "@trpc/react-query/server";
    import { createCallerFactory } from "./base";
    import { app } from "./root";
    const createCaller = createCallerFactory(app);
    function made() { createCaller({}).books.add(); }
    function direct() { const caller = app.createCaller({}); caller.films.list(); }
    function helped() { createServerSideHelpers({ router: app }).books.list.prefetch(); }`),
    [
      "direct -> trpc films.list = app.films.list",
      "helped -> trpc books.list = books.list",
      "made -> trpc books.add = books.add",
    ],
  ));
