// What the reader has folded and where they have scrolled to, kept for each entry of the history, so that Back returns there.

interface Reading {
  readonly folded: readonly string[];
  /** By the title of the section that scrolls. The panel itself has none. */
  readonly tops: Readonly<Record<string, number>>;
}

/** Names the present entry of the history. */
export function historyEntry(): string {
  if (typeof history.state !== "string") history.replaceState(crypto.randomUUID(), "");
  return history.state;
}

function boxesOf(panel: HTMLElement): [title: string, box: HTMLElement][] {
  const boxes = [panel, ...panel.querySelectorAll<HTMLElement>(".source, .rows")];
  return boxes.map((box) => [box.closest("details")?.dataset.title ?? "", box]);
}

export function remember(entry: string, panel: HTMLElement): void {
  const reading: Reading = {
    folded: [...panel.querySelectorAll<HTMLElement>("details:not([open])")].map(({ dataset }) => dataset.title!),
    tops: Object.fromEntries(boxesOf(panel).map(([title, box]) => [title, box.scrollTop])),
  };
  // An error in the place of the page says nothing of where its reader was.
  if (panel.querySelector("details")) sessionStorage.setItem(entry, JSON.stringify(reading));
}

/** False for an entry that has not been read before. */
export function restore(entry: string, panel: HTMLElement): boolean {
  const reading: Reading | null = JSON.parse(sessionStorage.getItem(entry) ?? "null");
  if (!reading) return false;
  for (const details of panel.querySelectorAll("details")) details.open = !reading.folded.includes(details.dataset.title!);
  for (const [title, box] of boxesOf(panel)) box.scrollTop = reading.tops[title] ?? 0;
  return true;
}

export function scrollToWanted(panel: HTMLElement): void {
  panel.scrollTop = 0;
  const [box, wanted] = [panel.querySelector(".source"), panel.querySelector<HTMLElement>(".wanted")];
  if (box) box.scrollTop = (wanted?.offsetTop ?? 0) - box.clientHeight / 3;
}
