// node warm-main.js BUNDLE BYTECODE: runs the command's bundle as a server, and writes the bytecode of what ran.
import fs from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import vm from "node:vm";

const [filename, bytecode] = process.argv.splice(2, 2, "serve");
const script = new vm.Script(fs.readFileSync(filename, "utf8"), { filename });
process.on("exit", () => fs.writeFileSync(bytecode, script.createCachedData()));
script.runInThisContext()(createRequire(filename), pathToFileURL(filename).href);
