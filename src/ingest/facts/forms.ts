// What a value is made of, as far as the source spells it out. Types ignore this, and bind/values reads it.

/** ValueBuilder has a method for each form, which explains its operands. */
export enum Form {
  none,
  text,
  flag,
  joined,
  formatted,
  list,
  record,
  entry,
  element,
  same,
  filled,
  assigned,
  perhapsAssigned,
  stored,
  fallback,
}

/** A described node is FORM_SIZE integers, in the order of the nodes. The operand is a string for a text, and else a list. */
export enum FormField {
  node = 0,
  form = 1,
  operand = 2,
}
export const FORM_SIZE = 3;

/** A longer literal is data, and its value counts as unknown. Queries in SQL or GraphQL stay below this. */
export const MAX_TEXT_LENGTH = 4000;
/** A longer list or record is a table of data. */
export const MAX_ITEMS = 1000;

/** The offset of a node's row, or -1. */
export function formRowOf(forms: ArrayLike<number>, node: number): number {
  let low = 0;
  for (let high = forms.length / FORM_SIZE; low < high;) {
    const middle = (low + high) >> 1;
    if (forms[middle * FORM_SIZE] < node) low = middle + 1;
    else high = middle;
  }
  return forms[low * FORM_SIZE] === node ? low * FORM_SIZE : -1;
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", "\n": "" };

/** Undoes the backslash escapes that most languages share. Any other stays as written, which keeps a regular expression whole. */
export function unescaped(content: string): string {
  return content.includes("\\") ? content.replace(/\\([nrt\n\\"'`$/])/g, (_, sign: string) => ESCAPES[sign] ?? sign) : content;
}
