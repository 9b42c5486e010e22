// SQL, in files of its own and in the texts of other languages.
import type { Language } from "../../bind/language.js";
import type { FactsBuilder } from "../../facts/builder.js";
import { declareSections, type Heading } from "../text/sections.js";
import { textConventions } from "../text/usage.js";
import { addNote } from "./notes.js";
import { readSql } from "./statements.js";

export { lowerTexts } from "./embedded.js";

const HEADING =
  /^[ \t]*(?:create|alter)\s+(?:(?:or|replace|unique|temp|temporary|materialized|virtual)\s+)*(?:table|view|index|function|procedure|trigger|type|sequence|schema)\s+(?:(?:if|not|exists|only|concurrently|on)\s+)*([\w."`[\]]+)|^-- ?name: ?(\w+)/gim;
/** What follows takes a migration back: goose, sql-migrate, dbmate and tern. */
const WAY_BACK = /^--\s*(?:\+goose down|\+migrate down|migrate:down|-- create above \/ drop below)/im;
/** The rows of a dump, which are no SQL. */
const COPIED_ROWS = /(?<=\bfrom stdin;\n)[^]*?(?:^\\\.$|$(?![^]))/gim;

function lowerFile(facts: FactsBuilder): void {
  const { text } = facts;
  const headings = Array.from(text.matchAll(HEADING), (match): Heading => {
    return { title: (match[2] ?? match[1]).replace(/["`[\]]/g, ""), start: match.index, level: 1 };
  });
  const sections = declareSections(facts, headings);
  const wayBack = WAY_BACK.exec(text)?.index ?? Infinity;
  const { accesses, changes } = readSql(text.replace(COPIED_ROWS, (rows) => " ".repeat(rows.length)));
  const ownersOf = <T extends { start: number }>(items: readonly T[]): T[][] => {
    const owned = Array.from({ length: headings.length + 1 }, (): T[] => []);
    let at = 0;
    for (const item of items.toSorted((a, b) => a.start - b.start)) {
      while (at < headings.length && headings[at].start <= item.start) at++;
      owned[at].push(item);
    }
    return owned;
  };
  const changesByOwner = ownersOf(changes.filter(({ start }) => start < wayBack));
  // A file of seeds repeats one statement for each row.
  ownersOf(accesses).forEach((own, at) => {
    const note = (): void => addNote(facts, { accesses: own, changes: changesByOwner[at] }, headings[at - 1]?.start ?? 0, true);
    facts.at(0, sections[at - 1] ?? facts.file, note);
  });
}

export const languages: readonly Language[] = [
  {
    name: "sql",
    family: "sql",
    isReadByPath: true,
    extensions: [".sql"],
    extract: lowerFile,
    policy: {},
    conventions: textConventions,
  },
];
