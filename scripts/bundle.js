// Bundles the modules that start a process or a thread. Node takes about a millisecond to find, read and link each of the
// hundreds of modules behind them, and every thread pays again. The other modules stay in dist/ one by one, for the library.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";

const ENTRY_POINTS = [
  "cli/main",
  "workspace/engine-thread",
  "workspace/watcher-thread",
  "ingest/pipeline/extraction-worker",
  "ingest/pipeline/words-worker",
];
const FOLDER = "bundles";

/** Call it once dist/ holds the single modules. Each entry point there is replaced by a line that loads its bundle. */
export async function bundleEntryPoints(root) {
  const outdir = path.join(root, "dist", FOLDER);
  fs.rmSync(outdir, { recursive: true, force: true });
  // One build each, since chunks that are shared between threads would be many and small.
  const builds = ENTRY_POINTS.map(async (entry) => {
    const name = path.basename(entry);
    const { metafile } = await build({
      absWorkingDir: root,
      entryPoints: [`src/${entry}.ts`],
      outdir,
      chunkNames: `${name}-[name]-[hash]`,
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      target: "node20",
      // A bundle's constants are variables to V8, unless they are written out.
      minifySyntax: true,
      mainFields: ["module", "main"],
      external: ["@duckdb/node-bindings"],
      // For the packages that are written as CommonJS.
      banner: { js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);' },
      plugins: [keepModuleUrls(path.join(root, "src"))],
      metafile: true,
      logLevel: "warning",
    });
    const bundle = path.posix.relative(path.posix.dirname(entry), `${FOLDER}/${name}.js`);
    const file = path.join(root, "dist", `${entry}.js`);
    const shebang = /^#!.*\n/.exec(fs.readFileSync(file, "utf8"))?.[0] ?? "";
    fs.writeFileSync(file, `${shebang}import "${bundle}";\n`);
    return Object.keys(metafile.inputs);
  });
  fs.writeFileSync(path.join(outdir, "LICENSES.txt"), licensesOf(root, (await Promise.all(builds)).flat()));
}

/** In a bundle too, `import.meta.url` is the module's own place in dist/, so that paths relative to it stay right. */
function keepModuleUrls(sourceFolder) {
  const load = ({ path: file }) => {
    if (!file.startsWith(sourceFolder)) return undefined;
    const place = path.relative(sourceFolder, file).replaceAll(path.sep, "/").replace(/\.ts$/, ".js");
    const url = `new URL("../${place}", import.meta.url).href`;
    const source = fs.readFileSync(file, "utf8").replaceAll("import.meta.url", url);
    // The two forms mean the same, and only the second lets the bundler leave out zod's unused parts and languages.
    return { contents: source.replace('import { z } from "zod"', 'import * as z from "zod"'), loader: "ts" };
  };
  return { name: "keep-module-urls", setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, load) };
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
