// The frameworks of JavaScript whose routes are files, and the links between their pages.
import assert from "node:assert/strict";
import { test } from "node:test";
import { linksIn } from "../support/wiring.js";

test("Next.js serves its app and pages folders, and nothing in another package", async () => {
  const { routes, requests } = await linksIn(`
  // file: web/package.json
  { "dependencies": { "next": "15" } }
  // file: web/next.config.js
  module.exports = require("plugin")({ basePath: "/shop" });
  // file: web/src/middleware.ts
  export function middleware() {}
  export const config = { matcher: ["/((?!api|_next).*)"] };
  // file: web/src/app/layout.tsx
  export default function Frame() {}
  // file: web/src/app/(store)/jars/[id]/page.tsx
  import Link from "next/link";
  export default function Jar({ id }) { return <><Link href="/about" /><form method="post" action={\`/shop/api/jars/\${id}\`} /><a href={id} /></>; }
  // file: web/src/app/_parts/page.tsx
  export default function Private() {}
  // file: web/src/app/api/jars/[...rest]/route.ts
  import { guarded } from "library";
  function change() {}
  export const GET = guarded(async () => {});
  export { change as POST };
  // file: web/src/pages/about/index.tsx
  export function getServerSideProps() {}
  export default function About() {}
  // file: web/src/pages/_app.tsx
  export default function App() {}
  // file: web/src/pages/api/ping.ts
  export default function ping() {}
  // file: other/package.json
  { "name": "other" }
  // file: other/pages/decoy.tsx
  export default function Decoy() {}`);
  assert.deepEqual(routes, [
    "ANY /shop/api/ping -> ping",
    "GET /shop/about -> About [middleware, getServerSideProps]",
    "GET /shop/api/jars/[...rest] -> GET",
    "GET /shop/jars/[id] -> Jar [middleware, Frame]",
    "POST /shop/api/jars/[...rest] -> change",
  ]);
  assert.deepEqual(requests, ["Jar -> http GET /shop/about", "Jar -> http POST /shop/api/jars/[...rest] (inferred)"]);
});

test("SvelteKit serves pages with their loaders, actions and endpoints", async () => {
  const { routes, requests } = await linksIn(`
  // file: package.json
  { "devDependencies": { "@sveltejs/kit": "2" } }
  // file: src/hooks.server.js
  export function handle() {}
  // file: src/routes/(app)/jars/[id]/+page.svelte
  <a href={\`/jars/\${next}\`}>next</a>
  // file: src/routes/(app)/jars/[id]/+page.server.js
  export const load = ({ fetch }) => fetch("/api/jars");
  export const actions = { fill: async () => {} };
  // file: src/routes/api/jars/+server.js
  export function GET() {}`);
  assert.deepEqual(routes, [
    "GET /api/jars -> GET [handle]",
    "GET /jars/[id] -> load, +page [handle]",
    "POST /jars/[id] -> actions.fill [handle]",
  ]);
  assert.deepEqual(requests, ["+page -> http GET /jars/[id] (inferred)", "load -> http GET /api/jars"]);
});

test("Nuxt serves its server folder by the methods in the names of files", async () => {
  const { routes, requests } = await linksIn(`
  // file: nuxt.config.ts
  export default {};
  // file: server/middleware/log.ts
  export default function log() {}
  // file: server/api/jars/[id].delete.ts
  export default defineEventHandler(() => {});
  // file: server/routes/feed/index.ts
  export default defineEventHandler(function feed() {});
  // file: server/utils/decoy.ts
  export default defineEventHandler(() => {});
  // file: app/pages/index.vue
  <script setup>
  function drop(id) { return $fetch(\`/api/jars/\${id}\`, { method: "DELETE" }); }
  useFetch(() => "/feed");
  </script>
  <template><NuxtLink :to="'/'" /></template>`);
  assert.deepEqual(routes, ["ANY /feed -> default.feed [log]", "DELETE /api/jars/[id] -> default [log]", "GET / -> Index [log]"]);
  assert.deepEqual(requests, [
    "Index -> http ANY /feed",
    "Index -> http GET /",
    "Index.drop -> http DELETE /api/jars/[id] (inferred)",
  ]);
});

test("React Router serves the modules that its table or their names place", async () => {
  const { routes, requests } = await linksIn(`
  // file: package.json
  { "dependencies": { "@react-router/dev": "7", "@react-router/fs-routes": "7" } }
  // file: app/routes.ts
  import { index, layout, prefix, route } from "@react-router/dev/routes";
  export default [layout("./frame.tsx", [...prefix("jars", [index("./jars.tsx"), route(":id", "./jar.tsx")])])];
  // file: app/frame.tsx
  export default function Frame() {}
  // file: app/jars.tsx
  import { Form } from "react-router";
  export default function Jars() { return <Form method="delete" action="/jars/3" />; }
  // file: app/jar.tsx
  export function loader() {}
  export function action() {}
  // file: app/routes/_auth.($lang).files_.$.tsx
  export default function Files() {}
  // file: app/routes/feed[.]xml/route.ts
  export function loader() {}
  // file: app/routes/feed[.]xml/part.ts
  export default function Part() {}`);
  assert.deepEqual(routes, [
    "ANY /jars/:id -> action [Frame]",
    "GET /:lang?/files/* -> Files",
    "GET /feed.xml -> loader",
    "GET /jars -> Jars [Frame]",
    "GET /jars/:id -> loader [Frame]",
  ]);
  assert.deepEqual(requests, ["Jars -> http ANY /jars/:id"]);
});

test("React Router's routes may lie in nested folders", async () => {
  const page = (name) => `
  // file: app/routes/${name}.tsx
  export default function Page() {}`;
  const { routes } = await linksIn(`
  // file: package.json
  { "dependencies": { "@react-router/dev": "7", "react-router-auto-routes": "1" } }
  // file: app/root.tsx
  import "react-router";
  ${["_shop/index", "jars/$id/index", "jars/_layout", "jars/+parts/lid", "jars/stock.server"].map(page).join("")}`);
  assert.deepEqual(routes, ["GET / -> Page", "GET /jars/:id -> Page"]);
});
