import type { Framework } from "../core/framework.js";
import { activeRecord } from "./active-record.js";
import { clients } from "./clients.js";
import { jobs, schedules } from "./jobs.js";
import { rails } from "./rails.js";
import { sinatra } from "./sinatra.js";
import { testClients } from "./test-clients.js";

export const frameworks: readonly Framework[] = [testClients, rails, activeRecord, jobs, schedules, sinatra, clients];
