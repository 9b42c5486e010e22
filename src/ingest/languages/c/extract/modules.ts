// C++ modules. Importing one shows its declarations as including a header does, so it is recorded as an include.
import type { FactsBuilder } from "../../../facts/builder.js";
import { UNWRITTEN } from "../../../facts/nodes.js";
import { INCLUDED } from "../marks.js";

const DIRECTIVE = /^(export )?(module|import) +([\w.]*)(?::([\w.]+))? *;/gm;
const INTERFACE_EXTENSIONS = [".cppm", ".ixx"];

/** Returns whether the file is a module's interface. Only a build knows which file that is, so it is found by its usual names. */
export function lowerModuleDirectives(facts: FactsBuilder): boolean {
  let own = "";
  let isInterface = false;
  for (const [, isExported, keyword, written, partition] of facts.text.matchAll(DIRECTIVE)) {
    if (keyword === "module" && written) own = written;
    if (keyword === "module" && isExported) isInterface = true;
    else if (keyword === "import" && partition) include(facts, [`${own}-${partition}`, `${own}.${partition}`, partition]);
    else if (written && written !== "std") include(facts, [written, written.replaceAll(".", "_"), written.split(".").at(-1)!]);
  }
  return isInterface;
}

function include(facts: FactsBuilder, stems: readonly string[]): void {
  for (const stem of new Set(stems))
    for (const extension of INTERFACE_EXTENSIONS) facts.alias(INCLUDED, facts.module(stem + extension, UNWRITTEN, "<"));
}
