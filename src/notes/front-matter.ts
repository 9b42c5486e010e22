// The YAML at the top of a note. People write in it too, so a change touches only the keys that it names.
import type { Document, Node } from "yaml";
import { messageOf, RequestError } from "../base/errors.js";
import { yaml } from "../base/yaml.js";

export type Fields = Record<string, unknown>;

/** The parser takes quadratic time in the number of keys. */
const MAX_CHARACTERS = 100_000;

/** Under `failsafe` every value is text, so `0123` and `1.10` are written back as they were read. */
function parse(frontMatter: string, schema: "core" | "failsafe"): Document {
  return yaml().parseDocument(
    frontMatter.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)),
    { schema, logLevel: "error" },
  );
}

/** Keys come in lower case, and numbers as they are spelled. Throws RequestError with the rest of a sentence about the file. */
export function readFields(frontMatter: string): Fields {
  if (frontMatter.length > MAX_CHARACTERS) throw new RequestError(`its front matter has over ${MAX_CHARACTERS} characters`);
  const document = parse(frontMatter, "core");
  const [error] = document.errors;
  if (error) {
    const line = (error.linePos?.[0].line ?? 0) + 1;
    throw new RequestError(`line ${line} is not valid YAML (${error.message.split(/ at line |\n/)[0]})`);
  }
  let fields: unknown;
  try {
    yaml().visit(document, {
      Scalar(_, node) {
        if (typeof node.value === "number") node.value = node.source;
      },
    });
    fields = document.toJS() ?? {};
  } catch (cause) {
    throw new RequestError(`its front matter is not valid YAML (${messageOf(cause)})`);
  }
  if (typeof fields !== "object" || Array.isArray(fields))
    throw new RequestError("its front matter is not a list of `key: value` lines");
  return Object.fromEntries(Object.entries(fields as Fields).map(([key, value]) => [key.toLowerCase(), value]));
}

/** Sets each key where it stands, or at the end. A value of undefined removes its key. */
export function changeFields(frontMatter: string, changes: Fields): string {
  const { isMap, isNode, isScalar, isSeq, stringify, YAMLMap } = yaml();
  const document = parse(frontMatter, "failsafe");
  const map = isMap(document.contents) ? document.contents : new YAMLMap();
  document.contents = map;
  for (const [name, value] of Object.entries(changes)) {
    const pairs = map.items.filter(({ key }) => isScalar(key) && String(key.value).toLowerCase() === name);
    if (value === undefined) {
      const comments = pairs.flatMap((pair) =>
        [pair.key, pair.value].filter(isNode).flatMap((old) => [old.commentBefore, old.comment]),
      );
      document.comment = [...comments, document.comment].filter(Boolean).join("\n") || null;
      map.items = map.items.filter((pair) => !pairs.includes(pair));
      continue;
    }
    // Written by the usual schema first, which quotes the text that would read as a number.
    const node = parse(stringify(value, { lineWidth: 0 }), "failsafe").contents as Node;
    const pair = pairs.at(-1);
    const old = pair?.value;
    if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore, anchor: old.anchor });
    if (isSeq(old) && isSeq(node)) {
      node.flow = old.flow;
      node.items = node.items.map((item) => old.items.find((other) => String(other) === String(item)) ?? item);
    }
    if (pair) pair.value = node;
    else map.items.push(document.createPair(name, node));
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, directives: false });
}
