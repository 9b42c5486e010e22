// Shows the place that the address names, and shows it again whenever the workspace changes.
import type { Place, Scene, State } from "../scene.js";
import { byId } from "./dom.js";
import { Drawing } from "./drawing.js";
import { failureOf, panelOf } from "./panel.js";
import { ask, currentPlace, explain, linkTo, Refusal } from "./places.js";
import { historyEntry, remember, restore, scrollToWanted } from "./reading.js";
import { connectSearch } from "./search.js";

const POLL_MS = 1000;
const ZOOM_STEP = 1.3;

const drawing = new Drawing(byId("drawing"));
const panel = byId("panel");
let state: State | undefined;
let loading: AbortController | undefined;
/** What is on the screen, so that an edit elsewhere disturbs nothing. */
let shown = { page: "", entry: "", content: "" };
/** Set when the server did not answer, so that the page is asked for again as soon as it does. */
let isBehind = false;

async function load(): Promise<void> {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  const place = currentPlace();
  // Longer lists leave it the same page.
  const page = JSON.stringify({ ...place, rows: undefined });
  const entry = historyEntry();
  const isRefresh = shown.page === page;
  document.body.ariaBusy = String(!isRefresh);
  isBehind = false;
  const answer = await ask<Scene>(place, signal).catch((error) => {
    isBehind ||= !signal.aborted && !(error instanceof Refusal);
    return explain(error);
  });
  if (signal.aborted) return;
  const content = JSON.stringify(answer);
  if (!isRefresh || content !== shown.content) {
    remember(shown.entry, panel);
    show(answer, place, isRefresh);
    if (!restore(isRefresh ? shown.entry : entry, panel)) scrollToWanted(panel);
  }
  shown = { page, entry, content };
  document.body.ariaBusy = "false";
}

function show(answer: Scene | string, place: Place, isRefresh: boolean): void {
  const scene = typeof answer === "string" ? undefined : answer;
  const workspace = state?.workspace ?? "workspace";
  document.title = `${scene?.title ?? workspace} · graphrag`;
  const tab = place.view === "diff" ? "diff" : place.view === "entries" || place.view === "flow" ? "entries" : "map";
  for (const name of ["map", "entries", "diff"]) byId(`${name}-tab`).ariaCurrent = String(name === tab);
  byId("crumbs").replaceChildren(
    linkTo({ view: "map", id: "" }, "", workspace),
    ...(scene?.crumbs ?? []).map((crumb) => linkTo(crumb.place!, "", crumb.text)),
  );
  byId("caption").textContent = scene?.caption ?? "";
  panel.classList.toggle("wide", Boolean(scene?.source));
  panel.replaceChildren(...(typeof answer === "string" ? failureOf(answer, place) : panelOf(answer, place)));
  drawing.show(scene ?? { nodes: [], edges: [] }, isRefresh);
}

async function follow(): Promise<void> {
  const indicator = byId("state");
  try {
    const before = state;
    const { view, id } = currentPlace();
    // A commit changes the diff and no file.
    state = await ask<State>({ view: "state", id: view === "diff" ? id || "HEAD" : "" });
    if (state.stamp !== before?.stamp || isBehind) void load();
    Object.assign(indicator, { className: "live", textContent: "following edits", title: "" });
  } catch (error) {
    const isWaiting = error instanceof Refusal;
    isBehind ||= !isWaiting;
    Object.assign(indicator, {
      className: isWaiting ? "" : "offline",
      textContent: isWaiting ? "waiting" : "offline",
      title: explain(error),
    });
    if (!state) byId("caption").textContent = explain(error);
  }
  // An animation frame comes only while the page can be seen.
  setTimeout(() => requestAnimationFrame(follow), POLL_MS);
}

for (const type of ["mouseover", "mouseleave", "focusin"])
  panel.addEventListener(type, ({ target }) =>
    drawing.highlight((target as HTMLElement).closest<HTMLElement>(".row")?.dataset.node),
  );
byId("zoom-in").addEventListener("click", () => drawing.zoomBy(ZOOM_STEP));
byId("zoom-out").addEventListener("click", () => drawing.zoomBy(1 / ZOOM_STEP));
byId("zoom-fit").addEventListener("click", () => drawing.fit());
connectSearch(byId("query"), byId("hits"));
addEventListener("hashchange", load);
addEventListener("pagehide", () => remember(shown.entry, panel));
void follow();
