// The search box: hits while typing, chosen by mouse or by arrow keys. Enter without a choice opens them all.
import type { Scene } from "../scene.js";
import { element } from "./dom.js";
import { rowOf } from "./panel.js";
import { ask, explain, goTo } from "./places.js";

const TYPING_PAUSE_MS = 120;
const HITS_SHOWN = 10;

export function connectSearch(input: HTMLInputElement, list: HTMLElement): void {
  let asking: AbortController | undefined;
  let timer: number | undefined;
  let chosen = -1;

  const show = (rows: readonly HTMLElement[]): void => {
    clearTimeout(timer);
    asking?.abort();
    chosen = -1;
    list.replaceChildren(...rows);
    list.hidden = !rows.length;
    input.ariaExpanded = String(!list.hidden);
  };
  const search = async (): Promise<void> => {
    const id = input.value.trim();
    if (!id) return show([]);
    const { signal } = (asking = new AbortController());
    try {
      const { sections } = await ask<Scene>({ view: "search", id }, signal);
      const rows = sections[0].rows.slice(0, HITS_SHOWN).map((row) => Object.assign(rowOf(row), { role: "option" }));
      show(rows.length ? rows : [element("p", "remark", "Nothing was found.")]);
    } catch (error) {
      if (!signal.aborted) show([element("p", "remark", explain(error))]);
    }
  };
  const searchSoon = (): void => {
    clearTimeout(timer);
    asking?.abort();
    timer = setTimeout(search, TYPING_PAUSE_MS);
  };

  input.addEventListener("input", searchSoon);
  input.addEventListener("focus", searchSoon);
  input.addEventListener("blur", () => show([]));
  // Pressing on a hit must not take the focus, or the list would close before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => input.blur());
  input.addEventListener("keydown", (event) => {
    const hits = [...list.querySelectorAll("a")];
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      chosen = Math.max(-1, Math.min(hits.length - 1, chosen + (event.key === "ArrowDown" ? 1 : -1)));
      hits.forEach((hit, index) => (hit.ariaSelected = String(index === chosen)));
    } else if (event.key === "Enter" && hits[chosen]) hits[chosen].click();
    else if (event.key === "Enter" && input.value.trim()) goTo({ view: "search", id: input.value.trim() });
    if (event.key === "Enter" || event.key === "Escape") input.blur();
  });
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}
