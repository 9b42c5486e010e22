// Finds the projects in a folder of truth data. docs/quality.md gives its layout.
import fs from "node:fs";
import path from "node:path";

const DEPTH = 3;

/** Each is { name, group, location, source }, where `location` is a folder of right answers or a file of issues. */
export function projectsIn(top) {
  const found = [...walk(path.resolve(top), DEPTH)];
  return found.map((project) => {
    const [kind, name] = project.source.split(/\s+/);
    if (kind !== "corpus") return project;
    const other = found.find((one) => one.name === name && one !== project);
    return other ? { ...project, source: other.source, overlay: other.overlay } : project;
  });
}

function* walk(folder, depth) {
  const entries = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? fs.readdirSync(folder, { withFileTypes: true })
    : [];
  const at = (name) => path.join(folder, name);
  if (entries.some((entry) => entry.name === "source" && entry.isFile())) {
    const source = fs.readFileSync(at("source"), "utf8").trim();
    return yield { name: path.basename(folder), group: path.dirname(folder), location: folder, source, overlay: at("overlay") };
  }
  for (const entry of entries.sort((a, b) => a.isDirectory() - b.isDirectory() || (a.name < b.name ? -1 : 1))) {
    if (entry.isDirectory() && depth && !entry.name.startsWith(".")) yield* walk(at(entry.name), depth - 1);
    const text = entry.isFile() && entry.name.endsWith(".json") ? fs.readFileSync(at(entry.name), "utf8") : "";
    // Other JSON files lie there too, and some have comments.
    if (!/"issues"\s*:\s*\[/.test(text)) continue;
    const { source } = JSON.parse(text);
    if (source) yield { name: path.basename(entry.name, ".json"), group: folder, location: at(entry.name), source };
  }
}
