// Tests of templates. Sources are marked with `// file:` as for binding tests.
import { posix } from "node:path";
import { parseMarked } from "./bindings.js";
import { bindSources } from "./sources.js";
import { joined } from "./wiring.js";

const short = (id) => id.split("#")[1] || posix.basename(id.split("#")[0]);

/**
 * `renders` are like `show -> cart.html`, with `(inferred)` behind any that is not exact. `names` has, for each file that matches
 * `templates`, what its references lead to in the workspace, each as `line target`.
 */
export async function templatesIn(marked, templates) {
  const { linked, localId } = await joined(marked);
  const renders = [...linked].flatMap(([path, { links }]) =>
    links
      .filter(({ kind, label }) => kind === "renders" || label.startsWith("view component"))
      .map(({ from, to, confidence }) => {
        const source = localId(path, from) || short(path);
        return `${source} -> ${short(to)}${confidence === "exact" ? "" : ` (${confidence})`}`;
      }),
  );
  const names = {};
  for (const { file, line, to, kind } of (await bindSources(parseMarked(marked).sources)).references)
    if (to?.localId && templates.test(file) && kind !== "import") (names[short(file)] ??= []).push(`${line} ${to.localId}`);
  return {
    renders: [...new Set(renders)].sort(),
    names: Object.fromEntries(Object.entries(names).map(([file, all]) => [file, [...new Set(all)].join(", ")])),
  };
}
