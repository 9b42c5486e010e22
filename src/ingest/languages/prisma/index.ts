// Prisma's schemas: https://www.prisma.io/docs/orm/reference/prisma-schema-reference
// They are of TypeScript's family, since the generated client gives their models to scripts as types.
import type { Language } from "../../bind/language.js";
import type { Draft, FactsBuilder } from "../../facts/builder.js";
import { Flag, Meaning, type NodeId } from "../../facts/facts.js";
import { proseConventions } from "../text/usage.js";
import { FAMILY, PRIMITIVES, PRISMA_NAMESPACE } from "../typescript/conventions.js";
import { setDetails } from "./details.js";

const BLOCK = /^(model|view|type|enum)\s+(\w+)\s*\{/d;
const FIELD = /^(\w+)(?:\s+(\w+)(\[\])?)?/d;
const MAPPED = /@map\(\s*(?:name:\s*)?"([^"]*)"/;
const KEY_FIELDS = /@relation\(.*\bfields:\s*\[([^\]]*)\]/;
const CODE = /^(?:"(?:\\.|[^"\\])*"|[^/"]|\/(?!\/))*/;
const SCALARS = new Map([
  ["String", PRIMITIVES.get("string")!],
  ["Boolean", PRIMITIVES.get("boolean")!],
  ["Int", PRIMITIVES.get("number")!],
  ["Float", PRIMITIVES.get("number")!],
  ["BigInt", PRIMITIVES.get("bigint")!],
  ["DateTime", "Date"],
]);
const UNTYPED = /^(?:Json|Bytes|Decimal|Unsupported)$/;

/** The language has one declaration on each line, so it is read by lines, and an error costs only its own. */
function lowerSchema(facts: FactsBuilder): void {
  facts.joinNamespace(PRISMA_NAMESPACE);
  // This is the sign for its framework.
  facts.namespace(PRISMA_NAMESPACE);
  let block: Draft | undefined;
  let comments: string[] = [];
  for (const { 0: line, index: start } of facts.text.matchAll(/\S.*/g)) {
    if (line.startsWith("///")) comments.push(line.slice(3).trim());
    const code = CODE.exec(line)![0].trimEnd();
    if (!code) continue;
    const options = { start, end: start + code.length, signature: code.replace(/\s+/g, " "), doc: comments.join("\n") };
    comments = [];
    const head = BLOCK.exec(code);
    if (head) {
      const kind = head[1] === "enum" ? "enum" : "struct";
      const meaning = kind === "enum" ? Meaning.type | Meaning.value : Meaning.type;
      const signature = `${head[1]} ${head[2]}`;
      block = facts.declare(kind, head[2], start + head.indices![2]![0], {
        ...options,
        signature,
        meaning,
        flags: Flag.exported,
      });
      facts.inside(setDetails(block, { isEmbedded: head[1] === "type" }), () => undefined);
    } else if (block && code.startsWith("@@map")) setDetails(block, { storedAs: MAPPED.exec(code)?.[1] });
    else if (block) facts.inside(block, () => lowerMember(facts, code, options));
    if (block) block.end = options.end;
    if (code.endsWith("}")) block = undefined;
  }
}

function lowerMember(facts: FactsBuilder, code: string, options: { readonly start: number }): void {
  const match = FIELD.exec(code);
  if (!match) return;
  const [, name, typeName, isList] = match;
  if (facts.owner.kind === "enum")
    return void facts.declare("enum_member", name, options.start, { ...options, flags: Flag.exported | Flag.static });
  if (!typeName) return;
  const field = facts.declare("field", name, options.start, { ...options, flags: Flag.exported });
  setDetails(field, {
    typeName,
    storedAs: MAPPED.exec(code)?.[1],
    keyFields: KEY_FIELDS.exec(code)?.[1].match(/\w+/g) ?? undefined,
  });
  facts.owning(field, () => {
    const type = typeNamed(facts, typeName, options.start + match.indices![2]![0]);
    field.type = isList ? facts.builtin("Array", [type]) : type;
  });
}

function typeNamed(facts: FactsBuilder, name: string, offset: number): NodeId {
  if (SCALARS.has(name)) return facts.builtin(SCALARS.get(name)!);
  return UNTYPED.test(name) ? 0 : facts.name(name, offset, Meaning.type);
}

export const languages: readonly Language[] = [
  {
    name: "prisma",
    family: FAMILY,
    isReadByPath: true,
    extensions: [".prisma"],
    extract: lowerSchema,
    policy: {},
    conventions: proseConventions,
  },
];
