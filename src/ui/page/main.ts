// Shows the place that the address names, and shows it again whenever the workspace changes.
import type { Place, Scene, State } from "../scene.js";
import { byId } from "./dom.js";
import { Drawing } from "./drawing.js";
import { failureOf, panelOf } from "./panel.js";
import { ask, currentPlace, explain, linkTo, Refusal } from "./places.js";
import { connectSearch } from "./search.js";

const POLL_MS = 1000;
const ZOOM_STEP = 1.3;

const drawing = new Drawing(byId("drawing"));
const panel = byId("panel");
let state: State | undefined;
let loading: AbortController | undefined;
/** What is on the screen, so that an edit elsewhere disturbs nothing. */
let shown = { fragment: "", content: "" };

async function load(): Promise<void> {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  const place = currentPlace();
  const isRefresh = shown.content !== "" && shown.fragment === location.hash;
  document.body.ariaBusy = String(!isRefresh);
  const answer = await ask<Scene>(place, signal).catch(explain);
  if (signal.aborted) return;
  const content = JSON.stringify(answer);
  if (!isRefresh || content !== shown.content) show(answer, place, isRefresh);
  shown = { fragment: location.hash, content };
  document.body.ariaBusy = "false";
}

function show(answer: Scene | string, place: Place, isRefresh: boolean): void {
  const scene = typeof answer === "string" ? undefined : answer;
  const workspace = state?.workspace ?? "workspace";
  document.title = `${scene?.title ?? workspace} · graphrag`;
  byId("map-tab").ariaCurrent = String(place.view !== "diff");
  byId("diff-tab").ariaCurrent = String(place.view === "diff");
  byId("crumbs").replaceChildren(
    linkTo({ view: "map", id: "" }, "", workspace),
    ...(scene?.crumbs ?? []).map((crumb) => linkTo(crumb.place!, "", crumb.text)),
  );
  byId("caption").textContent = scene?.caption ?? "";
  panel.classList.toggle("wide", Boolean(scene?.source));
  fillPanel(typeof answer === "string" ? failureOf(answer, place) : panelOf(answer, place), isRefresh);
  drawing.show(scene ?? { nodes: [], edges: [] }, isRefresh);
}

/** A refresh keeps what the reader has folded and where they have scrolled to. */
function fillPanel(children: HTMLElement[], isRefresh: boolean): void {
  const sourceBox = (): HTMLElement | null => panel.querySelector(".source");
  const [top, sourceTop] = [panel.scrollTop, sourceBox()?.scrollTop ?? 0];
  const folded = new Set([...panel.querySelectorAll<HTMLElement>("details:not([open])")].map(({ dataset }) => dataset.title));
  panel.replaceChildren(...children);
  if (isRefresh) for (const details of panel.querySelectorAll("details")) details.open = !folded.has(details.dataset.title);
  panel.scrollTop = isRefresh ? top : 0;
  const [box, wanted] = [sourceBox(), panel.querySelector<HTMLElement>(".wanted")];
  if (box) box.scrollTop = isRefresh ? sourceTop : (wanted?.offsetTop ?? 0) - box.clientHeight / 3;
}

async function follow(): Promise<void> {
  const indicator = byId("state");
  try {
    const before = state;
    state = await ask<State>({ view: "state" });
    if (state.stamp !== before?.stamp || indicator.className === "offline") void load();
    Object.assign(indicator, { className: "live", textContent: "following edits", title: "" });
  } catch (error) {
    const isWaiting = error instanceof Refusal;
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
// A commit changes the diff and no file.
addEventListener("focus", () => currentPlace().view === "diff" && load());
void follow();
