// The text of a scene: its heading, notes, source and lists.
import type { Place, Row, Scene, Section, Source } from "../scene.js";
import { type Child, element } from "./dom.js";
import { goTo, linkTo } from "./places.js";
import { colourOf } from "./theme.js";

const NOTE_MARKS: Readonly<Record<string, string>> = { stale: "note, code changed since", orphaned: "note, code is gone" };
/** The pages whose id the reader may type. */
const FIELD_LABELS: Partial<Record<Place["view"], string>> = { diff: "Compare with", entries: "Filter" };
const LEAST_MORE_ROWS = 200;

export function panelOf(scene: Scene, place: Place): HTMLElement[] {
  const colours = new Map(scene.nodes.map(({ id, tone }) => [id, colourOf(tone)]));
  const heading = element(
    "div",
    "heading",
    element("div", "kind", scene.kind),
    element("h1", "", scene.title),
    scene.alert && alertOf(scene.alert),
    element("div", "facts", ...scene.facts.map((fact) => element("span", "", fact))),
    scene.doc && !scene.source?.lines.some((line) => line.includes(scene.doc!.split("\n")[0])) && element("p", "doc", scene.doc),
  );
  const notes = (scene.notes ?? []).map(({ text, state, target }) =>
    element(
      "div",
      "note",
      element("span", "mark", NOTE_MARKS[state] ?? "note"),
      state === "orphaned"
        ? element("code", "", linkTo({ view: target?.includes("#") ? "symbol" : "file", id: target ?? "" }, "", target ?? ""))
        : scene.kind.endsWith("file") &&
            target !== scene.title &&
            element("code", "", target?.replace(`${scene.title}#`, "").replace(/~\d+/g, "")),
      element("p", "", text),
    ),
  );
  return [
    heading,
    ...fieldOf(place),
    ...notes,
    ...(scene.source ? [sourceOf(scene.source, place)] : []),
    ...scene.sections.filter(({ total, remark }) => total || remark).map((section) => sectionOf(section, colours, place)),
  ];
}

export function failureOf(message: string, place: Place): HTMLElement[] {
  return [
    element(
      "div",
      "heading",
      element("h1", "", "Nothing to show"),
      alertOf(message),
      linkTo({ view: "map", id: "" }, "back", "Back to the map"),
    ),
    ...fieldOf(place),
  ];
}

function alertOf(message: string): HTMLElement {
  return Object.assign(element("p", "doc", message), { role: "alert" });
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

function sectionOf(
  { title, rows, total, remark, rest }: Section,
  colours: ReadonlyMap<string, string>,
  place: Place,
): HTMLElement {
  return folding(
    title,
    rows.length < total ? `${rows.length} of ${total}` : String(total),
    element("div", "rows", ...rows.map((row) => rowOf(row, colours.get(row.node ?? "")))),
    rows.length < total &&
      linkTo(rest ?? { ...place, rows: Math.max(LEAST_MORE_ROWS, rows.length) + rows.length }, "more", "Show more"),
    remark && element("p", "remark", remark),
  );
}

function sourceOf({ firstLine, lines, startLine, endLine, links }: Source, place: Place): HTMLElement {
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
        Object.assign(linkTo({ view: "symbol", id }, "", text.slice(column - 1, (at = column - 1 + length))), { tabIndex: -1 }),
      );
    }
    const row = element("div", number === place.line ? "line wanted" : "line", ...parts, text.slice(at));
    row.dataset.number = String(number);
    return row;
  });
  const box = Object.assign(element("div", "source", element("div", "", ...rows)), {
    tabIndex: 0,
    role: "group",
    ariaLabel: "Source. The left and right arrows move between its links.",
  });
  box.addEventListener("keydown", (event) => moveAmongLinks(box, event));
  const lastLine = firstLine + lines.length - 1;
  const [hasEarlier, hasLater] = [firstLine > startLine, lines.length > 0 && lastLine < endLine];
  return folding(
    "Source",
    hasEarlier || hasLater ? `lines ${firstLine} to ${lastLine} of ${endLine}` : "",
    hasEarlier && linkTo({ ...place, line: firstLine - 1 }, "more", "Earlier lines"),
    box,
    hasLater && linkTo({ ...place, line: lastLine + 1 }, "more", "Later lines"),
  );
}

/** The source is one stop of the Tab key, or its hundreds of links would stand before the lists. */
function moveAmongLinks(box: HTMLElement, event: KeyboardEvent): void {
  const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const links = [...box.querySelectorAll("a")];
  const at = links.indexOf(event.target as HTMLAnchorElement);
  (at < 0 ? links.find((link) => link.offsetTop >= box.scrollTop) : links[at + step])?.focus();
}

function fieldOf({ view, id }: Place): HTMLElement[] {
  if (!FIELD_LABELS[view]) return [];
  const input = Object.assign(element("input", ""), { value: id || (view === "diff" ? "HEAD" : ""), spellcheck: false });
  input.addEventListener("change", () => goTo({ view, id: input.value.trim() }));
  return [element("label", "field", FIELD_LABELS[view], input)];
}
