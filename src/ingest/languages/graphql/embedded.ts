// Finds the documents among a file's texts. One that is marked may hold anything. Any other counts if it is wholly operations.
import type { FactsBuilder, WrittenText } from "../../facts/builder.js";
import { isGenerated } from "../../files/conventions.js";
import { Document, lowerDocument, parseDocument } from "./document.js";

/** Sticky. It rules out nearly every text by its first word. */
const START =
  /(?:\s|\\n)*(?:[#{"]|\$\{|(?:query|mutation|subscription|fragment|extend|type|interface|input|enum|union|scalar|schema|directive)\b)/y;
const OPERATION = /^\s*(?:#.*\s+)*(?:query|mutation|subscription|fragment)\b[^{]*\{/;
/** What stands before the opening quote: a tag, a function, a comment, or a variable's name. */
const MARK =
  /(?:\b(?:gql|graphql|buildSchema|parse_schema|build_schema|MustParseSchema)(?:\.experimental)?(?:<[^<>]*>)?\s*\(?|\/\*\s*(?:GraphQL|gql)\s*\*\/|\b(?:typeDefs|type_defs)\s*[:=])\s*[rf]?["'`]+$|<<[~-]?['"]?(?:GRAPHQL|GQL)\b.*\n?$/i;
const MARK_LENGTH = 80;

export function lowerTexts(facts: FactsBuilder): void {
  let last = -1;
  for (const written of facts.texts) {
    START.lastIndex = written.start;
    if (written.start === last || !START.test(facts.text)) continue;
    last = written.start;
    const text = contentOf(facts.text, written);
    const isMarked = /^\s*#graphql\b/.test(text) || MARK.test(facts.text.slice(Math.max(0, last - MARK_LENGTH), last));
    if (isMarked || OPERATION.test(text)) facts.at(0, written.owner, () => lowerText(facts, text, written, isMarked));
  }
}

function lowerText(facts: FactsBuilder, text: string, { start, holes }: WrittenText, isMarked: boolean): void {
  // A text with holes may be right once they are filled, so its errors are not reported.
  if (isMarked && !holes.length) return lowerDocument(facts, text, start, true);
  // A generator lists every document of the project in one table, which would tie each of their users to all of them.
  if (!isMarked && (isGenerated(facts.path, facts.text) || facts.text.includes("@graphql-typed-document-node"))) return;
  const parsed = [text, withNamedHoles(text, start, holes)].map(parseDocument).find((result) => "definitions" in result);
  if (parsed && (isMarked || parsed.definitions.every((node) => "selectionSet" in node)))
    new Document(facts, start, true).lower(parsed);
}

/** Holes and escapes become blanks, so that every offset stays. */
function contentOf(source: string, { start, end, holes }: WrittenText): string {
  let text = "";
  for (const hole of holes) text += source.slice(start + text.length, hole.start) + " ".repeat(hole.end - hole.start);
  return (text + source.slice(start + text.length, end)).replace(/\\[nrt]/g, " \n").replace(/\\(?=["$`])/g, " ");
}

/** Within braces a hole stands for a value or for fields. The name that it gets selects nothing. */
function withNamedHoles(text: string, start: number, holes: WrittenText["holes"]): string {
  let named = "";
  let depth = 0;
  for (const hole of holes) {
    const before = text.slice(named.length, hole.start - start);
    depth += before.split("{").length - before.split("}").length;
    named += before + (depth > 0 ? "_" : " ").repeat(hole.end - hole.start);
  }
  return named + text.slice(named.length);
}
