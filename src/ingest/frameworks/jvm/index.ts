import type { Framework } from "../core/framework.js";
import { cdi } from "./cdi.js";
import { clients } from "./clients.js";
import { events } from "./events.js";
import { applicationPaths, jaxRs } from "./jax-rs.js";
import { ktor } from "./ktor.js";
import { springViews } from "./spring-views.js";
import { spring } from "./spring.js";
import { springBeans } from "./spring-beans.js";
import { springClients } from "./spring-clients.js";
import { springFunctions } from "./spring-functions.js";

export const frameworks: readonly Framework[] = [
  spring,
  springFunctions,
  springClients,
  jaxRs,
  applicationPaths,
  ktor,
  clients,
  springBeans,
  cdi,
  ...events,
  springViews,
];
