import type { Framework } from "../core/framework.js";
import { clients } from "./clients.js";
import { controllers } from "./controllers.js";
import { conventions } from "./conventions.js";
import { endpoints } from "./endpoints.js";
import { pages } from "./pages.js";

export const frameworks: readonly Framework[] = [controllers, conventions, endpoints, pages, clients];
