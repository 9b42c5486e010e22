import type { Framework } from "../core/framework.js";
import { clients } from "./clients.js";
import { rails } from "./rails.js";
import { sinatra } from "./sinatra.js";
import { testClients } from "./test-clients.js";

export const frameworks: readonly Framework[] = [testClients, rails, sinatra, clients];
