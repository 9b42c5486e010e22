// Reads the keys of files of settings and of manifests, each with its place. A file with mistakes gives what can be read.
import { type Node, parseTree } from "jsonc-parser";
import { yaml } from "../../../base/yaml.js";

/** A key that holds no further keys. The items of a list are no keys. */
export interface Key {
  /** With the keys and sections around it. */
  readonly path: readonly string[];
  readonly offset: number;
  /** The end of its value. */
  readonly end: number;
  /** Its value, or the items of its list. */
  readonly texts: readonly string[];
}

const MAX_DEPTH = 12;
/** A section's head, or a key with its value and the indented lines that go on with it. */
const INI_LINE =
  /^[ \t]*\[+([^\]\n]+)\]|^([ \t]*)((?:"[^"\n]*"|'[^'\n]*'|[\w.-])+)[ \t]*[=:][ \t]*("""[^]*?"""|'''[^]*?'''|.*(?:\n\2[ \t]+[^\s#;].*)*)/gm;
const PROPERTY = /^[ \t]*([^\s#!=:]+)[ \t]*[=:]?[ \t]*((?:.*\\\n)*.*)/gm;

export function jsonKeys(text: string): Key[] {
  const under = (node: Node, outer: readonly string[]): Key[] =>
    node.children!.flatMap(({ children: [key, value] = [] }) => {
      const path = [...outer, key.value];
      if (!value) return [];
      if (value.type === "object" && path.length < MAX_DEPTH) return under(value, path);
      const texts = (value.children ?? [value]).flatMap((item) => (item.type === "string" ? item.value : []));
      return { path, offset: key.offset + 1, end: value.offset + value.length, texts };
    });
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root?.type === "object" ? under(root, []) : [];
}

/** With `entersLists`, each item of a list is a step too, named by its number. An alias is not followed. */
export function yamlKeys(text: string, entersLists: boolean = false): Key[] {
  const { parseAllDocuments, isMap, isSeq, isScalar, isNode } = yaml();
  const keysAt = (node: unknown, path: readonly string[], offset: number): Key[] => {
    if (path.length > MAX_DEPTH) return [];
    if (isMap(node))
      return node.items.flatMap(({ key, value }) =>
        isScalar(key) && key.source !== "<<"
          ? keysAt(value, [...path, key.source!], key.range![0] + Number(key.type !== "PLAIN"))
          : [],
      );
    if (entersLists && isSeq(node))
      return node.items.flatMap((item, index) => keysAt(item, [...path, String(index)], isNode(item) ? item.range![0] : offset));
    const texts = (isSeq(node) ? node.items : [node]).flatMap((item) => (isScalar(item) ? String(item.value ?? "") : []));
    const end = isNode(node) ? offset + text.slice(offset, node.range![1]).trimEnd().length : offset;
    return path.length ? [{ path, offset, end, texts }] : [];
  };
  return parseAllDocuments(text, { uniqueKeys: false }).flatMap((document) => keysAt(document.contents, [], 0));
}

/** For TOML too, whose parser gives no places. A value is as it is written, with its quotes. */
export function iniKeys(text: string): Key[] {
  const stepsOf = (name: string): string[] =>
    Array.from(name.matchAll(/"([^"]*)"|'([^']*)'|[^.\s]+/g), (step) => step[1] ?? step[2] ?? step[0]);
  let section: string[] = [];
  return [...text.matchAll(INI_LINE)].flatMap(({ 0: whole, 1: head, 2: indent, 3: key, 4: value, index }) => {
    if (head) section = stepsOf(head);
    return head
      ? []
      : { path: [...section, ...stepsOf(key)], offset: index + indent.length, end: index + whole.length, texts: [value] };
  });
}

export function propertyKeys(text: string): Key[] {
  return Array.from(text.matchAll(PROPERTY), ({ 0: whole, 1: key, 2: value, index }) => ({
    path: key.replace(/\[\d+\].*/, "").split("."),
    offset: index + whole.indexOf(key),
    end: index + whole.length,
    texts: [value],
  }));
}
