import type { Framework } from "../core/framework.js";
import { clients } from "./clients.js";
import { laravel } from "./laravel.js";
import { symfony } from "./symfony.js";

export const frameworks: readonly Framework[] = [laravel, symfony, clients];
