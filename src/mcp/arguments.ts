// Argument schemas that tools share. They are plain: parseRequest applies the leniency ("10" for 10, "a" for ["a"]) to
// every field by its type, so a schema stays flat enough for every client.
import { z } from "zod";

export const nonEmptyText = z.string().trim().min(1);
export const stringList = z.array(nonEmptyText);
export const flag = z.boolean();

export function integer(min: number, max = Number.MAX_SAFE_INTEGER): z.ZodNumber {
  return z.number().int().min(min).max(max);
}

/** Spread into a tool's input. With no `limit`, a list stops at its token budget. */
export const paging = {
  limit: integer(1).optional(),
  offset: integer(0).optional(),
};
