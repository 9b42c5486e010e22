// One folder's figures as a Markdown table, with a column for each program.

const MEGABYTE = 2 ** 20;

const number = (value) => value.toFixed(value >= 100 ? 0 : value >= 10 ? 1 : 2);
const withUnit = (value, unit) => (Number.isFinite(value) ? `${number(value)} ${unit}` : "");
const megabytes = (bytes) => withUnit(bytes / MEGABYTE, "MB");
const pair = (first, second) => (first === undefined ? "" : `${number(first)} / ${number(second)} ms`);

export function renderReport({ name, size, floor, results }) {
  const sourceMegabytes = size.bytes / MEGABYTE;
  const rows = {
    "Cold index": ({ seconds }) => withUnit(seconds, "s"),
    "Cold index, CPU": ({ cpuSeconds }) => withUnit(cpuSeconds, "s"),
    "Cold index, over the floor": ({ seconds }) => withUnit(seconds / floor.seconds, "×"),
    "Cold index, per MB of source": ({ seconds, peakBytes }) =>
      seconds ? `${withUnit(seconds / sourceMegabytes, "s")}, ${megabytes(peakBytes / sourceMegabytes)}` : "",
    "With its packages installed, first time / cached": ({ seconds, withPackages }) =>
      withPackages
        ? Object.values(withPackages)
            .map((own) => withUnit(own / seconds, "×"))
            .join(" / ")
        : "",
    "A second worktree, over a cold index": ({ seconds, worktreeSeconds }) => withUnit(worktreeSeconds / seconds, "×"),
    "Peak memory": ({ peakBytes }) => megabytes(peakBytes),
    "Index size": ({ indexBytes }) => megabytes(indexBytes),
    Handshake: ({ handshakeMs }) => withUnit(handshakeMs, "ms"),
    "Restart to first answer": ({ restartMs }) => withUnit(restartMs, "ms"),
    "Edit to answer, p50 / worst": ({ editMs }) => pair(editMs?.p50, editMs?.worst),
    "Memory while serving": ({ servingBytes }) => megabytes(servingBytes),
    "Memory halfway through the soak, and after": ({ soakBytes = [] }) => soakBytes.map(megabytes).join(", "),
  };
  for (const row of Object.keys(results[0].tools ?? {})) {
    rows[`${row}, p50 / p99`] = ({ tools }) => (tools?.[row]?.error ? "failed" : pair(tools?.[row]?.p50, tools?.[row]?.p99));
  }
  const body = Object.entries(rows).map(([label, cellOf]) => [label, ...results.map(cellOf)]);
  const table = [["", ...results.map((result) => result.name)], ...body.filter((cells) => cells.slice(1).some(Boolean))];
  const widths = table[0].map((_, column) => Math.max(...table.map((cells) => cells[column].length)));
  table.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return [
    `${name}: ${size.files} files, ${megabytes(size.bytes)}, ${size.symbols} symbols, ${size.references} references.`,
    `The floor, parsing alone: ${[withUnit(floor.seconds, "s"), withUnit(floor.cpuSeconds, "s of CPU")].filter(Boolean).join(", ")}.`,
    "",
    ...table.map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`),
    ...results.filter((result) => result.error).map((result) => `\n${result.name} failed: ${result.error}`),
    "",
  ].join("\n");
}
