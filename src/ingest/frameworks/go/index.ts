import type { Framework } from "../core/framework.js";
import { chi } from "./chi.js";
import { client, resty } from "./clients.js";
import { echo } from "./echo.js";
import { gin } from "./gin.js";
import { gorilla } from "./gorilla.js";
import { netHttp } from "./net-http.js";
import { templates } from "./templates.js";

export const frameworks: readonly Framework[] = [netHttp, gin, chi, echo, gorilla, client, resty, templates];
