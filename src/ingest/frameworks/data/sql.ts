// SQL in files and in the texts of any language, as `languages/sql` has read it.
import { LANGUAGES } from "../../languages/registry.js";
import { NOTE, notesIn } from "../../languages/sql/notes.js";
import { changeSchema } from "../core/data.js";
import type { Framework } from "../core/framework.js";

/** What Rails, dbmate and others dump the whole schema to. */
const SNAPSHOT = /(?:^|\/)(?:structure|schema|\w+-schema)\.sql$/;

export const sql: Framework = {
  name: "sql",
  families: [...new Set(LANGUAGES.flatMap(({ family, hasNoCode }) => (hasNoCode ? [] : family)))],
  signs: [NOTE],
  file(unit, out) {
    const isSnapshot = SNAPSHOT.test(unit.path) || undefined;
    for (const { note, node } of notesIn(unit)) {
      const from = unit.owningSymbol(node);
      const at = (line: number, column: number, body: () => void): void =>
        out.on({ ...out.current, place: { line, column, from } }, body);
      for (const { line, column, endLine, ...change } of note.changes)
        at(line, column, () => changeSchema(out, change, { endLine, isSnapshot }));
      for (const { line, column, ...access } of note.accesses) at(line, column, () => out.add({ kind: "query", ...access }));
    }
  },
};
