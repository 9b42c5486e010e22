import type { Framework } from "../core/framework.js";
import { fastapi } from "./fastapi.js";

export const frameworks: readonly Framework[] = [fastapi];
