import type { Framework } from "../core/framework.js";
import { actix } from "./actix.js";
import { axum } from "./axum.js";
import { reqwest, testHelpers } from "./clients.js";

export const frameworks: readonly Framework[] = [axum, actix, reqwest, testHelpers];
