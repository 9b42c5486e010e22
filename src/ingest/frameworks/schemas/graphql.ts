// Documents, and the code that names their operations: https://graphql.org/learn/queries/ and
// https://the-guild.dev/graphql/codegen/plugins/typescript/typescript-react-apollo
import { posix } from "node:path";
import type { Unit } from "../../bind/unit.js";
import { type NodeId, Op, Role } from "../../facts/facts.js";
import { NOTE, type Note, notesIn } from "../../languages/graphql/notes.js";
import type { Framework } from "../core/framework.js";
import { late } from "../core/late-text.js";
import type { Wirer } from "../core/wirer.js";
import { CODE_FAMILIES, declAt } from "./written.js";

export const ROOTS: Readonly<Record<string, string>> = { query: "Query", mutation: "Mutation", subscription: "Subscription" };
/** `name` is a type, or a type and a field. */
export const keyOf = (...name: string[]): string => `graphql ${name.join(".")}`;
/** Says that operations of one sort start at a type with a name of its own. */
export const defineRoot = (out: Wirer, operation: string, type: string | undefined): void => out.define(keyOf(operation), type);

const GENERATED_NAME = /^use(\w+?)(?:Lazy|Suspense)?(?:Query|Mutation|Subscription)$|^(\w+)(?:Document|GQL)$/;
const GENERATED_PATH = /generated|codegen|(?:^|[/.])(?:gql|graphql)[/.]/i;
const DOCUMENT_FILE = /^\..*\.(?:graphql|gql)$/;

export const graphql: Framework = {
  name: "graphql",
  families: ["graphql", ...CODE_FAMILIES, "swift", "dart"],
  signs: [NOTE],
  file(unit, out) {
    for (const { note, node, subject } of notesIn(unit))
      out.at(out.values.callAt(unit, node), () => readNote(note, subject, out));
  },
};

function readNote(note: Note, subject: number, out: Wirer): void {
  const key = keyOf(note.name);
  switch (note.sort) {
    case "declares":
      if (subject) out.declare(key, out.unit.decl(subject), { type: note.type && keyOf(note.type) });
      for (const inherited of note.alsoFor ?? []) out.serve(keyOf(inherited), key);
      return;
    case "root":
      return defineRoot(out, note.name, note.type);
    case "selects":
      return out.consume(note.isRoot ? keyOf(late(key, ROOTS[note.name]).text) : key, { members: note.path });
    default:
      return out.consume(key, { as: note.sort === "spreads" ? "requests" : note.sort, members: [] });
  }
}

/** Scripts reach the operations of files through a bundler's import, or through what a generator makes of them. */
export const graphqlImports: Framework = {
  name: "graphql imports",
  families: ["graphql", "typescript"],
  signs: [NOTE],
  file(unit, out) {
    const imported = importedOperations(unit, out);
    for (let node = 1; node < unit.nodeCount; node++) {
      const role = unit.role(node);
      if ((role !== Role.call && role !== Role.use) || (unit.op(node) !== Op.name && unit.op(node) !== Op.member)) continue;
      const names = (unit.op(node) === Op.name ? imported.get(unit.name(node)) : undefined) ?? generatedFrom(unit, node, out);
      for (const name of names) out.at(out.values.callAt(unit, node), () => out.consume(keyOf(name), { members: [] }));
    }
  },
};

function generatedFrom(unit: Unit, node: NodeId, { values }: Wirer): string[] {
  const match = GENERATED_NAME.exec(unit.name(node));
  if (!match) return [];
  const decl = declAt(values, unit, node);
  const isGenerated = decl
    ? decl.unit !== unit && GENERATED_PATH.test(decl.unit.path)
    : unit.op(node) === Op.name && unit.named(0, match[0]).length;
  // Generators start each name with a capital.
  const name = match[1] ?? match[2];
  return isGenerated ? [name, name[0].toLowerCase() + name.slice(1)].map((spelling) => `operation ${spelling}`) : [];
}

/** By the local name. */
function importedOperations(unit: Unit, { values }: Wirer): Map<string, string[]> {
  const imported = new Map<string, string[]>();
  for (const { name, value } of unit.declsOfKind(0, "alias")) {
    let module = value;
    if (unit.op(module) === Op.member) module = unit.b(module);
    else if (unit.op(module) === Op.custom) module = unit.list(unit.b(module))[0] ?? 0;
    if (unit.op(module) !== Op.module || !DOCUMENT_FILE.test(unit.name(module))) continue;
    const file = values.binder.unit(posix.join(posix.dirname(unit.path), unit.name(module)));
    if (!file) continue;
    values.enter(file);
    const all = [...notesIn(file)].flatMap(({ note }) =>
      note.sort === "declares" && note.name.includes(" ") ? [note.name] : [],
    );
    const own = unit.op(value) === Op.member ? all.filter((key) => key.endsWith(` ${unit.name(value)}`)) : [];
    imported.set(name, own.length ? own : all);
  }
  return imported;
}
