// What the map says of an application: its main flows, its entry points by resource, and its data model.
import { type Application, type EntryGroup, stagesOf } from "../../retrieve/modules/answer.js";
import { count } from "../../retrieve/text.js";
import type { Place, Section } from "../scene.js";
import { rowOf, section } from "./parts.js";

export function applicationSections({ entry_points: entries, models, flows, ...totals }: Application): Section[] {
  return [
    section(
      "Main flows",
      flows.map((flow) => ({
        text: flow.name,
        // Resources that share their handlers are one flow, under a list of their names.
        place: placeOfEntries(flow.kind, flow.kind === "route" ? flow.name.split(", ")[0] : flow.name),
        marks: [flow.kind],
        detail: stagesOf(flow).join("\n→ "),
      })),
      totals.flows_total,
    ),
    section(
      "Entry points",
      entries.flatMap(({ kind, groups }) =>
        groups.map(({ name, count: amount }) => ({ text: name, place: placeOfEntries(kind, name), aside: count(amount, kind) })),
      ),
      entries.reduce((sum, { groups_total: total }) => sum + total, 0),
    ),
    section(
      "Data model",
      models.map((model) => ({
        ...rowOf(model, model.table !== model.name && model.table),
        ...(model.refers_to.length && { detail: `refers to ${model.refers_to.join(", ")}` }),
      })),
      totals.models_total,
    ),
  ];
}

/** The workspace's own code starts a listener, so the page of entry points does not list it. */
function placeOfEntries(kind: EntryGroup["kind"], name: string): Place {
  return { view: kind === "listener" ? "symbol" : "entries", id: name };
}
