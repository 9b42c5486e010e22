import { createRequire } from "node:module";

let library: typeof import("yaml") | undefined;

/** The YAML library, loaded on first use, since most starts have none to read. */
export function yaml(): typeof import("yaml") {
  return (library ??= createRequire(import.meta.url)("yaml") as typeof import("yaml"));
}
