// Extracts each language's standard-library stubs once, at build time, so that binding needs no grammar.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .sort();

export async function extractStubs(root) {
  const { LANGUAGES } = await import("../dist/ingest/languages/registry.js");
  const { extractFile } = await import("../dist/ingest/pipeline/extract-file.js");
  fs.mkdirSync(path.join(root, "dist/stubs"), { recursive: true });
  for (const language of LANGUAGES.filter(({ stubs }) => stubs)) {
    const folder = path.join(root, "src/ingest/languages", language.stubs);
    const target = path.join(root, "dist/stubs", `${language.name}.json`);
    const stampFile = path.join(root, "dist/stubs", `.${language.name}.stamp`);
    const inputs = [folder, path.join(root, "src/ingest/facts"), path.join(root, "src/graph")].flatMap(filesUnder);
    const stamp = inputs
      .reduce((hash, file) => hash.update(file).update(fs.readFileSync(file)), createHash("sha256"))
      .digest("hex");
    if (fs.existsSync(target) && fs.existsSync(stampFile) && fs.readFileSync(stampFile, "utf8") === stamp) continue;
    const stubs = [];
    for (const file of filesUnder(path.join(folder, "stubs"))) {
      const name = `stub:${language.stubs}/${path.relative(path.join(folder, "stubs"), file).replaceAll(path.sep, "/")}`;
      const { facts, published, problems } = await extractFile(
        name,
        fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n"),
        language,
      );
      if (problems.length) throw new Error(`${file}:${problems[0].line}:${problems[0].column}: ${problems[0].message}`);
      stubs.push({ path: name, published: [...published], facts: Buffer.from(facts).toString("base64") });
    }
    fs.writeFileSync(target, JSON.stringify(stubs));
    fs.writeFileSync(stampFile, stamp);
  }
}
