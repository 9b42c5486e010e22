// Binding tests are source with markers. A marker stands right before a name and is removed before parsing, so the same
// form serves every language.
//
//   // file: pets.ts          starts a file
//   /*def cat*/feed           labels a declaration
//   /*calls cat*/feed()       the reference here leads to that declaration, and to no other
//   /*calls cat inferred*/    ...with that confidence
//   /*calls cat,dog*/         ...or to exactly these
//   /*imports file:pets.ts*/  ...or to a file
//   /*calls none*/            there is a reference, with no target; `external`, `name_only` and `unresolved` also say why
//   /*calls absent*/          there is no such reference at all
//
// The verbs are calls, implicit, uses, type, imports, extends, implements, overrides, member_of, declares, handles and stores.
import assert from "node:assert/strict";
import { bindSources } from "./sources.js";

const KINDS = { calls: "call", uses: "use", imports: "import" };
const MARKER =
  /\/\*(def|calls|implicit|uses|type|imports|extends|implements|overrides|member_of|declares|handles|stores) ([^*]+)\*\//;
const UNBOUND = ["none", "external", "name_only", "unresolved"];

/** Options: `build` (BuildSettings), and `allowProblems` for source that is broken on purpose. */
export async function checkBindings(marked, { build, allowProblems = false } = {}) {
  const { sources, markers } = parseMarked(marked);
  const result = await bindSources(sources, build);
  const faults = [];
  for (const [file, { problems }] of allowProblems ? [] : result.extracted) {
    faults.push(...problems.map(({ line, column, message }) => `${file}:${line}:${column} ${message}`));
  }
  const labels = new Map(markers.filter(({ verb }) => verb === "def").map((marker) => [marker.words[0], marker]));
  for (const [label, { file, line, column }] of labels) {
    const isSymbol = result.extracted.get(file).symbols.some((symbol) => symbol.line === line && symbol.column === column);
    if (!isSymbol) faults.push(`${file}:${line}:${column} def ${label}: no symbol is declared here`);
  }
  const labelOf = ({ toFile, to }) => {
    if (to.kind === "file") return `file:${toFile}`;
    const entry = [...labels].find(([, { file, line, column }]) => file === toFile && line === to.line && column === to.column);
    return entry?.[0] ?? `${toFile}#${to.localId}`;
  };
  const checks = markers.filter(({ verb }) => verb !== "def");
  assert.ok(checks.length + labels.size > 0, "the source has no markers");
  for (const { verb, words, file, line, column } of checks) {
    const [wanted, confidence] = words;
    const kind = KINDS[verb] ?? verb;
    const here = result.references.filter(
      (row) => row.file === file && row.line === line && row.column === column && row.kind === kind,
    );
    const targets = [...new Set(here.filter(({ to }) => to).map(labelOf))].sort().join(",");
    const holds =
      wanted === "absent"
        ? !here.length
        : UNBOUND.includes(wanted)
          ? !targets && here.some((row) => wanted === "none" || row.confidence === wanted)
          : targets === wanted.split(",").sort().join(",") && here.every((row) => !confidence || row.confidence === confidence);
    const got = `${targets} ${here[0]?.confidence ?? "no reference"}`.trim();
    if (!holds) faults.push(`${file}:${line}:${column} ${verb}: wanted ${words.join(" ")}, got ${got}`);
  }
  assert.deepEqual(faults, []);
  return result;
}

export function parseMarked(marked) {
  const sources = {};
  const markers = [];
  let file;
  let indent = 0;
  let line = 0;
  for (const whole of marked.split("\n")) {
    const header = /^(\s*)\/\/ file: (.+)$/.exec(whole);
    if (header) {
      [indent, file, line] = [header[1].length, header[2].trim(), 0];
      sources[file] = "";
    } else if (file) {
      let text = whole.slice(indent);
      line++;
      for (let match; (match = MARKER.exec(text)); text = text.replace(MARKER, "")) {
        markers.push({ verb: match[1], words: match[2].trim().split(" "), file, line, column: match.index + 1 });
      }
      sources[file] += `${text}\n`;
    }
  }
  return { sources, markers };
}
