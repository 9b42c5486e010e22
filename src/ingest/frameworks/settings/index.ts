import type { Framework } from "../core/framework.js";
import { environment } from "./environment.js";
import { files } from "./files.js";
import { libraries } from "./libraries.js";
import { schemas } from "./schemas.js";

export const frameworks: readonly Framework[] = [...environment, ...schemas, ...libraries, ...files];
