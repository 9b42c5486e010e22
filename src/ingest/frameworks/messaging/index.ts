import type { Framework } from "../core/framework.js";
import { brokers } from "./brokers.js";
import { channels } from "./channels.js";
import { kafka } from "./kafka.js";
import { rabbitmq } from "./rabbitmq.js";

export const frameworks: readonly Framework[] = [kafka, rabbitmq, ...brokers, ...channels];
