import type { Framework } from "../core/framework.js";
import { clients } from "./clients.js";
import { controllers } from "./controllers.js";
import { conventions } from "./conventions.js";
import { endpoints } from "./endpoints.js";
import { jobs } from "./jobs.js";
import { mediators } from "./mediators.js";
import { pages } from "./pages.js";
import { services } from "./services.js";
import { views } from "./views.js";

export const frameworks: readonly Framework[] = [
  controllers,
  conventions,
  endpoints,
  pages,
  clients,
  services,
  ...mediators,
  jobs,
  views,
];
