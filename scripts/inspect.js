// For work on a language, after a build:
//   node scripts/inspect.js tree GRAMMAR FILE      the syntax tree
//   node scripts/inspect.js outline FILE           the symbols
//   node scripts/inspect.js line FOLDER FILE LINE  the type and value of each name on a line, and its references
import fs from "node:fs";
import path from "node:path";
import { Binder } from "#dist/ingest/bind/binder.js";
import { typeOf } from "#dist/ingest/bind/evaluate.js";
import { describeType } from "#dist/ingest/bind/types.js";
import { describeValue } from "#dist/ingest/bind/values/value.js";
import { Values } from "#dist/ingest/bind/values/values.js";
import { parse } from "#dist/ingest/syntax/parse.js";
import { bindSources, outlineOf } from "../test/support/sources.js";

const MAX_FILE_BYTES = 4_000_000;

export function readFolder(folder) {
  const entries = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, "/"));
  const kept = files.filter(
    (file) => !/(^|\/)(node_modules|\.git)\//.test(file) && fs.statSync(path.join(folder, file)).size < MAX_FILE_BYTES,
  );
  const textOf = (file) =>
    fs
      .readFileSync(path.join(folder, file), "utf8")
      .replace(/^\uFEFF/, "")
      .replaceAll("\r\n", "\n");
  return Object.fromEntries(kept.map((file) => [file, textOf(file)]).filter(([, text]) => !text.includes("\0")));
}

const commands = {
  async tree(grammar, file) {
    const tree = await parse(grammar, fs.readFileSync(file, "utf8"));
    const fields = [...tree.tables.fieldIds.keys()];
    const show = (node) => {
      const field = fields.find((name) => tree.isField(node, name));
      const children = [];
      for (let child = tree.firstToken(node); child; child = tree.nextToken(child)) children.push(show(child));
      const inner = children.join(" ") || JSON.stringify(tree.text(node));
      return (field ? `${field}:` : "") + (tree.isNamed(node) ? `(${tree.type(node)} ${inner})` : tree.type(node));
    };
    for (const node of tree.children(tree.root)) console.log(show(node));
  },
  async outline(file) {
    for (const { localId, kind, line, startLine, endLine, signature, doc } of await outlineOf(
      file,
      fs.readFileSync(file, "utf8"),
    )) {
      console.log(`${line} (${startLine}-${endLine}) ${kind} ${localId}: ${signature}${doc ? ` // ${doc.split("\n")[0]}` : ""}`);
    }
  },
  async line(folder, file, ...lines) {
    const { linker, references } = await bindSources(readFolder(folder), { root: path.resolve(folder) });
    const binder = new Binder(linker.input);
    const unit = binder.unit(file);
    const values = new Values(binder, unit);
    for (const line of lines.map(Number)) {
      for (let node = 1; node < unit.nodeCount; node++) {
        if (unit.line(node) === line)
          console.log(
            `${line}:${unit.column(node)} ${unit.name(node)}: ${describeType(typeOf(binder, unit, node))} = ${describeValue(values.at(unit, node))}`,
          );
      }
      for (const row of references.filter((row) => row.file === file && row.line === line)) {
        console.log(
          `  ${row.kind} ${row.name} ${row.confidence} ${row.to ? `${row.toFile}:${row.to.line} ${row.to.localId}` : ""}`,
        );
      }
    }
  },
};

if (process.argv[1] === import.meta.filename) {
  const [name, ...args] = process.argv.slice(2);
  if (Object.hasOwn(commands, name)) await commands[name](...args);
  else console.error(`Usage: node scripts/inspect.js ${Object.keys(commands).join("|")} …; see the head of that file.`);
}
