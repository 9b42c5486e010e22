// node whole-bytecode.js NAME...: compiles every function of each NAME.cjs into NAME.bytecode.
import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";

for (const name of process.argv.slice(2)) {
  const filename = path.resolve(`${name}.cjs`);
  v8.setFlagsFromString("--no-lazy");
  const script = new vm.Script(fs.readFileSync(filename, "utf8"), { filename });
  // The bytecode records the flags, so this one must be back at its default first.
  v8.setFlagsFromString("--lazy");
  fs.writeFileSync(`${name}.bytecode`, script.createCachedData());
}
