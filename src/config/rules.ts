// Reads and checks the rules in graphrag.json. They are the rows of ingest/frameworks/core/framework.ts, as plain data.
import type { Node } from "jsonc-parser";
import { type Fail, flag, listOf, type Reader, suggestKey, text } from "./readers.js";

/** A string is itself, and of a list the first that the call has is taken. `More` is what only code can write. */
export type WrittenPick<More = never> =
  | string
  | readonly WrittenPick<More>[]
  | { readonly argument?: number; readonly names: readonly string[] }
  | { readonly from: number; readonly to?: number }
  | { readonly field: string; readonly of: WrittenPick<More> }
  | { readonly madeWith: WrittenPick<More> }
  | { readonly part: (typeof PARTS)[number] }
  | More;

type Readers = Readonly<Record<string, Reader<unknown>>>;
type Read<Keys extends Readers> = { readonly [Key in keyof Keys]: ReturnType<Keys[Key]> };

const PARTS = ["receiver", "name", "annotated", "result"] as const;
const MAX_PICK_DEPTH = 8;

/** An object with all of the `required` keys, and no others but the `optional` ones. */
function object<Required extends Readers, Optional extends Readers>(
  what: string,
  required: Required,
  optional: Optional,
): Reader<Read<Required> & Partial<Read<Optional>>> {
  const readers: Readers = { ...required, ...optional };
  return (node, fail, root) => {
    if (node.type !== "object") fail(node, `takes an object for ${what}, with the keys ${Object.keys(readers).join(", ")}`);
    const found: Record<string, unknown> = {};
    for (const [key, value] of node.children!.map((property) => property.children!)) {
      const name: string = key.value;
      if (!Object.hasOwn(readers, name))
        fail(key, `has an unknown key "${name}" in ${what}. ${suggestKey(name, Object.keys(readers))}`);
      if (name in found) fail(key, `has "${name}" twice in ${what}. Keep one`);
      const failHere: Fail = (at, complaint) =>
        fail(at, /^(?:takes|must)/.test(complaint) ? `has "${name}" in ${what}, which ${complaint}` : complaint);
      found[name] = readers[name](value, failHere, root);
    }
    const missing = Object.keys(required).find((name) => !(name in found));
    return missing ? fail(node, `lacks "${missing}" in ${what}`) : (found as Read<Required> & Read<Optional>);
  };
}

const position: Reader<number> = (node, fail) =>
  Number.isInteger(node.value) ? node.value : fail(node, "takes a whole number, without quotes: 0 is the first argument");

const plainText: Reader<string> = (node, fail, root) => text(node, fail, root).trim().normalize("NFC");

const part: Reader<(typeof PARTS)[number]> = (node, fail) =>
  PARTS.includes(node.value) ? node.value : fail(node, `takes one of ${PARTS.map((name) => `"${name}"`).join(", ")}`);

function pick(node: Node, fail: Fail, root: string, depth: number = 0): WrittenPick {
  if (depth > MAX_PICK_DEPTH) fail(node, `must be nested at most ${MAX_PICK_DEPTH} deep`);
  const inner: Reader<WrittenPick> = (child, failThere) => pick(child, failThere, root, depth + 1);
  if (node.type === "string" && /^-?\d+$/.test(node.value)) fail(node, "takes a position without quotes");
  if (node.type === "string") return node.value;
  if (node.type === "number") return { argument: position(node, fail, root), names: [] };
  if (node.type === "array" && node.children!.length) return listOf(inner)(node, fail, root);
  const keys = node.type === "object" ? node.children!.map((property) => property.children![0].value) : [];
  const has = (...names: string[]): boolean => names.some((name) => keys.includes(name));
  const what = "a part of the call";
  if (has("argument", "names"))
    return { names: [], ...object(what, {}, { argument: position, names: listOf(plainText) })(node, fail, root) };
  if (has("from", "to")) return object(what, { from: position }, { to: position })(node, fail, root);
  if (has("field", "of")) return object(what, { field: plainText, of: inner }, {})(node, fail, root);
  if (has("madeWith")) return object(what, { madeWith: inner }, {})(node, fail, root);
  if (has("part")) return object(what, { part }, {})(node, fail, root);
  return fail(node, "takes an argument's position, a text, or an object with argument, names, from, field, madeWith or part");
}

/** A text there would name no code, and link nothing. */
const code: Reader<WrittenPick> = (node, fail, root) =>
  node.type === "string"
    ? fail(node, `takes a part of the call, such as 1 or { "part": "annotated" }, and not a text`)
    : pick(node, fail, root);

const word: Reader<string> = (node, fail, root) =>
  /^[\p{L}\p{M}\p{N}_-]+$/u.test(plainText(node, fail, root))
    ? plainText(node, fail, root)
    : fail(node, 'takes one word, such as "event"');

const fullName: Reader<string> = (node, fail, root) => {
  const name = plainText(node, fail, root);
  if (/[\s()*]/.test(name.replace(/^.*#/, "")) || /[.#:]$/.test(name))
    fail(node, `takes a name such as "Bus.emit" or "src/bus.ts#Bus.emit", with no brackets, blanks or wildcards`);
  return name.includes("#") ? name.replaceAll("\\", "/").replace(/^\.\//, "") : name.replace(/::|\\|->/g, ".").replace(/^\./, "");
};

const sending = { through: code, isRemote: flag };

const ROWS = {
  router: object('"router"', {}, { prefix: pick, before: code, name: pick, under: code, body: code }),
  mount: object('"mount"', { child: code }, { prefix: pick, before: code, name: pick, router: code, replacesPrefix: flag }),
  route: object('"route"', { method: pick, path: pick, handler: code }, { before: code, name: pick, router: code }),
  middleware: object('"middleware"', { before: code }, { prefix: pick, router: code, isOrdered: flag }),
  request: object('"request"', { method: pick, url: pick }, { base: pick, app: code }),
  provides: object('"provides"', { as: word, key: pick, handler: code }, sending),
  consumes: object('"consumes"', { as: word, key: pick }, sending),
  attaches: object('"attaches"', { as: plainText, code }, {}),
  renders: object('"renders"', { template: pick }, { values: code }),
  reads: object('"reads"', { variable: pick }, {}),
};

const fields = object("a rule", { on: listOf(fullName) }, { gives: fullName, runs: listOf(plainText), ...ROWS });

export type WrittenRule = ReturnType<typeof fields>;

export const rules: Reader<WrittenRule[]> = listOf((node, fail, root) => {
  const rule = fields(node, fail, root);
  if (!rule.on.length) fail(node, 'has a rule whose "on" names nothing');
  if (!rule.gives && !Object.keys(ROWS).some((row) => row in rule))
    fail(node, `has a rule that does nothing. Give it one of ${Object.keys(ROWS).join(", ")}`);
  return rule;
});
