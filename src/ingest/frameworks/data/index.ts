import type { Framework } from "../core/framework.js";
import { sql } from "./sql.js";

export const frameworks: readonly Framework[] = [sql];
