// Edits a client's JSON as text, so that its comments, order and layout stay as they were.
import {
  findNodeAtLocation,
  type JSONPath,
  type Node,
  parse,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { RequestError } from "../../base/errors.js";

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

export function refusal(file: string, cause: string): RequestError {
  return new RequestError(`${file} was left as it is: ${cause}. Correct it, or run without --write and edit it yourself.`);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The library's own edits lay the neighbouring lines out anew and take comments along, so that they could not be undone. */
export class JsonFile {
  private readonly mark: string;
  private source: string;

  /** Throws RequestError for a file that is not safe to edit. */
  constructor(
    private readonly file: string,
    text: string,
  ) {
    this.mark = text.startsWith("\ufeff") ? "\ufeff" : "";
    this.source = text.slice(this.mark.length);
    const errors: ParseError[] = [];
    if (parse(this.source, errors, LENIENT) === undefined) this.source += `${/[^\n]$/.test(this.source) ? "\n" : ""}{}\n`;
    if (!errors.length) return;
    const line = this.source.slice(0, errors[0].offset).split("\n").length;
    throw refusal(file, `line ${line} is not valid JSON (${printParseErrorCode(errors[0].error)})`);
  }

  /** Empty where nothing is left in it. */
  get text(): string {
    return /^\s*\{\s*\}\s*$/.test(this.source) ? "" : this.mark + this.source;
  }

  get(...path: string[]): unknown {
    let value: unknown = parse(this.source, [], LENIENT);
    for (const [depth, key] of path.entries()) {
      if (value === undefined) return undefined;
      if (!isObject(value)) throw refusal(this.file, `${depth ? `"${path[depth - 1]}"` : "its content"} must be an object`);
      value = value[key];
    }
    return value;
  }

  set(path: JSONPath, value: unknown): void {
    const old = this.nodeAt(path);
    if (old) this.splice(old.offset, old.offset + old.length, this.spelled(value, path.length));
    else this.insert(path, value);
  }

  /** What is new goes first, which leaves the last entry's line, and any comment at its end, untouched. */
  insert(path: JSONPath, value: unknown): void {
    const [outer, key] = [path.slice(0, -1), path.at(-1)!];
    const holder = this.nodeAt(outer);
    if (!holder) return this.insert(outer, typeof key === "number" ? [value] : { [key]: value });
    const entry = (typeof key === "number" ? "" : `${JSON.stringify(key)}: `) + this.spelled(value, path.length);
    const end = holder.children!.length ? "," : holder.length === 2 ? this.lineStart(outer.length) : "";
    this.splice(holder.offset + 1, holder.offset + 1, this.lineStart(path.length) + entry + end);
  }

  /** With each object or list around it that then holds nothing, not even a comment. */
  remove(path: JSONPath): void {
    const found = this.nodeAt(path)!;
    const node = found.parent!.type === "property" ? found.parent! : found;
    const end = node.offset + node.length;
    const comma = /^\s*,/.exec(this.source.slice(end))?.[0] ?? "";
    const before = this.source.slice(0, node.offset).trimEnd();
    // A comment that ends the line before must not swallow what follows on this one.
    const keepsBreak = /\/\/[^"\n]*$/.test(before) && !/^\s*\n/.test(this.source.slice(end + comma.length));
    this.splice(keepsBreak ? node.offset : before.length, end + comma.length, "");
    const previous = node.parent!.children![node.parent!.children!.indexOf(node) - 1];
    const spare = previous && !comma ? this.source.indexOf(",", previous.offset + previous.length) : -1;
    if (spare >= 0) this.splice(spare, spare + 1, "");
    const { offset, length } = this.nodeAt(path.slice(0, -1))!;
    if (path.length > 1 && !this.source.slice(offset + 1, offset + length - 1).trim()) this.remove(path.slice(0, -1));
  }

  private nodeAt(path: JSONPath): Node | undefined {
    return findNodeAtLocation(parseTree(this.source, [], LENIENT)!, path);
  }

  private get indent(): string {
    return /^[ \t]+(?=")/m.exec(this.source)?.[0] ?? "  ";
  }

  private lineStart(depth: number): string {
    return (this.source.includes("\r\n") ? "\r\n" : "\n") + this.indent.repeat(depth);
  }

  private spelled(value: unknown, depth: number): string {
    return JSON.stringify(value, null, this.indent).replaceAll("\n", this.lineStart(depth));
  }

  private splice(start: number, end: number, text: string): void {
    this.source = this.source.slice(0, start) + text + this.source.slice(end);
    const errors: ParseError[] = [];
    parse(this.source, errors, LENIENT);
    if (errors.length) throw refusal(this.file, "a comment stands where the edit must go");
  }
}
