// Links from a function, a class or a file as a whole, such as those from a test to what is run for it.
import { nameOf } from "../../../base/paths.js";
import type { Decl } from "../../bind/unit.js";
import { placeOfDecl } from "./places.js";
import type { Wirer } from "./wirer.js";

/** `from` is a symbol of the file being read. Without `targets`, they are whatever serves the label as a key. */
export function runFor(out: Wirer, from: Decl, label: string, targets?: readonly Decl[]): void {
  onBehalfOf(out, from, () => out.consume(label, { targets, as: "runs" }));
}

/** Makes the facts of `body` those of a symbol of this file as a whole, at its name. */
export function onBehalfOf(out: Wirer, decl: Decl, body: () => void): void {
  if (decl.unit === out.unit && decl.symbol >= 0)
    out.on({ ...out.current, place: { ...placeOfDecl(decl), from: decl.symbol } }, body);
}

/** Links the file being read to the files that are loaded before it. */
export function loadFirst(out: Wirer, files: readonly Decl[]): void {
  for (const file of new Set(files)) runFor(out, out.unit.decl(0), `setup ${nameOf(file.unit.path)}`, [file]);
}
