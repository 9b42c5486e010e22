// Bundles the viewer's page, with its libraries and their licences, into dist/ui/page/.
import { build } from "esbuild";
import fs from "node:fs";
import path from "node:path";

export const PAGE_FOLDER = path.join("ui", "page");

export async function bundleViewer(root) {
  const [source, outdir] = ["src", "dist"].map((tree) => path.join(root, tree, PAGE_FOLDER));
  const { metafile } = await build({
    entryPoints: ["main.ts", "style.css", "index.html", "icon.svg"].map((file) => path.join(source, file)),
    outdir,
    loader: { ".html": "copy", ".svg": "copy" },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    logLevel: "warning",
  });
  const libraries = new Set(Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []));
  const licences = [...libraries]
    .sort()
    .map((folder) => `${path.basename(folder)}\n\n${fs.readFileSync(path.join(folder, "LICENSE"), "utf8")}`);
  fs.writeFileSync(path.join(outdir, "LICENSES.txt"), licences.join("\n\n"));
}
