// Extracts and binds sources in memory, with no store, threads or watcher.
import { CONFIDENCES, REFERENCE_KINDS } from "#dist/graph/vocabulary.js";
import { Linker } from "#dist/ingest/bind/linker.js";
import { Column, REFERENCE_SIZE } from "#dist/graph/bound-file.js";
import { extractFile } from "#dist/ingest/pipeline/extract-file.js";
import { wire } from "#dist/ingest/frameworks/registry.js";
import { languageFor, LANGUAGES } from "#dist/ingest/languages/registry.js";

/** `sources` maps paths to texts, manifests included. `build` holds BuildSettings. */
export async function bindSources(sources, build = {}) {
  const settings = {
    root: "/workspace",
    name: (build.root ?? "workspace").split("/").at(-1),
    includePaths: [],
    defines: [],
    ...build,
  };
  const reports = [];
  const files = {
    paths: () => Object.keys(sources),
    read: (path) => (Object.hasOwn(sources, path) ? sources[path] : undefined),
    report: (path, reason) => reports.push({ path, reason }),
  };
  const linker = new Linker(files, settings, LANGUAGES, wire);
  const environments = new Map();
  const extracted = new Map();
  for (const [path, text] of Object.entries(sources)) {
    const language = languageFor(path, text);
    if (!language) continue;
    if (!environments.has(language.environments))
      environments.set(language.environments, language.environments?.(files, settings));
    const file = await extractFile(path, text, language, environments.get(language.environments)?.(path));
    extracted.set(path, file);
    linker.setFile(path, { language, published: file.published, facts: () => file.facts });
  }
  const references = [];
  const wirings = new Map();
  const lookups = new Map();
  for (const [file, bound] of new Map(linker.link())) {
    if (bound.failure) throw new Error(`${file} could not be bound: ${bound.failure}`);
    lookups.set(file, bound.trace.lookups);
    if (bound.wiring) wirings.set(file, bound.wiring);
    for (let at = 0; at < bound.references.length; at += REFERENCE_SIZE) {
      const row = bound.references.subarray(at, at + REFERENCE_SIZE);
      const toFile = bound.targetFiles[row[Column.targetFile]];
      references.push({
        file,
        line: row[Column.line],
        column: row[Column.column],
        name: bound.names[row[Column.name]],
        kind: REFERENCE_KINDS[row[Column.kind]],
        confidence: CONFIDENCES[row[Column.confidence]],
        from: extracted.get(file).symbols[row[Column.from]],
        toFile,
        to: extracted.get(toFile)?.symbols[row[Column.targetSymbol]],
      });
    }
  }
  return { extracted, references, lookups, reports, linker, wirings };
}

/** The symbols of one file, without the file's own. */
export async function outlineOf(path, text) {
  return (await extractFile(path, text, languageFor(path, text))).symbols.slice(1);
}
