// Tests of the rules for tables, models and queries.
import { joined } from "./wiring.js";

/**
 * `tables` has each table's columns, as `id total`, and `maps` the table or column of each model and field. `reads` and `writes`
 * have what each symbol's queries name, as `orders orders.total`, with `?` behind what is inferred. Names are sorted.
 */
export async function dataIn(marked) {
  const { linked, localId } = await joined(marked);
  const found = { tables: {}, maps: {}, reads: {}, writes: {} };
  const add = (sort, key, ...names) => (found[sort][key] = [...(found[sort][key] ?? []), ...names]);
  for (const [path, { stored, links }] of linked) {
    for (const { kind, name, localId: id } of stored) {
      if (kind === "table") add("tables", name);
      else add("tables", id.split(".")[0], name);
    }
    for (const { kind, from, label, confidence } of links.filter(
      (link) => link.kind in found && /^(table|column) /.test(link.label),
    ))
      add(kind, localId(path, from) || path, label.replace(/^\w+ /, "") + (confidence === "exact" ? "" : "?"));
  }
  for (const sort of Object.values(found))
    for (const key of Object.keys(sort)) sort[key] = [...new Set(sort[key])].sort().join(" ");
  return found;
}
