import type { Framework } from "../core/framework.js";
import { drizzle } from "./drizzle.js";
import { entityFramework } from "./entity-framework.js";
import { jpa } from "./jpa.js";
import { prisma } from "./prisma.js";
import { springData } from "./spring-data.js";
import { typeorm } from "./typeorm.js";
import { sql } from "./sql.js";

export const frameworks: readonly Framework[] = [sql, prisma, typeorm, drizzle, jpa, springData, entityFramework];
