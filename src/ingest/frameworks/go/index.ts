import type { Framework } from "../core/framework.js";

export const frameworks: readonly Framework[] = [];
