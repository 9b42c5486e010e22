// Turns a Jupyter notebook into the Python module that its cells make, as it is read. So neither the index nor any answer can
// hold an output. Each line of a cell stands on the line that it has in the file. https://nbformat.readthedocs.io/
import { type JSONPath, visit } from "jsonc-parser";
import { withoutMagics } from "./notebook-magics.js";

interface Cell {
  type?: string;
  /** `line` counts from 0. */
  readonly parts: { readonly line: number; readonly text: string }[];
}

/** No Python, so that `status` names the line. */
const BROKEN = "?? The notebook is not valid JSON from here on";

export const isNotebook = (file: string): boolean => file.slice(-6).toLowerCase() === ".ipynb";

export function moduleOfNotebook(json: string): string {
  const { cells, isPython, brokenLine } = readCells(json);
  const lines: string[] = [];
  const put = (line: number, text: string): void => {
    while (lines.length < line) lines.push("");
    lines.push(text);
  };
  for (const { type, parts } of cells) {
    const written = linesOf(parts);
    const texts = written.map(({ text }) => text);
    const code = type === "code" && isPython ? withoutMagics(texts) : texts.map(asComment);
    code.forEach((text, index) => put(written[index].line, text));
  }
  if (brokenLine !== undefined) put(brokenLine, BROKEN);
  return `${lines.join("\n")}\n`;
}

/** A picture that is pasted into prose is data too. */
const asComment = (text: string): string => `# ${text.replace(/;base64,[\w+/=]+/g, "")}`.trimEnd();

/** A part is usually one line, and may be any stretch of the cell. */
function linesOf(parts: Cell["parts"]): { line: number; text: string }[] {
  const lines: { line: number; text: string }[] = [];
  let isOpen = false;
  for (const { line, text } of parts) {
    const pieces = text.split(/\r\n?|\n/);
    if (isOpen) lines[lines.length - 1].text += pieces.shift();
    for (const piece of pieces) lines.push({ line, text: piece });
    isOpen = lines[lines.length - 1].text !== "";
    if (!isOpen) lines.pop();
  }
  return lines;
}

function readCells(json: string): { cells: Iterable<Cell>; isPython: boolean; brokenLine?: number } {
  const cells = new Map<string, Cell>();
  let isPython = true;
  let brokenLine: number | undefined;
  const onText = (text: string, line: number, whole: JSONPath): void => {
    // Version 3 keeps cells in worksheets, and calls their code `input`.
    const [top, index, key] = whole[0] === "worksheets" ? whole.slice(2) : whole;
    if (top === "metadata" && /^(?:kernelspec\.language|language_info\.name)$/.test(`${index}.${key}`))
      isPython = /python|sage/i.test(text);
    if (top !== "cells" || (key !== "cell_type" && key !== "source" && key !== "input")) return;
    const id = `${whole[1]} ${index}`;
    if (!cells.has(id)) cells.set(id, { parts: [] });
    if (key === "cell_type") cells.get(id)!.type = text;
    else cells.get(id)!.parts.push({ line, text });
  };
  visit(
    json,
    {
      // After a mistake there is no telling code from output.
      onLiteralValue(value, _offset, _length, line, _column, pathOf) {
        if (brokenLine === undefined && typeof value === "string") onText(value, line, pathOf());
      },
      onError: (_error, _offset, _length, line) => void (brokenLine ??= line),
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );
  return { cells: cells.values(), isPython, brokenLine };
}
