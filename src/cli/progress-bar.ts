// One line on stderr that shows how far indexing has come. It is drawn only on a terminal.
import { describeProgress } from "../workspace/progress.js";
import type { Progress } from "../retrieve/view.js";

const BAR_CELLS = 24;
const REDRAW_MS = 80;
const ERASE_LINE = "\r\x1b[K";

let drawnAt: number | undefined;

export function drawProgress(progress: Progress): void {
  if (!process.stderr.isTTY || (drawnAt !== undefined && performance.now() - drawnAt < REDRAW_MS)) return;
  drawnAt = performance.now();
  const filled = progress.total ? Math.round(BAR_CELLS * Math.min(1, progress.done / progress.total)) : 0;
  const line = `[${"#".repeat(filled).padEnd(BAR_CELLS, "-")}] ${describeProgress(progress)}`;
  process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

export function clearProgress(): void {
  if (drawnAt !== undefined) process.stderr.write(ERASE_LINE);
  drawnAt = undefined;
}
