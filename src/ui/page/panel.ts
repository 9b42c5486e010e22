// The text of a scene: its heading, notes, source and lists.
import type { Place, Row, Scene, Section, Source } from "../scene.js";
import { type Child, element } from "./dom.js";
import { goTo, linkTo } from "./places.js";
import { colourOf } from "./theme.js";

export function panelOf(scene: Scene, place: Place): HTMLElement[] {
  const colours = new Map(scene.nodes.map(({ id, tone }) => [id, colourOf(tone)]));
  const heading = element(
    "div",
    "heading",
    element("div", "kind", scene.kind),
    element("h1", "", scene.title),
    element("div", "facts", ...scene.facts.map((fact) => element("span", "", fact))),
    scene.doc && !scene.source?.lines.some((line) => line.includes(scene.doc!.split("\n")[0])) && element("p", "doc", scene.doc),
  );
  const notes = (scene.notes ?? []).map(({ text, state, target }) =>
    element(
      "div",
      "note",
      element("span", "mark", state === "stale" ? "note, code changed since" : "note"),
      scene.kind.endsWith("file") && target !== scene.title && element("code", "", target?.replace(`${scene.title}#`, "")),
      element("p", "", text),
    ),
  );
  return [
    heading,
    ...(place.view === "diff" ? [revisionField(place.id)] : []),
    ...notes,
    ...(scene.source ? [sourceOf(scene.source, place.line)] : []),
    ...scene.sections.filter(({ total, remark }) => total || remark).map((section) => sectionOf(section, colours)),
  ];
}

export function failureOf(message: string, place: Place): HTMLElement[] {
  const text = element("p", "doc", message);
  text.role = "alert";
  return [
    element(
      "div",
      "heading",
      element("h1", "", "Nothing to show"),
      text,
      linkTo({ view: "map", id: "" }, "back", "Back to the map"),
    ),
    ...(place.view === "diff" ? [revisionField(place.id)] : []),
  ];
}

export function rowOf(row: Row, colour?: string): HTMLElement {
  const dot = element("span", "dot");
  dot.style.background = colour ?? "";
  const marks = (row.marks ?? []).map((mark) => element("span", "mark", mark));
  const children = [
    element("span", "first", colour && dot, element("span", "name", row.text), ...marks, element("span", "aside", row.aside)),
    row.detail && element("span", "detail", row.detail),
  ];
  const made = row.place ? linkTo(row.place, "row", ...children) : element("div", "row", ...children);
  made.title = [row.text, row.aside, row.detail].filter(Boolean).join("\n");
  if (row.node) made.dataset.node = row.node;
  if (row.depth) made.style.setProperty("--depth", String(row.depth));
  return made;
}

function folding(title: string, amount: string, ...children: Child[]): HTMLElement {
  const made = element("details", "", element("summary", "", title, element("span", "amount", amount)), ...children);
  made.open = true;
  made.dataset.title = title;
  return made;
}

function sectionOf({ title, rows, total, remark }: Section, colours: ReadonlyMap<string, string>): HTMLElement {
  return folding(
    title,
    rows.length < total ? `${rows.length} of ${total}` : String(total),
    element("div", "rows", ...rows.map((row) => rowOf(row, colours.get(row.node ?? "")))),
    remark && element("p", "remark", remark),
  );
}

function sourceOf({ firstLine, lines, totalLines, links }: Source, wantedLine: number | undefined): HTMLElement {
  let next = 0;
  const rows = lines.map((text, index) => {
    const number = firstLine + index;
    const parts: Child[] = [];
    let at = 0;
    for (; links[next]?.line <= number; next++) {
      const { line, column, length, id } = links[next];
      if (line < number || column <= at) continue;
      parts.push(
        text.slice(at, column - 1),
        linkTo({ view: "symbol", id }, "", text.slice(column - 1, (at = column - 1 + length))),
      );
    }
    const row = element("div", number === wantedLine ? "line wanted" : "line", ...parts, text.slice(at));
    row.dataset.number = String(number);
    return row;
  });
  const amount = lines.length < totalLines ? `${lines.length} of ${totalLines} lines` : "";
  return folding("Source", amount, element("div", "source", element("div", "", ...rows)));
}

function revisionField(revision: string): HTMLElement {
  const input = Object.assign(element("input", ""), { value: revision || "HEAD", spellcheck: false });
  input.addEventListener("change", () => goTo({ view: "diff", id: input.value.trim() }));
  return element("label", "revision", "Compare with", input);
}
