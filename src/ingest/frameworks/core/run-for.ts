// For the rules of test runners: links from a test, a class or a file as a whole to what is run for it.
import { nameOf } from "../../../base/paths.js";
import type { Decl } from "../../bind/unit.js";
import { placeOfDecl } from "./places.js";
import type { Wirer } from "./wirer.js";

/** `from` is a symbol of the file being read. Without `targets`, they are whatever serves the label as a key. */
export function runFor(out: Wirer, from: Decl, label: string, targets?: readonly Decl[]): void {
  const place = { ...placeOfDecl(from), from: from.symbol };
  out.on({ ...out.current, place }, () => out.consume(label, { targets, as: "runs" }));
}

/** Links the file being read to the files that are loaded before it. */
export function loadFirst(out: Wirer, files: readonly Decl[]): void {
  for (const file of new Set(files)) runFor(out, out.unit.decl(0), `setup ${nameOf(file.unit.path)}`, [file]);
}
