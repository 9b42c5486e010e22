// Rewrites what IPython adds to Python, line for line: magics, shell commands and requests for help.
// https://ipython.readthedocs.io/en/stable/interactive/magics.html

/** The magics that run the rest of their line, or of their cell, as Python. */
const RUNS_CODE = /^%{1,2}(?:time|timeit|prun|capture|debug|memit|lprun|snakeviz|px|python3?)(?:\s|$)/;
const OPTIONS = /^(?:\s*(?:-[nrplsTDf]\s*[\w./]+|--?[a-zA-Z][\w-]*)(?=\s))*\s*/;
const ASSIGNED = /^([\w.,\s()[\]*]+=\s*)([!%].*)/s;
const HELP = /^(?:\?|[\w.*[\]]+\?{1,2}\s*$)/;
/** The magics that IPython also takes without their sign, where Python could not mean the line. */
const AUTOMAGIC =
  /^(?:(?:pip|conda|cd|ls|cat|mkdir|rm|cp|mv|run|load_ext|matplotlib) +(?!(?:if|in|is|and|or|not|for)\b)(?:-?[\w~"']|[./]\S))/;
const TOKEN = /\\.?|"""|'''|["'#()[\]{}]/g;

export function withoutMagics(written: readonly string[]): string[] {
  const first = written.find((line) => line.trim()) ?? "";
  // IPython takes the first line's indentation off the whole cell.
  const margin = /^[ \t]*/.exec(first)![0];
  const lines = written.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line));
  const opening = lines.find((line) => line.trim() && !line.startsWith("#")) ?? "";
  if (opening.startsWith("%%") && !RUNS_CODE.test(opening)) return lines.map((line) => `# ${line}`);
  const reader = new StatementReader();
  let isInCommand = false;
  return lines.map((line) => {
    const content = line.trimStart();
    const indent = line.slice(0, line.length - content.length);
    const code = isInCommand ? `# ${content}` : reader.isBetweenStatements ? asPython(content, indent !== "") : content;
    isInCommand = code !== content && content.endsWith("\\") && code.includes("# ");
    reader.read(code);
    return indent + code;
  });
}

function asPython(line: string, isInBlock: boolean): string {
  const [, target = "", command = line] = ASSIGNED.exec(line) ?? [];
  if (!/^[!%]/.test(command) && !HELP.test(command) && !AUTOMAGIC.test(command)) return line;
  const rest = command.replace(/^\S+/, "").replace(OPTIONS, "");
  if (RUNS_CODE.test(command) && !command.startsWith("%%") && rest) return target + rest;
  // The script's names become the notebook's.
  const script = /^%?run\s/.test(command) ? /^["']?(?:\.{1,2}\/)*((?:[A-Za-z_]\w*\/)*[A-Za-z_]\w*)\.py\b/.exec(rest) : null;
  const code = target ? `${target}None` : script ? `from ${script[1].replaceAll("/", ".")} import *` : isInBlock ? "pass" : "";
  return `${code}  # ${command}`.trimStart();
}

/** A `%` or a `!` at the start of a line is an operator, or text, while a bracket or a string is open. */
class StatementReader {
  private depth: number = 0;
  private quote: string = "";
  private isContinued: boolean = false;

  get isBetweenStatements(): boolean {
    return this.depth <= 0 && !this.quote && !this.isContinued;
  }

  read(line: string): void {
    this.isContinued = false;
    for (const [token] of line.matchAll(TOKEN)) {
      if (token[0] === "\\") this.isContinued = token.length === 1;
      else if (this.quote) this.quote = token.startsWith(this.quote) ? "" : this.quote;
      else if (token === "#") break;
      else if (/["']/.test(token)) this.quote = token;
      else this.depth += "([{".includes(token) ? 1 : -1;
    }
    if (this.quote.length === 1 && !this.isContinued) this.quote = "";
  }
}
