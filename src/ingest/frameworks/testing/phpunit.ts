// What PHPUnit's settings load for every test. https://docs.phpunit.de/en/11.5/configuration.html
import { folderOf } from "../../../base/paths.js";
import { foldersUpFrom, joinPath } from "../../bind/file-tree.js";
import { isNamedAsTest, isTestPath } from "../../files/conventions.js";
import { methodsOf } from "../core/classes.js";
import type { Framework } from "../core/framework.js";
import { loadFirst, runFor } from "../core/run-for.js";
import { classNamed } from "../php/classes.js";

const SETTINGS = ["phpunit.xml", "phpunit.dist.xml", "phpunit.xml.dist"];
const BOOTSTRAP = /<phpunit\b[^>]*\sbootstrap\s*=\s*["']([^"']+)/g;
const EXTENSION = /<(?:bootstrap|extension|listener)\b[^>]*\sclass\s*=\s*["']([^"']+)/g;
const CALLBACK = /^(?:bootstrap$|execute(?:Before|After)|(?:start|end)Test|add[A-Z])/;

export const phpunit: Framework = {
  name: "phpunit",
  families: ["php"],
  file(unit, out) {
    if (!isTestPath(unit.path) || !isNamedAsTest(unit.path)) return;
    const { values } = out;
    const { binder } = values;
    for (const folder of foldersUpFrom(folderOf(unit.path))) {
      const [scripts, classes] = binder.memo<string[][]>({ unit }, `php phpunit ${folder}`, [[], []], () => {
        const path = SETTINGS.map((name) => joinPath(folder, name)).find((one) => binder.files.has(one));
        const text = (path && binder.files.read(path)?.replace(/<!--[^]*?(?:-->|$)/g, "")) ?? "";
        return [BOOTSTRAP, EXTENSION].map((pattern) => [...text.matchAll(pattern)].map((match) => match[1]));
      });
      // Pest loads a file of its own name.
      loadFirst(
        out,
        [...scripts, "Pest.php"].flatMap((script) => binder.unit(joinPath(folder, script))?.decl(0) ?? []),
      );
      for (const type of classes.flatMap((name) => classNamed(name, unit, values) ?? [])) {
        const callbacks = methodsOf(type, values).flatMap(([method]) => (CALLBACK.test(method.name) ? method : []));
        runFor(out, unit.decl(0), `setup ${type.name}`, [type, ...callbacks]);
      }
    }
  },
};
