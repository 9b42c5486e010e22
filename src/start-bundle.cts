// Runs a bundle from the bytecode that the build made of it, if any, which takes a third off a start.
// V8 refuses bytecode of another version or made under other flags, and then compiles the source as usual.
import fs = require("node:fs");
import path = require("node:path");
import url = require("node:url");
import vm = require("node:vm");

function startBundle(name: string): void {
  const filename = path.join(__dirname, `${name}.cjs`);
  const bytecode = path.join(__dirname, `${name}.bytecode`);
  const cachedData = fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined;
  const script = new vm.Script(fs.readFileSync(filename, "utf8"), { filename, cachedData });
  script.runInThisContext()(require, url.pathToFileURL(filename).href);
}

// As a thread's own script, it is told the bundle's name.
if (require.main === module) startBundle(process.argv[2]);

export = startBundle;
