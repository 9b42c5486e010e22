import type { Framework } from "../core/framework.js";
import { clients } from "./clients.js";
import { laravel } from "./laravel.js";
import { application } from "./laravel/index.js";
import { symfony } from "./symfony.js";
import { twig } from "./twig.js";

export const frameworks: readonly Framework[] = [laravel, application, symfony, clients, twig];
