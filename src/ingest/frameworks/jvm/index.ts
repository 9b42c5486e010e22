import type { Framework } from "../core/framework.js";
import { clients } from "./clients.js";
import { applicationPaths, jaxRs } from "./jax-rs.js";
import { ktor } from "./ktor.js";
import { spring } from "./spring.js";
import { springClients } from "./spring-clients.js";
import { springFunctions } from "./spring-functions.js";

export const frameworks: readonly Framework[] = [spring, springFunctions, springClients, jaxRs, applicationPaths, ktor, clients];
