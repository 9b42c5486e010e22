// Extracts assembly, line by line: what it exports, its labels, and the symbols that it calls or names. The dialects
// (GNU as, NASM, MASM) differ too much for one grammar, and agree on this much.
import type { Draft, FactsBuilder } from "../../../facts/builder.js";
import { Flag } from "../../../facts/facts.js";
import { type Configuration, surroundingsOf } from "../build/surroundings.js";
import { CLOSES_ASSEMBLY_SYMBOL, OPENS_ASSEMBLY_SYMBOL } from "../ecosystems.js";
import { Branches } from "../prepare/branches.js";
import { directivesOf } from "../prepare/tokens.js";
import { Outside } from "./outside.js";
import { docAround } from "./source.js";

const NAME = String.raw`[A-Za-z_][\w$.]*`;
/** Comments, strings and preprocessor lines. `;` and `@` start a comment in some dialects only, and so need a space after. */
const NOT_CODE = /\/\*[^]*?\*\/|\/\/.*|"(?:\\.|[^"\\\n])*"|^[ \t]*#(?:.*\\\n)*.*|(?<=^|\s)(?:[#@]\s|;).*/gm;
const OPENS = new RegExp(String.raw`^\s*(${OPENS_ASSEMBLY_SYMBOL.source})\s*\(\s*(${NAME})`, "d");
const CLOSES = new RegExp(String.raw`^\s*(?:(?:${CLOSES_ASSEMBLY_SYMBOL.source})\s*\(|\.size\b|\.endfunc\b|\w+\s+endp\b)`, "i");
const EXPORTS = /^\s*(?:\.globa?l|\.weak|global|public|export)\s+([^\n(]+)/i;
const LABEL = new RegExp(String.raw`^\s*(${NAME})(?::|\s+proc\b)`, "di");
const INSTRUCTION = /^\s*(?:\d+:\s*)?([.\w]+)(.*)$/d;
const CALLS = /^(?:call[lqw]?|bl|blx|jal|jsr|bsr|brasl|bal|tail|invoke|rcall)$/i;
const JUMPS = /^(?:jmp[lq]?|b|j|bra|jg|jx|rjmp)$/i;
const DATA = /^\.?(?:quad|long|word|xword|dword|byte|short|zero|space|skip|fill|ascii|asciz|string|d[bwdq]|res[bwdq])$/i;
const OPERAND = new RegExp(String.raw`(?<![\w%.\\@:$]|\.L)\$?(${NAME})`, "dg");
/** Registers and the words of operands, of the common processors. */
const NO_SYMBOL =
  /^(?:[a-z]{1,3}\d+[a-z]?(?:\.\w+)?|[er]?(?:[a-d][xlh]|[sd]il?|[sbi]pl?)|lr|pc|fp|ra|gp|tp|zero|[xw]zr|lsl|lsr|asr|ror|[su]xt\w|(?:[dq]|[xyz]mm)?word|byte|ptr|near|far|short|rel|wrt|offset|eq|ne|l[oste]|h[is]|g[te]|[cdefgs]s)$/i;

export function extractAssembly(facts: FactsBuilder, configuration: Configuration): void {
  const comments: number[] = [];
  const code = facts.text.replace(NOT_CODE, (text: string, offset: number) => {
    if (/^(?:\/[*/]|;)/.test(text)) comments.push(offset, offset + text.length);
    return text.replace(/[^\n]/g, " ");
  });
  const branches = new Branches(facts.text, directivesOf(facts.text), surroundingsOf(configuration, false, false));
  const outside = new Outside(facts, branches, comments, configuration, false);
  const lines = code.split("\n");
  const exported = new Set(
    lines.flatMap(
      (line) =>
        EXPORTS.exec(line)?.[1]
          .split(",")
          .map((name) => name.split(":")[0].trim()) ?? [],
    ),
  );
  const labels = new Set(lines.flatMap((line) => LABEL.exec(line)?.[1] ?? []));
  const called = new Set([...code.matchAll(/\b(?:call[lq]?|bl|jal|jsr)\s+(?:[$\w]+,\s*)?(\w+)/gi)].map((match) => match[1]));
  const typed = new Set([...code.matchAll(/\.type\s+(\w+)/g)].map((match) => match[1]));
  const isSymbol = (label: string): boolean => exported.has(label) || called.has(label) || typed.has(label);
  let current: Draft | undefined;
  let isEmpty = false;
  let start = 0;
  for (const whole of lines) {
    const end = start + whole.length;
    outside.catchUp(start);
    const opened = OPENS.exec(whole);
    const label = opened ? null : LABEL.exec(whole);
    const name = opened?.[2] ?? label?.[1];
    if (name && (opened || isSymbol(name) || /proc$/i.test(label![0]))) {
      const offset = start + (opened?.indices![2][0] ?? label!.indices![1][0]);
      const isPublic = opened ? !opened[1].includes("LOCAL") : exported.has(name) || /proc$/i.test(label![0]);
      const first = start + whole.search(/\S/);
      current = facts.declare(opened?.[1].includes("DATA") ? "variable" : "function", name, offset, {
        flags: (isPublic ? Flag.exported : Flag.fileLocal) | outside.flagsAt(offset),
        start: first,
        end,
        signature: opened ? whole : label![0],
        doc: docAround(facts.text, comments, first, end),
      });
      isEmpty = true;
    }
    const skipped = label?.[0].length ?? 0;
    const instruction = opened || EXPORTS.test(whole) ? null : INSTRUCTION.exec(whole.slice(skipped));
    if (current && instruction && !/^\.(?:type|section|text|data|p2align|b?align)$/.test(instruction[1])) current.end = end;
    if (CLOSES.test(whole)) current = undefined;
    else if (instruction) {
      if (current && isEmpty && DATA.test(instruction[1])) current.kind = "variable";
      isEmpty &&= instruction[1].startsWith(".") && !DATA.test(instruction[1]);
      facts.owning(current ?? facts.file, () =>
        lowerInstruction(facts, instruction, start + skipped, (word) => labels.has(word) && !isSymbol(word)),
      );
    }
    start = end + 1;
  }
  outside.catchUp(Infinity);
}

function lowerInstruction(
  facts: FactsBuilder,
  instruction: RegExpExecArray,
  start: number,
  isLocalLabel: (name: string) => boolean,
): void {
  const [, mnemonic, operands] = instruction;
  if (mnemonic.startsWith(".") ? !DATA.test(mnemonic) : /^(?:section|segment|extern|extrn|bits|default|align)$/i.test(mnemonic))
    return;
  if (operands.startsWith("(")) facts.call(facts.name(mnemonic, start + instruction.indices![1][0]));
  // A jump to another symbol is a tail call.
  let isCall = (CALLS.test(mnemonic) || JUMPS.test(mnemonic)) && !/[*[]/.test(operands);
  for (const match of operands.matchAll(OPERAND)) {
    const name = match[1];
    if (NO_SYMBOL.test(name) || isLocalLabel(name)) continue;
    const node = facts.name(name, start + instruction.indices![2][0] + match.indices![1][0]);
    const isWrapper = operands[match.indices![1][1]] === "(" && name === name.toUpperCase();
    if (isCall || isWrapper) facts.call(node);
    isCall &&= isWrapper;
  }
}
