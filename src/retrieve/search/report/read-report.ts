// Takes a bug report apart: title, prose, sample code, logs, frames and messages. Versions and a form's own text are dropped.
import { type Frame, frameIn } from "./frames.js";

export const PARTS = ["title", "prose", "code", "log"] as const;
export type Part = (typeof PARTS)[number];

export interface ReportLine {
  readonly part: Part;
  readonly text: string;
}

export interface Report {
  readonly title: string;
  /** The title is the first. */
  readonly lines: readonly ReportLine[];
  /** Of each trace, the innermost first. The trace that was printed first comes first, since the others most often wrap it. */
  readonly traces: readonly (readonly Frame[])[];
  /** What a program may have printed: errors, warnings and quotations. */
  readonly messages: readonly string[];
}

const MAX_CHARACTERS = 100_000;
const MAX_LINE_LENGTH = 600;
const MAX_TITLE_LENGTH = 200;
/** A text is a report from this many words, or from fewer if it has several lines. */
const LEAST_WORDS = 60;
const LEAST_WORDS_IN_LINES = 12;
const MOST_TITLE_WORDS = 16;

const FENCE = /^\s*(?:```|~~~|\{\{\{|\}\}\})[^`]*$/;
const HEADING = /^\s*(?:#{1,6} +(.*)|\*\*([^*]+)\*\*:?\s*)$/;
const ABOUT_THE_MACHINE =
  /^\W*(?:\w+ ){0,2}(?:versions?|environment|system|platform|os|checklist|installation)\b(?:\W+\w+){0,2}\W*$/i;
const FORM_HEADING =
  /^\W*(?:description|describe|summary|(?:steps|code|how) ?(?:\/code |for |to )|to reproduce|reproduc|expected|actual|current|observed|additional|bug|problem|what (?:did|happened|is)|is your feature|proposed|context|screenshots?|no response)/i;
const CHECKBOX = /^\s*[-*] \[[ xX]\]/;
const VERSION = /(?<![\w.])v?\d+\.\d+[\w.+-]*/g;
const ADDRESS = /\bhttps?:\/\/[^\s)>\]"']+/g;
/** A link to a file of a repository, or to a name in a manual. */
const TELLING_ADDRESS = /\/(?:blob|blame|tree)\/[^/]+\/(.+)$|#(\w+(?:\.\w+)+)$/;
const TITLE_TAG = /^\W*(?:\[[\w ]{1,20}\]:?|(?:bug|fix|feat|feature(?: request)?|enh|issue|title)!?:)\s*|^#+ /i;
const ERROR = /(?:^|[\s.:])(?:\w*(?:Error|Exception|Warning)|error|ERROR|panic|fatal|warning)(?:\[\w+\])?: +(\S.*)$/;
const QUOTED = /"([^"]{12,})"|\u201c([^\u201d]{12,})\u201d|(?<!\w)'([^']{12,})'(?!\w)/g;
const TRACE_START = /Traceback \(|^\s*Caused by\b|^goroutine \d/;
const PROMPT = /^\s*(?:>>>|\.\.\.:?|\$|%|In \[\d+\]:|irb\S*>)\s/;
const STATEMENT =
  /^[+-]?\s*(?:(?:from \S+ )?import \S+(?:$|[,;]| as | from )|(?:class|def|fn|func|function|struct|impl|interface) [\w.]+\s*(?:[(:{<]|$)|(?:(?:const|let|var|val|final|mut|\w+) )?[\w$@.[\]'", ]{1,60}\s?[:+]?= ?\S|[\w$.:>-]+\((?:.*[(),;])?\s*$|@\w|return\b|assert\b|[)\]}])|[;{]\s*$/;
/** What a test runner rules its output with, and the head of a diff. */
const BANNER = /^\s*(?:={4}|_{4}|-{4}|(?:\+\+\+|---) \S+\/|@@ -\d|index \w+\.\.\w+)/;
const COMMENT = /(?:^|\s)(?:#|\/\/) /;
const PLAIN_WORD = /^[(*]*\p{L}[\p{Ll}\p{Lo}'-]*[.,:;!?)*]*$/u;
/** A title or a commit's subject. Most of these verbs also tell what code does, so they count only where they open a sentence. */
const ASKS_FOR_CHANGE =
  /^(?:[\w/.()!-]+: +)?(?:[Ff]ix(?:e[sd])?|[Rr]efactor|[Ii]mprove|(?:Add|Allow|Avoid|Change|Disable|Do not|Don't|Drop|Enable|Ensure|Handle|Implement|Make|Move|Prevent|Remove|Replace|Show|Stop|Support|Update|Use)) \S+ \S+ \S|^[a-z]+(?:\([\w/.-]+\))!?: \S+ \S+ \S/;
const RUNNING_TEXT = /(?:\b[A-Za-z][a-z']*,? ){5}/;

export function isReport(text: string): boolean {
  const words = text.trim().split(/\s+/, LEAST_WORDS).length;
  if (words >= LEAST_WORDS || (words <= MOST_TITLE_WORDS && ASKS_FOR_CHANGE.test(text.trim()))) return true;
  const lines = text.trim().split("\n");
  return lines.length > 1 && (words >= LEAST_WORDS_IN_LINES || lines.some((line) => frameIn(line.slice(0, MAX_LINE_LENGTH), "")));
}

/** Leaves out the middle of a very long text, since a trace has its cause at one end. */
export function clipReport(text: string): string {
  const half = MAX_CHARACTERS / 2;
  return text.length > MAX_CHARACTERS ? `${text.slice(0, half - 1)}\n${text.slice(-half)}` : text;
}

export function readReport(text: string): Report {
  const lines: ReportLine[] = [];
  const messages: string[] = [];
  const traces: Frame[][] = [[]];
  let title = "";
  let lastError = "";
  let isFenced = false;
  let isAboutMachine = false;
  let above = "";
  let frameAbove: Frame | undefined;
  for (const written of linesOf(text)) {
    const frame = frameIn(written, above);
    const isFrameSource = frameAbove?.isCallerFirst === true && /^\s/.test(written);
    [above, frameAbove] = [written, frame];
    if (TRACE_START.test(written) && traces.at(-1)!.length > 0) traces.push([]);
    if (frame) traces.at(-1)!.push(frame);
    if (frame || TRACE_START.test(written)) continue;
    if (FENCE.test(written)) {
      isFenced = !isFenced;
      continue;
    }
    const line = written.replace(ADDRESS, (address) => TELLING_ADDRESS.exec(address)?.slice(1).join("") ?? "");
    const error = ERROR.exec(line)?.[1];
    if (error) messages.push(error);
    if (error) lastError = line;
    if (!title && lines.length === 0 && !isFenced && traces[0].length === 0 && !isFormHeading(line)) {
      title = line.replace(TITLE_TAG, "").trim();
      messages.push(...quotationsIn(title));
      continue;
    }
    const heading = isFenced ? undefined : HEADING.exec(line)?.slice(1).join("");
    if (heading !== undefined) isAboutMachine = ABOUT_THE_MACHINE.test(heading);
    if (isAboutMachine && !error && !RUNNING_TEXT.test(line)) continue;
    if (isFormHeading(line) || CHECKBOX.test(line) || (!error && listsVersions(line))) continue;
    const part = error ? "prose" : isFrameSource ? "log" : partOf(line, isFenced, lines.at(-1)?.part);
    lines.push({ part, text: line });
    if (!error) messages.push(...quotationsIn(line));
  }
  title ||= lastError || (lines.find((line) => line.part === "prose")?.text ?? "");
  return {
    title,
    lines: [{ part: "title", text: title }, ...lines],
    traces: traces.filter((trace) => trace.length > 0).map((trace) => (trace[0].isCallerFirst ? trace.reverse() : trace)),
    messages: [...new Set(messages)],
  };
}

/** None is blank or long. A first line that is too long for a title is cut after a sentence. */
function linesOf(text: string): string[] {
  const lines = clipReport(text)
    .replace(/<!--(?:(?!<!--)[^]){0,3000}?-->|\u200b|\p{Cc}\[[\d;]*m/gu, "")
    .split(/\r\n?|\n/)
    .filter((line) => /\S/.test(line));
  if (lines[0]?.length > MAX_TITLE_LENGTH) {
    const start = lines[0].slice(0, MAX_TITLE_LENGTH);
    const end = /^.{20,}?[.?!](?= )|^.* /.exec(start)?.[0].length ?? start.length;
    lines.splice(0, 1, lines[0].slice(0, end), lines[0].slice(end));
  }
  const piece = new RegExp(String.raw`.{1,${MAX_LINE_LENGTH}}(?=\s|$)|.{${MAX_LINE_LENGTH}}`, "gs");
  return lines.flatMap((line) => (line.length > MAX_LINE_LENGTH ? (line.match(piece) ?? []) : [line]));
}

function isFormHeading(line: string): boolean {
  return FORM_HEADING.test(line) && line.trim().split(/\s+/).length <= (HEADING.test(line) ? 10 : 2);
}

/** `requests==2.31.0`, `Python: 3.11 (main)`, or a line of many such. */
function listsVersions(line: string): boolean {
  const [before, ...afters] = line.split(VERSION);
  if (afters.length === 0 || /\w\(/.test(before)) return false;
  if (afters.length >= 3) return !RUNNING_TEXT.test(line) && !line.includes("(");
  const isAssigned = / = $/.test(before);
  return !isAssigned && (before.match(/\w[\w.-]*/g)?.length ?? 0) <= 3 && /^\s*[([]|^\W*$/.test(afters[0]);
}

function partOf(line: string, isFenced: boolean, above: Part | undefined): Part {
  if (PROMPT.test(line)) return "code";
  if (BANNER.test(line)) return "log";
  const [code] = line.replace(QUOTED, "").split(COMMENT, 1);
  if (RUNNING_TEXT.test(code)) return isFenced ? "log" : "prose";
  if (!/\S/.test(code)) return RUNNING_TEXT.test(line) ? "prose" : "log";
  const isSetOff = isFenced || /^(?:\s|[+-]\s\s|[+-]\t)/.test(line);
  if (STATEMENT.test(code) || (isSetOff && (above === "code" || /\w[(.[]\w|\w\(/.test(code)))) return "code";
  // What a program prints has more signs and numbers than words.
  const tokens = line.trim().split(/\s+/);
  return isFenced || (tokens.length > 3 && 2 * tokens.filter((token) => PLAIN_WORD.test(token)).length < tokens.length - 1)
    ? "log"
    : "prose";
}

function quotationsIn(line: string): string[] {
  return [...line.matchAll(QUOTED)].map((match) => match.slice(1).join("")).filter((quotation) => quotation.includes(" "));
}
