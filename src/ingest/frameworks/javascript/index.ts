import type { Framework } from "../core/framework.js";
import { angular } from "./angular.js";
import { attached } from "./attached.js";
import { clients } from "./clients.js";
import { angularTemplates, nuxtComponents, vueComponents } from "./components.js";
import { events } from "./events.js";
import { express } from "./express.js";
import { fastify } from "./fastify.js";
import { generatedClients } from "./generated-clients.js";
import { hono } from "./hono.js";
import { koa } from "./koa.js";
import { nest } from "./nest.js";
import { next } from "./next.js";
import { nuxt } from "./nuxt.js";
import { providers } from "./providers.js";
import { queues } from "./queues.js";
import { reactRouter } from "./react-router.js";
import { svelteKit } from "./sveltekit.js";
import { testClients } from "./test-clients.js";

export const frameworks: readonly Framework[] = [
  express,
  fastify,
  koa,
  hono,
  nest,
  next,
  svelteKit,
  nuxt,
  reactRouter,
  angular,
  ...clients,
  ...generatedClients,
  ...testClients,
  providers,
  ...attached,
  ...events,
  queues,
  angularTemplates,
  nuxtComponents,
  vueComponents,
];
