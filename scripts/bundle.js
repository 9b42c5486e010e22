// Bundles the modules that start a process or a thread. Node takes about a millisecond to find, read and link each of the
// hundreds of modules behind them, and every thread pays again. The other modules stay in dist/ one by one, for the library.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";

const MAIN = "cli/main";
/** The command line again, for `eval`, the one command that runs the indexer and the tools in the main thread. */
const WHOLE_MAIN = "whole-main";
/** Their lazy imports run only in the engine. V8 keeps a bundle's source in memory, and they would be three quarters of main's. */
const ENGINE_SIDE = /^(?:mcp\/tools\/|retrieve\/|cli\/eval-command)/;
const THREADS = ["cli/engine-thread", "ingest/pipeline/job-worker", "ingest/pipeline/walk-worker"];
const NUMBER_CONSTANT = /^(export )?const (?<name>[A-Z][A-Z\d_]*)(?:: \w+)? = (?<value>(?:0x[\da-f]+|[-\d_ <*()])+);$/gm;
const FOR_NODE = { format: "cjs", platform: "node", target: "node20", logLevel: "warning" };

/** Call it once dist/ holds the single modules. The command's module is replaced by lines that start its bundle. */
export async function bundleEntryPoints(root) {
  const outdir = path.join(root, "dist/bundles");
  fs.rmSync(outdir, { recursive: true, force: true });
  await build({ ...FOR_NODE, entryPoints: [path.join(root, "src/start-bundle.cts")], outfile: path.join(outdir, "start.cjs") });
  const inputs = await Promise.all([
    bundle(root, MAIN, path.join(outdir, WHOLE_MAIN), (source) => source),
    bundle(root, MAIN, path.join(outdir, "main"), (source, place) =>
      ENGINE_SIDE.test(place) ? withoutLazyImports(source) : source,
    ),
    ...THREADS.map((entry) => bundle(root, entry, path.join(outdir, path.basename(entry)), withStaticImports)),
  ]);
  const name = `process.argv.includes("eval") ? "${WHOLE_MAIN}" : "main"`;
  fs.writeFileSync(
    path.join(root, "dist", `${MAIN}.js`),
    `#!/usr/bin/env node\nimport { createRequire } from "node:module";\ncreateRequire(import.meta.url)("../bundles/start.cjs")(${name});\n`,
  );
  fs.writeFileSync(path.join(outdir, "LICENSES.txt"), licensesOf(root, inputs.flat()));
}

/** Writes the function that start-bundle.cts calls, and returns the files that went into it. */
async function bundle(root, entry, target, adapt) {
  const { metafile, outputFiles } = await build({
    ...FOR_NODE,
    absWorkingDir: root,
    entryPoints: [`src/${entry}.ts`],
    format: "iife",
    bundle: true,
    write: false,
    // A bundle's constants are variables to V8, unless they are written out.
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 160,
    mainFields: ["module", "main"],
    external: ["@duckdb/node-bindings"],
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "bundleUrl" },
    plugins: [adaptSources(path.join(root, "src"), adapt)],
    metafile: true,
  });
  const source = `(function (require, bundleUrl) {"use strict";${outputFiles[0].text.replace(/^#!.*/, "")}})`;
  // The bundler leaves other characters than ASCII in regular expressions, and one of them doubles the memory that the source takes.
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  fs.writeFileSync(`${target}.cjs`, source.replace(/[\u0100-\uffff]/g, escape));
  return Object.keys(metafile.inputs);
}

function adaptSources(sourceFolder, adapt) {
  const load = ({ path: file }) => {
    if (!file.startsWith(sourceFolder)) return undefined;
    // In a bundle too, `import.meta.url` is the module's own place in dist/, so that paths relative to it stay right.
    const place = path.relative(sourceFolder, file).replaceAll(path.sep, "/").replace(/\.ts$/, ".js");
    let source = fs.readFileSync(file, "utf8").replaceAll("import.meta.url", `new URL("../${place}", bundleUrl).href`);
    // The two forms mean the same, and only the second lets the bundler leave out zod's unused parts and languages.
    source = source.replace('import { z } from "zod"', 'import * as z from "zod"');
    return { contents: withNumbersApart(adapt(source, place)), loader: "ts" };
  };
  const setup = (bundler) => {
    bundler.onLoad({ filter: /\.ts$/ }, load);
    // A thread then loads none of Node's modules that only unused code needs.
    bundler.onResolve({ filter: /^node:/ }, ({ path: name }) => ({ path: name, external: true, sideEffects: false }));
  };
  return { name: "adapt-sources", setup };
}

/** The bundler makes variables of the constants and classes of all that a lazy module imports, which slows hot code down. */
function withStaticImports(source) {
  const imports = [];
  const body = source.replace(/await import\(("\.[^"]+")\)/g, (_, specifier) => `lazyModule${imports.push(specifier) - 1}`);
  return body + imports.map((specifier, index) => `import * as lazyModule${index} from ${specifier};`).join("\n");
}

/**
 * The bundler writes a constant out only if its module imports nothing. So a module's numbers are moved to one of their own,
 * which is worth 5% of a first index: V8 runs small functions sooner and inlines more of them.
 */
function withNumbersApart(source) {
  const numbers = [...source.matchAll(NUMBER_CONSTANT)];
  if (!numbers.length) return source;
  const module = numbers.map(({ groups }) => `export const ${groups.name} = ${groups.value};`).join("");
  const address = JSON.stringify(`data:text/javascript,${encodeURIComponent(module)}`);
  const body = source.replace(NUMBER_CONSTANT, (_, exported, name) => (exported ? `export { ${name} };` : ""));
  return `${body}\nimport { ${numbers.map(({ groups }) => groups.name).join()} } from ${address};`;
}

function withoutLazyImports(source) {
  return source.replace(/(?<!typeof )import\(("\.[^"]+")\)/g, 'Promise.reject(new Error($1 + " is not in this bundle."))');
}

function licensesOf(root, inputs) {
  const packages = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...packages].sort().map((relative) => {
    const folder = path.resolve(root, relative);
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
    const file = fs.readdirSync(folder).find((other) => /^licen[cs]e/i.test(other));
    return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), "utf8").trim() : ""}\n`;
  });
  return notices.join("\n\n");
}
